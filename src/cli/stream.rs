//! Work on every core, with results in input order and in constant memory.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rayon::ThreadPoolBuilder;

use super::Failure;
use crate::uci::STACK_BYTES;

/// How far the threads may run ahead of one slow item.
const WINDOW_PER_THREAD: usize = 64;

/// Hands each item's result to `emit` as soon as those before it are out, without waiting for further input.
///
/// Each thread has its own tools. The first failure of `emit` ends the run.
pub(super) fn in_order<Item: Send, Tools, Output: Send>(
    items: impl Iterator<Item = Item> + Send,
    tools: impl Fn() -> Tools + Sync,
    work: impl Fn(&mut Tools, Item) -> Output + Sync,
    emit: impl FnMut(Output) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let pool = ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().map_err(Failure::other)?;
    let window = WINDOW_PER_THREAD * pool.current_num_threads();
    let state = State { next: 0, early: BTreeMap::new(), emit, failure: None };
    let queue = Queue { state: Mutex::new(state), moved: Condvar::new() };
    let admitted = Mutex::new((0..).take_while(|&index| queue.admits(index, window)).zip(items).fuse());
    let next = || admitted.lock().ok()?.next();
    // A thread that finds no item left is free to help with work that the others have split.
    pool.broadcast(|_| {
        let _watch = PanicWatch(&queue);
        let mut own_tools = None;
        while let Some((index, item)) = next() {
            queue.deliver(index, work(own_tools.get_or_insert_with(&tools), item));
        }
    });
    queue.state().failure.take().map_or(Ok(()), Err)
}

struct Queue<Output, Emit> {
    state: Mutex<State<Output, Emit>>,
    moved: Condvar,
}

struct State<Output, Emit> {
    next: usize,
    /// Results that are ready before their turn.
    early: BTreeMap<usize, Output>,
    emit: Emit,
    failure: Option<Failure>,
}

impl<Output, Emit> Queue<Output, Emit> {
    fn state(&self) -> MutexGuard<'_, State<Output, Emit>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until there is room for this item. False once the run has failed.
    fn admits(&self, index: usize, window: usize) -> bool {
        let state =
            self.moved.wait_while(self.state(), |state| state.failure.is_none() && index >= state.next + window);
        state.is_ok_and(|state| state.failure.is_none())
    }
}

impl<Output, Emit: FnMut(Output) -> Result<(), Failure>> Queue<Output, Emit> {
    fn deliver(&self, index: usize, output: Output) {
        let state = &mut *self.state();
        state.early.insert(index, output);
        while state.failure.is_none()
            && let Some(output) = state.early.remove(&state.next)
        {
            state.failure = (state.emit)(output).err();
            state.next += 1;
        }
        self.moved.notify_all();
    }
}

/// Without it, the other threads would wait for ever for the result of one that has panicked.
struct PanicWatch<'a, Output, Emit>(&'a Queue<Output, Emit>);

impl<Output, Emit> Drop for PanicWatch<'_, Output, Emit> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.state().failure = Some(Failure::other("a worker failed"));
            self.0.moved.notify_all();
        }
    }
}
