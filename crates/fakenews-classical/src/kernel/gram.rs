use std::rc::Rc;

use fakenews_core::SparseRow;
use serde::{Deserialize, Serialize};

use crate::columns::Columns;
use crate::numeric::squared_norm;

/// Rows held column by column, so that comparing a new row with all of them touches only the
/// entries that it shares with them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Kernel {
    gamma: f64,
    norms: Vec<f64>,
    columns: Columns,
}

impl Kernel {
    pub(super) fn new(rows: &[SparseRow<'_>], width: usize, gamma: f64) -> Self {
        let norms = rows.iter().map(|row| squared_norm(row.values())).collect();
        Self { gamma, norms, columns: Columns::new(rows, width) }
    }

    pub(super) fn row_count(&self) -> usize {
        self.norms.len()
    }

    pub(super) fn width(&self) -> usize {
        self.columns.width()
    }

    /// `exp(-gamma * distance²)` from `row` to each row held.
    pub(super) fn similarities(&self, row: SparseRow<'_>) -> Rc<[f32]> {
        let own = squared_norm(row.values());
        let mut distances: Vec<f64> = self.norms.iter().map(|norm| norm + own).collect();
        for (column, value) in row.entries() {
            let twice = 2.0 * f64::from(value);
            for &(other, value) in self.columns.column(column) {
                distances[other as usize] -= twice * f64::from(value);
            }
        }
        distances.iter().map(|distance| ((-self.gamma * distance.max(0.0)) as f32).exp()).collect()
    }

    pub(super) fn is_sound(&self) -> bool {
        self.gamma > 0.0
            && self.gamma.is_finite()
            && self.norms.iter().all(|norm| norm.is_finite())
            && self.columns.is_sound(self.norms.len())
    }
}

/// The kernel matrix of the training rows. It keeps the rows used last, within a limit.
pub(super) struct Gram<'a> {
    kernel: Kernel,
    rows: &'a [SparseRow<'a>],
    cached: Vec<Option<Rc<[f32]>>>,
    last_use: Vec<u64>,
    clock: u64,
    room: usize,
}

impl<'a> Gram<'a> {
    pub(super) fn new(rows: &'a [SparseRow<'a>], width: usize, gamma: f64, bytes: usize) -> Self {
        Self {
            kernel: Kernel::new(rows, width, gamma),
            rows,
            cached: vec![None; rows.len()],
            last_use: vec![u64::MAX; rows.len()],
            clock: 0,
            room: (bytes / size_of::<f32>() / rows.len()).max(2),
        }
    }

    pub(super) fn row(&mut self, index: usize) -> Rc<[f32]> {
        if self.cached[index].is_none() {
            if self.room > 0 {
                self.room -= 1;
            } else if let Some(oldest) = (0..self.rows.len()).min_by_key(|&row| self.last_use[row])
            {
                (self.cached[oldest], self.last_use[oldest]) = (None, u64::MAX);
            }
        }
        self.clock += 1;
        self.last_use[index] = self.clock;
        self.cached[index].get_or_insert_with(|| self.kernel.similarities(self.rows[index])).clone()
    }
}

#[cfg(test)]
mod tests {
    use fakenews_core::SparseMatrix;

    use super::*;

    #[test]
    fn the_cache_keeps_only_the_rows_used_last() {
        let matrix =
            SparseMatrix::from_parts(1, (0..=5).collect(), vec![0; 5], vec![1.0; 5]).unwrap();
        let rows: Vec<_> = matrix.rows().collect();
        let mut gram = Gram::new(&rows, 1, 1.0, 3 * 5 * size_of::<f32>());
        for index in [0, 1, 2, 0, 3, 4] {
            gram.row(index);
        }
        let kept: Vec<bool> = gram.cached.iter().map(Option::is_some).collect();
        assert_eq!(kept, [true, false, false, true, true]);
    }
}
