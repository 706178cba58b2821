//! A researcher's own classifier behind the same two traits as a recipe, saved in their own way.

use std::collections::BTreeMap;

use fakenews_core::Seed;
use fakenews_data::{Article, Dataset};
use fakenews_detector::{Error, FitOptions, Learner, Predictions, Predictor, Recipe};
use serde::{Deserialize, Serialize};

use crate::articles::separable;

/// Each word votes for the classes in which it was seen.
struct WordVotes;

#[derive(Serialize, Deserialize)]
struct Tally {
    classes: Vec<String>,
    votes: BTreeMap<String, Vec<f64>>,
}

impl WordVotes {
    fn count(&self, data: &Dataset) -> Tally {
        let mut tally = Tally { classes: data.classes().to_vec(), votes: BTreeMap::new() };
        for (article, &class) in data.articles().iter().zip(data.labels()) {
            for word in article.body.split_whitespace() {
                tally
                    .votes
                    .entry(word.into())
                    .or_insert_with(|| vec![0.0; data.classes().len()])[class] += 1.0;
            }
        }
        tally
    }
}

impl Learner for WordVotes {
    fn name(&self) -> &str {
        "word-votes"
    }

    fn learn(
        &self,
        data: &Dataset,
        _: Seed,
        _: &FitOptions<'_>,
    ) -> Result<Box<dyn Predictor>, Error> {
        Ok(Box::new(self.count(data)))
    }
}

impl Predictor for Tally {
    fn classes(&self) -> &[String] {
        &self.classes
    }

    fn predictions(&self, articles: &[&Article]) -> Result<Predictions, Error> {
        let shares = |article: &&Article| {
            let known = || article.body.split_whitespace().filter_map(|word| self.votes.get(word));
            let sums: Vec<f64> = (0..self.classes.len())
                .map(|class| 1.0 + known().map(|votes| votes[class]).sum::<f64>())
                .collect();
            sums.iter().map(|sum| sum / sums.iter().sum::<f64>()).collect()
        };
        Ok(Predictions::from_probabilities(articles.iter().map(shares).collect()))
    }
}

#[test]
fn it_stands_beside_a_recipe_and_survives_its_own_file() -> Result<(), Box<dyn std::error::Error>> {
    let (train, test) = (separable(90, 3, 1), separable(30, 3, 2));
    let articles: Vec<_> = test.iter().map(|(article, _)| article).collect();
    let learners: [&dyn Learner; 2] = [&WordVotes, &Recipe::named("fast")?];
    for learner in learners {
        let model = learner.learn(&train, Seed::new(1), &FitOptions::default())?;
        assert_eq!(model.predictions(&articles)?.classes, test.labels(), "{}", learner.name());
    }
    let loaded: Tally = serde_json::from_str(&serde_json::to_string(&WordVotes.count(&train))?)?;
    assert_eq!(loaded.predictions(&articles)?.classes, test.labels());
    Ok(())
}
