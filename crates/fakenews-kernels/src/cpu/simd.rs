//! Vector arithmetic, chosen for the processor at run time.

use std::f32::consts::{LN_2, LOG2_E};

use pulp::{Arch, Simd};

/// Starts to bring `values` into the second-level cache.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(super) fn prefetch<T>(values: &[T]) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of_val(values)).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        // SAFETY: every x86-64 processor has the instruction, and it cannot fault.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(values.as_ptr().cast::<i8>().wrapping_add(offset)) }
    }
}

/// Compiles `body`, which must be `#[inline(always)]`, for each instruction set, and runs the best.
#[inline(always)]
pub(super) fn vectorised<T>(body: impl FnOnce() -> T) -> T {
    Arch::new().dispatch(body)
}

#[inline(always)]
pub(super) fn add_scaled(sums: &mut [f32], weight: f32, values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
}

/// The vector that starts at `values[at]`, with zeros past the end.
#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, values: &[f32], at: usize) -> S::f32s {
    match values[at..].get(..S::F32_LANES) {
        Some(whole) => bytemuck::pod_read_unaligned(bytemuck::cast_slice(whole)),
        None => simd.partial_load_f32s(&values[at..]),
    }
}

/// Writes as much of `vector` as fits from `values[at]` on.
#[inline(always)]
pub(super) fn store<S: Simd>(simd: S, values: &mut [f32], at: usize, vector: S::f32s) {
    match values[at..].get_mut(..S::F32_LANES) {
        Some(whole) => whole.copy_from_slice(bytemuck::cast_slice(&[vector])),
        None => simd.partial_store_f32s(&mut values[at..], vector),
    }
}

/// `1 / (1 + 2ˣ)`, within 2e-7.
#[inline(always)]
fn falling_logistic<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    // Adding this leaves the nearest integer, with the exponent's bias, in the low bits.
    const ROUNDER: f32 = 12_582_912.0 + 127.0;
    // The Taylor series of 2ʳ, highest power first.
    const SERIES: [f32; 7] = {
        let (mut series, mut power) = ([1.0; 7], 1);
        while power < 7 {
            series[6 - power] = series[7 - power] * LN_2 / power as f32;
            power += 1;
        }
        series
    };
    // The limits keep products of a few gates clear of slow subnormal numbers.
    let x = simd.min_f32s(simd.splat_f32s(30.0), simd.max_f32s(simd.splat_f32s(-30.0), x));
    let rounded = simd.add_f32s(x, simd.splat_f32s(ROUNDER));
    let fraction = simd.sub_f32s(x, simd.sub_f32s(rounded, simd.splat_f32s(ROUNDER)));
    let mut series = simd.splat_f32s(SERIES[0]);
    for &coefficient in &SERIES[1..] {
        series = simd.mul_add_e_f32s(series, fraction, simd.splat_f32s(coefficient));
    }
    let exponent =
        simd.wrapping_dyn_shl_u32s(simd.transmute_u32s_f32s(rounded), simd.splat_u32s(23));
    let one = simd.splat_f32s(1.0);
    simd.div_f32s(one, simd.mul_add_e_f32s(series, simd.transmute_f32s_u32s(exponent), one))
}

#[inline(always)]
pub(super) fn sigmoid<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    falling_logistic(simd, simd.mul_f32s(x, simd.splat_f32s(-LOG2_E)))
}

#[inline(always)]
pub(super) fn tanh<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    let logistic = falling_logistic(simd, simd.mul_f32s(x, simd.splat_f32s(-2.0 * LOG2_E)));
    simd.mul_add_e_f32s(logistic, simd.splat_f32s(2.0), simd.splat_f32s(-1.0))
}

/// Zeroes vanishing gradients before they become subnormal, which is slow on many processors.
#[inline(always)]
pub(super) fn flush<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    let tiny = simd.less_than_f32s(simd.abs_f32s(x), simd.splat_f32s(1e-20));
    simd.select_f32s(tiny, simd.splat_f32s(0.0), x)
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Activations(f32);

    impl pulp::WithSimd for Activations {
        type Output = [f32; 2];

        fn with_simd<S: Simd>(self, simd: S) -> [f32; 2] {
            let x = simd.splat_f32s(self.0);
            [sigmoid(simd, x), tanh(simd, x)].map(|vector| bytemuck::cast_slice(&[vector])[0])
        }
    }

    #[test]
    fn activations_match_the_standard_library_with_and_without_vectors() {
        let grid = (-4000..4000).map(|step| step as f32 / 100.0);
        for x in grid.chain([f32::MAX, f32::MIN, f32::INFINITY]) {
            let exact = [1.0 / (1.0 + f64::from(-x).exp()), f64::from(x).tanh()];
            for arch in [Arch::new(), Arch::Scalar] {
                for (found, exact) in arch.dispatch(Activations(x)).into_iter().zip(exact) {
                    assert!((f64::from(found) - exact).abs() < 4e-7, "{x}: {found}, {exact}");
                }
            }
        }
    }
}
