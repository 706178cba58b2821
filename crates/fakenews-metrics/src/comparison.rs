use std::fmt;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::check;
use crate::error::Result;
use crate::hypothesis::{
    Anova, Friedman, TTest, Tukey, Wilcoxon, anova, bonferroni, friedman, holm, paired_t, pairs,
    tukey_hsd, wilcoxon,
};
use crate::interval::{Interval, USUAL_CONFIDENCE, mean_interval};
use crate::layout::{Grid, number, statistic};
use crate::resampling::Resampling;
use crate::sample::Sample;

/// One model's scores in brief.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ModelSummary {
    /// The model's name.
    pub name: String,
    /// Its mean score, with a 95% interval that allows for the [`Resampling`].
    pub mean: Interval,
    /// The standard deviation of its scores.
    pub deviation: f64,
}

/// A test of two models, among the tests of all pairs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pairwise<Test> {
    /// The first model.
    pub a: String,
    /// The second model.
    pub b: String,
    /// The test, with its unadjusted `p`. In JSON its fields stand beside the names.
    #[serde(flatten)]
    pub test: Test,
    /// The p-value after Holm's adjustment for the number of pairs.
    pub p_holm: f64,
    /// The p-value after Bonferroni's.
    pub p_bonferroni: f64,
}

/// Every test of whether some models differ, from their scores on the same runs.
///
/// ```
/// use fakenews_metrics::{Comparison, Resampling};
///
/// let scores = [[0.91, 0.93, 0.90, 0.94, 0.92], [0.81, 0.85, 0.79, 0.83, 0.84]];
/// let comparison = Comparison::new(&["lstm", "tree"], &scores, Resampling::Folds(5))?;
/// assert!(comparison.t_tests()[0].p_holm < 0.01);
/// println!("{comparison}");
/// # Ok::<(), fakenews_metrics::MetricsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// How many scores each model has.
    pub runs: usize,
    /// How they came about.
    pub resampling: Resampling,
    /// The models, in the order given.
    pub models: Vec<ModelSummary>,
    /// Whether any means differ.
    pub anova: Anova,
    /// Whether any ranks differ.
    pub friedman: Friedman,
    /// Which means differ, with the runs taken as unpaired.
    pub tukey: Tukey<String>,
    /// The plain paired t-tests. [`Self::t_tests`] picks the ones that suit the resampling.
    pub paired_t: Vec<Pairwise<TTest>>,
    /// The same with Nadeau and Bengio's correction; `None` for independent runs.
    pub corrected_t: Option<Vec<Pairwise<TTest>>>,
    /// The signed-rank tests.
    pub wilcoxon: Vec<Pairwise<Wilcoxon>>,
}

impl Comparison {
    /// Compares 2 to 256 models. `scores` holds a list for each name, with the runs in one order.
    pub fn new(
        names: &[impl AsRef<str>],
        scores: &[impl AsRef<[f64]>],
        resampling: Resampling,
    ) -> Result<Self> {
        check::paired("lists of scores", names.len(), scores.len())?;
        let names: Vec<_> = names.iter().map(|name| name.as_ref().to_owned()).collect();
        let scores: Vec<_> = scores.iter().map(AsRef::as_ref).collect();
        let anova = anova(&scores)?;
        let friedman = friedman(&scores)?;
        let models = names.iter().zip(&scores).map(|(name, scores)| {
            let mean = mean_interval(scores, resampling, USUAL_CONFIDENCE)?;
            Ok(ModelSummary {
                name: name.clone(),
                mean,
                deviation: Sample::new(scores).deviation(),
            })
        });
        let t_tests = |resampling| {
            all_pairs(&names, &scores, |a, b| paired_t(a, b, resampling), |test| test.p)
        };
        let overlapping = resampling != Resampling::Independent;
        Ok(Self {
            runs: scores[0].len(),
            resampling,
            models: models.collect::<Result<_>>()?,
            anova,
            friedman,
            tukey: tukey_hsd(&scores)?.named(&names),
            paired_t: t_tests(Resampling::Independent)?,
            corrected_t: overlapping.then(|| t_tests(resampling)).transpose()?,
            wilcoxon: all_pairs(&names, &scores, wilcoxon, |test| test.p)?,
        })
    }

