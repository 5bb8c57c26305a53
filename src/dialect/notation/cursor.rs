//! The tokens of a `.ops` file, read from any offset.

use std::ops::Range;
use std::sync::Arc;

use logos::Logos;

use super::Read;
use crate::diagnostic::{Span, closest, one_of, quoted};
use crate::dialect::{GrammarError, GrammarFile};
use crate::lexer::string;
use crate::simd;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\u{feff}]+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
pub enum OpsToken {
    #[regex(r"[A-Za-z_][A-Za-z0-9_.$-]*")]
    Word,
    #[regex(r"\$[A-Za-z_][A-Za-z0-9_.]*")]
    Variable,
    /// `#dialect.attribute` or `!dialect.type`
    #[regex(r"[#!][A-Za-z_][A-Za-z0-9_.$]*")]
    Reference,
    #[regex(r"`[^`\r\n]*`")]
    Literal,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#)]
    String,
    #[regex("[0-9]+")]
    Number,
    #[regex(r"[{}()<>\[\],;:=?*^|&!.+/%-]")]
    Sign,
    Invalid,
    End,
}

/// An offset in a grammar.
#[derive(Clone, Debug)]
pub struct GrammarOffset {
    pub file: Arc<GrammarFile>,
    pub offset: usize,
}

#[derive(Clone)]
pub struct Cursor<'a> {
    pub file: &'a Arc<GrammarFile>,
    pub token: OpsToken,
    range: Range<usize>,
    previous: Range<usize>,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a Arc<GrammarFile>, offset: usize) -> Self {
        let mut cursor =
            Cursor { file, token: OpsToken::End, range: offset..offset, previous: 0..0 };
        cursor.advance();
        cursor
    }

    pub fn at(place: &'a GrammarOffset) -> Self {
        Cursor::new(&place.file, place.offset)
    }

    pub fn place(&self) -> GrammarOffset {
        GrammarOffset { file: self.file.clone(), offset: self.range.start }
    }

    pub fn text(&self) -> &'a str {
        &self.file.text[self.range.clone()]
    }

    pub fn span(&self) -> Span {
        Span::new(self.range.clone())
    }

    pub fn previous_span(&self) -> Span {
        Span::new(self.previous.clone())
    }

    /// Moves to the next token, and returns the text of the token that was current.
    pub fn advance(&mut self) -> &'a str {
        let (text, start) = (self.text(), self.range.end);
        let mut lexer = OpsToken::lexer(&self.file.text[start..]);
        self.token = lexer.next().map_or(OpsToken::End, |token| token.unwrap_or(OpsToken::Invalid));
        let range = start + lexer.span().start..start + lexer.span().end;
        self.previous = std::mem::replace(&mut self.range, range);
        text
    }

    pub fn is(&self, text: &str) -> bool {
        self.text() == text
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.is(text);
        if is_next {
            self.advance();
        }
        is_next
    }

    /// Like [`eat`](Self::eat) for `==` or `..`. The lexer gives each sign alone, since `>=` may
    /// also end a kind and start its default.
    pub fn eat_signs(&mut self, signs: &str) -> bool {
        if self.token != OpsToken::Sign {
            return self.eat(signs);
        }
        let is_next = self.file.text[self.range.start..].starts_with(signs);
        for _ in signs.chars().filter(|_| is_next) {
            self.advance();
        }
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Read<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&quoted(text))) }
    }

    pub fn take(&mut self, token: OpsToken, what: &str) -> Read<&'a str> {
        if self.token == token { Ok(self.advance()) } else { Err(self.expected(what)) }
    }

    /// A name: a word, or a string for a name that is not a valid word.
    pub fn name(&mut self, what: &str) -> Read<String> {
        match self.token {
            OpsToken::String => Ok(string::spelled(self.advance()).into_owned()),
            _ => self.take(OpsToken::Word, what).map(String::from),
        }
    }

    pub fn number(&mut self) -> Read<u64> {
        let digits = self.take(OpsToken::Number, "a number")?;
        digits.parse().map_err(|_| self.error_behind("this number has more than 64 bits"))
    }

    pub fn signed_number(&mut self) -> Read<i128> {
        let sign = if self.eat("-") { -1 } else { 1 };
        Ok(sign * i128::from(self.number()?))
    }

    /// Reads one of the words of `table`, and returns its value. The error for any other word
    /// suggests the closest one.
    pub fn choose<T: Clone>(&mut self, table: &[(&str, T)], what: &str) -> Read<T> {
        let Some((_, found)) = table.iter().find(|(name, _)| self.is(name)) else {
            let names: Vec<&str> = table.iter().map(|(name, _)| *name).collect();
            return Err(self.expected(what).amend(|error| {
                let error = error.with_help(format!("these are {}", one_of(&names)));
                error.with_suggestion(closest(self.text(), names))
            }));
        };
        self.advance();
        Ok(found.clone())
    }

    /// At least one item, between commas.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items up to `closer`, which may follow a last comma.
    pub fn list_until<T>(
        &mut self,
        closer: &str,
        mut item: impl FnMut(&mut Self) -> Read<T>,
    ) -> Read<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self)?);
            if !self.eat(",") && !self.is(closer) {
                return Err(self.expected(&format!("`,` or `{closer}`")));
            }
        }
        Ok(items)
    }

    /// Moves past the next `end`.
    pub fn skip_past(&mut self, end: &str) -> Read<()> {
        self.skip_to(end)?;
        self.expect(end)
    }

    /// Like [`skip_past`](Self::skip_past) for a sign, in a file that is known to load. It makes no
    /// tokens, since a small input uses few of the definitions that an index passes.
    pub fn leap_past(&mut self, sign: u8) -> Read<()> {
        let (bytes, mut at) = (self.file.text.as_bytes(), self.range.start);
        loop {
            at = after_next(bytes, at, [sign, b'`', b'"', b'/']);
            match bytes.get(at - 1..).unwrap_or_default() {
                [b'`', ..] => at = after_next(bytes, at, [b'`']),
                [b'"', ..] => at = Cursor::new(self.file, at - 1).range.end,
                [b'/', b'/', ..] => at = after_next(bytes, at, *b"\n\r"),
                [b'/', ..] => {}
                [_, ..] => break,
                [] => return Err(self.error("this does not end")),
            }
        }
        *self = Cursor::new(self.file, at);
        Ok(())
    }

    pub fn skip_to(&mut self, end: &str) -> Read<()> {
        while !self.is(end) {
            if matches!(self.token, OpsToken::End | OpsToken::Invalid)
                || self.is("}")
                || self.is("{")
            {
                return Err(self.expected(&quoted(end)));
            }
            self.advance();
        }
        Ok(())
    }

    pub fn expected(&self, what: &str) -> GrammarError {
        let found = match self.token {
            OpsToken::End => "the end of the file".into(),
            _ => quoted(self.text().trim_matches('`')),
        };
        self.error(format!("expected {what}, found {found}"))
    }

    pub fn error(&self, message: impl Into<String>) -> GrammarError {
        GrammarError::new(self.file, self.span(), message)
    }

    /// An error at the token just read.
    pub fn error_behind(&self, message: impl Into<String>) -> GrammarError {
        GrammarError::new(self.file, self.previous_span(), message)
    }
}

/// The offset after the first of these `stops` from `start` on. Past the end if there is none.
fn after_next<const COUNT: usize>(bytes: &[u8], start: usize, stops: [u8; COUNT]) -> usize {
    start + 1 + simd::position(bytes.get(start..).unwrap_or_default(), |it| it.any_of(stops))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leap_ends_where_a_skip_does() {
        let long = "word ".repeat(20);
        for decoy in ["`}`", "`\"`", "\"}\"", "\"\\\"}`\"", "// `\"}\n", "// }\r", "a / b", &long] {
            let text = format!("{decoy} {decoy}}} next }}").into();
            let file = Arc::new(GrammarFile { name: "d.ops".into(), text });
            let [mut leaping, mut skipping] = [0; 2].map(|at| Cursor::new(&file, at));
            leaping.leap_past(b'}').unwrap();
            skipping.skip_past("}").unwrap();
            assert_eq!([leaping.text(), skipping.text()], ["next"; 2], "{decoy}");
            assert!(leaping.leap_past(b';').is_err());
        }
    }
}
