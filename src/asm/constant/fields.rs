//! Fills the cells of a form from the tagged nodes of a custom form.

use smallvec::SmallVec;

use super::{Constants, ReadResult, fail, invalid};
use crate::diagnostic::Code;
use crate::dialect::{
    Arity, Binding, Constant, Definition, FieldId, Kind, Role, Slot, SlotPart, Style, Trait,
};
use crate::ir::constant::{AttributeData, TypeData};
use crate::ir::form::Form;
use crate::ir::{RawAttributeId, RawTypeId};
use crate::lexer::{TokenKind, string};
use crate::syntax::{Node, NodeKind};

impl<'a> Constants<'a> {
    pub fn fill(&mut self, form: &mut Form<'a>, node: Node<'a>) -> ReadResult<()> {
        let mut dictionaries = SmallVec::<[_; 2]>::new();
        for child in node.children() {
            match form.definition.binding(child.tag()) {
                Some(binding @ Binding::Dictionary { .. }) => dictionaries.push((binding, child)),
                Some(binding) => self.bind(form, binding, child)?,
                None => {}
            }
        }
        form.pack_items();
        // Dictionaries come last: as in MLIR, an entry overrides the value that the syntax gave.
        dictionaries.into_iter().try_for_each(|(binding, child)| self.bind(form, binding, child))
    }

