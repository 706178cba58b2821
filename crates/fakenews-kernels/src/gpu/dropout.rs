use burn_cubecl::CubeRuntime;
use cubecl::prelude::*;

use super::{Backward, Buffer, GpuKernel, for_each};
use crate::Dropout;

/// A [`Dropout`] as a kernel's argument.
#[derive(CubeLaunch, CubeType)]
pub(super) struct Mask {
    first_key: u32,
    second_key: u32,
    threshold: u32,
    scale: f32,
}

/// `None` gives a mask that changes nothing.
pub(super) fn mask<R: CubeRuntime>(dropout: Option<Dropout>) -> MaskLaunch<R> {
    let Dropout { keys, threshold, scale } = dropout.unwrap_or(Dropout::new(0.0, 0));
    MaskLaunch::new(keys[0], keys[1], threshold, scale)
}

/// [`Dropout::factor`], on a device, where whole numbers wrap.
#[cube]
pub(super) fn factor(mask: &Mask, place: usize) -> f32 {
    let hash = (place as u32 ^ mask.first_key) * 0x9e37_79b1u32;
    let hash = ((hash ^ (hash >> 16)) + mask.second_key) * 0x85eb_ca6bu32;
    let hash = (hash ^ (hash >> 13)) * 0xc2b2_ae35u32;
    select(hash < mask.threshold, 0.0f32, mask.scale)
}

impl Dropout {
    pub(super) fn apply_on_gpu<R: CubeRuntime>(self, input: &Buffer<R>) -> Buffer<R> {
        let output = input.scratch(input.shape());
        for_each!(drop_values, input, input.len(); input.array(), output.array(), mask(Some(self)));
        output
    }
}

impl GpuKernel<1> for Dropout {
    fn launch<R: CubeRuntime>(
        &self,
        [input]: [Buffer<R>; 1],
        _: bool,
    ) -> (Buffer<R>, Backward<R, 1>) {
        let dropout = *self;
        (dropout.apply_on_gpu(&input), Box::new(move |gradient| [dropout.apply_on_gpu(&gradient)]))
    }
}

#[cube(launch)]
fn drop_values(input: &Array<f32>, output: &mut Array<f32>, mask: &Mask) {
    if ABSOLUTE_POS < output.len() {
        output[ABSOLUTE_POS] = input[ABSOLUTE_POS] * factor(mask, ABSOLUTE_POS);
    }
}
