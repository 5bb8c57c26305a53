//! Prints the part of a form that one binding of a syntax refers to.

use super::Printer;
use super::aliases::Key;
use super::attribute::Elision;
use super::progress::Progress;
use super::region::Shown;
use crate::dialect::{
    Arity, Binding, Constant, Definition, Field, FieldId, Kind, Role, Slot, SlotPart, Style, Trait,
    TypeClass,
};
use crate::ir::constant::{AttributeData, Defined, TypeData};
use crate::ir::form::{Form, is_of_class};
use crate::ir::{RawAttributeId, RawBlockId, RawRegionId, RawTypeId, RawValueId};

impl<'m> Printer<'m> {
    pub(super) fn all(&mut self, progress: &mut Progress<'m>, binding: &'m Binding) -> Option<()> {
        let Binding::Item { slot, .. } = *binding else { return None };
        for index in 0..progress.remaining(slot) {
            self.text(if index > 0 { ", " } else { "" });
            self.one(progress, binding)?;
        }
        Some(())
    }

    pub(super) fn one(&mut self, progress: &mut Progress<'m>, binding: &'m Binding) -> Option<()> {
        match *binding {
            Binding::Item { slot, ref style } => {
                self.item(progress, slot, style)?;
                progress.cursor(slot).next += 1;
            }
            Binding::Constant(constant @ Constant { slot, is_item, .. }) => {
                progress.is_next(constant).then_some(())?;
                let is_whole = slot.part == SlotPart::Value && !is_item;
                progress.cursor(slot).next += if is_whole { progress.remaining(slot) } else { 1 };
            }
            Binding::Group(slot) => {
                let mut cursor = *progress.cursor(slot);
                (cursor.group_end.unwrap_or(0) == cursor.next).then_some(())?;
                cursor.group_end =
                    Some(cursor.next + progress.form.cells[slot.field].groups.get(cursor.groups)?);
                cursor.groups += 1;
                *progress.cursor(slot) = cursor;
            }
            Binding::Signature(fields) => {
                let [inputs, results] = fields.map(|field| &progress.form.cells[field].types);
                inputs.iter().chain(results).all(Option::is_some).then_some(())?;
                self.signature(inputs.iter().flatten().copied(), results.iter().flatten().copied());
                fields
                    .into_iter()
                    .for_each(|field| progress.cursor(Slot::types(field)).next = usize::MAX);
            }
            Binding::Parameters { .. } => self.parameters(progress, binding, false)?,
            Binding::Affine { map, operands, ref groups } => {
                self.access(progress, map, operands, groups.as_ref())?
            }
            Binding::Shape { ref fields, is_spaced } => self.shape(progress, fields, is_spaced)?,
            Binding::Wrapped { region, results } => self.wrapped(progress, region, results)?,
            Binding::Count { sizes, is_total } => {
                progress.cursor(Slot::value(sizes)).next += usize::from(is_total)
            }
            Binding::Dictionary { .. } => {}
        }
        Some(())
    }

    fn item(&mut self, progress: &mut Progress<'m>, slot: Slot, style: &Style) -> Option<()> {
        let (definition, next) = (progress.form.definition, progress.cursor(slot).next);
        let (field, cell) = (&definition.fields[slot.field], &progress.form.cells[slot.field]);
        let index = || cell.values.get(next).map(|&index| index as usize);
        match (slot.part, field.role) {
            (SlotPart::Type, _) => {
                let (ty, class) = ((*cell.types.get(next)?)?, field.class);
                (class == TypeClass::Any || is_of_class(self.context.ty(ty), class))
                    .then_some(())?;
                let is_implied = |defined: &Defined| {
                    class == TypeClass::Defined(defined.definition)
                        && *style == Style::Plain
                        && field.arity == Arity::One
                };
                self.styled_type(ty, definition, style, is_implied);
            }
            (_, Role::Attribute) => {
                let implied = if let Style::Typed(term) = style {
                    progress.form.single_type(term)
                } else {
                    None
                };
                self.styled(
                    progress.next_attribute(slot.field)?,
                    definition,
                    field.written_kind(),
                    style,
                    implied,
                )?;
            }
            (_, Role::Successor) => {
                self.block_name(progress.module?.block_at(RawBlockId::new(index()?)))
            }
            (_, Role::Region) => {
                let region = progress.module?.region_at(RawRegionId::new(index()?));
                let terminator = definition.terminator_of(
                    region.raw_id().index() - region.operation().data().regions.range().start,
                );
                if *style == Style::Inline && self.inline_region(region, terminator).is_some() {
                    return Some(());
                }
                let is_implied = definition.has(Trait::ImplicitTerminator)
                    && *style != Style::Qualified
                    && !definition.has(Trait::ShownTerminator)
                    && !definition.has(Trait::ForwardingTerminator);
                let entry_arguments = needs_entry_label(&progress.form, slot.field)?;
                self.region(
                    region,
                    Shown {
                        entry_arguments,
                        empty_entry: false,
                        implied_terminator: terminator.filter(|_| is_implied),
                    },
                );
            }
            (_, Role::Argument(_)) if *style == Style::Qualified => {
                let argument = progress.module?.value_at(RawValueId::new(index()?));
                self.value(argument.raw_id());
                self.argument_location(argument);
            }
            (_, Role::Argument(_)) if *style == Style::Declared => {
                (*cell.types.get(next)?)?;
                self.argument(progress.module?.value_at(RawValueId::new(index()?)), None);
                progress.cursor(Slot::types(slot.field)).next += 1;
            }
            _ => self.value(RawValueId::new(index()?)),
        }
        Some(())
    }

