use std::fmt;

use serde::{Deserialize, Serialize};

use super::differences;
use crate::check;
use crate::distributions::{chi_squared_tail, normal_tail};
use crate::error::Result;
use crate::layout::number;
use crate::sample::standardise;

/// The most pairs for which Wilcoxon's p-value is exact, without and with ties or zeros. They are
/// SciPy's limits, so that the two give the same answer.
const EXACT_PAIRS: usize = 50;
const EXACT_PAIRS_WITH_TIES: usize = 13;

/// The result of [`wilcoxon`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wilcoxon {
    /// The smaller of the rank sums of the positive and the negative differences.
    pub w: f64,
    /// The two-sided p-value.
    pub p: f64,
    /// Whether `p` is exact, rather than from the normal approximation.
    pub exact: bool,
    /// The effect size: 1 if the first list wins every pair that differs, −1 if the second does.
    pub rank_biserial: f64,
}

/// Wilcoxon's signed-rank test: a paired test that assumes no normal distribution.
///
/// Pairs of equal scores are left out.
///
/// ```
/// let test = fakenews_metrics::wilcoxon(&[2.0, 4.0, 6.0, 8.0, 10.0], &[1.0, 2.0, 3.0, 4.0, 5.0])?;
/// assert_eq!((test.p, test.rank_biserial), (0.0625, 1.0));
/// # Ok::<(), fakenews_metrics::MetricsError>(())
/// ```
pub fn wilcoxon(a: &[f64], b: &[f64]) -> Result<Wilcoxon> {
    let mut differences = differences(a, b)?;
    differences.retain(|&difference| difference != 0.0);
    let (ranks, tied) = rank(&differences.iter().map(|value| value.abs()).collect::<Vec<_>>());
    let total: f64 = ranks.iter().sum();
    let wins = ranks.iter().zip(&differences).filter(|(_, difference)| **difference > 0.0);
    let positive = wins.fold(0.0, |sum, (rank, _)| sum + rank);
    let w = positive.min(total - positive);
    let limit = if tied || ranks.len() < a.len() { EXACT_PAIRS_WITH_TIES } else { EXACT_PAIRS };
    let exact = a.len() <= limit || ranks.is_empty();
    let tail = if exact {
        signed_rank_cdf(&ranks, w)
    } else {
        let deviation = ranks.iter().map(|rank| rank * rank).sum::<f64>().sqrt() / 2.0;
        normal_tail((total / 2.0 - w) / deviation)
    };
    let rank_biserial = standardise(2.0 * positive - total, total);
    Ok(Wilcoxon { w: w.abs(), p: (2.0 * tail).min(1.0), exact, rank_biserial })
}

/// The chance that the ranks sum to at most `limit` when a coin decides whether each counts.
fn signed_rank_cdf(ranks: &[f64], limit: f64) -> f64 {
    // Tied ranks end in a half, so sums are counted in halves.
    let mut ways = vec![0.0; (2.0 * limit) as usize + 1];
    ways[0] = 1.0;
    for halves in ranks.iter().map(|rank| (2.0 * rank) as usize) {
        for sum in (halves..ways.len()).rev() {
            ways[sum] += ways[sum - halves];
        }
    }
    ways.iter().sum::<f64>() / (ranks.len() as f64).exp2()
}

/// The result of [`friedman`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Friedman {
    /// The statistic, corrected for ties.
    pub chi_squared: f64,
    /// The number of models, less one.
    pub df: usize,
    /// The p-value, from the chi-squared approximation.
    pub p: f64,
    /// The effect size: 1 if every run ranks the models alike, 0 if the ranks even out.
    pub kendalls_w: f64,
    /// Each model's mean rank, where 1 is the highest score of a run.
    pub mean_ranks: Vec<f64>,
}

/// Friedman's test: whether any models differ, by their ranks within each run.
///
/// `models` holds each model's scores, on the same runs in the same order.
pub fn friedman(models: &[impl AsRef<[f64]>]) -> Result<Friedman> {
    let models: Vec<_> = models.iter().map(AsRef::as_ref).collect();
    let runs = models.first().map_or(0, |scores| scores.len());
    check::freedom(models.len().min(runs) >= 2, "Friedman's test", "two models and two runs")?;
    for scores in &models {
        check::paired("scores for each model", runs, scores.len())?;
        check::finite(scores)?;
    }
    let middle = (models.len() + 1) as f64 / 2.0;
    let (mut sums, mut spread) = (vec![0.0; models.len()], 0.0);
    for run in 0..runs {
        let (ranks, _) = rank(&models.iter().map(|scores| -scores[run]).collect::<Vec<_>>());
        for (sum, rank) in sums.iter_mut().zip(ranks) {
            *sum += rank;
            spread += (rank - middle).powi(2);
        }
    }
    let (runs, df) = (runs as f64, models.len() - 1);
    let between: f64 = sums.iter().map(|sum| (sum - runs * middle).powi(2)).sum();
    let chi_squared = df as f64 * standardise(between, spread);
    Ok(Friedman {
        chi_squared,
        df,
        p: chi_squared_tail(chi_squared, df as f64),
        kendalls_w: chi_squared / (runs * df as f64),
        mean_ranks: sums.iter().map(|sum| sum / runs).collect(),
    })
}

/// Ranks from 1 for the lowest, with equal values sharing their mean rank; and whether any do.
fn rank(values: &[f64]) -> (Vec<f64>, bool) {
    let mut order: Vec<_> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]));
    let (mut ranks, mut tied, mut below) = (vec![0.0; values.len()], false, 0);
    for equal in order.chunk_by(|&a, &b| values[a] == values[b]) {
        for &index in equal {
            ranks[index] = below as f64 + (equal.len() + 1) as f64 / 2.0;
        }
        below += equal.len();
        tied |= equal.len() > 1;
    }
    (ranks, tied)
}

impl fmt::Display for Wilcoxon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [p, effect] = [self.p, self.rank_biserial].map(number);
        write!(formatter, "W = {}, p = {p}, rank-biserial r = {effect}", self.w)
    }
}

impl fmt::Display for Friedman {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [chi_squared, p, w] = [self.chi_squared, self.p, self.kendalls_w].map(number);
        write!(formatter, "chi squared({}) = {chi_squared}, p = {p}, Kendall's W = {w}", self.df)
    }
}
