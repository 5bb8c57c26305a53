//! Lets recursion go as deep as the input nests, on any thread.

/// More stack than one level of nesting takes in a debug build.
const HEADROOM: usize = 192 * 1024;
const GROWTH: usize = 4 * 1024 * 1024;

/// Runs `work`, on a new stack if the current one is nearly used up.
#[inline]
pub fn with_room<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(HEADROOM, GROWTH, work)
}
