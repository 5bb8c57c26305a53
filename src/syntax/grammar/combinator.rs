//! What the grammar adds to chumsky: nodes, one-token lookahead and a depth limit.

use chumsky::Parser;
use chumsky::extra::Full;
use chumsky::input::InputRef;
use chumsky::primitive::{custom, just};

use super::fault::Fault;
use super::state::State;
use crate::lexer::{TokenKind, Tokens};
use crate::stack;
use crate::syntax::NodeKind;

pub type Extra<'t> = Full<Fault, State<'t>, ()>;
pub type ParserInput<'t, 'p> = InputRef<'t, 'p, &'t [TokenKind], Extra<'t>>;
pub type Parsed = Result<(), Fault>;

pub trait Rule<'t, Output = ()>: Parser<'t, &'t [TokenKind], Output, Extra<'t>> + Sized {
    /// Makes a node of what this rule reads.
    fn node(self, kind: NodeKind) -> impl Rule<'t> {
        custom(move |input| {
            let node = input.open_node();
            let parsed = input.check(&self);
            input.close_node(node, if parsed.is_ok() { kind } else { NodeKind::Error });
            parsed
        })
    }

    /// Counts towards the nesting limit. Every cycle in the grammar passes through this.
    fn nested(self) -> impl Rule<'t> {
        custom(move |input| {
            let at = input.position();
            if !input.state().descend(at) {
                return input.fail("less nesting");
            }
            let parsed = stack::with_room(|| input.check(&self));
            input.state().ascend();
            parsed
        })
    }

    /// Applies this rule if the next token is `first`, and otherwise reads nothing. Unlike
    /// `or_not`, it never backtracks.
    fn if_next(self, first: TokenKind) -> impl Rule<'t> {
        self.when(move |tokens, at| tokens.kind(at) == first)
    }

    /// Like [`if_next`](Self::if_next), for a keyword.
    fn if_keyword(self, word: &'static str) -> impl Rule<'t> {
        self.when(move |tokens, at| tokens.is_keyword(at, word))
    }

    fn when(self, applies: impl Fn(&Tokens, usize) -> bool) -> impl Rule<'t> {
        custom(move |input| {
            let at = input.position();
            if applies(&input.state().tokens, at) { input.check(&self) } else { Ok(()) }
        })
    }

    /// Repeats for as long as the next token is `first`.
    fn repeated_while(self, first: TokenKind) -> impl Rule<'t> {
        custom(move |input| {
            while input.next_kind() == first {
                input.check(&self)?;
            }
            Ok(())
        })
    }

    /// A comma-separated list of this rule, which may be empty.
    fn list(self) -> impl Rule<'t> {
        self.separated_by(just(TokenKind::Comma))
    }

    /// A comma-separated list of this rule, with at least one item.
    fn list1(self) -> impl Rule<'t> {
        self.separated_by(just(TokenKind::Comma)).at_least(1)
    }

    fn in_parens(self) -> impl Rule<'t> {
        self.delimited_by(just(TokenKind::LeftParen), just(TokenKind::RightParen)).ignored()
    }

    fn in_squares(self) -> impl Rule<'t> {
        self.delimited_by(just(TokenKind::LeftSquare), just(TokenKind::RightSquare)).ignored()
    }

    fn in_braces(self) -> impl Rule<'t> {
        self.delimited_by(just(TokenKind::LeftBrace), just(TokenKind::RightBrace)).ignored()
    }

    fn in_angles(self) -> impl Rule<'t> {
        self.delimited_by(just(TokenKind::Less), just(TokenKind::Greater)).ignored()
    }

    /// If the next token is `lead`, reads that token and then this rule. Otherwise reads nothing.
    fn after(self, lead: TokenKind) -> impl Rule<'t> {
        just(lead).then(self).if_next(lead)
    }
}

impl<'t, Output, P: Parser<'t, &'t [TokenKind], Output, Extra<'t>>> Rule<'t, Output> for P {}

/// One token that passes `test`. `label` names it in errors.
pub fn token_if<'t>(label: &'static str, test: impl Fn(&Tokens, usize) -> bool) -> impl Rule<'t> {
    custom(move |input| {
        let at = input.position();
        if !test(&input.state().tokens, at) {
            return input.fail(label);
        }
        input.skip();
        Ok(())
    })
}

pub fn token<'t>(kind: TokenKind) -> impl Rule<'t> {
    just(kind).ignored()
}

/// Any one token. It is used where the caller has already checked the kind of the next token.
pub fn seen<'t>() -> impl Rule<'t> {
    token_if("more input", |tokens, at| tokens.kind(at) != TokenKind::End)
}

/// Makes a node of the next token, whose kind the caller has already checked.
#[inline(always)]
pub fn leaf(input: &mut ParserInput, kind: NodeKind) -> Parsed {
    let at = input.position();
    input.state().nodes.push_leaf(at, kind);
    input.skip();
    Ok(())
}

/// One keyword. The argument includes backticks, so that it can serve as the label in errors.
pub fn keyword<'t>(quoted: &'static str) -> impl Rule<'t> {
    token_if(quoted, move |tokens, at| tokens.is_keyword(at, quoted.trim_matches('`')))
}

pub fn word<'t>(label: &'static str) -> impl Rule<'t> {
    token_if(label, |tokens, at| tokens.kind(at).is_word())
}

pub fn word_or_string<'t>(label: &'static str) -> impl Rule<'t> {
    token_if(label, |tokens, at| tokens.kind(at).is_word() || tokens.kind(at) == TokenKind::String)
}

/// Helpers for `custom` rules, which choose an alternative by looking at the next token.
pub trait Lookahead<'t> {
    /// The index of the next token.
    fn position(&mut self) -> usize;
    fn tokens(&mut self) -> Tokens<'t>;
    fn next_kind(&mut self) -> TokenKind;
    fn skip_to(&mut self, token: usize);
    fn open_node(&mut self) -> usize;
    fn close_node(&mut self, node: usize, kind: NodeKind);

    fn fail<T>(&mut self, label: &'static str) -> Result<T, Fault> {
        Err(Fault::expected(self.position(), label))
    }
}

impl<'t> Lookahead<'t> for ParserInput<'t, '_> {
    #[inline]
    fn position(&mut self) -> usize {
        *self.cursor().inner() + self.state().window.start
    }

    #[inline]
    fn tokens(&mut self) -> Tokens<'t> {
        self.state().tokens
    }

    #[inline]
    fn next_kind(&mut self) -> TokenKind {
        self.peek().unwrap_or(TokenKind::End)
    }

    fn skip_to(&mut self, token: usize) {
        // Written this way, the loop is optimised into one addition.
        while self.position() < token && self.next().is_some() {}
    }

    #[inline]
    fn open_node(&mut self) -> usize {
        let at = self.position();
        self.state().nodes.open(at)
    }

    #[inline]
    fn close_node(&mut self, node: usize, kind: NodeKind) {
        let at = self.position();
        self.state().nodes.close(node, kind, at);
    }
}
