//! A checkpoint is a journal in JSON Lines: what the search is, then each trial as it ends.
//!
//! The algorithms are deterministic, so a resume replays them against the journal. A line counts
//! only once its newline is written, which makes each append atomic.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Outcome, Trial};
use crate::{CheckpointProblem, Error, Point};

/// How every checkpoint begins.
const OPENING: &[u8] = br#"{"search":"#;
/// A line is flushed to the disk itself once this many seconds have passed since the last was.
const SYNC_SECONDS: f64 = 0.25;

#[derive(Serialize, Deserialize)]
struct Header {
    /// All that must be equal for a resume.
    search: Value,
    /// The first run's evaluation budget, which sized the population.
    planned: Option<usize>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    number: usize,
    generation: usize,
    progress: f64,
    seconds: f64,
    coordinates: Vec<f64>,
    outcome: Outcome,
    reports: Vec<f64>,
}

pub(super) struct Checkpoint {
    path: PathBuf,
    file: File,
    entries: HashMap<usize, Entry>,
    progress: HashMap<usize, f64>,
    pub(super) planned: Option<usize>,
    /// The search's age when the file was last flushed to the disk.
    pub(super) seconds: f64,
}

impl Checkpoint {
    /// Reads the checkpoint of `search` at `path`, or starts one.
    pub(super) fn open(path: &Path, search: Value, planned: Option<usize>) -> Result<Self, Error> {
        Self::load(path, Header { search, planned })
            .map_err(|problem| Error::Checkpoint { path: path.to_owned(), problem })
    }

    fn load(path: &Path, header: Header) -> Result<Self, CheckpointProblem> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if !file.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file").into());
        }
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(CheckpointProblem::InUse);
        }
        let mut checkpoint = Self {
            path: path.to_owned(),
            file,
            entries: HashMap::new(),
            progress: HashMap::new(),
            planned: header.planned,
            seconds: 0.0,
        };
        let whole = checkpoint.read(&header.search)?;
        checkpoint.file.set_len(whole)?;
        checkpoint.file.seek(SeekFrom::End(0))?;
        if whole == 0 {
            checkpoint.append(&header)?;
        }
        Ok(checkpoint)
    }

    /// Takes in every whole line, and returns their length in bytes.
    fn read(&mut self, search: &Value) -> Result<u64, CheckpointProblem> {
        let mut reader = BufReader::new(&self.file);
        let mut line = Vec::new();
        reader.by_ref().take(OPENING.len() as u64).read_to_end(&mut line)?;
        if !OPENING.starts_with(&line) {
            return Err(CheckpointProblem::Damaged(1));
        }
        let mut whole = 0;
        for number in 1.. {
            reader.read_until(b'\n', &mut line)?;
            if !line.ends_with(b"\n") {
                break;
            }
            let damaged = |_| CheckpointProblem::Damaged(number);
            if number == 1 {
                let header: Header = serde_json::from_slice(&line).map_err(damaged)?;
                let mut parts = search.as_object().into_iter().flatten();
                if let Some((name, _)) = parts.find(|&(name, part)| header.search[name] != *part) {
                    return Err(CheckpointProblem::Different(name.clone()));
                }
                self.planned = header.planned;
            } else {
                let entry: Entry = serde_json::from_slice(&line).map_err(damaged)?;
                self.seconds = self.seconds.max(entry.seconds);
                self.progress.insert(entry.generation, entry.progress);
                self.entries.insert(entry.number, entry);
            }
            whole += line.len() as u64;
            line.clear();
        }
        Ok(whole)
    }

    /// The progress that this generation was asked for with, if an earlier run reached it.
    pub(super) fn progress(&self, generation: usize) -> Option<f64> {
        self.progress.get(&generation).copied()
    }

    /// The trial with this number, if an earlier run finished it.
    pub(super) fn recall(&mut self, number: usize, point: &Point) -> Result<Option<Trial>, Error> {
        let Some(entry) = self.entries.remove(&number) else { return Ok(None) };
        if entry.coordinates != point.coordinates() {
            return Err(self.error(CheckpointProblem::Diverged(number)));
        }
        let Entry { generation, outcome, reports, .. } = entry;
        Ok(Some(Trial { number, generation, point: point.clone(), outcome, reports }))
    }

    pub(super) fn record(
        &mut self,
        trial: &Trial,
        progress: f64,
        seconds: f64,
    ) -> Result<(), Error> {
        let Trial { number, generation, point, outcome, reports } = trial.clone();
        let coordinates = point.coordinates().to_vec();
        let entry = Entry { number, generation, progress, seconds, coordinates, outcome, reports };
        let mut written = self.append(&entry);
        if seconds - self.seconds >= SYNC_SECONDS {
            self.seconds = seconds;
            written = written.and_then(|()| self.file.sync_data());
        }
        written.map_err(|error| self.error(error.into()))
    }

    fn append(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.file.write_all(&line)
    }

    fn error(&self, problem: CheckpointProblem) -> Error {
        Error::Checkpoint { path: self.path.clone(), problem }
    }
}
