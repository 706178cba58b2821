//! Products of 16-bit integers on x86.
//!
//! The multiply-add is in assembly, so that the compiler can neither split `vpdpwssd` in two nor
//! move an addition away from its `vpmaddwd`.

#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::{__m256, __m512, _mm256_cvtepi32_ps, _mm512_cvtepi32_ps};

use bytemuck::cast;
use pulp::x86::{V3, V4};

use super::units::{Job, Unit, Words};

macro_rules! units {
    ($(
        $name:ident($simd:ident, $vector:ident, $register:ident, $convert:ident, $group:literal)
        needs [$($feature:tt),+] runs [$($instruction:literal),+] $(with $spare:ident)?;
    )+) => {
        /// An integer unit that this processor has.
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Integers {
            $($name($name)),+
        }

        impl Integers {
            pub(super) fn available() -> impl Iterator<Item = Self> {
                [$($name::detect().map(Self::$name)),+].into_iter().flatten()
            }

            pub(super) fn run<J: Job>(self, job: J) -> J::Output {
                match self {
                    // SAFETY: only `detect` makes a unit, after it has found the features.
                    $(Self::$name(unit) => unsafe { unit.run(job) }),+
                }
            }
        }

        $(
            #[derive(Clone, Copy, Debug)]
            pub(super) struct $name($simd);

            impl $name {
                fn detect() -> Option<Self> {
                    $simd::try_new().filter(|_| $(is_x86_feature_detected!($feature))&&+).map(Self)
                }

                $(#[target_feature(enable = $feature)])+
                fn run<J: Job>(self, job: J) -> J::Output {
                    job.run(self)
                }

                #[inline]
                #[allow(unused_assignments)]
                $(#[target_feature(enable = $feature)])+
                fn add_pairs(left: $vector, right: $vector, mut sums: $vector) -> $vector {
                    // A spare register must have a type, or it may be given a narrower one.
                    $(#[allow(unused_variables)] let $spare: $vector;)?
                    // SAFETY: the features are enabled, and only these registers are touched.
                    unsafe {
                        asm!(
                            $($instruction),+,
                            sums = inout($register) sums,
                            left = in($register) left,
                            right = in($register) right,
                            $($spare = out($register) $spare,)?
                            options(pure, nomem, nostack, preserves_flags),
                        );
                    }
                    sums
                }
            }

            impl Unit for $name {
                type Simd = $simd;
                const INTEGER: bool = true;
                const GROUP: usize = $group;

                #[inline(always)]
                fn simd(self) -> $simd {
                    self.0
                }

                #[inline(always)]
                fn multiply_add(
                    self,
                    left: Words<Self>,
                    right: Words<Self>,
                    sums: Words<Self>,
                ) -> Words<Self> {
                    // SAFETY: `self` proves that the processor has the features.
                    cast(unsafe { Self::add_pairs(cast(left), cast(right), cast(sums)) })
                }

                #[inline(always)]
                fn to_floats(self, sums: Words<Self>) -> Words<Self> {
                    // SAFETY: `self` proves that the processor has the features.
                    cast(unsafe { $convert(cast(sums)) })
                }
            }
        )+
    };
}

// Fastest first.
units! {
    Avx512Vnni(V4, __m512, zmm_reg, _mm512_cvtepi32_ps, 6)
    needs ["avx512bw", "avx512dq", "avx512vl", "avx512vnni"]
    runs ["vpdpwssd {sums}, {left}, {right}"];

    Avx512(V4, __m512, zmm_reg, _mm512_cvtepi32_ps, 6)
    needs ["avx512bw", "avx512dq", "avx512vl"]
    runs ["vpmaddwd {spare}, {left}, {right}", "vpaddd {sums}, {sums}, {spare}"] with spare;

    // Without the prefix, the assembler picks the encoding that needs AVX-512.
    AvxVnni(V3, __m256, ymm_reg, _mm256_cvtepi32_ps, 6)
    needs ["avx2", "fma", "avxvnni"]
    runs ["{{vex}} vpdpwssd {sums}, {left}, {right}"];

    // Six rows would need every register, and the compiler then spills.
    Avx2(V3, __m256, ymm_reg, _mm256_cvtepi32_ps, 4)
    needs ["avx2", "fma"]
    runs ["vpmaddwd {spare}, {left}, {right}", "vpaddd {sums}, {sums}, {spare}"] with spare;
}
