//! The methods with which a recipe reads and sets the fields of a draft, by their names.

use super::solve::Wish;
use super::{Draft, Random, RegionPlan};
use crate::dialect::{Class, Conversion, FieldId, FormulaFunction, Kind, Role};
use crate::ir::constant::{AffineMap, AttributeData, Context, DYNAMIC, TypeData};
use crate::ir::form::Form;
use crate::ir::{Module, Operation, RawAttributeId, RawTypeId, RawValueId, Value};

/// A ranked tensor, a ranked memref or a vector.
#[derive(Clone)]
pub struct Shape {
    pub ty: RawTypeId,
    pub sizes: Vec<i64>,
    pub element: RawTypeId,
}

impl Shape {
    pub fn of(context: &Context, ty: RawTypeId) -> Option<Shape> {
        let data = context.ty(ty);
        Some(Shape { ty, sizes: data.shape()?.into(), element: data.element()? })
    }

    pub fn rank(&self) -> usize {
        self.sizes.len()
    }
}

impl<'a> Draft<'_, 'a> {
    pub fn context(&self) -> &'a Context {
        self.form.context
    }

    pub fn random(&mut self) -> &mut Random {
        &mut self.builder.random
    }

    pub fn module(&self) -> &Module {
        &self.builder.module
    }

    /// The operation's name without its dialect.
    pub fn name(&self) -> &'a str {
        self.form.definition.split_name().1
    }

    /// The operation in whose region this one will be.
    pub fn parent(&self) -> Option<Operation<'_>> {
        self.builder.parent()
    }

    pub fn field(&self, name: &str) -> Option<FieldId> {
        self.form.definition.fields.iter().position(|it| it.name == name && !it.is_local)
    }

    pub fn scalar(&self, name: &str) -> Option<RawTypeId> {
        self.form.literals.scalar_type(name)
    }

    /// One of the program's integer or float types.
    pub fn any_scalar(&mut self) -> Option<RawTypeId> {
        self.builder.number_type()
    }

    /// A size for a dimension, which is static.
    pub fn any_size(&mut self) -> i64 {
        self.builder.any_size()
    }

    /// A number of this type, or dense elements of this shape.
    pub fn any_literal(&mut self, ty: RawTypeId) -> Option<RawAttributeId> {
        self.builder.literal(ty)
    }

    /// Whether programs may have an operation of this name.
    pub fn may_draw(&self, name: &str) -> bool {
        self.builder
            .catalog
            .drawn
            .iter()
            .any(|&id| self.context().dialects.definition(id).name == name)
    }

    /// The length that a `count` rule gives to a field.
    pub fn count(&self, name: &str) -> Option<usize> {
        self.form.count(self.form.definition.fields[self.field(name)?].count.as_ref()?)
    }

    /// The fields as far as they are set.
    pub fn form(&self) -> &Form<'a> {
        &self.form
    }

    /// Lets the solver decide a field now, unless it is set, and returns its types.
    pub fn choose(&mut self, name: &str) -> Option<Vec<RawTypeId>> {
        let field = self.field(name)?;
        self.decide(field, &Wish::default())?;
        self.form.known_types(field)
    }

    /// Like [`choose`](Self::choose), for an attribute.
    pub fn choose_attribute(&mut self, name: &str) -> Option<RawAttributeId> {
        let field = self.field(name)?;
        self.decide(field, &Wish::default())?;
        self.form.cells[field].attribute.or(self.form.default(field))
    }

    /// Like [`choose`](Self::choose), for one value of at least this rank that is not scalable.
    pub fn choose_shaped(&mut self, name: &str, least_rank: usize) -> Option<Shape> {
        let (field, mut wish) = (self.field(name)?, Wish::default());
        wish.classes.push(Class::Ranked);
        wish.not_classes.push(Class::Scalable);
        wish.of(FormulaFunction::Rank).least = Some(least_rank as i128);
        self.decide(field, &wish)?;
        let shape = Shape::of(self.context(), self.form.only_type(field)?)?;
        (shape.rank() >= least_rank && !self.is_scalable(shape.ty)).then_some(shape)
    }

    fn is_scalable(&self, ty: RawTypeId) -> bool {
        matches!(self.context().ty(ty), TypeData::Vector { scalable, .. } if scalable.contains(&true))
    }

    /// The symbol that the operation refers to, which is made if there is none.
    pub fn choose_symbol(&mut self, name: &str) -> Option<Operation<'_>> {
        let reference = self.choose_attribute(name)?;
        let path = self.module().attribute_at(reference).as_symbol_path()?;
        self.module().body().operations().find(|it| it.symbol_name().as_ref() == path.first())
    }

    /// A value in scope that meets a test.
    pub fn find_value(&mut self, test: impl Fn(Value) -> bool) -> Option<RawValueId> {
        self.builder.find_value(test)
    }

    /// A new argument of the function, or with `number` a constant if there can be one.
    pub fn new_index(&mut self, number: Option<i64>) -> Option<RawValueId> {
        let index = self.scalar("index")?;
        let constant = number.and_then(|number| self.builder.constant(index, Some(number)));
        constant.or_else(|| self.builder.argument(index))
    }

    /// A type of the same kind as `like`, without a layout.
    pub fn shaped(&self, like: RawTypeId, sizes: &[i64], element: RawTypeId) -> RawTypeId {
        match self.context().ty(like) {
            TypeData::Vector { .. } => self.vector(sizes, element),
            &TypeData::MemRef { space, .. } => self.memref(sizes, element, space),
            _ => self.tensor(sizes, element),
        }
    }

    pub fn resized(&self, like: &Shape, sizes: &[i64]) -> RawTypeId {
        self.shaped(like.ty, sizes, like.element)
    }

    pub fn vector(&self, sizes: &[i64], element: RawTypeId) -> RawTypeId {
        let (shape, scalable) = (sizes.into(), vec![false; sizes.len()]);
        self.context().intern_type(TypeData::Vector { shape, scalable, element })
    }

    pub fn tensor(&self, sizes: &[i64], element: RawTypeId) -> RawTypeId {
        let shape = Some(sizes.into());
        self.context().intern_type(TypeData::Tensor { shape, element, encoding: None })
    }

    pub fn memref(
        &self,
        sizes: &[i64],
        element: RawTypeId,
        space: Option<RawAttributeId>,
    ) -> RawTypeId {
        let shape = Some(sizes.into());
        self.context().intern_type(TypeData::MemRef { shape, element, layout: None, space })
    }

    pub fn set_type(&mut self, name: &str, ty: RawTypeId) -> Option<()> {
        self.set_types(name, [ty])
    }

    pub fn set_types(
        &mut self,
        name: &str,
        types: impl IntoIterator<Item = RawTypeId>,
    ) -> Option<()> {
        self.put_types(self.field(name)?, types);
        Some(())
    }

    pub fn set_values(&mut self, name: &str, values: &[RawValueId]) -> Option<()> {
        self.put_values(self.field(name)?, values)
    }

    /// Sets an attribute, or with `None` leaves it out.
    pub fn set(&mut self, name: &str, value: impl Into<Option<RawAttributeId>>) -> Option<()> {
        self.put_attribute(self.field(name)?, value.into());
        Some(())
    }

    /// Sets an attribute from MLIR text.
    pub fn set_text(&mut self, name: &str, text: &str) -> Option<()> {
        self.set(name, self.builder.read(text)?)
    }

    pub fn set_integer(&mut self, name: &str, number: i64) -> Option<()> {
        let kind = &self.form.definition.fields[self.field(name)?].kind;
        self.set(name, self.form.literals.number(kind, number.into())?)
    }

    /// Sets an array or a dense array.
    pub fn set_integers(&mut self, name: &str, numbers: &[i64]) -> Option<()> {
        let kind = &self.form.definition.fields[self.field(name)?].kind;
        let element = kind.element().filter(|it| matches!(it, Kind::Number(_)))?;
        let items = numbers.iter().map(|&it| self.form.literals.number(element, it.into()));
        self.set(name, self.form.literals.pack(kind, &items.collect::<Option<Vec<_>>>()?)?)
    }

    /// Sets a list of numbers, with one `index` operand for each that is dynamic.
    pub fn set_mixed(&mut self, statics: &str, values: &str, numbers: &[i64]) -> Option<()> {
        let index = self.scalar("index")?;
        self.set_integers(statics, numbers)?;
        self.set_types(values, numbers.iter().filter(|&&it| it == DYNAMIC).map(|_| index))
    }

    pub fn set_map(&mut self, name: &str, map: AffineMap) -> Option<()> {
        self.set(name, self.context().intern(AttributeData::AffineMap(map)))
    }

    pub fn set_maps(&mut self, name: &str, maps: &[AffineMap]) -> Option<()> {
        let context = self.context();
        let maps = maps.iter().map(|map| context.intern(AttributeData::AffineMap(map.clone())));
        self.set(name, context.array(maps))
    }

    /// Sets an array of the cases of an enum.
    pub fn set_cases(&mut self, name: &str, cases: &[&str]) -> Option<()> {
        let kind = self.form.definition.fields[self.field(name)?].kind.element()?;
        let enumeration = self.context().dialects.cases_of(kind)?;
        let items = cases.iter().map(|it| self.form.literals.case(kind, enumeration.case(it)?));
        self.set(name, self.context().array(items.collect::<Option<Vec<_>>>()?))
    }

    pub fn set_regions(
        &mut self,
        name: &str,
        plans: impl IntoIterator<Item = RegionPlan>,
    ) -> Option<()> {
        self.put_regions(self.field(name)?, plans.into_iter().collect());
        Some(())
    }

    /// Runs the conversions that complete an operation from its stored fields, as reading it does.
    /// They may imply attributes and a region.
    pub fn convert(&mut self) -> Option<()> {
        let definition = self.form.definition;
        for conversion in &definition.conversions {
            let Conversion::Codec(codec, terms) = conversion else { continue };
            if terms.iter().all(|term| term.all_fields(&|it| !definition.fields[it].is_local)) {
                self.form.read_with(*codec, terms).ok()?;
            }
        }
        for (field, _) in definition.fields_of(Role::Attribute) {
            self.is_open[field] &= self.form.cells[field].attribute.is_none();
        }
        let implied = self.form.body.as_ref().map(|(region, _)| *region);
        implied
            .into_iter()
            .for_each(|region| self.put_regions(region, vec![RegionPlan::default()]));
        Some(())
    }
}
