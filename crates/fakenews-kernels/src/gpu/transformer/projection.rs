use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use burn_cubecl::CubeRuntime;
use cubecl::prelude::*;

use crate::gpu::{Backward, Buffer, GpuKernel, for_each};
use crate::{Convolution, Projection};

/// The normal density at zero.
const PEAK: f32 = 0.5 * FRAC_1_SQRT_2 * FRAC_2_SQRT_PI;

impl GpuKernel<3> for Projection {
    fn launch<R: CubeRuntime>(
        &self,
        inputs: [Buffer<R>; 3],
        training: bool,
    ) -> (Buffer<R>, Backward<R, 3>) {
        let (sums, through_layer) = Convolution::pointwise().launch(inputs, training);
        if *self == Self::Plain {
            return (sums, through_layer);
        }
        let output = sums.scratch(sums.shape());
        for_each!(gelu, sums, sums.len(); sums.array(), output.array());
        let backward = move |gradient: Buffer<R>| {
            let of_sums = sums.scratch(sums.shape());
            for_each!(through_gelu, sums, sums.len();
                sums.array(), gradient.array(), of_sums.array());
            through_layer(of_sums)
        };
        (output, Box::new(backward))
    }
}

#[cube]
fn normal_distribution(value: f32) -> f32 {
    0.5 + 0.5 * Erf::erf(value * FRAC_1_SQRT_2)
}

#[cube(launch)]
fn gelu(sums: &Array<f32>, output: &mut Array<f32>) {
    if ABSOLUTE_POS < output.len() {
        let sum = sums[ABSOLUTE_POS];
        output[ABSOLUTE_POS] = sum * normal_distribution(sum);
    }
}

#[cube(launch)]
fn through_gelu(sums: &Array<f32>, gradient: &Array<f32>, of_sums: &mut Array<f32>) {
    if ABSOLUTE_POS < of_sums.len() {
        let sum = sums[ABSOLUTE_POS];
        let slope = normal_distribution(sum) + sum * (sum * sum * -0.5).exp() * PEAK;
        of_sums[ABSOLUTE_POS] = gradient[ABSOLUTE_POS] * slope;
    }
}
