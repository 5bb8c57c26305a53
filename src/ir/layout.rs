//! Which operands, results, regions and arguments of an operation go with which field.

use std::ops::Range;

use super::constant::{AttributeData, Context};
use super::{Block, Operation, RawAttributeId, RawTypeId, Value};
use crate::dialect::{Arity, Definition, Field, Role, Term, TermFunction, Trait};

/// For each field of a definition, its index range among the operands, results or other items.
pub type Layout = Vec<Range<usize>>;

/// Divides `total` items among the fields of a role, and returns whether they fit. `count` may give
/// a field's length from the layout so far. Other variadic fields share the rest equally.
pub fn split(
    definition: &Definition,
    role: Role,
    total: usize,
    layout: &mut Layout,
    mut count: impl FnMut(usize, &Layout) -> Option<usize>,
) -> bool {
    let (mut start, mut fields) = (0, definition.fields_of(role));
    while let Some((id, field)) = fields.next() {
        let length = count(id, layout).unwrap_or_else(|| {
            if field.arity == Arity::One {
                return 1;
            }
            let singles = fields.clone().filter(|(_, later)| later.arity == Arity::One).count();
            total.saturating_sub(start + singles) / (1 + fields.clone().count() - singles)
        });
        let most = if field.is_list() { total } else { 1 };
        if length > most
            || length < usize::from(field.arity == Arity::One)
            || start + length > total
        {
            return false;
        }
        layout[id] = start..start + length;
        start += length;
    }
    start == total
}

/// A fast path for [`split`] that does operands, results, regions and successors at once. Returns
/// false for segment sizes, `count` rules, or items that need dividing or do not fit.
#[inline]
fn lay_out_fast(definition: &Definition, totals: [usize; 4], layout: &mut Layout) -> bool {
    let place = |field: &Field| match field.role {
        _ if field.is_local => None,
        Role::Operand => Some(0),
        Role::Result => Some(1),
        Role::Region => Some(2),
        Role::Successor => Some(3),
        _ => None,
    };
    let (mut spare, mut starts) = (totals, [0; 4]);
    let mut is_plain =
        !definition.has(Trait::OperandSegments) && !definition.has(Trait::ResultSegments);
    for field in &definition.fields {
        let Some(role) = place(field) else { continue };
        is_plain &= field.count.is_none() && (field.arity != Arity::One || spare[role] > 0);
        spare[role] = spare[role].saturating_sub(usize::from(field.arity == Arity::One));
    }
    for (field, range) in definition.fields.iter().zip(layout).take_while(|_| is_plain) {
        let Some(role) = place(field) else { continue };
        let length = if field.arity == Arity::One { 1 } else { spare[role] };
        if length > 1 && !field.is_list() {
            return false;
        }
        *range = starts[role]..starts[role] + length;
        starts[role] += length;
    }
    is_plain && starts == totals
}

/// The attribute that says how many operands or results each field has.
pub fn segment_sizes_name(definition: &Definition, role: Role) -> Option<&'static str> {
    match role {
        Role::Operand if definition.has(Trait::OperandSegments) => Some("operandSegmentSizes"),
        Role::Result if definition.has(Trait::ResultSegments) => Some("resultSegmentSizes"),
        _ => None,
    }
}

