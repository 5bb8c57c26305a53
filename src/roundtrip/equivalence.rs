//! Whether two modules hold the same IR, whatever their names and locations.

use rustc_hash::FxHashMap;

use crate::asm::Literals;
use crate::ir::constant::{AttributeData, Context, Expression, ExpressionId, Operator};
use crate::ir::transfer::Transfer;
use crate::ir::{AttributeId, Block, BlockId, Module, Operation, Region, TypeId, Value, ValueId};

/// At how many points affine expressions are compared.
const SAMPLES: usize = 8;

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
        let (mut distinct, mut samples) = (0.., FxHashMap::default());
        transfer.rewrite = Box::new(move |data| match data {
            AttributeData::Distinct(id, _) => *id = distinct.next().unwrap_or_default(),
            // Reading an expression simplifies it, and a second reading may do so further.
            AttributeData::AffineMap(map) | AttributeData::IntegerSet(map, _) => {
                let values =
                    map.results.iter().flat_map(|&result| sample(shared, result, &mut samples));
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
        Essence {
            name: operation.name(),
            operands: operation.operands().map(|it| self.values.get(&it.id()).copied()).collect(),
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
        default() == Some(value)
            || (matches!(&*name, "arg_attrs" | "res_attrs")
                && context.as_array(value).is_some_and(|items| items.iter().all(is_empty)))
    }
}

/// The values of an expression at a few fixed points. Its variables are positive there, since
/// MLIR simplifies as if no divisor were negative.
fn sample(
    context: &Context,
    id: ExpressionId,
    known: &mut FxHashMap<ExpressionId, [i64; SAMPLES]>,
) -> [i64; SAMPLES] {
    if let Some(&values) = known.get(&id) {
        return values;
    }
    let variable = |number: i64| {
        std::array::from_fn(|point| (number + 3) * (7919 * point as i64 + 13) % 1009 + 1)
    };
    let values = match context.expression(id) {
        Expression::Constant(value) => [value; SAMPLES],
        Expression::Dimension(index) => variable(2 * i64::from(index)),
        Expression::Symbol(index) => variable(2 * i64::from(index) + 1),
        Expression::Binary(operator, left, right) => {
            let [left, right] =
                crate::stack::with_room(|| [left, right].map(|side| sample(context, side, known)));
            std::array::from_fn(|point| apply(operator, left[point], right[point]).unwrap_or(0))
        }
    };
    known.insert(id, values);
    values
}

fn apply(operator: Operator, left: i64, right: i64) -> Option<i64> {
    let floor = |left: i64| {
        let is_rounded_up = right < 0 && left.checked_rem_euclid(right)? != 0;
        Some(left.checked_div_euclid(right)? - i64::from(is_rounded_up))
    };
    match operator {
        Operator::Add => Some(left.wrapping_add(right)),
        Operator::Multiply => Some(left.wrapping_mul(right)),
        Operator::Modulo => left.checked_rem_euclid(right),
        Operator::FloorDivide => floor(left),
        Operator::CeilDivide => floor(left.checked_neg()?)?.checked_neg(),
    }
}
