//! Runs long work without the GIL, on threads that this process surely has.

use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// The library keeps a text of this size on one thread, so it needs no pool.
const SMALL_TEXT: usize = 1 << 15;

/// Runs `work` on a text of `size` bytes, while other Python threads go on.
pub fn without_gil<T: Send>(
    py: Python<'_>,
    size: usize,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    if size <= SMALL_TEXT {
        return Ok(py.detach(work));
    }
    let pool = pool()?;
    Ok(py.detach(|| pool.install(work)))
}

/// A forked child, as `multiprocessing` makes, has its parent's pool but none of its threads, and
/// would wait for ever. So each process gets its own, instead of rayon's global one.
fn pool() -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let (mut current, process) =
        (POOL.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
    if let Some((_, pool)) = current.filter(|&(owner, _)| owner == process) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().build();
    let pool =
        pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?;
    Ok(current.insert((process, Box::leak(Box::new(pool)))).1)
}
