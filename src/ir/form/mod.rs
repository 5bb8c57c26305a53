//! An operation, type or attribute as its grammar sees it: one cell for each field.
//!
//! Between the text and the IR, `spread` and `codec` move data among the cells, and `rule` infers
//! the types that the text omits.

mod body;
mod codec;
mod constraint;
mod kind;
mod literals;

mod rule;
mod spread;
mod type_function;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

pub use body::Body;
pub use codec::{CodecHooks, Converted, Refusal, fields, index_tensor, truncated};
pub(crate) use codec::{constant_codec, field_codec};
pub use constraint::{Place, RuleProblem};
pub use kind::{is_of_class, is_of_kind};
pub use literals::Literals;
pub use rule::Types;
pub use type_function::{contents, with_element};

use crate::dialect::{
    Arity, Codec, Conversion, Definition, FieldId, LiteralId, Role, SlotPart, Term,
};
use crate::ir::constant::{AttributeData, Context};
use crate::ir::layout::{self, Counted, Layout, segment_sizes_name};
use crate::ir::{Operation, RawAttributeId, RawTypeId};

#[derive(Default)]
pub struct Cell {
    /// When reading: the token index of each name, or the node index of each region. When loaded
    /// from IR: the index of each value, block or region id.
    pub values: Vec<u32>,
    pub types: Vec<Option<RawTypeId>>,
    pub attribute: Option<RawAttributeId>,
    /// The elements of an array attribute, if the syntax spells them one by one.
    pub items: Vec<RawAttributeId>,
    /// The length of each list of a nested field.
    pub groups: Vec<usize>,
    pub locations: Vec<Option<RawAttributeId>>,
    /// Whether `types` is complete. That holds from the start if the syntax spells the types, and
    /// while reading also once a rule or a codec has given them.
    pub is_typed: bool,
}

pub struct Form<'a> {
    pub context: &'a Context,
    pub literals: &'a Literals<'a>,
    pub definition: &'a Definition,
    own_literals: Rc<[Option<RawAttributeId>]>,
    /// Indexed by field. A reused vector may have extra cells at the end.
    pub cells: Vec<Cell>,
    /// The attributes that belong to no field.
    pub others: Vec<(RawAttributeId, RawAttributeId)>,
    /// A region that the text only implies.
    pub body: Option<(FieldId, Body)>,
    /// While an attribute is read: the `: type` that follows it.
    pub own_type: Option<RawTypeId>,
}

impl<'a> Form<'a> {
    /// An empty form. It reuses the memory of `cells`.
    pub fn new(
        literals: &'a Literals<'a>,
        definition: &'a Definition,
        mut cells: Vec<Cell>,
    ) -> Self {
        cells.resize_with(cells.len().max(definition.fields.len()), Cell::default);
        for (cell, field) in cells.iter_mut().zip(&definition.fields) {
            cell.values.clear();
            cell.types.clear();
            cell.items.clear();
            cell.groups.clear();
            cell.locations.clear();
            (cell.attribute, cell.is_typed) = (None, field.is_written[SlotPart::Type as usize]);
        }
        let own_literals = literals.of(definition);
        Form {
            context: literals.context,
            literals,
            definition,
            own_literals,
            cells,
            others: Vec::new(),
            body: None,
            own_type: None,
        }
    }

    pub fn literal(&self, literal: LiteralId) -> Option<RawAttributeId> {
        *self.own_literals.get(literal)?
    }

    #[inline]
    pub fn default(&self, field: FieldId) -> Option<RawAttributeId> {
        self.literal(self.definition.fields[field].default?)
    }

    /// The value of a `count` rule.
    pub fn count(&self, term: &Term) -> Option<usize> {
        layout::count(self.context, term, |field| {
            let Cell { attribute, values, types, .. } = &self.cells[field];
            Counted {
                attribute: *attribute,
                length: values.len(),
                first_type: types.first().copied().flatten(),
            }
        })
    }

    /// Sets the field's attribute, or appends an item if the syntax spells the field item by item.
    pub fn add_attribute(&mut self, field: FieldId, value: RawAttributeId) {
        if self.definition.fields[field].is_itemised {
            self.cells[field].items.push(value);
        } else {
            self.cells[field].attribute = Some(value);
        }
    }

    /// Puts each dictionary entry into the cell of that name, or else into `others`, overriding any
    /// earlier entry. An entry can set a native property only if `sets_native` is true.
    pub fn add_entries(&mut self, entries: &[(RawAttributeId, RawAttributeId)], sets_native: bool) {
        let earlier = std::mem::take(&mut self.others);
        for &(key, value) in entries {
            match property_named(self.context, self.definition, key) {
                Some(field) if sets_native || !self.definition.fields[field].is_native => {
                    self.cells[field].attribute = Some(value)
                }
                Some(_) => self.others.push((self.context.discardable_key(key), value)),
                None => self.others.push((key, value)),
            }
        }
        if !earlier.is_empty() {
            let keys: FxHashSet<_> = self.others.iter().map(|entry| entry.0).collect();
            self.others.extend(earlier.into_iter().filter(|entry| !keys.contains(&entry.0)));
        }
    }

    pub fn pack_items(&mut self) {
        for (cell, field) in self
            .cells
            .iter_mut()
            .zip(&self.definition.fields)
            .filter(|(_, field)| field.is_itemised)
        {
            if !cell.items.is_empty() || (cell.attribute.is_none() && field.arity == Arity::One) {
                cell.attribute = self.literals.pack(&field.kind, &cell.items);
            }
        }
    }

