//! Numbers the values and blocks of a chunk, even those that only opaque text defines.

use rustc_hash::FxHashMap;

use super::NONE;
use crate::analysis::LaterResults;
use crate::ir::{Block, Definer, Module, Operation, Value};
use crate::lexer::TokenKind;
use crate::syntax::Node;

pub struct Variables<'a> {
    /// The variables of the module's first value and first block.
    first_value: u32,
    first_block: u32,
    /// What each name in the text of an operation with regions means, by its offset. Inside those
    /// regions, the IR has a tentative value for each such name.
    mentioned: FxHashMap<usize, u32>,
    /// The values without a definition, by scope and name.
    undefined: FxHashMap<(u32, &'a str), u32>,
    later_results: LaterResults<'a>,
}

fn add(definers: &mut Vec<u32>) -> u32 {
    definers.push(NONE);
    definers.len() as u32 - 1
}

impl<'a> Variables<'a> {
    /// Makes room for the module's variables in `definers`.
    pub fn new(module: &Module, definers: &mut Vec<u32>) -> Self {
        let first_block = definers.len() + module.store.values.len();
        let (first_value, (mentioned, undefined, later_results)) =
            (definers.len() as u32, Default::default());
        definers.resize(first_block + module.store.blocks.len(), NONE);
        Variables {
            first_value,
            first_block: first_block as u32,
            mentioned,
            undefined,
            later_results,
        }
    }

    /// For a result or an argument.
    #[inline]
    pub fn defined(&self, value: Value) -> u32 {
        self.first_value + value.raw_id().index() as u32
    }

    #[inline]
    pub fn block(&self, block: Block) -> u32 {
        self.first_block + block.raw_id().index() as u32
    }

    #[inline]
    pub fn value(&mut self, value: Value<'a>, scope: u32, definers: &mut Vec<u32>) -> u32 {
        if value.definer() != Definer::Opaque {
            return self.defined(value);
        }
        let mentioned = self.mentioned.get(&value.span().start()).copied();
        mentioned.unwrap_or_else(|| self.undefined(scope, value.spelling(), definers))
    }

    fn undefined(&mut self, scope: u32, name: &'a str, definers: &mut Vec<u32>) -> u32 {
        *self.undefined.entry((scope, name)).or_insert_with(|| add(definers))
    }

    /// Adds the variable of each name in an opaque operation's text to `uses`. Returns those that
    /// the text seems to bind for its regions.
    pub fn mentions(
        &mut self,
        operation: Operation<'a>,
        node: Node<'a>,
        scope: u32,
        uses: &mut Vec<u32>,
        definers: &mut Vec<u32>,
    ) -> Vec<u32> {
        let (tokens, has_regions) = (node.tokens(), operation.regions().len() > 0);
        // The operands are those of the names that were defined, or that can only be uses.
        let (mut operands, mut successors) =
            (operation.operands().peekable(), operation.successors());
        let (mut by_name, mut bound) = (FxHashMap::default(), Vec::new());
        for at in node.own_names() {
            let is_named_here = |it: &Value| {
                let rest = it.spelling().strip_prefix(tokens.text(at));
                rest.is_some_and(|it| it.is_empty() || it.starts_with('#'))
            };
            let variable = if tokens.kind(at) == TokenKind::BlockName {
                successors.next().map_or_else(|| add(definers), |it| self.block(it))
            } else if let Some(value) = operands.next_if(is_named_here) {
                self.value(value, scope, definers)
            } else if let Some(value) = self.later_results.used_at(operation, node, at) {
                self.defined(value)
            } else if has_regions {
                *by_name.entry(tokens.text(at)).or_insert_with(|| *bound.push_mut(add(definers)))
            } else {
                self.undefined(scope, tokens.text(at), definers)
            };
            self.mentioned.extend(has_regions.then_some((tokens.range(at).start, variable)));
            uses.push(variable);
        }
        bound
    }
}
