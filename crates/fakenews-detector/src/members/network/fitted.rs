use fakenews_features::vectors::WordVectors;
use fakenews_neural::{Blueprint, Network, Sample, Training};
use serde::{Deserialize, Serialize};

use super::behaviour::Networked;
use super::reader::{Reader, Steps};
use super::training::{Lesson, school};
use super::{NetworkInput, NetworkMember, Words};
use crate::Error;
use crate::corpus::Corpus;
use crate::fit::Job;
use crate::members::{Fitted, Outcome, cues};

#[derive(Serialize, Deserialize)]
pub(crate) struct FittedNetwork {
    reader: Reader,
    training: Training,
    #[serde(with = "super::saved")]
    network: Network,
}

impl NetworkMember {
    pub(in crate::members) fn fit(&self, job: &Job<'_>) -> Result<Outcome, Error> {
        let cues = cues::fit(self.cues.as_ref(), job)?;
        let values = cues.as_ref().map_or(&[][..], |cues| &cues.values);
        let schooled = school(job, &self.training, self.refit, |lesson| {
            let extractor = cues.as_ref().map(|cues| cues.extractor.clone());
            let reader = Reader::fit(self, extractor, lesson.training, job)?;
            let taught = lesson.teach(&self.untrained(&reader, job)?, |rows| {
                reader.samples(job.corpus, values, rows)
            })?;
            Ok((reader, taught))
        })?;
        let (parameters, epochs) = (schooled.network.parameter_count(), schooled.epochs);
        let fitted = FittedNetwork {
            reader: schooled.reader,
            training: self.training.clone(),
            network: schooled.network,
        };
        Ok(Outcome {
            fitted: Fitted::Network(fitted.into()),
            held_out: schooled.held_out,
            description: format!("network of {parameters} parameters, at epoch {epochs}"),
            history: Some(schooled.history),
        })
    }

    fn untrained(&self, reader: &Reader, job: &Job<'_>) -> Result<Network, Error> {
        let mut blueprint = reader.blueprint(self.architecture.clone(), job.rows.classes);
        let (seed, device) = (job.seed.named("weights"), job.options.device);
        let (NetworkInput::Words(Words { vectors: Some(path), .. }), Steps::Words(words)) =
            (&self.input, &reader.steps)
        else {
            return Ok(Network::new(blueprint, seed, device)?);
        };
        let vectors = WordVectors::from_path(path, |word| words.vocabulary.id(word).is_some())?;
        if vectors.is_empty() {
            return Err(Error::setting(
                "vectors",
                format!("hold some of the training words, and {} has none", path.display()),
            ));
        }
        blueprint.architecture.embedding.dimensions = vectors.dimensions();
        let rows = (1..)
            .zip(words.vocabulary.words())
            .filter_map(|(row, word)| Some((row, vectors.get(word)?)));
        Ok(Network::new(blueprint, seed, device)?.with_embeddings(rows)?)
    }
}

impl Networked for FittedNetwork {
    type Plan = Blueprint;

    fn network(&self) -> &Network {
        &self.network
    }

    fn with_network(&self, network: Network) -> Fitted {
        Fitted::Network(
            Self { reader: self.reader.clone(), training: self.training.clone(), network }.into(),
        )
    }

    fn read(&self, corpus: &Corpus<'_>) -> Result<Vec<Sample>, Error> {
        let cues = cues::measure(self.reader.cues.as_ref(), corpus)?;
        self.reader.samples(corpus, &cues, &Vec::from_iter(0..corpus.len()))
    }

    fn fits(&self, classes: usize) -> bool {
        let blueprint = self.network.blueprint();
        self.reader.is_valid()
            && self.reader.blueprint(blueprint.architecture.clone(), classes) == *blueprint
    }

    fn taught_further(&self, job: &Job<'_>) -> Result<Network, Error> {
        let cues = cues::measure(self.reader.cues.as_ref(), job.corpus)?;
        let read = |rows: &[usize]| self.reader.samples(job.corpus, &cues, rows);
        Ok(Lesson::further(job, &self.training).teach(&self.network, read)?.network)
    }
}
