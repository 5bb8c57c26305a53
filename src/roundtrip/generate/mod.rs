//! Random modules that `mlir-opt --allow-unregistered-dialect` accepts, and in `programs` those of
//! real dialects.

mod attributes;
mod careless;
mod choices;
mod functions;
mod operations;
mod programs;
mod selection;
mod types;

use arbitrary::Unstructured;

use crate::format::{FormatOptions, format};
use crate::syntax::parse;
use crate::synthesis::Random;
use choices::Choices;
pub use programs::ProgramGenerator;
pub use selection::{Selection, SelectionError};

/// An upper estimate of the input bytes that generating one op consumes.
const BYTES_PER_OPERATION: usize = 512;

/// Writes random valid modules, to fuzz mlirkit or any other MLIR tool.
///
/// ```
/// use mlirkit::roundtrip::Generator;
///
/// let generator = Generator::new().size(10);
/// assert_eq!(generator.generate_seeded(1), generator.generate_seeded(1));
///
/// // In a fuzz target, the fuzzer's bytes make the choices.
/// let text = generator.generate(&mut arbitrary::Unstructured::new(b"any bytes at all"));
/// assert!(mlirkit::parse(text).diagnostics().is_empty());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Generator {
    size: usize,
    is_careless: bool,
}

impl Generator {
    /// A generator of tidy modules of about 40 operations.
    pub fn new() -> Self {
        Generator { size: 40, is_careless: false }
    }

    /// About how many operations a module has, up to [`MAX_GENERATED_SIZE`](crate::limits::MAX_GENERATED_SIZE).
    pub fn size(self, operations: usize) -> Self {
        Generator { size: operations.min(crate::limits::MAX_GENERATED_SIZE), ..self }
    }

    /// Whether to scatter blanks, line breaks and comments between the tokens.
    pub fn careless(self, is_careless: bool) -> Self {
        Generator { is_careless, ..self }
    }

    /// Generates the module that these bytes select. The module ends early if they run out.
    pub fn generate(&self, bytes: &mut Unstructured) -> String {
        self.styled(bytes, |bytes| {
            let text = functions::module(&mut Choices::new(bytes, self.size));
            format(&parse(text), &FormatOptions::new()).into_text()
        })
    }

    /// Generates the module of a seed. Within one release, it is the same on every machine.
    pub fn generate_seeded(&self, seed: u64) -> String {
        self.generate(&mut Unstructured::new(&self.bytes_of(seed)))
    }

    fn styled(
        &self,
        bytes: &mut Unstructured,
        write: impl FnOnce(&mut Unstructured) -> String,
    ) -> String {
        let scatter = Random::new(bytes.arbitrary().unwrap_or(0));
        let tidy = write(bytes);
        if self.is_careless { careless::scatter(&tidy, scatter.into_bytes()) } else { tidy }
    }

    fn bytes_of(&self, seed: u64) -> Vec<u8> {
        Random::new(seed).into_bytes().take((self.size + 8) * BYTES_PER_OPERATION).collect()
    }
}

impl Default for Generator {
    fn default() -> Self {
        Self::new()
    }
}
