//! The constraints after `is`, and in `constraint` declarations.

use super::Read;
use super::compiler::Compiler;
use super::condition::is_scalar_type;
use super::cursor::{Cursor, GrammarOffset, OpsToken};
use crate::diagnostic::closest;
use crate::dialect::{Class, Constraint, FormulaFunction, Kind, Sort};

impl<'a> Compiler<'a> {
    /// `index | vector & rank(1)`
    pub fn constraint(&mut self, cursor: &mut Cursor<'a>) -> Read<Constraint> {
        joined(cursor, "|", Constraint::Any, |cursor| {
            joined(cursor, "&", Constraint::All, |cursor| self.simple_constraint(cursor))
        })
    }

    fn simple_constraint(&mut self, cursor: &mut Cursor<'a>) -> Read<Constraint> {
        let token = cursor.token;
        self.nested(&cursor.clone(), |compiler| {
            Ok(match token {
                OpsToken::Word => compiler.named_constraint(cursor)?,
                OpsToken::String => Constraint::Literal(compiler.constant(cursor, &Kind::Any)?),
                OpsToken::Reference => compiler.defined(cursor)?,
                _ if cursor.is("(") => compiler.enclosed(cursor)?,
                _ if cursor.eat("[") => {
                    Constraint::Items(cursor.list_until("]", |it| compiler.constraint(it))?)
                }
                _ if starts_number(cursor) || cursor.clone().eat_signs("..") => range(cursor)?,
                _ if cursor.eat(".") => {
                    let name = cursor.take(OpsToken::Word, "the name of a parameter")?;
                    Constraint::Parameter(name.into(), Box::new(compiler.enclosed(cursor)?))
                }
                _ => return Err(cursor.expected("a constraint")),
            })
        })
    }

    fn enclosed(&mut self, cursor: &mut Cursor<'a>) -> Read<Constraint> {
        cursor.expect("(")?;
        let inner = self.constraint(cursor)?;
        cursor.expect(")")?;
        Ok(inner)
    }

    /// `!dialect.type`, `#dialect.attribute`
    fn defined(&mut self, cursor: &mut Cursor<'a>) -> Read<Constraint> {
        let (sigil, name) = cursor.text().split_at(1);
        let sort = if sigil == "!" { Sort::Type } else { Sort::Attribute };
        let (dialect, registry) = (name.split('.').next().unwrap_or(name), self.scope.registry);
        if registry.is_open(sort, dialect) || registry.has_replacement() {
            cursor.advance();
        } else {
            self.reference(cursor)?;
        }
        Ok(Constraint::Defined(sort, name.into()))
    }

    fn named_constraint(&mut self, cursor: &mut Cursor<'a>) -> Read<Constraint> {
        let (start, word) = (cursor.clone(), cursor.advance());
        let property = FormulaFunction::NAMES.iter().find(|it| it.0 == word && *it.1.1.end() == 1);
        Ok(match word {
            "unknown" => Constraint::Unknown,
            "not" => Constraint::Not(Box::new(self.simple_constraint(cursor)?)),
            "each" => Constraint::Each(Box::new(self.enclosed(cursor)?)),
            "case" | "flag" => {
                cursor.expect("(")?;
                let names = cursor.list_until(")", |cursor| cursor.name("a case"))?;
                match word {
                    "case" => Constraint::Case(names),
                    _ => Constraint::Any(names.into_iter().map(Constraint::Flag).collect()),
                }
            }
            _ if let Some((_, (function, _))) = property.filter(|_| cursor.is("(")) => {
                Constraint::Property(*function, Box::new(self.enclosed(cursor)?))
            }
            _ if is_scalar_type(word) => Constraint::Scalar(word.into()),
            _ if let Some((_, class)) = Class::NAMES.iter().find(|it| it.0 == word) => {
                Constraint::Class(*class)
            }
            _ => self.declared_constraint(&start)?,
        })
    }

    /// `Name`, or `dialect.Name`. The latter stands for C++, and is unknown until it is declared.
    fn declared_constraint(&mut self, name: &Cursor<'a>) -> Read<Constraint> {
        let outer = self.constraint_scope;
        let declares =
            |name| move |index: &'a super::Index| Some((index, index.constraints.get(name)?));
        let found: Option<(_, &'a GrammarOffset)> = match name.text().split_once('.') {
            Some((dialect, own)) => self.scope.registry.index_of(dialect).and_then(declares(own)),
            None => declares(name.text())(outer).or_else(|| self.scope.find(declares(name.text()))),
        };
        let Some((index, place)) = found else {
            if name.text().contains('.') {
                return Ok(Constraint::Unknown);
            }
            let declared = outer.constraints.keys().map(String::as_str);
            let near = closest(name.text(), declared.chain(Class::NAMES.iter().map(|it| it.0)));
            return Err(name.expected("a constraint").amend(|error| error.with_suggestion(near)));
        };
        let mut body = Cursor::at(place);
        self.constraint_scope = index;
        let constraint = self.constraint(&mut body);
        self.constraint_scope = outer;
        constraint.and_then(|constraint| body.expect(";").map(|()| constraint))
    }
}

/// One part, or several with `sign` between them.
fn joined<'a>(
    cursor: &mut Cursor<'a>,
    sign: &str,
    join: fn(Vec<Constraint>) -> Constraint,
    mut part: impl FnMut(&mut Cursor<'a>) -> Read<Constraint>,
) -> Read<Constraint> {
    let mut parts = vec![part(cursor)?];
    while cursor.eat(sign) {
        parts.push(part(cursor)?);
    }
    Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
}

fn starts_number(cursor: &Cursor) -> bool {
    cursor.token == OpsToken::Number || cursor.is("-")
}

/// `4`, `1..4`, `0..`, `..-1`
fn range(cursor: &mut Cursor) -> Read<Constraint> {
    let bound =
        |cursor: &mut Cursor| starts_number(cursor).then(|| cursor.signed_number()).transpose();
    let least = bound(cursor)?;
    let most = if cursor.eat_signs("..") { bound(cursor)? } else { least };
    Ok(Constraint::Range(least.unwrap_or(i128::MIN)..=most.unwrap_or(i128::MAX)))
}
