use super::{Property, Violation};
use crate::lexer::{Tokens, trivia};
use crate::syntax::{Node, SourceFile};

/// Tests that the tree is lossless, and that its spans and those of its diagnostics are sound.
pub fn check_parsing(file: &SourceFile) -> Result<(), Violation> {
    let text = file.text();
    let fail = |property, offset: Option<usize>| {
        offset.map_or(Ok(()), |offset| Err(Violation::at(property, text, offset)))
    };
    fail(Property::Lossless, first_uncovered(file))?;
    for root in file.roots() {
        fail(Property::Lossless, first_lost(&root.tokens()))?;
        fail(Property::NestedSpans, first_misplaced(root))?;
    }
    let mut spans = file.diagnostics().iter().flat_map(|diagnostic| {
        diagnostic.related().map(|(span, _)| span).chain([diagnostic.span()])
    });
    fail(
        Property::NestedSpans,
        spans.find(|span| text.get(span.range()).is_none()).map(|span| span.start()),
    )
}

/// The first byte that is in no chunk, or whose chunk's tokens do not reach it.
fn first_uncovered(file: &SourceFile) -> Option<usize> {
    let text = file.text();
    let mut covered = text.len() - text.trim_start_matches('\u{feff}').len();
    for chunk in file.chunks() {
        let extent = chunk.tree.as_ref().map(|tree| tree.root(text).tokens().extent());
        if chunk.range.start > covered || extent.is_some_and(|extent| extent != chunk.range) {
            return Some(covered);
        }
        covered = chunk.range.end;
    }
    (covered != text.len()).then_some(covered)
}

/// The offset of the first gap between tokens that holds more than blanks and comments, or that
/// precedes a token which splits a character.
fn first_lost(tokens: &Tokens) -> Option<usize> {
    let is_trivia = |line: trivia::Line| {
        line.blanks().bytes().all(|byte| b" \t\0".contains(&byte))
            && (line.comment().is_empty() || line.comment().starts_with("//"))
    };
    let is_sound = |at| {
        tokens.file().get(tokens.range(at)).is_some()
            && trivia::lines(tokens.gap(at)).all(is_trivia)
    };
    (0..=tokens.last()).find(|&at| !is_sound(at)).map(|at| tokens.end_before(at))
}

/// The first node whose children overlap or reach outside it.
fn first_misplaced(root: Node) -> Option<usize> {
    let holds_children = |node: &Node| {
        let bounds = node.children().flat_map(|child| [child.range().start, child.range().end]);
        std::iter::once(node.range().start).chain(bounds).chain([node.range().end]).is_sorted()
    };
    let is_whole = root.range() == (0..root.tokens().last());
    root.subtree().find(|node| !is_whole || !holds_children(node)).map(|node| node.span().start())
}
