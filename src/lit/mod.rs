//! Warns of the lines in a lit test that look like checks and test nothing.
//!
//! `script` reads the `RUN:` lines, `directive` finds what FileCheck obeys, `lookalike` judges what
//! it passes over, and `variables` follows its `[[NAME]]`.

mod directive;
mod lookalike;
mod script;
mod variables;

use std::collections::BTreeMap;

use crate::diagnostic::{Code, Diagnostic, Findings, Span, quoted};
use crate::lexer::{lit, trivia};
use crate::limits::MAX_RECORDED_DIAGNOSTICS;
use crate::syntax::ignores;
use directive::Directive;
use lookalike::{Fault, Lookalike};
use script::Script;

/// A test with more prefixes or runs of FileCheck than this would take long, and is not linted.
const MOST_VARIANTS: usize = 256;

/// FileCheck's comment and lit's keywords. The rest of such a line is no check.
const COMMENTS: [&str; 7] =
    ["COM", "RUN", "DEFINE", "REDEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL"];

const ANNOTATIONS: [&str; 4] =
    ["expected-error", "expected-warning", "expected-remark", "expected-note"];

pub fn lint(text: &str) -> Findings {
    let mut findings = Findings::default();
    let Some(script) = Script::of(text) else { return findings };
    let mut prefixes =
        Vec::from_iter(script.file_checks.iter().flat_map(|it| &it.prefixes).map(String::as_str));
    prefixes.extend(script.may_hide_file_check.then_some("CHECK"));
    prefixes.sort_unstable();
    prefixes.dedup();
    if prefixes.len().max(script.file_checks.len()) > MOST_VARIANTS {
        return findings;
    }
    let is_comment = |word: &str| {
        COMMENTS.contains(&word)
            || script.file_checks.iter().any(|it| it.comment_prefixes.iter().any(|own| own == word))
    };
    // Each line that is a directive, or was meant as one.
    let (mut lines, mut lookalikes, mut annotation) = (Vec::new(), Vec::new(), None);
    for line in trivia::lines(text).map(|it| it.text) {
        if directive::find(line, |it| prefixes.contains(&it) || is_comment(it)).is_some() {
            lines.push((line, None));
        } else if let Some(lookalike) = lookalike::find(line, &prefixes) {
            lines.push((line, Some(lookalike.meant)));
            lookalikes.push(lookalike);
        } else if annotation.is_none() && line.contains("expected-") {
            annotation = ANNOTATIONS.into_iter().find_map(|it| lit::annotations(line, it).next());
        }
    }
    let mut warnings = spelling(text, &lookalikes, &script);
    if !script.may_hide_file_check {
        warnings.extend(unknown_prefixes(text, &lookalikes));
        warnings.extend(undefined_variables(text, &lines, &script));
    }
    if let Some(first) =
        annotation.filter(|_| !script.verifies_diagnostics && !script.may_hide_options)
    {
        let message = format!(
            "no RUN line has --verify-diagnostics, so nothing checks this {}",
            quoted(first)
        );
        warnings.push(warning(text, first, message));
    }
    warnings.truncate(MAX_RECORDED_DIAGNOSTICS);
    findings.extend(warnings.into_iter().filter(|it| !is_ignored(text, it)));
    findings
}

fn warning(text: &str, word: &str, message: String) -> Diagnostic {
    Diagnostic::new(Code::IdleCheck, Span::of(word, text), message)
}

