//! Proposes a type that fits a wish.

use std::ops::RangeInclusive;

use super::wish::Part;
use super::{Draft, Wish};
use crate::dialect::FormulaFunction::{
    Element, ElementCount, Inputs, Members, Outputs, Rank, Shape, Width,
};
use crate::dialect::{Class, Definition, Origin, Role, Sort};
use crate::ir::constant::{AttributeData, Context, DYNAMIC, Defined, Scalar, Signedness, TypeData};
use crate::ir::{RawAttributeId, RawTypeId};
use crate::synthesis::Random;
use crate::synthesis::build::Builder;

const COMMON_SCALARS: [&str; 4] = ["i32", "f32", "index", "i64"];
const OTHER_SCALARS: [&str; 6] = ["i1", "i8", "i16", "f16", "bf16", "f64"];
/// These are used only where a constraint asks for them.
const RARE_SCALARS: [&str; 11] =
    ["si8", "si32", "si64", "ui8", "ui16", "ui32", "ui64", "i4", "i128", "f8E5M2", "f128"];
const SIZES: [i64; 6] = [1, 2, 3, 4, 4, 8];
/// How deep the types and attributes of dialects may nest.
const DEEPEST: usize = 3;
const HIGHEST_RANK: i128 = 8;

/// The types that a program is mostly made of. With few of them, results often fit later operands.
pub struct Palette {
    scalars: Vec<RawTypeId>,
    all_scalars: Vec<RawTypeId>,
    sizes: [i64; 3],
    /// One size in this many is dynamic, where it may be.
    dynamic_rate: usize,
    depth: usize,
}

impl Palette {
    pub fn new(context: &Context, random: &mut Random) -> Self {
        let types =
            |names: &[&str]| Vec::from_iter(names.iter().filter_map(|it| context.scalar_type(it)));
        let (mut scalars, mut others) = (types(&COMMON_SCALARS), types(&OTHER_SCALARS));
        let all_scalars = [&scalars[..], &others, &types(&RARE_SCALARS)].concat();
        random.shuffle(&mut others);
        scalars.extend(others.into_iter().take(random.below(3)));
        let sizes = [(); 3].map(|()| SIZES[random.below(SIZES.len())]);
        Palette {
            scalars,
            all_scalars,
            sizes,
            dynamic_rate: [2, 5, 1000][random.below(3)],
            depth: 0,
        }
    }
}

impl<'a> Builder<'a> {
    pub fn number_type(&mut self) -> Option<RawTypeId> {
        self.random.pick(&self.palette.scalars)
    }

    pub fn any_size(&mut self) -> i64 {
        self.palette.sizes[self.random.below(self.palette.sizes.len())]
    }

    /// A number that fits a wish, and lies in the `usual` range if it can.
    pub fn number(&mut self, wish: &Wish, usual: RangeInclusive<i64>) -> i128 {
        let (least, most) = (wish.least.unwrap_or(i128::MIN), wish.most.unwrap_or(i128::MAX));
        let spread = i128::from(usual.end() - usual.start());
        let start = i128::from(*usual.start()).min(most).max(least);
        let spread = most.saturating_sub(start).min(spread) as i64;
        let number = start.saturating_add(self.random.within(0..=spread).into());
        wish.number().unwrap_or(match wish.has(Class::PowerOfTwo) {
            true => (number.clamp(1, 1 << 62) as u64).next_power_of_two().into(),
            false => number,
        })
    }

