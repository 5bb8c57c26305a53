//! Tells from lines and braces where a statement at the top level of a dump ends. The parser cannot
//! be asked, since what follows the statement may be any text.

use crate::lexer::string;

/// A line that starts like this goes on with the line before it, however it is indented.
const CONTINUATIONS: [&str; 7] = ["{", "}", ")", ">", "->", ":", "attributes"];

/// What a line at the top level starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Blank,
    Comment,
    Alias,
    Resources,
    /// A module, or an operation that names a symbol.
    Definition,
    /// Any other operation, by the look of it.
    Operation,
    Other,
}

pub fn start_of(line: &str) -> Start {
    let line = line.trim();
    let (first, rest) = line.split_at(line.find([' ', '\t', '(', '=']).unwrap_or(line.len()));
    let is_operation = |name: &str| {
        name.split_once('.').is_some_and(|(dialect, rest)| !dialect.is_empty() && !rest.is_empty())
            && name.bytes().all(|byte| string::continues_word(&byte))
    };
    let names_symbol = || {
        let name = rest.split_whitespace().find(|it| !it.starts_with(char::is_alphabetic));
        name.is_some_and(|it| it.starts_with('@')) || rest.contains("sym_name = ")
    };
    match first.trim_matches('"') {
        _ if line.is_empty() => Start::Blank,
        _ if line.starts_with("//") => Start::Comment,
        _ if line.starts_with("{-#") => Start::Resources,
        _ if line.starts_with(['#', '!']) && rest.trim_start().starts_with('=') => Start::Alias,
        "module" if line.ends_with('{') => Start::Definition,
        crate::keywords::MODULE => Start::Definition,
        name if is_operation(name) && names_symbol() => Start::Definition,
        name if is_operation(name) || name == "module" || line.ends_with('{') => Start::Operation,
        _ => Start::Other,
    }
}

/// The first line of a text, with its line break.
pub fn first_line(text: &str) -> &str {
    let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
    let ending = match text.as_bytes()[end..] {
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        [] => 0,
        _ => 1,
    };
    &text[..end + ending]
}

/// The length of the statement that starts `text`, in whole lines. `None` if the text ends first.
pub fn length(text: &str) -> Option<usize> {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let (own_indentation, mut end, mut depth) = (indentation(text), 0, 0usize);
    // If a brace inside the statement has no partner, its layout still shows where it ends. The
    // parser then reports the brace.
    let mut by_layout = None;
    while end < text.len() {
        let line = first_line(&text[end..]);
        end += line.len();
        depth = depth_after(line, depth);
        let code = line.trim_ascii_end();
        let closes = code.get(own_indentation..).is_some_and(|it| it.starts_with('}'));
        if depth > 0 {
            by_layout = if closes && !code.ends_with('{') { Some(end) } else { by_layout };
            continue;
        }
        let next = first_line(&text[end..]);
        let goes_on = !matches!(start_of(next), Start::Blank | Start::Resources)
            && ((indentation(next) > own_indentation && !closes)
                || CONTINUATIONS.iter().any(|it| next.trim_start().starts_with(it)));
        if !goes_on {
            return (line.ends_with(['\n', '\r']) || is_whole(code.trim_start())).then_some(end);
        }
    }
    by_layout
}

/// Whether a line without its line break ends as the last line of a dump does.
fn is_whole(line: &str) -> bool {
    let is_balanced = |[open, close]: [char; 2]| {
        line.matches(open).count() == line.replace("->", "").matches(close).count()
    };
    let is_declaration = line.contains(" private ") && !line.contains('%');
    match line.chars().next_back() {
        _ if line.contains("//") || line.ends_with(": () -> ()") => true,
        Some('}') => matches!(line, "}" | "#-}") || line.ends_with("{}"),
        Some(')') => {
            is_balanced(['(', ')'])
                && (line.starts_with(['#', '!'])
                    || line.starts_with("} ")
                    || line.contains(") loc(") && !line.contains('%')
                    || is_declaration)
        }
        Some('>') => line.starts_with(['#', '!']) && is_balanced(['<', '>']),
        _ => false,
    }
}

/// How many braces are open after a line.
fn depth_after(line: &str, mut depth: usize) -> usize {
    let (bytes, mut at) = (line.as_bytes(), 0);
    if memchr::memchr2(b'{', b'}', bytes).is_none() {
        return depth;
    }
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        match byte {
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            b'"' => at += string::scan_rest(&bytes[at..]).length,
            b'/' if bytes.get(at) == Some(&b'/') => break,
            _ => {}
        }
    }
    depth
}
