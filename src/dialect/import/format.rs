//! Translates ODS's `assemblyFormat` into a `syntax` statement. The two differ only in the C++ that
//! ODS allows.

use logos::Logos;

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"\s+")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
enum FormatToken {
    #[regex(r"`[^`]*`|[A-Za-z_][A-Za-z0-9_-]*|[()<>,:?^|]")]
    Other,
    #[regex(r"\$[A-Za-z0-9_]+")]
    Variable,
    #[regex(r#""([^"\\]|\\.)*""#)]
    Cpp,
}

/// Returns the words of the syntax, and the names of its `custom<>` directives. `spell` may give a
/// replacement for a `$name`.
pub fn translate(
    format: &str,
    spell: impl Fn(&str) -> Option<String>,
) -> (Vec<String>, Vec<String>) {
    let (mut tokens, mut customs): (Vec<String>, Vec<usize>) = Default::default();
    for (token, span) in FormatToken::lexer(format).spanned() {
        let text = &format[span];
        match token {
            // A C++ argument selects a variant of a `custom<>` directive. Its last word is appended
            // to the name of the directive.
            Ok(FormatToken::Cpp) => {
                tokens.pop_if(|last| last == ",");
                let variant = text
                    .rsplit(|character: char| !character.is_ascii_alphanumeric())
                    .find(|it| !it.is_empty());
                if let (Some(&custom), Some(variant)) = (customs.last(), variant) {
                    tokens[custom] += &format!("_{variant}");
                }
            }
            Ok(FormatToken::Variable) => {
                tokens.push(spell(&text[1..]).unwrap_or_else(|| text.into()))
            }
            // The replacement from `spell` may already have an anchor.
            Ok(FormatToken::Other)
                if text == "^"
                    && tokens
                        .last()
                        .is_some_and(|last| last.contains(")^") || last.starts_with("is(")) => {}
            Ok(FormatToken::Other) => {
                if tokens.ends_with(&["custom".into(), "<".into()]) {
                    customs.push(tokens.len());
                }
                tokens.push(text.replace('\n', "\\n"));
            }
            Err(()) => {}
        }
    }
    let mut names: Vec<String> = customs.iter().map(|&custom| tokens[custom].clone()).collect();
    names.sort();
    names.dedup();
    (words(&tokens), names)
}

/// Joins the tokens that have no space between them.
fn words(tokens: &[String]) -> Vec<String> {
    const CALLS: [&str; 7] =
        ["type", "qualified", "ref", "functional-type", "oilist", "struct", ">"];
    let (mut words, mut previous): (Vec<String>, &str) = (Vec::new(), "");
    for token in tokens {
        let is_tight = matches!(previous, "(" | "<")
            || matches!(&**token, ")" | "<" | ">" | "," | "?" | "^")
            || (token == "(" && CALLS.contains(&previous));
        match words.last_mut() {
            Some(last) if is_tight => *last += token,
            _ => words.push(token.clone()),
        }
        previous = token;
    }
    words
}
