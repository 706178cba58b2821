//! Against scikit-learn's answers, which `cases/make.py` stores.

use std::collections::BTreeSet;

use fakenews_classical::Classifier;
use fakenews_core::{Monitor, Seed};
use serde::Deserialize;

use crate::support::{assert_close, sparse};

#[derive(Deserialize)]
struct Problem {
    classes: usize,
    train: Vec<Vec<f32>>,
    labels: Vec<usize>,
    weights: Option<Vec<f64>>,
    test: Vec<Vec<f32>>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    settings: Classifier,
    probabilities: Option<Vec<f64>>,
    scores: Option<Vec<f64>>,
}

#[test]
fn answers_match_scikit_learn() {
    let problems: Vec<Problem> =
        serde_json::from_str(include_str!("cases/scikit_learn.json")).unwrap();
    let mut kinds = BTreeSet::new();
    for (number, Problem { classes, train, labels, weights, test, cases }) in
        problems.into_iter().enumerate()
    {
        let (train, test, monitor) = (sparse(&train), sparse(&test), Monitor::default());
        for Case { settings, probabilities, scores } in cases {
            let context = format!("problem {number}, {settings:?}");
            let model = settings
                .fit(&train, &labels, classes, weights.as_deref(), Seed::new(0), &monitor)
                .unwrap();
            if let Some(expected) = probabilities {
                assert_close(&model.probabilities(&test).unwrap(), &expected, 1e-3, &context);
            }
            if let Some(expected) = scores {
                assert_close(&model.scores(&test).unwrap(), &expected, 3e-3, &context);
            }
            kinds.insert(settings.kind());
        }
    }
    assert_eq!(kinds.len(), 6, "{kinds:?}");
}
