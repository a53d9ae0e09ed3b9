//! The functions of the WebAssembly module. Text goes in and out through one buffer, whose address they give.
#![allow(unsafe_code)]

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::Host;

static HOST: OnceLock<Host> = OnceLock::new();
static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn buffer() -> MutexGuard<'static, Vec<u8>> {
    BUFFER.lock().unwrap_or_else(PoisonError::into_inner)
}

// Exporting is sound, since nothing else in the module has these names.

#[unsafe(no_mangle)]
extern "C" fn site_open(opened_ms: f64) {
    // A panic ends in a trap, which says nothing. Its words are left in the buffer.
    std::panic::set_hook(Box::new(|panic| *buffer() = panic.to_string().into_bytes()));
    HOST.get_or_init(|| Host::new(opened_ms as u64));
}

/// Makes room for a message.
#[unsafe(no_mangle)]
extern "C" fn site_resize(length: usize) {
    buffer().resize(length, 0);
}

/// Replaces the message by its reply.
#[unsafe(no_mangle)]
extern "C" fn site_answer() {
    let message = std::mem::take(&mut *buffer());
    let reply = HOST.get().expect("the host is opened first").answer(&message);
    *buffer() = reply.into_bytes();
}

#[unsafe(no_mangle)]
extern "C" fn site_buffer() -> *mut u8 {
    buffer().as_mut_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn site_length() -> usize {
    buffer().len()
}
