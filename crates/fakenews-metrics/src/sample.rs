//! Means, spreads and ratios that stay defined on constant, tiny and huge scores.

/// The summary of a list of finite numbers that is not empty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub(crate) count: f64,
    pub(crate) mean: f64,
    /// The root of the sum of squared distances from the mean.
    pub(crate) scatter: f64,
}

impl Sample {
    pub(crate) fn new(values: &[f64]) -> Self {
        Self::weighted(values.iter().map(|&value| (value, 1.0)))
    }

    /// Summarises values that each stand for a number of rows.
    pub(crate) fn weighted(values: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        // Measuring from the first value gives a constant list a scatter of exactly zero.
        let origin = values.clone().next().map_or(0.0, |(value, _)| value);
        let offsets = values.map(|(value, weight)| (value - origin, weight));
        let count: f64 = offsets.clone().map(|(_, weight)| weight).sum();
        let shift = offsets.clone().map(|(offset, weight)| offset * weight).sum::<f64>() / count;
        let scatter = norm(offsets.map(|(offset, weight)| (offset - shift) * weight.sqrt()));
        Self { count, mean: origin + shift, scatter }
    }

    /// The standard deviation, of two or more values.
    pub(crate) fn deviation(&self) -> f64 {
        self.scatter / (self.count - 1.0).sqrt()
    }
}

/// The Euclidean length, scaled so that the squares of values such as 1e-200 don't vanish.
pub(crate) fn norm(values: impl Iterator<Item = f64> + Clone) -> f64 {
    let scale = values.clone().fold(0.0, |largest, value| value.abs().max(largest));
    if scale == 0.0 {
        return 0.0;
    }
    scale * values.map(|value| (value / scale).powi(2)).sum::<f64>().sqrt()
}

/// A signal in units of its noise: 0 without a signal, and infinite with one but without noise.
pub(crate) fn standardise(signal: f64, noise: f64) -> f64 {
    if signal == 0.0 { 0.0 } else { signal / noise }
}

/// JSON has no infinity, so results hold `None` in its place.
pub(crate) fn bounded(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}
