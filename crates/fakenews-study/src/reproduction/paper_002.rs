//! One LSTM on ISOT, with its curves and confusion matrix.

use super::claim::Score;
use super::lab::{Lab, as_learners};
use super::sets::ISOT;
use crate::experiments::{Design, StudyError};

pub(super) fn run(lab: &mut Lab<'_>) -> Result<(), StudyError> {
    let recipes = lab.recipes(&["lstm"])?;
    let compared = lab.compare(ISOT, Design::holdout(0.2), &as_learners(&recipes))?;
    lab.say("The paper gives neither its split nor its number of epochs; these are ours. Precision, recall and F1 are those of the class “fake”.");
    let lstm = compared.as_ref().and_then(|compared| compared.recipe("lstm"));
    let claims = [
        (Score::Accuracy, "99.7"),
        (Score::PRECISION, "99.49"),
        (Score::RECALL, "99.69"),
        (Score::F1, "99.59"),
    ];
    lab.claim_scores("lstm", lstm, claims);
    if let Some(lstm) = lstm {
        lab.section("The LSTM").append(lstm.section());
    }
    Ok(())
}
