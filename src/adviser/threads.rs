//! Threads with room for a search.

use std::thread;

/// A main thread's stack can be as small as 1 MB.
pub const STACK_BYTES: usize = 64 << 20;

pub fn searching_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}
