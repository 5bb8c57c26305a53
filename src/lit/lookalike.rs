//! Judges a comment that FileCheck passes over: whether its writer meant it as a directive.

use strsim::osa_distance;

use super::directive::{
    Directive, LITERAL, SUFFIXES, pattern_in, split_modifiers, split_suffix, split_word,
};

/// Words that start a remark, or with which people turn a check off on purpose.
const REMARKS: [&str; 12] = [
    "NOTE", "TODO", "FIXME", "COM", "DISABLED", "DISABLE", "SKIP", "OFF", "NO", "XFAIL", "BROKEN",
    "WARNING",
];

/// Words that show a sentence, whatever follows them.
const SENTENCE_STARTS: [&str; 8] =
    ["that", "the", "whether", "is", "are", "lines", "(e.g.", "(i.e."];

pub enum Fault {
    MissingColon,
    /// With the right spelling.
    Misspelt(String),
    /// `is_sure` if the line by itself shows that the word is a prefix, and not a label in prose.
    UnknownPrefix {
        is_sure: bool,
    },
}

pub struct Lookalike<'a> {
    /// What stands in place of a directive, such as `CHECK-NXT`.
    pub word: &'a str,
    pub fault: Fault,
    /// What was meant.
    pub meant: Directive<'a>,
}

/// `prefixes` are those that FileCheck is given.
pub fn find<'a>(line: &'a str, prefixes: &[&'a str]) -> Option<Lookalike<'a>> {
    let comment = comment_in(line)?.trim_start_matches('/').trim_start();
    let (word, rest) = split_word(comment);
    let (prefix, suffix) = if prefixes.contains(&word) { (word, "") } else { split_suffix(word) };
    let own = Directive { prefix, suffix, pattern: rest };
    let Some(pattern) = pattern_in(rest) else { return without_colon(comment, own, prefixes) };
    // `C-HECK` and `XCHECK` are the usual ways to hide a line from FileCheck.
    if word.get(2..).is_some_and(|it| it.starts_with("HECK")) {
        return None;
    }
    if let Some(plain) =
        word.strip_suffix("-LITERAL").filter(|it| prefixes.contains(&split_suffix(it).0))
    {
        let ((prefix, suffix), fault) =
            (split_suffix(plain), Fault::Misspelt(format!("{plain}{{{LITERAL}}}")));
        return Some(Lookalike { word, fault, meant: Directive { prefix, suffix, pattern: "" } });
    }
    if let Some((spelling, meant)) = respelt(word, pattern, prefixes) {
        return Some(Lookalike { word, fault: Fault::Misspelt(spelling), meant });
    }
    let is_remark =
        word.split(['-', '_']).any(|part| REMARKS.contains(&part) || part.starts_with("XXX"));
    let is_check =
        prefix.strip_prefix("CHECK").is_some_and(|it| !it.starts_with(char::is_alphabetic));
    let is_sure = !suffix.is_empty() || is_check || (has_blocks(pattern) && !is_prose(pattern));
    let (fault, meant) = (Fault::UnknownPrefix { is_sure }, Directive { pattern, ..own });
    (is_upper_case(word) && !is_remark).then_some(Lookalike { word, fault, meant })
}

fn comment_in(line: &str) -> Option<&str> {
    let code = line.trim_start();
    let of_other_language = code.strip_prefix("# ").or_else(|| code.strip_prefix("; "));
    let is_outside_string = |(before, _): &(&str, &str)| before.matches('"').count() % 2 == 0;
    of_other_language.or_else(|| Some(code.split_once("//").filter(is_outside_string)?.1))
}

/// For a comment whose first word has no colon after it. `own` has all the rest as its pattern.
fn without_colon<'a>(
    comment: &'a str,
    own: Directive<'a>,
    prefixes: &[&'a str],
) -> Option<Lookalike<'a>> {
    let Directive { suffix, pattern: rest, .. } = own;
    let prefix = Some(own.prefix.trim_end_matches('-')).filter(|it| prefixes.contains(it))?;
    let up_to = |rest: &str| &comment[..comment.len() - rest.len()];
    let (word, (second, after)) = (up_to(rest), split_word(rest.trim_start_matches([' ', '-'])));
    if suffix.is_empty()
        && SUFFIXES.contains(&second)
        && let Some(pattern) = pattern_in(after)
    {
        let (fault, meant) = (
            Fault::Misspelt(format!("{prefix}-{second}")),
            Directive { prefix, suffix: second, pattern },
        );
        return Some(Lookalike { word: up_to(after), fault, meant });
    }
    if let Some((modifiers, after)) = split_modifiers(rest).filter(|it| it.0 != LITERAL) {
        let (fault, meant) =
            (Fault::Misspelt(format!("{word}{{{LITERAL}}}")), Directive { pattern: "", ..own });
        return (!modifiers.is_empty()).then(|| Lookalike { word: up_to(after), fault, meant });
    }
    let (text, is_named_check) = (rest.trim(), !suffix.is_empty() || prefix.contains("CHECK"));
    let is_one_word = text.chars().all(char::is_alphabetic);
    let is_check = match rest.chars().next() {
        None => suffix == "EMPTY",
        Some(',' | '.' | '/' | '\'' | '`' | ')') => false,
        _ if text.starts_with(':') => true,
        _ if is_named_check => {
            !is_prose(text) && (!is_one_word || !suffix.is_empty() || text == "return")
        }
        _ => text.starts_with(['%', '}']) || (has_blocks(text) && !is_prose(text)),
    };
    (is_check && prefix == own.prefix).then_some(Lookalike {
        word,
        fault: Fault::MissingColon,
        meant: own,
    })
}

