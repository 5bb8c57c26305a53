//! Ensures that value names in opaque text still refer to the same values after the IR is changed.
//!
//! A module with opaque operations is printed with the value names of its source. A change can make
//! two names clash, and only a value that no opaque text mentions can then be renamed.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::name_resolution::{Binder, Listener, Mention, Site, resolve_names};
use super::{Block, Module, Operation, Region, Value};
use crate::diagnostic::{Code, Diagnostic, quoted};

/// How the names resolved before the first change.
#[derive(Default)]
pub struct OriginalResolutions {
    /// The resolution of each use for which the IR records no definition, or a different one.
    resolved: FxHashSet<(Site, Option<Binder>)>,
    /// The outer and inner binder of each name that the source already shadowed. That is legal if
    /// an opaque operation in between is isolated from above.
    shadowed: FxHashSet<[Binder; 2]>,
}

impl<'m> Listener<'m> for OriginalResolutions {
    fn is_renamed(&self, _: Binder) -> bool {
        false
    }

    fn defined_twice(&mut self, _: Operation<'m>, _: &str, binders: [Binder; 2]) {
        self.shadowed.insert(binders);
    }

    fn resolved(&mut self, mention: Mention<'m>, found: Option<Binder>) {
        if mention.expected.is_none() || mention.expected != found {
            self.resolved.insert((mention.site, found));
        }
    }
}

/// The values that must be printed under new names.
#[derive(Default)]
pub struct Renamed(FxHashSet<Binder>);

impl Renamed {
    pub fn contains(&self, value: Value) -> bool {
        self.0.contains(&Binder::of(value))
    }
}

struct Repair<'m> {
    before: &'m OriginalResolutions,
    pinned: FxHashSet<Binder>,
    renamed: FxHashSet<Binder>,
    error: Option<Diagnostic>,
}

impl Module {
    pub(crate) fn is_changed(&self) -> bool {
        self.before_changes.is_some()
    }

    /// Records how names resolve, on the first call. Call it before changing the position or the
    /// operands of any operation.
    pub(crate) fn start_changing(&mut self) {
        if !self.is_changed() {
            let mut resolutions = OriginalResolutions::default();
            if !self.opaque_operations.is_empty() {
                resolve_names(self, &mut resolutions);
            }
            self.before_changes = Some(Arc::new(resolutions));
        }
    }

    /// The values whose source names now clash. Fails if the module cannot be printed faithfully.
    /// An unchanged module returns at once.
    pub(crate) fn values_to_rename(&self) -> Result<Renamed, Diagnostic> {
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

    fn pinned(&self, before: &OriginalResolutions) -> FxHashSet<Binder> {
        let mentioned = before.resolved.iter().filter(|(site, _)| match *site {
            Site::Operand(value) => self.value_at(value).uses().next().is_some(),
            Site::Text(operation, _) => !self.operation_at(operation).data().is_erased,
        });
        // If an entry block has no label, the opaque text names its arguments, which pins them.
        let regions = self.opaque_operations.keys().flat_map(|&id| self.operation_at(id).regions());
        let unlabelled =
            regions.filter_map(Region::entry_block).filter(|it| it.spelling().is_empty());
        let arguments = unlabelled.flat_map(Block::arguments).map(Binder::of);
        mentioned.filter_map(|&(_, binder)| binder).chain(arguments).collect()
    }
}

impl Repair<'_> {
    /// Renames the first of `binders` that is a value and not pinned, or else records an error.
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
        if !self.before.shadowed.contains(&[earlier, later]) {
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
        Mention { user, name, site, expected }: Mention<'m>,
        found: Option<Binder>,
    ) {
        let is_right =
            expected.is_some_and(|expected| Some(expected) == found || self.is_renamed(expected));
        if !is_right && !self.before.resolved.contains(&(site, found)) {
            self.rename([expected, found], user, || {
                format!("mentions {}, which would no longer stand for the same value", quoted(name))
            });
        }
    }
}
