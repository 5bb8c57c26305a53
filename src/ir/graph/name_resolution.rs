//! Resolves the source names of values as a parser of the printed module would.

use rustc_hash::FxHashMap;

use super::{Definer, Module, Operation, RawOperationId, RawValueId, Region, Scopes, Value};
use crate::dialect::Trait;
use crate::lexer::TokenKind;
use crate::stack;

/// The definition that a value name resolves to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Binder {
    /// A value, identified by the source offset of its name. The results of `%x:2` share one
    /// binder.
    Value(usize),
    /// The text of an opaque operation, in which any name may be a definition.
    Text(RawOperationId),
}

impl Binder {
    pub fn of(value: Value) -> Binder {
        Binder::Value(value.span().start())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Site {
    Operand(RawValueId),
    /// An opaque operation, and the index of the name among the value names in its text.
    Text(RawOperationId, usize),
}

/// A use of a name.
#[derive(Clone, Copy)]
pub struct Mention<'m> {
    pub user: Operation<'m>,
    pub name: &'m str,
    pub site: Site,
    /// The definition according to the IR. `None` if the use or the definition is in opaque text.
    pub expected: Option<Binder>,
}

/// Receives each redefinition and each resolved use. A callback may rename a binder, which it
/// reports through `is_renamed`. The resolver then retries with the binder that was shadowed.
pub trait Listener<'m> {
    fn is_renamed(&self, binder: Binder) -> bool;
    fn defined_twice(&mut self, definer: Operation<'m>, name: &str, binders: [Binder; 2]);
    fn resolved(&mut self, mention: Mention<'m>, found: Option<Binder>);
}

struct NameResolver<'a, 'm, L> {
    listener: &'a mut L,
    visible: Scopes<'m, Binder>,
    /// Operands used before their definition. The next definition of the name, in any scope, wins.
    forward_uses: FxHashMap<&'m str, Vec<Mention<'m>>>,
    /// Unresolved mentions without a definition in the IR, which may be forward references. Each
    /// comes with the number of operations visited before it.
    tentative_uses: FxHashMap<&'m str, Vec<(usize, Mention<'m>)>>,
    operations_seen: usize,
}

pub fn resolve_names<'m>(module: &'m Module, listener: &mut impl Listener<'m>) {
    let (visible, forward_uses, tentative_uses, operations_seen) = Default::default();
    let mut resolver =
        NameResolver { listener, visible, forward_uses, tentative_uses, operations_seen };
    resolver.operation(module.root());
    let tentative_uses =
        resolver.tentative_uses.into_values().flatten().map(|(_, mention)| mention);
    for mention in resolver.forward_uses.into_values().flatten().chain(tentative_uses) {
        listener.resolved(mention, None);
    }
}

impl<'m> Operation<'m> {
    /// The `%` names in the text of an opaque operation. Empty for any other operation.
    pub(crate) fn value_names_in_text(self) -> impl Iterator<Item = &'m str> {
        let tokens = self.opaque_text().iter().flat_map(|piece| piece.tokens());
        tokens.filter(|token| token.kind == TokenKind::ValueName).map(|token| token.text)
    }
}

impl<'m, L: Listener<'m>> NameResolver<'_, 'm, L> {
    fn operation(&mut self, user: Operation<'m>) {
        for value in user.operands().filter(|_| !user.is_opaque()) {
            let expected = (value.definer() != Definer::Opaque).then(|| Binder::of(value));
            if let Some(name) = value.spelling().split('#').next().filter(|it| !it.is_empty()) {
                self.mention(Mention { user, name, site: Site::Operand(value.id), expected });
            }
        }
        let (mark, has_regions) = (self.visible.enter(), user.regions().len() > 0);
        let mut bound = Vec::new();
        for (number, name) in user.value_names_in_text().enumerate() {
            let site = Site::Text(user.id, number);
            if !self.mention(Mention { user, name, site, expected: None }) || has_regions {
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

    /// Resolves a use, or queues it as a forward reference. Returns whether the use was resolved.
    fn mention(&mut self, mention: Mention<'m>) -> bool {
        loop {
            // Opaque text that mentions an outer value is assumed to use the value, not shadow it.
            let value = mention.expected.and_then(|_| {
                self.binders(mention.name).find(|binder| matches!(binder, Binder::Value(_)))
            });
            let Some(found) = value.or_else(|| self.binders(mention.name).next()) else { break };
            self.listener.resolved(mention, Some(found));
            if !self.listener.is_renamed(found) {
                return true;
            }
        }
        match mention.expected {
            Some(_) => self.forward_uses.entry(mention.name).or_default().push(mention),
            None => self
                .tentative_uses
                .entry(mention.name)
                .or_default()
                .push((self.operations_seen, mention)),
        }
        false
    }

    /// Binds the name of `value`, and resolves its forward references. `users` is the range of
    /// operations, in visiting order, whose tentative uses may refer to this definition.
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
        let mut no_uses = Vec::new();
        let tentative_uses = self.tentative_uses.get_mut(name).unwrap_or(&mut no_uses);
        let [first, end] = users.map(|count| tentative_uses.partition_point(|it| it.0 < count));
        let forward_uses = self.forward_uses.get(name).into_iter().flatten();
        for &mention in forward_uses.chain(tentative_uses[first..end].iter().map(|it| &it.1)) {
            if self.listener.is_renamed(binder) {
                break;
            }
            self.listener.resolved(mention, Some(binder));
        }
        if !self.listener.is_renamed(binder) {
            tentative_uses.drain(first..end);
            self.forward_uses.remove(name);
            self.visible.bind(name.as_bytes(), binder);
        }
    }

    /// The binders of `name` that are in scope and not renamed, innermost first.
    fn binders(&self, name: &str) -> impl Iterator<Item = Binder> {
        self.visible.meanings(name.as_bytes()).filter(|&binder| !self.listener.is_renamed(binder))
    }
}
