//! Finds duplicates by sorting hashes, never by comparing all pairs.

use rayon::prelude::*;

use super::Sets;
use super::sketch::{Sketch, Sketcher, are_near, mix};
use crate::Article;

/// Texts meet in a round if three MinHashes agree. Over all rounds, a pair with similarity 0.7
/// meets with probability 1 − (1 − 0.7³)¹⁴ = 0.997.
const ROUNDS: u64 = 14;
/// Each text is compared with this many before it in its bucket, which keeps a round linear.
const NEIGHBOURS: usize = 4;
/// Below this many rows for a task, threads cost more than they save.
const ROWS_PER_TASK: usize = 1024;

pub(super) fn duplicates<A: AsRef<Article> + Sync>(articles: &[A], near: bool) -> Sets {
    let sketches: Vec<Sketch> = articles
        .par_iter()
        .with_min_len(64)
        .map_init(Sketcher::default, |sketcher, article| sketcher.sketch(article.as_ref(), near))
        .collect();
    let mut sets = Sets::new(articles.len());
    let mut distinct = join_equal(&mut sets, sketches.iter().map(|sketch| sketch.exact));
    if near {
        join_equal(&mut sets, sketches.iter().map(|sketch| sketch.loose));
        distinct.retain(|&row| sketches[row].shingles.len() > 1);
        distinct.par_sort_unstable();
        for round in 0..ROUNDS {
            for (left, right) in near_pairs(&sketches, &distinct, sets.roots(), round) {
                sets.join(left, right);
            }
        }
    }
    sets
}

/// Joins the rows that have the same key, and gives the first row with each key.
fn join_equal(sets: &mut Sets, keys: impl Iterator<Item = u64>) -> Vec<usize> {
    let mut keyed: Vec<_> = keys.zip(0..).collect();
    keyed.par_sort_unstable();
    let join = |run: &[(u64, usize)]| {
        run[1..].iter().for_each(|&(_, row)| sets.join(run[0].1, row));
        run[0].1
    };
    keyed.chunk_by(|a, b| a.0 == b.0).map(join).collect()
}

fn near_pairs(
    sketches: &[Sketch],
    rows: &[usize],
    roots: &[usize],
    round: u64,
) -> Vec<(usize, usize)> {
    let multipliers = std::array::from_fn(|index| mix(1 + round * 8 + index as u64) as u32 | 1);
    let key = |&row: &usize| {
        u128::from(bucket_key(&sketches[row].shingles, multipliers)) << 64 | row as u128
    };
    let mut keyed: Vec<u128> = rows.par_iter().with_min_len(ROWS_PER_TASK).map(key).collect();
    keyed.par_sort_unstable();
    let matched = |index: usize| {
        let (bucket, row) = (keyed[index] >> 96, keyed[index] as usize);
        let before = keyed[..index].iter().rev().take(NEIGHBOURS);
        let others = before.take_while(move |&&other| other >> 96 == bucket);
        others.map(move |&other| (other as usize, row)).filter(|&(other, row)| {
            roots[other] != roots[row]
                && are_near(&sketches[other].shingles, &sketches[row].shingles)
        })
    };
    (0..keyed.len()).into_par_iter().with_min_len(ROWS_PER_TASK).flat_map_iter(matched).collect()
}

/// The high half names the bucket. The low half holds further MinHashes, so that sorting puts the
/// most alike texts of a crowded bucket side by side.
fn bucket_key(shingles: &[u32], multipliers: [u32; 7]) -> u64 {
    let mut least = [u32::MAX; 7];
    for &shingle in shingles {
        for (least, multiplier) in least.iter_mut().zip(multipliers) {
            *least = (*least).min(shingle.wrapping_mul(multiplier));
        }
    }
    let bucket = least[..3].iter().fold(0, |hash, &value| mix(hash ^ u64::from(value))) >> 32;
    least[3..].iter().fold(bucket, |key, &value| key << 8 | u64::from(value >> 4 & 0xff))
}
