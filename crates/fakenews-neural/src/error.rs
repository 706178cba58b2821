use std::io;
use std::path::PathBuf;

use fakenews_core::Cancelled;

use crate::Device;

/// What can go wrong in building, training or running a network.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range.
    #[error("the setting `{name}` must be {expected}, but is {found}")]
    Setting {
        /// The setting.
        name: &'static str,
        /// What it may be.
        expected: String,
        /// What it is.
        found: String,
    },
    /// The network would have more parameters than allowed, or than its saved weights hold.
    #[error("the network needs more than {limit} parameters")]
    TooLarge {
        /// The most that it may have.
        limit: usize,
    },
    /// A sample does not fit the network.
    #[error("sample {index} {problem}")]
    Sample {
        /// The sample's place, from 0.
        index: usize,
        /// How it differs from what the network takes.
        problem: String,
    },
    /// Samples and labels differ in number, or there are none to train on.
    #[error(
        "training needs at least one sample and a label for each, but has {samples} samples and {labels} labels"
    )]
    Examples {
        /// The number of samples.
        samples: usize,
        /// The number of labels.
        labels: usize,
    },
    /// Training diverged.
    #[error("the loss became NaN or infinite in epoch {epoch}; lower `learning_rate` (now {rate})")]
    Diverged {
        /// The epoch, from 1.
        epoch: usize,
        /// The learning rate at the time.
        rate: f32,
    },
    /// The weights overflow on some input.
    #[error("the network's output is not finite: its weights are damaged")]
    NotFinite,
    /// Saved weights cannot be read, or are for another network.
    #[error("the saved weights are not usable: {0}")]
    Weights(String),
    /// A pretrained encoder's files are damaged, or describe one that is not supported.
    #[error("the pretrained encoder cannot be used: {0}")]
    Pretrained(String),
    /// A checkpoint cannot be read or written.
    #[error("checkpoint {}: {cause}", path.display())]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: io::Error,
    },
    /// A device's name is not known.
    #[error("unknown device `{0}`; the devices are `cpu`, `cuda`, `wgpu` and `ndarray`")]
    UnknownDevice(String),
    /// A device cannot be used.
    #[error("the device `{device}` is not available: {reason}")]
    Unavailable {
        /// The device.
        device: Device,
        /// What it lacks.
        reason: String,
    },
    /// A batch would not fit in the GPU's memory. Nothing was allocated for it.
    #[error(
        "a batch of size {samples} ({steps} steps) needs about {} MB of GPU memory where {} MB can be had; {}",
        needed.div_ceil(1_000_000),
        available / 1_000_000,
        if *samples > 1 { "lower `batch_size`" } else { "use fewer tokens or a smaller network" }
    )]
    BatchTooLarge {
        /// The samples in the batch.
        samples: usize,
        /// Their steps.
        steps: usize,
        /// The estimated bytes, in all or for the largest matrix.
        needed: u64,
        /// The device's limit on the same.
        available: u64,
    },
    /// The weights alone would not fit in the GPU's memory.
    #[error(
        "the network's weights need about {} MB of GPU memory where {} MB can be had",
        needed.div_ceil(1_000_000),
        available / 1_000_000
    )]
    WeightsTooLarge {
        /// The estimated bytes, in all or for the largest matrix.
        needed: u64,
        /// The device's limit on the same.
        available: u64,
    },
    /// The job was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
