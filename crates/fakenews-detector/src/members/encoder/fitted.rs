use fakenews_neural::{EncoderBlueprint, EncoderMode, Network, Sample, Training};
use fakenews_text::Tokenizer;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::files::unusable;
use super::subwords::{Subwords, Window};
use super::{EncoderMember, PretrainedEncoder};
use crate::corpus::Corpus;
use crate::fit::Job;
use crate::members::network::behaviour::Networked;
use crate::members::network::training::{Lesson, school};
use crate::members::{Fitted, Outcome};
use crate::{Error, Scope};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FittedEncoder {
    name: String,
    scope: Scope,
    cleaner: Tokenizer,
    subwords: Subwords,
    window: Window,
    training: Training,
    #[serde(with = "crate::members::network::saved")]
    network: Network<EncoderBlueprint>,
}

impl EncoderMember {
    pub(in crate::members) fn fit(&self, job: &Job<'_>) -> Result<Outcome, Error> {
        let untrained = self.untrained(job)?;
        let mut training = untrained.training.clone();
        if let Some(budget) = self.token_budget {
            let samples = untrained.samples(job.corpus, &job.rows.folds[0].training)?;
            let tokens: usize = samples.iter().map(Sample::step_count).sum();
            training.max_epochs = training.max_epochs.min(budget / tokens.max(1)).max(1);
        }
        let schooled = school(job, &training, self.refit, |lesson| {
            let read = |rows: &[usize]| untrained.samples(job.corpus, rows);
            Ok(((), lesson.teach(&untrained.network, read)?))
        })?;
        let mode = if self.mode == EncoderMode::Frozen { "frozen" } else { "fine-tuned" };
        Ok(Outcome {
            fitted: untrained.with_network(schooled.network),
            held_out: schooled.held_out,
            description: format!("{}, {mode}, at epoch {}", self.encoder, schooled.epochs),
            history: Some(schooled.history),
        })
    }

    fn untrained(&self, job: &Job<'_>) -> Result<FittedEncoder, Error> {
        let (pretrained, seed) = (PretrainedEncoder::open(&self.encoder)?, job.seed.named("head"));
        let network = pretrained.network(self.mode, job.rows.classes, seed, job.options.device)?;
        let max_tokens = self.max_tokens.min(network.blueprint().positions);
        Ok(FittedEncoder {
            name: self.encoder.clone(),
            scope: self.scope,
            cleaner: Tokenizer::new(self.cleaning.clone()),
            subwords: pretrained.subwords,
            window: Window::new(max_tokens, self.tail_share),
            training: self.training(),
            network,
        })
    }
}

impl FittedEncoder {
    fn samples(&self, corpus: &Corpus<'_>, rows: &[usize]) -> Result<Vec<Sample>, Error> {
        let words = corpus.tokens(&self.cleaner, self.scope)?;
        let sample = |&row: &usize| {
            let ids = self.subwords.ids(&self.window.ends(&words[row]), self.window);
            Ok(Sample::from_tokens(ids.map_err(|problem| unusable(&self.name, problem))?))
        };
        rows.par_iter().map(sample).collect()
    }
}

impl Networked for FittedEncoder {
    type Plan = EncoderBlueprint;

    fn network(&self) -> &Network<EncoderBlueprint> {
        &self.network
    }

    fn with_network(&self, network: Network<EncoderBlueprint>) -> Fitted {
        Fitted::Encoder(Self { network, ..self.clone() }.into())
    }

    fn read(&self, corpus: &Corpus<'_>) -> Result<Vec<Sample>, Error> {
        self.samples(corpus, &Vec::from_iter(0..corpus.len()))
    }

    fn fits(&self, classes: usize) -> bool {
        let blueprint = self.network.blueprint();
        blueprint.classes == classes && self.window.max_tokens() <= blueprint.positions
    }

    fn taught_further(&self, job: &Job<'_>) -> Result<Network<EncoderBlueprint>, Error> {
        let read = |rows: &[usize]| self.samples(job.corpus, rows);
        Ok(Lesson::further(job, &self.training).teach(&self.network, read)?.network)
    }
}
