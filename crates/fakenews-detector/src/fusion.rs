//! The weighted mean of several members' probabilities.

use crate::calibration::Calibration;

pub(crate) fn mix(members: &[Vec<f64>], weights: &[f64]) -> Vec<f64> {
    let mut mixed = vec![0.0; members.first().map_or(0, Vec::len)];
    for (probabilities, weight) in members.iter().zip(weights) {
        mixed.iter_mut().zip(probabilities).for_each(|(sum, share)| *sum += weight * share);
    }
    mixed
}

/// The weights, none below `least`, with the lowest loss on held-out rows.
///
/// A mean of calibrated members is too timid, so each mixture is judged after its own calibration.
/// A Dirichlet prior keeps the weights near even where the rows say little.
pub(crate) fn fit_weights(
    members: &[Vec<f64>],
    labels: &[usize],
    classes: usize,
    least: f64,
) -> Vec<f64> {
    const STEPS_PER_MEMBER: usize = 10;
    let count = members.len();
    let weights = |steps: &[usize]| -> Vec<f64> {
        steps.iter().map(|&steps| steps as f64 / (STEPS_PER_MEMBER * count) as f64).collect()
    };
    let loss = |steps: &[usize]| {
        let weights = weights(steps);
        let prior: f64 = weights.iter().map(|weight| weight.ln()).sum();
        Calibration::fit(&mix(members, &weights), labels, classes).1 - prior
    };
    let fewest = ((least * (STEPS_PER_MEMBER * count) as f64 - 1e-9).ceil() as usize).max(1);
    let mut steps = vec![STEPS_PER_MEMBER; count];
    let (mut lowest, mut moved) = (loss(&steps), true);
    while std::mem::take(&mut moved) {
        let pairs = (0..count).flat_map(|from| (0..count).map(move |to| (from, to)));
        for (from, to) in pairs.filter(|(from, to)| from != to) {
            while steps[from] > fewest {
                let mut next = steps.clone();
                (next[from], next[to]) = (next[from] - 1, next[to] + 1);
                match loss(&next) {
                    lower if lower < lowest => (steps, lowest, moved) = (next, lower, true),
                    _ => break,
                }
            }
        }
    }
    weights(&steps)
}

#[cfg(test)]
mod tests {
    use fakenews_core::Seed;
    use rand::RngExt;

    use super::*;

    #[test]
    fn noise_gets_the_least_weight_allowed() {
        let mut generator = Seed::new(2).generator();
        let mut draw = || {
            (0..2000)
                .flat_map(|_| {
                    let share: f64 = generator.random();
                    [1.0 - share, share]
                })
                .collect::<Vec<_>>()
        };
        let members = [draw(), draw()];
        let labels: Vec<_> =
            members[0].chunks(2).map(|row| usize::from(generator.random_bool(row[1]))).collect();
        assert_eq!(fit_weights(&members, &labels, 2, 0.0), [0.95, 0.05]);
        assert_eq!(fit_weights(&members, &labels, 2, 0.4), [0.6, 0.4]);
    }
}
