//! Gathers the changes of a chunk by operation, and turns them into splices.

use std::collections::BTreeMap;
use std::ops::Range;

use super::attributes::{self, Changes};
use super::original::{Original, SourceOperation};
use super::replace::Replacement;
use super::splice::Splices;
use super::{Target, read_back, refusal, rename, visibility};
use crate::diagnostic::{Diagnostic, Findings, Severity};
use crate::ir::Module;
use crate::ir::symbol::NAME;
use crate::keywords::Visibility;
use crate::syntax::Symbol;

#[derive(Debug)]
pub enum Change {
    /// A key with its new value: empty for a unit attribute, or `None` to remove the entry.
    Attribute(String, Option<String>),
    /// A key with its new value, wherever that is written.
    Replacement(String, String),
    Visibility(Visibility),
    Name(String),
    Erase,
}

/// All the changes requested for one operation.
#[derive(Default)]
struct Plan<'a> {
    attributes: Changes,
    replacements: BTreeMap<&'a str, &'a str>,
    visibility: Option<Visibility>,
    name: Option<&'a str>,
    is_erased: bool,
}

pub fn carry_out(
    original: &Original,
    changes: &[&(Target, Change)],
    refusals: &mut Findings,
) -> Splices {
    let symbols = original.analysis().symbols();
    let (mut splices, mut new_names) = (Splices::default(), BTreeMap::new());
    let constants = Module::new(original.dialects);
    let mut erased: Vec<Range<usize>> = Vec::new();
    for (at, (operation, plan)) in gather(original, changes, &constants, refusals) {
        let symbol = symbols.binary_search_by_key(&at, |it| it.node.name_offset()).ok();
        if erased.last().is_some_and(|outer| outer.contains(&at)) {
            continue;
        } else if plan.is_erased && !original.parses() {
            refusals.push(refusal(
                operation.node,
                "has no sure end, since the text has a syntax error",
            ));
        } else if plan.is_erased {
            refusals.extend(operation.check_extent().err());
            erased.push(operation.node.span().range());
        } else {
            new_names.extend(symbol.zip(plan.name));
            let symbol = symbol.map(|it| symbols[it]);
            refusals.extend(plan.make(original, operation, symbol, &constants, &mut splices).err());
        }
    }
    let is_erased = |offset| {
        let later = erased.partition_point(|it| it.end <= offset);
        erased.get(later).is_some_and(|it| it.contains(&offset))
    };
    refusals.extend(rename::rename(
        original.analysis(),
        &symbols,
        &new_names,
        is_erased,
        &mut splices,
    ));

    let without_erasing = (!erased.is_empty()).then(|| splices.clone());
    splices.remove_lines(original.file, &erased);
    if refusals.is_empty() {
        // A value that does not fit a lenient dialect gives only a warning. In a text that had no
        // warning, the change must be the cause, and not a grammar for another release.
        let is_note = |it: &Diagnostic| it.severity() == Severity::Note;
        let refuses_warnings = changes.iter().any(|(_, it)| matches!(it, Change::Replacement(..)))
            && original.analysis().findings().kept().iter().all(is_note);
        refusals.extend(read_back::check(
            original,
            &splices,
            without_erasing,
            is_erased,
            refuses_warnings,
        ));
    }
    splices
}

/// Groups the changes by operation, keyed by the offset of the operation's name.
fn gather<'a>(
    original: &'a Original,
    changes: &[&'a (Target, Change)],
    constants: &Module,
    refusals: &mut Findings,
) -> BTreeMap<usize, (SourceOperation<'a>, Plan<'a>)> {
    let mut plans = BTreeMap::new();
    for (target, change) in changes {
        let operation = match original.find(target) {
            Ok(operation) => operation,
            Err(refusal) => {
                refusals.push(refusal);
                continue;
            }
        };
        let (_, plan) =
            plans.entry(operation.node.name_offset()).or_insert((operation, Plan::default()));
        match change {
            Change::Attribute(key, value) => {
                let checked = attributes::check_entry(key, value.as_deref(), constants);
                refusals.extend(checked.err().map(|problem| refusal(operation.node, &problem)));
                plan.attributes.set(key, value.clone());
                plan.replacements.remove(&**key);
            }
            Change::Replacement(key, value) => _ = plan.replacements.insert(key, value),
            Change::Visibility(visibility) => plan.visibility = Some(*visibility),
            Change::Name(name) => plan.name = Some(name),
            Change::Erase => plan.is_erased = true,
        }
    }
    plans
}

impl Plan<'_> {
    /// Adds the splices for the attributes and the visibility. Renaming is done for the whole
    /// chunk.
    fn make(
        mut self,
        original: &Original,
        operation: SourceOperation,
        symbol: Option<Symbol>,
        constants: &Module,
        splices: &mut Splices,
    ) -> Result<(), Diagnostic> {
        match (symbol, self.visibility) {
            (None, visibility) if visibility.is_some() || self.name.is_some() => {
                return Err(refusal(operation.node, "is no symbol"));
            }
            (Some(_), _) if self.attributes.has(NAME) || self.replacements.contains_key(NAME) => {
                return Err(refusal(operation.node, "has its name in `sym_name`")
                    .with_help("`rename_symbol` changes a name with its uses"));
            }
            (Some(symbol), Some(to)) => {
                visibility::set(operation, symbol, to, &mut self.attributes, splices);
            }
            _ => {}
        }
        for (key, value) in self.replacements {
            let old = original.attribute(operation.node, key);
            Replacement { operation, key, value, old, constants }
                .make(&mut self.attributes, splices)?;
        }
        self.attributes.make(operation, splices)
    }
}
