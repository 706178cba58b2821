//! The flames' principal axes, in which a narrow, slanted valley looks like a round bowl.

use super::vector::{add_scaled, difference, dot};

/// Turning the axes takes cubic time, so above this many dimensions they are only stretched.
const MOST_TURNED: usize = 50;
/// The shortest axis, as a share of the longest.
const THINNEST: f64 = 1e-8;

pub(super) struct Axes {
    /// Orthonormal rows, or none for the space's own axes.
    directions: Vec<Vec<f64>>,
    /// The longest is 1.
    lengths: Vec<f64>,
}

impl Axes {
    pub(super) fn new(dimensions: usize, turning: bool) -> Self {
        let rows = if turning && dimensions <= MOST_TURNED { dimensions } else { 0 };
        Self { directions: diagonal(rows, 1.0), lengths: vec![1.0; dimensions] }
    }

    /// `position - origin`, measured along the axes.
    pub(super) fn local(&self, position: &[f64], origin: &[f64]) -> Vec<f64> {
        let mut offset = difference(position, origin);
        if !self.directions.is_empty() {
            offset = self.directions.iter().map(|direction| dot(direction, &offset)).collect();
        }
        offset.iter_mut().zip(&self.lengths).for_each(|(at, length)| *at /= length);
        offset
    }

    /// The inverse of [`local`](Self::local).
    pub(super) fn global(&self, local: &[f64], origin: &[f64]) -> Vec<f64> {
        let mut position = origin.to_vec();
        let steps = local.iter().zip(&self.lengths).map(|(at, length)| at * length);
        if self.directions.is_empty() {
            position.iter_mut().zip(steps).for_each(|(at, step)| *at += step);
        } else {
            self.directions
                .iter()
                .zip(steps)
                .for_each(|(row, step)| add_scaled(&mut position, step, row));
        }
        position
    }

    /// The share of the shape that one trial may replace.
    pub(super) fn rate(&self) -> f64 {
        let size = self.lengths.len() as f64 + 2.0;
        if self.directions.is_empty() { 0.15 / size } else { 1.0 / (size * size) }
    }

    /// Gives each local vector's direction a share of the shape. Their lengths do not count, so
    /// that old, far flames cannot drown the new ones.
    pub(super) fn lean(&mut self, mut shares: Vec<(f64, Vec<f64>)>) {
        let dimensions = self.lengths.len();
        shares.retain(|(_, local)| dot(local, local).is_normal());
        let kept = 1.0 - shares.iter().map(|(share, _)| share).sum::<f64>();
        let mut variances = vec![kept; dimensions];
        let mut shape = diagonal(self.directions.len(), kept);
        for (share, local) in &shares {
            let weight = share * dimensions as f64 / dot(local, local);
            variances.iter_mut().zip(local).for_each(|(sum, at)| *sum += weight * at * at);
            shape.iter_mut().zip(local).for_each(|(row, at)| add_scaled(row, weight * at, local));
        }
        variances.iter_mut().zip(&self.lengths).for_each(|(sum, length)| *sum *= length * length);
        for (row, length) in shape.iter_mut().zip(&self.lengths) {
            row.iter_mut().zip(&self.lengths).for_each(|(cell, other)| *cell *= length * other);
        }
        // The shape is nearly diagonal in the old axes, so two sweeps are enough.
        for _ in 0..2 {
            jacobi_sweep(&mut shape, &mut self.directions);
        }
        shape.iter().enumerate().for_each(|(axis, row)| variances[axis] = row[axis]);
        let greatest = variances.iter().copied().fold(0.0, f64::max);
        self.lengths =
            variances.iter().map(|variance| (variance / greatest).sqrt().max(THINNEST)).collect();
    }
}

fn diagonal(size: usize, value: f64) -> Vec<Vec<f64>> {
    let row = |row| (0..size).map(|column| if row == column { value } else { 0.0 }).collect();
    (0..size).map(row).collect()
}

/// Rotates each pair of directions so that the symmetric `shape` loses that pair's covariance.
fn jacobi_sweep(shape: &mut [Vec<f64>], directions: &mut [Vec<f64>]) {
    for first in 0..shape.len() {
        for second in first + 1..shape.len() {
            let (a, b, shared) = (shape[first][first], shape[second][second], shape[first][second]);
            if shared * shared <= 1e-8 * (a * b).abs() {
                continue;
            }
            let cotangent = (b - a) / (2.0 * shared);
            let tangent =
                cotangent.signum() / (cotangent.abs() + (1.0 + cotangent * cotangent).sqrt());
            let cosine = 1.0 / (1.0 + tangent * tangent).sqrt();
            let turn = |x: f64, y: f64| (cosine * (x - tangent * y), cosine * (y + tangent * x));
            for rows in [&mut *shape, &mut *directions] {
                let (before, after) = rows.split_at_mut(second);
                before[first]
                    .iter_mut()
                    .zip(&mut after[0])
                    .for_each(|(x, y)| (*x, *y) = turn(*x, *y));
            }
            for row in shape.iter_mut() {
                (row[first], row[second]) = turn(row[first], row[second]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lean_towards_a_slanted_direction_and_stay_invertible() {
        let (mut axes, origin) = (Axes::new(3, true), [0.0; 3]);
        for _ in 0..20 {
            axes.lean(vec![(0.2, axes.local(&[1.0, 2.0, -2.0], &origin))]);
        }
        let size = |position: &[f64]| {
            axes.local(position, &origin).iter().map(|at| at * at).sum::<f64>().sqrt()
        };
        assert!((size(&[1.0, 2.0, -2.0]) - 3.0).abs() < 1e-3);
        assert!(size(&[2.0, 1.0, 2.0]) > 100.0);
        let back = axes.global(&axes.local(&[0.3, -0.1, 0.7], &[0.5; 3]), &[0.5; 3]);
        assert!(difference(&back, &[0.3, -0.1, 0.7]).iter().all(|gap| gap.abs() < 1e-12));
    }
}
