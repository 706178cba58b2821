use super::dense::{Dense, View};
use super::simd::vectorised;
use super::threads::TASK_VALUES;
use super::{Kernel, Pass};
use crate::Dropout;

impl Kernel<1> for Dropout {
    type Saved = ();

    fn forward(&self, [input]: [View<'_>; 1], _: bool) -> (Dense, ()) {
        let output = Dense::by_blocks([input.values.len(), 1], TASK_VALUES, |places, results| {
            let (mask, first, values) = (*self, places.start as u32, &input.values[places]);
            vectorised(
                #[inline(always)]
                move || {
                    for (offset, (result, value)) in results.iter_mut().zip(values).enumerate() {
                        *result = value * mask.factor(first.wrapping_add(offset as u32));
                    }
                },
            );
        });
        (output.reshaped(input.rows, input.columns), ())
    }

    fn backward(&self, pass: Pass<'_, 1>, (): ()) -> [Dense; 1] {
        [self.forward([pass.gradient], false).0]
    }
}
