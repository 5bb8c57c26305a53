use std::sync::atomic::{AtomicU64, Ordering};

/// A number that is unique in the process. Cloning draws a new number.
#[derive(Debug)]
pub struct Identity(u64);

impl Identity {
    pub fn number(&self) -> u64 {
        self.0
    }
}

impl Default for Identity {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Identity(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Clone for Identity {
    fn clone(&self) -> Self {
        Identity::default()
    }
}
