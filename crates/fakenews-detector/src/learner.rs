//! The two traits through which any classifier joins a study.

use fakenews_core::Seed;
use fakenews_data::{Article, Dataset};
use fakenews_metrics::top_class;

use crate::{Detector, Error, FitOptions, Recipe};

/// Something that can be fitted. [`Recipe`] is one; implement it to study a model of your own.
pub trait Learner: Send + Sync {
    /// The name under which results are shown.
    fn name(&self) -> &str;

    /// Fits a model to `data`, taking all randomness from `seed`.
    fn learn(
        &self,
        data: &Dataset,
        seed: Seed,
        options: &FitOptions<'_>,
    ) -> Result<Box<dyn Predictor>, Error>;

    /// Text that changes whenever the settings do, so that a resumed study notices.
    fn fingerprint(&self) -> String {
        self.name().into()
    }
}

/// Something fitted. [`Detector`] is one.
pub trait Predictor: Send + Sync {
    /// The class names, which are those of the training data.
    fn classes(&self) -> &[String];

    /// Answers for each article, in order.
    fn predictions(&self, articles: &[&Article]) -> Result<Predictions, Error>;

    /// The size of the model when saved, if it can be saved.
    fn saved_bytes(&self) -> Option<usize> {
        None
    }
}

/// A model's answers for some articles.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Predictions {
    /// For each article, the probability of each class.
    pub probabilities: Vec<Vec<f64>>,
    /// For each article, the chosen class.
    pub classes: Vec<usize>,
}

impl Predictions {
    /// Chooses the likeliest class of each row.
    pub fn from_probabilities(probabilities: Vec<Vec<f64>>) -> Self {
        Self { classes: probabilities.iter().map(|row| top_class(row)).collect(), probabilities }
    }
}

impl Learner for Recipe {
    fn name(&self) -> &str {
        &self.name
    }

    fn learn(
        &self,
        data: &Dataset,
        seed: Seed,
        options: &FitOptions<'_>,
    ) -> Result<Box<dyn Predictor>, Error> {
        Ok(Box::new(self.clone().seed(seed).fit_with(data, options)?))
    }

    fn fingerprint(&self) -> String {
        format!("{self:?}")
    }
}

impl Predictor for Detector {
    fn classes(&self) -> &[String] {
        Detector::classes(self)
    }

    fn predictions(&self, articles: &[&Article]) -> Result<Predictions, Error> {
        let answers = self
            .predict_all(articles)?
            .into_iter()
            .map(|verdict| (verdict.probabilities, verdict.class));
        let (probabilities, classes) = answers.unzip();
        Ok(Predictions { probabilities, classes })
    }

    fn saved_bytes(&self) -> Option<usize> {
        self.to_bytes().ok().map(|bytes| bytes.len())
    }
}
