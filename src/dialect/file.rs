//! The text of a grammar, and where it comes from.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64;

/// How the last line of a sealed file starts.
const SEAL: &str = "// Checksum ";

#[derive(Debug)]
pub struct GrammarFile {
    pub name: Cow<'static, str>,
    pub text: Cow<'static, str>,
}

impl GrammarFile {
    /// How every file from `mlirkit import` starts.
    pub const IMPORTED: &str = "// Written by `mlirkit import`.";

    pub fn is_embedded(&self) -> bool {
        matches!(self.text, Cow::Borrowed(_))
    }

    pub fn is_imported(&self) -> bool {
        self.text.trim_start_matches('\u{feff}').starts_with(Self::IMPORTED)
    }

    /// Whether it holds what upstream's verifiers check in C++.
    pub fn has_rules(&self) -> bool {
        self.is_embedded() && self.name.starts_with("grammar/dialects/rules/")
    }

    /// Marks the text of one dialect as known to load. Until it is edited, its definitions are
    /// compiled only when they are used, as the embedded ones are.
    #[cfg(any(feature = "import", test))]
    pub fn seal(text: &str) -> String {
        let text = format!("{text}\n");
        format!("{text}{SEAL}{}\n", checksum(&text))
    }

    pub fn is_sealed(&self) -> bool {
        let parts = self.text.trim_start_matches('\u{feff}').rsplit_once(SEAL);
        parts.is_some_and(|(text, stated)| stated.trim_end() == checksum(text))
    }
}

/// Git may check a file out with CRLF.
fn checksum(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.replace('\r', "").as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialect::Registry;

    /// How many definitions must be compiled to load a text.
    fn affected(text: String) -> usize {
        let file = GrammarFile { name: "d.ops".into(), text: text.into() };
        Registry::built_in().with(file).unwrap().1.len()
    }

    #[test]
    fn only_an_unedited_file_is_loaded_lazily() {
        let sealed = GrammarFile::seal("ops 1;\ndialect d;\nop a {}\n");
        assert_eq!(affected(sealed.clone()), 0);
        assert_eq!(affected(format!("\u{feff}{}", sealed.replace('\n', "\r\n"))), 0);
        assert_eq!(affected(sealed.replace("op a", "op b")), 1);
        assert_eq!(affected(sealed + "op b {}"), 2);
    }
}
