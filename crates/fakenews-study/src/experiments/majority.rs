use fakenews_core::Seed;
use fakenews_data::{Article, Dataset};
use fakenews_detector::{Error, FitOptions, Learner, Predictions, Predictor};

/// Answers with the class shares of the whole data, whatever the text. Those of a split's training
/// rows lean away from its test rows, which could make this floor far too easy to beat.
#[derive(Clone)]
pub(super) struct Majority {
    classes: Vec<String>,
    shares: Vec<f64>,
}

impl Majority {
    pub(super) const NAME: &str = "majority class";

    pub(super) fn of(data: &Dataset) -> Self {
        let shares = data.class_counts().into_iter().map(|rows| rows as f64 / data.len() as f64);
        Self { classes: data.classes().to_vec(), shares: shares.collect() }
    }
}

impl Learner for Majority {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn learn(&self, _: &Dataset, _: Seed, _: &FitOptions<'_>) -> Result<Box<dyn Predictor>, Error> {
        Ok(Box::new(self.clone()))
    }
}

impl Predictor for Majority {
    fn classes(&self) -> &[String] {
        &self.classes
    }

    fn predictions(&self, articles: &[&Article]) -> Result<Predictions, Error> {
        Ok(Predictions::from_probabilities(vec![self.shares.clone(); articles.len()]))
    }
}
