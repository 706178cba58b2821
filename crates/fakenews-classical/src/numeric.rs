//! The inner loops and formulas that several models share.

use fakenews_core::SparseRow;

/// The score of a class that had no training rows. Its probability rounds to zero.
pub(crate) const ABSENT_SCORE: f32 = -1e9;

/// The dot product of sparse entries with a dense vector.
#[inline]
pub(crate) fn dot(indices: &[u32], values: &[f32], dense: &[f32]) -> f32 {
    // Separate sums keep several loads in flight.
    let mut sums = [0.0; 4];
    let (index_groups, last_indices) = indices.as_chunks::<4>();
    let (value_groups, last_values) = values.as_chunks::<4>();
    for (indices, values) in index_groups.iter().zip(value_groups) {
        for lane in 0..4 {
            sums[lane] += values[lane] * dense[indices[lane] as usize];
        }
    }
    for (&index, value) in last_indices.iter().zip(last_values) {
        sums[0] += value * dense[index as usize];
    }
    (sums[0] + sums[1]) + (sums[2] + sums[3])
}

/// Adds `factor` times the sparse entries to a dense vector.
#[inline]
pub(crate) fn add_scaled(indices: &[u32], values: &[f32], factor: f32, dense: &mut [f32]) {
    let (index_groups, last_indices) = indices.as_chunks::<4>();
    let (value_groups, last_values) = values.as_chunks::<4>();
    for (indices, values) in index_groups.iter().zip(value_groups) {
        for (&index, step) in indices.iter().zip(values.map(|value| factor * value)) {
            dense[index as usize] += step;
        }
    }
    for (&index, value) in last_indices.iter().zip(last_values) {
        dense[index as usize] += factor * value;
    }
}

pub(crate) fn squared_norm(values: &[f32]) -> f64 {
    let mut sums = [0.0; 8];
    let (groups, last) = values.as_chunks::<8>();
    for group in groups {
        for (sum, &value) in sums.iter_mut().zip(group) {
            *sum += f64::from(value).powi(2);
        }
    }
    sums.into_iter().chain(last.iter().map(|&value| f64::from(value).powi(2))).sum()
}

/// Adds the product of a row and a table with `sums.len()` numbers for each column. In `f64`,
/// finite inputs cannot overflow.
pub(crate) fn add_product(row: SparseRow<'_>, table: &[f32], sums: &mut [f64]) {
    if let [sum] = sums {
        let terms = row.entries().map(|(at, value)| f64::from(value) * f64::from(table[at]));
        *sum += terms.sum::<f64>();
        return;
    }
    let width = sums.len();
    for (column, value) in row.entries() {
        for (sum, &weight) in sums.iter_mut().zip(&table[column * width..][..width]) {
            *sum += f64::from(value) * f64::from(weight);
        }
    }
}

/// `x ln x`, continued to 0 at and (for rounding errors) below zero.
#[inline]
pub(crate) fn x_ln_x(x: f64) -> f64 {
    if x > 0.0 { x * x.ln() } else { 0.0 }
}
