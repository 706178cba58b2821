//! From probabilities to a class.

use serde::{Deserialize, Serialize};

/// The least gain in expected macro-F1 for which a label may differ from the likeliest class.
const LEAST_GAIN: f64 = 0.002;

/// Picks the class whose probability times its weight is highest. For two classes, a threshold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Decision {
    weights: Vec<f64>,
}

impl Decision {
    pub(crate) fn likeliest(classes: usize) -> Self {
        Self { weights: vec![1.0; classes] }
    }

    /// Of two classes, chooses `class` above this probability.
    pub(crate) fn above(class: usize, threshold: f64) -> Self {
        let mut weights = vec![threshold.max(f64::MIN_POSITIVE); 2];
        weights[class] = 1.0 - threshold;
        Self { weights }
    }

    /// Favours rare classes by the power of their share that gives the best macro-F1.
    ///
    /// The score is the one expected under the calibrated probabilities. That is far steadier than
    /// a count of the few held-out labels near the threshold.
    pub(crate) fn for_macro_f1(probabilities: &[f64], classes: usize) -> Self {
        let mut masses = vec![0.0; classes];
        for row in probabilities.chunks_exact(classes) {
            masses.iter_mut().zip(row).for_each(|(mass, share)| *mass += share);
        }
        let expected_score = |decision: &Self| {
            let (mut hits, mut chosen) = (vec![0.0; classes], vec![0.0; classes]);
            for row in probabilities.chunks_exact(classes) {
                let class = decision.class(row);
                hits[class] += row[class];
                chosen[class] += 1.0;
            }
            let f1 = |class: usize| 2.0 * hits[class] / (masses[class] + chosen[class]).max(1.0);
            (0..classes).map(f1).sum::<f64>() / classes as f64
        };
        let mut best = Self::likeliest(classes);
        let mut highest = expected_score(&best) + LEAST_GAIN;
        for power in (1..=20).map(|step| f64::from(step) / 20.0) {
            let decision =
                Self { weights: masses.iter().map(|mass| (mass + 1.0).powf(-power)).collect() };
            let score = expected_score(&decision);
            if score > highest {
                (best, highest) = (decision, score);
            }
        }
        best
    }

    pub(crate) fn class(&self, probabilities: &[f64]) -> usize {
        let score = |class: usize| probabilities[class] * self.weights[class];
        (1..self.weights.len())
            .fold(0, |best, class| if score(class) > score(best) { class } else { best })
    }

    /// With two classes, the probability above which each is chosen.
    pub(crate) fn thresholds(&self) -> Option<[f64; 2]> {
        let [first, second] = self.weights[..] else { return None };
        Some([second, first].map(|other| other / (first + second)))
    }

    pub(crate) fn is_valid(&self, classes: usize) -> bool {
        self.weights.len() == classes
            && self.weights.iter().all(|weight| weight.is_normal() && *weight > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thresholds(shape: impl Fn(f64) -> f64) -> [f64; 2] {
        let rows = (0..1000).map(|row| shape((f64::from(row) + 0.5) / 1000.0));
        let probabilities: Vec<f64> = rows.flat_map(|share| [share, 1.0 - share]).collect();
        Decision::for_macro_f1(&probabilities, 2).thresholds().unwrap()
    }

    #[test]
    fn only_a_rare_class_moves_the_threshold() {
        assert_eq!(thresholds(|quantile| quantile), [0.5, 0.5]);
        let [rare, common] = thresholds(|quantile| 0.6 * quantile * quantile);
        assert!((0.2..0.4).contains(&rare) && (rare + common - 1.0).abs() < 1e-12, "{rare}");
    }
}
