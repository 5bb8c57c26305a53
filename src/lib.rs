//! Format, check and parse textual MLIR in any dialect, without LLVM.
//!
//! [`parse`] turns text into a [`SourceFile`]: a lossless syntax tree with its [`Diagnostic`]s.
//! [`format`](fn@format) lays that out, [`SourceFile::edit`] changes it, and a [`Reporter`] shows the
//! diagnostics. [`load`](fn@load) goes on to the [`ir`], by the grammars of [`Dialects`]. An
//! [`Analysis`] holds the tree and the IR together, even of a text with errors.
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

pub mod diff;
pub mod editor;
#[cfg(feature = "exec")]
pub mod exec;
pub mod ir;
pub mod limits;
pub mod log;
pub mod roundtrip;

mod analysis;
mod asm;
mod cache;
#[cfg(feature = "capi")]
mod capi;
mod diagnostic;
mod dialect;
mod edit;
mod encoding;
mod extract;
mod format;
#[cfg(feature = "import")]
mod import;
mod keywords;
mod lexer;
mod lit;
mod load;
mod pipeline;
mod reduce;
mod simd;
mod stack;
mod syntax;
mod synthesis;
mod transform;
mod upstream;
mod verify;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/fuzzing.md")]
struct FuzzingPage;

pub use analysis::{Analysis, Dialects, LoadOptions, Name, NameKind, outline};
pub use asm::{PrintError, PrintOptions};
pub use diagnostic::{Code, Diagnostic, ParseError, Position, Reporter, Severity, Span};
pub use dialect::{FieldRole, Grammar, GrammarError, GrammarField};
pub use edit::{Edit, Target};
pub use encoding::{NotText, decode};
pub use format::{FormatOptions, Formatted, elide, format, format_text};
#[cfg(feature = "import")]
pub use import::{ImportError, Imported, Importer};
pub use keywords::{Linkage, Visibility};
pub use load::{Loaded, check, load, load_each};
pub use reduce::{FailureTest, reduce};
pub use syntax::{Function, NamedAttribute, Parameter, SourceFile, Symbol, parse};
