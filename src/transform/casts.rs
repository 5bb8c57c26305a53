//! Inserts casts between lowered and unlowered operations, wherever a value's type differs.

use rustc_hash::FxHashMap;

use super::rewriter::InsertionPoint;
use super::{Lowered, Rewriter};
use crate::ir::{Definer, Operation, RawTypeId, RawValueId, Value};

const CAST: &str = "builtin.unrealized_conversion_cast";

impl Rewriter<'_> {
    /// Changes a value's type to `ty`. Its existing users get a cast back to the old type.
    pub fn retype(&mut self, value: RawValueId, ty: RawTypeId, place: InsertionPoint) {
        let Some(old) = self.module.value_at(value).type_id().filter(|&old| old != ty) else {
            return;
        };
        self.force_type(value, ty);
        let cast = self.build(place, CAST, &[value], Some(old), Vec::new());
        if let Some(result) = self.result_of(cast) {
            self.move_uses(value, result, true);
            self.set_operand(cast, 0, value);
        }
        self.casts_back.push(cast);
    }

    /// Replaces the uses of `old` with `new`, through a cast if the two types differ.
    pub fn replace(
        &mut self,
        old: RawValueId,
        new: RawValueId,
        place: InsertionPoint,
        keeps_name: bool,
    ) {
        let [old_type, new_type] = [old, new].map(|value| self.module.value_at(value).type_id());
        self.move_uses(old, new, keeps_name);
        if let Some((old_type, new_type)) = old_type.zip(new_type) {
            self.force_type(new, old_type);
            self.retype(new, new_type, place);
        }
    }

    /// Unlike `Module::set_type`, this allows opaque users, since they will get a cast to the old
    /// type.
    fn force_type(&mut self, value: RawValueId, ty: RawTypeId) {
        self.module.store.values[value.index()].ty = Some(ty);
    }

    /// Moves the uses of `old` to `new`, and with `keeps_name` the name too, which opaque text
    /// needs.
    fn move_uses(&mut self, old: RawValueId, new: RawValueId, keeps_name: bool) {
        let store = &mut self.module.store;
        store.replace_uses(old, new);
        if keeps_name {
            store.values[new.index()].name = std::mem::take(&mut store.values[old.index()].name);
        }
    }

    /// Gives each new operation operands of lowered types, and erases the casts that become unused.
    pub fn join(&mut self) -> Lowered {
        let mut lowered: FxHashMap<RawValueId, RawValueId> = FxHashMap::default();
        for user in std::mem::take(&mut self.users) {
            self.origin = user;
            for (number, old) in self.operands().into_iter().enumerate() {
                let new = match lowered.get(&old) {
                    Some(&new) => new,
                    None => self.at_lowered_type(old)?,
                };
                if self.module.value_at(old).definer() != Definer::Opaque {
                    lowered.insert(old, new);
                }
                self.set_operand(user, number, new);
            }
        }
        // `erase` refuses a cast that is still used, which is the intent.
        std::mem::take(&mut self.casts_back)
            .into_iter()
            .for_each(|cast| _ = self.module.erase(self.module.operation_at(cast).id()));
        Ok(())
    }

    fn at_lowered_type(&mut self, old: RawValueId) -> Lowered<RawValueId> {
        let ty = self.lower_type(self.expect(self.module.value_at(old).type_id())?)?;
        let value = self.module.value_at(old);
        let is_lowered = |value: &Value| value.type_id() == Some(ty);
        if let Some(found) =
            Some(value).filter(is_lowered).or(source_of_cast(value).filter(is_lowered))
        {
            return Ok(found.raw_id());
        }
        let place = match value.definer() {
            Definer::Operation { owner, .. } => InsertionPoint::after(owner),
            Definer::Block { owner, .. } => Some(InsertionPoint(
                owner.raw_id(),
                owner.operations().next().map(Operation::raw_id),
            )),
            _ => InsertionPoint::before(self.operation()),
        };
        Ok(self.build_value(self.expect(place)?, CAST, &[old], ty, Vec::new()))
    }
}

fn source_of_cast(value: Value<'_>) -> Option<Value<'_>> {
    let cast = value.defining_operation().filter(|it| it.name() == CAST)?;
    cast.operands().next().filter(|_| (cast.operands().len(), cast.results().len()) == (1, 1))
}
