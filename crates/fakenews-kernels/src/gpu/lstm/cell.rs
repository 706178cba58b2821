//! One step of one unit, in both directions of differentiation.

use cubecl::prelude::*;

/// A value for each gate, in PyTorch's order.
#[derive(CubeType, Clone, Copy)]
pub(super) struct Gates {
    pub(super) input: f32,
    pub(super) forget: f32,
    pub(super) candidate: f32,
    pub(super) output: f32,
}

/// A unit's weights from its cell to the input, forget and output gates.
#[derive(CubeType, Clone, Copy)]
pub(super) struct Peepholes {
    input: f32,
    forget: f32,
    output: f32,
}

/// The row that a sequence reads at `time`.
#[cube]
pub(super) fn row_at(
    first: usize,
    length: usize,
    time: usize,
    #[comptime] reversed: bool,
) -> usize {
    if reversed { first + length - 1 - time } else { first + time }
}

/// The row of the projected input that a step reads.
#[cube]
pub(super) fn source_of(sources: &Array<u32>, row: usize, #[comptime] indirect: bool) -> usize {
    if indirect { sources[row] as usize } else { row }
}

#[cube]
pub(super) fn load_peepholes(values: &Array<f32>, unit: usize, units: usize) -> Peepholes {
    Peepholes {
        input: values[unit],
        forget: values[units + unit],
        output: values[2 * units + unit],
    }
}

#[cube]
pub(super) fn load(values: &Array<f32>, row: usize, unit: usize, units: usize) -> Gates {
    let place = 4 * units * row + unit;
    Gates {
        input: values[place],
        forget: values[place + units],
        candidate: values[place + 2 * units],
        output: values[place + 3 * units],
    }
}

#[cube]
pub(super) fn store(values: &mut Array<f32>, row: usize, unit: usize, units: usize, gates: &Gates) {
    let place = 4 * units * row + unit;
    values[place] = gates.input;
    values[place + units] = gates.forget;
    values[place + 2 * units] = gates.candidate;
    values[place + 3 * units] = gates.output;
}

/// Every step waits for these, so they use the hardware's approximations, good to about 1e-7.
#[cube(fast_math = FastMath::all())]
fn sigmoid(sum: f32) -> f32 {
    1.0 / (1.0 + (-sum).exp())
}

#[cube]
fn tanh(sum: f32) -> f32 {
    2.0 * sigmoid(2.0 * sum) - 1.0
}

/// The gates, the new cell and the new state, from the two parts of each gate's sum.
#[cube]
pub(super) fn advance(
    projected: &Gates,
    recurred: &Gates,
    peepholes: &Peepholes,
    old_cell: f32,
) -> (Gates, f32, f32) {
    let input = sigmoid(projected.input + recurred.input + peepholes.input * old_cell);
    let forget = sigmoid(projected.forget + recurred.forget + peepholes.forget * old_cell);
    let candidate = tanh(projected.candidate + recurred.candidate);
    let cell = forget * old_cell + input * candidate;
    let output = sigmoid(projected.output + recurred.output + peepholes.output * cell);
    (Gates { input, forget, candidate, output }, cell, output * tanh(cell))
}

/// The gradients of the gates' sums and of the old cell, from those of the new state and cell.
#[cube]
pub(super) fn retreat(
    gates: &Gates,
    peepholes: &Peepholes,
    old_cell: f32,
    new_cell: f32,
    of_state: f32,
    of_cell: f32,
) -> (Gates, f32) {
    let squashed = tanh(new_cell);
    let output = of_state * squashed * gates.output * (1.0 - gates.output);
    let of_new =
        of_cell + of_state * gates.output * (1.0 - squashed * squashed) + output * peepholes.output;
    let input = of_new * gates.candidate * gates.input * (1.0 - gates.input);
    let forget = of_new * old_cell * gates.forget * (1.0 - gates.forget);
    let candidate = of_new * gates.input * (1.0 - gates.candidate * gates.candidate);
    let of_old = of_new * gates.forget + input * peepholes.input + forget * peepholes.forget;
    (Gates { input, forget, candidate, output }, of_old)
}