    pub fn unpack_items(&mut self) {
        for (cell, _) in self
            .cells
            .iter_mut()
            .zip(&self.definition.fields)
            .filter(|(_, field)| field.is_itemised)
        {
            cell.items =
                cell.attribute.map(|list| items_of(self.context, list)).unwrap_or_default();
        }
    }

    /// Converts the cells from what the text spells to what the IR stores, and infers omitted
    /// types.
    pub fn finish_reading(&mut self) -> Result<(), Refusal> {
        for conversion in &self.definition.conversions {
            match conversion {
                Conversion::Spread(all, role) => self.spread(*all, *role)?,
                Conversion::Codec(codec, arguments) => self.read_with(*codec, arguments)?,
            }
        }
        self.infer_types()
    }

    #[inline]
    pub fn read_with(&mut self, codec: Codec, arguments: &[Term]) -> Converted {
        (codec::find(self.context, codec)?.read)(self, arguments)
    }

    /// Sets the attributes that say where one list of operands or results ends.
    pub fn record_sizes(&mut self) {
        let (definition, literals) = (self.definition, self.literals);
        for role in [Role::Operand, Role::Result] {
            if let Some(sizes) = segment_sizes_name(definition, role)
                .and_then(|name| definition.attribute_named(name))
            {
                self.cells[sizes].attribute = Some(literals.sizes(
                    definition.fields_of(role).map(|(field, _)| self.cells[field].types.len()),
                ));
            }
        }
        for (id, sizes) in
            definition.fields.iter().enumerate().filter_map(|(id, field)| Some((id, field.sizes?)))
        {
            self.cells[sizes].attribute =
                Some(literals.sizes(self.cells[id].groups.iter().copied()));
        }
    }

    /// Brings the parameters of a type or an attribute into the form in which they are printed.
    pub fn normalize_parameters(&mut self) -> Converted {
        self.definition.conversions.iter().try_for_each(|conversion| match conversion {
            Conversion::Codec(codec, arguments) if codec.applies_to_constants() => {
                self.read_with(*codec, arguments)
            }
            _ => Ok(()),
        })
    }

    /// Fills the cells with what the custom form spells. `None` if it cannot express the operation.
    pub fn start_printing(&mut self, operation: Operation, layout: &Layout) -> Option<()> {
        self.fill_from(operation, layout)?;
        let is_valid = self.attribute_problem().is_none()
            && self.count_problem().is_none()
            && self.rule_problem(|left, right| left == right).is_none();
        (is_valid && self.can_infer_types()).then_some(())?;
        for sizes in self.definition.fields.iter().filter_map(|field| field.sizes) {
            self.cells[sizes].attribute = None;
        }
        for conversion in self.definition.conversions.iter().rev() {
            match conversion {
                Conversion::Spread(all, role) => self.gather(*all, *role),
                Conversion::Codec(codec, arguments) => {
                    (codec::find(self.context, *codec).ok()?.write)(self, arguments, operation)?
                }
            }
        }
        self.unpack_items();
        Some(())
    }

    /// Fills the cells with what the IR stores. `None` if a nested field does not match its sizes.
    pub fn fill_from(&mut self, operation: Operation, layout: &Layout) -> Option<()> {
        let (fields, keys) =
            (&self.definition.fields, &self.context.name(operation.data().name).1.keys);
        for &(key, value) in operation.entries() {
            match keys.iter().position(|&known| known == Some(key)) {
                Some(field) => self.cells[field].attribute = Some(value),
                None => self.others.push((key, value)),
            }
        }
        for (id, field) in fields.iter().enumerate().filter(|&(id, _)| !layout[id].is_empty()) {
            let (cell, Range { start, end }) = (&mut self.cells[id], layout[id].clone());
            match field.role {
                Role::Region => cell.values.extend(
                    operation.regions().take(end).skip(start).map(|it| it.raw_id().index() as u32),
                ),
                Role::Successor => cell.values.extend(
                    operation
                        .successors()
                        .take(end)
                        .skip(start)
                        .map(|it| it.raw_id().index() as u32),
                ),
                role => operation.values_of(role, layout, id, |value| {
                    cell.values
                        .extend((role != Role::Result).then_some(value.raw_id().index() as u32));
                    cell.types.push(value.type_id());
                }),
            }
        }
        for (id, sizes) in
            fields.iter().enumerate().filter_map(|(id, field)| Some((id, field.sizes?)))
        {
            let groups = self
                .context
                .integers(self.cells[sizes].attribute?)?
                .map(|size| usize::try_from(size).ok());
            self.cells[id].groups = groups.collect::<Option<_>>()?;
            (self.cells[id].groups.iter().try_fold(0usize, |sum, &size| sum.checked_add(size))?
                == layout[id].len())
            .then_some(())?;
        }
        Some(())
    }
}

/// The elements of an array or of a dense array.
pub fn items_of(context: &Context, list: RawAttributeId) -> Vec<RawAttributeId> {
    match (context.attribute(list), context.elements(list)) {
        (AttributeData::Array(items), _) => items.clone(),
        (AttributeData::DenseArray(..), Some((ty, scalar, elements))) => {
            elements.map(|bytes| context.number(ty, scalar, bytes)).collect()
        }
        _ => Vec::new(),
    }
}

/// The attribute field that a dictionary key sets. Segment sizes also have a snake-case spelling.
pub fn property_named(
    context: &Context,
    definition: &Definition,
    key: RawAttributeId,
) -> Option<FieldId> {
    let name = str::from_utf8(context.bytes(key)).ok()?;
    definition.attribute_named(name).or_else(|| match name {
        "operand_segment_sizes" => definition.attribute_named("operandSegmentSizes"),
        "result_segment_sizes" => definition.attribute_named("resultSegmentSizes"),
        _ => None,
    })
}
