//! Naive-Bayes scaling of the columns, after Wang and Manning (ACL 2012).

use fakenews_core::SparseMatrix;

use super::LinearModel;
use crate::error::Error;
use crate::task::Task;

/// Added to each log ratio, so that a column that says nothing alone can still help others.
const FLOOR: f64 = 0.25;

/// Runs `fit` on columns scaled by how unevenly they occur between the classes, then folds the
/// scales into the weights. In effect, telling columns get a weaker penalty.
pub(super) fn fit_emphasised(
    task: &Task<'_>,
    power: f64,
    fit: impl FnOnce(&Task<'_>) -> Result<LinearModel, Error>,
) -> Result<LinearModel, Error> {
    if power == 0.0 {
        return fit(task);
    }
    let scales = scales(task, power);
    let (mut matrix, mut values) = (SparseMatrix::new(scales.len()), Vec::new());
    for (row, &weight) in task.matrix.rows().zip(task.weights.iter()) {
        values.clear();
        if weight > 0.0 {
            values.extend(row.entries().map(|(column, value)| value * scales[column]));
        }
        matrix.push_row(&row.indices()[..values.len()], &values).map_err(|_| Error::Overflow)?;
    }
    Ok(fit(&Task { matrix: &matrix, ..task.clone() })?.with_column_scales(&scales))
}

/// Each column's largest log ratio of one class's rate to the others', to the given power.
/// A column with negative values is no count, and keeps a scale of one.
fn scales(task: &Task<'_>, power: f64) -> Vec<f32> {
    let classes = task.classes;
    let mut counts = vec![1.0_f32; task.matrix.column_count() * classes];
    let mut signed = vec![false; task.matrix.column_count()];
    for row in task.rows() {
        for (column, value) in task.matrix.row(row).entries() {
            counts[column * classes + task.labels[row]] += 1.0;
            signed[column] |= value < 0.0;
        }
    }
    let mut totals = vec![0.0; classes];
    for counts in counts.chunks_exact(classes) {
        totals.iter_mut().zip(counts).for_each(|(total, &count)| *total += f64::from(count));
    }
    let total: f64 = totals.iter().sum();
    let scale = |(counts, signed): (&[f32], bool)| {
        let count = f64::from(counts.iter().sum::<f32>());
        let ratio = |(&own, own_total): (&f32, &f64)| {
            let own = f64::from(own);
            ((own / own_total) / ((count - own) / (total - own_total))).ln().abs()
        };
        let largest = counts.iter().zip(&totals).map(ratio).fold(0.0, f64::max);
        if signed { 1.0 } else { (largest + FLOOR).powf(power) as f32 }
    };
    counts.chunks_exact(classes).zip(signed).map(scale).collect()
}

#[cfg(test)]
mod tests {
    use fakenews_core::{Monitor, Seed};

    use super::*;

    #[test]
    fn scales_follow_the_log_ratio_of_the_rows_in_use() {
        // Column 0 marks class 0, column 1 marks class 1, and column 2 is signed.
        let (offsets, indices) = (vec![0, 2, 3, 5, 6, 7], vec![0, 2, 0, 1, 2, 1, 0]);
        let values = vec![1.0, -1.0, 1.0, 1.0, 1.0, 1.0, 1.0];
        let matrix = SparseMatrix::from_parts(3, offsets, indices, values).unwrap();
        let (labels, weights) = ([0, 0, 1, 1, 1], [1.0, 1.0, 1.0, 1.0, 0.0]);
        let task =
            Task::new(&matrix, &labels, 2, Some(&weights), Seed::new(0), &Monitor::default());
        let expected = (3.0_f64.ln() + FLOOR).sqrt() as f32;
        assert_eq!(scales(&task.unwrap(), 0.5), [expected, expected, 1.0]);
    }
}
