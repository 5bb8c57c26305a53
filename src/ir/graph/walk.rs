use super::{Block, Operation, Region};
use crate::stack;

/// Whether a walk visits an operation before or after its nested operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Pre-order: parents first.
    Pre,
    /// Post-order: nested operations first.
    Post,
}

/// What a walk does after visiting an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    /// Go on to the next operation.
    Continue,
    /// Skip the nested operations. In [`Order::Post`] this is the same as `Continue`.
    Skip,
    /// End the walk.
    Stop,
}

impl<'m> Operation<'m> {
    /// The operations directly in this operation's regions.
    pub fn children(self) -> impl Iterator<Item = Operation<'m>> {
        self.regions().flat_map(Region::blocks).flat_map(Block::operations)
    }

    /// Visits this operation and all nested operations. Returns [`Walk::Stop`] if `visit` did.
    pub fn walk(self, order: Order, mut visit: impl FnMut(Operation<'m>) -> Walk) -> Walk {
        self.walk_with(order, &mut visit)
    }

    fn walk_with(self, order: Order, visit: &mut impl FnMut(Operation<'m>) -> Walk) -> Walk {
        let before = if order == Order::Pre { visit(self) } else { Walk::Continue };
        let mut stops_inside =
            || self.children().any(|child| child.walk_with(order, visit) == Walk::Stop);
        let is_stopped = before == Walk::Stop
            || (before == Walk::Continue
                && self.regions().len() > 0
                && stack::with_room(&mut stops_inside))
            || (order == Order::Post && visit(self) == Walk::Stop);
        if is_stopped { Walk::Stop } else { Walk::Continue }
    }

    /// This operation and all nested operations, in [`Order::Pre`].
    pub fn descendants(self) -> impl Iterator<Item = Operation<'m>> {
        let (mut first, mut open) = (Some(self), Vec::new());
        std::iter::from_fn(move || {
            let next = first.take().or_else(|| {
                loop {
                    match Iterator::next(open.last_mut()?) {
                        None => drop(open.pop()),
                        next => break next,
                    }
                }
            })?;
            if next.regions().len() > 0 {
                open.push(next.children());
            }
            Some(next)
        })
    }
}
