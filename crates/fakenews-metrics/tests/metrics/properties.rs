use fakenews_metrics::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::oracle::round_trip;

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(7);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn the_roc_area_is_the_share_of_pairs_in_order(rows in vec((any::<bool>(), 0..6_u8), 0..40)) {
        let rows = [&rows[..], &[(true, 3), (false, 3)]].concat();
        let side = |side| rows.iter().filter(move |row| row.0 == side).map(|row| row.1);
        let order = |(a, b): (u8, u8)| f64::from(a.cmp(&b) as i8 + 1) / 2.0;
        let pairs: Vec<_> = side(true).flat_map(|a| side(false).map(move |b| order((a, b)))).collect();
        let (positive, scores): (Vec<_>, Vec<_>) = rows.iter().map(|row| (row.0, f64::from(row.1))).unzip();
        let area = RocCurve::new(&positive, &scores)?.area;
        prop_assert!((area - pairs.iter().sum::<f64>() / pairs.len() as f64).abs() < 1e-12);
    }

    #[test]
    fn comparisons_of_awkward_scores_stay_finite(
        scores in vec(vec(select(&[0.0, -0.0, 0.1, 0.1, 0.3, 5e-324, 1e-200, -1e100, 1e100][..]), 2), 2..4),
    ) {
        let comparison = Comparison::new(&["a", "b", "c"][..scores.len()], &scores, Resampling::Folds(2))?;
        round_trip(&comparison);
        let tukey = comparison.tukey.pairs.iter().map(|pair| pair.p);
        let t_tests = comparison.t_tests().iter().map(|pair| pair.test.p);
        prop_assert!(tukey.chain(t_tests).chain([comparison.anova.p]).all(|p| (0.0..=1.0).contains(&p)));
    }

    #[test]
    fn the_ranges_quantile_undoes_its_tail(groups in 2..300_usize, digits in 0.0..9.0_f64, p in 0.001..0.999_f64) {
        let range = StudentizedRange::new(groups, 10f64.powf(digits))?;
        prop_assert!((range.upper_tail(range.quantile(p)?) - (1.0 - p)).abs() < 1e-10);
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn any_text_gives_a_whole_table_or_an_error(
        pieces in vec(select(&["a,b\n", "1,2\n", "0.5,0.7\n", "run", "mean", "é", "1", "0,5", "%", ",", ";", "\t", "\n", "\r", "\"", " "][..]), 0..14),
    ) {
        if let Ok(table) = ScoreTable::from_reader(pieces.concat().as_bytes(), &[]) {
            prop_assert!(table.names.len() >= 2 && table.names.len() == table.scores.len());
            prop_assert!(table.scores.iter().all(|scores| scores.len() == table.scores[0].len()));
        }
    }
}
