//! A cube that multiplies one vector after another by the same matrix, and keeps the matrix close.
//!
//! At 128 units the recurrent weights take 256 KiB, which is all of an H100 multiprocessor's
//! registers and more than its shared memory. So each thread keeps what it can of its share in
//! registers, the next part in shared memory, and reads any rest through the cache.
//!
//! A thread works on four outputs and one stretch of the inputs, so each input that it fetches
//! serves four products. The stretches' sums meet in shared memory.

use burn_cubecl::CubeRuntime;
use cubecl::prelude::*;

use crate::gpu::{Buffer, for_each};

/// A thread's weights for one input.
pub(super) type Quad = Vector<f32, Const<4>>;

/// With this many threads each may have 128 registers.
const MOST_THREADS: usize = 512;
/// How many quads fit in those, beside the rest of a step's work.
const REGISTER_QUADS: usize = 20;
/// Shorter stretches would take longer to add together than to compute.
const SHORTEST_STRETCH: usize = 16;

/// How a matrix is divided among a cube's threads. Each layout is compiled by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    /// A quarter of the outputs.
    lanes: usize,
    stretches: usize,
    /// The inputs in a stretch, a multiple of four.
    depth: usize,
    in_registers: usize,
    in_shared: usize,
    pub(super) threads: usize,
}

impl Layout {
    /// A layout with a thread for each of `units`, at least.
    fn new(inputs: usize, outputs: usize, units: usize, threads: usize, shared: usize) -> Self {
        let lanes = outputs.div_ceil(4);
        let stretches = (threads / lanes).min(inputs / SHORTEST_STRETCH).max(units.div_ceil(lanes));
        let (depth, threads) = (inputs.div_ceil(stretches).next_multiple_of(4), lanes * stretches);
        let in_registers = depth.min(REGISTER_QUADS);
        // The vector, the threads' sums, and some slack for alignment.
        let taken = 4 * stretches * depth + 16 * threads + 256;
        let in_shared = (shared.saturating_sub(taken) / (16 * threads)).min(depth - in_registers);
        Self { lanes, stretches, depth, in_registers, in_shared, threads }
    }
}

/// The recurrent weights, or their transpose, in the order that a cube reads them.
pub(super) fn arrange<R: CubeRuntime>(
    recurrent: &Buffer<R>,
    transposed: bool,
) -> (Buffer<R>, Layout) {
    let [units, gates] = recurrent.shape();
    let [inputs, outputs, down, across] =
        if transposed { [gates, units, 1, gates] } else { [units, gates, gates, 1] };
    let hardware = &recurrent.client().properties().hardware;
    let threads = hardware.max_units_per_cube.min(hardware.max_cube_dim.0) as usize;
    let shared = hardware.max_shared_memory_size;
    let layout = Layout::new(inputs, outputs, units, threads.min(MOST_THREADS), shared);
    let arranged = recurrent.scratch([layout.depth * layout.threads, 4]);
    for_each!(rearrange, arranged, arranged.len();
        recurrent.array(), arranged.array(), inputs, outputs, down, across,
        layout.lanes, layout.threads, layout.depth);
    (arranged, layout)
}

#[cube(launch)]
fn rearrange(
    matrix: &Array<f32>,
    arranged: &mut Array<f32>,
    inputs: usize,
    outputs: usize,
    down: usize,
    across: usize,
    lanes: usize,
    threads: usize,
    depth: usize,
) {
    if ABSOLUTE_POS < arranged.len() {
        let (level, thread) = (ABSOLUTE_POS / 4 / threads, ABSOLUTE_POS / 4 % threads);
        let input = thread / lanes * depth + level;
        let output = ABSOLUTE_POS % 4 * lanes + thread % lanes;
        let mut weight = 0.0f32;
        if input < inputs && output < outputs {
            weight = matrix[input * down + output * across];
        }
        arranged[ABSOLUTE_POS] = weight;
    }
}

#[derive(CubeType)]
pub(super) struct Multiplier {
    /// The vector to multiply, which starts as zeros.
    pub(super) vector: SharedMemory<f32>,
    sums: SharedMemory<f32>,
    registers: Array<Quad>,
    shared: SharedMemory<Quad>,
    #[cube(comptime)]
    layout: Layout,
}

#[cube]
impl Multiplier {
    pub(super) fn new(arranged: &Array<Quad>, #[comptime] layout: Layout) -> Multiplier {
        let thread = UNIT_POS as usize;
        let inputs = comptime!(layout.stretches * layout.depth);
        let mut vector = SharedMemory::<f32>::new_aligned(inputs, 16usize);
        for input in range_stepped(thread, inputs, layout.threads) {
            vector[input] = 0.0;
        }
        let mut registers = Array::<Quad>::new(layout.in_registers);
        #[unroll]
        for level in 0..layout.in_registers {
            registers[level] = arranged[level * layout.threads + thread];
        }
        let mut shared =
            SharedMemory::<Quad>::new(comptime!((layout.in_shared * layout.threads).max(1)));
        for level in 0..layout.in_shared {
            shared[level * layout.threads + thread] =
                arranged[(layout.in_registers + level) * layout.threads + thread];
        }
        let sums = SharedMemory::<f32>::new(comptime!(4 * layout.threads));
        Multiplier { vector, sums, registers, shared, layout }
    }

    /// Multiplies the vector as all threads have left it. Every thread must call this.
    pub(super) fn multiply(&mut self, arranged: &Array<Quad>) {
        let layout = comptime!(self.layout);
        let thread = UNIT_POS as usize;
        let (stretch, lane) = (thread / layout.lanes, thread % layout.lanes);
        let first = stretch * layout.depth;
        let mut sum = Quad::new(0.0f32);
        sync_cube();
        #[unroll]
        for level in 0..layout.in_registers {
            sum += self.registers[level] * Quad::new(self.vector[first + level]);
        }
        #[unroll]
        for level in 0..layout.in_shared {
            let input = self.vector[first + layout.in_registers + level];
            sum += self.shared[level * layout.threads + thread] * Quad::new(input);
        }
        for level in comptime!(layout.in_registers + layout.in_shared)..layout.depth {
            sum +=
                arranged[level * layout.threads + thread] * Quad::new(self.vector[first + level]);
        }
        #[unroll]
        for quarter in 0..4usize {
            self.sums[(4 * stretch + quarter) * layout.lanes + lane] = sum[quarter];
        }
        sync_cube();
    }

    /// One value of the last product.
    pub(super) fn output(&self, place: usize) -> f32 {
        let layout = comptime!(self.layout);
        let mut sum = 0.0f32;
        #[unroll]
        for stretch in 0..layout.stretches {
            sum += self.sums[4 * stretch * layout.lanes + place];
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::lstm::resident::MOST_UNITS;

    #[test]
    fn every_size_fits_the_least_device_and_the_largest() {
        for (threads, shared) in [(256, 16 << 10), (MOST_THREADS, 227 << 10)] {
            for units in 1..=MOST_UNITS {
                for [inputs, outputs] in [[units, 4 * units], [4 * units, units]] {
                    let layout = Layout::new(inputs, outputs, units, threads, shared);
                    let vector = layout.stretches * layout.depth;
                    assert!((units..=threads).contains(&layout.threads), "{layout:?}");
                    assert!(vector >= inputs && 4 * layout.lanes >= outputs, "{layout:?}");
                    assert!(4 * vector + 16 * layout.threads * (1 + layout.in_shared) <= shared);
                }
            }
        }
    }
}
