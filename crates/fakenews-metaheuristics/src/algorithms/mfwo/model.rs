//! A cheap stand-in for the objective near the prey, on which moths rehearse their flights.

use super::vector::{add_scaled, dot};

/// How far the bumps reach, in units of the samples' root mean square distance from the prey.
const WIDTH: f64 = 2.0;
/// How much more the quadratic trend counts than the bumps.
const TREND: f64 = 10.0;
const RIDGE: f64 = 1e-8;
/// Costs are fitted as `ln(1 + excess / knee)`, in units of the median excess. The first is all but linear.
const KNEES: [f64; 4] = [1e6, 10.0, 1.0, 0.1];

/// A trial in the local coordinates of the axes.
pub(super) struct Sample {
    pub(super) local: Vec<f64>,
    pub(super) cost: f64,
}

/// Kernel regression: a quadratic, plus a bump at each sample.
pub(super) struct Model {
    scale: f64,
    /// The scaled samples, a row for each axis, and their squared lengths.
    axes: Vec<Vec<f64>>,
    squares: Vec<f64>,
    weights: Vec<f64>,
}

impl Model {
    /// Fits the `most` samples nearest to the origin. `None` if they say nothing.
    pub(super) fn fit(samples: Vec<Sample>, most: usize) -> Option<Self> {
        let mut samples: Vec<_> =
            samples.into_iter().map(|sample| (dot(&sample.local, &sample.local), sample)).collect();
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        samples.truncate(most);
        let (squares, samples): (Vec<f64>, Vec<Sample>) = samples.into_iter().unzip();
        let excesses = excesses(&samples)?;
        let scale = (samples.len() as f64 / squares.iter().sum::<f64>()).sqrt() / WIDTH;
        let axis = |axis: usize| samples.iter().map(|sample| scale * sample.local[axis]).collect();
        let mut model = Self {
            scale,
            axes: (0..samples[0].local.len()).map(axis).collect(),
            squares: squares.iter().map(|square| scale * scale * square).collect(),
            weights: Vec::new(),
        };
        let mut factor = Cholesky::default();
        for (index, sample) in samples.iter().enumerate() {
            let mut row = model.similarities(&sample.local, index + 1);
            row[index] += RIDGE;
            factor.grow(row)?;
        }
        let fits = KNEES.iter().map(|&knee| warp(&excesses, knee, &factor));
        let fits = fits.filter(|(misfit, _)| misfit.is_finite());
        (_, model.weights) = fits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        factor.solve_upper(&mut model.weights);
        Some(model)
    }

    /// A number that rises with the expected cost.
    pub(super) fn rate(&self, local: &[f64]) -> f64 {
        dot(&self.similarities(local, self.weights.len()), &self.weights)
    }

    /// The kernel between `local` and each of the first `count` samples.
    fn similarities(&self, local: &[f64], count: usize) -> Vec<f64> {
        let mut products = vec![0.0; count];
        self.axes
            .iter()
            .zip(local)
            .for_each(|(axis, at)| add_scaled(&mut products, self.scale * at, axis));
        let square = self.scale * self.scale * dot(local, local);
        for (product, other) in products.iter_mut().zip(&self.squares) {
            *product =
                TREND * (1.0 + *product).powi(2) + 1.0 / (1.0 + square + other - 2.0 * *product);
        }
        products
    }
}

/// Each cost's excess over the least, in units of the median excess. A failure counts as the worst.
fn excesses(samples: &[Sample]) -> Option<Vec<f64>> {
    let mut costs: Vec<_> =
        samples.iter().map(|sample| sample.cost).filter(|cost| cost.is_finite()).collect();
    costs.sort_by(f64::total_cmp);
    let (least, worst) = (*costs.first()?, *costs.last()?);
    let unit = costs[costs.len() / 2..].iter().find(|&&cost| cost > least)? - least;
    Some(samples.iter().map(|sample| (sample.cost.min(worst) - least) / unit).collect())
}

/// The negative log likelihood of the excesses under one knee, and their half-solved weights.
fn warp(excesses: &[f64], knee: f64, factor: &Cholesky) -> (f64, Vec<f64>) {
    let mut targets: Vec<_> = excesses.iter().map(|excess| (excess / knee).ln_1p()).collect();
    let count = targets.len() as f64;
    let mean = targets.iter().sum::<f64>() / count;
    targets.iter_mut().for_each(|target| *target -= mean);
    factor.solve_lower(&mut targets);
    // The last two terms are the warp's Jacobian, without which knees could not be compared.
    (dot(&targets, &targets).ln() / 2.0 + mean + knee.ln(), targets)
}

/// The lower triangular factor of a positive definite matrix.
#[derive(Default)]
struct Cholesky {
    rows: Vec<Vec<f64>>,
    /// One over each row's last entry.
    inverses: Vec<f64>,
}

impl Cholesky {
    /// Adds the matrix's next row, up to the diagonal.
    fn grow(&mut self, mut row: Vec<f64>) -> Option<()> {
        let diagonal = row.pop()?;
        self.solve_lower(&mut row);
        let pivot = Some(diagonal - dot(&row, &row)).filter(|&pivot| pivot > 0.0)?;
        self.inverses.push(1.0 / pivot.sqrt());
        self.rows.push(row);
        Some(())
    }

    fn solve_lower(&self, values: &mut [f64]) {
        for (index, (row, inverse)) in self.rows.iter().zip(&self.inverses).enumerate() {
            values[index] = (values[index] - dot(row, values)) * inverse;
        }
    }

    fn solve_upper(&self, values: &mut [f64]) {
        for (index, (row, inverse)) in self.rows.iter().zip(&self.inverses).enumerate().rev() {
            let value = values[index] * inverse;
            values[index] = value;
            add_scaled(values, -value, row);
        }
    }
}

#[cfg(test)]
mod tests {
    use fakenews_core::Seed;

    use super::*;
    use crate::algorithms::scatter;

    #[test]
    fn recovers_a_quadratic_at_new_points() {
        let bowl = |at: &[f64]| 7.0 + (at[0] - 0.3).powi(2) + 5.0 * (at[0] + at[1]).powi(2);
        let mut rng = Seed::new(1).generator();
        let samples =
            (0..30).map(|_| scatter(2, &mut rng)).map(|local| Sample { cost: bowl(&local), local });
        let model = Model::fit(samples.collect(), 30).unwrap();
        let [low, middle, high] = [[0.3, -0.3], [0.1, 0.2], [-0.5, -0.4]];
        let share = |cost: &dyn Fn(&[f64]) -> f64| {
            (cost(&middle) - cost(&low)) / (cost(&high) - cost(&low))
        };
        assert!((share(&|at| model.rate(at)) - share(&bowl)).abs() < 1e-3);
    }

    #[test]
    fn flat_or_failed_samples_give_no_model() {
        for cost in [1.0, f64::INFINITY] {
            let samples = (0..5).map(|at| Sample { local: vec![f64::from(at)], cost });
            assert!(Model::fit(samples.collect(), 5).is_none());
        }
    }
}
