//! The little linear algebra that regression on a dozen columns needs. A matrix is its rows.

pub(super) type Matrix = Vec<Vec<f64>>;

pub(super) fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

/// Adds `left` times the transpose of `right`.
pub(super) fn add_outer(sum: &mut Matrix, left: &[f64], right: &[f64]) {
    for (row, a) in sum.iter_mut().zip(left) {
        row.iter_mut().zip(right).for_each(|(cell, b)| *cell += a * b);
    }
}

/// The lower triangular `L` with `L Lᵀ = matrix`. A column that the earlier ones explain is zero.
pub(super) fn cholesky(matrix: &Matrix) -> Matrix {
    let mut lower = vec![vec![0.0; matrix.len()]; matrix.len()];
    for (column, cells) in matrix.iter().enumerate() {
        let pivot = cells[column] - dot(&lower[column], &lower[column]);
        if pivot > 1e-10 * cells[column] {
            for row in column..matrix.len() {
                let explained = dot(&lower[row][..column], &lower[column][..column]);
                lower[row][column] = (cells[row] - explained) / pivot.sqrt();
            }
        }
    }
    lower
}

/// Solves `L x = values`, with zero for any unknown that `L` leaves free.
pub(super) fn solve_lower(lower: &Matrix, mut values: Vec<f64>) -> Vec<f64> {
    for (index, row) in lower.iter().enumerate() {
        values[index] = divide(values[index] - dot(row, &values[..index]), row[index]);
    }
    values
}

/// Solves `Lᵀ x = values`, likewise.
pub(super) fn solve_transposed(lower: &Matrix, mut values: Vec<f64>) -> Vec<f64> {
    for (index, row) in lower.iter().enumerate().rev() {
        let solved = divide(values[index], row[index]);
        values[index] = solved;
        values[..index].iter_mut().zip(row).for_each(|(value, cell)| *value -= cell * solved);
    }
    values
}

fn divide(value: f64, pivot: f64) -> f64 {
    if pivot > 0.0 { value / pivot } else { 0.0 }
}
