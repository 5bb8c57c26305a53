use std::ops::Range;

use logos::{Lexer, Logos};

use super::string;

/// The kind of a token. Identifiers and keywords come first, so that [`TokenKind::is_word`] is one
/// comparison.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[logos(skip r"[ \t\r\n\x00]+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
#[repr(u8)]
pub enum TokenKind {
    /// [`TokenKind::first_in`] tells it and the keywords apart after the match, which is faster than
    /// a state for each prefix of a keyword.
    #[regex(r"[a-zA-Z_][a-zA-Z0-9_$.]*")]
    Word,
    IntegerType,
    FloatType,
    Index,
    Tensor,
    Memref,
    Vector,
    Complex,
    Tuple,
    Dense,
    Sparse,
    DenseResource,
    Array,
    Strided,
    Distinct,
    AffineMap,
    AffineSet,
    Boolean,
    Loc,

    #[regex(r"%([0-9]+|[a-zA-Z$._-][a-zA-Z0-9$._-]*)")]
    ValueName,
    #[regex(r"\^([0-9]+|[a-zA-Z$._-][a-zA-Z0-9$._-]*)")]
    BlockName,
    #[regex(r"#[a-zA-Z$._-][a-zA-Z0-9$._-]*")]
    AttributeName,
    /// `#1`: the index in `%pair#1`, though MLIR also allows it as an alias.
    #[regex(r"#[0-9]+")]
    HashNumber,
    #[regex(r"!([0-9]+|[a-zA-Z$._-][a-zA-Z0-9$._-]*)")]
    TypeName,
    #[regex(r"@[a-zA-Z_][a-zA-Z0-9_$.]*")]
    #[token("@\"", |lexer| finish_string(lexer, TokenKind::SymbolName))]
    SymbolName,
    #[regex(r"[0-9]+|0x[0-9a-fA-F]+")]
    Integer,
    #[regex(r"[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?")]
    Float,
    #[token("\"", |lexer| finish_string(lexer, TokenKind::String))]
    String,

    #[token("(")]
    LeftParen,
    #[token(")")]
    RightParen,
    #[token("[")]
    LeftSquare,
    #[token("]")]
    RightSquare,
    #[token("{")]
    LeftBrace,
    #[token("}")]
    RightBrace,
    #[token("<")]
    Less,
    #[token(">")]
    Greater,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token("=")]
    Equal,
    #[token("->")]
    Arrow,
    #[token("-")]
    Minus,
    #[token("+")]
    Plus,
    #[token("*")]
    Star,
    #[token("/")]
    Slash,
    #[token("|")]
    Bar,
    #[token("?")]
    Question,
    #[token("...")]
    Ellipsis,
    #[token("{-#")]
    MetadataOpen,
    #[token("#-}")]
    MetadataClose,

    /// `4x?x` in a shaped type.
    Dimensions,
    /// `1, -2, 3` in a dense literal. One token for the run keeps a model's weights cheap.
    Numbers,
    /// The raw `<…>` of a dialect's type or attribute.
    DialectBody,
    /// Text that is not a valid token.
    Invalid,
    /// The empty token that closes every chunk.
    End,
}

#[inline(always)]
fn word_kind(word: &[u8]) -> TokenKind {
    use TokenKind::*;
    let is_in_name = |byte: &u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
    match word {
        b"f32" | b"f16" | b"f64" | b"f80" | b"f128" | b"bf16" | b"tf32" => FloatType,
        b"index" => Index,
        b"tensor" => Tensor,
        b"memref" => Memref,
        b"vector" => Vector,
        b"complex" => Complex,
        b"tuple" => Tuple,
        b"dense" => Dense,
        b"sparse" => Sparse,
        b"dense_resource" => DenseResource,
        b"array" => Array,
        b"strided" => Strided,
        b"distinct" => Distinct,
        b"affine_map" => AffineMap,
        b"affine_set" => AffineSet,
        b"true" | b"false" => Boolean,
        b"loc" => Loc,
        _ => match word {
            [b'i', width @ ..] | [b's' | b'u', b'i', width @ ..]
                if !width.is_empty() && width.iter().all(u8::is_ascii_digit) =>
            {
                IntegerType
            }
            // New releases keep adding small floats, so those are matched by their pattern.
            [b'f', b'4' | b'6' | b'8', b'E', b'0'..=b'9', b'M', b'0'..=b'9', suffix @ ..]
                if suffix.iter().all(is_in_name) =>
            {
                FloatType
            }
            _ => Word,
        },
    }
}

fn finish_string(lexer: &mut Lexer<TokenKind>, kind: TokenKind) -> TokenKind {
    let rest = string::scan_rest(lexer.remainder().as_bytes());
    lexer.bump(rest.length);
    if rest.flaw.is_some() { TokenKind::Invalid } else { kind }
}

impl TokenKind {
    /// The kind of `text`, if it is exactly one token.
    pub fn of(text: &str) -> Option<TokenKind> {
        let (kind, span) = TokenKind::first_in(text)?;
        (kind != TokenKind::Invalid && span == (0..text.len())).then_some(kind)
    }

    /// The first token of `text`, with its bytes.
    #[inline(always)]
    pub fn first_in(text: &str) -> Option<(TokenKind, Range<usize>)> {
        let mut lexer = TokenKind::lexer(text);
        let kind = match lexer.next()? {
            Ok(TokenKind::Word) => word_kind(lexer.slice().as_bytes()),
            found => found.unwrap_or(TokenKind::Invalid),
        };
        Some((kind, lexer.span()))
    }

    /// Whether the token is a bare identifier. Keywords count, because MLIR accepts them wherever
    /// it expects a name.
    pub fn is_word(self) -> bool {
        self <= TokenKind::Loc
    }

    /// Whether it is `(`, `[` or `{`. A `<` is a bracket only where the grammar says so.
    pub fn is_opener(self) -> bool {
        self.closer().is_some()
    }

    /// Whether it is `)`, `]` or `}`.
    pub fn is_closer(self) -> bool {
        matches!(self, TokenKind::RightParen | TokenKind::RightSquare | TokenKind::RightBrace)
    }

    pub fn closer(self) -> Option<TokenKind> {
        match self {
            TokenKind::LeftParen => Some(TokenKind::RightParen),
            TokenKind::LeftSquare => Some(TokenKind::RightSquare),
            TokenKind::LeftBrace => Some(TokenKind::RightBrace),
            _ => None,
        }
    }

    /// The kinds that an error message may list as expected, each with its description.
    pub const DESCRIPTIONS: [(TokenKind, &str); 20] = [
        (TokenKind::ValueName, "a value name"),
        (TokenKind::BlockName, "a block name"),
        (TokenKind::SymbolName, "a symbol name"),
        (TokenKind::Integer, "an integer"),
        (TokenKind::Float, "a float"),
        (TokenKind::String, "a string"),
        (TokenKind::Comma, "`,`"),
        (TokenKind::Colon, "`:`"),
        (TokenKind::Equal, "`=`"),
        (TokenKind::Arrow, "`->`"),
        (TokenKind::Question, "`?`"),
        (TokenKind::LeftParen, "`(`"),
        (TokenKind::LeftSquare, "`[`"),
        (TokenKind::LeftBrace, "`{`"),
        (TokenKind::Less, "`<`"),
        (TokenKind::RightParen, "`)`"),
        (TokenKind::RightSquare, "`]`"),
        (TokenKind::RightBrace, "`}`"),
        (TokenKind::Greater, "`>`"),
        (TokenKind::MetadataClose, "`#-}`"),
    ];
}
