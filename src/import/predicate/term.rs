//! Translates the C++ expressions that give a type, an attribute or a number.

use super::logic::Logic;
use super::syntax::Cpp;
use super::{Translator, builtin, unqualified};
use crate::import::class::ClassSort;
use crate::import::record::Record;

#[derive(Clone)]
pub struct Term<'a> {
    /// An expression of the notation, or a placeholder for the subject of a constraint.
    pub root: String,
    /// The functions and the `.parameters` that apply to it, innermost first.
    pub steps: Vec<String>,
    class: Class<'a>,
}

/// What a term has been cast to, which decides what its methods mean.
#[derive(Clone, Copy)]
enum Class<'a> {
    Builtin,
    /// An operand or a result, whose `getType` is the field itself.
    Value,
    Defined(Record<'a>),
    Unseen,
}

impl<'a> Term<'a> {
    pub fn new(root: impl Into<String>) -> Self {
        Term { root: root.into(), steps: Vec::new(), class: Class::Builtin }
    }

    fn then(mut self, steps: &[&str]) -> Self {
        self.steps.extend(steps.iter().copied().map(String::from));
        Term { class: Class::Builtin, ..self }
    }

    pub fn text(&self) -> String {
        self.steps.iter().fold(self.root.clone(), |inner, step| match step.starts_with('.') {
            true => inner + step,
            false => format!("{step}({inner})"),
        })
    }

    /// The condition that this term meets a constraint.
    pub fn meets(&self, constraint: Logic) -> Logic {
        self.steps.iter().rev().fold(constraint, |inner, step| inner.within(step)).about(&self.root)
    }

    pub fn is_builtin(&self) -> bool {
        matches!(self.class, Class::Builtin)
    }
}

impl<'a> Translator<'a, '_> {
    pub(super) fn term(&mut self, cpp: &Cpp) -> Option<Term<'a>> {
        match cpp {
            Cpp::Name(name, _) => match self.bound.iter().rev().find(|it| it.0 == *name) {
                Some((_, term)) => Some(term.clone()),
                None => self.field(name.strip_prefix('$')?),
            },
            Cpp::Number(number) => Some(Term::new(number.to_string())),
            Cpp::Index(list, index) => Some(item(self.term(list)?, &self.term(index)?)),
            Cpp::Binary(sign @ ("+" | "-" | "*" | "/" | "%"), both) => {
                let (left, right) = (self.term(&both[0])?.text(), self.term(&both[1])?.text());
                Some(Term::new(format!("({left} {sign} {right})")))
            }
            Cpp::Call(callee, arguments) => match &**callee {
                Cpp::Name(name, classes) => self.function(unqualified(name), classes, arguments),
                Cpp::Member(object, member) if let Cpp::Name(name, classes) = &**member => {
                    self.method(object, name, classes, arguments)
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn field(&self, name: &str) -> Option<Term<'a>> {
        let mut fields = self.op.arguments("arguments").chain(self.op.arguments("results"));
        let record = fields.find(|it| it.name == Some(name))?.record?;
        let class = if record.is("TypeConstraint") { Class::Value } else { Class::Builtin };
        (record.is("TypeConstraint") || record.is("Attr"))
            .then(|| Term { class, ..Term::new(format!("${name}")) })
    }

    /// The operand or result that an accessor such as `getLhsMask` gives.
    pub(super) fn accessed(&self, accessor: &str) -> Option<Term<'a>> {
        let mut fields = self.op.arguments("arguments").chain(self.op.arguments("results"));
        let name = fields.find_map(|it| it.name.filter(|name| is_accessor_of(accessor, name)))?;
        self.field(name).filter(|it| matches!(it.class, Class::Value))
    }

    fn function(&mut self, name: &str, classes: &[&str], arguments: &[Cpp]) -> Option<Term<'a>> {
        match (name, classes, arguments) {
            ("cast", [class], [subject]) => Some(self.cast(subject, class)?),
            ("static_cast", ["int64_t"], [number]) => self.term(number),
            ("getElementTypeOrSelf", [], [subject]) => {
                Some(self.term(subject)?.then(&["element_or_self"]))
            }
            ("getI1SameShape" | "getUnaryOpResultType", [], [subject]) => {
                Some(with_element(&self.term(subject)?, &Term::new("i1")))
            }
            ("IntegerType::get", [], [_, Cpp::Number(width @ 0..65536)]) => {
                Some(Term::new(format!("i{width}")))
            }
            (_, [], []) => self.accessed(name),
            _ => None,
        }
    }

    fn cast(&mut self, subject: &Cpp, name: &str) -> Option<Term<'a>> {
        let class = match self.op.class(name) {
            Some((ClassSort::Type | ClassSort::Attribute, record))
                if record.full_name().is_some() =>
            {
                Class::Defined(record)
            }
            _ if builtin::class(unqualified(name)).is_some() => Class::Builtin,
            _ => Class::Unseen,
        };
        Some(Term { class, ..self.term(subject)? })
    }

    fn method(
        &mut self,
        object: &Cpp,
        name: &str,
        classes: &[&str],
        arguments: &[Cpp],
    ) -> Option<Term<'a>> {
        if let Cpp::Name("$_op", _) = object {
            let list = if name.contains("Operand") { "operands" } else { "results" };
            return match (name, arguments) {
                ("getOperand" | "getResult", [Cpp::Number(index)]) => {
                    Some(Term { class: Class::Value, ..Term::new(format!("{list}[{index}]")) })
                }
                ("getNumOperands" | "getNumResults", []) => Some(Term::new(list).then(&["length"])),
                _ => None,
            };
        }
        if let ("cast", [class]) = (name, classes) {
            return self.cast(object, class);
        }
        let object = self.term(object)?;
        match (object.class, name, arguments) {
            (Class::Value, "getType" | "getTypes", []) => Some(object.then(&[])),
            (Class::Defined(record), _, []) => {
                let mut names = record.arguments("parameters").filter_map(|it| it.name);
                let parameter = names.find(|parameter| is_accessor_of(name, parameter))?;
                Some(object.then(&[&format!(".{parameter}")]))
            }
            (Class::Builtin, _, []) => Some(object.then(builtin::property(name)?)),
            (Class::Builtin, "getDimSize", [index]) => {
                Some(item(object.then(&["shape"]), &self.term(index)?))
            }
            (Class::Builtin, "clone", [element]) => {
                Some(with_element(&object, &self.term(element).filter(is_scalar_type)?))
            }
            (Class::Builtin, "cloneWith", [Cpp::List(shape), element]) if shape.is_empty() => {
                Some(with_element(&object, &self.term(element).filter(is_scalar_type)?))
            }
            _ => None,
        }
    }
}

fn is_scalar_type(term: &Term) -> bool {
    term.steps.is_empty() && term.root.starts_with('i')
}

fn with_element<'a>(shaped: &Term, element: &Term) -> Term<'a> {
    Term::new(format!("with_element({}, \"{}\")", shaped.text(), element.root))
}

fn item<'a>(list: Term<'a>, index: &Term) -> Term<'a> {
    match &*index.text() {
        "0" => list.then(&["first"]),
        index => Term::new(format!("{}[{index}]", list.text())),
    }
}

/// Whether ODS would name the accessor of this field or parameter so.
fn is_accessor_of(accessor: &str, name: &str) -> bool {
    accessor.strip_prefix("get").is_some_and(|it| it.eq_ignore_ascii_case(&name.replace('_', "")))
}
