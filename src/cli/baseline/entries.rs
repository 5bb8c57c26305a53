//! The findings of one file, as a baseline knows them.

use std::collections::BTreeMap;

use mlirkit::{Code, Diagnostic};

use crate::checker::CheckedFile;

/// The fingerprint of a finding that is about no operation, as the library spells it.
const WHOLE_FILE: &str = "-";

/// What makes two findings of a file equal.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// Text, so that the codes of a later release are kept.
    pub code: String,
    pub fingerprint: String,
}

impl Key {
    pub fn of_whole_file(code: Code) -> Key {
        Key { code: code.to_string(), fingerprint: WHOLE_FILE.into() }
    }

    /// Stands for the diagnostics that are too many to be recorded one by one.
    pub fn of_unrecorded() -> Key {
        Key::of_whole_file(Code::LimitExceeded)
    }

    /// One for each of [`CheckedFile::all_diagnostics`], or the one of a file that is not text.
    pub fn all(checked: &CheckedFile) -> Vec<Key> {
        match checked {
            CheckedFile::Unread(finding) => vec![Key::of_whole_file(finding.code)],
            _ => Key::of_each(checked.text(), &checked.all_diagnostics().0),
        }
    }

    pub fn of_each(text: &str, diagnostics: &[&Diagnostic]) -> Vec<Key> {
        if diagnostics.is_empty() {
            return Vec::new();
        }
        let fingerprints = mlirkit::parse(text).fingerprints(diagnostics.iter().copied());
        let codes = diagnostics.iter().map(|diagnostic| diagnostic.code().to_string());
        codes.zip(fingerprints).map(|(code, fingerprint)| Key { code, fingerprint }).collect()
    }
}

/// How many findings there are of each key.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Entries(pub(super) BTreeMap<Key, usize>);

impl Entries {
    pub fn of(checked: &CheckedFile) -> Entries {
        let mut keys = Key::all(checked);
        keys.retain(|key| key.code != Code::NearMiss.as_str());
        Entries::counting(&keys, checked.all_diagnostics().1)
    }

    pub(super) fn counting(keys: &[Key], unrecorded: usize) -> Entries {
        let mut counts =
            BTreeMap::from_iter((unrecorded > 0).then(|| (Key::of_unrecorded(), unrecorded)));
        keys.iter().for_each(|key| *counts.entry(key.clone()).or_default() += 1);
        Entries(counts)
    }

    /// The diagnostics whose key occurs more often than these entries allow. `keys` has one for each.
    pub(super) fn lacking<'a>(
        &self,
        all: Vec<&'a Diagnostic>,
        keys: &[Key],
    ) -> Vec<&'a Diagnostic> {
        let found = Entries::counting(keys, 0);
        let new = all.into_iter().zip(keys).filter(|(_, key)| found.count(key) > self.count(key));
        new.map(|(diagnostic, _)| diagnostic).collect()
    }

    pub(super) fn count(&self, key: &Key) -> usize {
        self.0.get(key).copied().unwrap_or(0)
    }

    pub(super) fn total(&self) -> usize {
        self.0.values().sum()
    }
}
