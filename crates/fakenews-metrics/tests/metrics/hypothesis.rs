use fakenews_metrics::*;
use serde_json::json;

use crate::oracle::{TOLERANCE, agrees, agrees_in_decimals, cases, field, round_trip};

#[test]
fn tests_of_two_lists_match_scipy() {
    for case in cases("two_lists") {
        let (a, b): (Vec<f64>, Vec<f64>) = (field(&case, "a"), field(&case, "b"));
        agrees(&paired_t(&a, &b, Resampling::Independent).unwrap(), &case["paired"]);
        agrees(&paired_t(&a, &b, Resampling::Folds(5)).unwrap(), &case["corrected"]);
        agrees(&paired_t(&a, &b, Resampling::Holdout(0.2)).unwrap(), &case["corrected"]);
        agrees(&welch_t(&a, &b[..=b.len() / 2]).unwrap(), &case["welch"]);
        agrees(&wilcoxon(&a, &b).unwrap(), &case["wilcoxon"]);
        agrees(&mean_interval(&a, Resampling::Independent, 0.99).unwrap(), &case["mean"]);
    }
}

#[test]
fn tests_of_groups_match_scipy() {
    for case in cases("groups") {
        let groups: Vec<Vec<f64>> = field(&case, "groups");
        agrees(&anova(&groups).unwrap(), &case["anova"]);
        agrees_in_decimals(&round_trip(&tukey_hsd(&groups).unwrap()), &case["tukey"]);
        if let Some(expected) = case.get("friedman") {
            agrees(&friedman(&groups).unwrap(), expected);
        }
    }
}

#[test]
fn tests_of_counts_match_statsmodels() {
    for case in cases("counts") {
        let (a, b) = (field(&case, "a"), field(&case, "b"));
        agrees(&McNemar::from_counts(a, b), &case["mcnemar"]);
        agrees(&proportion_interval(a, a + b, 0.9).unwrap(), &case["proportion"]);
    }
}

#[test]
fn adjustments_match_statsmodels() {
    for case in cases("adjustments") {
        let p: Vec<f64> = field(&case, "p");
        agrees(&holm(&p).unwrap(), &case["holm"]);
        agrees(&bonferroni(&p).unwrap(), &case["bonferroni"]);
    }
}

#[test]
fn the_studentized_range_matches_scipy() {
    for case in cases("ranges") {
        let (groups, df, q, expected): (usize, f64, f64, f64) =
            serde_json::from_value(case).unwrap();
        let found = StudentizedRange::new(groups, df).unwrap().upper_tail(q);
        assert!((found - expected).abs() < TOLERANCE, "{groups}, {df}, {q}: {found} ≠ {expected}");
    }
}

/// SciPy's range stops near 1e-15, but for two groups it must equal Student's t at any depth.
#[test]
fn tukey_on_two_groups_is_the_t_test_far_into_the_tail() {
    for (runs, gap) in [(2, 1e9), (5, 1e6), (30, 100.0), (2000, 1.0), (200_000, 0.1)] {
        let a: Vec<_> = (0..runs).map(|run| f64::from(run).sin()).collect();
        let b: Vec<_> = a.iter().map(|score| score + gap).collect();
        let expected = anova(&[&a, &b]).unwrap().p;
        assert!(expected < 1e-15);
        agrees(&tukey_hsd(&[&a, &b]).unwrap(), &json!([{ "p": expected }]));
    }
}

#[test]
fn mcnemar_is_exact_on_no_even_and_uneven_disagreement() {
    assert_eq!([(0, 0), (5, 5)].map(|(a, b)| McNemar::from_counts(a, b).p), [1.0, 1.0]);
    assert!((McNemar::from_counts(27, 36).p - 0.313503).abs() < 5e-7);
    agrees(
        &McNemar::from_counts(0, 0),
        &json!({"chi_squared_p": 1, "odds_ratio": null, "cohens_g": 0}),
    );
}

#[test]
fn mcnemar_counts_rows_that_only_one_model_gets_right() {
    let test = McNemar::new(&[0; 6], &[0, 0, 0, 0, 1, 1], &[0, 1, 2, 1, 0, 2]).unwrap();
    agrees(&test, &json!({"only_a": 3, "only_b": 1, "odds_ratio": 3, "cohens_g": 0.25}));
}

#[test]
fn tukey_is_not_clamped_to_the_range_of_a_table() {
    let pairs = tukey_hsd(&[[1.0, 2.0, 3.0], [1.0, 2.0, 3.0], [11.0, 12.0, 13.0]]).unwrap().pairs;
    assert_eq!(pairs[0].p, 1.0);
    assert!(pairs[1..].iter().all(|pair| (pair.p - 4.46025e-5).abs() < 5e-11), "{pairs:?}");
    let critical = StudentizedRange::new(3, 10.0).unwrap().quantile(0.95).unwrap();
    assert!((critical - 3.876777).abs() < 5e-7);
}

#[test]
fn a_comparison_names_its_pairs_and_adjusts_beside_the_plain_p() {
    let scores = [[0.91, 0.93, 0.90, 0.95], [0.81, 0.85, 0.79, 0.83], [0.90, 0.91, 0.91, 0.92]];
    let compare = |resampling| Comparison::new(&["x", "y", "z"], &scores, resampling).unwrap();
    let p = |resampling| paired_t(&scores[0], &scores[2], resampling).unwrap().p;
    let (plain, corrected) = (p(Resampling::Independent), p(Resampling::Folds(4)));
    let expected = json!({
        "anova": {"f": anova(&scores).unwrap().f},
        "tukey": [{"a": "x", "b": "y"}, {"a": "x", "b": "z"}, {"a": "y", "b": "z"}],
        "paired_t": [{}, {"a": "x", "b": "z", "p": plain, "p_bonferroni": 3.0 * plain}, {}],
        "corrected_t": [{}, {"p": corrected, "p_holm": corrected}, {}],
    });
    agrees(&compare(Resampling::Folds(4)), &expected);
    assert_eq!(compare(Resampling::Folds(4)).t_tests()[1].test.p, corrected);
    assert_eq!(compare(Resampling::Independent).t_tests()[1].test.p, plain);
    assert!(compare(Resampling::Folds(4)).to_string().contains("Nadeau-Bengio"));
}
