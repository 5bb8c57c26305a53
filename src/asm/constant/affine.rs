//! Parses affine expressions by operator precedence. The syntax tree holds them as flat tokens.

use rustc_hash::FxHashMap;

use super::{Constants, ReadResult, fail};
use crate::diagnostic::Code;
use crate::ir::RawAttributeId;
use crate::ir::constant::{AffineMap, AttributeData, Context, Expression, ExpressionId, Operator};
use crate::lexer::string;
use crate::lexer::{TokenKind::*, Tokens};
use crate::syntax::{Node, NodeKind};

struct AffineReader<'a> {
    context: &'a Context,
    tokens: Tokens<'a>,
    at: usize,
    /// Keyed by name, result index (the `#1` of `%pair#1`), and whether the name is in `symbol(…)`.
    variables: FxHashMap<(&'a str, &'a str, bool), Expression>,
    /// The token indices of the values used as dimensions, and of the values used as symbols.
    operands: [Vec<u32>; 2],
    /// Whether `%x` and `symbol(%x)` are separate variables. Otherwise the first use decides.
    keeps_apart: bool,
}

/// Affine expressions over SSA values, as in `[%i + 1, symbol(%n)]`: the map, the token index of
/// each operand, and the number of results in each `min(…)` or `max(…)` group.
pub struct Access {
    pub map: AffineMap,
    pub operands: Vec<u32>,
    pub groups: Vec<i128>,
}

impl<'a> Constants<'a> {
    fn reader(&self, node: Node<'a>, at: usize, keeps_apart: bool) -> AffineReader<'a> {
        let (variables, operands) = Default::default();
        AffineReader {
            context: self.context,
            tokens: node.tokens(),
            at,
            variables,
            operands,
            keeps_apart,
        }
    }

    pub(super) fn affine(&self, node: Node<'a>) -> ReadResult<AttributeData> {
        let declared = node.children().next().map_or(0..0, Node::range);
        let first_result = declared.end + 2; // Past `-> (` or `: (`.
        let (mut reader, mut counts, mut is_symbol) =
            (self.reader(node, first_result, false), [0; 2], false);
        for at in declared {
            is_symbol |= reader.tokens.kind(at) == LeftSquare;
            if reader.tokens.kind(at).is_word() {
                reader.variables.insert(
                    (reader.tokens.text(at), "", false),
                    variable(is_symbol, counts[usize::from(is_symbol)]),
                );
                counts[usize::from(is_symbol)] += 1;
            }
        }
        let (mut map, mut equalities) = (
            AffineMap { dimensions: counts[0], symbols: counts[1], results: Vec::new() },
            Vec::new(),
        );
        let end = node.range().end - if node.first_kind() == LeftParen { 1 } else { 2 };
        while reader.at < end {
            let mut result = reader.sum()?;
            if node.kind() == NodeKind::AffineSet {
                let comparison = reader.tokens.kind(reader.at);
                reader.at += 2;
                let right = reader.sum()?;
                result = if comparison == Less {
                    reader.subtract(right, result)
                } else {
                    reader.subtract(result, right)
                };
                equalities.push(comparison == Equal);
            }
            map.results.push(result);
            reader.at += 1;
        }
        if node.kind() == NodeKind::AffineMap {
            return Ok(AttributeData::AffineMap(map));
        }
        if map.results.is_empty() {
            map.results.push(self.context.intern_expression(Expression::Constant(0)));
            equalities.push(true);
        }
        Ok(AttributeData::IntegerSet(map, equalities.into()))
    }

    /// The map whose one result is the expression `node`, over the named dimensions and symbols.
    pub(super) fn expression(
        &self,
        node: Node<'a>,
        names: [&[RawAttributeId]; 2],
    ) -> ReadResult<RawAttributeId> {
        let mut reader = self.reader(node, node.first_token(), false);
        for (is_symbol, names) in [false, true].into_iter().zip(names) {
            for (index, &name) in (0..).zip(names) {
                let name = str::from_utf8(self.context.bytes(name)).unwrap_or_default();
                reader.variables.insert((name, "", false), variable(is_symbol, index));
            }
        }
        let [dimensions, symbols] = names.map(|names| names.len() as u32);
        let map = AffineMap { dimensions, symbols, results: vec![reader.sum()?] };
        Ok(self.context.intern(AttributeData::AffineMap(map)))
    }

    pub(super) fn access(&self, node: Node<'a>, keyword: Option<&str>) -> ReadResult<Access> {
        let (mut reader, mut results, mut groups) =
            (self.reader(node, node.first_token(), keyword.is_some()), Vec::new(), Vec::new());
        while reader.at < node.range().end {
            let (before, mut end) = (results.len(), reader.at + 1);
            let is_group =
                keyword.is_some_and(|keyword| reader.tokens.is_keyword(reader.at, keyword));
            if is_group {
                (end, reader.at) = (reader.tokens.closer_of(reader.at + 1), reader.at + 2);
            }
            while reader.at < end {
                results.push(reader.sum()?);
                reader.at += 1;
            }
            reader.at = if is_group { end + 2 } else { reader.at };
            groups.push((results.len() - before) as i128);
        }
        let [dimensions, symbols] = reader.operands.each_ref().map(|tokens| tokens.len() as u32);
        Ok(Access {
            map: AffineMap { dimensions, symbols, results },
            operands: reader.operands.concat(),
            groups,
        })
    }
}

fn variable(is_symbol: bool, index: u32) -> Expression {
    if is_symbol { Expression::Symbol(index) } else { Expression::Dimension(index) }
}

impl AffineReader<'_> {
    fn subtract(&self, left: ExpressionId, right: ExpressionId) -> ExpressionId {
        self.context.combine(
            Operator::Add,
            left,
            self.context.by_constant(Operator::Multiply, right, -1),
        )
    }

