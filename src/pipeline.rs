//! Spreads the work on one big file over rayon's current thread pool.
//!
//! Workers process pieces ahead of the calling thread, which consumes their results in order. A
//! worker never blocks, and the caller waits only for a piece that is already being worked on. So
//! a call cannot deadlock, even if it comes from inside the pool or all of the pool is busy.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};

/// How many bytes, tokens or nodes make a piece. A piece's results then stay in a core's cache.
pub const PIECE: usize = 1 << 16;
/// How many bytes of whole statements are parsed at a time. Their tokens, tree and IR then leave
/// room in a core's cache for the tables of repeats. The fuzz targets have small inputs, and
/// cut those wherever they can.
pub const PIECE_BYTES: usize = if cfg!(fuzzing) { 2 } else { PIECE / 2 };
/// Work of fewer pieces stays on the calling thread, so that a small file never starts the pool.
const FEWEST_PIECES: usize = 4;
/// One thread consumes all results, and cannot keep up with more workers than this.
const MOST_WORKERS: usize = 8;
/// How many results for each worker may wait to be consumed. This bounds their memory.
const LEAD: usize = 6;

/// Gives `consume` the results of `work` on each piece, in order, while later ones are under way.
pub fn run<Piece: Sync, Output: Send, Total>(
    pieces: &[Piece],
    work: impl Fn(&Piece) -> Output + Sync,
    consume: impl FnOnce(&mut dyn Iterator<Item = Output>) -> Total,
) -> Total {
    run_ahead(
        pieces,
        |share| share.work(|piece| Some(work(piece))),
        |done| consume(&mut pieces.iter().map(|piece| done().unwrap_or_else(|| work(piece)))),
    )
}

/// Runs `work` on each piece and gives `consume` the results in order, until either gives `None`.
///
/// The calling thread is one of the workers, and whichever finishes the piece that is due consumes
/// it, so no thread ever sleeps. `start` makes what a worker keeps from piece to piece.
pub fn in_order<Piece: Sync, State, Output: Send>(
    pieces: &[Piece],
    start: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, &Piece) -> Option<Output> + Sync,
    consume: impl FnMut(&Piece, Output) -> Option<()> + Send,
) -> Option<()> {
    let (untaken, consumer) = (AtomicUsize::new(0), Mutex::new((0, BTreeMap::new(), consume)));
    let deliver = |index: usize, output: Output| {
        let (due, early, consume) = &mut *consumer.lock().ok()?;
        early.insert(index, output);
        while let Some(output) = early.remove(due) {
            consume(&pieces[*due], output)?;
            *due += 1;
        }
        Some(())
    };
    let worker = || {
        let mut state = None;
        while let index = untaken.fetch_add(1, Ordering::Relaxed)
            && let Some(piece) = pieces.get(index)
        {
            let output = work(state.get_or_insert_with(&start), piece);
            if output.and_then(|output| deliver(index, output)).is_none() {
                untaken.store(pieces.len(), Ordering::Relaxed);
            }
        }
    };
    match pieces.len() {
        ..FEWEST_PIECES => worker(),
        count => rayon::in_place_scope(|scope| {
            (1..rayon::current_num_threads().min(count)).for_each(|_| scope.spawn(|_| worker()));
            worker();
        }),
    }
    (consumer.into_inner().ok()?.0 == pieces.len()).then_some(())
}

/// Whether a text of so many bytes is worth cutting into pieces.
pub fn is_big(size: usize) -> bool {
    size >= 8 * PIECE_BYTES
}

struct Queue<'a, Piece, Output> {
    untaken: std::slice::Iter<'a, Piece>,
    /// One channel for each piece that a worker has taken and the caller has not yet consumed.
    results: VecDeque<mpsc::Receiver<Option<Output>>>,
    most_results: usize,
}

/// A worker's access to the queue. A worker takes a piece whenever it is free, so that a slow core
/// does not leave the others waiting.
pub struct Share<'a, Piece, Output>(Arc<Mutex<Queue<'a, Piece, Output>>>);

impl<'a, Piece, Output> Share<'a, Piece, Output> {
    /// Processes pieces until none is left, or too many results are waiting.
    pub fn work(self, mut work: impl FnMut(&Piece) -> Option<Output>) {
        while let Some((piece, result)) = self.take() {
            result.send(work(piece)).ok();
        }
    }

    fn take(&self) -> Option<(&'a Piece, mpsc::SyncSender<Option<Output>>)> {
        let mut queue = self.0.lock().ok().filter(|it| it.results.len() < it.most_results)?;
        let (piece, (sender, receiver)) = (queue.untaken.next()?, mpsc::sync_channel(1));
        queue.results.push_back(receiver);
        Some((piece, sender))
    }
}

