//! An opaque operation with a region may use a result before its definition, which the reader cannot
//! tell from naming an argument.

use rustc_hash::FxHashMap;

use crate::dialect::Trait;
use crate::ir::{Operation, RawRegionId, Value};
use crate::lexer::TokenKind;
use crate::syntax::{Node, NodeKind};

/// The first result of each name in each region. Built when it is first needed.
#[derive(Default)]
pub struct LaterResults<'a>(Option<FxHashMap<(RawRegionId, &'a str), Value<'a>>>);

impl<'a> LaterResults<'a> {
    /// For a name at the token `at` that is not defined yet, the later result that it may use.
    pub fn used_at(
        &mut self,
        operation: Operation<'a>,
        node: Node,
        at: usize,
    ) -> Option<Value<'a>> {
        let tokens = node.tokens();
        if node.kind() != NodeKind::OpaqueOperation || tokens.kind(at + 1) == TokenKind::Equal {
            return None;
        }
        let region_of = |it: Operation| Some(it.block()?.region()?.raw_id());
        let results = self.0.get_or_insert_with(|| {
            let mut results = FxHashMap::default();
            for result in operation.module().root().descendants().flat_map(Operation::results) {
                if let Some(region) = result.defining_operation().and_then(region_of) {
                    results.entry((region, result.spelling())).or_insert(result);
                }
            }
            results
        });
        let mut visible = operation.ancestors().take_while(|it| !it.has(Trait::Isolated));
        let first =
            visible.find_map(|it| results.get(&(region_of(it)?, tokens.text(at))).copied())?;
        let number = tokens.is_result_number(at + 1).then(|| tokens.text(at + 1)[1..].parse().ok());
        let mut group = first.defining_operation()?.results().skip_while(|&it| it != first);
        group.nth(number.flatten().unwrap_or(0)).or(Some(first))
    }
}