    fn styled_type(
        &mut self,
        ty: RawTypeId,
        owner: &Definition,
        style: &Style,
        is_implied: impl Fn(&Defined) -> bool,
    ) {
        let TypeData::Defined(defined) = self.context.ty(ty) else { return self.ty(ty) };
        let (dialect, name) = self.context.dialects.definition(defined.definition).split_name();
        if *style == Style::Unprefixed && dialect == owner.split_name().0 && !self.is_stopped() {
            self.text(name);
            self.aliased_if_collecting(Key::Type(ty), defined);
        } else if !is_implied(defined) || !self.stripped(Key::Type(ty), defined) {
            self.ty(ty);
        }
    }

    /// Prints the body of a type. The first pass goes through `aliased`, which visits a shared type
    /// only once however often it is repeated.
    fn aliased_if_collecting(&mut self, key: Key, defined: &'m Defined) {
        match self.aliases.is_collecting() {
            true => self.aliased(key, |printer| printer.defined_body(defined)),
            false => crate::stack::with_room(|| self.defined_body(defined)),
        }
    }

    /// Prints a type or attribute without its name, and returns whether anything was printed.
    /// Prints nothing if it has an alias or an empty body, or in the first pass.
    fn stripped(&mut self, key: Key, defined: &'m Defined) -> bool {
        let start = self.out.len();
        if !self.has_alias(key) && !self.aliases.is_collecting() && !self.is_stopped() {
            crate::stack::with_room(|| self.defined_body(defined));
        }
        self.out.len() > start
    }

    pub(super) fn styled(
        &mut self,
        value: RawAttributeId,
        owner: &Definition,
        kind: &Kind,
        style: &Style,
        implied: Option<RawTypeId>,
    ) -> Option<()> {
        let context = self.context;
        if let Some(cases) = context.dialects.enumeration(kind, style) {
            let spelling = cases.spelling(context.enum_value(value)?)?;
            let is_list = cases.separator.is_some() && owner.lists_flags(cases, style);
            match style {
                Style::Quoted => self.string(spelling.as_bytes()),
                _ if is_list => self.text(&spelling),
                _ => self.word_or_string(spelling.as_bytes()),
            }
            return Some(());
        }
        match (kind, context.attribute(value)) {
            (Kind::Unit, _) => {}
            // These spellings have no place for a string's type.
            (Kind::Word | Kind::Symbol, AttributeData::String(_, Some(_))) => return None,
            (Kind::Word, _) => self.text(&context.text(value)),
            (Kind::Symbol, _) => {
                self.enclosed(["@", ""], [context.bytes(value)], Self::word_or_string)
            }
            (Kind::Type | Kind::ForeignType, &AttributeData::Type(ty)) => {
                self.styled_type(ty, owner, style, |_| false)
            }
            (Kind::DefinedType(..), &AttributeData::Type(ty)) => {
                self.styled_type(ty, owner, style, |_| *style == Style::Plain)
            }
            (Kind::Defined(..), AttributeData::Defined(defined, None))
                if *style == Style::Plain && self.stripped(Key::Attribute(value), defined) => {}
            (Kind::Defined(_, name), AttributeData::Opaque(opaque, None))
                if *style == Style::Plain
                    && let Some(body) =
                        name.split_once('.').and_then(|it| opaque.body.text.strip_prefix(it.1))
                    && opaque.has_name(name)
                    && body.starts_with('<') =>
            {
                self.note_opaque_text(&opaque.body);
                self.text(body);
            }
            (_, AttributeData::AffineMap(map)) if matches!(style, Style::Expression(_)) => {
                self.expression(*map.results.first()?, None, false)
            }
            (_, AttributeData::AffineMap(map)) if *style == Style::Bare => self.bare_map(map),
            (Kind::Dense(_), _) if *style == Style::Plain => {
                self.enclosed(["[", "]"], [value], Self::array_elements)
            }
            (Kind::Number(_) | Kind::String, data)
                if !matches!(data, AttributeData::String(_, Some(_))) =>
            {
                self.elided_attribute(value, Elision::Always)
            }
            (_, data) if matches!(style, Style::Typed(_)) => {
                (data.ty().is_none() || data.ty() == implied).then_some(())?;
                self.elided_attribute(value, Elision::Always);
            }
            _ => self.attribute(value),
        }
        Some(())
    }

