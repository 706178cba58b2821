//! Rectangles of one matrix that threads write side by side.

use std::ops::Range;

use super::panels::multiply;
use crate::cpu::dense::Dense;
use crate::cpu::product::Factor;

pub(super) struct Tile<'a> {
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
    pub(super) lines: Vec<&'a mut [f32]>,
}

/// Cuts `matrix` into bands of these consecutive rows, and each band into tiles `width` wide.
pub(super) fn tiles(
    matrix: &mut Dense,
    bands: impl Iterator<Item = Range<usize>>,
    width: usize,
) -> Vec<Tile<'_>> {
    let columns = matrix.view().columns;
    let (mut lines, mut tiles) = (matrix.values_mut().chunks_exact_mut(columns), Vec::new());
    for rows in bands {
        let band = tiles.len();
        tiles.extend((0..columns).step_by(width).map(|first| Tile {
            rows: rows.clone(),
            columns: first..columns.min(first + width),
            lines: Vec::with_capacity(rows.len()),
        }));
        for line in lines.by_ref().take(rows.len()) {
            let pieces = tiles[band..].iter_mut().zip(line.chunks_mut(width));
            pieces.for_each(|(tile, piece)| tile.lines.push(piece));
        }
    }
    tiles
}

/// `left · right`, on this thread.
pub(super) fn product(left: Factor<'_>, right: Factor<'_>) -> Dense {
    let columns = right.shape()[1];
    let mut result = Dense::scratch(left.shape()[0], columns);
    multiply(&mut Vec::from_iter(result.values_mut().chunks_exact_mut(columns)), left, right);
    result
}

impl Tile<'_> {
    /// Writes `left · right`, which has the tile's shape.
    pub(super) fn fill(&mut self, left: Factor<'_>, right: Factor<'_>) {
        multiply(&mut self.lines, left, right);
    }
}
