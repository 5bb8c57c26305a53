//! Operations with names, and the tables that find them.

mod references;
mod table;

use std::borrow::Cow;

pub(crate) use table::Departures;
pub use table::SymbolTable;

use super::Operation;
use crate::dialect::Trait;
use crate::keywords::Visibility;
use crate::lexer::TokenKind;

pub const NAME: &str = "sym_name";

/// Whether an operation defines a name, or might only use it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    Sure,
    Guessed,
}

impl<'m> Operation<'m> {
    /// Its `sym_name`. An [opaque](Self::is_opaque) operation has one if it reads `op words @name`
    /// and has a visibility, or has a body and stands in a symbol table.
    pub fn symbol_name(self) -> Option<Cow<'m, str>> {
        let (name, certainty) = self.claimed_name()?;
        (certainty == Certainty::Sure).then_some(name)
    }

    /// Its `sym_visibility` or the keyword before an opaque symbol's name, or else public.
    pub fn visibility(self) -> Visibility {
        self.attribute("sym_visibility")
            .and_then(|it| Visibility::from_keyword(it.as_str()?))
            .or_else(|| self.written_head()?.0)
            .unwrap_or_default()
    }

    /// The symbol at a path such as `@outer::@inner`, as seen from the nearest symbol table around
    /// this operation. It searches the tables; for many lookups, make a [`SymbolTable`].
    pub fn resolve(self, path: &[impl AsRef<str>]) -> Option<Operation<'m>> {
        let table = self.ancestors().find(|outer| outer.has(Trait::SymbolTable))?;
        path.iter().try_fold(table, |table, name| {
            let claims = table.children().filter_map(|child| Some((child, child.claimed_name()?)));
            let mut matches = claims.filter(|(_, claim)| claim.0 == name.as_ref()).peekable();
            let first = matches.peek()?.0;
            Some(matches.find(|(_, claim)| claim.1 == Certainty::Sure).map_or(first, |it| it.0))
        })
    }

    fn claimed_name(self) -> Option<(Cow<'m, str>, Certainty)> {
        if !self.is_opaque() {
            let name = String::from_utf8_lossy(self.attribute(NAME)?.as_bytes()?);
            return Some((name, Certainty::Sure));
        }
        let Some((visibility, name)) = self.written_head() else {
            return Some((self.written_name_attribute()?, Certainty::Guessed));
        };
        let is_sure = match self.definition() {
            Some(definition) => definition.attribute_named(NAME).map(|_| true)?,
            None => {
                let is_in_table = self.parent().is_some_and(|it| it.has(Trait::SymbolTable));
                visibility.is_some() || (is_in_table && self.regions().len() > 0)
            }
        };
        Some((name, if is_sure { Certainty::Sure } else { Certainty::Guessed }))
    }

    /// `op private words @name`
    fn written_head(self) -> Option<(Option<Visibility>, Cow<'m, str>)> {
        let piece = self.written().first()?;
        let tokens = piece.tokens();
        let at = tokens.iter().position(|it| !it.kind.is_word() && it.kind != TokenKind::String)?;
        let (name, rest) = (tokens[at], &piece.text[tokens[at].start + tokens[at].text.len()..]);
        // In LLVM's operations, `private` is a linkage.
        let mut words = tokens[..at].iter().filter(|_| !self.name().starts_with("llvm."));
        (name.kind == TokenKind::SymbolName && !rest.starts_with("::"))
            .then(|| (words.find_map(|it| Visibility::from_keyword(&it.spelled())), name.spelled()))
    }

    /// `sym_name = "name"`
    fn written_name_attribute(self) -> Option<Cow<'m, str>> {
        self.written().iter().filter(|piece| piece.text.contains(NAME)).find_map(|piece| {
            piece.tokens().array_windows().find_map(|[key, equal, value]| {
                (key.text == NAME && equal.text == "=" && value.kind == TokenKind::String)
                    .then(|| value.spelled())
            })
        })
    }
}
