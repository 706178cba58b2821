//! Random search.

use fakenews_core::Generator;

use super::{BATCH, Strategy, scatter};

pub(super) struct Draws {
    pub(super) dimensions: usize,
}

impl Strategy for Draws {
    fn propose(&mut self, _: f64, rng: &mut Generator) -> Vec<Vec<f64>> {
        (0..BATCH).map(|_| scatter(self.dimensions, rng)).collect()
    }
}
