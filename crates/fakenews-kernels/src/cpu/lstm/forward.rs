use pulp::{Simd, WithSimd};

use super::{Group, parts, parts_mut};
use crate::Lstm;
use crate::cpu::dense::{Dense, View};
use crate::cpu::packed::{Onto, Packed};
use crate::cpu::simd::{load, prefetch, sigmoid, store, tanh};
use crate::cpu::tiles::Tile;

/// The forward pass of one group. `gates`, `cells` and `previous` are empty when not training.
pub(super) struct Task<'a> {
    pub(super) operation: &'a Lstm,
    pub(super) group: &'a Group,
    pub(super) projected: View<'a>,
    pub(super) recurrent: &'a Packed,
    pub(super) peepholes: View<'a>,
    pub(super) states: &'a mut [f32],
    pub(super) gates: &'a mut [f32],
    pub(super) cells: &'a mut [f32],
    pub(super) previous: &'a mut [f32],
}

impl WithSimd for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (size, units) = (self.group.members.len(), self.peepholes.columns);
        let (mut states, mut cells) = (Dense::zeros(size, units), Dense::zeros(size, units));
        let mut sums = Dense::zeros(size, 4 * units);
        let training = !self.gates.is_empty();
        for time in 0..self.group.longest() {
            let running = self.group.running(time);
            if time > 0 {
                let (states, sums) = (states.view().slice(0..running.len()), sums.values_mut());
                self.recurrent.multiply(
                    states.plain(),
                    Onto::Nothing,
                    &mut Tile::whole(sums, 4 * units),
                );
            }
            for (slot, (_, rows)) in running.iter().enumerate() {
                let step = self.operation.direction.row(rows, time);
                let own = step * units..(step + 1) * units;
                let (state, cell) = (states.row_mut(slot), cells.row_mut(slot));
                let gates = sums.row_mut(slot);
                let projected = |time: usize| {
                    let step = self.group.first_step + self.operation.direction.row(rows, time);
                    self.projected.row(self.operation.source(step))
                };
                prefetch(projected((time + 1).min(rows.len() - 1)));
                let projected = projected(time);
                if training {
                    self.previous[own.clone()].copy_from_slice(state);
                }
                advance(simd, projected, self.peepholes.values, gates, cell, state);
                if training {
                    self.gates[4 * own.start..4 * own.end].copy_from_slice(gates);
                    self.cells[own.clone()].copy_from_slice(cell);
                }
                self.states[own].copy_from_slice(state);
            }
        }
    }
}

/// One step of one sequence. `gates` holds the recurrent sums before, and the gates after.
#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    projected: &[f32],
    peepholes: &[f32],
    gates: &mut [f32],
    cell: &mut [f32],
    state: &mut [f32],
) {
    let units = cell.len();
    let (projected, peepholes) = (parts::<4>(projected, units), parts::<3>(peepholes, units));
    let (gates, state) = (parts_mut::<4>(gates, units), &mut state[..units]);
    macro_rules! sum {
        ($gate:literal, $at:ident) => {
            simd.add_f32s(load(simd, gates[$gate], $at), load(simd, projected[$gate], $at))
        };
    }
    // Two short loops overlap their chains of latency better than one long one.
    for at in (0..units).step_by(S::F32_LANES) {
        let old = load(simd, cell, at);
        let input =
            sigmoid(simd, simd.mul_add_e_f32s(old, load(simd, peepholes[0], at), sum!(0, at)));
        let forget =
            sigmoid(simd, simd.mul_add_e_f32s(old, load(simd, peepholes[1], at), sum!(1, at)));
        let candidate = tanh(simd, sum!(2, at));
        store(simd, gates[0], at, input);
        store(simd, gates[1], at, forget);
        store(simd, gates[2], at, candidate);
        store(simd, cell, at, simd.mul_add_e_f32s(forget, old, simd.mul_f32s(input, candidate)));
    }
    for at in (0..units).step_by(S::F32_LANES) {
        let new = load(simd, cell, at);
        let output =
            sigmoid(simd, simd.mul_add_e_f32s(new, load(simd, peepholes[2], at), sum!(3, at)));
        store(simd, gates[3], at, output);
        store(simd, state, at, simd.mul_f32s(output, tanh(simd, new)));
    }
}
