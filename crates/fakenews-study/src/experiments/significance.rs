use fakenews_metrics::{Comparison, McNemar, MetricsError, Resampling, holm};
use serde::Serialize;

use super::Scored;

const OVER_SPLITS: &str = "The splits share training rows, so their scores are compared by Nadeau \
    and Bengio's corrected resampled t-test. McNemar's exact test compares the answers on each test \
    row of the first run; it takes the fitted models as given, and so finds more. Holm's method \
    adjusts the p-values for the number of pairs.";
const OVER_ROWS: &str = "There is one split, so McNemar's exact test compares the answers on each \
    test row; it takes the fitted models as given. Holm's method adjusts the p-values for the \
    number of pairs.";

/// Whether the learners of a comparison differ. A learner alone is tested against the majority class.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tests {
    /// Which tests fit the design, in words.
    pub method: &'static str,
    /// The tests of the splits' accuracies, if there are several. Rely on
    /// [`t_tests`](Comparison::t_tests): the others take the splits as independent.
    pub accuracy: Option<Comparison>,
    /// The same for macro-F1.
    pub macro_f1: Option<Comparison>,
    /// McNemar's test of each pair, in the same order.
    pub mcnemar: Vec<RowTest>,
}

/// McNemar's test of two learners, among the tests of all pairs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RowTest {
    /// The first learner.
    pub a: String,
    /// The second learner.
    pub b: String,
    /// The test, with its unadjusted `p`. In JSON its fields stand beside the names.
    #[serde(flatten)]
    pub test: McNemar,
    /// The p-value after Holm's adjustment for the number of pairs.
    pub p_holm: f64,
}

impl Tests {
    pub(super) fn new(models: &[&Scored], resampling: Resampling) -> Result<Self, MetricsError> {
        let names: Vec<_> = models.iter().map(|model| &model.name).collect();
        let has_splits = models.iter().all(|model| model.reports.len() > 1);
        let compare = |scores: fn(&Scored) -> &[f64]| {
            let scores: Vec<_> = models.iter().map(|model| scores(model)).collect();
            has_splits.then(|| Comparison::new(&names, &scores, resampling)).transpose()
        };
        let mut mcnemar = Vec::new();
        for (index, a) in models.iter().enumerate() {
            for b in &models[index + 1..] {
                let test = McNemar::new(&a.answers.truth, &a.answers.chosen, &b.answers.chosen)?;
                mcnemar.push(RowTest {
                    a: a.name.clone(),
                    b: b.name.clone(),
                    test,
                    p_holm: test.p,
                });
            }
        }
        let adjusted = holm(&mcnemar.iter().map(|pair| pair.test.p).collect::<Vec<_>>())?;
        mcnemar.iter_mut().zip(adjusted).for_each(|(pair, p)| pair.p_holm = p);
        Ok(Self {
            method: if has_splits { OVER_SPLITS } else { OVER_ROWS },
            accuracy: compare(|model| &model.accuracies)?,
            macro_f1: compare(|model| &model.macro_f1s)?,
            mcnemar,
        })
    }
}
