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

/// A map from 64-bit hashes to values of `BITS` bits, with linear probing.
///
/// A slot is a little-endian `u32`: a fingerprint of the key above the value, or 0 when empty.
/// The number of slots is a power of two, and some are empty.
#[derive(Clone, Copy)]
pub(super) struct Table<'a, const BITS: u32>(pub(super) &'a [[u8; 4]]);

impl<const BITS: u32> Table<'_, BITS> {
    #[inline]
    pub(super) fn get(self, key: u64) -> Option<u32> {
        let (slot, fingerprint) = self.probe(key);
        let entry = u32::from_le_bytes(self.0[slot]);
        (entry != 0).then_some(entry ^ fingerprint)
    }

    /// The slot that holds the key or else would, and the key's fingerprint.
    #[inline]
    pub(super) fn probe(self, key: u64) -> (usize, u32) {
        let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
        let mixed = (product >> 64) as u64 ^ product as u64;
        let fingerprint = ((mixed >> 32) as u32 >> BITS).max(1);
        let mask = self.0.len() - 1;
        let mut slot = mixed as usize & mask;
        while ![0, fingerprint].contains(&(u32::from_le_bytes(self.0[slot]) >> BITS)) {
            slot = (slot + 1) & mask;
        }
        (slot, fingerprint << BITS)
    }
}
