use pulp::{Simd, WithSimd};

use super::{Group, parts, parts_mut};
use crate::Direction;
use crate::cpu::dense::{Dense, View};
use crate::cpu::packed::{Onto, Packed};
use crate::cpu::simd::{flush, load, prefetch, store, tanh};
use crate::cpu::tiles::Tile;

/// The backward pass of one group, which replaces each gate by the gradient of its sum.
pub(super) struct Task<'a> {
    pub(super) direction: Direction,
    pub(super) group: &'a Group,
    pub(super) transposed: &'a Packed,
    pub(super) peepholes: View<'a>,
    pub(super) cells: View<'a>,
    pub(super) gradient: View<'a>,
    pub(super) gates: &'a mut [f32],
    /// The gradient of the peepholes, for each sequence.
    pub(super) peephole_sums: &'a mut [f32],
}

impl WithSimd for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (size, units) = (self.group.members.len(), self.peepholes.columns);
        let (mut of_states, mut of_cells) = (Dense::zeros(size, units), Dense::zeros(size, units));
        let mut of_sums = Dense::scratch(size, 4 * units);
        let no_cell = vec![0.0; units];
        for time in (0..self.group.longest()).rev() {
            let running = self.group.running(time);
            for (slot, (sequence, rows)) in running.iter().enumerate() {
                let row = self.direction.row(rows, time);
                let next = self.direction.row(rows, time.saturating_sub(1));
                prefetch(&self.gates[4 * units * next..][..4 * units]);
                prefetch(self.gradient.row(next));
                prefetch(self.cells.row(self.direction.row(rows, time.saturating_sub(2))));
                let gates = &mut self.gates[4 * units * row..][..4 * units];
                let step = Step {
                    peepholes: self.peepholes.values,
                    old_cell: match time {
                        0 => &no_cell,
                        _ => self.cells.row(self.direction.row(rows, time - 1)),
                    },
                    new_cell: self.cells.row(row),
                    from_output: self.gradient.row(row),
                    from_next_step: of_states.view().row(slot),
                };
                let peephole_sums = &mut self.peephole_sums[3 * units * sequence..];
                step.retreat(simd, gates, of_cells.row_mut(slot), peephole_sums);
                of_sums.row_mut(slot).copy_from_slice(gates);
            }
            if time > 0 {
                self.transposed.multiply(
                    of_sums.view().slice(0..running.len()).plain(),
                    Onto::Nothing,
                    &mut Tile::whole(of_states.values_mut(), units),
                );
            }
        }
    }
}

/// One step of one sequence, with the two gradients that reach its state.
struct Step<'a> {
    peepholes: &'a [f32],
    old_cell: &'a [f32],
    new_cell: &'a [f32],
    from_output: &'a [f32],
    from_next_step: &'a [f32],
}

impl Step<'_> {
    #[inline(always)]
    fn retreat<S: Simd>(
        self,
        simd: S,
        gates: &mut [f32],
        of_cell: &mut [f32],
        peephole_sums: &mut [f32],
    ) {
        let units = of_cell.len();
        let (gates, peephole_sums) =
            (parts_mut::<4>(gates, units), parts_mut::<3>(peephole_sums, units));
        let peepholes = parts::<3>(self.peepholes, units);
        let (old_cell, new_cell) = (&self.old_cell[..units], &self.new_cell[..units]);
        let (from_output, from_next_step) =
            (&self.from_output[..units], &self.from_next_step[..units]);
        for at in (0..units).step_by(S::F32_LANES) {
            let (input, forget) = (load(simd, gates[0], at), load(simd, gates[1], at));
            let (candidate, output) = (load(simd, gates[2], at), load(simd, gates[3], at));
            let (old, new) = (load(simd, old_cell, at), load(simd, new_cell, at));
            let squashed = tanh(simd, new);

            let of_state =
                simd.add_f32s(load(simd, from_output, at), load(simd, from_next_step, at));
            let of_output = through_sigmoid(simd, simd.mul_f32s(of_state, squashed), output);
            let of_new = through_tanh(simd, simd.mul_f32s(of_state, output), squashed);
            let of_new = simd.add_f32s(of_new, load(simd, of_cell, at));
            let of_new = simd.mul_add_e_f32s(of_output, load(simd, peepholes[2], at), of_new);
            let of_input = through_sigmoid(simd, simd.mul_f32s(of_new, candidate), input);
            let of_forget = through_sigmoid(simd, simd.mul_f32s(of_new, old), forget);
            let of_candidate = through_tanh(simd, simd.mul_f32s(of_new, input), candidate);
            let of_old = simd.mul_f32s(of_new, forget);
            let of_old = simd.mul_add_e_f32s(of_input, load(simd, peepholes[0], at), of_old);
            let of_old = simd.mul_add_e_f32s(of_forget, load(simd, peepholes[1], at), of_old);

            store(simd, of_cell, at, flush(simd, of_old));
            for (gate, gradient) in
                [of_input, of_forget, of_candidate, of_output].into_iter().enumerate()
            {
                store(simd, gates[gate], at, gradient);
            }
            for (gate, (gradient, cell)) in
                [(of_input, old), (of_forget, old), (of_output, new)].into_iter().enumerate()
            {
                let sum = simd.mul_add_e_f32s(gradient, cell, load(simd, peephole_sums[gate], at));
                store(simd, peephole_sums[gate], at, sum);
            }
        }
    }
}

#[inline(always)]
fn through_sigmoid<S: Simd>(simd: S, gradient: S::f32s, value: S::f32s) -> S::f32s {
    flush(simd, simd.mul_f32s(gradient, simd.negate_mul_add_e_f32s(value, value, value)))
}

#[inline(always)]
fn through_tanh<S: Simd>(simd: S, gradient: S::f32s, value: S::f32s) -> S::f32s {
    let slope = simd.negate_mul_add_e_f32s(value, value, simd.splat_f32s(1.0));
    flush(simd, simd.mul_f32s(gradient, slope))
}
