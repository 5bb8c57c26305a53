//! `// mlirkit: ignore[code, …]`, which hides the findings of one statement.
//!
//! A comment at the end of a line belongs to the token before it, and one on a line of its own to
//! the token after it. The formatter keeps both facts, so it never parts a comment from its
//! statement.

use std::ops::Range;

use memchr::memmem;
use rustc_hash::FxHashMap;

use super::{Node, Statements, Tree};
use crate::diagnostic::{Code, Diagnostic, Findings, Span, closest, quoted};
use crate::lexer::{Slice, trivia};

/// Applies the comments of a chunk to its findings.
pub fn apply_ignore_comments(
    file: &str,
    chunk: impl Into<Slice>,
    mut findings: Findings,
) -> Findings {
    let chunk = chunk.into();
    let is_mentioned =
        |part: Range<usize>| memmem::find(&file.as_bytes()[part], b"mlirkit:").is_some();
    if findings.is_empty() || !chunk.parts().any(is_mentioned) {
        return findings;
    }
    // Without grammars, so that a comment covers the same text in every mode.
    let tree = Tree::parse(file, chunk, None, &mut Findings::default());
    let statements = Statements::of(tree.root(file));
    let lists = lists_by_statement(&statements);
    for diagnostic in findings.take_recorded() {
        let places = [statements.at(diagnostic.span().start()), statements.subject_of(&diagnostic)];
        let lists = places.into_iter().flatten().filter_map(|it| lists.get(&it.index()));
        if lists.clone().any(|list| list.codes.contains(&diagnostic.code())) {
            findings.ignore(diagnostic);
        } else if let Some(unknown) = lists.filter_map(|list| list.unknown).next() {
            findings.push(with_advice(diagnostic, unknown, file));
        } else {
            findings.push(diagnostic);
        }
    }
    findings
}

/// What the comments of one statement name.
#[derive(Default)]
struct CodeList<'a> {
    codes: Vec<Code>,
    /// The first name that is no code.
    unknown: Option<&'a str>,
}

/// The keys are node indices.
fn lists_by_statement<'a>(statements: &Statements<'a>) -> FxHashMap<usize, CodeList<'a>> {
    let mut lists = FxHashMap::<usize, CodeList>::default();
    for run in statements.runs() {
        let comments = run.tokens.clone().flat_map(|at| comments_of(run.statement, at));
        for name in comments.flat_map(names_in) {
            let list = lists.entry(run.statement.index()).or_default();
            match Code::ALL.iter().find(|code| code.as_str() == name) {
                Some(code) if list.codes.contains(code) => {}
                Some(code) => list.codes.push(*code),
                None => list.unknown = list.unknown.or(Some(name)),
            }
        }
    }
    lists
}

/// The comments on the lines above the token `at`, and the one that directly follows it.
fn comments_of<'a>(statement: Node<'a>, at: usize) -> impl Iterator<Item = &'a str> {
    let tokens = statement.tokens();
    let above = trivia::lines(tokens.plain_gap(at)).skip(usize::from(at > 0));
    let after = trivia::lines(tokens.gap(tokens.last().min(at + 1))).take(1);
    above.chain(after).map(|line| line.comment())
}

/// Whether a line has a comment that ignores a code.
pub fn ignores(line: &str, code: Code) -> bool {
    names_in(line).any(|name| name == code.as_str())
}

/// The names in `ignore[…]`. Without a list, that is one empty name.
fn names_in(comment: &str) -> impl Iterator<Item = &str> {
    let directives = comment.split("//").filter_map(trivia::directive);
    directives.filter_map(|directive| directive.strip_prefix("ignore")).flat_map(|rest| {
        let list = rest.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
        list.map_or("", |(list, _)| list)
            .split_terminator(',')
            .map(str::trim)
            .chain(list.is_none_or(|(list, _)| list.is_empty()).then_some(""))
    })
}

/// An unknown code is no finding of its own: the text may be valid, and the code that of a later
/// release. So it is mentioned in the finding that it failed to hide.
fn with_advice(mut diagnostic: Diagnostic, unknown: &str, file: &str) -> Diagnostic {
    let code = diagnostic.code();
    let advice = match closest(unknown, Code::ALL.iter().map(|code| code.as_str())) {
        _ if unknown.is_empty() => format!("to ignore this, write `// mlirkit: ignore[{code}]`"),
        Some(meant) if meant == code.as_str() => {
            diagnostic = diagnostic.with_fix(Span::of(unknown, file), meant);
            format!(
                "the ignore comment has the unknown code {}; did you mean `{code}`?",
                quoted(unknown)
            )
        }
        _ => format!(
            "the ignore comment has the unknown code {}; this finding is `{code}`",
            quoted(unknown)
        ),
    };
    let help = diagnostic.help().map_or(advice.clone(), |help| format!("{help}; {advice}"));
    diagnostic.with_help(help)
}
