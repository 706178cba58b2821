//! Which rows each fit of a study trains and is tested on.

use std::collections::BTreeMap;
use std::fmt;

use fakenews_core::Seed;
use fakenews_data::{Dataset, Holdout, KFold, Likeness, Split, Splitter, ThreeWay};
use fakenews_metrics::Resampling;
use serde::Serialize;

use super::StudyError;

const MOST_SPLITS: usize = 1000;

/// How a study divides the rows. Near duplicates never lie on both sides of a split, and random
/// splits are stratified. The default is five folds, once.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct Design {
    /// The splits of one run.
    pub splits: Splits,
    /// The number of runs, each with new seeds and, unless values are left out, new splits.
    pub runs: usize,
    /// A metadata column; rows with the same value stay on one side of a random split.
    pub group_by: Option<String>,
}

/// The splits of one run of a [`Design`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Splits {
    /// Cross-validation with this many folds.
    Folds(usize),
    /// One split, which tests on this share of the rows.
    Holdout(f64),
    /// One split, with a part that the learner gets as its validation set.
    ThreeWay {
        /// The share of all rows to validate on.
        valid: f64,
        /// The share of all rows to test on.
        test: f64,
    },
    /// Each value of this metadata column is tested in turn. Rows without one are only trained on.
    LeaveOut(String),
}

/// The rows of one split.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) run: usize,
    /// Its name in messages.
    pub(super) place: String,
    pub(super) train: Vec<usize>,
    pub(super) valid: Vec<usize>,
    pub(super) test: Vec<usize>,
}

impl Default for Design {
    fn default() -> Self {
        Self::folds(5)
    }
}

impl Design {
    fn once(splits: Splits) -> Self {
        Self { splits, runs: 1, group_by: None }
    }

    /// Cross-validation, so that every row is tested once in a run.
    pub fn folds(folds: usize) -> Self {
        Self::once(Splits::Folds(folds))
    }

    /// A random split that tests on this share of the rows.
    pub fn holdout(test: f64) -> Self {
        Self::once(Splits::Holdout(test))
    }

    /// A random split with these shares for validation and testing.
    pub fn three_way(valid: f64, test: f64) -> Self {
        Self::once(Splits::ThreeWay { valid, test })
    }

    /// Tests on each value of a metadata column, such as an event, after training on the others.
    pub fn leave_out(column: impl Into<String>) -> Self {
        Self::once(Splits::LeaveOut(column.into()))
    }

    /// Sets the number of runs.
    pub fn runs(self, runs: usize) -> Self {
        Self { runs, ..self }
    }

    /// Keeps rows with the same value of a metadata column on one side.
    pub fn group_by(self, column: impl Into<String>) -> Self {
        Self { group_by: Some(column.into()), ..self }
    }

    /// Every split, run after run.
    pub(super) fn parts(&self, data: &Dataset, seed: Seed) -> Result<Vec<Part>, StudyError> {
        StudyError::unless(self.runs > 0, "the number of runs", "at least 1")?;
        let mut parts = Vec::new();
        for run in 0..self.runs {
            let of_run = self.parts_of_run(data, run, seed.named("splits").nth(run as u64))?;
            let is_few = of_run.len().saturating_mul(self.runs) <= MOST_SPLITS;
            StudyError::unless(is_few, "the number of splits over all runs", "at most 1,000")?;
            parts.extend(of_run);
        }
        Ok(parts)
    }

    fn parts_of_run(
        &self,
        data: &Dataset,
        run: usize,
        seed: Seed,
    ) -> Result<Vec<Part>, StudyError> {
        let part = |fold: Option<String>, Split { train, test }| {
            let place = match fold {
                Some(fold) if self.runs == 1 => fold,
                Some(fold) => format!("run {}, {fold}", run + 1),
                None => format!("run {}", run + 1),
            };
            Part { run, place, train, valid: Vec::new(), test }
        };
        macro_rules! rows_by {
            ($splitter:expr) => {{
                let mut splitter = $splitter.seed(seed);
                splitter.group_by.clone_from(&self.group_by);
                splitter.indices(data)?
            }};
        }
        Ok(match &self.splits {
            Splits::Folds(folds) => (rows_by!(KFold::new(*folds)).into_iter().zip(1..))
                .map(|(split, fold)| part(Some(format!("fold {fold}")), split))
                .collect(),
            Splits::Holdout(test) => vec![part(None, rows_by!(Holdout::new(*test)))],
            Splits::ThreeWay { valid, test } => {
                let rows = rows_by!(ThreeWay::new(*valid, *test));
                let part = part(None, Split { train: rows.train, test: rows.test });
                vec![Part { valid: rows.valid, ..part }]
            }
            Splits::LeaveOut(column) => {
                StudyError::unless(
                    self.group_by.is_none(),
                    "`group_by`",
                    "unset when values are left out",
                )?;
                let splits = leave_out(data, column)?.into_iter();
                splits
                    .map(|(value, split)| part(Some(format!("without {value:?}")), split))
                    .collect()
            }
        })
    }

