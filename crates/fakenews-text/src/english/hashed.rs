//! Hash tables that are used where they lie in the binary, so that nothing is loaded.
//!
//! The programs in `examples/` that write the tables compile this file too.

/// A hash that is the same on every platform and in every version. It can be continued: the hash
/// of `ab` is `extend(extend(START, a), b)`.
pub(super) fn extend(hash: u64, text: &str) -> u64 {
    text.bytes().fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// The hash of no text (this is FNV-1a).
pub(super) const START: u64 = 0xcbf2_9ce4_8422_2325;

/// Bytes that start on a cache line, so that no bucket or row of them lies across two.
#[repr(align(64))]
pub(super) struct Aligned<T: ?Sized>(pub(super) T);

/// Eight slots, filled from the first. A slot is a little-endian `u32`: a fingerprint of the key
/// above the value, or 0 when empty.
pub(super) type Bucket = [[u8; 4]; 8];

/// A map from 64-bit hashes to values of `BITS` bits, none of them 0.
///
/// The number of buckets is a power of two. A full bucket spills into the next.
#[derive(Clone, Copy)]
pub(super) struct Table<'a, const BITS: u32>(pub(super) &'a [Bucket]);

#[inline(always)]
fn mix(key: u64) -> u64 {
    let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

impl<'a, const BITS: u32> Table<'a, BITS> {
    #[inline]
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.as_chunks().0.as_chunks().0)
    }

    /// The key's value, or 0.
    #[inline(always)]
    pub(super) fn get(self, key: u64) -> u32 {
        self.probe(key).2 & ((1 << BITS) - 1)
    }

    /// Reads a little of each key's bucket, so that their cache misses overlap.
    #[inline(always)]
    pub(super) fn fetch(self, keys: &[u64]) {
        let first = |&key: &u64| self.0[mix(key) as usize & (self.0.len() - 1)][0][0];
        std::hint::black_box(keys.iter().map(first).fold(0, |bits, byte| bits ^ byte));
    }

    /// The bucket that holds the key or else would, the key's fingerprint, and its slot or 0.
    #[inline(always)]
    pub(super) fn probe(self, key: u64) -> (usize, u32, u32) {
        let mixed = mix(key);
        let fingerprint = (mixed >> 32) as u32 >> BITS;
        let mut bucket = mixed as usize;
        loop {
            bucket &= self.0.len() - 1;
            // A whole bucket is compared at once, since a branch for each slot cannot be predicted.
            let slots = self.0[bucket].map(u32::from_le_bytes);
            let matching = |slot: u32| if slot >> BITS == fingerprint { slot } else { 0 };
            let found = slots.into_iter().fold(0, |found, slot| found | matching(slot));
            if found | u32::from(slots[7] == 0) != 0 {
                return (bucket, fingerprint << BITS, found);
            }
            bucket += 1;
        }
    }
}
