//! A trie's edges, in a hash table that answers nearly every look-up from one cache line.
//!
//! A general table takes two dependent loads and a branch on whether the key is known. With a
//! large vocabulary, those waits were most of the time of a transform.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;

use crate::corpus::NONE;

const SLOTS: usize = 5;
/// At this mean, about one bucket in ten spills.
const EDGES_PER_BUCKET: usize = 3;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Bucket {
    keys: [u64; SLOTS],
    children: [u32; SLOTS],
    /// How many edges were offered. Those past the slots went on to the next bucket.
    offered: u32,
}

/// An empty slot answers for the one key that no edge has, and its answer is "none".
const EMPTY: Bucket = Bucket { keys: [u64::MAX; SLOTS], children: [NONE; SLOTS], offered: 0 };

#[derive(Clone, Debug)]
pub(super) struct Edges {
    buckets: Vec<Bucket>,
    hasher: RandomState,
}

/// The name of an edge, and the bucket where a search for it starts.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    key: u64,
    bucket: usize,
}

impl Edges {
    /// A table for at most `count` edges.
    pub(super) fn with_capacity(count: usize) -> Self {
        Self { buckets: vec![EMPTY; count / EDGES_PER_BUCKET + 1], hasher: RandomState::default() }
    }

    #[inline(always)]
    pub(super) fn place(&self, parent: u32, symbol: u32) -> Place {
        let key = u64::from(parent) << 32 | u64::from(symbol);
        // The second product spreads keys that differ only in their low bits over the high ones.
        let hash = self.hasher.hash_one(key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Place { key, bucket: ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize }
    }

    /// Reads a little of each place's bucket, so that their cache misses overlap.
    #[inline]
    pub(super) fn fetch(&self, places: impl Iterator<Item = Place>) {
        std::hint::black_box(places.fold(0, |bits, it| bits ^ self.buckets[it.bucket].offered));
    }

    /// Adds new edges, each with its child.
    pub(super) fn extend(&mut self, edges: &[(Place, u32)]) {
        self.fetch(edges.iter().map(|edge| edge.0));
        for &(Place { key, mut bucket }, child) in edges {
            loop {
                let Bucket { keys, children, offered } = &mut self.buckets[bucket];
                let slot = *offered as usize;
                *offered += 1;
                if slot < SLOTS {
                    (keys[slot], children[slot]) = (key, child);
                    break;
                }
                bucket = self.after(bucket);
            }
        }
    }

    /// The node that an edge leads to, or [`NONE`].
    #[inline(always)]
    pub(super) fn child(&self, Place { key, mut bucket }: Place) -> u32 {
        loop {
            let Bucket { keys, children, offered } = &self.buckets[bucket];
            let pick =
                |found, (&own, &child)| std::hint::select_unpredictable(own == key, child, found);
            let child = keys.iter().zip(children).fold(NONE, pick);
            if *offered as usize <= SLOTS || child != NONE {
                return child;
            }
            bucket = self.after(bucket);
        }
    }

    #[inline]
    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.buckets.len() { 0 } else { bucket + 1 }
    }

    /// The parent, symbol and child of each edge, in no order.
    pub(super) fn iter(&self) -> impl Iterator<Item = [u32; 3]> {
        let slots = self.buckets.iter().flat_map(|it| it.keys.into_iter().zip(it.children));
        slots
            .filter(|slot| slot.1 != NONE)
            .map(|(key, child)| [(key >> 32) as u32, key as u32, child])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_finds_its_edges_and_no_others() {
        for count in [0, 1, 5, 6, 17, 5000] {
            let mut edges = Edges::with_capacity(count as usize);
            edges.extend(&Vec::from_iter((0..count).map(|it| (edges.place(it / 7, it % 7), it))));
            for number in 0..2 * count + 1 {
                let expected = if number < count { number } else { NONE };
                assert_eq!(edges.child(edges.place(number / 7, number % 7)), expected);
            }
            assert_eq!(edges.child(edges.place(NONE, NONE)), NONE);
            assert_eq!(
                edges.iter().filter(|it| it[0] * 7 + it[1] == it[2]).count(),
                count as usize
            );
        }
    }
}
