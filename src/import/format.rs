//! Translates ODS's `assemblyFormat` into a `syntax` statement. The two differ only in the C++ that
//! ODS allows.

use logos::Logos;

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"\s+")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
enum FormatToken {
    #[regex(r#"`[^`]*`|[A-Za-z_][A-Za-z0-9_-]*|[()<>,:?^|]|\$[A-Za-z0-9_]+|"([^"\\]|\\.)*""#)]
    Any,
}

/// A `custom<>` directive.
#[derive(Debug)]
pub struct Custom {
    /// Its name, and then the last word of each C++ argument, since those select variants.
    pub name: String,
    /// The text of each argument that is a field.
    pub fields: Vec<String>,
    /// The C++ of each argument in quotes.
    pub constants: Vec<String>,
    pub has_dictionary: bool,
}

/// Where a `$name` stands.
#[derive(Clone, Copy)]
pub struct Position {
    pub is_anchor: bool,
    pub starts_group: bool,
}

/// Returns the words of the syntax, and its `custom<>` directives. `spell` may give a replacement
/// for a `$name`, which then includes its anchor.
pub fn translate(
    format: &str,
    spell: impl Fn(&str, Position) -> Option<String>,
) -> (Vec<String>, Vec<Custom>) {
    let lexed = FormatToken::lexer(format).spanned().filter(|(token, _)| token.is_ok());
    let all: Vec<&str> = lexed.map(|(_, span)| &format[span]).collect();
    let (mut rest, mut tokens, mut customs) = (&all[..], Vec::<String>::new(), Vec::new());
    while let [token, after @ ..] = rest {
        let is_anchor = after.first() == Some(&"^");
        let position =
            Position { is_anchor, starts_group: tokens.last().is_some_and(|it| it == "(") };
        rest = after;
        match (*token, after) {
            ("custom", ["<", name, ">", "(", inside @ ..]) => {
                let (arguments, after) = split_arguments(inside);
                let custom = Custom::new(name, &arguments);
                let call = format!("custom<{}>({})", custom.name, custom.fields.join(", "));
                tokens.extend(call.split(' ').map(String::from));
                customs.push(custom);
                rest = after;
            }
            ("enum", ["(", ..]) => tokens.push("keyword".into()),
            _ => match token.strip_prefix('$').and_then(|name| spell(name, position)) {
                Some(spelling) => {
                    tokens.push(spelling);
                    rest = &after[usize::from(is_anchor)..];
                }
                None => tokens.push(token.replace('\n', "\\n")),
            },
        }
    }
    (words(&tokens), customs)
}

/// The arguments up to the parenthesis that closes them, and the tokens after that.
fn split_arguments<'a, 't>(tokens: &'a [&'t str]) -> (Vec<String>, &'a [&'t str]) {
    let (mut arguments, mut depth, mut rest) = (vec![String::new()], 0, tokens.iter());
    for &token in rest.by_ref() {
        depth += i32::from(token == "(") - i32::from(token == ")");
        match (token, depth, arguments.last_mut()) {
            (_, -1, _) | (.., None) => break,
            (",", 0, _) => arguments.push(String::new()),
            (.., Some(last)) => *last += token,
        }
    }
    arguments.retain(|it| !it.is_empty());
    (arguments, rest.as_slice())
}

impl Custom {
    fn new(name: &str, arguments: &[String]) -> Custom {
        let (fields, constants) = Default::default();
        let mut custom = Custom { name: name.into(), fields, constants, has_dictionary: false };
        for argument in arguments {
            if argument.starts_with('"') {
                let mut words = argument.rsplit(|it: char| !it.is_ascii_alphanumeric());
                custom.name.extend(words.find(|it| !it.is_empty()).map(|it| format!("_{it}")));
                custom.constants.push(argument.clone());
            } else if argument.contains("-dict") {
                custom.has_dictionary |= argument == "attr-dict";
            } else {
                custom.fields.push(argument.clone());
            }
        }
        custom
    }
}

/// Joins the tokens that have no space between them.
fn words(tokens: &[String]) -> Vec<String> {
    const CALLS: [&str; 8] =
        ["type", "qualified", "keyword", "ref", "functional-type", "oilist", "struct", ">"];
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
