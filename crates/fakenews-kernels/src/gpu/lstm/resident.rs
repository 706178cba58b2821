//! A cube for each sequence, which runs through all its steps. Cubes never wait for each other.
//!
//! A thread keeps one unit's cell. It asks for a step's inputs before the product and uses them
//! after it, which hides the wait for memory. Those inputs are marked `mut`, since NVIDIA's compiler
//! would move a read of constant memory to where it is used.

#![expect(unsafe_code, reason = "bounds checks would be repeated for each weight at each step")]

use burn_cubecl::CubeRuntime;
use cubecl::prelude::*;

use super::cell::{Gates, advance, load, load_peepholes, retreat, row_at, source_of, store};
use super::weights::{Layout, Multiplier, Quad, arrange};
use super::{Forward, Work};
use crate::gpu::Buffer;
use crate::gpu::buffer::{THREADS, cubes};
use crate::gpu::sequences::extent;

/// Beyond this, each cube would read megabytes of weights at every step.
pub(super) const MOST_UNITS: usize = THREADS;

pub(super) fn forward<R: CubeRuntime>(work: &Work<R>, pass: &Forward<R>) {
    let (weights, layout) = arrange(&work.recurrent, false);
    // SAFETY: `Work`'s buffers are sized for its sequences and units, and the caller has checked
    // the inputs' shapes and the sources against the same.
    unsafe {
        run_forward::launch_unchecked(
            weights.client(),
            cubes(work.count),
            CubeDim::new_1d(layout.threads as u32),
            pass.projected.array(),
            weights.array(),
            work.peepholes.array(),
            work.offsets.array(),
            pass.sources.as_ref().unwrap_or(&work.offsets).array(),
            pass.states.array(),
            work.gates.array(),
            work.cells.array(),
            work.previous.array(),
            work.units,
            layout,
            work.reversed,
            pass.sources.is_some(),
            pass.training,
        );
    }
}

pub(super) fn backward<R: CubeRuntime>(
    work: &Work<R>,
    gradient: &Buffer<R>,
    of_peepholes: &Buffer<R>,
) {
    let (weights, layout) = arrange(&work.recurrent, true);
    // SAFETY: `Work`'s buffers are sized for its sequences and units, and the caller has checked
    // the inputs' shapes and the sources against the same.
    unsafe {
        run_backward::launch_unchecked(
            weights.client(),
            cubes(work.count),
            CubeDim::new_1d(layout.threads as u32),
            gradient.array(),
            weights.array(),
            work.peepholes.array(),
            work.offsets.array(),
            work.cells.array(),
            work.gates.array(),
            of_peepholes.array(),
            work.units,
            layout,
            work.reversed,
        );
    }
}

#[cube(launch_unchecked)]
fn run_forward(
    projected: &mut Array<f32>,
    weights: &Array<Quad>,
    peepholes: &Array<f32>,
    offsets: &Array<u32>,
    sources: &mut Array<u32>,
    states: &mut Array<f32>,
    gates: &mut Array<f32>,
    cells: &mut Array<f32>,
    previous: &mut Array<f32>,
    #[comptime] units: usize,
    #[comptime] layout: Layout,
    #[comptime] reversed: bool,
    #[comptime] indirect: bool,
    #[comptime] training: bool,
) {
    if CUBE_POS + 1 >= offsets.len() {
        terminate!();
    }
    let (first, length) = extent(offsets, CUBE_POS);
    // The other threads load what some unit does, since a branch would make them wait for it.
    let (unit, has_unit) = (UNIT_POS as usize % units, (UNIT_POS as usize) < units);
    let mut multiplier = Multiplier::new(weights, layout);
    let peepholes = load_peepholes(peepholes, unit, units);
    let mut source = source_of(sources, row_at(first, length, 0, reversed), indirect);
    let mut cell = 0.0f32;
    for time in 0..length {
        let inputs = load(projected, source, unit, units);
        let next = row_at(first, length, min(time + 1, length - 1), reversed);
        source = source_of(sources, next, indirect);
        multiplier.multiply(weights);
        if has_unit {
            let recurred = Gates {
                input: multiplier.output(unit),
                forget: multiplier.output(units + unit),
                candidate: multiplier.output(2 * units + unit),
                output: multiplier.output(3 * units + unit),
            };
            let (opened, new_cell, state) = advance(&inputs, &recurred, &peepholes, cell);
            let row = row_at(first, length, time, reversed);
            if training {
                store(gates, row, unit, units, &opened);
                cells[row * units + unit] = new_cell;
                previous[row * units + unit] = multiplier.vector[unit];
            }
            cell = new_cell;
            multiplier.vector[unit] = state;
            states[row * units + unit] = state;
        }
    }
}

#[cube(launch_unchecked)]
fn run_backward(
    gradient: &mut Array<f32>,
    weights: &Array<Quad>,
    peepholes: &Array<f32>,
    offsets: &Array<u32>,
    cells: &mut Array<f32>,
    gates: &mut Array<f32>,
    of_peepholes: &mut Array<f32>,
    #[comptime] units: usize,
    #[comptime] layout: Layout,
    #[comptime] reversed: bool,
) {
    if CUBE_POS + 1 >= offsets.len() {
        terminate!();
    }
    let (first, length) = extent(offsets, CUBE_POS);
    let (unit, has_unit) = (UNIT_POS as usize % units, (UNIT_POS as usize) < units);
    let mut multiplier = Multiplier::new(weights, layout);
    let peepholes = load_peepholes(peepholes, unit, units);
    let mut new_cell = cells[row_at(first, length, length - 1, reversed) * units + unit];
    let mut of_cell = 0.0f32;
    let mut of_input_peephole = 0.0f32;
    let mut of_forget_peephole = 0.0f32;
    let mut of_output_peephole = 0.0f32;
    for done in 0..length {
        let time = length - 1 - done;
        let row = row_at(first, length, time, reversed);
        let opened = load(gates, row, unit, units);
        let from_output = gradient[row * units + unit];
        let before = cells[row_at(first, length, max(time, 1) - 1, reversed) * units + unit];
        multiplier.multiply(weights);
        if has_unit {
            let old_cell = select(time == 0, 0.0f32, before);
            let of_state = from_output + multiplier.output(unit);
            let (of_sums, of_old) =
                retreat(&opened, &peepholes, old_cell, new_cell, of_state, of_cell);
            multiplier.vector[unit] = of_sums.input;
            multiplier.vector[units + unit] = of_sums.forget;
            multiplier.vector[2 * units + unit] = of_sums.candidate;
            multiplier.vector[3 * units + unit] = of_sums.output;
            store(gates, row, unit, units, &of_sums);
            of_input_peephole += of_sums.input * old_cell;
            of_forget_peephole += of_sums.forget * old_cell;
            of_output_peephole += of_sums.output * new_cell;
            of_cell = of_old;
            new_cell = old_cell;
        }
    }
    if has_unit {
        let place = 3 * units * CUBE_POS + unit;
        of_peepholes[place] = of_input_peephole;
        of_peepholes[place + units] = of_forget_peephole;
        of_peepholes[place + 2 * units] = of_output_peephole;
    }
}
