//! The few instructions in which the processors' products differ.

use pulp::{Arch, Simd, WithSimd};

/// A vector of 32-bit words. Each is a float, or the bits of one or two integers.
pub(super) type Words<U> = <<U as Unit>::Simd as Simd>::f32s;

/// A way to multiply and add vectors. A value proves that the processor has it.
pub(super) trait Unit: Copy {
    type Simd: Simd;
    /// Whether a factor's word is a pair of 16-bit integers, and a sum's a 32-bit integer.
    const INTEGER: bool;
    /// The rows, at most six, whose sums fit in the registers at two vectors each.
    const GROUP: usize;

    fn simd(self) -> Self::Simd;

    /// Adds to each of `sums` the product of its words, or the dot product of its pairs.
    fn multiply_add(self, left: Words<Self>, right: Words<Self>, sums: Words<Self>) -> Words<Self>;

    fn to_floats(self, sums: Words<Self>) -> Words<Self>;
}

/// Work that is compiled for each unit. `run` must be `#[inline(always)]`.
pub(super) trait Job {
    type Output;

    fn run<U: Unit>(self, unit: U) -> Self::Output;
}

/// A unit chosen at run time.
#[derive(Clone, Copy, Debug)]
pub(super) enum Engine {
    Float(Arch),
    #[cfg(target_arch = "x86_64")]
    Integer(super::x86::Integers),
    #[cfg(test)]
    Wide(super::tests::Wide),
}

impl Engine {
    /// The integer engines of this processor, fastest first.
    pub(super) fn integers() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        return super::x86::Integers::available().map(Self::Integer);
        #[cfg(not(target_arch = "x86_64"))]
        std::iter::empty()
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Float(arch) => arch.dispatch(WithFloats(job)),
            #[cfg(target_arch = "x86_64")]
            Self::Integer(integers) => integers.run(job),
            #[cfg(test)]
            Self::Wide(unit) => job.run(unit),
        }
    }
}

struct WithFloats<J>(J);

impl<J: Job> WithSimd for WithFloats<J> {
    type Output = J::Output;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> J::Output {
        self.0.run(Floats(simd))
    }
}

#[derive(Clone, Copy)]
struct Floats<S>(S);

impl<S: Simd> Unit for Floats<S> {
    type Simd = S;
    const INTEGER: bool = false;
    const GROUP: usize = 6;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn multiply_add(self, left: S::f32s, right: S::f32s, sums: S::f32s) -> S::f32s {
        self.0.mul_add_e_f32s(left, right, sums)
    }

    #[inline(always)]
    fn to_floats(self, sums: S::f32s) -> S::f32s {
        sums
    }
}
