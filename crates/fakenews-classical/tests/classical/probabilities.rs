use crate::support::{Texts, winner};

/// So many columns let a model fit the noise, and its training margins say nothing of new rows.
#[test]
fn margin_models_are_as_sure_as_they_are_right() {
    for (classes, rows) in [(2, 300), (3, 300), (2, 2600)] {
        let texts = Texts { columns: 4 * rows, noise: 0.5, ..Texts::easy(classes) };
        let (train, test) = (texts.data(rows, 1), texts.data(1000, 2));
        for text in ["linear-svm,c=10", "passive-aggressive", "rbf-svm,c=10", "adaboost"] {
            let model = train.fit(text);
            let probabilities = model.probabilities(&test.matrix).unwrap();
            let sureness: f64 =
                probabilities.chunks(classes).map(|row| row[winner(row)] / 1000.0).sum();
            let accuracy = test.accuracy(&model);
            assert!(
                (sureness - accuracy).abs() < 0.07,
                "{text}, {rows} rows: {sureness} for {accuracy}"
            );
            assert!(text == "adaboost" || train.accuracy(&model) > 0.97, "{text}");
        }
    }
}

#[test]
fn a_few_clean_rows_do_not_give_certainty() {
    let data = Texts::easy(2).data(10, 1);
    let probabilities = data.fit("linear-svm").probabilities(&data.matrix).unwrap();
    let highest = probabilities.into_iter().fold(0.0, f64::max);
    assert!((0.8..0.995).contains(&highest), "{highest}");
}
