use fakenews_core::Seed;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::Sample;

/// The rows of each batch of one epoch.
///
/// A batch holds samples of similar length, so that its sequences end together and keep the
/// kernels full. The likeness is loose: where length hints at the class, strict sorting would give
/// batches of one class.
pub(super) fn shuffled(samples: &[Sample], batch_size: usize, seed: Seed) -> Vec<Vec<usize>> {
    let mut generator = seed.generator();
    let key = |(row, sample): (usize, &Sample)| {
        (sample.step_count() as f32 * generator.random_range(1.0..3.0), row)
    };
    let mut keyed: Vec<_> = samples.iter().enumerate().map(key).collect();
    keyed.sort_by(|left, right| left.0.total_cmp(&right.0));
    // Even sizes, so that no step rests on a few leftover samples.
    let count = samples.len().div_ceil(batch_size);
    let start = |batch: usize| batch * samples.len() / count;
    let batch =
        |batch: usize| keyed[start(batch)..start(batch + 1)].iter().map(|&(_, row)| row).collect();
    let mut batches: Vec<_> = (0..count).map(batch).collect();
    batches.shuffle(&mut generator);
    batches
}
