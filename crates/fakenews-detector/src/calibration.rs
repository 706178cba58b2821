//! Platt's scaling for any number of classes: one slope on the log-probabilities, a bias for each.

use serde::{Deserialize, Serialize};

/// The slope stays positive, so that calibration never reverses a model.
const LEAST_SLOPE: f64 = 1e-3;
/// A faint pull toward no change, which makes the optimum unique.
const PULL: f64 = 1e-3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Calibration {
    slope: f64,
    biases: Vec<f64>,
}

impl Calibration {
    pub(crate) fn identity(classes: usize) -> Self {
        Self { slope: 1.0, biases: vec![0.0; classes] }
    }

    /// Multiplies each class's odds by the exponential of its bias.
    pub(crate) fn shift(biases: impl Iterator<Item = f64>) -> Self {
        Self { slope: 1.0, biases: biases.collect() }
    }

    /// This calibration followed by `next`, as one.
    pub(crate) fn then(&self, next: &Self) -> Self {
        let biases = self.biases.iter().zip(&next.biases);
        let biases = biases.map(|(first, second)| next.slope * first + second).collect();
        Self { slope: self.slope * next.slope, biases }
    }

    /// This `share` of the way from no change to this calibration.
    pub(crate) fn tempered(&self, share: f64) -> Self {
        let biases = self.biases.iter().map(|bias| share * bias).collect();
        Self { slope: 1.0 + share * (self.slope - 1.0), biases }
    }

    pub(crate) fn slope(&self) -> f64 {
        self.slope
    }

    /// Fits held-out `probabilities`, laid row after row, by Newton's method. Also returns the loss
    /// that remains, summed over the rows.
    ///
    /// The rows say nothing of a class that none of them has, so it keeps a bias of zero.
    pub(crate) fn fit(probabilities: &[f64], labels: &[usize], classes: usize) -> (Self, f64) {
        let present: Vec<_> = (0..classes).filter(|class| labels.contains(class)).collect();
        let (rows, mut whole) = (probabilities.chunks_exact(classes), Self::identity(classes));
        if present.len() < 2 {
            return (
                whole,
                -rows.zip(labels).map(|(row, &label)| logarithm(row[label])).sum::<f64>(),
            );
        }
        let shares: Vec<_> = rows.flat_map(|row| present.iter().map(|&class| row[class])).collect();
        let places: Vec<_> =
            labels.iter().map(|label| present.partition_point(|class| class < label)).collect();
        let (part, loss) = Self::fit_present(&shares, &places, present.len());
        whole.slope = part.slope;
        present.into_iter().zip(part.biases).for_each(|(class, bias)| whole.biases[class] = bias);
        (whole, loss)
    }

    fn fit_present(probabilities: &[f64], labels: &[usize], classes: usize) -> (Self, f64) {
        let problem = Problem::new(probabilities, labels, classes);
        let mut current = Self::identity(classes);
        // Overconfident models start where the loss still curves.
        let spread = problem.logits.iter().map(|logit| logit.abs()).sum::<f64>()
            / labels.len().max(1) as f64;
        current.slope = (5.0 / spread).clamp(LEAST_SLOPE, 1.0);
        let mut loss = problem.loss(&current);
        for _ in 0..50 {
            let direction = problem.newton_direction(&current);
            let steps = (0..20).map(|halvings| current.moved(&direction, 0.5_f64.powi(halvings)));
            let better =
                steps.map(|next| (problem.loss(&next), next)).find(|(next, _)| *next < loss);
            let Some((next_loss, next)) = better else { break };
            let settled = loss - next_loss < 1e-6;
            (current, loss) = (next, next_loss);
            if settled {
                break;
            }
        }
        (current, loss)
    }

    /// Calibrates rows of probabilities in place.
    pub(crate) fn apply(&self, probabilities: &mut [f64]) {
        for row in probabilities.chunks_exact_mut(self.biases.len()) {
            row.iter_mut().for_each(|share| *share = logarithm(*share));
            self.softmax(row);
        }
    }

    pub(crate) fn is_valid(&self, classes: usize) -> bool {
        let moderate = |value: &f64| value.abs() < 1e12;
        self.biases.len() == classes && self.biases.iter().chain([&self.slope]).all(moderate)
    }

    fn softmax(&self, row: &mut [f64]) {
        row.iter_mut()
            .zip(&self.biases)
            .for_each(|(logit, bias)| *logit = self.slope * *logit + bias);
        fakenews_core::softmax(row, 1.0);
    }

    /// `direction` lists the biases, then the slope.
    fn moved(&self, direction: &[f64], length: f64) -> Self {
        Self {
            slope: (self.slope - length * direction[self.biases.len()]).max(LEAST_SLOPE),
            biases: self
                .biases
                .iter()
                .zip(direction)
                .map(|(bias, step)| bias - length * step)
                .collect(),
        }
    }
}

fn logarithm(share: f64) -> f64 {
    share.max(1e-300).ln()
}

struct Problem<'a> {
    logits: Vec<f64>,
    labels: &'a [usize],
    counts: Vec<f64>,
}

