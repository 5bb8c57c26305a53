//! Keeps the names in opaque text meaning what they did before the module was changed.
//!
//! A module with opaque operations is printed with the names of its source. Changes can make those
//! clash, and only a value that no opaque text mentions can take another.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::name_resolution::{Binder, Listener, Mention, Site, resolve_names};
use super::{Block, Module, Operation, Region, Value};
use crate::diagnostic::{Code, Diagnostic, quoted};

/// How the names resolved before the first change.
#[derive(Default)]
pub struct Meanings {
    /// Where the IR itself does not say.
    resolved: FxHashSet<(Site, Option<Binder>)>,
    /// An opaque operation may be isolated, so its regions may define a name again.
    hidden: FxHashSet<[Binder; 2]>,
}

impl<'m> Listener<'m> for Meanings {
    fn is_renamed(&self, _: Binder) -> bool {
        false
    }

    fn defined_twice(&mut self, _: Operation<'m>, _: &str, binders: [Binder; 2]) {
        self.hidden.insert(binders);
    }

    fn resolved(&mut self, mention: Mention<'m>, found: Option<Binder>) {
        if mention.meant.is_none() || mention.meant != found {
            self.resolved.insert((mention.site, found));
        }
    }
}

/// The values that must give up their names.
#[derive(Default)]
pub struct Renamed(FxHashSet<Binder>);

impl Renamed {
    pub fn contains(&self, value: Value) -> bool {
        self.0.contains(&Binder::of(value))
    }
}

struct Repair<'m> {
    before: &'m Meanings,
    pinned: FxHashSet<Binder>,
    renamed: FxHashSet<Binder>,
    error: Option<Diagnostic>,
}

impl Module {
    pub(crate) fn is_changed(&self) -> bool {
        self.before_changes.is_some()
    }

    /// Comes before each change to where operations stand or to what they use.
    pub(crate) fn start_changing(&mut self) {
        if !self.is_changed() {
            let mut meanings = Meanings::default();
            if !self.opaque_operations.is_empty() {
                resolve_names(self, &mut meanings);
            }
            self.before_changes = Some(Arc::new(meanings));
        }
    }

    /// Fails if no text can say what the module holds. That costs nothing unless it was changed.
    pub(crate) fn names_to_give_up(&self) -> Result<Renamed, Diagnostic> {
        let Some(before) = &self.before_changes else { return Ok(Renamed::default()) };
        self.check_reach()?;
        if self.opaque_operations.is_empty() && before.resolved.is_empty() {
            return Ok(Renamed::default());
        }
        let (renamed, error) = Default::default();
        let mut repair = Repair { before, pinned: self.pinned(before), renamed, error };
        resolve_names(self, &mut repair);
        repair.error.map_or(Ok(Renamed(repair.renamed)), Err)
    }

    fn pinned(&self, before: &Meanings) -> FxHashSet<Binder> {
        let mentioned = before.resolved.iter().filter(|(site, _)| match *site {
            Site::Operand(value) => self.value(value).uses().next().is_some(),
            Site::Text(operation, _) => !self.operation(operation).data().is_erased,
        });
        // Without a label, it is the text that names the arguments.
        let regions = self.opaque_operations.keys().flat_map(|&id| self.operation(id).regions());
        let unlabelled =
            regions.filter_map(Region::entry_block).filter(|it| it.spelling().is_empty());
        let arguments = unlabelled.flat_map(Block::arguments).map(Binder::of);
        mentioned.filter_map(|&(_, binder)| binder).chain(arguments).collect()
    }
}

impl Repair<'_> {
    /// Renames the first that can be, or else fails.
    fn rename(
        &mut self,
        binders: [Option<Binder>; 2],
        operation: Operation,
        problem: impl FnOnce() -> String,
    ) {
        let is_free = |it: &Binder| matches!(it, Binder::Value(_)) && !self.pinned.contains(it);
        if let Some(binder) = binders.into_iter().flatten().find(is_free) {
            self.renamed.insert(binder);
        } else if self.error.is_none() {
            let message = format!("{} {}", quoted(operation.name()), problem());
            let error = Diagnostic::new(Code::NeedsGrammar, operation.span(), message);
            self.error = Some(error.with_help(
                "the text of an operation without a grammar cannot follow a change of names",
            ));
        }
    }
}

impl<'m> Listener<'m> for Repair<'m> {
    fn is_renamed(&self, binder: Binder) -> bool {
        self.renamed.contains(&binder)
    }

    fn defined_twice(&mut self, definer: Operation<'m>, name: &str, [earlier, later]: [Binder; 2]) {
        if !self.before.hidden.contains(&[earlier, later]) {
            self.rename([Some(later), Some(earlier)], definer, || {
                format!(
                    "would define {} a second time, and opaque text needs both names",
                    quoted(name)
                )
            });
        }
    }

    fn resolved(
        &mut self,
        Mention { user, name, site, meant }: Mention<'m>,
        found: Option<Binder>,
    ) {
        let is_right = meant.is_some_and(|meant| Some(meant) == found || self.is_renamed(meant));
        if !is_right && !self.before.resolved.contains(&(site, found)) {
            self.rename([meant, found], user, || {
                format!("mentions {}, which would no longer stand for the same value", quoted(name))
            });
        }
    }
}
