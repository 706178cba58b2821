//! How any kind of network uses the held-out rows.

use fakenews_neural::{Examples, History, Network, Plan, Run, Sample, Training};

use crate::Error;
use crate::fit::Job;

/// One training run of a member.
pub(in crate::members) struct Lesson<'a> {
    job: &'a Job<'a>,
    name: String,
    settings: Training,
    pub(in crate::members) training: &'a [usize],
    held_out: &'a [usize],
}

/// What a run gives.
pub(in crate::members) struct Taught<P> {
    pub(in crate::members) network: Network<P>,
    history: History,
    held_out: Vec<f64>,
}

impl<'a> Lesson<'a> {
    /// A run on the job's only fold, for a network that has been trained before.
    pub(in crate::members) fn further(job: &'a Job<'a>, settings: &Training) -> Self {
        // Gentle enough that the new rows do not overwrite what the old ones taught.
        let learning_rate = settings.learning_rate / 2.0;
        let settings =
            Training { learning_rate, max_epochs: settings.max_epochs.min(3), ..settings.clone() };
        let fold = &job.rows.folds[0];
        Self {
            job,
            name: "further".into(),
            settings,
            training: &fold.training,
            held_out: &fold.held_out,
        }
    }

    /// Trains `network` on the samples that `read` makes of the run's rows.
    pub(in crate::members) fn teach<P: Plan>(
        &self,
        network: &Network<P>,
        read: impl Fn(&[usize]) -> Result<Vec<Sample>, Error>,
    ) -> Result<Taught<P>, Error> {
        let labels = |rows: &[usize]| self.job.rows.labels_of(rows.iter().copied());
        let (samples, sample_labels) = (read(self.training)?, labels(self.training));
        let (held_out, held_out_labels) = (read(self.held_out)?, labels(self.held_out));
        let checkpoint = self.job.checkpoint(&self.name)?;
        let mut run = Run::new(Examples::new(&samples, &sample_labels))
            .seed(self.job.seed.named(&self.name))
            .monitor(self.job.options.monitor.clone());
        if !held_out.is_empty() {
            run = run.validation(Examples::new(&held_out, &held_out_labels));
        }
        if let Some(path) = &checkpoint {
            run = run.checkpoint(path);
        }
        let (network, history) = network.fit(&self.settings, &run)?;
        Ok(Taught { held_out: network.probabilities(&held_out)?.concat(), network, history })
    }
}

/// A member's final network, with whatever `attend` gave beside it.
pub(in crate::members) struct Schooled<T, P> {
    pub(in crate::members) reader: T,
    pub(in crate::members) network: Network<P>,
    /// The epochs that the final network's weights come from.
    pub(in crate::members) epochs: usize,
    pub(in crate::members) history: History,
    pub(in crate::members) held_out: Vec<f64>,
}

/// Has `attend` train a new network on each fold and then, where that is wanted, on all rows.
pub(in crate::members) fn school<T, P>(
    job: &Job<'_>,
    settings: &Training,
    refit: bool,
    attend: impl Fn(&Lesson<'_>) -> Result<(T, Taught<P>), Error>,
) -> Result<Schooled<T, P>, Error> {
    let attend_fold = |index: usize| {
        let (fold, name) = (&job.rows.folds[index], format!("fold-{}", index + 1));
        attend(&Lesson {
            job,
            name,
            settings: settings.clone(),
            training: &fold.training,
            held_out: &fold.held_out,
        })
    };
    let (reader, Taught { network, history, held_out }) = attend_fold(0)?;
    let mut schooled = Schooled { reader, network, epochs: history.best_epoch, history, held_out };
    let mut best_epochs = vec![schooled.epochs];
    for index in 1..job.rows.folds.len() {
        let (_, taught) = attend_fold(index)?;
        best_epochs.push(taught.history.best_epoch);
        schooled.held_out.extend(taught.held_out);
    }
    let wanted = !job.trial && (refit || best_epochs.len() > 1);
    if let Some(training) = job.rows.final_training.as_deref().filter(|_| wanted) {
        best_epochs.sort_unstable();
        schooled.epochs = best_epochs[best_epochs.len() / 2];
        let settings = Training { max_epochs: schooled.epochs, ..settings.clone() };
        let (reader, taught) =
            attend(&Lesson { job, name: "final".into(), settings, training, held_out: &[] })?;
        (schooled.reader, schooled.network) = (reader, taught.network);
    }
    Ok(schooled)
}