    fn sum(&mut self) -> ReadResult<ExpressionId> {
        let mut sum = self.product()?;
        while let sign @ (Plus | Minus) = self.tokens.kind(self.at) {
            self.at += 1;
            let term = self.product()?;
            sum = if sign == Plus {
                self.context.combine(Operator::Add, sum, term)
            } else {
                self.subtract(sum, term)
            };
        }
        Ok(sum)
    }

    fn product(&mut self) -> ReadResult<ExpressionId> {
        let mut product = self.operand()?;
        loop {
            let (at, context) = (self.at, self.context);
            let operator = match self.tokens.text(at) {
                "*" => Operator::Multiply,
                "mod" => Operator::Modulo,
                "floordiv" => Operator::FloorDivide,
                "ceildiv" => Operator::CeilDivide,
                _ => return Ok(product),
            };
            self.at += 1;
            let factor = self.operand()?;
            if context.has_dimensions(factor)
                && (operator != Operator::Multiply || context.has_dimensions(product))
            {
                return fail(
                    Code::InvalidAttribute,
                    self.tokens.span(at),
                    "this is not affine: it needs a constant or a symbol here",
                );
            }
            product = context.combine(operator, product, factor);
        }
    }

    fn operand(&mut self) -> ReadResult<ExpressionId> {
        let (at, tokens) = (self.at, self.tokens);
        self.at += 1;
        let leaf = match tokens.kind(at) {
            Minus => {
                return crate::stack::with_room(|| self.operand())
                    .map(|it| self.context.by_constant(Operator::Multiply, it, -1));
            }
            LeftParen => return crate::stack::with_room(|| self.sum()).inspect(|_| self.at += 1),
            Integer => string::unsigned(tokens.text(at))
                .and_then(|value| value.try_into().ok())
                .map(Expression::Constant),
            ValueName => Some(self.value(at, false)),
            Word if tokens.kind(at + 1) == LeftParen && tokens.kind(at + 2) == ValueName => {
                let symbol = self.value(at + 2, true);
                self.at += 1;
                Some(symbol)
            }
            _ => self.variables.get(&(tokens.text(at), "", false)).copied(),
        };
        match leaf {
            Some(leaf) => Ok(self.context.intern_expression(leaf)),
            None if tokens.kind(at) == Integer => fail(
                Code::InvalidAttribute,
                tokens.span(at),
                "this constant is too large for an index",
            ),
            None => {
                fail(Code::UndefinedName, tokens.span(at), "this is no dimension or symbol here")
            }
        }
    }

    fn value(&mut self, at: usize, is_symbol: bool) -> Expression {
        let index = (self.tokens.kind(at + 1) == HashNumber).then(|| self.tokens.text(at + 1));
        self.at = at + 1 + usize::from(index.is_some());
        let key = (self.tokens.text(at), index.unwrap_or("#0"), is_symbol && self.keeps_apart);
        *self.variables.entry(key).or_insert_with(|| {
            let operands = &mut self.operands[usize::from(is_symbol)];
            operands.push(at as u32);
            variable(is_symbol, operands.len() as u32 - 1)
        })
    }
}
