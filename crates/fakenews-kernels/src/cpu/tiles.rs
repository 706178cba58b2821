//! Rectangles of one matrix that threads write side by side.

use std::marker::PhantomData;
use std::ops::Range;
use std::ptr::NonNull;

/// A unique borrow of a rectangle of a row-major matrix.
pub(super) struct Tile<'a> {
    matrix: NonNull<f32>,
    stride: usize,
    rows: Range<usize>,
    columns: Range<usize>,
    borrow: PhantomData<&'a mut [f32]>,
}

// SAFETY: a tile stands for mutable slices of floats that nothing else borrows.
#[allow(unsafe_code)]
unsafe impl Send for Tile<'_> {}

/// Cuts a matrix of `columns` columns into bands of these heights, and each band into tiles
/// `width` wide.
pub(super) fn tiles(
    values: &mut [f32],
    columns: usize,
    heights: impl Iterator<Item = usize>,
    width: usize,
) -> Vec<Tile<'_>> {
    let (whole, mut tiles, mut top) = (Tile::whole(values, columns), Vec::new(), 0);
    for height in heights {
        assert!(height <= whole.rows.end - top, "the bands pass the end of the matrix");
        tiles.extend((0..columns).step_by(width).map(|first| Tile {
            rows: top..top + height,
            columns: first..columns.min(first + width),
            ..whole
        }));
        top += height;
    }
    tiles
}

impl<'a> Tile<'a> {
    pub(super) fn whole(values: &'a mut [f32], columns: usize) -> Self {
        Self {
            rows: 0..values.len() / columns,
            columns: 0..columns,
            stride: columns,
            matrix: NonNull::from(values).cast(),
            borrow: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    #[inline(always)]
    pub(super) fn columns(&self) -> Range<usize> {
        self.columns.clone()
    }

    /// The tile's part of a row, counted from its own top.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn line(&mut self, row: usize) -> &mut [f32] {
        assert!(row < self.rows.end - self.rows.start);
        let start = (self.rows.start + row) * self.stride + self.columns.start;
        let length = self.columns.end - self.columns.start;
        // SAFETY: tiles lie inside the slice that they borrow and never overlap, and the line lies
        // inside this tile.
        unsafe { std::slice::from_raw_parts_mut(self.matrix.as_ptr().add(start), length) }
    }
}
