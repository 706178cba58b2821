//! Kernels in which a small cube shares one row of a matrix.

use cubecl::prelude::*;

/// The threads that share a row.
pub(super) const TEAM: usize = 32;

/// Queues a kernel with a cube for each row of the buffer `on`. There may be cubes to spare.
macro_rules! for_each_row {
    ($kernel:ident, $on:expr; $($argument:expr),* $(,)?) => {{
        let cubes = $crate::gpu::buffer::cubes($on.shape()[0]);
        $kernel::launch($on.client(), cubes, CubeDim::new_1d(TEAM as u32), $($argument),*)
    }};
}
pub(super) use for_each_row;

/// The sum of every thread's `value`, or the largest. Every thread must call this.
#[cube]
pub(super) fn combine(value: f32, #[comptime] largest: bool) -> f32 {
    let mut values = SharedMemory::<f32>::new_aligned(TEAM, 16usize);
    values[UNIT_POS as usize] = value;
    sync_cube();
    let mut result = values[0];
    #[unroll]
    for thread in 1..TEAM {
        if largest {
            result = max(result, values[thread]);
        } else {
            result += values[thread];
        }
    }
    // The compiler may give the next call the same memory.
    sync_cube();
    result
}
