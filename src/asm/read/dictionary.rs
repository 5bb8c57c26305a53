//! Reads the dictionary of an opaque operation. That is done only on request, because no check
//! needs it, and it may hold a large literal.

use std::sync::Arc;

use crate::asm::constant::Constants;
use crate::diagnostic::Findings;
use crate::ir::constant::{AttributeData, OpaqueText};
use crate::ir::form::Literals;
use crate::ir::{Attribute, Operation};
use crate::syntax::Tree;
use crate::syntax::dictionary::{Dictionary, DictionaryOwner, REGION_STUB};

impl<'m> Operation<'m> {
    /// What the text of an [opaque](Self::is_opaque) operation has between `{` and `}`, as one
    /// dictionary. An entry that is no attribute, such as `size = %n`, is left out. Without a
    /// grammar, it is only a convention that these are the operation's attributes.
    ///
    /// Each call reads the text again. `None` if the operation is not opaque.
    ///
    /// ```
    /// let module = mlirkit::ir::Module::parse("demo.sleep for ever {seconds = 3 : i8}")?;
    /// let dictionary = module.body().last().unwrap().dictionary().unwrap();
    /// assert_eq!(dictionary.entry("seconds").unwrap().as_integer(), Some(3));
    /// # Ok::<(), mlirkit::ParseError>(())
    /// ```
    pub fn dictionary(self) -> Option<Attribute<'m>> {
        let (context, pieces) = (self.context(), self.is_opaque().then(|| self.opaque_text())?);
        let texts = pieces.iter().map(|it| it.text.replace(OpaqueText::LINE_BREAK, " "));
        let text = Vec::from_iter(texts).join(&format!(" {REGION_STUB} "));
        // The first token is the name, and making that a misfit keeps the operation opaque.
        let (slice, dialects) = ((0..text.len()).into(), Some(&*context.dialects));
        let tree = Tree::parse_except(&text, slice, dialects, &[0], &mut Findings::default());

        let literals = Literals::new(context);
        let mut constants = Constants::new(&literals);
        let aliases = pieces.iter().flat_map(|it| &it.aliases);
        constants.aliases =
            Arc::new(aliases.map(|(name, value)| (name[..].into(), *value)).collect());
        let operations = tree.root(&text).children().filter(|it| it.kind().is_operation());
        let dictionaries = operations.flat_map(|it| Dictionary::all_of(it, None));
        let mut entries = Vec::new();
        for dictionary in dictionaries.filter(|it| it.owner == DictionaryOwner::Operation) {
            entries.extend(dictionary.attributes().filter_map(|(key, value)| {
                let value = match value {
                    Some(value) => constants.attribute(value).ok()?,
                    None => context.intern(AttributeData::Unit),
                };
                Some((constants.spelled(key), value))
            }));
        }
        context.sort_entries(&mut entries);
        entries.dedup_by_key(|&mut (key, _)| key);
        Some(self.module.attribute_at(context.dictionary(entries)))
    }
}
