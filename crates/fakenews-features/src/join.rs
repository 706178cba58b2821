use std::ops::Range;

use fakenews_core::SparseMatrix;

use crate::FeatureError;
use crate::batches::{assemble, batches, offsets};

/// Some columns for [`join`].
#[derive(Clone, Copy, Debug)]
pub enum Block<'a> {
    /// A sparse matrix.
    Sparse {
        /// The columns.
        matrix: &'a SparseMatrix,
        /// What its values are multiplied by.
        weight: f32,
    },
    /// A dense table, whose zeros are not stored.
    Dense {
        /// The values, one row after another.
        values: &'a [f32],
        /// The number of values in a row.
        columns: usize,
        /// What its values are multiplied by.
        weight: f32,
    },
}

impl Block<'_> {
    fn columns(self) -> usize {
        match self {
            Self::Sparse { matrix, .. } => matrix.column_count(),
            Self::Dense { columns, .. } => columns,
        }
    }

    /// `None` for a table without columns, which suits any number of rows.
    fn rows(self) -> Option<usize> {
        match self {
            Self::Sparse { matrix, .. } => Some(matrix.row_count()),
            Self::Dense { values, columns, .. } => values.len().checked_div(columns),
        }
    }

    fn entry_count(self, row: usize) -> usize {
        match self {
            Self::Sparse { matrix, .. } => matrix.row(row).indices().len(),
            Self::Dense { values, columns, .. } => {
                values[row * columns..][..columns].iter().filter(|&&value| value != 0.0).count()
            }
        }
    }

    /// Writes one row at the start of the outputs, and returns how many entries it has.
    fn write(self, row: usize, first: u32, indices: &mut [u32], outputs: &mut [f32]) -> usize {
        match self {
            Self::Sparse { matrix, weight } => {
                let row = matrix.row(row);
                indices.iter_mut().zip(row.indices()).for_each(|(to, from)| *to = first + from);
                outputs.iter_mut().zip(row.values()).for_each(|(to, from)| *to = weight * from);
                row.indices().len()
            }
            Self::Dense { values, columns, weight } => {
                let mut count = 0;
                for (&value, column) in values[row * columns..][..columns].iter().zip(first..) {
                    if value != 0.0 {
                        (indices[count], outputs[count]) = (column, weight * value);
                        count += 1;
                    }
                }
                count
            }
        }
    }
}

/// Puts blocks with the same rows side by side. A few rows are joined on the calling thread.
///
/// ```
/// use fakenews_core::SparseMatrix;
/// use fakenews_features::{Block, join};
///
/// let matrix = &SparseMatrix::from_parts(3, vec![0, 1], vec![1], vec![4.0])?;
/// let joined = join(&[
///     Block::Sparse { matrix, weight: 0.5 },
///     Block::Dense { values: &[0.0, 7.0], columns: 2, weight: 1.0 },
/// ])?;
/// assert_eq!(joined.row(0).entries().collect::<Vec<_>>(), [(1, 2.0), (4, 7.0)]);
/// # Ok::<(), fakenews_features::FeatureError>(())
/// ```
pub fn join(blocks: &[Block<'_>]) -> Result<SparseMatrix, FeatureError> {
    let rows = blocks.iter().find_map(|block| block.rows()).unwrap_or_default();
    let mut width = 0_usize;
    for &block in blocks {
        FeatureError::same_length("rows in every block", rows, block.rows().unwrap_or(rows))?;
        if let Block::Dense { values, columns, .. } = block {
            FeatureError::same_length("dense values", rows * columns, values.len())?;
        }
        width = width.saturating_add(block.columns());
    }
    FeatureError::fits_32_bits(width, "columns")?;
    let lengths = (0..rows).map(|row| blocks.iter().map(|block| block.entry_count(row)).sum());
    let parts = batches(rows).into_iter().map(|rows| (rows.clone(), rows)).collect();
    let fill = |rows: Range<usize>, indices: &mut [u32], values: &mut [f32]| {
        let mut at = 0;
        for row in rows {
            let mut first = 0;
            for block in blocks {
                at += block.write(row, first, &mut indices[at..], &mut values[at..]);
                first += block.columns() as u32;
            }
        }
    };
    Ok(assemble(width, offsets(lengths), parts, fill)?)
}
