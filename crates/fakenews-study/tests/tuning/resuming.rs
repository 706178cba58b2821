use std::sync::atomic::Ordering;

use fakenews_detector::FitOptions;
use fakenews_metaheuristics::{Algorithm, Budget, Parameter, StopReason};
use fakenews_study::tuning::{Goal, Tuning, TuningError, remove_checkpoints};

use crate::{ALPHA, bayes, counter, news, tuning};

#[test]
fn a_stopped_search_resumes_to_the_same_result_and_repeats_no_trial() {
    let (data, folder) = (news(150, 2, 1), tempfile::tempdir().unwrap());
    let search = tuning(bayes(), [Parameter::log_float(ALPHA, 2.0, 50.0)], 15).threads(1);
    let run = |most| {
        let (monitor, count) = counter(most);
        let options = FitOptions::default().checkpoints(folder.path()).monitor(monitor);
        (search.run_with(&data, &options).unwrap(), count.load(Ordering::SeqCst))
    };
    let (stopped, _) = run(7);
    assert_eq!((stopped.history.len(), stopped.stop), (7, StopReason::Cancelled));
    assert_eq!(run(usize::MAX), (search.run(&data).unwrap(), 8));
}

#[test]
fn checkpoints_of_other_data_or_settings_are_refused_and_kept() {
    let (data, other, parent) = (news(120, 2, 1), news(120, 2, 2), tempfile::tempdir().unwrap());
    let folder = parent.path().join("search");
    let options = FitOptions::default().checkpoints(&folder);
    let search = |recipe| Tuning::new(recipe).budget(Budget::evaluations(4));
    let first = search(bayes()).run_with(&data, &options).unwrap();
    let refusals = [
        search(bayes()).run_with(&other, &options),
        search(bayes()).run_with(&data, &options.clone().validation(&other)),
        search(bayes().seed(1)).run_with(&data, &options),
        search(bayes()).goal(Goal::Accuracy).run_with(&data, &options),
        search(bayes()).algorithm(Algorithm::Random).run_with(&data, &options),
        tuning(bayes(), [Parameter::float(ALPHA, 1.0, 2.0)], 4).run_with(&data, &options),
    ];
    for refusal in refusals {
        assert!(matches!(refusal, Err(TuningError::OtherSearch { .. })), "{refusal:?}");
    }
    let longer = search(bayes()).budget(Budget::evaluations(9)).run_with(&data, &options).unwrap();
    assert_eq!((&longer.history[..4], longer.history.len()), (&first.history[..], 9));

    std::fs::write(folder.join("notes"), "mine").unwrap();
    remove_checkpoints(&folder).unwrap();
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    search(bayes()).run_with(&other, &options).unwrap();
}
