use burn::module::Module;
use burn::tensor::Tensor;
use burn::tensor::backend::Backend;
use fakenews_kernels::{self as kernels, FusedBackend, Gather, Matrix};

use super::{Dense, Initializer, Steps, activate, side_by_side};
use crate::{Activation, Error};

/// Convolutions of several widths along each sample, side by side.
#[derive(Module, Debug)]
pub struct Convolution<B: Backend> {
    /// A fully connected layer over the windows of each width.
    banks: Vec<Dense<B>>,
}

impl<B: FusedBackend> Convolution<B> {
    /// `filters` filters of each width, over `channels` values at each step.
    pub fn new(
        channels: usize,
        widths: &[usize],
        filters: usize,
        activation: Activation,
        initializer: &mut Initializer<B>,
    ) -> Result<Self, Error> {
        let bank = |&width: &usize| {
            Dense::new(width.saturating_mul(channels), filters, activation, initializer)
        };
        Ok(Self { banks: widths.iter().map(bank).collect::<Result<_, _>>()? })
    }

    /// `[steps, channels]` to `[steps, widths·filters]`.
    pub fn forward(&self, steps: Steps<B>) -> Steps<B> {
        let [distinct, channels] = steps.values.dims();
        let width = |bank: &Dense<B>| bank.weights.dims()[0] / channels;
        let outputs = match &steps.sources {
            Some(sources) if 2 * distinct < sources.len() => self
                .banks
                .iter()
                .map(|bank| over_distinct(bank, width(bank), &steps, sources))
                .collect(),
            _ => {
                let (values, sequences) = (steps.values(), &steps.sequences);
                let window = |bank| kernels::Convolution::new(sequences.clone(), width(bank));
                self.banks.iter().map(|bank| bank.convolve(window(bank), values.clone())).collect()
            }
        };
        Steps::new(side_by_side(outputs), steps.sequences)
    }
}

/// Multiplies each distinct token by each of the window's taps once, then adds up the windows.
fn over_distinct<B: FusedBackend>(
    bank: &Dense<B>,
    width: usize,
    steps: &Steps<B>,
    sources: &[u32],
) -> Matrix<B> {
    let ([distinct, channels], [filters]) = (steps.values.dims(), bank.bias.dims());
    let reach = kernels::Convolution::new(steps.sequences.clone(), width).reach();
    let taps = bank.weights.val().reshape([width, channels, filters]).swap_dims(0, 1);
    // Every window holds its own step, so that tap carries the bias.
    let no_bias = Tensor::zeros([1, width * filters], &taps.device());
    let bias = no_bias
        .slice_assign([0..1, reach * filters..(reach + 1) * filters], bank.bias.val().unsqueeze());
    let taps = taps.reshape([channels, width * filters]);
    let products =
        B::convolve(&kernels::Convolution::pointwise(), steps.values.clone(), taps, bias);

    let windows = steps.sequences.ranges().flat_map(|rows| {
        rows.clone().map(move |step| {
            let inside =
                step.saturating_sub(reach).max(rows.start)..(step + width - reach).min(rows.end);
            inside.map(move |source| {
                (sources[source] * width as u32 + (source + reach - step) as u32, 1.0)
            })
        })
    });
    activate(
        B::gather(&Gather::new(windows), products.reshape([distinct * width, filters])),
        bank.activation,
    )
}
