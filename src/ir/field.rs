//! The parts of an operation by the names that its grammar gives them.

use std::ops::Range;

use super::layout::Layout;
use super::{Block, Operation, Region, Value};
use crate::dialect::{FieldId, Grammar, Role};

impl<'m> Operation<'m> {
    /// The grammar of the operation's name, if there is one.
    pub fn grammar(self) -> Option<Grammar<'m>> {
        Some(Grammar { definition: self.definition()?, dialects: &self.context().dialects })
    }

    /// The operand that the grammar calls `name`. `None` unless that field has exactly one.
    ///
    /// ```
    /// let text = "func.func @f(%m: memref<4xi8>, %i: index) { %v = memref.load %m[%i] : memref<4xi8> return }";
    /// let module = mlirkit::ir::Module::parse(text)?;
    /// let load = module.root().descendants().find(|it| it.name() == "memref.load").unwrap();
    /// assert_eq!(load.operand("memref").unwrap().name().unwrap(), "%m");
    /// assert_eq!(load.operands_named("indices").unwrap().len(), 1);
    /// # Ok::<(), mlirkit::ParseError>(())
    /// ```
    pub fn operand(self, name: &str) -> Option<Value<'m>> {
        only(self.operands_named(name)?)
    }

    /// The operands of a field, which may be optional or variadic.
    ///
    /// `None` if the operation is opaque, has no such field, or does not fit its grammar. The same
    /// goes for the other methods that take a field's name.
    pub fn operands_named(
        self,
        name: &str,
    ) -> Option<impl ExactSizeIterator<Item = Value<'m>> + use<'m>> {
        Some(self.operands_in(self.numbers_of(Role::Operand, name)?))
    }

    /// The result that the grammar calls `name`. `None` unless that field has exactly one.
    pub fn result(self, name: &str) -> Option<Value<'m>> {
        only(self.results_named(name)?)
    }

    /// The results of a field.
    pub fn results_named(
        self,
        name: &str,
    ) -> Option<impl ExactSizeIterator<Item = Value<'m>> + use<'m>> {
        Some(part(self.results(), self.numbers_of(Role::Result, name)?))
    }

    /// The region that the grammar calls `name`. `None` unless that field has exactly one.
    pub fn region(self, name: &str) -> Option<Region<'m>> {
        only(self.regions_named(name)?)
    }

    /// The regions of a field.
    pub fn regions_named(
        self,
        name: &str,
    ) -> Option<impl ExactSizeIterator<Item = Region<'m>> + use<'m>> {
        Some(part(self.regions(), self.numbers_of(Role::Region, name)?))
    }

    /// The successor that the grammar calls `name`. `None` unless that field has exactly one.
    pub fn successor(self, name: &str) -> Option<Block<'m>> {
        only(self.successors_named(name)?)
    }

    /// The successors of a field.
    pub fn successors_named(
        self,
        name: &str,
    ) -> Option<impl ExactSizeIterator<Item = Block<'m>> + use<'m>> {
        Some(part(self.successors(), self.numbers_of(Role::Successor, name)?))
    }

    /// The block arguments of a field, such as the induction variable of a loop.
    pub fn arguments_named(
        self,
        name: &str,
    ) -> Option<impl ExactSizeIterator<Item = Value<'m>> + use<'m>> {
        let (field, role, layout) = self.find_field(name, |it| matches!(it, Role::Argument(_)))?;
        let mut arguments = Vec::new();
        self.values_of(role, &layout, field, |argument| arguments.push(argument));
        Some(arguments.into_iter())
    }

    /// The case of the enum that the attribute `name` holds, or its flags with their separators.
    /// Many operations store a case as an integer, which only their grammar can name.
    ///
    /// ```
    /// let text = "%a = arith.constant 1 : i8\n%less = arith.cmpi slt, %a, %a : i8";
    /// let module = mlirkit::ir::Module::parse(text)?;
    /// let comparison = module.body().last().unwrap();
    /// assert_eq!(comparison.attribute("predicate").unwrap().to_string(), "2 : i64");
    /// assert_eq!(comparison.case("predicate").unwrap(), "slt");
    /// # Ok::<(), mlirkit::ParseError>(())
    /// ```
    pub fn case(self, name: &str) -> Option<String> {
        self.attribute(name)?.case_in(self.definition(), name)
    }

    fn numbers_of(self, role: Role, name: &str) -> Option<Range<usize>> {
        let (field, _, layout) = self.find_field(name, |it| it == role)?;
        Some(layout[field].clone())
    }

    fn find_field(
        self,
        name: &str,
        is_wanted: impl Fn(Role) -> bool,
    ) -> Option<(FieldId, Role, Layout)> {
        let (definition, mut layout) =
            (self.definition().filter(|_| !self.is_opaque())?, Vec::new());
        let mut fields = definition.fields.iter();
        let field = fields.position(|it| it.name == name && !it.is_local && is_wanted(it.role))?;
        self.lay_out(definition, &mut layout).ok()?;
        Some((field, definition.fields[field].role, layout))
    }
}

fn only<Item>(mut all: impl ExactSizeIterator<Item = Item>) -> Option<Item> {
    all.next().filter(|_| all.len() == 0)
}

fn part<All: ExactSizeIterator>(
    all: All,
    numbers: Range<usize>,
) -> impl ExactSizeIterator<Item = All::Item> {
    all.take(numbers.end).skip(numbers.start)
}