fn spelling(text: &str, lookalikes: &[Lookalike], script: &Script) -> Vec<Diagnostic> {
    let warn = |&Lookalike { word, ref fault, meant }: &Lookalike| match fault {
        Fault::MissingColon => {
            let message = format!(
                "{} needs a colon directly after it, or FileCheck skips the line",
                quoted(word)
            );
            let end = Span::of(word, text).end();
            let after =
                meant.pattern.trim_start().strip_prefix([':', ';', '.']).unwrap_or(meant.pattern);
            let wrong = Span::new(end..end + meant.pattern.len() - after.len());
            Some(warning(text, word, message).with_fix(wrong, ":"))
        }
        // A hidden command may have just that prefix.
        Fault::Misspelt(_)
            if script.may_hide_file_check && !word.starts_with(&format!("{}-", meant.prefix)) =>
        {
            None
        }
        Fault::Misspelt(spelling) => {
            let message = format!("{} is no directive, so FileCheck skips the line", quoted(word));
            Some(warning(text, word, message).with_suggestion(Some(spelling)))
        }
        Fault::UnknownPrefix { .. } => None,
    };
    lookalikes.iter().filter_map(warn).collect()
}

/// The lines of a prefix that FileCheck is not given.
struct UnknownPrefix<'a> {
    first_word: &'a str,
    count: usize,
    is_sure: bool,
}

/// One warning for each prefix, at its first line.
fn unknown_prefixes(text: &str, lookalikes: &[Lookalike]) -> Vec<Diagnostic> {
    let mut by_prefix = BTreeMap::new();
    for it in lookalikes {
        if let Fault::UnknownPrefix { is_sure } = it.fault {
            let new = UnknownPrefix { first_word: it.word, count: 0, is_sure };
            let lines = by_prefix.entry(it.meant.prefix).or_insert(new);
            (lines.count, lines.is_sure) = (lines.count + 1, lines.is_sure || is_sure);
        }
    }
    // The prefixes of a command that is commented out are off on purpose.
    let commands = trivia::lines_with(text, "FileCheck").map(|(_, line)| &text[line]);
    let is_active = |line: &str| {
        directive::find(line, |it| it == "RUN" || it.ends_with("DEFINE")).is_some()
            && !line.contains("COM:")
    };
    for command in commands.filter(|it| it.contains("%s") && !is_active(it)) {
        let named = command.split_once("check-prefix").map_or("CHECK", |(_, named)| named);
        for prefix in named.split(|it| !directive::is_in_word(it)) {
            by_prefix.remove(prefix);
        }
    }
    let warn = |(prefix, UnknownPrefix { first_word, count, .. })| {
        let lines = if count == 1 { "this line".into() } else { format!("its {count} lines") };
        let message = format!(
            "no RUN line gives FileCheck the prefix {}, so nothing checks {lines}",
            quoted(prefix)
        );
        warning(text, first_word, message)
    };
    by_prefix.into_iter().filter(|it| it.1.is_sure).map(warn).collect()
}

fn undefined_variables(
    text: &str,
    lines: &[(&str, Option<Directive>)],
    script: &Script,
) -> Vec<Diagnostic> {
    let mut undefined = Vec::new();
    for run in script.file_checks.iter().filter(|it| it.reads_test) {
        let is_among = |all: &[String], word: &str| all.iter().any(|it| it == word);
        let is_known =
            |word: &str| is_among(&run.prefixes, word) || is_among(&run.comment_prefixes, word);
        let directives = lines
            .iter()
            .filter_map(|&(line, meant)| meant.or_else(|| directive::find(line, is_known)));
        let directives = Vec::from_iter(directives.filter(|it| is_among(&run.prefixes, it.prefix)));
        undefined.extend(
            variables::undefined(&directives, run).into_iter().map(|name| Span::of(name, text)),
        );
    }
    undefined.sort_by_key(|span| span.start());
    undefined.dedup();
    let warn = |span: Span| {
        let name = &text[span.range()];
        warning(
            text,
            name,
            format!("the variable {} is used before any check defines it", quoted(name)),
        )
    };
    undefined.into_iter().map(warn).collect()
}

/// Whether the line above a warning has a comment that ignores it.
fn is_ignored(text: &str, warning: &Diagnostic) -> bool {
    let line_start =
        |end: usize| memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..end]).map_or(0, |it| it + 1);
    let earlier = text[..line_start(warning.span().start())].trim_end();
    let above = &earlier[line_start(earlier.len())..];
    above.contains("mlirkit:") && ignores(above, Code::IdleCheck)
}
