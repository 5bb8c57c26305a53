//! Hashes that take in an item's surroundings, to tell it from others of the same shape.

use std::cell::OnceCell;

use super::hash::mix;
use super::skeleton::{ItemKind, NONE, Skeleton};

pub struct Keys<'a> {
    pub skeleton: &'a Skeleton,
    /// For each item, its shape and those of all that is in it.
    tree: Vec<u64>,
    /// The same with all that it is computed from. A change alters this only downstream.
    sources: Vec<u64>,
    /// The same with all that is computed from it. A change alters this only upstream.
    sinks: OnceCell<Vec<u64>>,
}

impl<'a> Keys<'a> {
    pub fn new(skeleton: &'a Skeleton) -> Self {
        let count = skeleton.items.len();
        let mut tree = Vec::from_iter(skeleton.items.iter().map(|it| it.shape));
        let (mut sources, mut of_variable) =
            (Vec::with_capacity(count), vec![0; skeleton.definers.len()]);
        let mut open = Vec::new();
        for (index, item) in (0..).zip(&skeleton.items) {
            while open.pop_if(|&mut end| end <= index).is_some() {}
            open.push(item.end);
            let used = skeleton.uses(index).iter().map(|&it| of_variable[it as usize]);
            let own = used.fold(item.shape, mix);
            // A changed signature must not alter the key of every operation in the body.
            let is_binder = item.kind == ItemKind::Block || item.symbol != NONE;
            let origin = if is_binder { open.len() as u64 } else { own };
            for (number, &variable) in (0..).zip(skeleton.definitions(index)) {
                of_variable[variable as usize] = mix(origin, number);
            }
            sources.push(own);
        }
        for (index, item) in skeleton.items.iter().enumerate().skip(1).rev() {
            let parent = item.parent as usize;
            tree[parent] = mix(tree[parent], tree[index]);
            sources[parent] = mix(sources[parent], sources[index]);
        }
        Keys { skeleton, tree, sources, sinks: OnceCell::new() }
    }

    pub fn tree(&self, index: u32) -> u64 {
        self.tree[index as usize]
    }

    pub fn sources(&self, index: u32) -> u64 {
        self.sources[index as usize]
    }

    pub fn sinks(&self, index: u32) -> u64 {
        self.sinks.get_or_init(|| {
            let mut sinks = vec![0u64; self.tree.len()];
            for index in (0..sinks.len()).rev() {
                let own = mix(self.tree[index], sinks[index]);
                for (number, &variable) in (0..).zip(self.skeleton.uses(index as u32)) {
                    let definer = self.skeleton.definers[variable as usize] as usize;
                    if definer < index {
                        sinks[definer] = sinks[definer].wrapping_add(mix(own, number));
                    }
                }
                sinks[index] = own;
            }
            sinks
        })[index as usize]
    }

    /// Its tree, and the shapes of what defines its operands.
    pub fn neighbours(&self, index: u32) -> u64 {
        let definers =
            self.skeleton.uses(index).iter().map(|&it| self.skeleton.definers[it as usize]);
        let shapes =
            definers.map(|it| self.skeleton.items.get(it as usize).map_or(0, |it| it.shape));
        shapes.fold(self.tree(index), mix)
    }
}
