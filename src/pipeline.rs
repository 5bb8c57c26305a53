//! Spreads the work on one big file over the machine's cores.

use std::sync::mpsc;
use std::thread;

/// How many bytes, tokens or nodes make a piece. Its results then stay in a core's cache.
pub const PIECE: usize = 1 << 16;
/// Fewer pieces do not pay for the threads.
const FEWEST_PIECES: usize = 4;
/// One thread takes in all results, and cannot keep up with more.
const MOST_WORKERS: usize = 8;
/// How many results a worker may be ahead. It bounds their memory.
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

/// The pieces that fall to one thread.
pub struct Share<'a, Piece, Output> {
    pieces: std::iter::StepBy<std::slice::Iter<'a, Piece>>,
    sender: mpsc::SyncSender<Option<Output>>,
}

impl<Piece, Output> Share<'_, Piece, Output> {
    pub fn work(mut self, mut work: impl FnMut(&Piece) -> Option<Output>) {
        self.pieces.all(|piece| self.sender.send(work(piece)).is_ok());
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
        let start_worker = |first: usize| {
            let (worker, (sender, receiver)) = (&worker, mpsc::sync_channel(LEAD));
            let share =
                Share { pieces: pieces[first.min(pieces.len())..].iter().step_by(workers), sender };
            // If there is no thread to be had, the channel closes.
            thread::Builder::new().spawn_scoped(scope, move || worker(share)).ok();
            receiver
        };
        let receivers: Vec<_> = (0..workers).map(start_worker).collect();
        let mut turns = receivers.iter().cycle();
        consume(&mut || turns.next()?.recv().ok()?)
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
