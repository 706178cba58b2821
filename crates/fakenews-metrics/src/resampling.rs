use serde::{Deserialize, Serialize};

use crate::check;
use crate::error::Result;
use crate::sample::Sample;

/// How a list of scores came about, which decides how much their mean can be trusted.
///
/// Scores from splits of one data set share training rows, so they vary less than independent ones
/// would. For those, tests and intervals use Nadeau and Bengio's correction: the variance of the
/// mean is s²(1/n + test rows/training rows), in place of s²/n.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Resampling {
    /// Independent runs, such as on separate data sets. Nothing is corrected.
    Independent,
    /// Cross-validation with this many folds, repeated or not.
    Folds(usize),
    /// Repeated random splits, each testing on this share of the rows.
    Holdout(f64),
}

impl Resampling {
    /// The standard error of the sample's mean.
    pub(crate) fn standard_error(self, sample: &Sample) -> Result<f64> {
        let test_to_train = match self {
            Self::Independent => 0.0,
            Self::Folds(folds) => {
                check::range(folds >= 2, "the number of folds", "at least 2", folds as f64)?;
                1.0 / (folds - 1) as f64
            }
            Self::Holdout(share) => {
                check::fraction("the test share", share)?;
                share / (1.0 - share)
            }
        };
        Ok(sample.deviation() * (1.0 / sample.count + test_to_train).sqrt())
    }
}
