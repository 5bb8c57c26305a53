//! Helpers for the text of diagnostics.

const LONGEST_QUOTE: usize = 48;

/// A suggestion compares a name with every alias or symbol, so with more than this there is none.
pub const MOST_CANDIDATES: usize = 2000;

/// The user's text in backticks, cut short and with control characters escaped.
pub fn quoted(text: &str) -> String {
    let mut quote = String::from("`");
    for character in text.chars().take(LONGEST_QUOTE) {
        match character {
            '"' | '\'' | '\\' => quote.push(character),
            _ => quote.extend(character.escape_debug()),
        }
    }
    if text.chars().nth(LONGEST_QUOTE).is_some() {
        quote.push('…');
    }
    quote + "`"
}

/// A text, cut short with `…` if it has more bytes than `longest`.
pub fn abridged(text: &str, longest: usize) -> String {
    let kept = &text[..text.floor_char_boundary(longest)];
    [kept, if kept.len() < text.len() { "…" } else { "" }].concat()
}

/// "a", "a or b", "a, b or c".
pub fn one_of(choices: &[impl AsRef<str>]) -> String {
    let choices: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
    match choices.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => choices.concat(),
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_QUOTE {
        return None;
    }
    let tolerance = word.len().div_ceil(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(word, candidate), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}
