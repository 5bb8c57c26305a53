//! A quick reading of one `.td` file: what it includes, and the heads of its records.
//!
//! It only chooses the files that `llvm-tblgen` reads. Nothing of it goes into a grammar.

use logos::{Lexer, Logos, Skip};

#[derive(Default)]
pub struct Outline {
    pub includes: Vec<String>,
    pub records: Vec<Record>,
    /// A lit test of a TableGen backend. No compiler has its dialects.
    pub is_lit_test: bool,
    /// Whether it has an `#ifdef`, behind which a build's options may hide definitions.
    pub is_conditional: bool,
}

/// `def Toy_AddOp : Toy_Op<"add", [Pure]> { … }`, or a class.
#[derive(Default)]
pub struct Record {
    pub is_class: bool,
    pub name: String,
    pub parents: Vec<String>,
    /// The names between the angle brackets of its head.
    pub arguments: Vec<String>,
    /// The string of `let name = "…";` in its body, or else the first one in its head.
    pub label: Option<String>,
}

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[ \t\r\n]+")]
enum Token<'a> {
    #[regex(r"[A-Za-z0-9_]+")]
    Word(&'a str),
    #[regex(r#""([^"\\\n]|\\[^\n])*""#, |lexer| &lexer.slice()[1..lexer.slice().len() - 1])]
    Text(&'a str),
    #[regex(r"[<>{}:;,=#]", |lexer| lexer.slice().chars().next())]
    Mark(char),
    #[token("//", |lexer| skip_past(lexer, &["\n", "\r"]))]
    #[token("[{", |lexer| skip_past(lexer, &["}]"]))]
    #[token("/*", skip_block_comment)]
    Skipped,
}

fn skip_past<'a>(lexer: &mut Lexer<'a, Token<'a>>, ends: &[&str]) -> Skip {
    let rest = lexer.remainder();
    let ends_at = |at: usize| {
        let end = ends.iter().find(|end| rest.as_bytes()[at..].starts_with(end.as_bytes()))?;
        Some(at + end.len())
    };
    lexer.bump((0..rest.len()).find_map(ends_at).unwrap_or(rest.len()));
    Skip
}

/// TableGen's block comments nest.
fn skip_block_comment<'a>(lexer: &mut Lexer<'a, Token<'a>>) -> Skip {
    let mut depth = 1;
    while depth > 0 && !lexer.remainder().is_empty() {
        skip_past(lexer, &["/*", "*/"]);
        depth += if lexer.slice().ends_with("/*") { 1 } else { -1 };
    }
    Skip
}

impl Outline {
    pub fn of(text: &str) -> Outline {
        use Token::{Mark, Text, Word};
        let is_run_line =
            |line: &str| line.strip_prefix("//").is_some_and(|it| it.trim().starts_with("RUN:"));
        let mut outline = Outline { is_lit_test: text.lines().any(is_run_line), ..Self::default() };
        let tokens = Vec::from_iter(Token::lexer(text).flatten());
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            rest = after;
            match (first, after) {
                (Word("include"), [Text(file), ..]) => outline.includes.push((*file).into()),
                (Word(keyword @ ("class" | "multiclass" | "def" | "defm")), _) => {
                    let (head, body);
                    (head, body, rest) = split_record(after);
                    let mut record = Record::of(head, body);
                    record.is_class = keyword.ends_with("class");
                    outline.records.push(record);
                }
                (Mark('#'), [Word(directive @ ("define" | "ifdef" | "ifndef")), _, after @ ..]) => {
                    outline.is_conditional |= *directive == "ifdef";
                    rest = after;
                }
                _ => {}
            }
        }
        outline
    }

    pub fn has_no_def(&self) -> bool {
        self.records.iter().all(|record| record.is_class)
    }
}

type Tokens<'t, 'a> = &'t [Token<'a>];

/// The head of a record, its body, and what follows it.
fn split_record<'t, 'a>(
    tokens: Tokens<'t, 'a>,
) -> (Tokens<'t, 'a>, Tokens<'t, 'a>, Tokens<'t, 'a>) {
    let ends_head = |(token, depth)| depth == 0 && matches!(token, Token::Mark('{' | ';'));
    let length = with_depth(tokens, '<', '>').position(ends_head);
    let (head, rest) = tokens.split_at(length.unwrap_or(tokens.len()));
    let last = with_depth(rest, '{', '}').position(|(_, depth)| depth == 0);
    let (body, rest) = rest.split_at(last.map_or(rest.len(), |last| last + 1));
    (head, body, rest)
}

/// Each token, and how many of these brackets are open after it.
fn with_depth<'a>(
    tokens: &[Token<'a>],
    open: char,
    close: char,
) -> impl Iterator<Item = (Token<'a>, usize)> {
    tokens.iter().scan(0_usize, move |depth, &token| {
        *depth += usize::from(token == Token::Mark(open));
        *depth = depth.saturating_sub(usize::from(token == Token::Mark(close)));
        Some((token, *depth))
    })
}

impl Record {
    fn of(head: Tokens, body: Tokens) -> Record {
        use Token::{Mark, Text, Word};
        let mut record = Record::default();
        if let [Word(name), ..] = head {
            record.name = (*name).into();
        }
        record.label = body.windows(5).find_map(|tokens| match tokens {
            [Word("let"), Word("name"), Mark('='), Text(name), Mark(';')] => Some((*name).into()),
            _ => None,
        });
        record.add_head(head);
        // A multiclass gives whatever the records in it give.
        for (at, _) in body.iter().enumerate().filter(|(_, it)| matches!(it, Word("def" | "defm")))
        {
            record.add_head(split_record(&body[at + 1..]).0);
        }
        record
    }

    fn add_head(&mut self, head: Tokens) {
        let mut is_past_colon = false;
        for (token, depth) in with_depth(head, '<', '>') {
            match token {
                Token::Mark(':') if depth == 0 => is_past_colon = true,
                Token::Word(name) if depth > 0 => self.arguments.push(name.into()),
                Token::Word(name) if is_past_colon => self.parents.push(name.into()),
                Token::Text(text) if self.label.is_none() => self.label = Some(text.into()),
                _ => {}
            }
        }
    }
}