impl<'m> Operation<'m> {
    /// Fills `layout`, or returns the role whose items do not fit the definition. The arguments
    /// of a region without blocks are left empty.
    pub(crate) fn lay_out(self, definition: &Definition, layout: &mut Layout) -> Result<(), Role> {
        layout.clear();
        layout.resize(definition.fields.len(), 0..0);
        let data = self.data();
        let runs = [
            (Role::Operand, data.operands),
            (Role::Result, data.results),
            (Role::Region, data.regions),
            (Role::Successor, data.successors),
        ];
        if !lay_out_fast(definition, runs.map(|(_, run)| run.range().len()), layout) {
            for (role, run) in runs {
                self.lay_out_role(definition, role, run.range().len(), layout)?;
            }
        }
        for (region, _) in definition.fields_of(Role::Region).filter(|_| self.regions().len() > 0) {
            let role = Role::Argument(region);
            if let Some(entry) = self
                .entry_of(layout, region)
                .filter(|_| definition.fields_of(role).next().is_some())
            {
                self.lay_out_role(definition, role, entry.arguments().len(), layout)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn lay_out_role(
        self,
        definition: &Definition,
        role: Role,
        total: usize,
        layout: &mut Layout,
    ) -> Result<(), Role> {
        let fits = match segment_sizes_name(definition, role) {
            Some(name) => self
                .attribute(name)
                .and_then(|sizes| self.context().integers(sizes.id))
                .is_some_and(|mut sizes| {
                    sizes.len() == definition.fields_of(role).count()
                        && split(definition, role, total, layout, |_, _| {
                            sizes.next().map(|size| size as usize)
                        })
                }),
            None => split(definition, role, total, layout, |id, layout| {
                count(self.context(), definition.fields[id].count.as_ref()?, |field| {
                    let mut first_type = None;
                    self.values_of(definition.fields[field].role, layout, field, |value| {
                        first_type = first_type.or(value.type_id())
                    });
                    Counted {
                        attribute: self.field(field),
                        length: layout[field].len(),
                        first_type,
                    }
                })
            }),
        };
        if fits { Ok(()) } else { Err(role) }
    }

    pub(crate) fn entry_of(self, layout: &Layout, region: usize) -> Option<Block<'m>> {
        self.regions().nth(layout[region].clone().next()?)?.entry_block()
    }

    /// Calls `take` with each value of an operand, result or argument field.
    #[inline]
    pub(crate) fn values_of(
        self,
        role: Role,
        layout: &Layout,
        field: usize,
        take: impl FnMut(Value<'m>),
    ) {
        let (start, length) = (layout[field].start, layout[field].len());
        match role {
            Role::Operand => self.operands_in(start..start + length).for_each(take),
            Role::Result => self.results().skip(start).take(length).for_each(take),
            Role::Argument(region) => {
                self.entry_of(layout, region)
                    .into_iter()
                    .flat_map(Block::arguments)
                    .skip(start)
                    .take(length)
                    .for_each(take);
            }
            _ => {}
        }
    }
}

/// What a `count` rule can ask of a field.
pub struct Counted {
    pub attribute: Option<RawAttributeId>,
    pub length: usize,
    pub first_type: Option<RawTypeId>,
}

/// The value of a `count` rule.
pub fn count(
    context: &Context,
    term: &Term,
    field: impl FnOnce(usize) -> Counted,
) -> Option<usize> {
    let (function, field) = match term {
        Term::Number(count) => return Some(*count),
        Term::Call(function, arguments) => (function, field(arguments.first()?.field()?)),
        _ => return None,
    };
    let map = || context.as_map(field.attribute?);
    match (function, field.attribute.map(|attribute| context.attribute(attribute))) {
        (TermFunction::Length, None) => Some(field.length),
        (TermFunction::Length, Some(AttributeData::Array(items))) => Some(items.len()),
        (TermFunction::Length, Some(AttributeData::Integer(_, count))) => (*count).try_into().ok(),
        (TermFunction::Length, Some(AttributeData::Type(function))) => {
            Some(context.signature(*function)?.inputs.len())
        }
        (TermFunction::Length, _) => Some(context.integers(field.attribute?)?.len()),
        (TermFunction::Bits, _) => {
            Some(context.enum_value(field.attribute?)?.count_ones() as usize)
        }
        (TermFunction::Rank, _) => Some(context.ty(field.first_type?).shape()?.len()),
        (TermFunction::Dimensions, _) => Some(map()?.dimensions as usize),
        (TermFunction::Symbols, _) => Some(map()?.symbols as usize),
        (TermFunction::Variables, _) => map().map(|map| (map.dimensions + map.symbols) as usize),
        _ => None,
    }
}
