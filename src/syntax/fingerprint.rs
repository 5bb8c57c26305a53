//! Names for findings that outlast edits elsewhere in the file.
//!
//! Users store these names, so what goes into one may never change.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{Node, SourceFile, Statements};
use crate::diagnostic::{Code, Diagnostic};

/// For a finding that no statement holds.
const WHOLE_FILE: &str = "-";
const LONGEST_LABEL: usize = 48;

impl SourceFile {
    /// For each of these diagnostics of the same text, a name for the operation that it is about.
    ///
    /// It has the operation's name and a hash of its text outside its regions. Its place in the
    /// file, blanks, line breaks, comments and the diagnostic's message do not count. It holds no
    /// blank, and is the same in every release. For a FileCheck line, it is made from that line.
    ///
    /// ```
    /// let [before, after] = ["my.op {a, a}", "my.other\n\nmy.op {\n  a,\n  a\n}"].map(|text| {
    ///     let file = mlirkit::parse(text);
    ///     file.fingerprints(file.diagnostics())
    /// });
    /// assert_eq!(before, after);
    /// assert!(before[0].starts_with("my.op:"));
    /// ```
    pub fn fingerprints<'a>(
        &self,
        diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    ) -> Vec<String> {
        let roots = Vec::from_iter(self.roots());
        let mut chunks = FxHashMap::default();
        let mut fingerprint = |diagnostic: &Diagnostic| {
            if diagnostic.code() == Code::IdleCheck {
                let line =
                    self.text().get(diagnostic.span().start()..)?.split(['\n', '\r']).next()?;
                let words = String::from_iter(line.split_whitespace());
                return Some(format!("check:{:016x}", xxh3_64(words.as_bytes())));
            }
            let starts_by = |root: &Node| root.tokens().extent().start <= diagnostic.span().start();
            let index = roots.partition_point(starts_by).checked_sub(1)?;
            let (statements, hashes) = chunks.entry(index).or_insert_with(|| {
                let statements = Statements::of(roots[index]);
                let hashes = hashes(&statements);
                (statements, hashes)
            });
            let subject = statements.subject_of(diagnostic)?;
            Some(format!("{}:{:016x}", label(subject), hashes.get(&subject.index())?))
        };
        diagnostics.into_iter().map(|it| fingerprint(it).unwrap_or(WHOLE_FILE.into())).collect()
    }
}

/// By node index, the hash of each statement's own tokens. Blanks inside a token are left out too,
/// since the `<…>` of a dialect's type is one token.
fn hashes(statements: &Statements) -> FxHashMap<usize, u64> {
    let mut texts = FxHashMap::<usize, Vec<u8>>::default();
    for run in statements.runs() {
        let tokens = run.statement.tokens();
        let bytes = run.tokens.clone().flat_map(|at| tokens.bytes(at));
        let text = texts.entry(run.statement.index()).or_default();
        text.extend(bytes.filter(|byte| !byte.is_ascii_whitespace()));
    }
    texts.into_iter().map(|(index, text)| (index, xxh3_64(&text))).collect()
}

/// The name of the operation, alias or block, so that a reader can tell what is meant.
fn label(statement: Node) -> String {
    let (tokens, first) = (statement.tokens(), statement.first_token());
    let name = super::boundary::name_after_results(&tokens, first).unwrap_or(first);
    let is_plain = |it: &char| it.is_ascii_alphanumeric() || "._$#!^".contains(*it);
    tokens.text(name).chars().take(LONGEST_LABEL).filter(is_plain).collect()
}
