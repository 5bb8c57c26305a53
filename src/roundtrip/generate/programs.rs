//! Programs of real dialects, which `synthesis` makes.

use std::fmt;
use std::sync::Arc;

use arbitrary::Unstructured;

use super::{Generator, Selection, SelectionError};
use crate::analysis::{Dialects, LoadOptions};
use crate::asm::PrintOptions;
use crate::diagnostic::quoted;
use crate::ir::Module;
use crate::synthesis::{self, Catalog, Obstacle};
use crate::upstream::COOKBOOK;

/// Writes random valid programs from the grammars of dialects, to fuzz their passes.
///
/// ```
/// use mlirkit::Dialects;
/// use mlirkit::roundtrip::{ProgramGenerator, Selection};
///
/// let selection = Selection::dialects(["func", "arith", "scf"]).exclude(["arith.div*"]);
/// let generator = ProgramGenerator::new(&Dialects::upstream(), &selection)?.size(20);
///
/// let program = mlirkit::ir::Module::parse(generator.generate_seeded(1)).unwrap();
/// assert!(program.root().descendants().count() >= 20);
/// # Ok::<(), mlirkit::roundtrip::SelectionError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct ProgramGenerator {
    dialects: Dialects,
    catalog: Arc<Catalog>,
    left_out: Vec<(String, Obstacle)>,
    style: Generator,
}

impl ProgramGenerator {
    /// A generator of programs of about 40 operations. It first tries each selected operation, which
    /// takes some milliseconds, so keep it for many programs.
    pub fn new(dialects: &Dialects, selection: &Selection) -> Result<Self, SelectionError> {
        let registry = &*dialects.0;
        let (wanted, excluded) = (selection.wanted(registry)?, selection.excluded(registry)?);
        let excluded = excluded.iter().map(|it| it.id).collect();
        let mut catalog = Catalog::new(&COOKBOOK, excluded, selection.is_unchecked);
        let trusted = wanted.iter().filter(|it| selection.names_in_full(&it.name)).map(|it| it.id);
        let (blank, names) =
            (dialects.empty_module(Arc::default()), selection.dialect_names(registry)?);
        let mut left_out =
            synthesis::probe(&mut catalog, &blank, &names, &wanted, &trusted.collect());
        left_out.sort_by_key(|(it, _)| &it.name);
        let problem = match left_out.iter().find(|it| it.1 == Obstacle::Unchecked) {
            _ if catalog.frames.is_empty() => {
                format!(
                    "no function is left to hold the operations, not even {}",
                    quoted(COOKBOOK.function)
                )
            }
            _ if !catalog.drawn.is_empty() => {
                let left_out =
                    left_out.into_iter().map(|(it, why)| (it.name.clone(), why)).collect();
                let (dialects, catalog) = (dialects.clone(), Arc::new(catalog));
                return Ok(ProgramGenerator {
                    dialects,
                    catalog,
                    left_out,
                    style: Generator::new(),
                });
            }
            Some((first, _)) => format!(
                "none of the selected operations can be made; {} is unchecked, since its C++ has rules that its grammar lacks",
                quoted(&first.name)
            ),
            None => {
                let cause = left_out
                    .first()
                    .map(|it| format!("; no valid form was found for {}", quoted(&it.0.name)));
                format!("none of the selected operations can be made{}", cause.unwrap_or_default())
            }
        };
        Err(SelectionError(problem))
    }

    /// Like [`Generator::size`].
    pub fn size(self, operations: usize) -> Self {
        ProgramGenerator { style: self.style.size(operations), ..self }
    }

    /// Like [`Generator::careless`].
    pub fn careless(self, is_careless: bool) -> Self {
        ProgramGenerator { style: self.style.careless(is_careless), ..self }
    }

    /// The selected operations that are in no program, each with the reason.
    pub fn left_out(&self) -> impl Iterator<Item = (&str, Obstacle)> {
        self.left_out.iter().map(|(name, obstacle)| (name.as_str(), *obstacle))
    }

    /// Generates the program that these bytes select. It takes about four for each operation, and
    /// ends early if they run out.
    pub fn generate(&self, bytes: &mut Unstructured) -> String {
        self.style.styled(bytes, |bytes| {
            let blank = self.dialects.empty_module(Arc::default());
            let program = synthesis::program(&self.catalog, blank, self.style.size, bytes);
            let print = |is_generic| program.print(&PrintOptions::new().generic(is_generic)).ok();
            // A user's syntax may not read back, as where it ends in an optional keyword.
            let options = LoadOptions::new().dialects(self.dialects.clone());
            let is_read_back = |text: &String| Module::parse_with(text, &options).is_ok();
            print(false).filter(is_read_back).or_else(|| print(true)).unwrap_or_default()
        })
    }

    /// Generates the program of a seed. Within one release, it is the same on every machine.
    pub fn generate_seeded(&self, seed: u64) -> String {
        self.generate(&mut Unstructured::new(&self.style.bytes_of(seed)))
    }
}

impl fmt::Debug for ProgramGenerator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("ProgramGenerator")
            .field("style", &self.style)
            .finish_non_exhaustive()
    }
}
