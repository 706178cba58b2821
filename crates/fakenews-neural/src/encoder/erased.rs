//! The encoder behind a [`Network`](crate::Network).

use std::sync::Arc;

use burn::backend::Autodiff;
use burn::module::{AutodiffModule, Module};
use burn::tensor::backend::Backend;
use fakenews_core::Progress;
use fakenews_kernels::{FusedBackend, Matrix};

use super::Encoder;
use crate::layers::Output;
use crate::model::{matrix, rows_of};
use crate::network::{Build, Erased, Plan, Source, synchronize};
use crate::weights::learning;
use crate::{
    Device, EncoderBlueprint, EncoderMode, Error, History, Model, Pass, Run, Sample, Training,
    Weights, train,
};

impl Plan for EncoderBlueprint {
    fn build(&self, source: Source<'_>, device: Device) -> Result<Arc<dyn Erased>, Error> {
        self.build_for(source, device)
    }
}

impl Build for EncoderBlueprint {
    fn build_on<B: FusedBackend>(&self, source: Source<'_>) -> Result<Arc<dyn Erased>, Error> {
        Ok(Arc::new(source.fill(|initializer| Encoder::<B>::new(self, initializer))?))
    }
}

impl<B: FusedBackend> Erased for Encoder<B> {
    fn weights(&self) -> Weights {
        B::on_shared_queue(|| Weights::of(self))
    }

    fn parameter_count(&self) -> usize {
        self.num_params()
    }

    fn synchronize(&self) -> Result<(), String> {
        synchronize::<B>()
    }

    fn probabilities(&self, samples: &[Sample]) -> Result<Vec<Vec<f64>>, Error> {
        // Entering the pool once saves waking it for each operation on a single text.
        rayon::scope(|_| crate::probabilities(self, samples))
    }

    fn last_inputs(&self, samples: &[Sample]) -> Result<Vec<Vec<f32>>, Error> {
        rows_of(self, samples, Self::encode)
    }

    fn fit(&self, training: &Training, run: &Run<'_>) -> Result<(Arc<dyn Erased>, History), Error> {
        let (encoder, history) = match self.blueprint.mode {
            EncoderMode::FineTuned => {
                train(learning(Encoder::<Autodiff<B>>::from_inner(self.clone())), training, run)?
            }
            EncoderMode::Frozen => self.fit_head(training, run)?,
        };
        Ok((Arc::new(encoder), history))
    }
}

impl<B: FusedBackend> Encoder<B> {
    /// Encodes each sample once, and trains the head on the vectors.
    fn fit_head(&self, training: &Training, run: &Run<'_>) -> Result<(Self, History), Error> {
        const SAMPLES_PER_REPORT: usize = 64;
        training.check()?;
        run.check(self)?;
        let total = run.samples().map(<[Sample]>::len).sum();
        let mut encoded = Vec::with_capacity(total);
        for samples in run.samples().flat_map(|samples| samples.chunks(SAMPLES_PER_REPORT)) {
            let vectors = rows_of(self, samples, Self::encode)?;
            encoded.extend(vectors.into_iter().map(|row| Sample::default().with_features(row)));
            run.monitor.report(Progress::new("encoding", encoded.len(), total))?;
        }
        let head = Head { output: self.output.clone(), classes: self.blueprint.classes };
        let head = learning(Head::<Autodiff<B>>::from_inner(head));
        let (head, history) = train(head, training, &run.with_samples(&encoded))?;
        Ok((Self { output: head.output, ..self.clone() }, history))
    }
}

/// The head alone, whose samples hold their vectors as features.
#[derive(Module, Debug)]
pub(super) struct Head<B: Backend> {
    pub(super) output: Output<B>,
    pub(super) classes: usize,
}

impl<B: FusedBackend> Model<B> for Head<B> {
    fn classes(&self) -> usize {
        self.classes
    }

    fn misfit(&self, _: &Sample) -> Option<String> {
        None
    }

    fn forward(&self, batch: &[&Sample], _: &mut Pass<B>) -> Matrix<B> {
        let values = batch.iter().flat_map(|sample| sample.features()).copied().collect();
        self.output.forward(matrix(values, batch[0].features().len(), &self.devices()[0]))
    }
}
