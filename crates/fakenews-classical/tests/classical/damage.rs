use fakenews_classical::Model;

use crate::support::{Data, assert_distributions};

#[test]
fn a_changed_byte_is_refused_or_harmless() {
    let rows: Vec<_> =
        (0..9).map(|row| vec![(row % 2) as f32, (row % 4) as f32, row as f32]).collect();
    let data = Data::in_turns(&rows, 3);
    for text in [
        "logistic",
        "rbf-svm",
        "random-forest,trees=2,max_depth=2",
        "adaboost,trees=2",
        "ngram-bag",
    ] {
        let bytes = rmp_serde::to_vec_named(&data.fit(text)).unwrap();
        let mut caught = 0;
        for (at, byte) in
            (0..bytes.len()).flat_map(|at| [0, 1, 5, 0x7f, 0xf0, 0xff].map(|byte| (at, byte)))
        {
            let mut damaged = bytes.clone();
            damaged[at] = byte;
            match rmp_serde::from_slice::<Model>(&damaged) {
                Err(error) => caught += usize::from(error.to_string().contains("damaged")),
                Ok(model) => {
                    for answer in
                        data.matrix.rows().filter_map(|row| model.row_probabilities(row).ok())
                    {
                        assert_distributions(&answer, model.class_count(), text);
                    }
                }
            }
        }
        assert!(caught > 0, "{text}");
    }
}