impl<'a> Problem<'a> {
    fn new(probabilities: &[f64], labels: &'a [usize], classes: usize) -> Self {
        let mut counts = vec![0.0; classes];
        labels.iter().for_each(|&label| counts[label] += 1.0);
        Self { logits: probabilities.iter().copied().map(logarithm).collect(), labels, counts }
    }

    /// Platt's soft target: n flawless rows support odds of about n to one, and no more.
    fn target(&self, label: usize, class: usize) -> f64 {
        let doubt = 1.0 / (self.counts[label] + 2.0);
        if class == label { 1.0 - doubt } else { doubt / (self.counts.len() - 1) as f64 }
    }

    /// Calls `visit` with each row's label, logits and calibrated probabilities.
    fn for_each_row(
        &self,
        calibration: &Calibration,
        mut visit: impl FnMut(usize, &[f64], &[f64]),
    ) {
        let mut shares = vec![0.0; self.counts.len()];
        for (logits, &label) in self.logits.chunks_exact(self.counts.len()).zip(self.labels) {
            shares.copy_from_slice(logits);
            calibration.softmax(&mut shares);
            visit(label, logits, &shares);
        }
    }

    fn loss(&self, calibration: &Calibration) -> f64 {
        let distance = calibration.biases.iter().map(|bias| bias * bias).sum::<f64>();
        let mut loss = 0.5 * PULL * (distance + (calibration.slope - 1.0).powi(2));
        self.for_each_row(calibration, |label, _, shares| {
            let term = |(class, &share)| self.target(label, class) * logarithm(share);
            loss -= shares.iter().enumerate().map(term).sum::<f64>();
        });
        loss
    }

    fn newton_direction(&self, calibration: &Calibration) -> Vec<f64> {
        let slope = self.counts.len();
        let offsets = calibration.biases.iter().copied().chain([calibration.slope - 1.0]);
        let mut gradient: Vec<f64> = offsets.map(|offset| PULL * offset).collect();
        let mut hessian = vec![vec![0.0; slope + 1]; slope + 1];
        (0..=slope).for_each(|index| hessian[index][index] = PULL);
        self.for_each_row(calibration, |label, logits, shares| {
            let mean: f64 = shares.iter().zip(logits).map(|(share, logit)| share * logit).sum();
            for (class, (&share, &logit)) in shares.iter().zip(logits).enumerate() {
                let error = share - self.target(label, class);
                gradient[class] += error;
                gradient[slope] += error * logit;
                hessian[class]
                    .iter_mut()
                    .zip(shares)
                    .for_each(|(entry, other)| *entry -= share * other);
                hessian[class][class] += share;
                hessian[class][slope] += share * (logit - mean);
                hessian[slope][class] += share * (logit - mean);
                hessian[slope][slope] += share * (logit - mean).powi(2);
            }
        });
        if calibration.slope <= LEAST_SLOPE && gradient[slope] > 0.0 {
            // The slope rests on its bound, so only the biases move.
            hessian[slope][slope] = f64::MAX;
        }
        solve(hessian, gradient)
    }
}

/// Solves a positive definite system by Gauss-Jordan elimination, which then needs no pivoting.
fn solve(mut matrix: Vec<Vec<f64>>, mut right: Vec<f64>) -> Vec<f64> {
    for pivot in 0..right.len() {
        let (pivot_row, pivot_right) = (matrix[pivot].clone(), right[pivot]);
        for row in (0..right.len()).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            matrix[row]
                .iter_mut()
                .zip(&pivot_row)
                .for_each(|(entry, above)| *entry -= factor * above);
            right[row] -= factor * pivot_right;
        }
    }
    right.iter().enumerate().map(|(index, value)| value / matrix[index][index]).collect()
}

#[cfg(test)]
mod tests {
    use fakenews_core::Seed;
    use rand::RngExt;

    use super::*;

    fn binary(log_odds: f64) -> [f64; 2] {
        [1.0 / (1.0 + log_odds.exp()), 1.0 / (1.0 + (-log_odds).exp())]
    }

    #[test]
    fn it_recovers_a_known_distortion() {
        let mut generator = Seed::new(1).generator();
        let log_odds: Vec<f64> = (0..20_000).map(|_| generator.random_range(-4.0..4.0)).collect();
        let labels: Vec<_> = log_odds
            .iter()
            .map(|&odds| usize::from(generator.random_bool(binary(odds)[1])))
            .collect();
        for factor in [0.1, 40.0] {
            let claimed: Vec<f64> =
                log_odds.iter().flat_map(|odds| binary(factor * (odds - 1.0))).collect();
            let (calibration, _) = Calibration::fit(&claimed, &labels, 2);
            assert!((calibration.slope * factor - 1.0).abs() < 0.05, "{calibration:?}");
            assert!((calibration.biases[1] - calibration.biases[0] - 1.0).abs() < 0.07);
        }
    }

    #[test]
    fn a_flawless_sample_does_not_give_certainty_and_a_reversed_model_gives_the_prior() {
        let claimed: Vec<f64> = [binary(-2.0), binary(2.0)].repeat(8).concat();
        for (labels, expected) in [([0, 1], 0.9), ([1, 0], 0.5)] {
            let mut row = binary(2.0);
            Calibration::fit(&claimed, &labels.repeat(8), 2).0.apply(&mut row);
            assert!((row[1] - expected).abs() < 0.005, "{row:?}");
        }
    }
}
