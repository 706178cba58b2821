use burn::tensor::backend::Backend;
use burn::tensor::{Tensor, TensorData};

use super::Operation;
use crate::Matrix;

/// Zeroes a random share of the values, and scales the rest to keep the mean.
///
/// The mask is a hash of the seed and each value's place, so it is the same on every backend and
/// need not be stored for the backward pass.
#[derive(Clone, Copy, Debug)]
pub struct Dropout {
    pub(crate) keys: [u32; 2],
    pub(crate) threshold: u32,
    pub(crate) scale: f32,
}

impl Dropout {
    /// Drops values with probability `rate`, from 0 up to but not including 1.
    pub fn new(rate: f32, seed: u64) -> Self {
        Self {
            keys: [seed as u32, (seed >> 32) as u32],
            threshold: (f64::from(rate) * f64::from(u32::MAX)) as u32,
            scale: 1.0 / (1.0 - rate),
        }
    }

    /// What the value at `place` is multiplied by.
    #[inline(always)]
    pub(crate) fn factor(&self, place: u32) -> f32 {
        let hash = (place ^ self.keys[0]).wrapping_mul(0x9e37_79b1);
        let hash = (hash ^ (hash >> 16)).wrapping_add(self.keys[1]).wrapping_mul(0x85eb_ca6b);
        let hash = (hash ^ (hash >> 13)).wrapping_mul(0xc2b2_ae35);
        if hash < self.threshold { 0.0 } else { self.scale }
    }
}

impl Operation<1> for Dropout {
    fn definition<B: Backend>(&self, [input]: [Matrix<B>; 1]) -> Matrix<B> {
        let [rows, columns] = input.dims();
        let mask: Vec<f32> = (0..rows * columns).map(|place| self.factor(place as u32)).collect();
        let mask = Tensor::from_data(TensorData::new(mask, [rows, columns]), &input.device());
        input * mask
    }
}
