//! Builds a module one operation at a time, and takes back each that does not verify.
//!
//! An operand that no value in scope fits becomes a constant or a new argument of the function. A
//! result that nothing uses is returned, or passed to an external function. So every operation can be
//! made anywhere, and little is dead.

mod branch;
mod function;
mod operation;
mod region;
mod scope;
mod symbol;

use arbitrary::Unstructured;
use rustc_hash::FxHashSet;

use super::solve::Palette;
use super::{Catalog, Random};
use crate::dialect::{Definition, DefinitionId};
use crate::ir::constant::Context;
use crate::ir::form::Literals;
use crate::ir::{Module, RawAttributeId, RawOperationId, RawValueId};
pub use operation::Blueprint;
pub use region::{Contents, RegionPlan};
use scope::Cursor;

/// A reference leads only to one of the last so many symbols. Verifying it lists them all.
const MOST_SYMBOLS: usize = 64;
/// So many functions in a row may fail before the program ends.
const MOST_FAILURES: usize = 8;
const TRIALS: u64 = 2;

pub struct Builder<'a> {
    pub catalog: &'a Catalog,
    pub context: &'a Context,
    pub literals: &'a Literals<'a>,
    pub module: Module,
    pub random: Random,
    pub palette: Palette,
    /// Gives the seed of each step, until the fuzzer's bytes run out.
    seeds: &'a mut dyn FnMut() -> Option<u64>,
    cursor: Cursor,
    /// The values in scope, but for the arguments of the function.
    values: Vec<RawValueId>,
    /// The operations in the order of their making, so that the latest can be taken back.
    journal: Vec<RawOperationId>,
    operations_left: usize,
    attempts_left: usize,
    /// Operations to make before any are drawn. Each goes into the regions of the one after it.
    agenda: &'a [DefinitionId],
    symbol_count: usize,
}

/// Fills an empty module with about `size` operations. Each step takes three of the `bytes` as the
/// seed of its choices, so a fuzzer that changes one byte changes little else.
pub fn program(catalog: &Catalog, blank: Module, size: usize, bytes: &mut Unstructured) -> Module {
    let context = blank.context.clone();
    let literals = Literals::new(&context);
    let mut seeds = || {
        let &[low, middle, high] = bytes.bytes(3).ok()? else { return None };
        Some(u32::from_le_bytes([low, middle, high, 0]).into())
    };
    let mut builder = Builder::new(catalog, &literals, blank, &mut seeds, size);
    let (mut finished, mut failures) = (Vec::new(), 0);
    while builder.operations_left > 0 && failures < MOST_FAILURES && builder.next_step() {
        let frame = builder.random.pick(&catalog.frames);
        failures = frame.and_then(|it| builder.define_function(it)).map_or(failures + 1, |_| 0);
        if builder.module.body().operations().count() > MOST_SYMBOLS {
            finished.extend(builder.take_valid());
        }
    }
    finished.extend(builder.take_valid());
    let (mut module, body) = (builder.module, |module: &Module| module.body().raw_id());
    finished.into_iter().for_each(|it| module.store.insert(it, body(&module), None));
    module
}

/// Tries to make a function with just the `agenda`, and adds all that it holds to `made`.
pub fn trial(
    catalog: &Catalog,
    blank: &Module,
    agenda: &[DefinitionId],
    made: &mut FxHashSet<DefinitionId>,
) -> Option<()> {
    let (literals, mut is_made) = (Literals::new(&blank.context), None);
    for (seed, &frame) in
        (0..TRIALS).flat_map(|it| catalog.frames.iter().map(move |frame| (it, frame)))
    {
        let mut seeds = || Some(seed);
        let mut builder = Builder::new(catalog, &literals, blank.sibling(), &mut seeds, 0);
        builder.agenda = agenda;
        is_made = is_made.or(builder.define_function(frame).map(drop));
        let all = builder.module.root().descendants().skip(1);
        made.extend(all.filter_map(|it| Some(it.definition()?.id)));
        if is_made.is_some() && agenda.first().is_none_or(|it| made.contains(it)) {
            break;
        }
    }
    is_made
}

impl<'a> Builder<'a> {
    fn new(
        catalog: &'a Catalog,
        literals: &'a Literals<'a>,
        module: Module,
        seeds: &'a mut dyn FnMut() -> Option<u64>,
        size: usize,
    ) -> Self {
        let mut random = Random::new(seeds().unwrap_or(0));
        Builder {
            catalog,
            context: literals.context,
            literals,
            palette: Palette::new(literals.context, &mut random),
            random,
            seeds,
            cursor: Cursor::at_end_of(module.body().raw_id()),
            module,
            values: Vec::new(),
            journal: Vec::new(),
            operations_left: size,
            attempts_left: 0,
            agenda: &[],
            symbol_count: 0,
        }
    }

    /// Seeds the choices of the next step. Returns false if the input has run out.
    fn next_step(&mut self) -> bool {
        (self.seeds)().map(|seed| self.random = Random::new(seed)).is_some()
    }

    /// Detaches the top-level operations. Each has passed on its own, but a later one may have broken
    /// it, so the last are dropped until all verify together.
    fn take_valid(&mut self) -> Vec<RawOperationId> {
        let mut all = Vec::from_iter(self.module.body().operations().map(|it| it.raw_id()));
        while !self.module.verify().is_empty()
            && let Some(last) = all.pop()
        {
            self.module.store.detach(last);
        }
        all.iter().for_each(|&it| self.module.store.detach(it));
        self.journal.clear();
        all
    }

    fn definition(&self, id: DefinitionId) -> &'a Definition {
        self.context.dialects.definition(id)
    }

    /// A type or an attribute from MLIR text.
    pub fn read(&self, text: &str) -> Option<RawAttributeId> {
        (self.context.hooks.read_literal)(text, self.literals).ok()
    }
}
