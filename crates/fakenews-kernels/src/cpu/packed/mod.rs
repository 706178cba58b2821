//! Matrix products whose right factor is rearranged once, in 16-bit integers where that is faster.
//!
//! An output depends on its own row and column alone. So a text's result does not depend on its
//! batch, and the work may be divided to suit the number of threads.

mod kept;
mod sweep;
#[cfg(test)]
mod tests;
mod units;
mod words;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::RangeInclusive;

use pulp::{Arch, Simd};

pub(super) use self::kept::forget_old_weights;
use self::sweep::{BAND, Sweep};
use self::units::{Engine, Job, Unit};
use self::words::{STRIP, fill_panels, word_count};
use super::dense::Dense;
use super::product::Factor;
use super::threads::{share, worthwhile_threads};
use super::tiles::{Tile, tiles};

/// Shorter sums do not repay the rounding, and longer ones would leave each value too few bits.
const INTEGER_DEPTHS: RangeInclusive<usize> = 32..=4096;
/// About how many multiply-adds take as long as one value of an elementwise pass.
const PRODUCTS_PER_VALUE: usize = 64;

/// What a product is added to.
#[derive(Clone, Copy)]
pub(super) enum Onto<'a> {
    Nothing,
    /// One value for each column.
    Bias(&'a [f32]),
    /// What the output held before.
    Output,
}

/// A right factor, cut into panels two vectors wide.
pub(super) struct Packed {
    engine: Engine,
    /// A row for each panel.
    panels: Dense,
    width: usize,
    shape: [usize; 2],
}

/// The width of a panel and its number of rows, for a factor of this depth.
struct PanelShape(usize);

impl Job for PanelShape {
    type Output = [usize; 2];

    #[inline(always)]
    fn run<U: Unit>(self, _: U) -> [usize; 2] {
        [2 * U::Simd::F32_LANES, word_count::<U>(self.0) + 1]
    }
}

struct Fill<'a>(Factor<'a>, &'a mut [f32]);

impl Job for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn run<U: Unit>(self, unit: U) {
        fill_panels(unit, self.0, 2 * U::Simd::F32_LANES, self.1);
    }
}

impl Packed {
    pub(super) fn new(matrix: Factor<'_>) -> Self {
        let integers = Engine::integers().find(|_| INTEGER_DEPTHS.contains(&matrix.shape()[0]));
        Self::on(integers.unwrap_or_else(|| Engine::Float(Arch::new())), matrix)
    }

    fn on(engine: Engine, matrix: Factor<'_>) -> Self {
        let [depth, columns] = matrix.shape();
        let [width, height] = engine.run(PanelShape(depth));
        let mut panels = Dense::scratch(columns.div_ceil(width), height * width);
        let strips = panels.values_mut().chunks_mut(STRIP * height).enumerate();
        share(strips, worthwhile_threads(depth * columns), |(strip, panels)| {
            let columns = strip * STRIP..columns.min((strip + 1) * STRIP);
            engine.run(Fill(matrix.part(0..depth, columns), panels));
        });
        Self { engine, panels, width, shape: [depth, columns] }
    }

    pub(super) fn columns(&self) -> usize {
        self.shape[1]
    }

    /// Writes `left · self` to the first rows of `output`, on this thread.
    pub(super) fn multiply(&self, left: Factor<'_>, onto: Onto<'_>, output: &mut Tile<'_>) {
        assert_eq!(output.columns().len(), self.shape[1], "a product does not fit its output");
        self.sweep(left, 0, onto, output);
    }

    /// How many threads a product with this many rows repays.
    pub(super) fn threads(&self, rows: usize) -> usize {
        worthwhile_threads(rows * self.shape[0] * self.shape[1] / PRODUCTS_PER_VALUE)
    }

    /// Cuts the output of a product into the tiles that threads [fill](Self::fill).
    pub(super) fn grid<'a>(&self, output: &'a mut [f32], threads: usize) -> Vec<Tile<'a>> {
        // Whole groups of rows on every unit.
        const GROUPS: usize = 12;
        let (columns, rows) = (self.shape[1], output.len() / self.shape[1]);
        // Tiles of one band each convert its rows, so bands are cut first.
        let bands = rows.div_ceil(BAND).next_multiple_of(threads).min(rows / (2 * GROUPS)).max(1);
        let width = columns.div_ceil(threads.div_ceil(bands)).next_multiple_of(self.width);
        let top = |band: usize| rows.min(band * rows.div_ceil(GROUPS) / bands * GROUPS);
        tiles(output, columns, (0..bands).map(|band| top(band + 1) - top(band)), width)
    }

    /// Writes one tile of the [grid](Self::grid) of a product, given that tile's rows of the left factor.
    pub(super) fn fill(&self, left: Factor<'_>, onto: Onto<'_>, tile: &mut Tile<'_>) {
        let onto = match onto {
            Onto::Bias(bias) => Onto::Bias(&bias[tile.columns()]),
            other => other,
        };
        self.sweep(left, tile.columns().start / self.width, onto, tile);
    }

    /// Writes `left · self` to the row-major `output`, on as many threads as it repays.
    pub(super) fn multiply_threaded(&self, left: Factor<'_>, onto: Onto<'_>, output: &mut [f32]) {
        let [rows, depth] = left.shape();
        let threads = self.threads(rows);
        share(self.grid(output, threads).into_iter(), threads, |mut tile| {
            self.fill(left.part(tile.rows(), 0..depth), onto, &mut tile);
        });
    }

    fn sweep(&self, left: Factor<'_>, first_panel: usize, onto: Onto<'_>, output: &mut Tile<'_>) {
        assert_eq!(left.shape()[1], self.shape[0], "the inner dimensions of a product differ");
        let panels = self.panels.view();
        let panels = panels.slice(first_panel..panels.rows).values;
        self.engine.run(Sweep { left, panels, onto, output });
    }
}
