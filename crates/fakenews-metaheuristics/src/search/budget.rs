use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::{Error, require};

/// When a search ends: at the first limit that it reaches. At least one must be set.
///
/// ```
/// use fakenews_metaheuristics::Budget;
///
/// let budget = Budget { seconds: Some(600.0), ..Budget::evaluations(200) };
/// # assert_eq!(budget, toml::from_str("evaluations = 200\nseconds = 600").unwrap());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Budget {
    /// The most trials to run, failed and pruned ones included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluations: Option<usize>,
    /// The time after which no trial but the first starts. It includes the time before a resume.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// Stops after a generation once this many trials in a row have not beaten the best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stagnation: Option<usize>,
}

impl Budget {
    /// At most this many trials.
    pub fn evaluations(evaluations: usize) -> Self {
        Self { evaluations: Some(evaluations), ..Self::default() }
    }

    /// About this much time.
    pub fn time(time: Duration) -> Self {
        Self { seconds: Some(time.as_secs_f64()), ..Self::default() }
    }

    /// Until this many trials in a row bring nothing better.
    pub fn stagnation(trials: usize) -> Self {
        Self { stagnation: Some(trials), ..Self::default() }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        require(
            *self != Self::default(),
            "budget",
            "limited by evaluations, seconds or stagnation",
        )?;
        require(self.evaluations != Some(0), "evaluations", "at least 1")?;
        require(self.stagnation != Some(0), "stagnation", "at least 1")?;
        let timely = self.seconds.is_none_or(|seconds| seconds.is_finite() && seconds >= 0.0);
        require(timely, "seconds", "finite and not negative")
    }

    /// The share that is spent. The clock counts only where there is no evaluation budget, since it
    /// makes a search unrepeatable.
    pub(super) fn progress(&self, trials: usize, seconds: f64) -> f64 {
        match (self.evaluations, self.seconds, self.stagnation) {
            (Some(evaluations), ..) => trials as f64 / evaluations as f64,
            (_, Some(limit), _) if seconds < limit => seconds / limit,
            (_, None, Some(patience)) => trials as f64 / (trials as f64 + 2.0 * patience as f64),
            _ => 1.0,
        }
    }
}