    /// `anchor` is a type of the same operation, and `user` the definition that will hold the type.
    pub fn make_type(
        &mut self,
        wish: &Wish<'a>,
        anchor: Option<RawTypeId>,
        user: &Definition,
    ) -> Option<RawTypeId> {
        self.nested(|builder| {
            if let Some(ty) = wish.ty(builder.context) {
                return Some(ty);
            }
            if let Some(name) = wish.defined {
                return builder
                    .dialect_type(builder.context.dialects.find(Sort::Type, name)?, wish);
            }
            let data = match builder.container(wish, anchor) {
                Some(container) => builder.shaped(container, wish, anchor, user)?,
                None if wish.has(Class::Complex) => {
                    let mut part = wish.get(Element).cloned().unwrap_or_default();
                    part.classes.push(Class::Float);
                    TypeData::Complex(part.ty(builder.context).or_else(|| builder.scalar(&part))?)
                }
                None if wish.has(Class::Function) => TypeData::Function {
                    inputs: builder.type_list(wish.get(Inputs))?,
                    results: builder.type_list(wish.get(Outputs))?,
                },
                None if wish.has(Class::Tuple) => {
                    TypeData::Tuple(builder.type_list(wish.get(Members))?)
                }
                None => return builder.unshaped(wish, user),
            };
            Some(builder.context.intern_type(data))
        })
    }

    /// Runs `make` one level deeper in a type or an attribute, unless that is too deep.
    pub(super) fn nested<T>(&mut self, make: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.palette.depth += 1;
        let made = if self.palette.depth <= 2 * DEEPEST { make(self) } else { None };
        self.palette.depth -= 1;
        made
    }

    fn type_list(&mut self, wish: Option<&Wish>) -> Option<Vec<RawTypeId>> {
        let known = wish.and_then(|it| it.types(self.context));
        known.or_else(|| (0..self.random.below(3)).map(|_| self.number_type()).collect())
    }

    /// `Vector`, `Tensor` or `MemRef`, if the type is to be one of those.
    fn container(&mut self, wish: &Wish, anchor: Option<RawTypeId>) -> Option<Class> {
        const ALL: [Class; 3] = [Class::Vector, Class::Tensor, Class::MemRef];
        let class_of = |ty: RawTypeId| match self.context.ty(ty) {
            TypeData::Vector { .. } => Some(Class::Vector),
            TypeData::Tensor { .. } => Some(Class::Tensor),
            TypeData::MemRef { .. } => Some(Class::MemRef),
            _ => None,
        };
        let is_shaped =
            [Class::Shaped, Class::Ranked, Class::Static].iter().any(|&it| wish.has(it))
                || [Rank, Shape].into_iter().any(|it| wish.get(it).is_some());
        match ALL.into_iter().find(|&class| wish.has(class)).or(wish.like.and_then(class_of)) {
            None if wish.has(Class::Container) => self.random.pick(&ALL[..2]),
            None if is_shaped => anchor.and_then(class_of).or(self.random.pick(&ALL)),
            known => known,
        }
    }

    fn shaped(
        &mut self,
        container: Class,
        wish: &Wish<'a>,
        anchor: Option<RawTypeId>,
        user: &Definition,
    ) -> Option<TypeData> {
        let context = self.context;
        let wished = wish.get(Element).cloned().unwrap_or_default();
        let usual = anchor.map(|ty| context.ty(ty).element().unwrap_or(ty));
        let element = match usual.filter(|&ty| is_scalar_as_wished(context, ty, &wished)) {
            Some(usual) if wished.exact.is_none() && !self.random.one_in(5) => usual,
            _ if wished.classes.is_empty()
                && wished.exact.is_none()
                && wished.defined.is_none() =>
            {
                self.scalar(&wished)?
            }
            _ => self.make_type(&wished, None, user)?,
        };
        let model = wish.like.or(anchor.filter(|_| self.random.one_in(2))).map(|ty| context.ty(ty));
        let is_static = container == Class::Vector || wish.has(Class::Static);
        let sizes = self.sizes(wish, model.and_then(TypeData::shape), is_static)?;
        let is_unranked = wish.not_classes.contains(&Class::Ranked) && !wish.has(Class::Ranked);
        let is_scalar = Scalar::of(context.ty(element)).is_some();
        let is_builtin = !matches!(context.ty(element), TypeData::Defined(_));
        (is_scalar
            || (element_may_be_compound(context, container, element)
                || !is_builtin && wished.defined.is_some()))
        .then_some(())?;
        let shape = Some(sizes.clone()).filter(|_| !is_unranked);
        Some(match (container, model) {
            (Class::Tensor, _) => TypeData::Tensor { shape, element, encoding: None },
            (Class::MemRef, _) => TypeData::MemRef { shape, element, layout: None, space: None },
            _ if sizes.iter().any(|&size| size < 1) => return None,
            (_, Some(TypeData::Vector { shape, scalable, .. })) if *shape == sizes => {
                TypeData::Vector { shape: sizes, scalable: scalable.clone(), element }
            }
            _ => {
                let is_scalable = |it| it + 1 == sizes.len() && wish.has(Class::Scalable);
                let scalable = (0..sizes.len()).map(is_scalable).collect();
                TypeData::Vector { shape: sizes, scalable, element }
            }
        })
    }