    /// Prints a function's arguments or, with `is_returns`, its results, where a single type needs
    /// no parentheses.
    pub(super) fn parameters(
        &mut self,
        progress: &mut Progress<'m>,
        binding: &Binding,
        is_returns: bool,
    ) -> Option<()> {
        let Binding::Parameters { slot, attributes, ellipsis, is_spaced } = *binding else {
            return None;
        };
        let (cells, context, module) = (&progress.form.cells, self.context, progress.module);
        let (cell, dictionaries) =
            (&cells[slot.field], attributes.map_or(&[][..], |field| &cells[field].items));
        let fits = dictionaries.is_empty()
            || (dictionaries.len() == cell.types.len()
                && dictionaries.iter().all(|&it| context.as_dictionary(it).is_some()));
        (fits && cell.types.iter().all(Option::is_some)).then_some(())?;
        let dictionary = |index: usize| {
            dictionaries
                .get(index)
                .copied()
                .filter(|&it| context.as_dictionary(it).is_some_and(|entries| !entries.is_empty()))
        };
        let is_bare = is_returns
            && dictionary(0).is_none()
            && self.is_bare_result(cell.types.iter().flatten().copied());
        self.text(if is_bare { "" } else { "(" });
        self.list(cell.types.iter().flatten().enumerate(), |printer, (index, &ty)| {
            match cell.values.get(index).zip(module) {
                Some((&value, module)) if slot.part == SlotPart::Value => {
                    let argument = module.value_at(RawValueId::new(value as usize));
                    printer.value(argument.raw_id());
                    printer.text(if is_spaced { " " } else { "" });
                    printer.declaration(argument, dictionary(index));
                    if !is_spaced {
                        printer.argument_location(argument);
                    }
                }
                _ => {
                    printer.ty(ty);
                    dictionary(index).into_iter().for_each(|attributes| {
                        printer.enclosed([" ", ""], [attributes], Self::attribute)
                    });
                }
            }
        });
        if ellipsis.is_some_and(|field| cells[field].attribute.is_some()) {
            self.text(if cell.types.is_empty() { "..." } else { ", ..." });
        }
        self.text(if is_bare { "" } else { ")" });
        let printed = [slot, Slot::types(slot.field)]
            .into_iter()
            .chain([attributes, ellipsis].into_iter().flatten().map(Slot::value));
        printed.for_each(|slot| progress.cursor(slot).next = usize::MAX);
        Some(())
    }

    fn access(
        &mut self,
        progress: &mut Progress<'m>,
        map_field: FieldId,
        operands: FieldId,
        groups: Option<&(FieldId, String)>,
    ) -> Option<()> {
        let (cells, context) = (&progress.form.cells, self.context);
        let (map, values) = (context.as_map(cells[map_field].attribute?)?, &cells[operands].values);
        let variables = values
            .split_at_checked(map.dimensions as usize)
            .filter(|(_, symbols)| symbols.len() == map.symbols as usize)?;
        let sizes: Vec<usize> = match groups {
            Some((sizes, _)) => context
                .integers(cells[*sizes].attribute?)?
                .take(map.results.len() + 1)
                .map(|size| size as usize)
                .collect(),
            None => vec![1; map.results.len()],
        };
        (sizes.iter().try_fold(0usize, |sum, &size| sum.checked_add(size))
            == Some(map.results.len()))
        .then_some(())?;
        let mut results = map.results.iter();
        self.list(sizes, |printer, size| {
            let opener = groups.filter(|_| size != 1).map(|(_, keyword)| format!("{keyword}("));
            let brackets = opener.as_deref().map_or(["", ""], |opener| [opener, ")"]);
            printer.enclosed(brackets, results.by_ref().take(size), |printer, &result| {
                printer.expression(result, Some(variables), false)
            });
        });
        [map_field, operands]
            .into_iter()
            .chain(groups.map(|it| it.0))
            .for_each(|field| progress.cursor(Slot::value(field)).next = usize::MAX);
        Some(())
    }
}

/// Whether a region's label must declare its arguments. `None` if the syntax names only some.
fn needs_entry_label(form: &Form, region: FieldId) -> Option<bool> {
    let fields = form.definition.fields.iter().zip(&form.cells);
    let mut arguments = fields.filter(|(field, _)| field.role == Role::Argument(region));
    let is_named = |field: &Field| field.is_written[SlotPart::Value as usize];
    // `arguments($region)` is a local field that names all the others.
    let is_whole = arguments.clone().any(|(field, _)| field.is_local)
        || arguments.clone().all(|(field, cell)| is_named(field) || cell.values.is_empty());
    let needs_label = !arguments.any(|(field, _)| is_named(field));
    (needs_label || is_whole).then_some(needs_label)
}
