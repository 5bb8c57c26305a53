//! Says in words why a requirement is false.

use super::{Datum, Evaluator};
use crate::diagnostic::{one_of, quoted};
use crate::dialect::FormulaFunction::{self, *};
use crate::dialect::{Class, Constraint, FieldId, Formula, Role};
use crate::ir::Attribute;

/// A message shows no more items of a list than this.
const MOST_SHOWN: usize = 8;

/// Prints an attribute or a type for a message, in backticks. `ir` cannot import the printer.
pub type Show = fn(Attribute) -> String;

struct Wording<'e, 'a> {
    evaluator: &'e Evaluator<'a>,
    show: Show,
}

impl<'a> Evaluator<'a> {
    /// Words why `cause` is false, and names the fields among `premises` that make it apply.
    pub(super) fn word(&self, cause: &Formula, premises: &[FieldId], show: Show) -> Option<String> {
        let problem = Wording { evaluator: self, show }.condition(cause)?;
        let names = premises.iter().map(|&field| quoted(&self.form.definition.fields[field].name));
        Some(match &Vec::from_iter(names)[..] {
            [] => problem,
            names => format!("{problem} (because of {})", names.join(" and ")),
        })
    }
}

impl<'a> Wording<'_, 'a> {
    fn condition(&self, condition: &Formula) -> Option<String> {
        let evaluator = self.evaluator;
        let (function, arguments) = match condition {
            Formula::Is(subject, constraint) => {
                let (name, value) = (self.name(subject), evaluator.evaluate(subject));
                let each = Constraint::Each(Box::new(constraint.clone()));
                let is_each = evaluator.tested_items(&value, constraint).is_some();
                return Some(self.unmet(&name, &value, if is_each { &each } else { constraint }));
            }
            Formula::Call(Has, only) => {
                let its = if matches!(only[0], Formula::Field(_)) { "its " } else { "" };
                return Some(format!("needs {its}{}", self.name(&only[0])));
            }
            Formula::Call(Not, only) if let Formula::Call(Has, field) = &only[0] => {
                return Some(format!("cannot have {}", self.name(&field[0])));
            }
            Formula::Call(function, arguments) => (*function, arguments),
            _ => return None,
        };
        let wanted = Some(self.phrase(function, arguments)).filter(|it| !it.is_empty())?;
        let variable = arguments.iter().filter(|it| !is_constant(it));
        let found = Vec::from_iter(variable.map(|it| self.value(&evaluator.evaluate(it))));
        Some(match (function, &found[..]) {
            (Equal | Unequal | Less | AtMost | Greater | AtLeast, [own, other]) => {
                format!("needs {wanted}, which is {other}, but has {own}")
            }
            _ => format!("needs {wanted}, but has {}", found.join(" and ")),
        })
    }

    /// Narrows a constraint to the part that the value comes closest to meeting.
    fn unmet(&self, name: &str, value: &Datum<'a>, constraint: &Constraint) -> String {
        let evaluator = self.evaluator;
        let fails = |value: &Datum<'a>, it: &Constraint| evaluator.meets(value, it) == Some(false);
        match constraint {
            Constraint::All(parts) if let Some(part) = parts.iter().find(|it| fails(value, it)) => {
                self.unmet(name, value, part)
            }
            Constraint::Any(parts) if let Some(only) = self.nearest(value, parts) => {
                self.unmet(name, value, only)
            }
            Constraint::Property(function, inner) => {
                let part = evaluator.call(*function, std::slice::from_ref(value));
                self.unmet(&function.phrase().replacen('_', name, 1), &part, inner)
            }
            Constraint::Parameter(parameter, inner) => {
                let part = evaluator.parameter(value, parameter);
                self.unmet(&format!("the `{parameter}` of {name}"), &part, inner)
            }
            Constraint::Each(inner)
                if let Some(item) =
                    evaluator.items(value).into_iter().flatten().find(|it| fails(it, inner)) =>
            {
                self.unmet(&format!("each of {name}"), &item, inner)
            }
            Constraint::Not(inner) => {
                format!(
                    "needs {name} not to be {}, but has {}",
                    self.members(inner),
                    self.value(value)
                )
            }
            _ => format!(
                "needs {name} to be {}, but has {}",
                self.members(constraint),
                self.value(value)
            ),
        }
    }

    /// The only alternative whose first part the value meets.
    fn nearest<'c>(
        &self,
        value: &Datum<'a>,
        alternatives: &'c [Constraint],
    ) -> Option<&'c Constraint> {
        let mut near = alternatives.iter().filter(|it| self.starts_well(value, it));
        near.next().filter(|_| near.next().is_none())
    }

    fn starts_well(&self, value: &Datum<'a>, constraint: &Constraint) -> bool {
        match constraint {
            Constraint::All(parts) => self.starts_well(value, &parts[0]),
            Constraint::Any(parts) => parts.iter().any(|it| self.starts_well(value, it)),
            Constraint::Unknown => false,
            _ => self.evaluator.meets(value, constraint) != Some(false),
        }
    }

    /// A noun phrase for the members of a constraint.
    fn members(&self, constraint: &Constraint) -> String {
        match constraint {
            Constraint::Class(class) => class.noun().into(),
            Constraint::Scalar(name) => quoted(name),
            Constraint::Literal(id) => self.name(&Formula::Literal(*id)),
            Constraint::Defined(sort, name) => format!("a `{}{name}`", sort.sigil()),
            Constraint::Range(range) => match (*range.start(), *range.end()) {
                (i128::MIN, most) => format!("at most {most}"),
                (least, i128::MAX) => format!("at least {least}"),
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("from {least} to {most}"),
            },
            Constraint::Case(names) => one_of(&Vec::from_iter(names.iter().map(|it| quoted(it)))),
            Constraint::Flag(name) => format!("flags with {}", quoted(name)),
            Constraint::Items(items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(|it| self.members(it))).join(", "))
            }
            Constraint::Not(inner) if matches!(**inner, Constraint::Class(Class::Builtin)) => {
                "one of another dialect".into()
            }
            Constraint::Not(inner) => format!("not {}", self.members(inner)),
            Constraint::Property(function, inner) => {
                let part = function.phrase().replacen('_', "it", 1);
                format!("such that {part} is {}", self.members(inner))
            }
            Constraint::All(parts) if matches!(parts[0], Constraint::Any(_)) => {
                self.members(&parts[0])
            }
            Constraint::All(parts) => suitable(&self.members(&parts[0])),
            Constraint::Any(_) => {
                let mut nouns = Vec::new();
                self.alternatives(constraint, &mut nouns);
                one_of(&nouns)
            }
            Constraint::Unknown | Constraint::Each(_) | Constraint::Parameter(..) => {
                "a suitable value".into()
            }
        }
    }

    fn alternatives(&self, constraint: &Constraint, nouns: &mut Vec<String>) {
        match constraint {
            Constraint::Any(parts) => parts.iter().for_each(|part| self.alternatives(part, nouns)),
            _ if is_unknown(constraint) => {}
            _ => nouns.extend(Some(self.members(constraint)).filter(|it| !nouns.contains(it))),
        }
    }

    fn name(&self, expression: &Formula) -> String {
        match expression {
            Formula::Field(field) => quoted(&self.evaluator.form.definition.fields[*field].name),
            Formula::Values(Some(Role::Operand)) => "its operands".into(),
            Formula::Values(Some(_)) => "its results".into(),
            Formula::Values(None) => "its operands and results".into(),
            Formula::Parameter(whole, name) => format!("the `{name}` of {}", self.name(whole)),
            Formula::Call(Length, list)
                if let [Formula::Field(field)] = list[..]
                    && self.evaluator.form.definition.fields[field].is_list() =>
            {
                format!("the number of {}", self.name(&list[0]))
            }
            Formula::Call(Index, both) if let [list, Formula::Number(index @ 0..)] = &both[..] => {
                self.item(list, *index)
            }
            Formula::Call(First, only) => self.item(&only[0], 0),
            Formula::Call(function, arguments) => self.phrase(*function, arguments),
            Formula::List(items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(|it| self.name(it))).join(", "))
            }
            _ => self.value(&self.evaluator.evaluate(expression)),
        }
    }

    fn item(&self, list: &Formula, index: i128) -> String {
        match list {
            Formula::Call(Shape, shaped) => {
                format!("dimension {index} of {}", self.name(&shaped[0]))
            }
            _ => format!("item {index} of {}", self.name(list)),
        }
    }

    /// The function's phrase with the names of its arguments. The last `_` takes all that are left.
    fn phrase(&self, function: FormulaFunction, arguments: &[Formula]) -> String {
        let mut pieces = function.phrase().split('_').peekable();
        let mut text = String::from(pieces.next().unwrap_or_default());
        let fields = &self.evaluator.form.definition.fields;
        let mut names = arguments.iter().map(|argument| match (function, argument) {
            (Equal | Unequal | Same, &Formula::Field(field)) if fields[field].role.has_types() => {
                format!("the type of {}", self.name(argument))
            }
            _ => self.name(argument),
        });
        while let Some(piece) = pieces.next() {
            let count = if pieces.peek().is_some() { 1 } else { usize::MAX };
            text += &Vec::from_iter(names.by_ref().take(count)).join(" and ");
            text += piece;
        }
        text
    }

    fn value(&self, value: &Datum<'a>) -> String {
        let context = self.evaluator.context;
        match &*self.evaluator.plain(value) {
            Datum::Unknown | Datum::Region(_) => "something unknown".into(),
            Datum::Absent => "none".into(),
            Datum::Truth(truth) => truth.to_string(),
            Datum::Number(number) => number.to_string(),
            Datum::Dynamic => "?".into(),
            Datum::Type(ty) => (self.show)(Attribute { context, id: context.type_attribute(*ty) }),
            Datum::Case(cases, value) => quoted(&cases.spelling(*value).unwrap_or_default()),
            // The type of a dense literal may be what is wrong with it.
            _ if let Datum::Attribute(id) = *value
                && context.attribute(id).ty().is_some() =>
            {
                (self.show)(Attribute { context, id })
            }
            Datum::Attribute(id) => (self.show)(Attribute { context, id: *id }),
            Datum::List(items) => {
                let shown = items.iter().take(MOST_SHOWN).map(|item| match *item {
                    Datum::Attribute(id) if context.as_array(id).is_some() => {
                        (self.show)(Attribute { context, id })
                    }
                    _ => self.value(item),
                });
                let more = (items.len() > MOST_SHOWN).then(|| "…".into());
                format!("[{}]", Vec::from_iter(shown.chain(more)).join(", "))
            }
        }
    }
}

/// Whether nothing can be said of a constraint's members, as of `unknown & not builtin`.
fn is_unknown(constraint: &Constraint) -> bool {
    match constraint {
        Constraint::All(parts) => is_unknown(&parts[0]),
        _ => matches!(constraint, Constraint::Unknown),
    }
}

fn is_constant(expression: &Formula) -> bool {
    match expression {
        Formula::List(items) => items.iter().all(is_constant),
        _ => matches!(expression, Formula::Number(_) | Formula::Scalar(_) | Formula::Literal(_)),
    }
}

/// "a vector" as "a suitable vector".
fn suitable(noun: &str) -> String {
    let bare = noun.strip_prefix("a ").or_else(|| noun.strip_prefix("an "));
    let bare = bare.filter(|bare| !bare.starts_with("suitable"));
    bare.map_or_else(|| noun.into(), |bare| format!("a suitable {bare}"))
}