    fn sizes(&mut self, wish: &Wish, model: Option<&[i64]>, is_static: bool) -> Option<Vec<i64>> {
        let (shape, rank) =
            [Shape, Rank].map(|it| wish.get(it).cloned().unwrap_or_default()).into();
        let total = wish.get(ElementCount).map(|it| self.number(it, 1..=8));
        let modelled = model.map(|it| it.len()).filter(|&it| rank.allows(it as i128));
        let rank = match shape.length().or(modelled.filter(|_| total.is_none())) {
            Some(rank) => rank as i128,
            None if self.random.one_in(25) => self.number(&rank, 0..=4),
            None => self.number(&rank, 1..=2),
        };
        let rank = Some(rank).filter(|it| (0..=HIGHEST_RANK).contains(it))? as usize;
        let (mut left, model) = (total, model.filter(|it| it.len() == rank));
        let size = |dimension: usize| {
            let wished = shape.item(dimension, rank);
            let usual = match (&mut left, model.map(|it| it[dimension])) {
                (Some(left), _) => {
                    let factor = if dimension + 1 == rank { *left } else { 2 - *left % 2 };
                    *left = left.checked_div(factor).unwrap_or(0);
                    factor.try_into().ok()?
                }
                (_, Some(size)) if (size != DYNAMIC || !is_static) && !self.random.one_in(8) => {
                    size
                }
                _ if !is_static && self.random.one_in(self.palette.dynamic_rate) => DYNAMIC,
                _ => self.any_size(),
            };
            let size = if wished.allows(usual.into()) {
                usual.into()
            } else {
                self.number(&wished, 1..=4)
            };
            i64::try_from(size).ok().filter(|&size| size >= 0 || size == DYNAMIC)
        };
        (0..rank).map(size).collect()
    }

    /// A scalar, or where anything goes sometimes a type of the user's own dialect.
    fn unshaped(&mut self, wish: &Wish<'a>, user: &Definition) -> Option<RawTypeId> {
        let element = wish.get(Element).cloned().unwrap_or_default();
        let is_free = wish.classes.iter().all(|&class| matches!(class, Class::Any | Class::Type));
        if let Some(ty) = element.ty(self.context) {
            return Some(ty);
        }
        let own = if is_free && self.random.one_in(2) { self.own_type(user) } else { None };
        own.or_else(|| {
            self.scalar(if is_free && wish.get(Width).is_none() { &element } else { wish })
        })
    }

    fn own_type(&mut self, user: &Definition) -> Option<RawTypeId> {
        if let Some(recipes) = self.catalog.recipes(user) {
            let text = self.random.pick(recipes.types)?;
            return self.context.as_type(self.read(text)?);
        }
        let types = self.context.dialects.definitions_in(Sort::Type, user.split_name().0);
        let definition = self.random.pick(&types).filter(|it| it.origin == Origin::User)?;
        self.dialect_type(definition, &Wish::default())
    }

