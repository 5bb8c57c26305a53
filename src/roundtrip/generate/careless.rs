//! Spoils the layout of a text without changing its tokens.

use crate::lexer::{LINKAGE_ATTRIBUTE, NO_GRAMMARS, TokenKind, TokenList};

const LINE_BREAKS: [&str; 8] =
    ["\n", "\n", "\n   ", "\n\t", "  \n", "\n\n\n ", " // note\n", "\n // größe\n"];

pub fn scatter(text: &str, random: impl Iterator<Item = u8>) -> String {
    let list = TokenList::new(text, 0..text.len(), NO_GRAMMARS);
    let tokens = list.view(text);
    let mut output = String::new();
    for (at, byte) in (0..=tokens.last()).zip(random.map(usize::from)) {
        let (previous, kind) = (tokens.kind_before(at), tokens.kind(at));
        let is_body =
            kind == TokenKind::DialectBody || (at > 0 && tokens.text(at - 1) == LINKAGE_ATTRIBUTE);
        let is_punctuation =
            |kind: TokenKind| kind.is_opener() || kind.is_closer() || kind == TokenKind::Comma;
        output += match byte {
            _ if is_body => "",
            _ if tokens.starts_line(at) => LINE_BREAKS[byte % LINE_BREAKS.len()],
            0..8 => LINE_BREAKS[byte],
            8..32 => " ",
            32..48 => "  \t",
            48..96 if is_punctuation(previous) || is_punctuation(kind) => "",
            _ => tokens.gap(at),
        };
        output += tokens.text(at);
    }
    output
}
