//! Parts of a big chunk that are parsed one at a time, so that its whole tree is never in memory.
//!
//! `cut` guesses from the lines where statements start, and which regions are open there. Parsing
//! a piece proves the guess, and `ledger` holds the pieces to the rules that span them. If anything
//! is amiss, the caller parses the whole chunk, which alone says what the errors are.

mod cut;
mod ledger;
mod members;

use std::ops::Range;

pub use ledger::{Ledger, SharedNames};
pub use members::Members;

use super::{Node, NodeKind, Repeats, Tree};
use crate::diagnostic::Findings;
use crate::dialect::Registry;
use crate::lexer::Slice;
use crate::lexer::chunk::Part;
use cut::{Cut, Frame};

/// The text between two cuts.
pub struct Piece {
    pub bytes: Range<usize>,
    /// The operations whose regions are open at its start and at its end, outermost first.
    frames: [Vec<Frame>; 2],
    is_fragment: bool,
    pub ends_chunk: bool,
}

/// The tree of a piece, inside the heads and tails of the operations around it.
pub struct ParsedPiece {
    tree: Tree,
    /// The tokens of the piece itself.
    pub tokens: Range<usize>,
    pub names: SharedNames,
}

impl Piece {
    /// The pieces of a chunk, which together are all of it.
    pub fn all_of(file: &str, chunk: &Part) -> Vec<Piece> {
        let top_level = |offset| Cut { offset, frames: Vec::new() };
        let mut cuts = vec![top_level(chunk.range.start)];
        cuts.extend(cut::find(file, chunk.range.clone()).unwrap_or_default().cuts);
        cuts.push(top_level(chunk.range.end));
        let piece = |pair: &[Cut]| Piece {
            bytes: pair[0].offset..pair[1].offset,
            frames: [pair[0].frames.clone(), pair[1].frames.clone()],
            is_fragment: chunk.is_fragment(),
            ends_chunk: pair[1].offset == chunk.range.end,
        };
        cuts.windows(2).map(piece).collect()
    }

    /// Statements that are parsed as if nothing stood around them.
    fn standalone(bytes: Range<usize>) -> Piece {
        Piece { bytes, frames: Default::default(), is_fragment: false, ends_chunk: false }
    }

    /// `None` if the piece has a syntax error, or was cut in a wrong place.
    pub fn parse(
        &self,
        file: &str,
        dialects: Option<&Registry>,
        repeats: Option<&Repeats>,
    ) -> Option<ParsedPiece> {
        let (mut findings, mut names) = (Findings::default(), SharedNames::default());
        let tree =
            Tree::parse_piece(file, self.slice(), dialects, repeats, &mut names, &mut findings);
        let (root, Range { start, end }) = (tree.root(file), self.bytes.clone());
        let tokens = root.tokens();
        let own = tokens.at_or_after(start)..tokens.at_or_after(end);
        if !findings.is_empty() {
            return None;
        }
        let mut scopes = vec![root];
        for (frames, (at, offset)) in self.frames.iter().zip([(own.start, start), (own.end, end)]) {
            if !frames.is_empty() {
                (tokens.end_before(at) == offset).then_some(())?;
                scopes.extend(regions_at(root, frames, at)?);
            }
        }
        scopes.sort_by_key(|scope| scope.index());
        scopes.dedup_by_key(|scope| scope.index());
        scopes.into_iter().for_each(|scope| names.add_definitions(scope, &own));
        Some(ParsedPiece { tree, tokens: own, names })
    }

    fn slice(&self) -> Slice {
        let heads = self.frames[0].iter().map(|frame| frame.head.clone());
        let tails = self.frames[1].iter().rev().map(|frame| frame.tail.clone());
        let parts = Vec::from_iter(heads.chain([self.bytes.clone()]).chain(tails));
        let holes = parts.windows(2).map(|pair| pair[0].end..pair[1].start);
        Slice {
            holes: holes.filter(|hole| !hole.is_empty()).collect(),
            own: Some(self.bytes.clone()),
            ..Slice::from(parts[0].start..parts[parts.len() - 1].end)
        }
    }
}

impl ParsedPiece {
    pub fn root<'a>(&'a self, file: &'a str) -> Node<'a> {
        self.tree.root(file)
    }
}

/// The region of each frame, if the tree has the frames, and a statement of the innermost one starts
/// or its region ends at the token `at`.
fn regions_at<'a>(root: Node<'a>, frames: &[Frame], at: usize) -> Option<Vec<Node<'a>>> {
    let (tokens, mut scope, mut regions) = (root.tokens(), root, Vec::new());
    for frame in frames {
        let (first, opener) =
            (tokens.at_or_after(frame.head.start), tokens.at_or_after(frame.head.end - 1));
        let operation = scope.children().find(|it| it.first_token() == first)?;
        let own = operation.children().flat_map(|it| match it.kind() {
            NodeKind::Regions => it.children().collect(),
            _ => vec![it],
        });
        scope = own
            .into_iter()
            .find(|it| (it.kind(), it.first_token()) == (NodeKind::Region, opener))?;
        // Whether a region stays on one line depends on the size of its whole operation.
        operation.regions().all(|it| tokens.starts_line(it.range().end - 1)).then_some(())?;
        regions.push(scope);
    }
    let starts_operation = |it: Node| it.first_token() == at && it.kind().is_operation();
    (at + 1 == scope.range().end || scope.children().any(starts_operation)).then_some(regions)
}
