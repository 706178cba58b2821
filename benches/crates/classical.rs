use anyhow::Result;
use fakenews::classical::Classifier;
use fakenews::{Monitor, Seed};

use crate::{Group, input};

pub(crate) fn run(group: &mut Group<'_>) -> Result<()> {
    let (data, monitor) = (input::training(), Monitor::default());
    let matrix = input::matrix(&data)?;
    for classifier in [
        Classifier::Logistic(Default::default()),
        Classifier::LinearSvm(Default::default()),
        Classifier::PassiveAggressive(Default::default()),
        Classifier::NaiveBayes(Default::default()),
        Classifier::RbfSvm(Default::default()),
        Classifier::DecisionTree(Default::default()),
        Classifier::RandomForest(Default::default()),
        Classifier::AdaBoost(Default::default()),
        Classifier::NgramBag(Default::default()),
    ] {
        let fit = || classifier.fit(&matrix, data.labels(), 2, None, Seed::default(), &monitor);
        group.time(&format!("{}-fit", classifier.kind()), fit);
        let model = fit()?;
        group.time(&format!("{}-1000-rows", classifier.kind()), || model.probabilities(&matrix));
    }
    Ok(())
}
