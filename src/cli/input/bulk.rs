//! Reads a big file on several threads. It is not mapped, since a file that another program cuts
//! short would then kill the process.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;

use rayon::prelude::*;

const BLOCK: usize = 1 << 22;

/// What a big regular file has from its position on, if that is at most `limit` bytes. The position
/// moves past it. Anything else is left unread.
pub fn read(source: &impl AsFd, limit: u64) -> io::Result<Vec<u8>> {
    let mut file = File::from(source.as_fd().try_clone_to_owned()?);
    let metadata = file.metadata()?;
    if !metadata.is_file() || !(2 * BLOCK as u64..=limit).contains(&metadata.len()) {
        return Ok(Vec::new());
    }
    let start = file.stream_position()?;
    let mut bytes = vec![0; metadata.len().saturating_sub(start) as usize];
    let blocks = bytes.par_chunks_mut(BLOCK).enumerate();
    blocks
        .try_for_each(|(index, block)| file.read_exact_at(block, start + (index * BLOCK) as u64))?;
    file.seek(SeekFrom::Current(bytes.len() as i64))?;
    Ok(bytes)
}
