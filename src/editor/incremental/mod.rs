//! Keeps the findings of a chunk up to date, and analyses little of it again.
//!
//! The `divider` cuts a chunk into units. After a `change`, its `division` checks the units that
//! were edited, those that had findings, and those that use a name whose meaning has changed. The
//! `slicer` adds the definitions that these need, and the usual analysis of that slice gives the
//! findings of the whole chunk. Where that is in any doubt, the whole chunk is analysed.

mod change;
mod divider;
mod division;
mod slicer;
mod unit;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use change::Change;
use division::Division;

use crate::analysis::{ChunkAnalysis, Dialects, cached};
use crate::diagnostic::Findings;
use crate::ir::graph::Source;
use crate::lexer::Slice;
use crate::lexer::chunk::{Contents, Part};
use crate::syntax::apply_ignore_comments;

/// A text, and how it is read.
#[derive(Clone)]
pub struct Input {
    pub source: Arc<Source>,
    pub dialects: Dialects,
    pub is_syntax_only: bool,
}

impl Input {
    pub fn analyse(&self, slice: impl Into<Slice>) -> ChunkAnalysis {
        match self.is_syntax_only {
            true => ChunkAnalysis::without_grammars(&self.source, slice, &self.dialects),
            false => ChunkAnalysis::new(&self.source, slice, &self.dialects),
        }
    }
}

#[derive(Clone)]
pub struct ChunkState {
    pub range: Range<usize>,
    contents: Contents,
    /// Those that no comment hides. A chunk that is invalid on purpose has none.
    pub findings: Findings,
    /// `None` if the chunk can only be analysed as a whole.
    division: Option<Arc<Division>>,
    whole: Arc<OnceLock<Arc<ChunkAnalysis>>>,
}

impl ChunkState {
    pub fn new(input: &Input, part: &Part) -> Self {
        let (range, (findings, division, whole)) = (part.range.clone(), Default::default());
        let mut state = ChunkState { range, contents: part.contents, findings, division, whole };
        if !part.expects_errors(&input.source.text) {
            let whole = state.whole(input).clone();
            (state.findings, state.division) = (shown(&whole), Division::of(&whole).map(Arc::new));
        }
        state
    }

    /// Whether a part is the same kind of chunk, wherever its header has moved.
    pub fn is_read_like(&self, part: &Part) -> bool {
        let has_failed = |contents| match contents {
            Contents::Fragment { has_failed, .. } => Some(has_failed),
            _ => None,
        };
        has_failed(self.contents) == has_failed(part.contents)
    }

    /// The state after a change, which made `part` of this chunk.
    pub fn after(mut self, change: &Change, input: &Input, part: &Part) -> Self {
        let is_spared = change.spares(&self.range);
        (self.range, self.whole) = (part.range.clone(), Arc::default());
        let mut division = self.division.as_mut().map(Arc::make_mut);
        let edited = division.as_mut().and_then(|it| it.follow(change));
        if is_spared {
            return ChunkState { findings: self.findings.moved(|it| change.moved(it)), ..self };
        }
        let edited = edited.filter(|_| !part.expects_errors(&input.source.text));
        match division.and_then(|it| it.check(input, edited?)) {
            Some(slice) => ChunkState { findings: shown(&slice), ..self },
            None => ChunkState::new(input, part),
        }
    }

    pub fn whole(&self, input: &Input) -> &Arc<ChunkAnalysis> {
        let part = Part { range: self.range.clone(), contents: self.contents };
        cached(&self.whole, || input.analyse(&part).into())
    }

    /// An analysis that has at least the statements which touch these bytes, and their aliases.
    pub fn around(&self, input: &Input, bytes: Range<usize>) -> Arc<ChunkAnalysis> {
        let slice =
            self.division.as_ref().and_then(|it| it.slice_around(&input.source.text, bytes));
        slice.map_or_else(|| self.whole(input).clone(), |it| input.analyse(it).into())
    }

    /// Whether the last change was analysed without the rest of the chunk.
    #[cfg(test)]
    pub fn is_sliced(&self) -> bool {
        self.division.is_some() && self.whole.get().is_none()
    }
}

fn shown(analysis: &ChunkAnalysis) -> Findings {
    let file = analysis.root().tokens().file();
    apply_ignore_comments(file, analysis.slice().clone(), analysis.findings().clone())
}
