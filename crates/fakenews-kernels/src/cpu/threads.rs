//! Sharing work among threads, where that pays.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const LONGEST_WAIT_AWAKE: Duration = Duration::from_micros(200);
/// The number of values that is worth handing to another thread in a cheap elementwise pass.
pub(super) const TASK_VALUES: usize = 1 << 15;

/// How many threads should share work that costs as much as such a pass over `values` values.
pub(super) fn worthwhile_threads(values: usize) -> usize {
    // From outside the pool, a helper must first be woken.
    let least = if rayon::current_thread_index().is_some() { TASK_VALUES } else { 3 * TASK_VALUES };
    (values / least).clamp(1, rayon::current_num_threads())
}

/// Runs `tasks` on up to `threads` threads. Unlike with a parallel iterator, a caller from outside
/// the pool is one of them, so the work starts at once and helpers join as they wake.
pub(super) fn share<T>(
    tasks: impl ExactSizeIterator<Item = T> + Send,
    threads: usize,
    run: impl Fn(T) + Sync,
) {
    let threads = threads.min(tasks.len());
    if threads <= 1 {
        return tasks.for_each(run);
    }
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || std::iter::from_fn(next).for_each(&run);
    let helpers = AtomicUsize::new(threads - 1);
    let help = || {
        work();
        helpers.fetch_sub(1, Ordering::Relaxed);
    };
    rayon::in_place_scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| help()));
        work();
        if rayon::current_thread_index().is_none() {
            // The scope would put this thread to sleep, and waking takes as long as a small task.
            let start = Instant::now();
            while helpers.load(Ordering::Relaxed) > 0 && start.elapsed() < LONGEST_WAIT_AWAKE {
                thread::yield_now();
            }
        }
    });
}
