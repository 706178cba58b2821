use fakenews_core::Seed;
use fakenews_data::{Article, Dataset};
use fakenews_detector::{Error, FitOptions, Learner, Predictions, Predictor};

/// Answers with the class shares of its training rows, whatever the text.
pub(super) struct Majority;

struct Shares {
    classes: Vec<String>,
    shares: Vec<f64>,
}

impl Learner for Majority {
    fn name(&self) -> &str {
        "majority class"
    }

    fn learn(
        &self,
        data: &Dataset,
        _: Seed,
        _: &FitOptions<'_>,
    ) -> Result<Box<dyn Predictor>, Error> {
        let shares = data.class_counts().into_iter().map(|rows| rows as f64 / data.len() as f64);
        Ok(Box::new(Shares { classes: data.classes().to_vec(), shares: shares.collect() }))
    }
}

impl Predictor for Shares {
    fn classes(&self) -> &[String] {
        &self.classes
    }

    fn predictions(&self, articles: &[&Article]) -> Result<Predictions, Error> {
        Ok(Predictions::from_probabilities(vec![self.shares.clone(); articles.len()]))
    }
}
