//! Chooses the files that `llvm-tblgen` is run on: few, which together include all that are wanted.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::sources::{SourceId, Sources};
use super::tblgen::Complaint;

pub struct Cover<'a> {
    sources: &'a Sources,
    wanted: &'a BTreeSet<SourceId>,
    /// The wanted files that no successful run has read.
    pub uncovered: BTreeSet<SourceId>,
    failed: BTreeMap<SourceId, Complaint>,
}

impl<'a> Cover<'a> {
    pub fn new(sources: &'a Sources, wanted: &'a BTreeSet<SourceId>) -> Self {
        Cover { sources, wanted, uncovered: wanted.clone(), failed: BTreeMap::new() }
    }

    /// The roots of the next round. There are none once all is covered, or all was tried.
    pub fn next_roots(&self) -> Vec<SourceId> {
        let files = &self.sources.files;
        let is_candidate = |id: &SourceId| files[*id].is_own && !self.failed.contains_key(id);
        let mut candidates = Vec::from_iter((0..files.len()).filter(is_candidate));
        let (mut left, mut roots) = (self.uncovered.clone(), Vec::new());
        loop {
            let gain =
                |id: SourceId| files[id].closure.iter().filter(|it| left.contains(it)).count();
            candidates.retain(|&id| gain(id) > 0);
            // Of two that gain the same, the bigger may include the other, which may be a fragment.
            let merit = |&id: &SourceId| {
                (self.is_promising(id), gain(id), files[id].closure.len(), Reverse(id))
            };
            let Some(best) = candidates.iter().copied().max_by_key(merit) else { return roots };
            left.retain(|id| !files[best].closure.contains(id));
            roots.push(best);
        }
    }

    /// Files of patterns include many dialects, but make big dumps.
    fn is_promising(&self, id: SourceId) -> bool {
        (self.wanted.contains(&id) || self.sources.files[id].outline.has_no_def())
            && !self.sources.closure(id).any(|source| source.lacks_an_include())
    }

    pub fn succeed(&mut self, root: SourceId) {
        self.uncovered.retain(|id| !self.sources.files[root].closure.contains(id));
    }

    pub fn fail(&mut self, root: SourceId, complaint: Complaint) {
        self.failed.insert(root, complaint);
    }

    /// Why a file stays uncovered. A fragment fails alone for want of its includer, which says more.
    pub fn cause(&self, id: SourceId) -> Option<&Complaint> {
        let files = &self.sources.files;
        let includers = self.failed.iter().filter(|(root, _)| files[**root].closure.contains(&id));
        let best = includers.max_by_key(|&(&root, complaint)| {
            let lacks_an_include = complaint.missing_include().is_some();
            (lacks_an_include, lacks_an_include && root == id, files[root].closure.len())
        });
        best.map(|(_, complaint)| complaint)
    }
}
