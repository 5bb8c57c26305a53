//! Hashes that are equal for what means the same in two files, however it is spelt.

mod constants;
mod tokens;

pub use constants::ConstantHasher;
pub use tokens::{TokenHash, location_end};
pub use xxhash_rust::xxh3::xxh3_64 as of_bytes;

/// Adds a value to a hash. Folding the high half of the product in spreads each bit over the hash.
#[inline]
pub fn mix(hash: u64, value: u64) -> u64 {
    let product =
        u128::from(hash ^ 0x243F_6A88_85A3_08D3) * u128::from(value ^ 0x1319_8A2E_0370_7344);
    product as u64 ^ (product >> 64) as u64
}
