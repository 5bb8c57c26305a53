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
    let workers = workers_for(pieces.len());
    if workers == 1 {
        return consume(&mut pieces.iter().map(work));
    }
    thread::scope(|scope| {
        let start_worker = |first| {
            let (work, (sender, receiver)) = (&work, mpsc::sync_channel(LEAD));
            let mut share = pieces.iter().skip(first).step_by(workers);
            let job = move || share.all(|piece| sender.send(work(piece)).is_ok());
            // If there is no thread to be had, the channel closes and the share is done below.
            thread::Builder::new().spawn_scoped(scope, job).ok();
            receiver
        };
        let receivers: Vec<_> = (0..workers).map(start_worker).collect();
        let turns = pieces.iter().zip(receivers.iter().cycle());
        consume(&mut turns.map(|(piece, receiver)| receiver.recv().unwrap_or_else(|_| work(piece))))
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
