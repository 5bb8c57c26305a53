//! Spreads the work on one big file over the machine's cores.

use std::sync::{Arc, Mutex, mpsc};
use std::thread;

/// How many bytes, tokens or nodes make a piece. Its results then stay in a core's cache.
pub const PIECE: usize = 1 << 16;
/// Fewer pieces do not pay for the threads.
const FEWEST_PIECES: usize = 4;
/// One thread takes in all results, and cannot keep up with more.
const MOST_WORKERS: usize = 8;
/// How many results may wait, for each worker. It bounds their memory.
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

/// The pieces that no thread has taken, and where to say, in their order, that one was.
type Queue<'a, Piece, Output> =
    (std::slice::Iter<'a, Piece>, mpsc::SyncSender<mpsc::Receiver<Option<Output>>>);

/// One thread's part in the work. It takes a piece whenever it is free, so that a slow core does
/// not leave the others waiting.
pub struct Share<'a, Piece, Output>(Arc<Mutex<Queue<'a, Piece, Output>>>);

impl<'a, Piece, Output> Share<'a, Piece, Output> {
    pub fn work(self, mut work: impl FnMut(&Piece) -> Option<Output>) {
        while let Some((piece, result)) = self.take() {
            result.send(work(piece)).ok();
        }
    }

    fn take(&self) -> Option<(&'a Piece, mpsc::SyncSender<Option<Output>>)> {
        let (pieces, taken) = &mut *self.0.lock().ok()?;
        let (piece, (sender, receiver)) = (pieces.next()?, mpsc::sync_channel(1));
        taken.send(receiver).ok()?;
        Some((piece, sender))
    }
}

/// Like [`run`], for workers that keep state from piece to piece. Each call of the function that
/// `consume` gets yields the next piece's result. `None` leaves that piece to `consume`.
pub fn run_ahead<Piece: Sync, Output: Send, Total>(
    pieces: &[Piece],
    worker: impl Fn(Share<Piece, Output>) + Sync,
    consume: impl FnOnce(&mut dyn FnMut() -> Option<Output>) -> Total,
) -> Total {
    let workers = workers_for(pieces.len());
    if workers == 1 {
        return consume(&mut || None);
    }
    thread::scope(|scope| {
        let (sender, taken) = mpsc::sync_channel(LEAD * workers);
        for queue in std::iter::repeat_n(Arc::new(Mutex::new((pieces.iter(), sender))), workers) {
            let worker = &worker;
            // If there is no thread to be had, the channel closes.
            thread::Builder::new().spawn_scoped(scope, move || worker(Share(queue))).ok();
        }
        consume(&mut || taken.recv().ok()?.recv().ok()?)
    })
}

/// Runs both jobs, side by side if they go over so many bytes or nodes that it pays.
pub fn beside<First: Send, Second>(
    size: usize,
    first: impl Fn() -> First + Sync,
    second: impl FnOnce() -> Second,
) -> (First, Second) {
    if workers_for(size / PIECE) == 1 {
        return (first(), second());
    }
    thread::scope(|scope| {
        let started = thread::Builder::new().spawn_scoped(scope, &first);
        let second = second();
        (started.ok().and_then(|thread| thread.join().ok()).unwrap_or_else(&first), second)
    })
}

pub fn workers_for(pieces: usize) -> usize {
    if pieces < FEWEST_PIECES {
        return 1;
    }
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_WORKERS))
}

/// `0..length` in pieces.
pub fn ranges(length: usize) -> Vec<std::ops::Range<usize>> {
    (0..length).step_by(PIECE).map(|start| start..length.min(start + PIECE)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_however_long_each_takes() {
        let pieces = Vec::from_iter(0..200);
        let work = |&piece: &u64| {
            thread::sleep(std::time::Duration::from_micros(piece % 7 * 100));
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
}
