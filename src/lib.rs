//! Format, check and parse textual MLIR in any dialect, without LLVM.
//!
//! [`parse`] turns text into a [`SourceFile`]: a lossless syntax tree with its [`Diagnostic`]s.
//! [`format`](fn@format) lays that out, and a [`Reporter`] shows the diagnostics.
//!
//! ```
//! use mlirkit::{FormatOptions, Visibility};
//!
//! let file = mlirkit::parse("func.func private @scale( %x : f32 )->f32").into_result()?;
//!
//! let scale = file.functions().next().unwrap();
//! assert_eq!(scale.name(), "scale");
//! assert_eq!(scale.visibility(), Visibility::Private);
//!
//! let formatted = mlirkit::format(&file, &FormatOptions::new());
//! assert_eq!(formatted.text(), "func.func private @scale(%x: f32) -> f32\n");
//! # Ok::<(), mlirkit::ParseError>(())
//! ```

pub mod limits;
pub mod roundtrip;

mod diagnostic;
mod format;
mod lexer;
mod pipeline;
mod stack;
mod syntax;

pub use diagnostic::{Code, Diagnostic, Position, Reporter, Severity, Span};
pub use format::{FormatOptions, Formatted, format};
pub use syntax::{
    Function, Linkage, NamedAttribute, Parameter, ParseError, SourceFile, Visibility, parse,
};
