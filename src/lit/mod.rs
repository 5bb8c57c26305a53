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
use crate::syntax::ignores;
use directive::Directive;
use lookalike::{Fault, Lookalike};
use script::Script;

/// A test with more prefixes or runs of FileCheck than this would take long, and is not linted.
const MOST_PREFIXES: usize = 256;

/// FileCheck's comment and lit's keywords. The rest of such a line is no check.
const COMMENTS: [&str; 7] =
    ["COM", "RUN", "DEFINE", "REDEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL"];

pub fn lint(text: &str) -> Findings {
    let mut findings = Findings::default();
    let Some(script) = Script::of(text) else { return findings };
    let mut prefixes =
        Vec::from_iter(script.file_checks.iter().flat_map(|it| &it.prefixes).map(String::as_str));
    prefixes.extend(script.may_hide_file_check.then_some("CHECK"));
    prefixes.sort_unstable();
    prefixes.dedup();
    if prefixes.len().max(script.file_checks.len()) > MOST_PREFIXES {
        return findings;
    }
    let is_comment = |word: &str| {
        COMMENTS.contains(&word)
            || script.file_checks.iter().any(|it| it.comment_prefixes.iter().any(|own| own == word))
    };
    // Each line that is a directive, or was meant as one.
    let (mut lines, mut lookalikes) = (Vec::new(), Vec::new());
    for line in trivia::lines(text).map(|it| it.text) {
        if directive::find(line, |it| prefixes.contains(&it) || is_comment(it)).is_some() {
            lines.push((line, None));
        } else if let Some(lookalike) = lookalike::find(line, &prefixes) {
            lines.push((line, Some(lookalike.meant)));
            lookalikes.push(lookalike);
        }
    }
    let mut warnings = spelling(text, &lookalikes, &script);
    if !script.may_hide_file_check {
        warnings.extend(unknown_prefixes(text, &lookalikes));
        warnings.extend(undefined_variables(text, &lines, &script));
    }
    warnings.extend(
        (!script.verifies_diagnostics && !script.may_hide_options)
            .then(|| unverified(text))
            .flatten(),
    );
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

/// One warning for each prefix, at its first line.
fn unknown_prefixes(text: &str, lookalikes: &[Lookalike]) -> Vec<Diagnostic> {
    let mut by_prefix = BTreeMap::<&str, (&str, usize, bool)>::new();
    for it in lookalikes {
        if let Fault::UnknownPrefix { is_sure } = it.fault {
            let (_, count, is_prefix) =
                by_prefix.entry(it.meant.prefix).or_insert((it.word, 0, false));
            (*count, *is_prefix) = (*count + 1, *is_prefix || is_sure);
        }
    }
    // A command that is commented out shows that its checks rest on purpose.
    let commands = trivia::lines_with(text, "FileCheck").map(|(_, line)| &text[line]);
    let resting = Vec::from_iter(commands.filter(|it| it.contains("%s") && !it.contains(" RUN:")));
    let rests = |prefix: &str| {
        let names = |command: &&str| match command.split_once("check-prefix") {
            Some((_, named)) => named.split(|it| !directive::is_in_word(it)).any(|it| it == prefix),
            None => prefix == "CHECK",
        };
        resting.iter().take(MOST_PREFIXES).any(names)
    };
    let idle =
        by_prefix.into_iter().filter(|&(prefix, (_, _, is_prefix))| is_prefix && !rests(prefix));
    let warn = |(prefix, (word, count, _)): (&str, (&str, usize, bool))| {
        let lines = if count == 1 { "this line".into() } else { format!("its {count} lines") };
        let message = format!(
            "no RUN line gives FileCheck the prefix {}, so nothing checks {lines}",
            quoted(prefix)
        );
        warning(text, word, message)
    };
    idle.map(warn).collect()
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

/// One warning, at the first annotation.
fn unverified(text: &str) -> Option<Diagnostic> {
    let kinds = ["expected-error", "expected-warning", "expected-remark", "expected-note"];
    let first = kinds
        .into_iter()
        .filter_map(|it| lit::annotations(text, it).next())
        .min_by_key(|it| it.as_ptr())?;
    let message =
        format!("no RUN line has --verify-diagnostics, so nothing checks this {}", quoted(first));
    Some(warning(text, first, message))
}

/// Whether the line above a warning has a comment that ignores it.
fn is_ignored(text: &str, warning: &Diagnostic) -> bool {
    let mut earlier = text[..warning.span().start()].rsplit(['\n', '\r']).skip(1);
    earlier.find(|line| !line.is_empty()).is_some_and(|line| ignores(line, Code::IdleCheck))
}