    /// The paired t-tests to rely on: corrected for folds and repeated splits, otherwise plain.
    pub fn t_tests(&self) -> &[Pairwise<TTest>] {
        self.corrected_t.as_ref().unwrap_or(&self.paired_t)
    }
}

fn all_pairs<Test: Send>(
    names: &[String],
    scores: &[&[f64]],
    test: impl Fn(&[f64], &[f64]) -> Result<Test> + Sync,
    p_of: fn(&Test) -> f64,
) -> Result<Vec<Pairwise<Test>>> {
    let pairs = pairs(names.len());
    let tests: Vec<_> =
        pairs.par_iter().map(|&(a, b)| test(scores[a], scores[b])).collect::<Result<_>>()?;
    let p_values: Vec<_> = tests.iter().map(p_of).collect();
    let adjusted = holm(&p_values)?.into_iter().zip(bonferroni(&p_values)?);
    let results = pairs.into_iter().zip(tests).zip(adjusted);
    let named =
        results.map(|(((a, b), test), (p_holm, p_bonferroni)): (((usize, usize), _), _)| {
            Pairwise { a: names[a].clone(), b: names[b].clone(), test, p_holm, p_bonferroni }
        });
    Ok(named.collect())
}

fn pair_grid<Test, const N: usize>(
    pairs: &[Pairwise<Test>],
    header: [&str; N],
    cells: impl Fn(&Test) -> [String; N],
) -> Grid {
    let mut grid = Grid::with_header("pair", header.into_iter().chain(["Holm p", "Bonferroni p"]));
    for Pairwise { a, b, test, p_holm, p_bonferroni } in pairs {
        let adjusted = [*p_holm, *p_bonferroni].map(number);
        grid.row(&format!("{a} - {b}"), cells(test).into_iter().chain(adjusted));
    }
    grid
}

fn t_grid(pairs: &[Pairwise<TTest>]) -> Grid {
    pair_grid(pairs, ["difference [95% interval]", "t", "d", "p"], |test| {
        [test.difference.to_string(), statistic(test.t), statistic(test.cohens_d), number(test.p)]
    })
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = ["runs", "mean [95% interval]", "deviation", "mean rank"];
        let mut models = Grid::with_header("model", header);
        for (model, rank) in self.models.iter().zip(&self.friedman.mean_ranks) {
            let (runs, mean) = (self.runs.to_string(), model.mean.to_string());
            models.row(&model.name, [runs, mean, number(model.deviation), format!("{rank:.2}")]);
        }
        writeln!(formatter, "{models}\n")?;
        if let Some(corrected) = &self.corrected_t {
            writeln!(
                formatter,
                "Paired t-tests, corrected for shared training rows (Nadeau-Bengio)"
            )?;
            writeln!(formatter, "{}\n", t_grid(corrected))?;
            writeln!(
                formatter,
                "The tests below take the runs as independent, and so overstate.\n"
            )?;
        }
        writeln!(formatter, "ANOVA: {}\nFriedman: {}\n", self.anova, self.friedman)?;
        writeln!(formatter, "Tukey's HSD\n{}\n", self.tukey)?;
        writeln!(formatter, "Paired t-tests\n{}\n", t_grid(&self.paired_t))?;
        let signed_ranks = pair_grid(&self.wilcoxon, ["W", "rank-biserial r", "p"], |test| {
            [test.w.to_string(), number(test.rank_biserial), number(test.p)]
        });
        write!(formatter, "Wilcoxon signed-rank tests\n{signed_ranks}")
    }
}
