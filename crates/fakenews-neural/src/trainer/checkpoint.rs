//! The state of a run after an epoch, in one file: the course and three sets of weights.

use std::path::Path;
use std::{fs, io};

use burn::module::Module;
use burn::tensor::backend::Backend;
use crc32fast::Hasher;
use fakenews_core::write_atomically;

use super::Run;
use super::course::Course;
use crate::{Error, Training, Weights};

pub(super) struct Checkpoint<'a> {
    path: &'a Path,
    /// A checksum of everything that decides the run.
    fingerprint: [u8; 4],
}

pub(super) struct Saved {
    pub(super) course: Course,
    pub(super) current: Weights,
    pub(super) best: Weights,
    pub(super) optimizer: Weights,
}

impl<'a> Checkpoint<'a> {
    pub(super) fn new<B: Backend>(
        path: &'a Path,
        training: &Training,
        run: &Run<'_>,
        model: &impl Module<B>,
    ) -> Self {
        let (mut hasher, weights) = (Hasher::new(), Weights::of(model));
        hasher.update(format!("{training:?} {:?} {}", run.seed, run.identity).as_bytes());
        for (name, _) in weights.shapes() {
            hasher.update(bytemuck::cast_slice(weights.values(name).unwrap_or_default()));
        }
        for examples in run.examples() {
            hasher.update(bytemuck::cast_slice(examples.labels));
            for sample in examples.samples {
                let terms: Vec<_> =
                    sample.terms.iter().map(|&(row, weight)| [row, weight.to_bits()]).collect();
                hasher.update(bytemuck::cast_slice(&terms));
                hasher.update(bytemuck::cast_slice(&sample.step_ends));
                hasher.update(bytemuck::cast_slice(&sample.region_ends));
                hasher.update(bytemuck::cast_slice(&sample.features));
            }
        }
        Self { path, fingerprint: hasher.finalize().to_le_bytes() }
    }

    /// `weights` are the current ones, the best ones and the optimiser's.
    pub(super) fn write(&self, course: &Course, weights: [&Weights; 3]) -> Result<(), Error> {
        let mut bytes = self.fingerprint.to_vec();
        let course = serde_json::to_vec(course).map_err(|error| self.failure(error.into()));
        for section in [course].into_iter().chain(weights.into_iter().map(Weights::to_safetensors))
        {
            let section = section?;
            bytes.extend((section.len() as u64).to_le_bytes());
            bytes.extend(section);
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write_atomically(self.path, &bytes).map_err(|cause| self.failure(cause))
    }

    /// The saved state, or `None` if there is no file yet.
    pub(super) fn read(&self) -> Result<Option<Saved>, Error> {
        let bytes = match fs::read(self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(|cause| self.failure(cause))?,
        };
        let refuse =
            |why: &str| self.failure(io::Error::other(format!("{why}; remove it to start anew")));
        let damaged = || refuse("it is damaged, or is not a checkpoint");
        let body = bytes
            .split_last_chunk()
            .filter(|(body, sum)| crc32fast::hash(body).to_le_bytes() == **sum);
        let body = body.ok_or_else(damaged)?.0.strip_prefix(&self.fingerprint);
        let mut rest =
            body.ok_or_else(|| refuse("it is from a run with other data, settings or seed"))?;
        let mut section = || {
            let (length, tail) = rest.split_first_chunk().ok_or_else(damaged)?;
            let (section, tail) =
                tail.split_at_checked(u64::from_le_bytes(*length) as usize).ok_or_else(damaged)?;
            rest = tail;
            Ok::<_, Error>(section)
        };
        let course = serde_json::from_slice(section()?).map_err(|_| damaged())?;
        let mut weights = || Weights::from_safetensors(section()?);
        Ok(Some(Saved { course, current: weights()?, best: weights()?, optimizer: weights()? }))
    }

    fn failure(&self, cause: io::Error) -> Error {
        Error::Checkpoint { path: self.path.into(), cause }
    }
}
