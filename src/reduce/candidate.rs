//! A text with its analysis, and the order in which texts are smaller.

use crate::analysis::{Analysis, ChunkAnalysis, LoadOptions};
use crate::ir::{Operation, Region};
use crate::lexer::chunk;

pub struct Candidate {
    pub analysis: Analysis,
    errors: usize,
    operations: usize,
    opaque_operations: usize,
    /// Blocks, values and operands.
    wiring: usize,
}

impl Candidate {
    pub fn new(text: String, options: &LoadOptions) -> Self {
        let loose_errors = usize::from(chunk::split(&text).1.has_errors());
        let analysis = Analysis::new(text, options);
        // Comments such as `expected-error` would hide these from `diagnostics`, and may be dropped.
        let errors = analysis.parts().iter().map(|(chunk, _)| {
            let findings = chunk.findings();
            if findings.has_errors() { findings.kept().len() + findings.omitted() } else { 0 }
        });
        let all = || analysis.modules().flat_map(|module| module.root().descendants());
        let wiring = |operation: Operation| {
            let blocks = operation.regions().flat_map(Region::blocks).count();
            blocks + operation.defined_values().count() + operation.operands().len()
        };
        Candidate {
            errors: loose_errors + errors.sum::<usize>(),
            operations: all().count(),
            opaque_operations: all().filter(|it| it.is_opaque()).count(),
            wiring: all().map(wiring).sum(),
            analysis,
        }
    }

    pub fn text(&self) -> &str {
        self.analysis.text()
    }

    pub fn chunks(&self) -> impl Iterator<Item = &ChunkAnalysis> + Clone {
        self.analysis.parts().iter().map(|(chunk, _)| chunk)
    }

    pub fn is_valid(&self) -> bool {
        self.errors == 0
    }

    /// No sequence of texts gets smaller by this for ever. The IR of a faulty text tells little.
    fn size(&self) -> (bool, Option<(usize, usize)>, usize, &str) {
        let structure = self.is_valid().then_some((self.operations, self.wiring));
        (!self.is_valid(), structure, self.text().len(), self.text())
    }

    /// Whether this is worth a run of the test. A blind pass may add errors to a faulty text.
    pub fn improves_on(&self, best: &Candidate, is_blind: bool) -> bool {
        let is_sound = match best.is_valid() {
            true => self.is_valid() && self.opaque_operations <= best.opaque_operations,
            false => is_blind || self.errors <= best.errors,
        };
        is_sound && self.size() < best.size()
    }
}
