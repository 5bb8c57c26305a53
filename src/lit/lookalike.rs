//! Judges a comment that FileCheck passes over: whether its writer meant it as a directive.

use strsim::osa_distance;

use super::directive::{Directive, SUFFIXES, pattern_in, split_suffix, split_word};

/// Words with which people turn a check off on purpose.
const OFF_SWITCHES: [&str; 10] =
    ["TODO", "FIXME", "COM", "DISABLED", "DISABLE", "SKIP", "OFF", "NO", "XFAIL", "BROKEN"];

const LITERAL: &str = "{LITERAL}";

pub enum Fault {
    MissingColon,
    /// With the right spelling.
    Misspelt(String),
    /// Whether the line by itself shows that the word is a prefix, and not one such as `NOTE`.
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
    let code = line.trim_start();
    let comment = match code.strip_prefix("# ").or_else(|| code.strip_prefix("; ")) {
        Some(comment) => comment,
        None => code.split_once("//").filter(|(before, _)| before.matches('"').count() % 2 == 0)?.1,
    };
    let (word, rest) = split_word(comment.trim_start_matches('/').trim_start());
    let (prefix, suffix) = if prefixes.contains(&word) { (word, "") } else { split_suffix(word) };
    let own = Directive { prefix, suffix, pattern: rest };
    let (fault, meant) = match pattern_in(rest) {
        _ if !prefixes.contains(&prefix) && is_turned_off(word) => return None,
        None if prefixes.contains(&prefix)
            && let Some(modifier) = rest
                .get(..LITERAL.len())
                .filter(|it| it.eq_ignore_ascii_case(LITERAL) && *it != LITERAL) =>
        {
            let whole =
                &comment[comment.len() - rest.len() - word.len()..][..word.len() + modifier.len()];
            let fault = Fault::Misspelt(format!("{word}{LITERAL}"));
            return Some(Lookalike { word: whole, fault, meant: Directive { pattern: "", ..own } });
        }
        None if prefixes.contains(&prefix) => {
            (lacks_colon(own).then_some(Fault::MissingColon)?, own)
        }
        None => return None,
        Some(pattern) => match respelt(word, pattern, prefixes) {
            Some((spelling, meant)) => (Fault::Misspelt(spelling), meant),
            None if is_upper_case(word) => {
                let is_sure = !suffix.is_empty()
                    || prefix.starts_with("CHECK")
                    || (has_blocks(pattern) && starts_like_code(pattern));
                (Fault::UnknownPrefix { is_sure }, Directive { pattern, ..own })
            }
            None => return None,
        },
    };
    Some(Lookalike { word, fault, meant })
}

/// `TODO-CHECK`, `XXXXX`, `C-HECK`
fn is_turned_off(word: &str) -> bool {
    let is_switch = |part: &str| OFF_SWITCHES.contains(&part) || part.starts_with("XXX");
    word.split(['-', '_']).any(is_switch) || word.get(2..).is_some_and(|it| it.starts_with("HECK"))
}

/// Whether a text has a regular expression or a value's variable.
fn has_blocks(text: &str) -> bool {
    text.contains("{{") || text.contains("%[[")
}

fn is_upper_case(word: &str) -> bool {
    word.starts_with(|it: char| it.is_ascii_uppercase()) && !word.contains(char::is_lowercase)
}

/// Whether a text starts as IR or a pattern does, and not as a sentence.
fn starts_like_code(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let is_code = |word: &str| {
        let inner = word.trim_start_matches('(').trim_end_matches(['.', ',', ':', ')']);
        !word.starts_with(['`', '\''])
            && inner.contains([
                '%', '@', '#', '!', '^', '=', '"', '<', '{', '}', '[', ']', '(', '.', '_',
            ])
    };
    let (first, second) = (words.next(), words.next());
    first.is_some_and(is_code) || second.is_some_and(|it| it.starts_with(['%', '@', '{', '[', '=']))
}

fn lacks_colon(Directive { prefix, suffix, pattern }: Directive) -> bool {
    let is_named_check = !suffix.is_empty() || prefix.contains("CHECK");
    let (text, count) = (pattern.trim(), pattern.split_whitespace().count());
    match pattern.chars().next() {
        None => suffix == "EMPTY",
        Some(';') => is_named_check,
        Some(',' | '.' | '/' | '\'' | '`' | ')')
            if !pattern.starts_with(". ") || !starts_like_code(&pattern[1..]) =>
        {
            false
        }
        _ if text.starts_with(':') => true,
        _ if is_named_check => {
            starts_like_code(text)
                || (count == 1 && !text.ends_with(['.', ':', ',']))
                || text.contains("{{")
                || text.contains("[[")
        }
        _ => text.starts_with(['%', '}']) || has_blocks(text),
    }
}

/// The directive that is one slip away from a word.
fn respelt<'a>(
    word: &str,
    pattern: &'a str,
    prefixes: &[&'a str],
) -> Option<(String, Directive<'a>)> {
    // A sentence may start with `Check:`.
    let is_plausible = is_upper_case(word)
        || word.contains(['-', '_'])
        || has_blocks(pattern)
        || pattern.contains(" = ") && pattern.trim_start().starts_with('%');
    let upper = word.to_ascii_uppercase();
    let (stem, count) = match upper.rsplit_once('-') {
        Some((stem, count)) if count.parse::<u32>().is_ok() => (stem, Some(count)),
        _ => (&*upper, None),
    };
    let mut best = None;
    for &prefix in prefixes.iter().filter(|it| is_plausible && it.len().abs_diff(word.len()) < 16) {
        for suffix in SUFFIXES.into_iter().chain([""]) {
            let spelling =
                if suffix.is_empty() { prefix.into() } else { format!("{prefix}-{suffix}") };
            let (written, count) = if suffix == "COUNT" { (stem, count) } else { (&*upper, None) };
            let distance = osa_distance(written, &spelling.to_ascii_uppercase());
            let is_near = distance <= usize::from(spelling.len() > 4);
            if is_near && best.as_ref().is_none_or(|&(least, _, _)| distance < least) {
                let spelling = if suffix == "COUNT" {
                    format!("{spelling}-{}", count.unwrap_or("N"))
                } else {
                    spelling
                };
                best = Some((distance, spelling, Directive { prefix, suffix, pattern }));
            }
        }
    }
    // `V2` beside `V1` is another prefix, and no slip.
    let without_digits = |text: &str| text.replace(|it: char| it.is_ascii_digit(), "");
    best.map(|(_, spelling, meant)| (spelling, meant))
        .filter(|it| without_digits(&it.0) != without_digits(word))
}
