//! The cases come from `make_cases.py`.

use burn::tensor::{Tensor, TensorData};
use fakenews_kernels::{Convolution, Cpu, Direction, FusedBackend, Lstm, Matrix, Sequences};
use serde::Deserialize;

use crate::checks::{assert_close, differentiate};

#[derive(Deserialize)]
struct Cases {
    lengths: Vec<usize>,
    forward: Case,
    backward: Case,
    width_4: Case,
    width_5: Case,
}

#[derive(Deserialize)]
struct Case {
    inputs: Vec<Stored>,
    probe: Stored,
    expected: Vec<Stored>,
}

#[derive(Deserialize)]
struct Stored {
    shape: [usize; 2],
    values: Vec<f32>,
}

impl Stored {
    fn tensor(&self) -> Matrix<Cpu> {
        Tensor::from_data(TensorData::new(self.values.clone(), self.shape), &Default::default())
    }
}

type Training = burn::backend::Autodiff<Cpu>;

impl Case {
    fn check<const N: usize>(&self, run: impl FnOnce([Matrix<Training>; N]) -> Matrix<Training>) {
        let inputs = std::array::from_fn(|input| self.inputs[input].tensor());
        let found = differentiate(&inputs, &self.probe.tensor(), run);
        assert_eq!(found.len(), self.expected.len());
        for (found, expected) in found.iter().zip(&self.expected) {
            assert_close(found, &expected.values, 1e-5);
        }
    }
}

#[test]
fn outputs_and_gradients_match() {
    let cases: Cases = serde_json::from_str(include_str!("cases.json")).unwrap();
    let sequences = Sequences::new(cases.lengths).unwrap();
    for (case, direction) in
        [(cases.forward, Direction::Forward), (cases.backward, Direction::Backward)]
    {
        case.check(|[projected, recurrent]| {
            let peepholes = Tensor::zeros([3, recurrent.dims()[0]], &Default::default());
            Training::lstm(
                &Lstm::new(sequences.clone(), direction),
                projected,
                recurrent,
                peepholes,
            )
        });
    }
    for (case, width) in [(cases.width_4, 4), (cases.width_5, 5)] {
        let convolution = Convolution::new(sequences.clone(), width).rectified(0.1);
        case.check(|inputs| Training::run(&convolution, inputs));
    }
}
