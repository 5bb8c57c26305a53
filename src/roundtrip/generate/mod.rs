//! Random modules that `mlir-opt --allow-unregistered-dialect` accepts.

mod attributes;
mod careless;
mod choices;
mod functions;
mod operations;
mod types;

use arbitrary::Unstructured;

use crate::format::{FormatOptions, format};
use crate::syntax::parse;
use choices::Choices;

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
        let scatter_seed = bytes.arbitrary().unwrap_or(0);
        let text = functions::module(&mut Choices::new(bytes, self.size));
        let tidy = format(&parse(text), &FormatOptions::new()).into_text();
        if self.is_careless { careless::scatter(&tidy, random_bytes(scatter_seed)) } else { tidy }
    }

    /// Generates the module of a seed. Within one release, it is the same on every machine.
    pub fn generate_seeded(&self, seed: u64) -> String {
        let bytes: Vec<u8> =
            random_bytes(seed).take((self.size + 8) * BYTES_PER_OPERATION).collect();
        self.generate(&mut Unstructured::new(&bytes))
    }
}

impl Default for Generator {
    fn default() -> Self {
        Self::new()
    }
}

/// SplitMix64. A crate's generator may change its sequence from one version to the next.
fn random_bytes(seed: u64) -> impl Iterator<Item = u8> {
    (1..).flat_map(move |step: u64| {
        let mut mixed = seed.wrapping_add(step.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        (mixed ^ (mixed >> 31)).to_le_bytes()
    })
}
