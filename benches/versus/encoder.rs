//! PyTorch's MiniLM jobs, with its settings. Tokenising is not timed.

use anyhow::Result;
use fakenews::Seed;
use fakenews::detector::{EncoderMember, PretrainedEncoder};
use fakenews::neural::{Device, EncoderMode, Sample};

use crate::neural::measure;
use crate::part::Part;
use crate::stopwatch::Stopwatch;

pub(crate) const JOBS: &[&str] = &["minilm-epoch", "minilm-predict", "minilm-predict-one-by-one"];

const TEXTS: usize = 512;
const MAX_TOKENS: usize = 128;

pub(crate) fn run(stopwatch: &Stopwatch, train: &Part, device: Device) -> Result<()> {
    if !stopwatch.wants_any(JOBS) {
        return Ok(());
    }
    let encoder = PretrainedEncoder::open(&EncoderMember::default().encoder)?;
    let network =
        encoder.network(EncoderMode::FineTuned, train.classes, Seed::default(), device)?;
    let sample = |text: &String| Ok(Sample::from_tokens(encoder.token_ids(text, MAX_TOKENS)?));
    let samples = train.texts.iter().take(TEXTS).map(sample).collect::<Result<Vec<_>>>()?;
    measure(stopwatch, "minilm", &network, &samples, &train.labels[..samples.len()], 16)
}
