//! How a hand-written verifier ends: with a violation, or silently at what it cannot know.
//!
//! ```text
//! pub const HOOKS: DialectHooks = DialectHooks {
//!     verifiers: verifiers! { "load" | "store" => access },
//!     ..DialectHooks::new("shop")
//! };
//!
//! fn access(op: &Subject) -> Verdict {
//!     let (shelf, count) = (op.ranked("shelf")?, op.count("indices")?);
//!     require!(count == shelf.rank(), at = shelf, "has {count} indices for {shelf}");
//!     Ok(())
//! }
//! ```

use super::Violation;
use crate::diagnostic::Diagnostic;
use crate::ir::Operation;

pub type Verdict<T = ()> = Result<T, Stop>;

/// Why a verifier stops early.
pub enum Stop {
    Violated(Box<Violation>),
    /// A type or an attribute is unknown, or is of a kind that the rule does not cover.
    Unknown,
}

impl From<Violation> for Stop {
    #[cold]
    fn from(violation: Violation) -> Self {
        Stop::Violated(Box::new(violation))
    }
}

impl Stop {
    pub fn into_diagnostic(self, operation: Operation) -> Option<Diagnostic> {
        match self {
            Stop::Violated(violation) => Some(violation.into_diagnostic(operation)),
            Stop::Unknown => None,
        }
    }
}

pub trait Known<T> {
    /// The value, or else a silent end of the verifier.
    fn known(self) -> Verdict<T>;
}

impl<T> Known<T> for Option<T> {
    #[inline]
    fn known(self) -> Verdict<T> {
        self.ok_or(Stop::Unknown)
    }
}

/// Lets a verifier go on after a rule that could not be decided.
pub fn if_known(verdict: Verdict) -> Verdict {
    if let Err(Stop::Unknown) = verdict { Ok(()) } else { verdict }
}

/// Returns a violation from a verifier. The message follows the operation's name.
///
/// `at` names the value at fault, and makes the default `code` a `TypeMismatch` rather than an
/// `InvalidOperation`.
macro_rules! fail {
    ($(code = $code:ident,)? $(at = $value:expr,)? $(help = $help:expr,)?
        $message:literal $(, $argument:expr)* $(,)?) => {{
        use $crate::diagnostic::Code;
        let value: Option<$crate::ir::RawValueId> = None $(.or(Some($value.raw_id())))?;
        let usual = if value.is_some() { Code::TypeMismatch } else { Code::InvalidOperation };
        let code = [$(Code::$code,)? usual][0];
        let violation = $crate::verify::Violation::new(code, format!($message $(, $argument)*));
        let violation = value.into_iter().fold(violation, $crate::verify::Violation::at);
        return Err(violation $(.with_help($help))?.into());
    }};
}

/// [`fail!`] unless the condition holds.
macro_rules! require {
    ($holds:expr, $($violation:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            $crate::verify::fail!($($violation)+)
        }
    };
}

/// A dialect's table of verifiers: `match` arms from the names of operations to functions.
macro_rules! verifiers {
    ($($names:pat $(if $guard:expr)? => $verifier:expr),* $(,)?) => {
        |name| match name {
            $($names $(if $guard)? => {
                let verifier: fn(&$crate::verify::Subject) -> Option<_> = |op| {
                    let verify: fn(&$crate::verify::Subject) -> $crate::verify::Verdict = $verifier;
                    verify(op).err()?.into_diagnostic(op.operation)
                };
                Some(verifier)
            })*
            #[allow(unreachable_patterns, reason = "a table may end in its own `_`")]
            _ => None,
        }
    };
}

pub(crate) use {fail, require, verifiers};
