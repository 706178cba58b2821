//! Estimates of GPU memory, made beforehand because Burn panics when it runs out.

use std::cell::LazyCell;

use fakenews_kernels::{Capacity, FusedBackend};

use crate::{Blueprint, Error, LayerSettings, Model, Pooling, Sample};

/// Pools hold memory in pages, which are never quite full.
const POOL_SLACK: u64 = 2;
/// Asking a device takes longer than a job that needs fewer bytes than this.
const NEGLIGIBLE: u64 = 16 << 20;

/// The size of a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BatchSize {
    /// The number of samples.
    pub samples: usize,
    /// The steps of all samples together.
    pub steps: usize,
    /// The steps of the longest sample.
    pub longest: usize,
    /// The embedding rows that the steps read, with repeats.
    pub terms: usize,
}

impl BatchSize {
    pub(crate) fn of<'a>(samples: impl IntoIterator<Item = &'a Sample>) -> Self {
        samples.into_iter().fold(Self::default(), |size, sample| Self {
            samples: size.samples + 1,
            steps: size.steps + sample.step_count(),
            longest: size.longest.max(sample.step_count()),
            terms: size.terms + sample.terms.len(),
        })
    }

    /// A size that no choice of `count` of these samples exceeds.
    pub(crate) fn largest(samples: &[Sample], count: usize) -> Self {
        let most = |measure: fn(&Sample) -> usize, count: usize| {
            let mut sizes: Vec<_> = samples.iter().map(measure).collect();
            sizes.sort_unstable();
            sizes.iter().rev().take(count).sum()
        };
        Self {
            samples: count.min(samples.len()),
            steps: most(Sample::step_count, count),
            longest: most(Sample::step_count, 1),
            terms: most(|sample| sample.terms.len(), count),
        }
    }
}

/// The matrices that a forward pass makes, which decide whether a batch fits on a GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footprint {
    values: u64,
    largest: u64,
}

impl Footprint {
    /// Counts `count` matrices of this shape.
    pub fn add(&mut self, count: usize, rows: usize, columns: usize) {
        let values = (rows as u64).saturating_mul(columns as u64);
        self.values = self.values.saturating_add(values.saturating_mul(count as u64));
        self.largest = self.largest.max(values);
    }

    /// The bytes needed, and those at hand, of whichever limit is passed.
    fn excess(self, capacity: impl FnOnce() -> Capacity) -> Option<(u64, u64)> {
        let total = self.values.saturating_mul(4 * POOL_SLACK);
        let capacity = (total > NEGLIGIBLE).then(capacity)?;
        let needs = [(total, capacity.total), (self.largest.saturating_mul(4), capacity.matrix)];
        needs.into_iter().find(|(needed, available)| needed > available)
    }

    fn check_batch(self, size: BatchSize, free: impl FnOnce() -> Capacity) -> Result<(), Error> {
        let Some((needed, available)) = self.excess(free) else { return Ok(()) };
        Err(Error::BatchTooLarge { samples: size.samples, steps: size.steps, needed, available })
    }

    /// With the gradients, and what the optimiser keeps for `parameters` values.
    fn in_training(self, parameters: usize) -> Self {
        // A gradient, two means, an average with its working copy, and the best epoch's weights.
        let kept = 6 * parameters as u64;
        Self { values: self.values.saturating_mul(2).saturating_add(kept), ..self }
    }
}

/// Fails if the backend's default device cannot hold the weights.
#[cfg(any(feature = "cuda", feature = "wgpu"))]
pub(crate) fn check_weights<B: FusedBackend>(weights: &crate::Weights) -> Result<(), Error> {
    let mut footprint = Footprint::default();
    weights.shapes().for_each(|(_, shape)| footprint.add(1, 1, shape.iter().product()));
    let excess = footprint.excess(|| B::capacity(&Default::default()));
    excess.map_or(Ok(()), |(needed, available)| Err(Error::WeightsTooLarge { needed, available }))
}

/// Fails if the model's device cannot train on batches of these sizes, or predict them.
pub(crate) fn check<B: FusedBackend>(
    model: &impl Model<B>,
    sizes: impl IntoIterator<Item = BatchSize>,
    training: bool,
) -> Result<(), Error> {
    let free = LazyCell::new(|| model.devices().first().map_or(Capacity::UNLIMITED, B::capacity));
    sizes.into_iter().try_for_each(|size| match training {
        true => model.footprint(size).in_training(model.num_params()).check_batch(size, || *free),
        false => model.footprint(size).check_batch(size, || *free),
    })
}

