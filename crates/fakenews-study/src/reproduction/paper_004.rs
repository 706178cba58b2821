//! A stacked LSTM, a CNN and AdaBoost on the stemmed bodies of ISOT.

use super::claim::Score;
use super::lab::{Lab, as_learners};
use super::sets::ISOT;
use crate::experiments::{Design, StudyError};

/// The paper's Table 3.
const CLAIMS: [(&str, [&str; 3]); 3] = [
    ("stacked-lstm", ["99.24", "98.67", "99.2"]),
    ("cnn", ["97.56", "96.33", "97.16"]),
    ("adaboost", ["94.22", "96.55", "94.21"]),
];
const SCORES: [Score; 3] = [
    Score::Accuracy,
    Score::Fake("sensitivity", |it| it.recall),
    Score::Fake("specificity", |it| it.specificity),
];

pub(super) fn run(lab: &mut Lab<'_>) -> Result<(), StudyError> {
    let recipes = lab.recipes(&CLAIMS.map(|claim| claim.0))?;
    let compared = lab.compare(ISOT, Design::three_way(0.1, 0.1), &as_learners(&recipes))?;
    lab.say("Only the body is read, as Porter stems without stop words. The class “fake” is the positive one.");
    for (name, claimed) in CLAIMS {
        let model = compared.as_ref().and_then(|compared| compared.recipe(name));
        lab.claim_scores(name, model, SCORES.into_iter().zip(claimed));
    }
    if let Some(compared) = compared {
        lab.section("Tests").append(compared.test_section());
        let first = &compared.recipes[0];
        lab.section(format!("A closer look at {}", first.name)).append(first.section());
    }
    Ok(())
}
