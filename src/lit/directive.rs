//! FileCheck's rules for what is a directive.

pub const SUFFIXES: [&str; 7] = ["NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY", "COUNT"];

pub const LITERAL: &str = "LITERAL";

/// `CHECK-NEXT: pattern`
#[derive(Clone, Copy)]
pub struct Directive<'a> {
    pub prefix: &'a str,
    /// One of [`SUFFIXES`], or empty.
    pub suffix: &'a str,
    /// Empty after `{LITERAL}`, where brackets mean nothing.
    pub pattern: &'a str,
}

pub fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
}

/// The word that starts a text, and the rest.
pub fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|it| !is_in_word(it)).unwrap_or(text.len()))
}

/// The prefix and the suffix of `CHECK-NEXT` or `CHECK-COUNT-2`. The suffix is empty if there is none.
pub fn split_suffix(word: &str) -> (&str, &str) {
    let counted = word.trim_end_matches(|it: char| it.is_ascii_digit()).strip_suffix("-COUNT-");
    match word.rsplit_once('-') {
        _ if let Some(prefix) = counted.filter(|_| !word.ends_with('-')) => (prefix, "COUNT"),
        Some((prefix, suffix)) if suffix != "COUNT" && SUFFIXES.contains(&suffix) => {
            (prefix, suffix)
        }
        _ => (word, ""),
    }
}

/// The `LITERAL` of a `{LITERAL}` that starts a text, and the rest.
pub fn split_modifiers(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('{')?;
    let end = inside.find(|it: char| !it.is_ascii_alphabetic() && !", ".contains(it))?;
    Some((&inside[..end], inside[end..].strip_prefix('}')?))
}

/// The pattern, if `rest` starts as what follows the word of a directive does.
pub fn pattern_in(rest: &str) -> Option<&str> {
    let Some((modifiers, rest)) = split_modifiers(rest) else { return rest.strip_prefix(':') };
    let is_literal = modifiers.split(',').all(|it| it.trim() == LITERAL);
    (is_literal && rest.starts_with(':')).then_some(&rest[..0])
}

/// The first directive of a line that has one of these prefixes. It may stand anywhere in the line.
pub fn find<'a>(line: &'a str, is_prefix: impl Fn(&str) -> bool) -> Option<Directive<'a>> {
    let mut rest = line;
    loop {
        let word;
        (word, rest) = split_word(&rest[rest.find(is_in_word)?..]);
        if let Some(pattern) = pattern_in(rest) {
            let mut readings = [(word, ""), split_suffix(word)].into_iter();
            if let Some((prefix, suffix)) = readings.find(|it| is_prefix(it.0)) {
                return Some(Directive { prefix, suffix, pattern });
            }
        }
    }
}
