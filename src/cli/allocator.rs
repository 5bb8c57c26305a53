//! The system's allocator, but it asks Linux for huge pages under each big block. Without them, page
//! faults take a fifth of the time that `fmt` spends on a big module, and half on one of weights.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};

use rustix::mm::{Advice, madvise};

const SMALLEST_ADVISED: usize = 1 << 22;
const PAGE: usize = 1 << 12;
/// More than the C library keeps beside a block. Advice for only a part of its mapping would split
/// that, and the block could then not grow without a copy.
const MARGIN: usize = 32;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// Lets the memory of one piece serve the next. By default, glibc gives it back to the system each
/// time, and every page faults again.
pub fn keep_freed_memory() {
    #[cfg(target_env = "gnu")]
    {
        use std::ffi::c_int;
        const M_TRIM_THRESHOLD: c_int = -1;
        const M_MMAP_THRESHOLD: c_int = -3;
        // SAFETY: this is the signature in `malloc.h`, and any numbers are valid arguments.
        unsafe extern "C" {
            safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        mallopt(M_MMAP_THRESHOLD, SMALLEST_ADVISED as c_int);
        mallopt(M_TRIM_THRESHOLD, 4 * SMALLEST_ADVISED as c_int);
    }
}

#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= SMALLEST_ADVISED && !block.is_null() {
        let start = block.map_addr(|address| address & !(PAGE - 1));
        let length = block.addr() - start.addr() + size + MARGIN;
        // SAFETY: this advice changes neither the contents nor the protection of any page.
        unsafe { madvise(start.cast(), length, Advice::LinuxHugepage) }.ok();
    }
    block
}

// SAFETY: each method passes its arguments to `System` and returns that result.
unsafe impl GlobalAlloc for HugePages {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
