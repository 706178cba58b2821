//! Most n-grams occur in one row only. Those of a row always move together, so one column can
//! stand for them all: training takes the same steps, with a far smaller table to keep in cache.

use super::Block;
use crate::task::Task;

pub(super) struct Merged {
    /// The merged columns and values of each row, end to end.
    entries: Vec<(u32, f32)>,
    offsets: Vec<usize>,
    /// They are numbered in the order of first use, which keeps the common ones on a few pages.
    columns: usize,
    /// For each original column, and then the end of the text, its merged column and its part in
    /// that. The squares of a merged column's parts sum to 1.
    parts: Vec<(u32, f32)>,
}

impl Merged {
    pub(super) fn new(task: &Task<'_>) -> Self {
        let mut uses = vec![0_u8; task.matrix.column_count()];
        for &column in task.rows().flat_map(|row| task.matrix.row(row).indices()) {
            uses[column as usize] = uses[column as usize].saturating_add(1);
        }
        let (mut parts, mut columns) = (vec![(0, 0.0); uses.len()], 0);
        let mut entries = Vec::with_capacity(task.matrix.entry_count());
        let (mut offsets, mut own) = (vec![0], Vec::new());
        for (row, &weight) in task.matrix.rows().zip(task.weights.iter()) {
            for (column, count) in row.entries().filter(|_| weight > 0.0) {
                if uses[column] == 1 {
                    own.push((column, count));
                    continue;
                } else if parts[column].1 == 0.0 {
                    (parts[column], columns) = ((columns, 1.0), columns + 1);
                }
                entries.push((parts[column].0, count));
            }
            let norm = own.iter().map(|it| f64::from(it.1).powi(2)).sum::<f64>().sqrt() as f32;
            if norm > 0.0 {
                own.iter().for_each(|&(column, count)| parts[column] = (columns, count / norm));
                entries.push((columns, norm));
                columns += 1;
            }
            own.clear();
            offsets.push(entries.len());
        }
        parts.push((columns, 1.0));
        Self { entries, offsets, columns: columns as usize, parts }
    }

    pub(super) fn row(&self, row: usize) -> &[(u32, f32)] {
        &self.entries[self.offsets[row]..self.offsets[row + 1]]
    }

    /// The merged columns' vectors, from those of the `original` columns.
    pub(super) fn vectors(&self, original: &[Block], blocks: usize) -> Vec<Block> {
        let mut merged = vec![Block::default(); (self.columns + 1) * blocks];
        for (vector, &(column, part)) in original.chunks(blocks).zip(&self.parts) {
            let sums = &mut merged[column as usize * blocks..];
            sums.iter_mut().zip(vector).for_each(|(sum, block)| sum.add(part, block));
        }
        merged
    }

    /// Moves each `original` vector by its part of what training did to the merged one.
    pub(super) fn unmerged(
        &self,
        mut original: Vec<Block>,
        trained: &[Block],
        blocks: usize,
    ) -> Vec<Block> {
        let mut undoing = self.vectors(&original, blocks);
        undoing.iter_mut().zip(trained).for_each(|(start, end)| start.add(-1.0, end));
        for (vector, &(column, part)) in original.chunks_mut(blocks).zip(&self.parts) {
            let steps = &undoing[column as usize * blocks..];
            vector.iter_mut().zip(steps).for_each(|(block, step)| block.add(-part, step));
        }
        original
    }
}

#[cfg(test)]
mod tests {
    use fakenews_core::{Monitor, Seed, SparseMatrix};

    use super::super::Network;
    use super::*;

    #[test]
    fn training_on_merged_columns_gives_the_same_vectors() {
        // Columns 0 and 4 are shared, 6 is in a row of no weight, and 7 is in none.
        let (offsets, indices) = (vec![0, 3, 6, 8, 9], vec![0, 1, 2, 0, 3, 4, 4, 5, 6]);
        let values = vec![1., 2., 1., 3., 1., 1., 2., 0., 1.];
        let matrix = SparseMatrix::from_parts(8, offsets, indices, values).unwrap();
        let (labels, weights, seed) = ([0, 1, 0, 1], [1., 1., 1., 0.], Seed::new(1));
        let task = Task::new(&matrix, &labels, 2, Some(&weights), seed, &Monitor::default());
        let task = task.unwrap();
        let merged = Merged::new(&task);
        assert_eq!(merged.columns, 4);

        let [mut plain, mut small] =
            [(); 2].map(|()| Network::new(&task, 20, &mut seed.generator()));
        let start = std::mem::take(&mut small.inputs);
        small.inputs = merged.vectors(&start, 2);
        for row in (0..3).cycle().take(60) {
            let entries = matrix.row(row).entries().map(|(column, count)| (column as u32, count));
            plain.learn(&Vec::from_iter(entries), 0.2, labels[row], 0.5);
            small.learn(merged.row(row), 0.2, labels[row], 0.5);
        }
        let lanes = |table: &[Block]| Vec::from_iter(table.iter().flat_map(|block| block.0));
        let gap = |table: &[Block]| {
            let pairs = lanes(table).into_iter().zip(lanes(&plain.inputs));
            pairs.map(|(left, right)| (left - right).abs()).fold(0.0, f32::max)
        };
        assert!(gap(&start) > 0.01);
        assert!(gap(&merged.unmerged(start, &small.inputs, 2)) < 1e-5);
    }
}
