//! Compares two texts by the structure of their IR.

// Each text becomes a `skeleton` of hashes. `matching` pairs their items, by `align` and its `keys`.
// `rows` lays the pairs out in the order of `merge`, and `hunks` words those that differ.
mod aliases;
mod align;
mod hash;
mod hunks;
mod keys;
mod matching;
mod merge;
mod outcome;
mod rows;
mod skeleton;

use rustc_hash::FxHashSet;

pub use outcome::{Counts, Diff, Hunk, Line, LineKind};
pub(crate) use skeleton::{ItemKind, Skeleton};

use crate::analysis::Dialects;
use crate::pipeline;
use crate::syntax::boundary::BARE_OPERATIONS;
use matching::Matching;

/// The indices of the two sides.
const OLD: usize = 0;
const NEW: usize = 1;

/// How two texts are read and compared.
#[derive(Clone, Debug)]
#[must_use]
pub struct DiffOptions {
    dialects: Dialects,
    with_locations: bool,
    context: usize,
}

impl Default for DiffOptions {
    fn default() -> Self {
        DiffOptions { dialects: Dialects::default(), with_locations: false, context: 3 }
    }
}

impl DiffOptions {
    /// Upstream's dialects, no locations, and three operations of context.
    pub fn new() -> Self {
        DiffOptions::default()
    }

    /// The grammars by which the custom and the generic form of an operation are the same.
    pub fn dialects(self, dialects: Dialects) -> Self {
        DiffOptions { dialects, ..self }
    }

    /// Whether another `loc(…)` is a difference.
    pub fn locations(self, with_locations: bool) -> Self {
        DiffOptions { with_locations, ..self }
    }

    /// How many unchanged operations are shown before and after a change.
    pub fn context(self, context: usize) -> Self {
        DiffOptions { context, ..self }
    }
}

/// Compares two texts in any dialect, even if they have errors.
///
/// The names of values, blocks and aliases make no difference. Nor do layout, comments, the order of
/// a table's symbols, an implied module, or custom against generic form where there is a grammar.
///
/// ```
/// use mlirkit::diff::{DiffOptions, compare};
///
/// let old = "%a = demo.load\n%b = demo.load\ndemo.store %a, %b";
/// let renamed = "%0 = demo.load\n%1 = demo.load\ndemo.store %0, %1 // Done.";
/// assert!(compare(old, renamed, &DiffOptions::new()).is_empty());
///
/// let diff = compare(old, renamed.replace("%0, %1", "%1, %0"), &DiffOptions::new().context(0));
/// assert_eq!(diff.to_string(), "@@ -3,1 +3,1 @@\n-demo.store %a, %b\n+demo.store %1, %0\n");
/// ```
pub fn compare(old: impl Into<String>, new: impl Into<String>, options: &DiffOptions) -> Diff {
    let (old, new) = (old.into(), new.into());
    let size = old.len().min(new.len());
    let (old, new) = pipeline::beside(
        size,
        || Skeleton::of_file(old, options),
        || Skeleton::of_file(new, options),
    );
    let compare_files = |old: &Skeleton, new: &Skeleton| {
        compare_items([old, new], &[[0, 0]], &FxHashSet::default(), [1, 1], options)
    };
    let diff = compare_files(&old, &new);
    if diff.operations().all(|(name, _)| name.contains('.') || BARE_OPERATIONS.contains(&name)) {
        return diff;
    }
    // Only indentation tells an operation without its dialect from a clause of the one before.
    let other = compare_files(&old.without_indentation(options), &new.without_indentation(options));
    std::cmp::min_by_key(diff, other, |it| {
        let lines = it.hunks().iter().flat_map(Hunk::lines);
        lines.filter(|line| line.kind() != LineKind::Context).count()
    })
}

/// Compares each pair of `roots`, but not the `settled` new items in them. The texts start at the
/// `first_lines` of their files.
pub(crate) fn compare_items(
    sides: [&Skeleton; 2],
    roots: &[[u32; 2]],
    settled: &FxHashSet<u32>,
    first_lines: [usize; 2],
    options: &DiffOptions,
) -> Diff {
    let matching = Matching::new(sides, roots, settled);
    let mut diff =
        Diff { hunks: hunks::hunks(&matching, roots, first_lines, options), ..Diff::default() };
    for &root in roots.iter().filter(|root| matching.has_changes(root[NEW])) {
        diff.differs = true;
        diff.count(&matching, root);
    }
    diff
}
