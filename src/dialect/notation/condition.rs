//! `require` statements, and the expressions in them.

use super::Read;
use super::compiler::Compiler;
use super::cursor::{Cursor, OpsToken};
use super::term::check_arity;
use crate::dialect::FormulaFunction::{self, *};
use crate::dialect::{Formula, Kind, Requirement, Role};
use crate::lexer::{TokenKind, string};

/// The operators that join two operands, from the loosest to the tightest. A longer sign comes before
/// one that it starts with.
const LEVELS: [&[(&str, FormulaFunction)]; 6] = [
    &[("implies", Implies)],
    &[("or", Or)],
    &[("and", And)],
    &[("==", Equal), ("!=", Unequal), ("<=", AtMost), ("<", Less), (">=", AtLeast), (">", Greater)],
    &[("+", Add), ("-", Subtract)],
    &[("*", Multiply), ("/", Divide), ("%", Remainder)],
];
/// The level of the comparisons, which is also that of `not` and `is`.
const COMPARISON: usize = 3;

const VALUES: [(&str, Option<Role>); 3] =
    [("operands", Some(Role::Operand)), ("results", Some(Role::Result)), ("values", None)];

impl<'a> Compiler<'a> {
    /// `require $lhs, $rhs is float;`, `require rank($x) == 2 else "needs a matrix";`
    pub fn requirement(&mut self, cursor: &mut Cursor<'a>) -> Read<()> {
        if cursor.eat("nothing") {
            self.definition.requirements.clear();
            return Ok(());
        }
        let (start, first) = (cursor.clone(), self.condition(cursor)?);
        let mut conditions = vec![first];
        if cursor.eat(",") {
            conditions.extend(cursor.list(|cursor| self.expression(cursor, COMPARISON + 1))?);
            cursor.expect("is")?;
            let constraint = self.constraint(cursor)?;
            let test = |subject| Formula::Is(Box::new(subject), constraint.clone());
            conditions = conditions.into_iter().map(test).collect();
        }
        if !conditions.iter().all(is_condition) {
            let error = start.error("this is a value, not a condition");
            return Err(error.amend(|it| it.with_help("test it with `is`, `==` or `has(…)`")));
        }
        let text = &cursor.file.text[start.span().start()..cursor.previous_span().end()];
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let message = cursor.eat("else").then(|| cursor.take(OpsToken::String, "a message"));
        let message = message.transpose()?.map(|it| string::spelled(it).into_owned());
        self.definition.requirements.extend(conditions.into_iter().map(|condition| Requirement {
            condition,
            text: text.clone(),
            message: message.clone(),
            is_imported: cursor.file.is_imported(),
        }));
        Ok(())
    }

    fn condition(&mut self, cursor: &mut Cursor<'a>) -> Read<Formula> {
        self.nested(&cursor.clone(), |compiler| compiler.expression(cursor, 0))
    }

    /// An expression whose operators are of this level of [`LEVELS`], or tighter.
    fn expression(&mut self, cursor: &mut Cursor<'a>, level: usize) -> Read<Formula> {
        let Some(operators) = LEVELS.get(level) else { return self.selection(cursor) };
        if level == COMPARISON && cursor.eat("not") {
            let negated = self.nested(&cursor.clone(), |it| it.expression(cursor, level))?;
            return Ok(Formula::Call(Not, vec![negated]));
        }
        let left = self.expression(cursor, level + 1)?;
        if level == COMPARISON && cursor.eat("is") {
            return Ok(Formula::Is(Box::new(left), self.constraint(cursor)?));
        }
        self.operators(cursor, left, operators, level)
    }

    /// A run of `and` or of `or` is one call. Any other operator nests one level deeper.
    fn operators(
        &mut self,
        cursor: &mut Cursor<'a>,
        left: Formula,
        operators: &[(&str, FormulaFunction)],
        level: usize,
    ) -> Read<Formula> {
        let Some(&(_, operator)) = operators.iter().find(|(sign, _)| cursor.eat_signs(sign)) else {
            return Ok(left);
        };
        if matches!(operator, And | Or) {
            let mut parts = vec![left, self.expression(cursor, level + 1)?];
            while cursor.eat(operators[0].0) {
                parts.push(self.expression(cursor, level + 1)?);
            }
            return Ok(Formula::Call(operator, parts));
        }
        if level == COMPARISON {
            let right = self.expression(cursor, level + 1)?;
            if operators.iter().any(|(sign, _)| cursor.clone().eat_signs(sign)) {
                return Err(cursor.error("comparisons cannot be chained; join them with `and`"));
            }
            return Ok(Formula::Call(operator, vec![left, right]));
        }
        self.nested(&cursor.clone(), |compiler| {
            let right = compiler.expression(cursor, level + usize::from(operator != Implies))?;
            let joined = Formula::Call(operator, vec![left, right]);
            compiler.operators(cursor, joined, operators, level)
        })
    }