    fn scalar(&mut self, wish: &Wish) -> Option<RawTypeId> {
        let fitting = |types: &[RawTypeId]| {
            Vec::from_iter(
                types.iter().copied().filter(|&ty| is_scalar_as_wished(self.context, ty, wish)),
            )
        };
        let common = &self.palette.all_scalars[..COMMON_SCALARS.len() + OTHER_SCALARS.len()];
        let tiers = [&self.palette.scalars[..], common, &self.palette.all_scalars];
        let skipped = usize::from(self.random.one_in(6));
        let types = tiers.into_iter().skip(skipped).map(fitting).find(|it| !it.is_empty())?;
        self.random.pick(&types)
    }

    fn dialect_type(&mut self, definition: &'a Definition, wish: &Wish<'a>) -> Option<RawTypeId> {
        let samples = self.catalog.recipes(definition).map_or(&[][..], |it| it.types);
        let is_own = |text: &&str| text[1..].split('<').next() == Some(&definition.name);
        let made = match self.random.pick(&Vec::from_iter(samples.iter().copied().filter(is_own))) {
            Some(text) => self.read(text),
            None => self.defined(definition, wish),
        };
        self.context.as_type(made?)
    }

    /// An instance of a dialect's type or attribute.
    pub(super) fn defined(
        &mut self,
        definition: &'a Definition,
        wish: &Wish<'a>,
    ) -> Option<RawAttributeId> {
        // A conversion stands for C++ that parses the parameters, and checks them on the way.
        let is_checked = self.catalog.is_checked(definition) && definition.conversions.is_empty();
        (is_checked || self.catalog.is_unchecked).then_some(())?;
        let mut draft = Draft::new(self, definition);
        for (id, field) in definition.fields_of(Role::Attribute) {
            if let Some(wish) = wish.part(Part::Parameter(&field.name)) {
                draft.decide(id, &Wish { is_present: Some(true), ..wish.clone() })?;
            }
        }
        draft.solve()?;
        let parameters = draft.form.cells.iter().map(|cell| cell.attribute).collect();
        let (defined, context) = (Defined { definition: definition.id, parameters }, self.context);
        let unchecked = match definition.sort {
            Sort::Type => context.type_attribute(context.intern_type(TypeData::Defined(defined))),
            _ => context.intern(AttributeData::Defined(defined, None)),
        };
        // Reading runs the dialect's own checks, and gives the one form that equal values share.
        let read = self.read(&self.module.attribute_at(unchecked).to_string())?;
        Some(read).filter(|&read| !context.facts(read).has_text())
    }
}

fn element_may_be_compound(context: &Context, container: Class, element: RawTypeId) -> bool {
    container != Class::Vector
        && matches!(context.ty(element), TypeData::Complex(_) | TypeData::Vector { .. })
}

fn is_scalar_as_wished(context: &Context, ty: RawTypeId, wish: &Wish) -> bool {
    let data = context.ty(ty);
    let is_in = |class: &Class| match (class, data) {
        (Class::Signless, TypeData::Integer(_, sign)) => *sign == Signedness::Signless,
        (Class::Signed, TypeData::Integer(_, sign)) => *sign == Signedness::Signed,
        (Class::Unsigned, TypeData::Integer(_, sign)) => *sign == Signedness::Unsigned,
        (Class::Integer, TypeData::Integer(..)) | (Class::Float, TypeData::Float(_)) => true,
        (
            Class::Integer
            | Class::Signless
            | Class::Signed
            | Class::Unsigned
            | Class::Float
            | Class::Complex,
            _,
        ) => false,
        _ => true,
    };
    let has_width = |scalar: Scalar| {
        wish.get(Width)
            .is_none_or(|it| *data != TypeData::Index && it.allows(scalar.width().into()))
    };
    Scalar::of(data).is_some_and(has_width)
        && wish.classes.iter().all(is_in)
        && wish.defined.is_none()
}
