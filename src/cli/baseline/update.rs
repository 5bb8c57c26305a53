//! Records the findings of checked files in their baselines.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Baseline;
use super::entries::Entries;
use crate::checker::CheckedFile;
use crate::input::Input;
use crate::output::Outcome;
use crate::output::console::count;

/// The new entries of one file.
pub struct Update {
    baseline: Arc<Baseline>,
    path: String,
    entries: Entries,
}

impl Update {
    pub fn new(baseline: &Arc<Baseline>, input: &Input, checked: &CheckedFile) -> Update {
        let (path, entries) = (baseline.path_of(&input.resolved_path()), Entries::of(checked));
        Update { baseline: baseline.clone(), path, entries }
    }
}

/// Saves each baseline that has an update, and returns the closing lines about them.
pub fn save(updates: impl IntoIterator<Item = Update>, outcome: &mut Outcome) -> String {
    let mut baselines = BTreeMap::new();
    for Update { baseline, path, entries } in updates {
        let (_, files) = baselines.entry(baseline.name()).or_insert((baseline, Vec::new()));
        files.push((path, entries));
    }
    let saved = baselines.into_iter().filter_map(|(name, (baseline, files))| {
        let total = baseline.update(files, outcome)?;
        Some(format!("{name} now holds back {}.\n", count(total, "finding")))
    });
    saved.collect()
}
