//! Proposes a vector, a tensor or a memref that fits a wish.

use super::Wish;
use super::types::is_scalar_as_wished;
use crate::dialect::FormulaFunction::{Element, ElementCount, Encoding, Rank, Shape, Space};
use crate::dialect::{Class, Definition};
use crate::ir::RawTypeId;
use crate::ir::constant::{DYNAMIC, Scalar, TypeData};
use crate::synthesis::build::Builder;

const HIGHEST_RANK: i128 = 8;

impl<'a> Builder<'a> {
    /// `Vector`, `Tensor` or `MemRef`, if the type is to be one of those.
    pub(super) fn container(&mut self, wish: &Wish, anchor: Option<RawTypeId>) -> Option<Class> {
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

    pub(super) fn shaped(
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
        match context.ty(element) {
            TypeData::Complex(_) | TypeData::Vector { .. } if container != Class::Vector => {}
            TypeData::Defined(_) if wished.defined.is_some() => {}
            data => _ = Scalar::of(data)?,
        }
        let shape = Some(sizes.clone()).filter(|_| !is_unranked);
        let mut integer = |part| {
            let number =
                self.number(wish.get(part).filter(|it| it.is_present != Some(false))?, 1..=3);
            Some(context.integer(context.signless(64), number)).filter(|_| number != 0)
        };
        let (encoding, space) = (integer(Encoding), integer(Space));
        Some(match (container, model) {
            (Class::Tensor, _) => {
                TypeData::Tensor { shape, element, encoding: encoding.filter(|_| !is_unranked) }
            }
            (Class::MemRef, _) => TypeData::MemRef { shape, element, layout: None, space },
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
}
