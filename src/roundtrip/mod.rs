//! What must hold for any input, and random modules to try it on.
//!
//! The `roundtrip` command, the tests and the fuzzers all call these checks.
//!
//! ```
//! use mlirkit::roundtrip::{self, Generator};
//!
//! let text = Generator::new().careless(true).generate_seeded(7);
//! roundtrip::check(&mlirkit::parse(text))?;
//! # Ok::<(), roundtrip::Violation>(())
//! ```

mod equivalence;
mod formatting;
mod generate;
mod meaning;
mod parsing;
mod sample;
mod violation;

pub use crate::synthesis::Obstacle;
pub use formatting::check_formatting;
pub use generate::{Generator, ProgramGenerator, Selection, SelectionError};
pub use meaning::{Tested, check_meaning};
pub use parsing::check_parsing;
pub use violation::{Property, Violation};

use crate::analysis::LoadOptions;
use crate::format::FormatOptions;
use crate::load::load;
use crate::syntax::SourceFile;

/// Tests every property: the tree's, those of the default layout and of a wide and a narrow wrapped
/// one, and that of the IR, with upstream's dialects.
pub fn check(file: &SourceFile) -> Result<Tested, Violation> {
    check_with(file, &LoadOptions::new())
}

/// Like [`check`], with other dialects. So it also tests that their grammars print what they read.
pub fn check_with(file: &SourceFile, options: &LoadOptions) -> Result<Tested, Violation> {
    check_parsing(file)?;
    let default = FormatOptions::new;
    [default(), default().width(100), default().width(40).indent(4)]
        .iter()
        .try_for_each(|options| check_formatting(file, options))?;
    check_meaning(&load(file.text(), options))
}