/// Whether a text has a regular expression or a value's variable.
fn has_blocks(text: &str) -> bool {
    text.contains("{{") || text.contains("%[[")
}

fn is_upper_case(word: &str) -> bool {
    word.starts_with(|it: char| it.is_ascii_uppercase()) && !word.contains(char::is_lowercase)
}

/// Whether a text reads as a sentence, and not as IR or a pattern.
fn is_prose(text: &str) -> bool {
    let is_plain = |word: &&str| {
        let letters = word.trim_start_matches('(').trim_end_matches(['.', ',', ':', ')']);
        !letters.is_empty()
            && letters.chars().all(|it| it.is_alphabetic() || "'`-".contains(it))
            && letters != "-"
    };
    let words = Vec::from_iter(text.split_whitespace().take(3));
    match &words[..] {
        [first, ..] if SENTENCE_STARTS.contains(first) || first.starts_with('`') => true,
        [only] => only.ends_with(['.', ':']) && is_plain(only),
        [first, second, rest @ ..] => {
            is_plain(second)
                && (is_plain(first) || ["is", "are"].contains(second))
                && !rest.iter().any(|it| it.starts_with('@'))
        }
        [] => true,
    }
}

/// The directive that a word is one slip away from, and its spelling.
fn respelt<'a>(
    word: &str,
    pattern: &'a str,
    prefixes: &[&'a str],
) -> Option<(String, Directive<'a>)> {
    // A sentence may start with `Check:` or `CHECKS:`.
    let is_code = has_blocks(pattern) || pattern.trim_start().starts_with('%');
    if !(word.contains(['-', '_']) || is_code || (is_upper_case(word) && !is_prose(pattern))) {
        return None;
    }
    let upper = word.to_ascii_uppercase();
    let counted = upper.rsplit_once('-').filter(|(_, count)| count.parse::<u32>().is_ok());
    let (stem, count) = counted.unwrap_or((&upper, "N"));
    let all = prefixes.iter().filter(|it| it.len().abs_diff(word.len()) < 24);
    let all = all.flat_map(|&prefix| {
        SUFFIXES.into_iter().chain([""]).map(move |suffix| Directive { prefix, suffix, pattern })
    });
    let near = all.filter_map(|meant @ Directive { prefix, suffix, .. }| {
        let spelling = if suffix.is_empty() { prefix.into() } else { format!("{prefix}-{suffix}") };
        let distance = osa_distance(
            if suffix == "COUNT" { stem } else { &upper },
            &spelling.to_ascii_uppercase(),
        );
        // FileCheck takes one suffix, so `CHECK-DAG-NEXT` is no directive either.
        let has_more = !suffix.is_empty()
            && word.strip_prefix(&spelling).is_some_and(|it| it.starts_with('-'));
        let is_near = distance <= usize::from(spelling.len() > 4) && !is_sibling(word, meant);
        let spelling = if suffix == "COUNT" { format!("{spelling}-{count}") } else { spelling };
        (is_near || has_more).then_some((distance, spelling, meant))
    });
    near.min_by_key(|it| it.0).map(|(_, spelling, meant)| (spelling, meant))
}

/// Whether a word's prefix differs from another only by a number or a short tag, as `V2` does from
/// `V1` and `CHECK-B` from `CHECK-A`. It is then a prefix of its own.
fn is_sibling(word: &str, other: Directive) -> bool {
    let family = |prefix: &str| {
        let stem =
            prefix.rsplit_once('-').filter(|(_, tag)| tag.len() == 1).map_or(prefix, |it| it.0);
        stem.replace(|it: char| it.is_ascii_digit(), "")
    };
    let (prefix, suffix) = split_suffix(word);
    suffix == other.suffix && prefix != other.prefix && family(prefix) == family(other.prefix)
}