/// Like [`run`], for workers that keep state from piece to piece. Each call of the function that
/// `consume` gets yields the next piece's result, or `None` if `consume` must process that piece.
pub fn run_ahead<Piece: Sync, Output: Send, Total>(
    pieces: &[Piece],
    worker: impl Fn(Share<Piece, Output>) + Sync,
    consume: impl FnOnce(&mut dyn FnMut() -> Option<Output>) -> Total,
) -> Total {
    let workers = workers_for(pieces.len());
    if workers == 1 {
        return consume(&mut || None);
    }
    let (results, most_results) = (VecDeque::new(), LEAD * workers);
    let queue = Arc::new(Mutex::new(Queue { untaken: pieces.iter(), results, most_results }));
    rayon::in_place_scope(|scope| {
        // Each worker that has not stopped holds one reference to the queue.
        let start_workers = || {
            for _ in Arc::strong_count(&queue)..=workers {
                let (worker, share) = (&worker, Share(queue.clone()));
                scope.spawn(move |_| worker(share));
            }
        };
        start_workers();
        let total = consume(&mut || {
            let mut locked = queue.lock().ok()?;
            let Some(next) = locked.results.pop_front() else {
                locked.untaken.next();
                drop(locked);
                start_workers();
                return None;
            };
            // Waiting for half of the room lets a restarted worker take several pieces.
            let has_room = locked.untaken.len() > 0 && locked.results.len() <= most_results / 2;
            drop(locked);
            if has_room {
                start_workers();
            }
            next.try_recv().ok().or_else(|| {
                // An idle caller inside the pool would leave the pool one thread short.
                if has_room && rayon::current_thread_index().is_some() {
                    worker(Share(queue.clone()));
                }
                next.recv().ok()
            })?
        });
        if let Ok(mut queue) = queue.lock() {
            queue.untaken = [].iter();
        }
        total
    })
}

/// Runs both jobs: in parallel if `size`, in bytes or nodes, is large enough for that to pay.
pub fn beside<First: Send, Second>(
    size: usize,
    first: impl FnOnce() -> First + Send,
    second: impl FnOnce() -> Second,
) -> (First, Second) {
    if workers_for(size / PIECE) == 1 {
        return (first(), second());
    }
    let mut first_result = None;
    let second_result = rayon::in_place_scope(|scope| {
        scope.spawn(|_| first_result = Some(first()));
        second()
    });
    (first_result.expect("a scope waits for its jobs"), second_result)
}

/// Frees a value on another thread, if the `size` of its text is large enough for that to pay.
pub fn drop_aside(size: usize, value: impl Send + 'static) {
    if workers_for(size / PIECE) > 1 {
        rayon::spawn(move || drop(value));
    }
}

pub fn workers_for(pieces: usize) -> usize {
    if pieces < FEWEST_PIECES { 1 } else { rayon::current_num_threads().min(MOST_WORKERS) }
}

/// `0..length` in pieces.
pub fn ranges(length: usize) -> Vec<std::ops::Range<usize>> {
    (0..length).step_by(PIECE).map(|start| start..length.min(start + PIECE)).collect()
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    fn pool(threads: usize) -> rayon::ThreadPool {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
    }

    #[test]
    fn results_come_in_order_however_long_each_takes() {
        let pieces = Vec::from_iter(0..200);
        let work = |&piece: &u64| {
            std::thread::sleep(std::time::Duration::from_micros(piece % 7 * 100));
            piece
        };
        assert_eq!(run(&pieces, work, |results| Vec::from_iter(results)), pieces);
    }

    #[test]
    fn workers_stop_when_no_more_results_are_wanted() {
        let (pieces, begun) = (Vec::from_iter(0..1000), Mutex::new(0));
        let work = |&piece: &u64| {
            *begun.lock().unwrap() += 1;
            piece
        };
        assert_eq!(run(&pieces, work, |results| results.nth(2)), Some(2));
        assert!(*begun.lock().unwrap() <= 3 + LEAD * MOST_WORKERS);
    }

    #[test]
    fn nested_calls_finish_outside_a_pool_and_inside_one_of_any_size() {
        let pieces = Vec::from_iter(0..40);
        let sum = || run(&pieces, |&piece: &u64| piece, |results| results.sum::<u64>());
        let nested = || run(&pieces, |_| sum(), |sums| sums.map(|it| it + sum()).sum::<u64>());
        let both = || beside(usize::MAX, nested, nested);
        assert_eq!(both(), (80 * 780, 80 * 780));
        for threads in [1, 2, 5] {
            let all = || (0..8).into_par_iter().all(|_| both() == (80 * 780, 80 * 780));
            assert!(pool(threads).install(all));
        }
    }

    #[test]
    fn the_work_stays_in_the_pool_of_the_caller() {
        let (pool, pieces) = (pool(3), [(); 100]);
        let is_in_pool = |_: &()| pool.current_thread_index().is_some();
        assert!(pool.install(|| run(&pieces, is_in_pool, |all| all.min() == Some(true))));
    }
}
