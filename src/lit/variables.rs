//! Finds the `[[NAME]]` that FileCheck reaches before any `[[NAME:…]]`.

use rustc_hash::FxHashSet;

use super::directive::Directive;
use super::script::FileCheck;

enum Mention<'a> {
    Definition(&'a str),
    Use(&'a str),
}

/// The first use of each name that is not defined by then.
pub fn undefined<'a>(directives: &[Directive<'a>], run: &'a FileCheck) -> Vec<&'a str> {
    let mut defined = FxHashSet::from_iter(run.variables.iter().map(String::as_str));
    let mut undefined = Vec::new();
    // FileCheck tries a `NOT` only once it has matched the check, or the group of `DAG`s, after it.
    let mut postponed = Vec::new();
    for group in directives.chunk_by(|left, right| left.suffix == "DAG" && right.suffix == "DAG") {
        let suffix = group[0].suffix;
        let own = group.iter().flat_map(|it| mentions(it.pattern));
        if suffix == "NOT" {
            postponed.extend(own);
            continue;
        }
        for mention in own.chain(postponed.drain(..)) {
            note(mention, &mut defined, &mut undefined);
        }
        if suffix == "LABEL" && run.has_scopes {
            defined.retain(|name| name.starts_with('$'));
        }
    }
    postponed.into_iter().for_each(|mention| note(mention, &mut defined, &mut undefined));
    undefined
}

fn note<'a>(mention: Mention<'a>, defined: &mut FxHashSet<&'a str>, undefined: &mut Vec<&'a str>) {
    let (Mention::Definition(name) | Mention::Use(name)) = mention;
    if defined.insert(name) && matches!(mention, Mention::Use(_)) {
        undefined.push(name);
    }
}

fn mentions(mut pattern: &str) -> Vec<Mention<'_>> {
    let mut found = Vec::new();
    while let Some(at) = pattern.find(['[', '{']) {
        let rest = &pattern[at..];
        if let Some(regex) = rest.strip_prefix("{{") {
            pattern = regex.split_once("}}").map_or("", |(_, after)| after);
        } else if let Some(inside) = rest.strip_prefix("[[").filter(|it| !it.starts_with('[')) {
            let Some(end) = block_end(inside) else { break };
            add_block(&inside[..end], &mut found);
            pattern = &inside[end + "]]".len()..];
        } else {
            pattern = &rest[1..];
        }
    }
    found
}

/// The offset of the `]]` that is outside the brackets of a regular expression.
fn block_end(text: &str) -> Option<usize> {
    let (mut depth, mut bytes) = (0usize, text.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b']' if depth == 0 => return text[at..].starts_with("]]").then_some(at),
            b']' => depth -= 1,
            b'[' => depth += 1,
            b'\\' => drop(bytes.next()),
            _ => {}
        }
    }
    None
}

/// `NAME`, `NAME:regex`, or a numeric one such as `#%x,NAME:OTHER+1`.
fn add_block<'a>(block: &'a str, found: &mut Vec<Mention<'a>>) {
    let is_in_name = |it: char| it.is_ascii_alphanumeric() || matches!(it, '_' | '$' | '@');
    let is_name = |word: &&str| {
        word.starts_with(|it: char| it.is_ascii_alphabetic() || "_$".contains(it))
            && word.chars().all(is_in_name)
    };
    let Some(numeric) = block.strip_prefix('#') else {
        return found.extend(match block.split_once(':') {
            Some((name, _)) => Some(name).filter(is_name).map(Mention::Definition),
            None => Some(block).filter(is_name).map(Mention::Use),
        });
    };
    let has_format = numeric.trim_start().starts_with('%');
    let numeric = numeric.split_once(',').filter(|_| has_format).map_or(numeric, |(_, rest)| rest);
    let (name, expression) = numeric.split_once(':').unwrap_or(("", numeric));
    let words = expression.split_inclusive(|it| !is_in_name(it)).filter(|it| !it.ends_with('('));
    found.extend(
        words.map(|it| it.trim_end_matches(|it| !is_in_name(it))).filter(is_name).map(Mention::Use),
    );
    found.extend(Some(name.trim()).filter(is_name).map(Mention::Definition));
}
