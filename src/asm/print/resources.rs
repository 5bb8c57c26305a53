use super::Printer;
use crate::ir::Module;
use crate::ir::resource::{Resource, write_metadata};

impl<'m> Printer<'m> {
    /// Prints the `{-# … #-}` section. Unused builtin resources are dropped, unless there is opaque
    /// text, which might mention them.
    pub(super) fn resources(&mut self, module: &'m Module) {
        let first_uses: rustc_hash::FxHashMap<&str, usize> = self
            .aliases
            .resources
            .iter()
            .enumerate()
            .rev()
            .map(|(order, key)| (*key, order))
            .collect();

        let order = |resource: &Resource| {
            first_uses.get(&*resource.key).copied().filter(|_| resource.is_builtin())
        };
        let is_shown = |resource: &&Resource| {
            !resource.is_builtin() || order(resource).is_some() || self.aliases.has_opaque_text
        };
        let mut shown: Vec<&Resource> = module.resources.iter().filter(is_shown).collect();
        shown.sort_by_key(|resource| (&resource.section, &resource.group, order(resource)));
        write_metadata(shown, &mut self.out);
    }
}
