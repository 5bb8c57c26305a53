use super::equivalence::first_difference;
use super::{Property, Violation};
use crate::analysis::{Dialects, LoadOptions};
use crate::asm::PrintOptions;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::Module;
use crate::load::Loaded;

/// How many chunks were tested in which way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tested {
    /// As text and as IR.
    pub by_meaning: usize,
    /// As text only, because they have errors or opaque operations.
    pub text_only: usize,
}

/// Tests that each module gives equal IR when printed in generic form and read, and again when
/// that is printed in custom form and read.
pub fn check_meaning(loaded: &Loaded) -> Result<Tested, Violation> {
    let (mut by_meaning, is_log) = (0, loaded.is_log());
    for module in loaded.modules() {
        let Some(generic) = read_back(module, module, true, is_log)? else { continue };
        by_meaning += usize::from(read_back(module, &generic, false, is_log)?.is_some());
    }
    Ok(Tested { by_meaning, text_only: loaded.chunk_count() - by_meaning })
}

/// Prints `copy`, reads that text, and requires the IR of `original`. `None` if this cannot be
/// tested: an opaque op has no generic form, or the printed text is past a limit.
fn read_back(
    original: &Module,
    copy: &Module,
    is_generic: bool,
    is_fragment: bool,
) -> Result<Option<Module>, Violation> {
    let print = if is_fragment { Module::print_fragment } else { Module::print };
    let printed = match print(copy, &PrintOptions::new().generic(is_generic)) {
        Ok(printed) => printed,
        Err(error) => return refusal(copy, error.diagnostic(), is_generic).map(|()| None),
    };
    let violation = |before: usize, after: usize| {
        Violation::between(Property::KeepsMeaning, (original.source(), before), (&printed, after))
    };
    let options = LoadOptions::new().dialects(Dialects(original.context.dialects.clone()));
    match Module::parse_as(printed.clone(), &options, is_fragment) {
        Ok(read) => match first_difference(original, &read) {
            Some([before, after]) => Err(violation(before.span().start(), after.span().start())),
            None => Ok(Some(read)),
        },
        // Printing expands aliases and adds the top-level module, so the text grows and nests deeper.
        Err(error) if error.first().code() == Code::LimitExceeded => Ok(None),
        Err(error) => Err(violation(original.root().span().start(), error.first().span().start())
            .because(error.first().message())),
    }
}

/// A refusal to print is a violation, unless the manual says to expect it.
fn refusal(module: &Module, error: &Diagnostic, is_generic: bool) -> Result<(), Violation> {
    match error.code() {
        Code::LimitExceeded => Ok(()),
        Code::NeedsGrammar if is_generic => Ok(()),
        _ => Err(Violation::at(Property::KeepsMeaning, module.source(), error.span().start())
            .because(error.message())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_generic_form_may_need_a_grammar() {
        let module = Module::parse("demo.opaque").unwrap();
        let error = module.print(&PrintOptions::new().generic(true)).unwrap_err();
        assert!(refusal(&module, error.diagnostic(), true).is_ok());
        assert!(refusal(&module, error.diagnostic(), false).is_err());
    }
}
