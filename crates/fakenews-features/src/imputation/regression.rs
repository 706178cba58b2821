//! Bayesian linear regression of one block's columns.

use fakenews_core::Generator;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::matrix::{Matrix, add_outer, cholesky, dot, solve_lower, solve_transposed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Regression {
    /// By imputation, then by column, then by predictor.
    weights: Vec<f32>,
    /// The Cholesky factor of the residuals' covariance, by rows; empty if there is no noise.
    noise: Vec<f32>,
}

impl Regression {
    /// Fits pairs of predictors and targets, of which there is at least one. The first predictor
    /// is the constant 1, and the others are roughly centred.
    pub(super) fn fit(
        rows: &[(Vec<f64>, Vec<f64>)],
        count: usize,
        generator: &mut Generator,
    ) -> Self {
        let (inputs, outputs) = (rows[0].0.len(), rows[0].1.len());
        let zeros = |rows, columns| vec![vec![0.0; columns]; rows];
        let (mut gram, mut moments) = (zeros(inputs, inputs), zeros(outputs, inputs));
        for (predictors, targets) in rows {
            add_outer(&mut gram, predictors, predictors);
            add_outer(&mut moments, targets, predictors);
        }
        // A ridge worth one row for each predictor, whatever its scale, steadies small samples.
        for (index, row) in gram.iter_mut().enumerate().skip(1) {
            row[index] *= 1.0 + inputs as f64 / rows.len() as f64;
        }
        let lower = cholesky(&gram);
        let halfway: Matrix = moments.into_iter().map(|row| solve_lower(&lower, row)).collect();
        let best: Matrix =
            halfway.iter().map(|row| solve_transposed(&lower, row.clone())).collect();
        let noise = cholesky(&residual_covariance(rows, &best));

        let mut weights = Vec::with_capacity(count * outputs * inputs);
        for _ in 0..count {
            let normals: Matrix = (0..inputs).map(|_| normals(outputs, generator)).collect();
            for (centre, spread) in halfway.iter().zip(&noise) {
                let drawn = centre.iter().zip(&normals).map(|(mean, row)| mean + dot(spread, row));
                weights
                    .extend(solve_transposed(&lower, drawn.collect()).iter().map(|&it| it as f32));
            }
        }
        Self { weights, noise: noise.iter().flatten().map(|&it| it as f32).collect() }
    }

    /// Always predicts `means`.
    pub(super) fn constant(means: &[f32], inputs: usize) -> Self {
        let mut weights = vec![0.0; means.len() * inputs];
        weights.iter_mut().step_by(inputs).zip(means).for_each(|(weight, mean)| *weight = *mean);
        Self { weights, noise: Vec::new() }
    }

    pub(super) fn has_shape(&self, inputs: usize, outputs: usize) -> bool {
        !self.weights.is_empty()
            && self.weights.len().is_multiple_of(inputs * outputs)
            && [0, outputs * outputs].contains(&self.noise.len())
            && self.weights.iter().chain(&self.noise).all(|value| value.is_finite())
    }

    /// The regression whose prediction is the mean of every imputation's, without noise.
    pub(super) fn averaged(&self, inputs: usize, outputs: usize) -> Self {
        let size = inputs * outputs;
        let count = (self.weights.len() / size) as f32;
        let mean = |at: usize| self.weights[at..].iter().step_by(size).map(|it| it / count).sum();
        Self { weights: (0..size).map(mean).collect(), noise: Vec::new() }
    }

    /// Writes one imputation's prediction, plus residual noise if there is a generator.
    pub(super) fn predict(
        &self,
        imputation: usize,
        predictors: &[f64],
        generator: Option<&mut Generator>,
        targets: &mut [f32],
    ) {
        let size = predictors.len() * targets.len();
        let weights =
            self.weights[imputation * size % self.weights.len()..].chunks(predictors.len());
        let normals = generator.map_or(Vec::new(), |generator| normals(targets.len(), generator));
        let mut spreads = self.noise.chunks(targets.len());
        let weigh = |weights: &[f32], values: &[f64]| -> f64 {
            weights.iter().zip(values).map(|(&weight, value)| f64::from(weight) * value).sum()
        };
        for (target, weights) in targets.iter_mut().zip(weights) {
            let value =
                weigh(weights, predictors) + weigh(spreads.next().unwrap_or_default(), &normals);
            *target = (value as f32).clamp(f32::MIN, f32::MAX);
        }
    }
}

fn residual_covariance(rows: &[(Vec<f64>, Vec<f64>)], weights: &Matrix) -> Matrix {
    let freedom = rows.len().saturating_sub(rows[0].0.len()).max(rows.len().div_ceil(2));
    let scale = (freedom as f64).sqrt().recip();
    let mut covariance = vec![vec![0.0; weights.len()]; weights.len()];
    for (predictors, targets) in rows {
        let residual =
            |(target, weights): (&f64, &Vec<f64>)| (target - dot(weights, predictors)) * scale;
        let residuals: Vec<_> = targets.iter().zip(weights).map(residual).collect();
        add_outer(&mut covariance, &residuals, &residuals);
    }
    covariance
}

/// Standard normal numbers, by Box and Muller's method.
fn normals(count: usize, generator: &mut Generator) -> Vec<f64> {
    let normal = |_| {
        let radius = (-2.0 * (1.0 - generator.random::<f64>()).ln()).sqrt();
        radius * (std::f64::consts::TAU * generator.random::<f64>()).cos()
    };
    (0..count).map(normal).collect()
}
