//! Packed weights that are kept between predictions.
//!
//! An entry holds a weak reference to the tensor's storage. While one exists the address is not
//! reused, and `Arc` lets nobody write in place: a change moves the values to a new `Arc`. So an
//! entry that matches a tensor is never stale.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use burn_std::Bytes;

use super::Packed;
use crate::cpu::dense::View;

struct Entry {
    storage: Weak<Bytes>,
    shape: [usize; 2],
    packed: Arc<[Packed]>,
}

static KEPT: Mutex<Vec<Entry>> = Mutex::new(Vec::new());

fn kept() -> MutexGuard<'static, Vec<Entry>> {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Frees the packed copies of weights that have changed or are gone.
pub(in crate::cpu) fn forget_old_weights() {
    kept().retain(|entry| entry.storage.strong_count() > 0);
}

impl Packed {
    /// Packs a layer's weights as `taps` equal blocks of rows, or finds them packed. Training
    /// changes them too soon to keep them.
    pub(in crate::cpu) fn weights(weights: View<'_>, taps: usize, training: bool) -> Arc<[Self]> {
        assert_eq!(weights.rows % taps, 0, "the weights do not divide into taps");
        let (shape, depth) = (weights.shape(), weights.rows / taps);
        let block = |tap: usize| Self::new(weights.slice(tap * depth..(tap + 1) * depth).plain());
        let pack = || (0..taps).map(block).collect::<Arc<[Self]>>();
        let Some(tensor) = weights.tensor.filter(|_| !training) else { return pack() };
        let storage = Arc::downgrade(&tensor.data_arc());
        let find = |entries: &[Entry]| {
            let fits = |entry: &&Entry| {
                entry.storage.ptr_eq(&storage) && entry.shape == shape && entry.packed.len() == taps
            };
            entries.iter().find(fits).map(|entry| entry.packed.clone())
        };
        if let Some(packed) = find(&kept()) {
            return packed;
        }
        forget_old_weights();
        // Packing runs other tasks while it waits for its own, so it must not hold the lock.
        let packed = pack();
        let mut entries = kept();
        find(&entries).unwrap_or_else(|| {
            entries.push(Entry { storage: storage.clone(), shape, packed: packed.clone() });
            packed
        })
    }
}
