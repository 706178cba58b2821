//! Evaluates one generation, on one thread or several.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;
use std::{thread, vec};

use fakenews_core::{Monitor, Progress, Seed};

use super::checkpoint::Checkpoint;
use super::pruning::Pruner;
use super::{Attempt, Score, Trial};
use crate::{Error, Point};

/// As much as a main thread has, so that an objective that runs there runs on a worker too.
const STACK_BYTES: usize = 8 << 20;

/// A search's age, which goes on across resumes.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) started: Instant,
    pub(super) earlier: f64,
    pub(super) limit: Option<f64>,
}

impl Clock {
    pub(super) fn seconds(&self) -> f64 {
        self.earlier + self.started.elapsed().as_secs_f64()
    }

    fn is_up(&self) -> bool {
        self.limit.is_some_and(|limit| self.seconds() >= limit)
    }
}

/// What the workers change.
#[derive(Default)]
pub(super) struct Ledger {
    /// The numbers and points that this generation has still to try.
    pub(super) waiting: vec::IntoIter<(usize, Point)>,
    /// This generation's trials, as they end.
    pub(super) ended: Vec<Trial>,
    /// The least cost of the whole search.
    pub(super) least: Option<f64>,
    pub(super) checkpoint: Option<Checkpoint>,
    pub(super) error: Option<Error>,
}

impl Ledger {
    pub(super) fn add(&mut self, trial: Trial, pruner: &Pruner) {
        if let Some(cost) = trial.score().map(|score| pruner.direction.cost(score)) {
            self.least = Some(self.least.map_or(cost, |least| least.min(cost)));
        }
        self.ended.push(trial);
    }
}

pub(super) fn lock(ledger: &Mutex<Ledger>) -> MutexGuard<'_, Ledger> {
    ledger.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Generation<'a> {
    pub(super) index: usize,
    pub(super) progress: f64,
    /// How many trials the earlier generations had.
    pub(super) earlier: usize,
    pub(super) evaluations: Option<usize>,
    pub(super) seed: Seed,
    pub(super) clock: Clock,
    pub(super) pruner: &'a Pruner,
    pub(super) monitor: &'a Monitor,
    pub(super) ledger: &'a Mutex<Ledger>,
}

impl Generation<'_> {
    /// Whether running trials should give up. The clock spares them until there is a result.
    pub(super) fn interrupts(&self) -> bool {
        self.monitor.check().is_err() || (self.clock.is_up() && lock(self.ledger).least.is_some())
    }

    pub(super) fn has_work(&self) -> bool {
        lock(self.ledger).waiting.len() > 0
    }

    fn next(&self) -> Option<(usize, Point)> {
        let mut ledger = lock(self.ledger);
        let open = ledger.error.is_none() && self.monitor.check().is_ok();
        ledger.waiting.next().filter(|&(number, _)| open && (number == 0 || !self.clock.is_up()))
    }

    /// Runs waiting trials on this thread until none is left or the search must end.
    pub(super) fn work<S: Score>(&self, mut objective: impl FnMut(&mut Attempt<'_>) -> S) {
        while let Some((number, point)) = self.next() {
            if let Some(trial) = Attempt::new(self, &point, number).run(&mut objective) {
                self.record(trial);
            }
        }
    }

    /// Works on `threads` threads, this one among them. They are not a pool's: an objective that
    /// waits for its own pool tasks could there be handed another trial, and deadlock.
    pub(super) fn work_together<S: Score>(
        &self,
        threads: usize,
        objective: &(impl Fn(&mut Attempt<'_>) -> S + Sync),
    ) {
        let threads = threads.min(lock(self.ledger).waiting.len());
        thread::scope(|scope| {
            for _ in 1..threads {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                // If the system has no thread to spare, the others take its share.
                let _ = builder.spawn_scoped(scope, || self.work(objective));
            }
            self.work(objective);
        });
    }

    fn record(&self, trial: Trial) {
        let ledger = &mut *lock(self.ledger);
        if let (Some(checkpoint), None) = (&mut ledger.checkpoint, &ledger.error) {
            ledger.error = checkpoint.record(&trial, self.progress, self.clock.seconds()).err();
        }
        ledger.add(trial, self.pruner);
        let done = self.earlier + ledger.ended.len();
        let mut progress = Progress::new("search", done, self.evaluations.unwrap_or(done));
        progress.loss = ledger.least.map(|cost| self.pruner.direction.cost(cost));
        // A cancellation is seen before the next trial starts.
        let _ = self.monitor.report(progress);
    }
}
