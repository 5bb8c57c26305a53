//! Every limit that mlirkit sets on its input. Each lies far above real use.

/// The largest text that is parsed, in bytes. Offsets are stored in 32 bits.
pub const MAX_FILE_BYTES: usize = 2_000_000_000;

/// How deep regions, brackets, types and attributes may nest. It bounds the stack.
pub const MAX_NESTING: usize = 1024;

/// How many diagnostics of a file are shown. The rest are counted.
pub const MAX_DIAGNOSTICS: usize = 100;

/// How many diagnostics of a file are recorded, for a baseline or a comment to hold back. It keeps
/// garbage cheap to report.
pub const MAX_RECORDED_DIAGNOSTICS: usize = 10_000;

/// The widest indentation step. Output grows with nesting times this.
pub const MAX_INDENT: usize = 16;

/// How many results one `%name:N` may declare.
pub const MAX_RESULT_GROUP: usize = 1 << 24;

/// How many results the operations of a chunk may have, beyond one for each byte of its text. An
/// operation past this is opaque, and gets no values for its results.
pub const MAX_IMPLIED_RESULTS: usize = 1 << 18;

/// The widest integer type, as in MLIR itself.
pub const MAX_INTEGER_WIDTH: usize = (1 << 24) - 1;

/// The most operations that a generated module is asked to have.
pub const MAX_GENERATED_SIZE: usize = 1_000_000;

/// The most digits of an integer that is turned into a value. That takes quadratic time.
pub const MAX_INTEGER_DIGITS: usize = 20_000;

/// The most bytes that the numbers of one list take as values. A wide type makes short text large.
pub const MAX_LITERAL_BYTES: usize = 1 << 28;

/// How many bytes IR may print as, beyond [`MAX_PRINT_GROWTH`] times its source. Aliases let short
/// text stand for more than any memory holds.
pub const MAX_PRINTED_BYTES: usize = 1 << 26;

/// See [`MAX_PRINTED_BYTES`].
pub const MAX_PRINT_GROWTH: usize = 64;

/// The stack of a program that is run with its traps caught. Recursion past it is a trap.
pub const MAX_RUN_STACK_BYTES: usize = 1 << 26;

/// How much stack the `llvm.alloca` operations of one compiled function may take together.
pub const MAX_ALLOCA_BYTES: usize = 1 << 20;