    /// The scores that intervals and tests may count, from one for each split. Every run leaves out
    /// the same values, so a value counts once, with its mean over the runs.
    pub(super) fn observations(&self, scores: Vec<f64>) -> Vec<f64> {
        let Splits::LeaveOut(_) = self.splits else { return scores };
        let values = scores.len() / self.runs;
        let sum = |value: usize| scores[value..].iter().step_by(values).sum::<f64>();
        (0..values).map(|value| sum(value) / self.runs as f64).collect()
    }

    /// How far the training sets of `parts` overlap, for the corrected t-test.
    pub(super) fn resampling(&self, parts: &[Part]) -> Resampling {
        match self.splits {
            Splits::Folds(_) | Splits::LeaveOut(_) => Resampling::Folds(parts.len() / self.runs),
            Splits::Holdout(_) | Splits::ThreeWay { .. } => {
                let rows = |of: fn(&Part) -> usize| parts.iter().map(of).sum::<usize>() as f64;
                let (train, test) = (rows(|part| part.train.len()), rows(|part| part.test.len()));
                Resampling::Holdout(test / (train + test))
            }
        }
    }
}

/// Each row's value in a metadata column, in lower case, as the splitters compare them.
pub(super) fn values_of(data: &Dataset, column: &str) -> Result<Vec<Option<String>>, StudyError> {
    let values =
        data.iter().map(|(article, _)| article.metadata.get(column).map(str::to_lowercase));
    let values: Vec<_> = values.collect();
    if values.iter().all(Option::is_none) {
        let columns = data.metadata_columns().into_iter().map(str::to_owned).collect();
        return Err(StudyError::MissingColumn { name: column.into(), columns });
    }
    Ok(values)
}

fn leave_out(
    data: &Dataset,
    column: &str,
) -> Result<BTreeMap<String, Split<Vec<usize>>>, StudyError> {
    let mut rows_of = BTreeMap::<_, Vec<_>>::new();
    for (row, value) in values_of(data, column)?.into_iter().enumerate() {
        value.into_iter().for_each(|value| rows_of.entry(value).or_default().push(row));
    }
    let is_few = (2..=MOST_SPLITS).contains(&rows_of.len());
    StudyError::unless(is_few, "the number of values to leave out", "from 2 to 1,000")?;
    let groups = data.duplicates(Likeness::Near);
    let split = |test: Vec<usize>| {
        let mut is_tested = vec![false; groups.count()];
        test.iter().for_each(|&row| is_tested[groups.ids()[row]] = true);
        let train = (0..data.len()).filter(|&row| !is_tested[groups.ids()[row]]).collect();
        Split { train, test }
    };
    Ok(rows_of.into_iter().map(|(value, test)| (value, split(test))).collect())
}

impl fmt::Display for Design {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = |share: f64| (100.0 * share).round();
        match &self.splits {
            Splits::Folds(folds) => write!(formatter, "{folds}-fold cross-validation"),
            Splits::Holdout(test) => {
                write!(formatter, "a random split of {}/{}", whole(1.0 - test), whole(*test))
            }
            Splits::ThreeWay { valid, test } => {
                let [train, valid, test] = [1.0 - valid - test, *valid, *test].map(whole);
                write!(formatter, "a random split of {train}/{valid}/{test}")
            }
            Splits::LeaveOut(column) => {
                write!(formatter, "each value of “{column}” held out in turn")
            }
        }?;
        if let Some(column) = &self.group_by {
            write!(formatter, " that keeps each “{column}” on one side")?;
        }
        if self.runs > 1 { write!(formatter, ", {} times", self.runs) } else { Ok(()) }
    }
}
