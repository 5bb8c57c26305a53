//! The findings that a project has accepted, so that only new ones fail.

mod entries;
mod text;
mod update;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mlirkit::{Code, Diagnostic};

use entries::{Entries, Key};
pub use update::{Update, save};

use crate::checker::{CheckedFile, most_serious};
use crate::input::{Input, Settings, source};
use crate::output::console::{count, name_from_here};
use crate::output::{Finding, Outcome, Status, file};

pub struct Baseline {
    file: PathBuf,
    /// The folder of the settings, which the paths are relative to.
    root: PathBuf,
    files: text::Files,
    is_new: bool,
}

/// What a baseline did for one file.
#[derive(Default)]
pub struct Held {
    pub findings: usize,
    /// How many findings it lists that the file no longer has.
    pub fixed: usize,
}

impl Baseline {
    /// The one that the settings name, if any. The outer `None` is for a failure.
    pub fn of(
        settings: &Settings,
        may_be_new: bool,
        problems: &mut Outcome,
    ) -> Option<Option<Arc<Baseline>>> {
        let Some(file) = settings.baseline.clone() else { return Some(None) };
        let is_new = may_be_new && !file.exists();
        let files = if is_new { text::Files::new() } else { read(&file, problems)? };
        Some(Some(Arc::new(Baseline { file, root: settings.folder.clone(), files, is_new })))
    }

    /// Whether its file was yet to be written.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    /// The name of its file in messages.
    fn name(&self) -> String {
        name_from_here(&self.file)
    }

    /// The path that stands for a resolved path here. It is the same on every system, and from every
    /// working folder.
    fn path_of(&self, path: &Path) -> String {
        let shared = path.iter().zip(&self.root).take_while(|(own, root)| own == root).count();
        let up = self.root.iter().skip(shared).map(|_| "..".into());
        let down = path.iter().skip(shared).map(|name| name.to_string_lossy());
        Vec::from_iter(up.chain(down)).join("/")
    }

    /// Reports the findings of a file that are new. If there are more equal ones than it lists,
    /// all of them are reported, since any may be the new one.
    pub fn report(&self, input: &Input, checked: &CheckedFile, outcome: &mut Outcome) -> Held {
        let listed =
            self.files.get(&self.path_of(&input.resolved_path())).filter(|_| !checked.has_failed());
        let Some(listed) = listed else {
            checked.report(&input.name, outcome);
            return Held::default();
        };
        let (keys, (diagnostics, unrecorded)) = (Key::all(checked), checked.all_diagnostics());
        let found = Entries::counting(&keys, unrecorded);
        let is_new = |key: &Key| found.count(key) > listed.count(key);
        if matches!(checked, CheckedFile::Unread(_)) && keys.iter().any(is_new) {
            checked.report(&input.name, outcome);
        }
        let (shown, omitted) = most_serious(listed.lacking(diagnostics, &keys));
        outcome.report(&input.name, checked.text(), &shown);
        outcome.note_omitted(&input.name, omitted);
        if is_new(&Key::of_unrecorded()) {
            let message = format!(
                "{} cannot be compared one by one, and the baseline lists only {}",
                count(unrecorded, "further finding"),
                listed.count(&Key::of_unrecorded())
            );
            outcome.add(Finding::new(&input.name, Code::LimitExceeded, message));
        }
        Held {
            findings: found.0.iter().filter(|(key, _)| !is_new(key)).map(|(_, count)| count).sum(),
            fixed: listed.0.iter().map(|(key, count)| count.saturating_sub(found.count(key))).sum(),
        }
    }

    /// The findings in the text of a file that [`report`](Self::report) would show.
    pub fn new_among<'a>(
        &self,
        path: &Path,
        text: &str,
        all: Vec<&'a Diagnostic>,
    ) -> Vec<&'a Diagnostic> {
        let Some(listed) = self.files.get(&self.path_of(path)) else { return all };
        let keys = Key::of_each(text, &all);
        listed.lacking(all, &keys)
    }

    /// Saves it with new entries for the `checked` paths, and without those of deleted files.
    /// Returns how many findings it then lists.
    pub fn update(&self, checked: Vec<(String, Entries)>, outcome: &mut Outcome) -> Option<usize> {
        let mut files = self.files.clone();
        files.retain(|path, _| self.root.join(path).try_exists().unwrap_or(true));
        files.extend(checked);
        files.retain(|_, entries| entries.total() > 0);
        let is_saved = (files == self.files && !self.is_new)
            || (file::make_folder(self.file.parent().unwrap_or(&self.root), outcome)
                && file::save(&self.file, &text::write(&files), outcome));
        is_saved.then(|| files.values().map(Entries::total).sum())
    }
}

fn read(file: &Path, problems: &mut Outcome) -> Option<text::Files> {
    let name = name_from_here(file);
    if !file.exists() {
        let cause = "there is no such file; `mlirkit check --update-baseline` writes it";
        problems.fail(&name, "cannot read the baseline", cause);
        return None;
    }
    let text = source::read_text(file, &name, problems)?;
    let files = text::parse(&text).map_err(|error| {
        problems.report(&name, &text, &[error]);
        problems.raise(Status::Failure);
    });
    files.ok()
}
