//! The progress bar on standard error.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget};

/// A run that ends sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// It is cleared when it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(steps: usize) -> Progress {
        Progress(ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden()))
    }

    pub fn add_steps(&self, steps: usize) {
        self.0.inc_length(steps as u64);
    }

    pub fn step(&self) {
        self.0.inc(1);
        if self.0.length() > Some(1) && self.0.is_hidden() && self.0.elapsed() > PATIENCE {
            // This stays hidden where standard error is no terminal.
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
