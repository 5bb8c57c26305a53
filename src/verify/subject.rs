//! The fields of an operation by name, for hand-written verifiers.
//!
//! A field that the operation lacks is unknown, like a value without a type. So a verifier is safe
//! on an operation of another release, or on one that a user's grammar has amended.

use smallvec::SmallVec;

use super::{Known, Shaped, Typed, Verdict};
use crate::dialect::{Enumeration, FieldId, Kind, Origin, Role};
use crate::ir::constant::{AffineMap, AttributeData, Context};
use crate::ir::layout::Layout;
use crate::ir::subject::Subject;
use crate::ir::{Attribute, Block, Operation, Type, Value};

/// Sizes, positions or other numbers with one entry for each dimension.
pub type Integers = SmallVec<[i64; 8]>;

/// A splat takes no memory, so a longer one is not expanded.
const LONGEST_SPLAT: usize = 1 << 12;

impl<'a> Subject<'a> {
    pub fn context(&self) -> &'a Context {
        self.operation.context()
    }

    /// The operation's name without its dialect.
    pub fn name(&self) -> &'a str {
        self.definition.split_name().1
    }

    /// Whether the operation is that of the built-in release of MLIR. A rule that some earlier
    /// release lacks applies only then.
    pub fn is_current(&self) -> bool {
        self.definition.origin == Origin::BuiltIn
    }

    /// Calls `inspect` with another operation, if that is built in and has the fields of its grammar.
    pub fn inspect<T>(
        &self,
        operation: Operation<'a>,
        inspect: impl FnOnce(&Subject) -> Verdict<T>,
    ) -> Verdict<T> {
        let (definition, mut layout) = (operation.upstream_definition().known()?, Layout::new());
        operation.lay_out(definition, &mut layout).ok().known()?;
        inspect(&Subject { operation, definition, layout: &layout, ..*self })
    }

    #[inline]
    fn field(&self, name: &str) -> Verdict<FieldId> {
        self.definition.fields.iter().position(|it| it.name == name && !it.is_local).known()
    }

    /// The values of an operand or result field.
    #[inline]
    pub fn values(
        &self,
        name: &str,
    ) -> Verdict<impl ExactSizeIterator<Item = Value<'a>> + Clone + use<'a>> {
        let (field, operation) = (self.field(name)?, self.operation);
        let is_operand = match self.definition.fields[field].role {
            Role::Operand => true,
            Role::Result => false,
            _ => return Err(super::Stop::Unknown),
        };
        let (data, module) = (operation.data(), operation.module());
        Ok(self.layout[field].clone().map(move |number| {
            module.value_at(match is_operand {
                true => module.store.operands[data.operands.range().start + number].value,
                false => crate::ir::RawValueId::new(data.results.range().start + number),
            })
        }))
    }

    /// How many values, regions or successors a field has.
    pub fn count(&self, name: &str) -> Verdict<usize> {
        Ok(self.layout[self.field(name)?].len())
    }

    /// The value of an optional field, if it is present.
    pub fn optional(&self, name: &str) -> Verdict<Option<Typed<'a>>> {
        self.values(name)?.next().map(Typed::of).transpose()
    }

    #[inline]
    pub fn typed(&self, name: &str) -> Verdict<Typed<'a>> {
        Typed::of(self.values(name)?.next().known()?)
    }

    /// The value of a field whose type is a ranked tensor, a ranked memref or a vector.
    #[inline]
    pub fn ranked(&self, name: &str) -> Verdict<Shaped<'a>> {
        self.typed(name)?.ranked()
    }

    /// The entry block of a region field.
    pub fn block(&self, name: &str) -> Verdict<Block<'a>> {
        self.operation.entry_of(self.layout, self.field(name)?).known()
    }

    /// Whether an attribute is present, as opposed to absent or left at its default.
    pub fn has(&self, name: &str) -> bool {
        self.field(name).is_ok_and(|field| self.operation.field(field).is_some())
    }

    /// An attribute, or else its default.
    pub fn attribute(&self, name: &str) -> Verdict<Attribute<'a>> {
        let field = self.field(name)?;
        let default = || {
            self.literals
                .of(self.definition)
                .get(self.definition.fields[field].default?)
                .copied()?
        };
        Ok(self
            .operation
            .module()
            .attribute_at(self.operation.field(field).or_else(default).known()?))
    }

    pub fn integer(&self, name: &str) -> Verdict<i64> {
        self.attribute(name)?.as_integer().and_then(|it| it.try_into().ok()).known()
    }

    pub fn integers(&self, name: &str) -> Verdict<Integers> {
        integers(self.attribute(name)?)
    }

    /// An affine map, or the constraints of an affine set.
    pub fn map(&self, name: &str) -> Verdict<&'a AffineMap> {
        self.context().as_map(self.attribute(name)?.id).known()
    }

    pub fn maps(&self, name: &str) -> Verdict<SmallVec<[&'a AffineMap; 4]>> {
        let maps = self.attribute(name)?.as_array().known()?;
        maps.map(|map| self.context().as_map(map.id).known()).collect()
    }

    /// The name of an enum attribute's case.
    pub fn case(&self, name: &str) -> Verdict<&'a str> {
        case(self.attribute(name)?, &self.definition.fields[self.field(name)?].kind)
    }

    /// The names of the cases in an array of enum attributes.
    pub fn cases(&self, name: &str) -> Verdict<SmallVec<[&'a str; 8]>> {
        let kind = self.definition.fields[self.field(name)?].kind.element().known()?;
        self.attribute(name)?.as_array().known()?.map(|item| case(item, kind)).collect()
    }

    /// The operation that a flat reference names, if it is defined and not opaque.
    pub fn symbol(&self, reference: Attribute) -> Verdict<Operation<'a>> {
        let name = match reference.data() {
            AttributeData::SymbolReference(path) if path.len() == 1 => Some(path[0]),
            _ => None,
        };
        let found = self.memo.borrow_mut().symbols.resolve(self.operation, name.known()?);
        found.filter(|it| !it.is_opaque()).known()
    }

    /// Whether two types are equal, or have opaque parts that may be.
    #[inline]
    pub fn same(&self, left: Type, right: Type) -> bool {
        self.operation.module().may_be_same(left.id, right.id)
    }
}

impl<'a> Operation<'a> {
    /// The definition, if the operation is upstream's own and was read by it.
    pub(crate) fn upstream_definition(self) -> Option<&'a crate::dialect::Definition> {
        self.definition().filter(|it| it.origin != Origin::User && !self.is_opaque())
    }
}

/// The integers of an array, a dense array or dense elements.
pub fn integers(list: Attribute) -> Verdict<Integers> {
    if let Some(items) = list.as_array() {
        return items.map(|it| it.as_integer().and_then(|it| it.try_into().ok()).known()).collect();
    }
    let is_array = matches!(list.data(), AttributeData::DenseArray(..));
    let integers = list.context.integers(list.id);
    Ok(integers.filter(|it| is_array || it.len() <= LONGEST_SPLAT).known()?.collect())
}

fn case<'a>(attribute: Attribute<'a>, kind: &'a Kind) -> Verdict<&'a str> {
    let context = attribute.context;
    let enumeration: &Enumeration = match (attribute.data(), kind) {
        (AttributeData::Defined(defined, _), _) => {
            context.dialects.definition(defined.definition).wrapped_enum().known()?
        }
        (_, Kind::Enum(enumeration)) => enumeration,
        _ => return Err(super::Stop::Unknown),
    };
    let value = context.enum_value(attribute.id).known()?;
    enumeration.cases.iter().find(|case| case.1 == value).map(|case| case.0.as_str()).known()
}
