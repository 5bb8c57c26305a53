//! Adds to a skeleton what a chunk has beside its operations.

use rustc_hash::FxHashSet;

use super::Alias;
use super::build::Builder;
use crate::diagnostic::{Code, Findings, Span};
use crate::diff::hash::{location_end, mix, of_bytes};
use crate::lexer::{TokenKind, TokenList, Tokens, string};
use crate::syntax::NodeKind;

impl Builder<'_> {
    /// Adds to the shape of each operation what its text says and the IR does not hold: leftovers,
    /// and the errors that the reader recovers from without a trace.
    pub fn leftovers(&mut self, chunk: u32, findings: &Findings) {
        let mut extras = Vec::new();
        for leftover in &self.module.leftovers {
            let hash = self.hasher.attribute(leftover.written);
            if leftover.kept.is_none_or(|kept| self.hasher.attribute(kept) != hash) {
                extras.push((leftover.offset, hash));
            }
        }
        for error in findings.recorded() {
            let place = match error.code() {
                Code::InvalidOperation => Some(error.span()),
                Code::UnbalancedBracket => error.related().next().map(|(opener, _)| opener),
                _ => None,
            };
            extras.extend(place.map(|it| (it.start(), of_bytes(error.code().as_str().as_bytes()))));
        }
        if extras.is_empty() {
            return;
        }
        let skeleton = &mut *self.skeleton;
        let mut written = Vec::from_iter(chunk..skeleton.items.len() as u32);
        written.retain(|&it| skeleton.is_written(it));
        written.sort_by_key(|&it| skeleton.item(it).span.start());
        for (offset, hash) in extras {
            let later = written.partition_point(|&it| skeleton.item(it).span.start() <= offset);
            let holds = |&it: &u32| offset < skeleton.item(it).span.end();
            if let Some(owner) =
                written[..later].last().and_then(|&it| skeleton.ancestors(it).find(holds))
            {
                let shape = &mut skeleton.items[owner as usize].shape;
                *shape = shape.wrapping_add(hash);
            }
        }
    }

    /// The dialects' resources, but for blobs that nothing uses.
    pub fn resources(&mut self, chunk: u32) {
        if self.module.resources.is_empty() {
            return;
        }
        let (tokens, mut used) = (self.root.tokens(), FxHashSet::default());
        add_blob_keys(tokens, &mut used);
        for body in tokens.find_all(|kind| kind == TokenKind::DialectBody).map(|at| tokens.text(at))
        {
            if body.contains("dense_resource") {
                add_blob_keys(
                    TokenList::new(body, 0..body.len(), &|_, _| true).view(body),
                    &mut used,
                );
            }
        }
        for resource in &self.module.resources {
            if resource.section == "dialect_resources"
                && (!resource.is_builtin() || used.contains(&resource.key))
            {
                let key = format!("{}: {}", resource.group, resource.key);
                let shape = mix(of_bytes(key.as_bytes()), of_bytes(resource.value.as_bytes()));
                self.skeleton.add_line(chunk, &key, resource.span, shape);
            }
        }
    }

    pub fn aliases(&mut self) {
        let tokens = self.root.tokens();
        for definition in self.root.children_of_kind(NodeKind::AliasDefinition) {
            let (name, value) = (definition.first_token(), definition.first_token() + 2);
            if self.hasher.text.with_locations || location_end(tokens, value).is_none() {
                self.skeleton.aliases.push(Alias {
                    chunk: Span::new(tokens.extent()),
                    name: tokens.span(name),
                    definition: definition.span(),
                    value: self.hasher.text.code(name..name + 1).value,
                });
            }
        }
    }
}

/// Adds the `key` of each `dense_resource<key>`.
fn add_blob_keys(tokens: Tokens, keys: &mut FxHashSet<String>) {
    let users = tokens.find_all(|kind| kind == TokenKind::DenseResource);
    keys.extend(users.map(|at| string::spelled(tokens.text(tokens.last().min(at + 2))).into()));
}
