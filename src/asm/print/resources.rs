use super::Printer;
use crate::ir::Module;
use crate::ir::resource::Resource;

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

        for (index, section) in
            shown.chunk_by(|left, right| left.section == right.section).enumerate()
        {
            self.out.extend([
                if index == 0 { "\n{-#\n  " } else { ",\n  " },
                &section[0].section,
                ": {",
            ]);
            for (index, group) in
                section.chunk_by(|left, right| left.group == right.group).enumerate()
            {
                self.text(if index == 0 { "\n    " } else { ",\n    " });
                self.word_or_string(group[0].group.as_bytes());
                for (index, resource) in group.iter().enumerate() {
                    self.text(if index == 0 { ": {\n      " } else { ",\n      " });
                    self.word_or_string(resource.key.as_bytes());
                    self.out.extend([": ", &resource.value]);
                }
                self.text("\n    }");
            }
            self.text("\n  }");
        }
        self.text(if shown.is_empty() { "" } else { "\n#-}\n" });
    }
}
