use burn_cubecl::CubeRuntime;
use cubecl::prelude::*;

use super::rows::{TEAM, combine, for_each_row};
use crate::ResidualNorm;
use crate::gpu::dropout::{Mask, factor, mask};
use crate::gpu::{Backward, Buffer, GpuKernel, sums};

impl GpuKernel<4> for ResidualNorm {
    fn launch<R: CubeRuntime>(
        &self,
        [input, residual, scale, shift]: [Buffer<R>; 4],
        _: bool,
    ) -> (Buffer<R>, Backward<R, 4>) {
        let (shape @ [rows, width], dropout) = (input.shape(), self.dropout);
        assert_eq!(
            [residual.shape(), scale.shape(), shift.shape()],
            [shape, [1, width], [1, width]],
            "the normalisation's inputs disagree on their shape"
        );
        let [output, standard, gains] = [shape, shape, [rows, 1]].map(|shape| input.scratch(shape));
        for_each_row!(normalise, input;
            input.array(), residual.array(), scale.array(), shift.array(),
            output.array(), standard.array(), gains.array(), mask(dropout), self.epsilon);
        let backward = move |gradient: Buffer<R>| {
            let of_sum = gradient.scratch(shape);
            for_each_row!(through_normalisation, gradient;
                gradient.array(), standard.array(), gains.array(), scale.array(), of_sum.array());
            let of_input = dropout.map_or(of_sum.clone(), |dropout| dropout.apply_on_gpu(&of_sum));
            let of_scale = sums::of_rows(&gradient, Some(&standard));
            [of_input, of_sum, of_scale, sums::of_rows(&gradient, None)]
        };
        (output, Box::new(backward))
    }
}

/// `standard` is the output before its scale and shift, and `gains` what each row was scaled by.
#[cube(launch)]
fn normalise(
    input: &Array<f32>,
    residual: &Array<f32>,
    scale: &Array<f32>,
    shift: &Array<f32>,
    output: &mut Array<f32>,
    standard: &mut Array<f32>,
    gains: &mut Array<f32>,
    mask: &Mask,
    epsilon: f32,
) {
    if CUBE_POS >= gains.len() {
        terminate!();
    }
    let width = scale.len();
    let (start, own) = (CUBE_POS * width, UNIT_POS as usize);
    let mut total = 0.0f32;
    for place in range_stepped(start + own, start + width, TEAM) {
        let sum = input[place] * factor(mask, place) + residual[place];
        standard[place] = sum;
        total += sum;
    }
    let mean = combine(total, false) / width as f32;
    let mut squares = 0.0f32;
    for place in range_stepped(start + own, start + width, TEAM) {
        squares += (standard[place] - mean) * (standard[place] - mean);
    }
    let gain = 1.0 / (combine(squares, false) / width as f32 + epsilon).sqrt();
    for column in range_stepped(own, width, TEAM) {
        let value = (standard[start + column] - mean) * gain;
        standard[start + column] = value;
        output[start + column] = value * scale[column] + shift[column];
    }
    if own == 0 {
        gains[CUBE_POS] = gain;
    }
}

#[cube(launch)]
fn through_normalisation(
    gradient: &Array<f32>,
    standard: &Array<f32>,
    gains: &Array<f32>,
    scale: &Array<f32>,
    of_sum: &mut Array<f32>,
) {
    if CUBE_POS >= gains.len() {
        terminate!();
    }
    let width = scale.len();
    let (start, own) = (CUBE_POS * width, UNIT_POS as usize);
    let mut total = 0.0f32;
    let mut along = 0.0f32;
    for column in range_stepped(own, width, TEAM) {
        let scaled = gradient[start + column] * scale[column];
        total += scaled;
        along += scaled * standard[start + column];
    }
    let mean = combine(total, false) / width as f32;
    let mean_along = combine(along, false) / width as f32;
    for column in range_stepped(own, width, TEAM) {
        let scaled = gradient[start + column] * scale[column];
        of_sum[start + column] =
            gains[CUBE_POS] * (scaled - mean - standard[start + column] * mean_along);
    }
}
