//! Translates ODS's predicates into conditions and constraints.
//!
//! A predicate is a tree of C++ snippets that only mean something together, so it is first joined
//! into one expression. `syntax` parses that, `condition` and `term` translate it by the tables in
//! `builtin`, and `logic` simplifies the result. Any other C++ is unknown.

mod builtin;
mod condition;
mod logic;
mod syntax;
mod term;

pub use logic::Logic;
use term::Term;

use super::dialect::Shared;
use super::record::{DEEPEST, Record};

const SELF: &str = "$_self";
/// Stand-ins within the joined C++: for what cannot be parsed, and for a constraint that has a name.
const UNKNOWN: &str = "__unknown";
const NAMED: &str = "__named";
/// How many records one predicate may visit. Only a dump with a cycle needs more.
const MOST_RECORDS: usize = 20_000;
/// A constraint of more characters than this is declared once, under its name in TableGen.
const LONGEST_INLINE: usize = 24;

pub struct Translator<'a, 's> {
    op: Record<'a>,
    shared: &'s mut Shared,
    /// `$_self` and the parameters of lambdas.
    bound: Vec<(String, Term<'a>)>,
    records_left: usize,
    depth: usize,
}

impl<'a, 's> Translator<'a, 's> {
    pub fn new(op: Record<'a>, shared: &'s mut Shared) -> Self {
        Translator { op, shared, bound: Vec::new(), records_left: MOST_RECORDS, depth: 0 }
    }

    /// What a type constraint or an attribute constraint says of its subject.
    pub fn constraint(&mut self, constraint: Record<'a>) -> Logic {
        let Some(predicate) = constraint.record("predicate") else { return Logic::Unknown };
        self.named(predicate.name()).unwrap_or_else(|| self.on_self(predicate))
    }

    /// What a `PredOpTrait` says of the operation.
    pub fn condition_of(&mut self, predicate: Record<'a>) -> Logic {
        let cpp = self.join(predicate, 0);
        syntax::parse(&cpp).map_or(Logic::Unknown, |cpp| self.condition(&cpp))
    }

    /// The term of a `type` rule for the `transformer` of a `TypesMatchWith`, applied to the field
    /// `source`. Such terms have fewer functions than conditions do.
    pub fn transformed_type(&mut self, transformer: &str, source: &str) -> Option<String> {
        self.bound.push((SELF.into(), Term::new(source)));
        let term = syntax::parse(transformer).and_then(|cpp| self.term(&cpp));
        self.bound.pop();
        let is_plain =
            |root: &str| root == source || root.starts_with(&format!("with_element({source},"));
        let is_of_types =
            |it: &String| ["element", "element_or_self", "inputs", "outputs"].contains(&&**it);
        let term = term.filter(|it| {
            is_plain(&it.root) && it.steps.len() < 2 && it.steps.iter().all(is_of_types)
        })?;
        Some(term.text())
    }

    fn on_self(&mut self, predicate: Record<'a>) -> Logic {
        let outer = std::mem::replace(&mut self.bound, vec![(SELF.into(), Term::new(SELF))]);
        let constraint = self.condition_of(predicate).into_constraint(SELF);
        self.bound = outer;
        constraint
    }

    /// The constraint of a predicate that a named type constraint has. It is declared if it is long.
    fn named(&mut self, predicate: &str) -> Option<Logic> {
        let predicate = self.op.dumps.named(self.op.dump, predicate)?;
        let name = predicate.constraint_name().filter(|_| self.depth < DEEPEST)?;
        self.depth += 1;
        let constraint = self.on_self(predicate);
        self.depth -= 1;
        let text = constraint.to_string();
        if text.len() <= LONGEST_INLINE.max(name.len())
            || matches!(constraint, Logic::Word(_))
            || !constraint.can_be(false)
        {
            return Some(constraint);
        }
        let is_declared =
            *self.shared.constraints.entry(name.into()).or_insert(text.clone()) == text;
        Some(if is_declared { Logic::Word(name.into()) } else { constraint })
    }

    /// The C++ of a predicate, as mlir-tblgen would write it.
    fn join(&mut self, predicate: Record<'a>, depth: usize) -> String {
        if self.records_left == 0 || depth == 2 * DEEPEST {
            return UNKNOWN.into();
        }
        self.records_left -= 1;
        if depth > 0 && predicate.constraint_name().is_some() {
            return format!("{NAMED}(\"{}\", {SELF})", predicate.name());
        }
        let parts =
            Vec::from_iter(predicate.records("children").map(|it| self.join(it, depth + 1)));
        let parsed = |cpp: String| {
            if syntax::parse(&cpp).is_some() { format!("({cpp})") } else { UNKNOWN.into() }
        };
        let text = |field| predicate.untrimmed(field);
        match (predicate.record("kind").map_or("", Record::name), &parts[..]) {
            ("", _) => parsed(text("predExpr").into()),
            ("PredCombinerAnd", []) => "true".into(),
            ("PredCombinerAnd", _) => format!("({})", parts.join(" && ")),
            ("PredCombinerOr", [_, ..]) => format!("({})", parts.join(" || ")),
            ("PredCombinerNot", [only]) => format!("!({only})"),
            ("PredCombinerSubstLeaves", [only])
                if !text("pattern").is_empty() && only.len() < 1 << 20 =>
            {
                parsed(only.replace(text("pattern"), text("replacement")))
            }
            ("PredCombinerConcat", [only]) => {
                parsed([text("prefix"), only, text("suffix")].concat())
            }
            _ => UNKNOWN.into(),
        }
    }
}

/// A C++ path without a leading `mlir::` or `llvm::`.
fn unqualified(path: &str) -> &str {
    let path = path.trim_start_matches("::");
    path.strip_prefix("mlir::").or_else(|| path.strip_prefix("llvm::")).unwrap_or(path)
}