    #[inline]
    fn bind(&mut self, form: &mut Form<'a>, binding: &Binding, node: Node<'a>) -> ReadResult<()> {
        match *binding {
            Binding::Item { slot, ref style } => self.item(form, slot, style, node)?,
            Binding::Constant(Constant { slot, literal, is_item }) => {
                let (value, cell) = (form.literal(literal), &mut form.cells[slot.field]);
                match slot.part {
                    SlotPart::Type => {
                        cell.types.push(value.and_then(|ty| self.context.as_type(ty)))
                    }
                    SlotPart::Value if is_item => cell.items.extend(value),
                    SlotPart::Value => cell.attribute = value,
                }
            }
            Binding::Group(slot) if slot.part == SlotPart::Value => {
                form.cells[slot.field].groups.push(0)
            }
            Binding::Group(_) => {}
            Binding::Dictionary { sets_native } => {
                let node = if node.kind() == NodeKind::FunctionAttributes {
                    node.children().next().unwrap_or(node)
                } else {
                    node
                };
                let dictionary = match node.kind() {
                    NodeKind::Dictionary if form.definition.has(Trait::BareCases) => {
                        self.dictionary_with_cases(form.definition, node)?
                    }
                    _ => self.attribute(node)?,
                };
                let Some(entries) = self.context.as_dictionary(dictionary) else {
                    return invalid(node, "expected a dictionary");
                };
                form.add_entries(entries, sets_native);
            }
            Binding::Signature(fields) => {
                let TypeData::Function { inputs, results } = self.context.ty(self.ty(node)?) else {
                    return fail(Code::InvalidType, node.span(), "expected a function type");
                };
                for (field, types) in fields.into_iter().zip([inputs, results]) {
                    form.cells[field].types.extend(types.iter().copied().map(Some));
                }
            }
            Binding::Shape { ref fields, .. } => self.shape(form, fields, node)?,
            Binding::Count { sizes, is_total: false } => form.cells[sizes].groups.push(0),
            Binding::Count { sizes, is_total: true } => {
                let rounds = form.cells[sizes].groups.drain(..).len() as i128;
                let count =
                    self.literals.number(form.definition.fields[sizes].written_kind(), rounds);
                form.cells[sizes].items.extend(count);
            }
            Binding::Wrapped { region, results } => {
                form.cells[region].values.push(node.index() as u32);
                let is_signature =
                    |it: &Node| matches!(it.kind(), NodeKind::FunctionType | NodeKind::NamedType);
                let ty = node.children().flat_map(Node::children).find(is_signature);
                let ty = ty.map(|ty| self.ty(ty)).transpose()?;
                match ty.and_then(|ty| self.context.signature(ty)) {
                    Some(signature) => form.set_types(results, signature.results.iter().copied()),
                    // The operation inside reports its own fault.
                    None => form.cells[results].types.push(None),
                }
            }
            Binding::Parameters { slot, attributes, ellipsis, .. } => {
                self.parameters(form, slot.field, [attributes, ellipsis], node)?
            }
            Binding::Affine { map, operands, ref groups } => {
                let access =
                    self.access(node, groups.as_ref().map(|(_, keyword)| keyword.as_str()))?;
                form.cells[map].attribute =
                    Some(self.context.intern(AttributeData::AffineMap(access.map)));
                form.cells[operands].values = access.operands;
                if let Some((sizes, _)) = groups {
                    let (element, shape) =
                        (self.context.signless(32), Some(vec![access.groups.len() as i64]));
                    let ty = self.context.intern_type(TypeData::Tensor {
                        shape,
                        element,
                        encoding: None,
                    });
                    form.cells[*sizes].attribute =
                        Some(self.context.dense(ty, 4, self.context.pack(element, access.groups)));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn item(
        &mut self,
        form: &mut Form<'a>,
        slot: Slot,
        style: &Style,
        node: Node<'a>,
    ) -> ReadResult<()> {
        let field = &form.definition.fields[slot.field];
        let cell = &mut form.cells[slot.field];
        match (slot.part, field.role) {
            (SlotPart::Type, _) => cell.types.push(Some(self.ty(node)?)),
            (_, Role::Region) => cell.values.push(node.index() as u32),
            (_, Role::Attribute) => {
                let implied =
                    if let Style::Typed(term) = style { form.single_type(term) } else { None };
                let value = match style {
                    Style::Expression(names) => {
                        self.expression(node, names.map(|it| &form.cells[it].items[..]))?
                    }
                    _ => self.value(field.written_kind(), style, implied, node)?,
                };
                form.add_attribute(slot.field, value);
            }
            _ => {
                if let (Style::Declared, Some(ty)) = (style, node.children().next()) {
                    cell.types.push(Some(self.ty(ty)?));
                }
                if matches!(style, Style::Qualified | Style::Declared)
                    && let Some(location) = node.child(NodeKind::Location)
                {
                    cell.locations.resize(cell.values.len(), None);
                    cell.locations.push(Some(self.attribute(location)?));
                }
                cell.values.push(node.first_token() as u32);
                cell.groups
                    .last_mut()
                    .filter(|_| field.arity == Arity::Nested)
                    .into_iter()
                    .for_each(|size| *size += 1);
            }
        }
        Ok(())
    }

    fn value(
        &mut self,
        kind: &Kind,
        style: &Style,
        implied: Option<RawTypeId>,
        node: Node<'a>,
    ) -> ReadResult<RawAttributeId> {
        let context = self.context;
        match (node.kind(), kind) {
            (NodeKind::Mark, _) => Ok(context.intern(AttributeData::Unit)),
            (NodeKind::Name, Kind::Word | Kind::String) => Ok(context.string(node.text())),
            (NodeKind::Name, Kind::Symbol) => Ok(self.spelled(&node.text()[1..])),
            (NodeKind::Name, _) => {
                let mut cases =
                    node.range().step_by(2).map(|at| string::spelled(node.tokens().text(at)));
                let bits = context
                    .dialects
                    .enumeration(kind, style)
                    .and_then(|all| cases.try_fold(0, |bits, it| Some(bits | all.value_of(&it)?)));
                bits.and_then(|bits| self.literals.case(kind, bits))
                    .map_or_else(|| invalid(node, format!("expected {kind}")), Ok)
            }
            (NodeKind::ArrayAttribute, Kind::Dense(element)) => {
                let items = node
                    .children()
                    .map(|item| self.value(element, style, None, item))
                    .collect::<ReadResult<Vec<_>>>()?;
                self.literals
                    .pack(kind, &items)
                    .map_or_else(|| invalid(node, format!("expected {kind}")), Ok)
            }
            (_, Kind::Number(ty)) => match self.literals.scalar_type(ty) {
                // A dialect's parser accepts `-0` as an integer, although an attribute literal does
                // not.
                Some(ty)
                    if is_negative_zero(node) && !matches!(context.ty(ty), TypeData::Float(_)) =>
                {
                    Ok(context.integer(ty, 0))
                }
                ty => self.typed_attribute(node, ty),
            },
            (_, Kind::Bool) => self.typed_attribute(node, self.literals.scalar_type("i1")),
            _ => self.typed_attribute(node, implied),
        }
    }

    fn dictionary_with_cases(
        &mut self,
        definition: &Definition,
        dictionary: Node<'a>,
    ) -> ReadResult<RawAttributeId> {
        let entries = dictionary.children().map(|entry| {
            let value =
                match (entry.children().next(), definition.attribute_named(entry.first_text())) {
                    (Some(case), Some(field)) if case.kind() == NodeKind::Name => {
                        self.value(&definition.fields[field].kind, &Style::Keyword, None, case)?
                    }
                    (Some(value), _) => self.attribute(value)?,
                    (None, _) => self.context.intern(AttributeData::Unit),
                };
            Ok((self.spelled(entry.first_text()), value))
        });
        let entries = entries.collect::<ReadResult<_>>()?;
        Ok(self.context.dictionary(entries))
    }

    fn parameters(
        &mut self,
        form: &mut Form<'a>,
        field: FieldId,
        [attributes, ellipsis]: [Option<FieldId>; 2],
        list: Node<'a>,
    ) -> ReadResult<()> {
        let (context, mut dictionaries) = (self.context, Vec::new());
        // `syntax::rules` reports a misplaced `...`, and a list that names only some arguments.
        for parameter in list.children() {
            if parameter.first_kind() == TokenKind::Ellipsis {
                let unit = context.intern(AttributeData::Unit);
                ellipsis.into_iter().for_each(|ellipsis| form.add_attribute(ellipsis, unit));
                continue;
            }
            let cell = &mut form.cells[field];
            if parameter.kind() != NodeKind::Parameter {
                cell.types.push(Some(self.ty(parameter)?));
                continue;
            }
            let (index, is_named) =
                (cell.types.len(), parameter.first_kind() == TokenKind::ValueName);
            cell.values.extend(is_named.then_some(parameter.first_token() as u32));
            cell.locations.resize(index + 1, None);
            for part in parameter.children() {
                match part.kind() {
                    NodeKind::Location => cell.locations[index] = Some(self.attribute(part)?),
                    NodeKind::Dictionary if attributes.is_none() => {
                        return invalid(part, "there can be no attributes here");
                    }
                    NodeKind::Dictionary => dictionaries.push((index, self.attribute(part)?)),
                    _ => cell.types.push(Some(self.ty(part)?)),
                }
            }
        }
        dictionaries.retain(|&(_, dictionary)| {
            context.as_dictionary(dictionary).is_some_and(|entries| !entries.is_empty())
        });
        if let Some(attributes) = attributes.filter(|_| !dictionaries.is_empty()) {
            let mut all = vec![context.dictionary(Vec::new()); form.cells[field].types.len()];
            dictionaries.into_iter().for_each(|(index, dictionary)| all[index] = dictionary);
            form.cells[attributes].items = all;
        }
        Ok(())
    }
}

fn is_negative_zero(literal: Node) -> bool {
    let digits = || literal.tokens().text(literal.first_token() + 1);
    literal.first_kind() == TokenKind::Minus
        && literal.range().len() == 2
        && string::unsigned(digits()) == Some(0)
}
