//! Buffers that return to a pool. The allocator hands large blocks back to the system, and
//! faulting their pages in again would take much of a training step.

use std::mem::{self, MaybeUninit};
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use burn_std::{AllocationController, AllocationProperty, Bytes};

/// A cache line, which is also the widest vector.
const ALIGNMENT: usize = 64;
const SLACK: usize = ALIGNMENT / size_of::<f32>();
const SMALLEST_POOLED: usize = 1 << 12;
/// 512 MiB of idle buffers.
const POOL_LIMIT: usize = 1 << 27;

static POOL: Mutex<Vec<Vec<f32>>> = Mutex::new(Vec::new());

fn pool() -> MutexGuard<'static, Vec<Vec<f32>>> {
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Frees the idle buffers, up to 512 MiB, that the CPU kernels keep for reuse, and their
/// rearranged copies of weights that no longer exist.
pub fn release_buffers() {
    super::packed::forget_old_weights();
    pool().clear();
}

/// Aligned floats whose first contents are arbitrary.
pub(super) struct Buffer {
    storage: Vec<f32>,
    start: usize,
    length: usize,
}

impl Buffer {
    pub(super) fn new(length: usize) -> Self {
        let storage = if length < SMALLEST_POOLED {
            vec![0.0; length + SLACK]
        } else {
            let size = length.next_power_of_two() + SLACK;
            let mut pool = pool();
            // The most recently used buffer is the likeliest to be in the cache.
            let found = pool.iter().rposition(|idle| idle.len() == size).map(|at| pool.remove(at));
            drop(pool);
            found.unwrap_or_else(|| vec![0.0; size])
        };
        let start = storage.as_ptr().addr().wrapping_neg() % ALIGNMENT / size_of::<f32>();
        Self { storage, start, length }
    }

    #[allow(unsafe_code)]
    pub(super) fn into_bytes(self) -> Bytes {
        let size = size_of_val::<[f32]>(&self);
        // SAFETY: the controller exposes exactly `size` bytes, all initialised as floats.
        unsafe { Bytes::from_controller(Box::new(self), size) }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if self.length >= SMALLEST_POOLED {
            let mut pool = pool();
            pool.push(mem::take(&mut self.storage));
            while pool.iter().map(Vec::len).sum::<usize>() > POOL_LIMIT {
                pool.remove(0);
            }
        }
    }
}

impl Deref for Buffer {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.storage[self.start..][..self.length]
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.storage[self.start..][..self.length]
    }
}

#[allow(unsafe_code)]
impl AllocationController for Buffer {
    fn alloc_align(&self) -> usize {
        align_of::<f32>()
    }

    fn property(&self) -> AllocationProperty {
        AllocationProperty::Other
    }

    unsafe fn memory_mut(&mut self) -> &mut [MaybeUninit<u8>] {
        let size = size_of_val::<[f32]>(self);
        // SAFETY: the slice covers the borrowed floats. The caller writes only initialised bytes,
        // and any four of those are a valid float.
        unsafe { std::slice::from_raw_parts_mut(self.as_mut_ptr().cast(), size) }
    }

    fn memory(&self) -> &[MaybeUninit<u8>] {
        // SAFETY: the slice covers the borrowed floats, and is only read.
        unsafe { std::slice::from_raw_parts(self.as_ptr().cast(), size_of_val::<[f32]>(self)) }
    }
}
