use std::fmt;

use fakenews_core::{Monitor, Progress, Seed};
use rand::distr::{Distribution, Uniform};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::check;
use crate::classification::ClassCounts;
use crate::error::{MetricsError, Result};
use crate::interval::{Interval, USUAL_CONFIDENCE};
use crate::layout::number;

/// Resamples drawn between two reports of progress.
const BATCH: usize = 512;

/// Percentile intervals and paired tests, by drawing rows again with replacement.
///
/// Resamples run in parallel, and a seed gives the same result on any number of threads.
///
/// ```
/// use fakenews_core::{Monitor, Seed};
/// use fakenews_metrics::{Bootstrap, ClassCounts};
///
/// let (truth, predicted) = ([0, 0, 1, 1].repeat(50), [0, 1, 1, 1].repeat(50));
/// let (score, seed, monitor) = (ClassCounts::macro_f1, Seed::new(7), Monitor::default());
/// let found = Bootstrap::default().class_interval(2, &truth, &predicted, score, seed, &monitor)?;
/// assert!(found.lower < found.estimate && found.estimate < found.upper);
/// # Ok::<(), fakenews_metrics::MetricsError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bootstrap {
    /// How many resamples to draw, from 2 to ten million. The default is 2,000.
    pub resamples: usize,
    /// The confidence level. The default is 0.95.
    pub confidence: f64,
}

impl Default for Bootstrap {
    fn default() -> Self {
        Self { resamples: 2000, confidence: USUAL_CONFIDENCE }
    }
}

/// Whether two models differ on the same rows, by [`Bootstrap::paired`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PairedBootstrap {
    /// The first model's score less the second's.
    pub difference: Interval,
    /// Twice the share of resamples on the rarer side of zero. One is added to both counts, so it
    /// is never 0.
    pub p: f64,
}

impl Bootstrap {
    /// The interval of any statistic, which is given indices into `0..rows`.
    ///
    /// A resample on which the statistic is not finite is left out; most of them is an error.
    pub fn interval(
        &self,
        rows: usize,
        statistic: impl Fn(&[usize]) -> f64 + Sync,
        seed: Seed,
        monitor: &Monitor,
    ) -> Result<Interval> {
        Ok(self.draw(rows, statistic, seed, monitor)?.0)
    }

    /// Compares two statistics on the same resamples.
    pub fn paired(
        &self,
        rows: usize,
        a: impl Fn(&[usize]) -> f64 + Sync,
        b: impl Fn(&[usize]) -> f64 + Sync,
        seed: Seed,
        monitor: &Monitor,
    ) -> Result<PairedBootstrap> {
        let (difference, sorted) = self.draw(rows, |rows| a(rows) - b(rows), seed, monitor)?;
        let not_above = sorted.partition_point(|&value| value <= 0.0);
        let not_below = sorted.len() - sorted.partition_point(|&value| value < 0.0);
        let p = 2.0 * (not_above.min(not_below) + 1) as f64 / (sorted.len() + 1) as f64;
        Ok(PairedBootstrap { difference, p: p.min(1.0) })
    }

    /// The interval of a score of predicted classes, such as [`ClassCounts::macro_f1`].
    pub fn class_interval(
        &self,
        classes: usize,
        truth: &[usize],
        predicted: &[usize],
        score: fn(&ClassCounts) -> f64,
        seed: Seed,
        monitor: &Monitor,
    ) -> Result<Interval> {
        self.interval(
            truth.len(),
            class_statistic(classes, truth, predicted, score)?,
            seed,
            monitor,
        )
    }

    /// Compares two models' predicted classes by a score such as [`ClassCounts::macro_f1`].
    pub fn paired_classes(
        &self,
        classes: usize,
        truth: &[usize],
        [a, b]: [&[usize]; 2],
        score: fn(&ClassCounts) -> f64,
        seed: Seed,
        monitor: &Monitor,
    ) -> Result<PairedBootstrap> {
        let a = class_statistic(classes, truth, a, score)?;
        let b = class_statistic(classes, truth, b, score)?;
        self.paired(truth.len(), a, b, seed, monitor)
    }

    /// The interval, and the sorted values that it was read from.
    fn draw(
        &self,
        rows: usize,
        statistic: impl Fn(&[usize]) -> f64 + Sync,
        seed: Seed,
        monitor: &Monitor,
    ) -> Result<(Interval, Vec<f64>)> {
        let Self { resamples, confidence } = *self;
        let allowed = (2..=10_000_000).contains(&resamples);
        check::range(allowed, "resamples", "from 2 to ten million", resamples as f64)?;
        check::fraction("the confidence", confidence)?;
        let count = u32::try_from(rows).ok();
        check::range(count.is_some(), "the row count", "below 2^32", rows as f64)?;
        let any_row = Uniform::new(0, count.unwrap_or(0)).map_err(|_| MetricsError::NoRows)?;
        let estimate = statistic(&(0..rows).collect::<Vec<_>>());
        if !estimate.is_finite() {
            return Err(MetricsError::UndefinedStatistic);
        }
        let resample = |drawn: &mut Vec<usize>, index: usize| {
            monitor.check().ok()?;
            let mut generator = seed.nth(index as u64).generator();
            drawn.clear();
            drawn.extend((0..rows).map(|_| any_row.sample(&mut generator) as usize));
            Some(statistic(drawn)).filter(|value| value.is_finite())
        };
        let mut values = Vec::with_capacity(resamples);
        for start in (0..resamples).step_by(BATCH) {
            let end = resamples.min(start + BATCH);
            values.par_extend(
                (start..end).into_par_iter().map_init(Vec::new, resample).flatten_iter(),
            );
            monitor.report(Progress::new("bootstrap", end, resamples))?;
        }
        if 2 * values.len() < resamples {
            return Err(MetricsError::UndefinedStatistic);
        }
        values.sort_unstable_by(f64::total_cmp);
        let tail = (1.0 - confidence) / 2.0;
        let [lower, upper] = [tail, 1.0 - tail].map(|share| quantile(&values, share));
        Ok((Interval { estimate, lower, upper, confidence }, values))
    }
}

fn class_statistic(
    classes: usize,
    truth: &[usize],
    predicted: &[usize],
    score: fn(&ClassCounts) -> f64,
) -> Result<impl Fn(&[usize]) -> f64 + Sync> {
    ClassCounts::new(classes, truth, predicted)?;
    Ok(move |rows: &[usize]| {
        score(&ClassCounts::of_rows(classes, truth, predicted, rows.iter().copied()))
    })
}

/// Interpolates between neighbours, as NumPy does by default.
fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

impl fmt::Display for PairedBootstrap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "difference {}, p = {}", self.difference, number(self.p))
    }
}
