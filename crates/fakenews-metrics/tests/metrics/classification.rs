use fakenews_metrics::*;

use crate::oracle::{agrees, cases, fails_with, field};

#[test]
fn reports_and_single_metrics_match_scikit_learn() {
    for case in cases("reports") {
        let truth: Vec<usize> = field(&case, "truth");
        let rows: Vec<Vec<f64>> = field(&case, "rows");
        let names: Vec<_> = (0..rows[0].len()).map(|class| class.to_string()).collect();
        let chosen: Option<Vec<usize>> = field(&case, "predicted");
        let report = match &chosen {
            Some(predicted) => Report::with_predictions(&names, &truth, &rows, predicted),
            None => Report::new(&names, &truth, &rows),
        };
        let expected = &case["expected"];
        agrees(&report.unwrap(), expected);

        let predicted = chosen.unwrap_or_else(|| rows.iter().map(|row| top_class(row)).collect());
        agrees(&accuracy(&truth, &predicted).unwrap(), &expected["accuracy"]);
        agrees(&macro_f1(names.len(), &truth, &predicted).unwrap(), &expected["macro_f1"]);
        agrees(&calibration_error(&truth, &rows).unwrap(), &expected["calibration_error"]);
    }
}

#[test]
fn curves_and_rmse_match_scikit_learn() {
    for case in cases("curves") {
        let positive: Vec<bool> = field(&case, "positive");
        let scores: Vec<f64> = field(&case, "scores");
        agrees(&RocCurve::new(&positive, &scores).unwrap(), &case["roc"]);
        agrees(&PrecisionRecallCurve::new(&positive, &scores).unwrap(), &case["precision_recall"]);
        let targets: Vec<_> = positive.into_iter().map(f64::from).collect();
        agrees(&rmse(&targets, &scores).unwrap(), &case["rmse"]);
    }
}

#[test]
fn repeating_the_rows_many_times_changes_no_score() {
    let (truth, rows) =
        ([0, 0, 1, 1, 1], [[0.9, 0.1], [0.4, 0.6], [0.2, 0.8], [0.4, 0.6], [1.0, 0.0]]);
    let scores = |times| {
        let report = Report::new(&["a", "b"], &truth.repeat(times), rows.repeat(times)).unwrap();
        serde_json::json!([report.roc_auc, report.average_precision, report.log_loss, report.mcc])
    };
    agrees(&scores(30_000), &scores(1));
}

#[test]
fn a_report_reads_as_a_table() {
    let rows = [[0.9, 0.1], [0.4, 0.6], [0.2, 0.8], [0.3, 0.7]];
    let text = Report::new(&["fake", "real"], &[0, 0, 1, 1], rows).unwrap().to_string();
    assert!(text.starts_with("rows                    4\naccuracy           0.7500\n"), "{text}");
    let ending = "
class             rows  precision  recall  specificity      F1  Jaccard
fake                 2     1.0000  0.5000       1.0000  0.6667   0.5000
real                 2     0.6667  1.0000       0.5000  0.8000   0.6667
macro average        4     0.8333  0.7500       0.7500  0.7333   0.5833
weighted average     4     0.8333  0.7500       0.7500  0.7333   0.5833

true \\ predicted  fake  real
fake                 1     1
real                 0     2";
    assert!(text.ends_with(ending), "{text}");
}

#[test]
fn bad_input_is_named() {
    let (names, even) = (["a", "b"], [0.5, 0.5]);
    fails_with(Report::new(&names, &[], [even; 0]), "no rows");
    fails_with(Report::new(&names, &[0], [even; 2]), "expected 1 rows of probabilities, found 2");
    fails_with(Report::new(&names, &[0, 1], [even]), "expected 2 rows of probabilities, found 1");
    fails_with(Report::new(&names, &[0, 2], [even; 2]), "index 1 has class 2");
    fails_with(Report::new(&["a"], &[0], [even]), "2 probabilities for 1 classes");
    fails_with(Report::new(&[""; 0], &[0], [[0.0; 0]]), "only 0 classes");
    fails_with(Report::with_predictions(&names, &[0], [even], &[5]), "has class 5");
    fails_with(log_loss(&[0, 0], [vec![0.5, 0.5], vec![1.0]]), "index 1 has 1 probabilities");
    for row in [[f64::NAN, 0.5], [1.5, -0.5], [0.2, 0.2]] {
        fails_with(log_loss(&[0, 0], [even, row]), "probabilities at index 1");
    }
    fails_with(macro_f1(usize::MAX, &[0], &[0]), "class count");
    fails_with(Reliability::new(&[0], [even], 0), "bins");
    fails_with(RocCurve::new(&[true, true], &even), "no negative rows");
    fails_with(PrecisionRecallCurve::new(&[false, false], &even), "no positive rows");
    fails_with(RocCurve::new(&[true, false], &[0.0, f64::NAN]), "index 1 is NaN");
    fails_with(serde_json::from_str::<ConfusionMatrix>("[[1, 2], [3]]"), "expected 2 counts");
}
