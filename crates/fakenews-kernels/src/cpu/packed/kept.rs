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
    packed: Arc<Packed>,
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
    /// Packs a layer's weights, or finds them packed. Training changes them too soon to keep them.
    pub(in crate::cpu) fn weights(weights: View<'_>, training: bool) -> Arc<Self> {
        let pack = || Arc::new(Self::new(weights.plain()));
        let Some(tensor) = weights.tensor.filter(|_| !training) else { return pack() };
        let storage = Arc::downgrade(&tensor.data_arc());
        let find = |entries: &[Entry]| {
            let fits = |entry: &&Entry| {
                entry.storage.ptr_eq(&storage) && entry.packed.shape == weights.shape()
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
            entries.push(Entry { storage: storage.clone(), packed: packed.clone() });
            packed
        })
    }
}
