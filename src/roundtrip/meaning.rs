use super::equivalence::first_difference;
use super::{Property, Violation};
use crate::asm::{Dialects, PrintOptions};
use crate::diagnostic::Code;
use crate::ir::Module;
use crate::load::{LoadOptions, Loaded};

/// How many chunks were tested in which way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tested {
    /// As text and as IR.
    pub by_meaning: usize,
    /// As text only, because they have errors or operations without a grammar.
    pub text_only: usize,
}

/// Tests that each module gives equal IR when printed in generic form and read, and again when
/// that is printed in custom form and read.
pub fn check_meaning(loaded: &Loaded) -> Result<Tested, Violation> {
    let mut by_meaning = 0;
    for module in loaded.modules() {
        let Some(generic) = read_back(module, module, true)? else { continue };
        by_meaning += usize::from(read_back(module, &generic, false)?.is_some());
    }
    Ok(Tested { by_meaning, text_only: loaded.chunk_count() - by_meaning })
}

/// What `copy` prints as, if it prints. That must be the IR of `original`.
fn read_back(
    original: &Module,
    copy: &Module,
    is_generic: bool,
) -> Result<Option<Module>, Violation> {
    let Ok(printed) = copy.print(&PrintOptions::new().generic(is_generic)) else { return Ok(None) };
    let violation = |before: usize, after: usize| {
        Violation::between(Property::KeepsMeaning, (original.source(), before), (&printed, after))
    };
    let options = LoadOptions::new().dialects(Dialects(original.context.dialects.clone()));
    match Module::parse_with(&printed, &options) {
        Ok(read) => match first_difference(original, &read) {
            Some([before, after]) => Err(violation(before.span().start(), after.span().start())),
            None => Ok(Some(read)),
        },
        // Printing writes aliases out, and adds the module around everything.
        Err(error) if error.first().code() == Code::LimitExceeded => Ok(None),
        Err(error) => Err(violation(original.root().span().start(), error.first().span().start())
            .because(error.first().message())),
    }
}
