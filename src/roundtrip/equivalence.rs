//! Whether two modules hold the same IR, whatever their names and locations.

use rustc_hash::FxHashMap;

use super::sample::{SampleCache, Variable, sample};
use crate::dialect::Binding;
use crate::ir::constant::{AttributeData, Context, Expression};
use crate::ir::form::Literals;
use crate::ir::transfer::Transfer;
use crate::ir::{
    Block, Module, Operation, RawAttributeId, RawBlockId, RawTypeId, RawValueId, Region, Value,
};

/// An op in a form that compares across modules: its values and blocks are numbered in order, and
/// its types and attributes are interned in a context that both modules share.
#[derive(PartialEq)]
struct NormalizedOperation<'m> {
    name: &'m str,
    operands: Vec<Option<usize>>,
    successors: Vec<Option<usize>>,
    /// For each region, how many arguments and operations each block has.
    block_sizes: Vec<Vec<[usize; 2]>>,
    types: Vec<Option<RawTypeId>>,
    attributes: Vec<(RawAttributeId, RawAttributeId)>,
    properties: Option<RawAttributeId>,
    /// The result of [`take_accesses`].
    accesses: Vec<i64>,
}

/// Normalizes the ops of one of the two modules.
struct Normalizer<'m> {
    transfer: Transfer<'m>,
    literals: Literals<'m>,
    values: FxHashMap<RawValueId, usize>,
    blocks: FxHashMap<RawBlockId, usize>,
}

/// The first pair of ops that differ, which is the roots if the modules have different grammars.
/// Neither module may hold an opaque op.
pub fn first_difference<'m>(left: &'m Module, right: &'m Module) -> Option<[Operation<'m>; 2]> {
    let shared = Context::new(left.context.dialects.clone(), left.context.hooks);
    let [Some(mut before), Some(mut after)] = [left, right].map(|it| Normalizer::new(it, &shared))
    else {
        return Some([left.root(), right.root()]);
    };
    let mut pairs = left.root().descendants().zip(right.root().descendants());
    pairs.find(|&(left, right)| before.normalize(left) != after.normalize(right)).map(Into::into)
}

fn blocks_of(operation: Operation<'_>) -> impl Iterator<Item = Block<'_>> {
    operation.regions().flat_map(Region::blocks)
}

impl<'m> Normalizer<'m> {
    fn new(module: &'m Module, shared: &'m Context) -> Option<Self> {
        let mut transfer = Transfer::new(&module.context, shared)?;
        let (mut distinct, mut samples) = (0.., SampleCache::default());
        let number = |it: Variable| 2 * i64::from(it.index) + i64::from(it.is_symbol);
        transfer.rewrite = Box::new(move |data| match data {
            AttributeData::Distinct(id, _) => *id = distinct.next().unwrap_or_default(),
            // The types of the two lists depend on their spelling: the index `[2]` is a
            // `tensor<1xi64>`, and prints as `2`, which is a `tensor<1x1xi64>`.
            AttributeData::Sparse { ty, indices, values } => {
                for list in [indices, values] {
                    let mut data = shared.attribute(*list).clone();
                    if let AttributeData::Dense(own, _) | AttributeData::DenseStrings(own, _) =
                        &mut data
                    {
                        *own = *ty;
                    }
                    *list = shared.intern(data);
                }
            }
            // A hex literal can set bits beyond the element's width, which are not printed.
            AttributeData::Dense(ty, bytes) => {
                let numbers = shared.numbers_in(*ty);
                let Some((scalar, parts)) = numbers.filter(|it| it.0.width() % 8 != 0) else {
                    return;
                };
                let mut bytes = bytes.to_vec();
                bytes.chunks_exact_mut(scalar.size()).for_each(|it| scalar.clear_spare_bits(it));
                *data = shared.attribute(shared.dense(*ty, scalar.size() * parts, bytes)).clone();
            }
            // Parsing simplifies an affine expression, and parsing it again may simplify it
            // further.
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
        let values =
            all().flat_map(Operation::defined_values).map(Value::raw_id).zip(0..).collect();
        let blocks = all().flat_map(blocks_of).map(Block::raw_id).zip(0..).collect();
        Some(Normalizer { transfer, literals: Literals::new(&module.context), values, blocks })
    }

    fn normalize(&mut self, operation: Operation<'m>) -> NormalizedOperation<'m> {
        let sizes = |block: Block| [block.arguments().len(), block.operations().count()];
        let mut attributes = operation.entries().to_vec();
        attributes.retain(|&entry| !self.is_redundant(operation, entry));
        let mut operands: Vec<_> =
            operation.operands().map(|it| self.values.get(&it.raw_id()).copied()).collect();
        let accesses = take_accesses(operation, &mut operands, &mut attributes).unwrap_or_default();
        NormalizedOperation {
            name: operation.name(),
            operands,
            accesses,
            successors: operation
                .successors()
                .map(|it| self.blocks.get(&it.raw_id()).copied())
                .collect(),
            block_sizes: operation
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
            properties: operation.properties().map(|it| self.transfer.attribute(it.raw_id())),
        }
    }

    /// Whether an attribute means the same as its absence: it has its default value, or it is an
    /// `arg_attrs` or `res_attrs` with only empty dictionaries.
    fn is_redundant(
        &self,
        operation: Operation,
        (key, value): (RawAttributeId, RawAttributeId),
    ) -> bool {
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
            |item: &RawAttributeId| context.as_dictionary(*item).is_some_and(<[_]>::is_empty);
        (default() == Some(value) && key != context.discardable_key(key))
            || (matches!(&*name, "arg_attrs" | "res_attrs")
                && context.as_array(value).is_some_and(|items| items.iter().all(is_empty)))
    }
}

/// Removes the affine maps that the custom form prints applied to operands, as in `%m[%i, %i + 1]`,
/// and those operands. Returns samples of the indices that they compute, since the custom form
/// keeps neither the operands' order nor unused ones.
fn take_accesses(
    operation: Operation,
    operands: &mut Vec<Option<usize>>,
    attributes: &mut Vec<(RawAttributeId, RawAttributeId)>,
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
        let mut cache = SampleCache::default();
        computed.extend(
            map.results.iter().flat_map(|&result| sample(context, result, &number, &mut cache)),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Dialects;

    fn differ(left: &str, right: &str) -> bool {
        let [left, right] = [left, right].map(|elements| {
            Module::parse(format!("%c = arith.constant sparse<{elements}> : tensor<3xi8>")).unwrap()
        });
        first_difference(&left, &right).is_some()
    }

    #[test]
    fn sparse_elements_differ_by_their_contents_alone() {
        assert!(!differ("[2], [1]", "2, 1") && !differ("[[0], [2]], [1, 1]", "[0, 2], 1"));
        assert!(!differ("[], []", "") && !differ("[[1], [1]], [4, 4]", "1, 4"));
        assert!(differ("[2], [1]", "1, 1") && differ("[2], [1]", "2, 2") && differ("0, 0", ""));
    }

    #[test]
    fn modules_that_cannot_be_compared_differ() {
        let other = Dialects::upstream().with_grammar("a.ops", "ops 1; dialect a;").unwrap();
        let [left, right] = [Dialects::upstream(), other].map(|dialects| Module::new(&dialects));
        assert!(first_difference(&left, &right).is_some());
    }
}
