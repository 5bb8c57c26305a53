//! Parses the C++ expressions of ODS's predicates: calls, casts, comparisons, logic and lambdas of one
//! `return`.

use logos::Logos;

/// Real predicates nest about a third as deep.
const DEEPEST: usize = 200;

/// The binary operators, from the loosest to the tightest.
const LEVELS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];

#[derive(Debug)]
pub enum Cpp<'a> {
    /// A path such as `llvm::isa`, with its template arguments, or a placeholder such as `$_self`.
    Name(&'a str, Vec<&'a str>),
    Number(i128),
    /// With its quotes.
    String(&'a str),
    List(Vec<Cpp<'a>>),
    Call(Box<Cpp<'a>>, Vec<Cpp<'a>>),
    /// The object, and the member as a [`Cpp::Name`].
    Member(Box<Cpp<'a>>, Box<Cpp<'a>>),
    Index(Box<Cpp<'a>>, Box<Cpp<'a>>),
    Not(Box<Cpp<'a>>),
    /// A run of operands with one operator. Only `&&` and `||` have more than two.
    Binary(&'a str, Vec<Cpp<'a>>),
    /// The name of the only parameter, and what is returned.
    Lambda(&'a str, Box<Cpp<'a>>),
}

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"\s+")]
#[logos(skip r"/\*[^*]*\*/")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
enum Token {
    #[regex(r"(::)?[$A-Za-z_][A-Za-z0-9_]*(::[A-Za-z_][A-Za-z0-9_]*)*")]
    Name,
    #[regex("[0-9]+")]
    Number,
    #[regex(r#""[^"\\\n]*""#)]
    String,
    #[regex(r"&&|\|\||[=!<>]=|[-+*/%!<>&=,.;(){}\[\]]")]
    Sign,
}

struct Parser<'a> {
    tokens: Vec<(Token, &'a str)>,
    next: usize,
    depth: usize,
}

/// `None` for any other C++.
pub fn parse(text: &str) -> Option<Cpp<'_>> {
    let tokens = Token::lexer(text).spanned().map(|(token, span)| Some((token.ok()?, &text[span])));
    let mut parser = Parser { tokens: tokens.collect::<Option<_>>()?, next: 0, depth: 0 };
    parser.expression().filter(|_| parser.next == parser.tokens.len())
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        self.tokens.get(self.next).map_or("", |token| token.1)
    }

    fn advance(&mut self) -> Option<(Token, &'a str)> {
        self.next += 1;
        self.tokens.get(self.next - 1).copied()
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek() == text;
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    /// Counts one more level of the tree.
    fn descend(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth < DEEPEST).then_some(())
    }

    fn expression(&mut self) -> Option<Cpp<'a>> {
        crate::stack::with_room(|| self.binary(0))
    }

    fn binary(&mut self, level: usize) -> Option<Cpp<'a>> {
        let outer = self.depth;
        let mut left = if level < LEVELS.len() { self.binary(level + 1) } else { self.postfix() }?;
        while let Some(&sign) =
            LEVELS.get(level).and_then(|signs| signs.iter().find(|it| self.eat(it)))
        {
            let right = self.binary(level + 1)?;
            match &mut left {
                Cpp::Binary(same @ ("&&" | "||"), operands) if *same == sign => {
                    operands.push(right)
                }
                _ => left = self.descend().map(|()| Cpp::Binary(sign, vec![left, right]))?,
            }
        }
        self.depth = outer;
        Some(left)
    }

    fn postfix(&mut self) -> Option<Cpp<'a>> {
        self.descend()?;
        if self.eat("!") {
            return Some(Cpp::Not(Box::new(self.postfix()?)));
        }
        let mut whole = self.primary()?;
        loop {
            whole = if self.eat("(") {
                Cpp::Call(Box::new(whole), self.list(")")?)
            } else if self.eat(".") {
                Cpp::Member(Box::new(whole), Box::new(self.primary()?))
            } else if self.eat("[") {
                Cpp::Index(Box::new(whole), Box::new(self.list("]")?.pop()?))
            } else {
                return Some(whole);
            };
            self.descend()?;
        }
    }

    fn primary(&mut self) -> Option<Cpp<'a>> {
        Some(match self.advance()? {
            (Token::Name, name) => Cpp::Name(name, self.template_arguments().unwrap_or_default()),
            (Token::Number, digits) => Cpp::Number(digits.parse::<u64>().ok()?.into()),
            (Token::String, text) => Cpp::String(text),
            (_, "-") => Cpp::Number(-i128::from(self.advance()?.1.parse::<u64>().ok()?)),
            (_, "(") => self.expression().filter(|_| self.eat(")"))?,
            (_, "{") => Cpp::List(self.list("}")?),
            (_, "[") => self.lambda()?,
            _ => return None,
        })
    }

    /// `<A, B>`, if a call follows.
    fn template_arguments(&mut self) -> Option<Vec<&'a str>> {
        let rest = &self.tokens[self.next..];
        (rest.first()?.1 == "<").then_some(())?;
        let inside = rest[1..].iter().take_while(|it| it.0 == Token::Name || it.1 == ",");
        let end = 1 + inside.clone().count();
        (rest.get(end)?.1 == ">" && rest.get(end + 1)?.1 == "(").then_some(())?;
        self.next += end + 1;
        Some(inside.filter(|it| it.0 == Token::Name).map(|it| it.1).collect())
    }

    /// What follows the `[` of `[&](Type t) { return …; }`.
    fn lambda(&mut self) -> Option<Cpp<'a>> {
        _ = self.eat("&") || self.eat("=");
        self.expect("]").and_then(|()| self.expect("("))?;
        let mut parameter = "";
        while !self.eat(")") {
            parameter = self.advance().filter(|it| it.1 != ",")?.1;
        }
        self.expect("{").and_then(|()| self.expect("return"))?;
        let body = self.expression()?;
        self.expect(";").and_then(|()| self.expect("}"))?;
        Some(Cpp::Lambda(parameter, Box::new(body)))
    }

    fn list(&mut self, closer: &str) -> Option<Vec<Cpp<'a>>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(self.expression()?);
            (self.eat(",") || self.peek() == closer).then_some(())?;
        }
        Some(items)
    }
}
