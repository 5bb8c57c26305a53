//! How far the effects of an error may reach.
//!
//! After an error, later checks would mostly report its consequences. They are skipped in the
//! function that holds the error, and further only if a region's brace has no partner.

use std::ops::Range;

use super::{Node, NodeKind};
use crate::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::dialect::{Registry, Trait};
use crate::lexer::TokenKind;

#[derive(Default)]
pub struct Damage {
    /// The offset of each error, in order.
    errors: Vec<usize>,
    /// The bytes of each damaged operation, in order and without overlap.
    ranges: Vec<Range<usize>>,
    /// The [context](crate::lexer::Slice::context) of a slice. Parts of it are missing, so it is
    /// not checked either.
    context: Vec<Range<usize>>,
}

impl Damage {
    pub fn new(root: Node, dialects: &Registry, findings: &Findings) -> Self {
        let recorded = findings.recorded();
        let errors = recorded.iter().filter(|it| it.severity() == Severity::Error);
        let errors = errors.map(|it| it.span().start()).collect();
        let context = root.tokens().slice().context.clone();
        let mut damage = Damage { errors, ranges: Vec::new(), context };
        let last_kept = findings.kept().iter().rfind(|it| it.severity() == Severity::Error);
        let Some(last_kept) = last_kept else { return damage };

        // A stray `}` does not show which region it closed too early, and an unclosed region takes
        // in all that follows it. The places of unrecorded errors are not known.
        let has_stray_brace = root.children().any(|it| it.first_kind() == TokenKind::RightBrace);
        let end = root.tokens().end_before(root.tokens().last());
        let is_unclosed =
            |it: &Diagnostic| it.code() == Code::UnbalancedBracket && it.span().start() >= end;
        let trusted_until = match root.children().last() {
            _ if has_stray_brace => 0,
            _ if findings.unrecorded() > 0 => last_kept.span().start(),
            Some(unclosed) if recorded.into_iter().any(is_unclosed) => unclosed.span().start(),
            _ => usize::MAX,
        };
        damage.search(root, dialects, true);
        damage.ranges.retain(|range| range.start < trusted_until);
        let rest = damage.ranges.pop_if(|range| range.end > trusted_until);
        damage.ranges.push(rest.map_or(trusted_until, |it| it.start)..usize::MAX);
        damage
    }

    /// Whether the byte at `offset` is in a damaged operation.
    #[inline]
    pub fn covers(&self, offset: usize) -> bool {
        [&self.ranges, &self.context].into_iter().any(|ranges| {
            let later = ranges.partition_point(|range| range.end <= offset);
            ranges.get(later).is_some_and(|range| range.start <= offset)
        })
    }

    /// Whether an error reaches past its operation, to the end of the chunk.
    pub fn is_unbounded(&self) -> bool {
        self.ranges.last().is_some_and(|range| !range.is_empty() && range.end == usize::MAX)
    }

    /// Whether an error lies in these bytes. One at the very start does not count: it may say that
    /// the operation before ended too early.
    pub fn has_error_in(&self, bytes: Range<usize>) -> bool {
        let later = self.errors.partition_point(|&error| error <= bytes.start);
        self.errors.get(later).is_some_and(|&error| error < bytes.end)
    }

    /// Finds the damaged operations in the regions of `outer`: the outermost function around each
    /// error, or else the member of the nearest symbol table. Returns whether there is an error for
    /// which neither is inside `outer`, so that `outer` or an operation around it must take it.
    fn search(&mut self, outer: Node, dialects: &Registry, is_table: bool) -> bool {
        let mut has_unclaimed_error = false;
        let top_level = Some(outer).filter(|it| it.kind() == NodeKind::Chunk);
        let regions: Vec<_> =
            top_level.map_or_else(|| outer.regions().collect(), |root| vec![root]);
        for node in regions.into_iter().flat_map(Node::children) {
            let bytes = node.span().range();
            let is_broken = |it: Node| it.kind() == NodeKind::Error;
            if !self.has_error_in(bytes.clone()) && !node.subtree().any(is_broken) {
                continue;
            }
            let definition =
                node.kind().is_operation().then(|| node.definition(dialects)).flatten();
            let has = |wanted| definition.is_some_and(|it| it.has(wanted));
            let earlier = self.ranges.len();
            let is_function = has(Trait::Function) || node.kind() == NodeKind::OpaqueFunction;
            let is_damaged = is_function
                || !node.kind().is_operation()
                || node.regions().next().is_none()
                || crate::stack::with_room(|| self.search(node, dialects, has(Trait::SymbolTable)));
            if is_damaged && (is_function || is_table) {
                self.ranges.truncate(earlier);
                self.ranges.push(bytes);
            } else {
                has_unclaimed_error |= is_damaged;
            }
        }
        has_unclaimed_error
    }
}
