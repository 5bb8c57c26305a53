//! `--threads` and the `threads` setting, which bound all work that is done at once.

use std::sync::OnceLock;

static LIMIT: OnceLock<usize> = OnceLock::new();

/// Sizes rayon's pool, unless an earlier call has: the flag comes first, and then the settings. The
/// calling thread becomes one of the pool's.
pub fn limit(count: usize) {
    if LIMIT.set(count).is_ok() {
        // This fails only in a process that has used the pool before, which then stays as it is.
        rayon::ThreadPoolBuilder::new().num_threads(count).use_current_thread().build_global().ok();
    }
}

/// For work that does not run on the pool.
pub fn chosen_limit() -> Option<usize> {
    LIMIT.get().copied()
}
