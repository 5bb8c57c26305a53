//! Resolves the source's names of values as a reader of the printed module would.

use rustc_hash::FxHashMap;

use super::{Definer, Module, Operation, OperationId, Region, Scopes, Value, ValueId};
use crate::dialect::Trait;
use crate::lexer::TokenKind;
use crate::stack;

/// What gives a name its meaning.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Binder {
    /// By the offset of the name in the source, which a group of results shares.
    Value(usize),
    /// The text of an opaque operation, in which any name may be a definition.
    Text(OperationId),
}

impl Binder {
    pub fn of(value: Value) -> Binder {
        Binder::Value(value.span().start())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Site {
    Operand(ValueId),
    /// With its place among the names in that text.
    Text(OperationId, usize),
}

/// A use of a name.
#[derive(Clone, Copy)]
pub struct Mention<'m> {
    pub user: Operation<'m>,
    pub name: &'m str,
    pub site: Site,
    /// What the IR says it stands for. It cannot say that of what only opaque text defines or uses.
    pub meant: Option<Binder>,
}

/// It may rename a binder that it is told of, and is then told of the one behind that.
pub trait Listener<'m> {
    fn is_renamed(&self, binder: Binder) -> bool;
    fn defined_twice(&mut self, definer: Operation<'m>, name: &str, binders: [Binder; 2]);
    fn resolved(&mut self, mention: Mention<'m>, found: Option<Binder>);
}

struct NameResolver<'a, 'm, L> {
    listener: &'a mut L,
    visible: Scopes<'m, Binder>,
    /// The operands that wait for a definition. The next one takes them, wherever it is.
    early: FxHashMap<&'m str, Vec<Mention<'m>>>,
    /// The other mentions that may wait, each after the count of the operations before it.
    unsure: FxHashMap<&'m str, Vec<(usize, Mention<'m>)>>,
    operations_seen: usize,
}

pub fn resolve_names<'m>(module: &'m Module, listener: &mut impl Listener<'m>) {
    let (visible, early, unsure, operations_seen) = Default::default();
    let mut resolver = NameResolver { listener, visible, early, unsure, operations_seen };
    resolver.operation(module.root());
    let unsure = resolver.unsure.into_values().flatten().map(|(_, mention)| mention);
    for mention in resolver.early.into_values().flatten().chain(unsure) {
        listener.resolved(mention, None);
    }
}

impl<'m> Operation<'m> {
    /// The names of values in its text, if it is opaque.
    pub(crate) fn value_names_in_text(self) -> impl Iterator<Item = &'m str> {
        let tokens = self.opaque_text().iter().flat_map(|piece| piece.tokens());
        tokens.filter(|token| token.kind == TokenKind::ValueName).map(|token| token.text)
    }
}

impl<'m, L: Listener<'m>> NameResolver<'_, 'm, L> {
    fn operation(&mut self, user: Operation<'m>) {
        for value in user.operands().filter(|_| !user.is_opaque()) {
            let meant = (value.definer() != Definer::Opaque).then(|| Binder::of(value));
            if let Some(name) = value.spelling().split('#').next().filter(|it| !it.is_empty()) {
                self.mention(Mention { user, name, site: Site::Operand(value.id), meant });
            }
        }
        let (mark, has_regions) = (self.visible.enter(), user.regions().len() > 0);
        let mut bound = Vec::new();
        for (number, name) in user.value_names_in_text().enumerate() {
            let site = Site::Text(user.id, number);
            if !self.mention(Mention { user, name, site, meant: None }) || has_regions {
                bound.push(name);
            }
        }
        bound
            .into_iter()
            .for_each(|name| _ = self.visible.bind(name.as_bytes(), Binder::Text(user.id)));
        self.operations_seen += 1;
        if has_regions {
            user.regions().for_each(|region| stack::with_room(|| self.region(region)));
            self.visible.leave(mark);
        }
    }

    fn region(&mut self, region: Region<'m>) {
        let (mark, start, owner) = (self.visible.enter(), self.operations_seen, region.operation());
        let is_graph =
            owner.is_opaque() || owner.definition().is_none_or(|it| it.has(Trait::Graph));
        for block in region.blocks() {
            let earlier_blocks = [start, self.operations_seen];
            block.arguments().for_each(|argument| self.define(owner, argument, earlier_blocks));
            for operation in block.operations() {
                let users = if is_graph { [start, self.operations_seen] } else { earlier_blocks };
                self.operation(operation);
                let mut group = None;
                for result in operation.results() {
                    if group.replace(result.span()) != Some(result.span()) {
                        self.define(operation, result, users);
                    }
                }
            }
        }
        self.visible.leave(mark);
    }

    /// Returns whether the name is defined by now.
    fn mention(&mut self, mention: Mention<'m>) -> bool {
        loop {
            // Text that mentions a value around it is taken to use that, and not to hide it.
            let value = mention.meant.and_then(|_| {
                self.binders(mention.name).find(|binder| matches!(binder, Binder::Value(_)))
            });
            let Some(found) = value.or_else(|| self.binders(mention.name).next()) else { break };
            self.listener.resolved(mention, Some(found));
            if !self.listener.is_renamed(found) {
                return true;
            }
        }
        match mention.meant {
            Some(_) => self.early.entry(mention.name).or_default().push(mention),
            None => {
                self.unsure.entry(mention.name).or_default().push((self.operations_seen, mention))
            }
        }
        false
    }

    /// `users` is the range of operations that may use the value before its definition.
    fn define(&mut self, definer: Operation<'m>, value: Value<'m>, users: [usize; 2]) {
        let (name, binder) = (value.spelling(), Binder::of(value));
        if name.is_empty() {
            return;
        }
        while !self.listener.is_renamed(binder) {
            let Some(earlier) = self.binders(name).next() else { break };
            self.listener.defined_twice(definer, name, [earlier, binder]);
            if !self.listener.is_renamed(earlier) {
                break;
            }
        }
        let mut no_unsure = Vec::new();
        let unsure = self.unsure.get_mut(name).unwrap_or(&mut no_unsure);
        let [first, end] = users.map(|count| unsure.partition_point(|it| it.0 < count));
        let early = self.early.get(name).into_iter().flatten();
        for &mention in early.chain(unsure[first..end].iter().map(|it| &it.1)) {
            if self.listener.is_renamed(binder) {
                break;
            }
            self.listener.resolved(mention, Some(binder));
        }
        if !self.listener.is_renamed(binder) {
            unsure.drain(first..end);
            self.early.remove(name);
            self.visible.bind(name.as_bytes(), binder);
        }
    }

    /// From the inside out.
    fn binders(&self, name: &str) -> impl Iterator<Item = Binder> {
        self.visible.meanings(name.as_bytes()).filter(|&binder| !self.listener.is_renamed(binder))
    }
}
