use std::fmt;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{MAX_GROUPS, pairs};
use crate::check;
use crate::distributions::{StudentizedRange, f_tail};
use crate::error::Result;
use crate::interval::{Interval, USUAL_CONFIDENCE};
use crate::layout::{Grid, number, statistic};
use crate::sample::{Sample, bounded, norm, standardise};

/// The result of [`anova`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Anova {
    /// The statistic; `None` if it is unbounded.
    pub f: Option<f64>,
    /// The p-value.
    pub p: f64,
    /// The number of groups, less one.
    pub df_between: usize,
    /// The number of scores, less the number of groups.
    pub df_within: usize,
    /// The share of all variance that lies between the groups.
    pub eta_squared: f64,
}

/// One-way analysis of variance: whether any of the groups' means differ. Their sizes may differ.
///
/// ```
/// let result = fakenews_metrics::anova(&[[1.0, 2.0, 3.0], [2.0, 3.0, 4.0], [7.0, 8.0, 9.0]])?;
/// assert_eq!(result.to_string(), "F(2, 6) = 31.0000, p = 6.870e-4, eta squared = 0.9118");
/// # Ok::<(), fakenews_metrics::MetricsError>(())
/// ```
pub fn anova(groups: &[impl AsRef<[f64]>]) -> Result<Anova> {
    let Pooled { samples, scatter: within, df: df_within } = Pooled::new("ANOVA", groups)?;
    let between = Sample::weighted(samples.iter().map(|group| (group.mean, group.count))).scatter;
    let df_between = samples.len() - 1;
    let f = standardise(between, within).powi(2) * df_within as f64 / df_between as f64;
    Ok(Anova {
        f: bounded(f),
        p: f_tail(f, df_between as f64, df_within as f64),
        df_between,
        df_within,
        eta_squared: standardise(between, between.hypot(within)).powi(2),
    })
}

/// Two groups in Tukey's test, known by their indices or, in a comparison, their names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TukeyPair<Name = usize> {
    /// The first group.
    pub a: Name,
    /// The second group.
    pub b: Name,
    /// The first mean less the second. The 95% holds for all pairs' intervals at once.
    pub difference: Interval,
    /// The studentized range; `None` if it is unbounded.
    pub q: Option<f64>,
    /// The p-value, which already allows for the number of pairs.
    pub p: f64,
    /// The difference over the pooled standard deviation; `None` if it is unbounded.
    pub cohens_d: Option<f64>,
}

/// The result of [`tukey_hsd`]. Its JSON is the array of pairs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Tukey<Name = usize> {
    /// Each pair, in the order (0, 1), (0, 2), …, (1, 2), ….
    pub pairs: Vec<TukeyPair<Name>>,
}

/// Tukey's honestly significant difference, for each pair of up to 256 groups.
///
/// Groups of unequal size get Kramer's form of the test.
///
/// ```
/// let groups = [[1.0, 2.0, 3.0], [1.0, 2.0, 3.0], [11.0, 12.0, 13.0]];
/// let pairs = fakenews_metrics::tukey_hsd(&groups)?.pairs;
/// assert!(pairs[0].p == 1.0 && pairs[1].p < 1e-4);
/// # Ok::<(), fakenews_metrics::MetricsError>(())
/// ```
pub fn tukey_hsd(groups: &[impl AsRef<[f64]>]) -> Result<Tukey> {
    let count = groups.len();
    check::range(count <= MAX_GROUPS, "the number of groups", "at most 256", count as f64)?;
    let Pooled { samples, scatter, df } = Pooled::new("Tukey's test", groups)?;
    let range = StudentizedRange::new(count, df as f64)?;
    let critical = range.quantile(USUAL_CONFIDENCE)?;
    let deviation = scatter / (df as f64).sqrt();
    let pairs = pairs(count).into_par_iter().map(|(a, b)| {
        let difference = samples[a].mean - samples[b].mean;
        let error = deviation * (0.5 / samples[a].count + 0.5 / samples[b].count).sqrt();
        let q = standardise(difference.abs(), error);
        TukeyPair {
            a,
            b,
            difference: Interval::around(difference, critical * error, USUAL_CONFIDENCE),
            q: bounded(q),
            p: range.upper_tail(q),
            cohens_d: bounded(standardise(difference, deviation)),
        }
    });
    Ok(Tukey { pairs: pairs.collect() })
}

impl Tukey {
    pub(crate) fn named(self, names: &[String]) -> Tukey<String> {
        let name = |TukeyPair::<usize> { a, b, difference, q, p, cohens_d }| TukeyPair {
            a: names[a].clone(),
            b: names[b].clone(),
            difference,
            q,
            p,
            cohens_d,
        };
        Tukey { pairs: self.pairs.into_iter().map(name).collect() }
    }
}

/// Groups, with the scatter within them and its degrees of freedom.
struct Pooled {
    samples: Vec<Sample>,
    scatter: f64,
    df: usize,
}

impl Pooled {
    fn new(test: &'static str, groups: &[impl AsRef<[f64]>]) -> Result<Self> {
        let groups = || groups.iter().map(AsRef::as_ref);
        check::freedom(groups().len() >= 2, test, "at least two groups")?;
        check::freedom(groups().all(|group| !group.is_empty()), test, "a score in every group")?;
        let df = groups().map(|group| group.len() - 1).sum();
        check::freedom(df > 0, test, "more than one score in a group")?;
        groups().try_for_each(check::finite)?;
        let samples: Vec<_> = groups().map(Sample::new).collect();
        Ok(Self { scatter: norm(samples.iter().map(|sample| sample.scatter)), samples, df })
    }
}

impl fmt::Display for Anova {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { df_between, df_within, .. } = self;
        let (f, p, eta) = (statistic(self.f), number(self.p), number(self.eta_squared));
        write!(formatter, "F({df_between}, {df_within}) = {f}, p = {p}, eta squared = {eta}")
    }
}

impl<Name: fmt::Display> fmt::Display for Tukey<Name> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid = Grid::with_header("pair", ["difference [95% interval]", "q", "d", "p"]);
        for TukeyPair { a, b, difference, q, p, cohens_d } in &self.pairs {
            let cells = [difference.to_string(), statistic(*q), statistic(*cohens_d), number(*p)];
            grid.row(&format!("{a} - {b}"), cells);
        }
        grid.fmt(formatter)
    }
}
