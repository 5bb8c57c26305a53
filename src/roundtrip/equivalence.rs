//! Whether two modules hold the same IR, whatever their names and locations.

use rustc_hash::FxHashMap;

use super::sample::{Known, Variable, sample};
use crate::asm::Literals;
use crate::dialect::Binding;
use crate::ir::constant::{AttributeData, Context, Expression};
use crate::ir::transfer::Transfer;
use crate::ir::{AttributeId, Block, BlockId, Module, Operation, Region, TypeId, Value, ValueId};

/// An operation with numbers for its values and blocks, and its constants in a shared context.
#[derive(PartialEq)]
struct Essence<'m> {
    name: &'m str,
    operands: Vec<Option<usize>>,
    successors: Vec<Option<usize>>,
    /// For each region, how many arguments and operations each block has.
    outline: Vec<Vec<[usize; 2]>>,
    types: Vec<Option<TypeId>>,
    attributes: Vec<(AttributeId, AttributeId)>,
    properties: Option<AttributeId>,
    accesses: Vec<i64>,
}

struct Side<'m> {
    transfer: Transfer<'m>,
    literals: Literals<'m>,
    values: FxHashMap<ValueId, usize>,
    blocks: FxHashMap<BlockId, usize>,
}

/// The first operations that differ. The modules have the same dialects and nothing opaque.
pub fn first_difference<'m>(left: &'m Module, right: &'m Module) -> Option<[Operation<'m>; 2]> {
    let shared = Context::new(left.context.dialects.clone());
    let (mut before, mut after) = (Side::new(left, &shared)?, Side::new(right, &shared)?);
    let mut pairs = left.root().descendants().zip(right.root().descendants());
    pairs.find(|&(left, right)| before.essence(left) != after.essence(right)).map(Into::into)
}

fn blocks_of(operation: Operation<'_>) -> impl Iterator<Item = Block<'_>> {
    operation.regions().flat_map(Region::blocks)
}

impl<'m> Side<'m> {
    fn new(module: &'m Module, shared: &'m Context) -> Option<Self> {
        let mut transfer = Transfer::new(&module.context, shared)?;
        let (mut distinct, mut samples) = (0.., Known::default());
        let number = |it: Variable| 2 * i64::from(it.index) + i64::from(it.is_symbol);
        transfer.rewrite = Box::new(move |data| match data {
            AttributeData::Distinct(id, _) => *id = distinct.next().unwrap_or_default(),
            AttributeData::Dense(ty, bytes) => {
                let numbers = shared.numbers_in(*ty);
                let Some((scalar, parts)) = numbers.filter(|it| it.0.width() % 8 != 0) else {
                    return;
                };
                let mut bytes = bytes.to_vec();
                bytes.chunks_exact_mut(scalar.size()).for_each(|it| scalar.clear_spare_bits(it));
                *data = shared.attribute(shared.dense(*ty, scalar.size() * parts, bytes)).clone();
            }
            // Reading an expression simplifies it, and a second reading may do so further.
            AttributeData::AffineMap(map) | AttributeData::IntegerSet(map, _) => {
                let values = map
                    .results
                    .iter()
                    .flat_map(|&result| sample(shared, result, &number, &mut samples));
                map.results = values
                    .map(|value| shared.intern_expression(Expression::Constant(value)))
                    .collect();
            }
            _ => {}
        });
        let all = || module.root().descendants();
        let values = all().flat_map(Operation::defined_values).map(Value::id).zip(0..).collect();
        let blocks = all().flat_map(blocks_of).map(Block::id).zip(0..).collect();
        Some(Side { transfer, literals: Literals::new(&module.context), values, blocks })
    }

    fn essence(&mut self, operation: Operation<'m>) -> Essence<'m> {
        let sizes = |block: Block| [block.arguments().len(), block.operations().count()];
        let mut attributes = operation.entries().to_vec();
        attributes.retain(|&entry| !self.says_nothing(operation, entry));
        let mut operands: Vec<_> =
            operation.operands().map(|it| self.values.get(&it.id()).copied()).collect();
        let accesses = take_accesses(operation, &mut operands, &mut attributes).unwrap_or_default();
        Essence {
            name: operation.name(),
            operands,
            accesses,
            successors: operation
                .successors()
                .map(|it| self.blocks.get(&it.id()).copied())
                .collect(),
            outline: operation
                .regions()
                .map(|region| region.blocks().map(sizes).collect())
                .collect(),
            types: operation
                .defined_values()
                .map(|it| Some(self.transfer.ty(it.type_id()?)))
                .collect(),
            attributes: attributes
                .into_iter()
                .map(|(key, value)| (self.transfer.attribute(key), self.transfer.attribute(value)))
                .collect(),
            properties: operation.properties().map(|it| self.transfer.attribute(it.id())),
        }
    }

    /// A default, or a list of empty dictionaries for the arguments or the results.
    fn says_nothing(&self, operation: Operation, (key, value): (AttributeId, AttributeId)) -> bool {
        let (context, Some(definition)) = (operation.context(), operation.definition()) else {
            return false;
        };
        let name = context.text(key);
        let default = || {
            *self
                .literals
                .of(definition)
                .get(definition.fields[definition.attribute_named(&name)?].default?)?
        };
        let is_empty =
            |item: &AttributeId| context.as_dictionary(*item).is_some_and(<[_]>::is_empty);
        (default() == Some(value) && key != context.namesake(key))
            || (matches!(&*name, "arg_attrs" | "res_attrs")
                && context.as_array(value).is_some_and(|items| items.iter().all(is_empty)))
    }
}

/// Replaces each map that the custom form writes over its operands, as in `%m[%i, %i + 1]`, and
/// those operands, by what they compute together. That form keeps nothing else of them.
fn take_accesses(
    operation: Operation,
    operands: &mut Vec<Option<usize>>,
    attributes: &mut Vec<(AttributeId, AttributeId)>,
) -> Option<Vec<i64>> {
    let (context, definition) = (operation.context(), operation.definition()?);
    let (mut layout, mut computed, mut taken) = (Vec::new(), Vec::new(), Vec::new());
    for binding in &definition.bindings {
        let Binding::Affine { map: map_field, operands: field, ref groups } = *binding else {
            continue;
        };
        operation.lay_out(definition, &mut layout).ok()?;
        let (map, own) =
            (context.as_map(operation.field(map_field)?)?, operands.get(layout[field].clone())?);
        let number = |Variable { index, is_symbol }| {
            let operand = own.get((index + if is_symbol { map.dimensions } else { 0 }) as usize);
            2 * operand.copied().flatten().unwrap_or(0) as i64 + i64::from(is_symbol)
        };
        let mut known = Known::default();
        computed.extend(
            map.results.iter().flat_map(|&result| sample(context, result, &number, &mut known)),
        );
        let groups = groups.as_ref().map(|groups| groups.0);
        let sizes = groups.and_then(|sizes| context.integers(operation.field(sizes)?));
        computed.extend(sizes.into_iter().flatten().take(map.results.len() + 1));
        let is_taken = |key| {
            [Some(map_field), groups]
                .into_iter()
                .flatten()
                .any(|it| definition.fields[it].name == context.text(key))
        };
        attributes.retain(|entry| !is_taken(entry.0));
        taken.push(layout[field].clone());
    }
    let mut places = 0..;
    operands
        .retain(|_| places.next().is_some_and(|at| !taken.iter().any(|range| range.contains(&at))));
    Some(computed)
}
