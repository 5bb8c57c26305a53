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

mod formatting;
mod generate;
mod parsing;
mod violation;

pub use formatting::check_formatting;
pub use generate::Generator;
pub use parsing::check_parsing;
pub use violation::{Property, Violation};

use crate::format::FormatOptions;
use crate::syntax::SourceFile;

/// Tests every property, in the default layout and in a wide and a narrow wrapped one.
pub fn check(file: &SourceFile) -> Result<(), Violation> {
    check_parsing(file)?;
    let default = FormatOptions::new;
    [default(), default().width(100), default().width(40).indent(4)]
        .iter()
        .try_for_each(|options| check_formatting(file, options))
}