impl Blueprint {
    pub(crate) fn footprint(&self, size: BatchSize) -> Footprint {
        let (mut footprint, architecture) = (Footprint::default(), &self.architecture);
        let dimensions = architecture.embedding.dimensions;
        footprint.add(2, size.terms.min(self.vocabulary), dimensions);
        footprint.add(3, size.steps, dimensions);
        let mut width = self.features;
        width += self.add_path(&mut footprint, size, &architecture.layers, &architecture.pooling);
        if let Some(regions) = &architecture.regions {
            // Any one region may hold all of a sample's steps.
            let path = |_| self.add_path(&mut footprint, size, &regions.layers, &regions.pooling);
            width += (0..regions.count).map(path).sum::<usize>() + regions.decoder;
        }
        for &units in [width, self.classes].iter().chain(&architecture.head.hidden) {
            footprint.add(2, size.samples, units);
        }
        footprint
    }

    /// Counts a path's matrices, and returns the length of its pooled vector.
    fn add_path(
        &self,
        footprint: &mut Footprint,
        BatchSize { samples, mut steps, .. }: BatchSize,
        layers: &[LayerSettings],
        pooling: &Pooling,
    ) -> usize {
        let (mut channels, mut places) = (self.architecture.embedding.dimensions, self.max_steps);
        for layer in layers {
            match *layer {
                LayerSettings::Lstm { units, bidirectional, .. } => {
                    // The projected input, the gates, and as much again for cells and states.
                    footprint.add(3 << usize::from(bidirectional), steps, 4 * units);
                    channels = units << usize::from(bidirectional);
                }
                LayerSettings::Convolution { ref widths, filters, .. } => {
                    // Either the windows, or each distinct token's product with each tap.
                    let widest = channels.max(filters / 2);
                    widths.iter().for_each(|width| footprint.add(1, steps, width * widest));
                    channels = widths.len() * filters;
                }
                LayerSettings::MaxPool { width } => {
                    steps = steps.min(steps / width + samples);
                    places = places.div_ceil(width);
                }
                LayerSettings::BatchNorm => footprint.add(2, steps, channels),
                LayerSettings::Activation { .. } | LayerSettings::Dropout { .. } => {}
            }
            footprint.add(2, steps, channels);
        }
        match pooling {
            Pooling::Gaussian(gaussian) => {
                footprint.add(1, steps, gaussian.dimensions);
                footprint.add(3, samples + gaussian.perceptrons, gaussian.dimensions.pow(2));
                gaussian.perceptrons
            }
            Pooling::Flatten => places * channels,
            _ => channels,
        }
    }
}

#[cfg(feature = "transformer")]
impl crate::EncoderBlueprint {
    pub(crate) fn footprint(&self, size: BatchSize) -> Footprint {
        let (mut footprint, padded) = (Footprint::default(), size.longest.next_multiple_of(32));
        footprint.add(6 + 7 * self.layers, size.steps, self.width);
        footprint.add(self.layers, size.steps, 3 * self.width);
        footprint.add(2 * self.layers, size.steps, self.inner_width);
        footprint.add(4 * self.layers, size.samples * padded, self.width);
        footprint.add(2 * self.layers, size.samples * padded, self.heads * padded);
        footprint
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Architecture;

    fn train(samples: usize, capacity: Capacity) -> Result<(), Error> {
        let texts: Vec<_> = (0..100).map(|text| Sample::from_tokens(0..201 + text)).collect();
        let size = BatchSize::largest(&texts, samples);
        let footprint = Blueprint::new(Architecture::stacked_lstm(), 1000, 2).footprint(size);
        footprint.in_training(300_000).check_batch(size, || capacity)
    }

    #[test]
    fn a_batch_beyond_the_whole_memory_is_named() {
        let capacity = Capacity { total: 256 << 20, ..Capacity::UNLIMITED };
        assert!(train(8, capacity).is_ok());
        let message = train(64, capacity).unwrap_err().to_string();
        assert!(message.starts_with("a batch of size 64 (17184 steps) needs about"), "{message}");
        assert!(message.contains("268 MB"), "{message}");
    }

    #[test]
    fn the_largest_matrix_has_a_limit_of_its_own() {
        // The first layer's gates: 512 floats for each of the steps of the two longest texts.
        let gates = 4 * 512 * (300 + 299);
        assert!(train(2, Capacity { matrix: gates, ..Capacity::UNLIMITED }).is_ok());
        assert!(train(2, Capacity { matrix: gates - 1, ..Capacity::UNLIMITED }).is_err());
    }
}
