use fakenews_neural::{Examples, Run, Sample, Training};

use crate::task::{VOCABULARY, architectures, network, separable};

#[test]
fn a_short_text_scores_the_same_alone_and_beside_a_long_one() {
    let (samples, labels) = separable(64, 2, 0);
    let short = Sample::from_tokens([11, 1, 12]);
    let long = Sample::from_tokens((0..400).map(|step| step * 7 % VOCABULARY as u32));
    let training = Training { max_epochs: 3, learning_rate: 0.02, ..Training::default() };
    for architecture in architectures() {
        let run = Run::new(Examples::new(&samples, &labels));
        let (network, _) = network(architecture, 2).fit(&training, &run).unwrap();
        let alone = network.probabilities(std::slice::from_ref(&short)).unwrap();
        let batched =
            network.probabilities(&[long.clone(), short.clone(), Sample::default()]).unwrap();
        assert!((alone[0][1] - batched[1][1]).abs() < 1e-5, "{network:?}");
        assert!((batched[0][1] - batched[1][1]).abs() > 1e-5, "the text is ignored: {network:?}");
    }
}

#[test]
fn one_word_a_repeated_word_and_no_word_give_finite_results() {
    let samples = [Sample::from_tokens([4]), Sample::from_tokens([5; 30]), Sample::default()];
    // A batch of one leaves nothing to average over. Non-finite gradients would fail the fit.
    let training = Training { max_epochs: 2, batch_size: 1, ..Training::default() };
    for architecture in architectures() {
        let untrained = network(architecture, 2);
        let (network, _) =
            untrained.fit(&training, &Run::new(Examples::new(&samples, &[0, 1, 0]))).unwrap();
        assert!(network.weights().is_finite() && network.weights() != untrained.weights());
        for row in network.probabilities(&samples).unwrap() {
            assert!((row.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        }
    }
}