    /// `shape($x)[0]`, `element($x).pointee`
    fn selection(&mut self, cursor: &mut Cursor<'a>) -> Read<Formula> {
        let whole = self.operand(cursor)?;
        self.selectors(cursor, whole)
    }

    fn selectors(&mut self, cursor: &mut Cursor<'a>, whole: Formula) -> Read<Formula> {
        let part = if cursor.eat("[") {
            let index = self.condition(cursor)?;
            cursor.expect("]")?;
            Formula::Call(Index, vec![whole, index])
        } else if cursor.eat(".") {
            let path = cursor.take(OpsToken::Word, "the name of a parameter")?;
            self.parameters(cursor, whole, path)?
        } else {
            return Ok(whole);
        };
        self.nested(&cursor.clone(), |compiler| compiler.selectors(cursor, part))
    }

    /// `path` has dots, since a word may.
    fn parameters(&mut self, cursor: &Cursor, whole: Formula, path: &str) -> Read<Formula> {
        let (name, rest) = path.split_once('.').unwrap_or((path, ""));
        let part = Formula::Parameter(Box::new(whole), name.into());
        match rest {
            "" => Ok(part),
            _ => self.nested(cursor, |compiler| compiler.parameters(cursor, part, rest)),
        }
    }

    fn operand(&mut self, cursor: &mut Cursor<'a>) -> Read<Formula> {
        let (token, text) = (cursor.token, cursor.text());
        Ok(match token {
            OpsToken::Variable => self.field_or_parameter(cursor)?,
            OpsToken::String => Formula::Literal(self.constant(cursor, &Kind::Any)?),
            _ if token == OpsToken::Number || text == "-" => {
                Formula::Number(cursor.signed_number()?)
            }
            _ if cursor.eat("(") => {
                let inner = self.condition(cursor)?;
                cursor.expect(")")?;
                inner
            }
            _ if cursor.eat("[") => {
                Formula::List(cursor.list_until("]", |cursor| self.condition(cursor))?)
            }
            _ if cursor.eat("unknown") => Formula::Unknown,
            // An empty conjunction is true.
            _ if cursor.eat("current") => match self.scope.own.is_replaced {
                true => Formula::Unknown,
                false => Formula::Call(And, Vec::new()),
            },
            _ if is_scalar_type(text) => Formula::Scalar(cursor.advance().into()),
            _ if let Some(&(_, role)) = VALUES.iter().find(|(word, _)| cursor.eat(word)) => {
                Formula::Values(role)
            }
            OpsToken::Word => {
                let (function, arity) = cursor.choose(FormulaFunction::NAMES, "a function")?;
                let start = cursor.clone();
                cursor.expect("(")?;
                let arguments = cursor.list_until(")", |cursor| self.condition(cursor))?;
                check_arity(&start, arity, arguments.len())?;
                Formula::Call(function, arguments)
            }
            _ => return Err(cursor.expected("a field, a number or a function")),
        })
    }

    /// `$pointer`, `$pointer.pointee`
    fn field_or_parameter(&mut self, cursor: &mut Cursor<'a>) -> Read<Formula> {
        let whole = &cursor.text()[1..];
        let find = |name| self.definition.fields.iter().position(|field| field.name == name);
        let (name, path) =
            whole.split_once('.').filter(|_| find(whole).is_none()).unwrap_or((whole, ""));
        // Another release's operation may lack a field that the built-in rules name.
        let may_be_gone = self.replaced_fields.iter().any(|it| it == name)
            || (cursor.file.is_embedded() && self.scope.registry.has_replacement());
        let field = match find(name) {
            Some(field) if !self.definition.fields[field].is_local => Formula::Field(field),
            None if !may_be_gone => {
                return self.variable(cursor).map(|it| Formula::Field(it.field));
            }
            _ => Formula::Unknown,
        };
        cursor.advance();
        if path.is_empty() { Ok(field) } else { self.parameters(cursor, field, path) }
    }
}

pub fn is_scalar_type(word: &str) -> bool {
    use TokenKind::{FloatType, Index, IntegerType};
    word == "none" || matches!(TokenKind::of(word), Some(IntegerType | FloatType | Index))
}

fn is_condition(expression: &Formula) -> bool {
    match expression {
        Formula::Call(Not | And | Or | Implies, parts) => parts.iter().all(is_condition),
        Formula::Call(function, _) => function.is_condition(),
        _ => matches!(expression, Formula::Is(..) | Formula::Unknown),
    }
}
