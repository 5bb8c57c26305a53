//! Proposes a type that fits a wish.

use std::ops::RangeInclusive;

use super::Wish;
use crate::dialect::FormulaFunction::{Element, Inputs, Members, Outputs, Width};
use crate::dialect::{Class, Definition, Sort};
use crate::ir::RawTypeId;
use crate::ir::constant::{Context, Scalar, Signedness, TypeData};
use crate::synthesis::Random;
use crate::synthesis::build::Builder;

const COMMON_SCALARS: [&str; 4] = ["i32", "f32", "index", "i64"];
const OTHER_SCALARS: [&str; 6] = ["i1", "i8", "i16", "f16", "bf16", "f64"];
/// These are used only where a constraint asks for them.
const RARE_SCALARS: [&str; 11] =
    ["si8", "si32", "si64", "ui8", "ui16", "ui32", "ui64", "i4", "i128", "f8E5M2", "f128"];
const SIZES: [i64; 6] = [1, 2, 3, 4, 4, 8];
/// How deep the types and attributes of dialects may nest.
const DEEPEST: usize = 6;
/// How many parts are tried for one type or attribute. The search in a recursive one would never end.
const MOST_PARTS: usize = 64;

/// The types that a program is mostly made of. With few of them, results often fit later operands.
pub struct Palette {
    scalars: Vec<RawTypeId>,
    all_scalars: Vec<RawTypeId>,
    sizes: [i64; 3],
    /// One size in this many is dynamic, where it may be.
    pub(super) dynamic_rate: usize,
    pub(super) depth: usize,
    parts_left: usize,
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
            parts_left: 0,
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
        if self.palette.depth == 0 {
            self.palette.parts_left = MOST_PARTS;
        }
        self.palette.parts_left = self.palette.parts_left.checked_sub(1)?;
        self.palette.depth += 1;
        let made = if self.palette.depth <= DEEPEST { make(self) } else { None };
        self.palette.depth -= 1;
        made
    }

    fn type_list(&mut self, wish: Option<&Wish>) -> Option<Vec<RawTypeId>> {
        let known = wish.and_then(|it| it.types(self.context));
        known.or_else(|| (0..self.random.below(3)).map(|_| self.number_type()).collect())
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

    pub(super) fn scalar(&mut self, wish: &Wish) -> Option<RawTypeId> {
        let fitting = |types: &[RawTypeId]| {
            Vec::from_iter(
                types.iter().copied().filter(|&ty| is_scalar_as_wished(self.context, ty, wish)),
            )
        };
        let common = &self.palette.all_scalars[..COMMON_SCALARS.len() + OTHER_SCALARS.len()];
        let tiers = [&self.palette.scalars[..], common, &self.palette.all_scalars];
        let skipped = usize::from(self.random.one_in(6));
        let types = tiers.into_iter().skip(skipped).map(fitting).find(|it| !it.is_empty());
        types.and_then(|it| self.random.pick(&it)).or_else(|| {
            let width = self.number(wish.get(Width)?, 1..=64);
            Some(self.context.signless(width.try_into().ok().filter(|it| (1..=1024).contains(it))?))
        })
    }
}

pub fn is_scalar_as_wished(context: &Context, ty: RawTypeId, wish: &Wish) -> bool {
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
