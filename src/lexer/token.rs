use logos::{Lexer, Logos};

use super::string;

/// The kind of a token. Identifiers and keywords come first, so that [`TokenKind::is_word`] is one
/// comparison.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[logos(skip r"[ \t\r\n\x00]+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
#[repr(u8)]
pub enum TokenKind {
    #[regex(r"[a-zA-Z_][a-zA-Z0-9_$.]*", priority = 1)]
    Word,
    #[regex(r"[su]?i[0-9]+")]
    IntegerType,
    /// New releases keep adding small floats, so those are matched by their pattern.
    #[regex(r"bf16|tf32|f(16|32|64|80|128)|f[468]E[0-9]M[0-9][A-Z0-9]*")]
    FloatType,
    #[token("index")]
    Index,
    #[token("tensor")]
    Tensor,
    #[token("memref")]
    Memref,
    #[token("vector")]
    Vector,
    #[token("complex")]
    Complex,
    #[token("tuple")]
    Tuple,
    #[token("dense")]
    Dense,
    #[token("sparse")]
    Sparse,
    #[token("dense_resource")]
    DenseResource,
    #[token("array")]
    Array,
    #[token("strided")]
    Strided,
    #[token("distinct")]
    Distinct,
    #[token("affine_map")]
    AffineMap,
    #[token("affine_set")]
    AffineSet,
    #[regex("true|false")]
    Boolean,
    #[token("loc")]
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

fn finish_string(lexer: &mut Lexer<TokenKind>, kind: TokenKind) -> TokenKind {
    let rest = string::scan_rest(lexer.remainder().as_bytes());
    lexer.bump(rest.length);
    if rest.flaw.is_some() { TokenKind::Invalid } else { kind }
}

impl TokenKind {
    pub const COUNT: usize = TokenKind::End as usize + 1;

    /// The kind of `text`, if it is exactly one token.
    pub fn of(text: &str) -> Option<TokenKind> {
        let mut lexer = TokenKind::lexer(text);
        lexer.next()?.ok().filter(|_| lexer.span() == (0..text.len()))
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
