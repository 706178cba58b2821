//! Every engine that the machine has, against sums in double precision.

use bytemuck::cast;
use fakenews_core::Seed;
use rand::RngExt;

use super::units::Words;
use super::*;
use crate::cpu::dense::View;

/// The shape and arithmetic of AVX-512's integer units in plain code, for machines without them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wide;

impl Unit for Wide {
    type Simd = pulp::Scalar512b;
    const INTEGER: bool = true;
    const GROUP: usize = 6;

    fn simd(self) -> Self::Simd {
        pulp::Scalar512b
    }

    fn multiply_add(self, left: Words<Self>, right: Words<Self>, sums: Words<Self>) -> Words<Self> {
        let [left, right]: [[i16; 32]; 2] = [cast(left), cast(right)];
        let mut sums: [i32; 16] = cast(sums);
        for (at, (left, right)) in left.into_iter().zip(right).enumerate() {
            sums[at / 2] = sums[at / 2].wrapping_add(i32::from(left) * i32::from(right));
        }
        cast(sums)
    }

    fn to_floats(self, sums: Words<Self>) -> Words<Self> {
        cast(cast::<_, [i32; 16]>(sums).map(|sum| sum as f32))
    }
}

fn engines() -> impl Iterator<Item = Engine> {
    let floats = [Arch::new(), Arch::Scalar].map(Engine::Float);
    Engine::integers().chain(floats).chain([Engine::Wide(Wide)])
}

fn product(engine: Engine, left: Factor<'_>, right: Factor<'_>, onto: Onto<'_>) -> Vec<f32> {
    let mut output = vec![1.0; left.shape()[0] * right.shape()[1]];
    Packed::on(engine, right).multiply_threaded(left, onto, &mut output);
    output
}

/// Lines whose sizes differ by many powers of ten, stored one after another and side by side.
fn lines(count: usize, depth: usize, seed: u64) -> [Vec<f32>; 2] {
    let mut generator = Seed::new(seed).generator();
    let size = |at: usize| 100_f32.powi((at / depth % 5) as i32 - 3);
    let along: Vec<f32> =
        (0..count * depth).map(|at| size(at) * generator.random_range(-1.0..1.0)).collect();
    let across = (0..count * depth).map(|at| along[at % count * depth + at / count]).collect();
    [along, across]
}

fn dot(left: &[f32], right: &[f32]) -> f64 {
    left.iter().zip(right).map(|(&left, &right)| f64::from(left) * f64::from(right)).sum()
}

#[test]
fn products_are_close_in_every_shape_and_layout() {
    let small = (1..=13).map(|rows| [rows, 30 + rows, 11 * rows]);
    for [rows, depth, columns] in small.chain([[1, 1, 1], [1, 70, 300], [149, 257, 401]]) {
        let ([left, left_across], [right, right_across]) =
            (lines(rows, depth, 1), lines(columns, depth, 2));
        let (left, right) = (View::new(&left, depth), View::new(&right, depth));
        for engine in engines() {
            // Rounding to integers has a standard deviation of 1.25e-5 on this scale.
            let tolerance = if matches!(engine, Engine::Float(_)) { 1e-6 } else { 8e-5 };
            for left_factor in [left.plain(), View::new(&left_across, rows).transposed()] {
                for right_factor in [right.transposed(), View::new(&right_across, columns).plain()]
                {
                    let found = product(engine, left_factor, right_factor, Onto::Nothing);
                    for (at, &found) in found.iter().enumerate() {
                        let (row, column) = (left.row(at / columns), right.row(at % columns));
                        let bound = tolerance * (dot(row, row) * dot(column, column)).sqrt();
                        let error = (f64::from(found) - dot(row, column)).abs();
                        assert!(error <= bound, "{engine:?}: {at} of {rows}×{depth}×{columns}");
                    }
                }
            }
        }
    }
}

#[test]
fn products_are_added_to_a_bias_or_to_the_output() {
    let ([left, _], [right, _], [bias, _]) = (lines(9, 40, 1), lines(45, 40, 2), lines(45, 1, 3));
    let (left, right) = (View::new(&left, 40).plain(), View::new(&right, 40).transposed());
    for engine in engines() {
        let [plain, biased, added] = [Onto::Nothing, Onto::Bias(&bias), Onto::Output]
            .map(|onto| product(engine, left, right, onto));
        for at in 0..plain.len() {
            assert_eq!([biased[at], added[at]], [plain[at] + bias[at % 45], plain[at] + 1.0]);
        }
    }
}

#[test]
fn the_largest_sums_do_not_overflow_and_odd_values_are_not_hidden() {
    let depth = *INTEGER_DEPTHS.end();
    let spike = |value: f32| (0..depth).map(|at| if at == 7 { value } else { 0.0 }).collect();
    let lines: [Vec<f32>; 7] = [
        vec![-3.0; depth],
        spike(5.0),
        spike(0.0),
        vec![1e-25; depth],
        spike(f32::NAN),
        spike(f32::INFINITY),
        spike(f32::NEG_INFINITY),
    ];
    let (along, count) = (lines.concat(), lines.len());
    let across: Vec<_> = (0..along.len()).map(|at| lines[at % count][at / count]).collect();
    for engine in engines() {
        for left in [View::new(&along, depth).plain(), View::new(&across, count).transposed()] {
            for (at, found) in
                product(engine, left, left.flipped(), Onto::Nothing).iter().enumerate()
            {
                let exact = dot(&lines[at / count], &lines[at % count]);
                let close = (f64::from(*found) - exact).abs() <= 2e-3 * exact.abs() + 1e-20;
                assert!(
                    if exact.is_finite() { close } else { !found.is_finite() },
                    "{at}: {found}"
                );
            }
        }
    }
}
