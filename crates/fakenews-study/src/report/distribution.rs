use serde::Serialize;

/// Some numbers, summed up.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Distribution {
    /// What they belong to, such as a class.
    pub name: String,
    /// Their mean.
    pub mean: f64,
    /// The least, the three quartiles, and the greatest.
    pub quartiles: [f64; 5],
    #[serde(skip)]
    pub(super) sorted: Vec<f64>,
}

impl Distribution {
    /// The distribution of the finite values, if there are any.
    pub fn new(name: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut sorted: Vec<_> = values.into_iter().filter(|value| value.is_finite()).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let mean = sorted.iter().copied().reduce(|sum, value| sum + value)? / sorted.len() as f64;
        let mut distribution = Self { name: name.into(), mean, quartiles: [0.0; 5], sorted };
        distribution.quartiles = [0.0, 0.25, 0.5, 0.75, 1.0].map(|it| distribution.quantile(it));
        Some(distribution)
    }

    /// Interpolated, as NumPy does by default.
    pub(super) fn quantile(&self, share: f64) -> f64 {
        let at = share * (self.sorted.len() - 1) as f64;
        let [below, above] = [at.floor(), at.ceil()].map(|at| self.sorted[at as usize]);
        below + (above - below) * at.fract()
    }

    /// The share of values from `low` up to, but without, `high`.
    pub(super) fn share_between(&self, low: f64, high: f64) -> f64 {
        let below = |limit: f64| self.sorted.partition_point(|&value| value < limit);
        (below(high) - below(low)) as f64 / self.sorted.len() as f64
    }

    /// The furthest values within 1.5 interquartile ranges of the box.
    pub(super) fn whiskers(&self) -> [f64; 2] {
        let [_, low, _, high, _] = self.quartiles;
        let fences = low - 1.5 * (high - low)..=high + 1.5 * (high - low);
        let mut inside = self.sorted.iter().copied().filter(|value| fences.contains(value));
        [inside.next().unwrap_or(low).min(low), inside.next_back().unwrap_or(high).max(high)]
    }

    /// A Gaussian kernel estimate, with Silverman's bandwidth or `least_width` if that is more.
    pub(super) fn density(&self, least_width: f64) -> impl Fn(f64) -> f64 {
        let count = self.sorted.len() as f64;
        let variance = self.sorted.iter().map(|it| (it - self.mean).powi(2)).sum::<f64>() / count;
        let spread = variance.sqrt().min((self.quartiles[3] - self.quartiles[1]) / 1.34);
        let width = (0.9 * spread * count.powf(-0.2)).max(least_width);
        move |at| {
            let kernels = self.sorted.iter().map(|it| (-0.5 * ((it - at) / width).powi(2)).exp());
            kernels.sum::<f64>() / (count * width * std::f64::consts::TAU.sqrt())
        }
    }
}
