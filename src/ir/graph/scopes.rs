//! The scoping of value names: a name is visible until the end of the region that defines it, and
//! an inner definition shadows an outer one.

use rustc_hash::FxHashMap;

pub struct Scopes<'a, Meaning> {
    /// The index in `bindings` of each visible name.
    innermost: FxHashMap<&'a [u8], u32>,
    /// In order of definition, each with the index of the binding that it shadows.
    bindings: Vec<(&'a [u8], Meaning, Option<u32>)>,
}

/// The start of a scope.
#[derive(Clone, Copy)]
pub struct ScopeStart(usize);

impl<Meaning> Default for Scopes<'_, Meaning> {
    fn default() -> Self {
        Scopes { innermost: FxHashMap::default(), bindings: Vec::new() }
    }
}

impl<'a, Meaning: Copy> Scopes<'a, Meaning> {
    pub fn is_empty(&self) -> bool {
        self.bindings.is_empty()
    }

    pub fn enter(&self) -> ScopeStart {
        ScopeStart(self.bindings.len())
    }

    /// Drops every binding made since `start`.
    pub fn leave(&mut self, start: ScopeStart) {
        for (name, _, shadowed) in self.bindings.drain(start.0..).rev() {
            match shadowed {
                Some(shadowed) => self.innermost.insert(name, shadowed),
                None => self.innermost.remove(name),
            };
        }
    }

    /// Binds `name`, and returns the meaning that the new binding shadows.
    #[inline]
    pub fn bind(&mut self, name: &'a [u8], meaning: Meaning) -> Option<Meaning> {
        let shadowed = self.innermost.insert(name, self.bindings.len() as u32);
        self.bindings.push((name, meaning, shadowed));
        shadowed.map(|index| self.bindings[index as usize].1)
    }

    #[inline]
    pub fn get(&self, name: &[u8]) -> Option<Meaning> {
        self.meanings(name).next()
    }

    /// The visible meaning of `name`, then the shadowed meanings, innermost first.
    #[inline]
    pub fn meanings(&self, name: &[u8]) -> impl Iterator<Item = Meaning> {
        let first = self.innermost.get(name).copied();
        let indices = std::iter::successors(first, |&index| self.bindings[index as usize].2);
        indices.map(|index| self.bindings[index as usize].1)
    }

    pub fn bound_since(&mut self, start: ScopeStart) -> impl Iterator<Item = &mut Meaning> {
        self.bindings[start.0..].iter_mut().map(|binding| &mut binding.1)
    }
}
