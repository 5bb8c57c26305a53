//! Translates the C++ expressions that give a truth.

use super::logic::Logic;
use super::syntax::Cpp;
use super::term::Term;
use super::{NAMED, Translator, builtin, unqualified};
use crate::dialect::Registry;
use crate::import::class::ClassSort;
use crate::import::cpp;

const SIGNS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl<'a> Translator<'a, '_> {
    pub(super) fn condition(&mut self, cpp: &Cpp) -> Logic {
        let known = crate::stack::with_room(|| match cpp {
            Cpp::Name("true", _) => Some(Logic::TRUE),
            Cpp::Not(inner) => Some(self.condition(inner).negated()),
            Cpp::Binary("&&", parts) => Some(Logic::all(parts.iter().map(|it| self.condition(it)))),
            Cpp::Binary("||", parts) => Some(Logic::any(parts.iter().map(|it| self.condition(it)))),
            Cpp::Binary(sign, both) => self.comparison(&both[0], sign, &both[1]),
            Cpp::Call(callee, arguments) => self.call(callee, arguments),
            // An item of an array is tested for null.
            Cpp::Name(name, _)
                if self
                    .bound
                    .iter()
                    .any(|it| it.0 == *name && it.1.root == *name && *name != "$_self") =>
            {
                Some(Logic::TRUE)
            }
            _ => None,
        });
        known.unwrap_or(Logic::Unknown)
    }

    fn comparison(&mut self, left: &Cpp, sign: &str, right: &Cpp) -> Option<Logic> {
        let sign = SIGNS.into_iter().find(|it| *it == sign)?;
        if let (Some(left), "==", Some(right)) = (self.presence(left), sign, self.presence(right)) {
            return Some(Logic::Relation(left, sign, right));
        }
        let subject = self.term(left)?;
        let constraint = match (sign, right) {
            ("<", Cpp::Number(bound)) => Logic::Word(format!("..{}", bound - 1)),
            ("<=", Cpp::Number(bound)) => Logic::Word(format!("..{bound}")),
            (">", Cpp::Number(bound)) => Logic::Word(format!("{}..", bound + 1)),
            (">=", Cpp::Number(bound)) => Logic::Word(format!("{bound}..")),
            ("==", _) if let Some(constant) = self.constant(right) => constant,
            ("!=", _) if let Some(constant) = self.constant(right) => constant.negated(),
            _ => return Some(Logic::Relation(subject.text(), sign, self.term(right)?.text())),
        };
        Some(subject.meets(constraint))
    }

    /// `getMask()` or `bool(getMask())`, as `has($mask)`.
    fn presence(&self, cpp: &Cpp) -> Option<String> {
        let Cpp::Call(callee, arguments) = cpp else { return None };
        match (&**callee, &arguments[..]) {
            (Cpp::Name("bool", _), [Cpp::Call(callee, none)]) if none.is_empty() => {
                self.has(callee)
            }
            _ => None,
        }
    }

    fn has(&self, accessor: &Cpp) -> Option<String> {
        let Cpp::Name(name, _) = accessor else { return None };
        Some(format!("has({})", self.accessed(name)?.root))
    }

    /// The constraint that only this number, string, case or list meets.
    fn constant(&self, cpp: &Cpp) -> Option<Logic> {
        Some(Logic::Word(match cpp {
            Cpp::Number(number) => number.to_string(),
            Cpp::String(text) => format!("case({text})"),
            Cpp::Name(path, _) => {
                let (class, symbol) = path.rsplit_once("::")?;
                let mut cases = self.op.class_of(ClassSort::Enum, class)?.records("enumerants");
                let case = cases.find(|it| it.text("symbol") == symbol)?;
                format!("case({})", crate::import::item::name(case.text("str")))
            }
            _ => {
                let items = items(cpp)?.iter().map(|it| Some(self.constant(it)?.to_string()));
                format!("[{}]", items.collect::<Option<Vec<_>>>()?.join(", "))
            }
        }))
    }

    fn call(&mut self, callee: &Cpp, arguments: &[Cpp]) -> Option<Logic> {
        match (callee, arguments) {
            (Cpp::Name(name, classes), [subject]) if unqualified(name) == "isa" => {
                self.is_instance(subject, classes)
            }
            (Cpp::Name(name, _), _) => self.function_test(callee, name, arguments),
            (Cpp::Member(object, member), _) if let Cpp::Name(name, classes) = &**member => {
                self.method_test(object, name, classes, arguments)
            }
            (Cpp::Lambda(parameter, body), [argument]) => {
                let argument = self.term(argument)?;
                Some(self.with_bound(parameter, argument, body))
            }
            (Cpp::Call(functor, _), [left, right])
                if matches!(**functor, Cpp::Name("std::equal_to", _)) =>
            {
                self.comparison(right, "==", left)
            }
            _ => None,
        }
    }

    fn function_test(&mut self, callee: &Cpp, name: &str, arguments: &[Cpp]) -> Option<Logic> {
        match (unqualified(name), arguments) {
            (NAMED, [Cpp::String(predicate), subject]) => {
                let constraint = self.named(predicate.trim_matches('"'))?;
                Some(self.term(subject)?.meets(constraint))
            }
            ("all_of", [list, Cpp::Lambda(parameter, body)]) => {
                let each = self.with_bound(parameter, Term::new(*parameter), body);
                Some(self.term(list)?.meets(each.into_constraint(parameter).within("each")))
            }
            ("is_contained", [list, subject]) => {
                let choices =
                    items(list)?.iter().map(|it| self.constant(it)).collect::<Option<Vec<_>>>()?;
                Some(self.term(subject)?.meets(Logic::any(choices)))
            }
            ("equal", [left, right]) => self.comparison(right, "==", left),
            ("isStrided", [subject]) => Some(self.term(subject)?.meets(Logic::word("strided"))),
            (_, []) => self.has(callee).map(Logic::Test),
            ("bool", _) => None,
            (_, [subject]) => Some(self.term(subject)?.meets(self.left_to_cpp(name))),
            _ => None,
        }
    }

    fn method_test(
        &mut self,
        object: &Cpp,
        name: &str,
        classes: &[&str],
        arguments: &[Cpp],
    ) -> Option<Logic> {
        if name == "isa" {
            return self.is_instance(object, classes);
        }
        let subject = self.term(object).filter(Term::is_builtin)?;
        Some(subject.meets(match (name, classes, arguments) {
            ("hasTrait", [class], []) if unqualified(class) == "ValueSemantics" => {
                Logic::word("container")
            }
            ("allDimsScalable", [], []) => Logic::word("1").within("each").within("scalable_sizes"),
            ("empty", [], []) => Logic::word("0").within("length"),
            (_, [], []) => alternatives(&builtin::test(name)?),
            (_, [], [Cpp::Number(width)]) => {
                alternatives(&builtin::integer_of_width(name, *width)?)
            }
            _ => return None,
        }))
    }

    fn with_bound(&mut self, parameter: &str, argument: Term<'a>, body: &Cpp) -> Logic {
        self.bound.push((parameter.into(), argument));
        let logic = self.condition(body);
        self.bound.pop();
        logic
    }

    fn is_instance(&mut self, subject: &Cpp, classes: &[&str]) -> Option<Logic> {
        let members = |name: &&str| match self.op.class(name) {
            Some((sort @ (ClassSort::Type | ClassSort::Attribute), record))
                if let Some(full) = record.full_name().filter(|it| is_reference(it)) =>
            {
                Logic::Word(format!("{}{full}", if sort == ClassSort::Type { '!' } else { '#' }))
            }
            // The project's own class may have the name of a builtin one.
            Some((_, record)) if record.namespace() != "mlir" => self.left_to_cpp(name),
            _ if let Some(words) = builtin::class(unqualified(name)) => alternatives(&words),
            _ if let Some(full) = cpp::llvm_type(unqualified(name)) => Logic::Word(full.into()),
            _ => self.left_to_cpp(name),
        };
        let constraint = Logic::any(classes.iter().map(members));
        Some(self.term(subject).filter(|_| !classes.is_empty())?.meets(constraint))
    }

    /// `dialect.Name` for a C++ function or class, which a later grammar may declare. The dialect is
    /// upstream's if the namespace is, and otherwise the operation's.
    fn left_to_cpp(&self, path: &str) -> Logic {
        let own = self.op.dialect().map_or("", |dialect| dialect.text("name"));
        let (namespace, name) =
            unqualified(path).rsplit_once("::").unwrap_or(("", unqualified(path)));
        let (namespace, upstream) = (namespace.to_lowercase(), Registry::upstream());
        let is_upstream =
            upstream.knows(&namespace) && (path.contains("mlir::") || upstream.knows(own));
        match name.starts_with('$') {
            true => Logic::Unknown,
            false => Logic::Word(format!("{}.{name}", if is_upstream { &namespace } else { own })),
        }
    }
}

/// The items of `{1, 2}` or `ArrayRef<int64_t>({1, 2})`.
fn items<'c, 't>(cpp: &'c Cpp<'t>) -> Option<&'c [Cpp<'t>]> {
    match cpp {
        Cpp::List(items) => Some(items),
        Cpp::Call(callee, only) if matches!(**callee, Cpp::Name(name, _) if name.ends_with("ArrayRef")) => {
            items(only.first()?)
        }
        _ => None,
    }
}

/// An entry of the tables in `builtin`.
fn alternatives(text: &str) -> Logic {
    let part = |word: &str| match word.strip_suffix(')').and_then(|it| it.split_once('(')) {
        Some((property, inner)) => Logic::any(inner.split('|').map(Logic::word)).within(property),
        None => Logic::word(word),
    };
    Logic::any(text.split(" | ").map(|it| Logic::all(it.split(" & ").map(part))))
}

/// Whether the notation can spell the name after `!` or `#`.
fn is_reference(name: &str) -> bool {
    name.chars().all(|it| it.is_ascii_alphanumeric() || "_.$".contains(it))
}
