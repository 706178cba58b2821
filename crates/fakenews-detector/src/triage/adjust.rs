//! Detectors whose probabilities or threshold suit their user's articles.

use fakenews_data::Dataset;

use super::check_fraction;
use crate::calibration::Calibration;
use crate::decision::Decision;
use crate::detector::Contents;
use crate::{Detector, Error};

const FEWEST_LABELS: usize = 10;
/// The old calibration counts for as much as this many new labels.
const OLD_LABELS: f64 = 5.0;

impl Detector {
    /// The share of each class that the probabilities assume, in the detector's order.
    pub fn class_shares(&self) -> &[f64] {
        &self.0.shares
    }

    /// The detector for articles with these shares of some classes, by Bayes' rule. Classes that
    /// are not named divide the rest as they did before. Its label is the likeliest class.
    ///
    /// ```
    /// # use fakenews_data::Dataset;
    /// # let rows = (0..20).flat_map(|day| {
    /// #     [(format!("Council meets on day {day}"), "real"), (format!("Miracle cure {day}!"), "fake")]
    /// # });
    /// # let detector = fakenews_detector::Recipe::named("fast")?.fit(&Dataset::from_pairs(rows))?;
    /// let wary = detector.with_class_shares([("fake", 0.05)])?;
    /// let text = "Miracle cure!";
    /// assert!(wary.predict(text)?.probability_of("fake") < detector.predict(text)?.probability_of("fake"));
    /// # Ok::<(), fakenews_detector::Error>(())
    /// ```
    pub fn with_class_shares(
        &self,
        shares: impl IntoIterator<Item = (impl AsRef<str>, f64)>,
    ) -> Result<Self, Error> {
        let (old, mut given) = (self.class_shares(), vec![None; self.classes().len()]);
        for (name, share) in shares {
            check_fraction("class share", share)?;
            if given[self.class_named(name.as_ref())?].replace(share).is_some() {
                return Err(Error::setting("class shares", "name each class at most once"));
            }
        }
        let rest = 1.0 - given.iter().flatten().sum::<f64>();
        let unnamed = given.iter().zip(old).filter(|(given, _)| given.is_none());
        let old_rest: f64 = unnamed.map(|(_, old)| old).sum();
        if if old_rest > 0.0 { rest <= 1e-9 } else { rest.abs() > 1e-6 } {
            let rule = "add up to 1, or to less if some classes are not named";
            return Err(Error::setting("class shares", rule));
        }
        let share = |(given, old): (&Option<f64>, &f64)| given.unwrap_or(rest * old / old_rest);
        let new: Vec<_> = given.iter().zip(old).map(share).collect();
        let shift = Calibration::shift(new.iter().zip(old).map(|(new, old)| new.ln() - old.ln()));
        Ok(self.changed(|contents| {
            contents.calibration = contents.calibration.then(&shift);
            contents.decide_by(Decision::likeliest(new.len()));
            contents.shares = new;
        }))
    }

    /// The detector of two classes that chooses `class` where its probability is above `threshold`.
    pub fn with_threshold(&self, class: &str, threshold: f64) -> Result<Self, Error> {
        check_fraction("threshold", threshold)?;
        if self.classes().len() != 2 {
            return Err(Error::setting("threshold", "be set on a detector of two classes"));
        }
        let decision = Decision::above(self.class_named(class)?, threshold);
        Ok(self.changed(|contents| contents.decide_by(decision)))
    }

    /// The same members and fusion weights with no calibration, to see what it does. Its label is
    /// the likeliest class.
    #[must_use]
    pub fn uncalibrated(&self) -> Self {
        let classes = self.classes().len();
        self.changed(|contents| {
            let members = contents.voices.iter_mut().map(|voice| &mut voice.calibration);
            for calibration in members.chain([&mut contents.calibration]) {
                *calibration = Calibration::identity(classes);
            }
            contents.recipe.calibrate = false;
            contents.decide_by(Decision::likeliest(classes));
        })
    }

    /// The detector with its calibration and threshold refitted to new labelled articles.
    ///
    /// Give it a random sample of the articles that it will judge, with every class: at least 10,
    /// and better 100. It takes on their class shares. The members do not change.
    pub fn recalibrate(&self, data: &Dataset) -> Result<Self, Error> {
        if data.len() < FEWEST_LABELS {
            let rule = format!("hold at least {FEWEST_LABELS} rows to recalibrate on");
            return Err(Error::setting("data", rule));
        }
        let ((verdicts, labels), classes) = (self.on_new_rows(data)?, self.classes().len());
        if let Some(missing) = (0..classes).find(|class| !labels.contains(class)) {
            let rule = format!("hold a row of the class `{}`", self.classes()[missing]);
            return Err(Error::setting("data", rule));
        }
        let mut probabilities: Vec<_> =
            verdicts.into_iter().flat_map(|verdict| verdict.probabilities).collect();
        let trust = labels.len() as f64 / (labels.len() as f64 + OLD_LABELS);
        let correction = Calibration::fit(&probabilities, &labels, classes).0.tempered(trust);
        correction.apply(&mut probabilities);
        Ok(self.changed(|contents| {
            contents.calibration = contents.calibration.then(&correction);
            contents.decide_by(contents.recipe.decision(&probabilities, classes));
            contents.shares = Contents::mean_shares(&probabilities, classes);
            contents.seen = contents.seen.with([data]);
        }))
    }
}

impl Contents {
    /// The mean of rows of probabilities, with no share of zero.
    pub(crate) fn mean_shares(probabilities: &[f64], classes: usize) -> Vec<f64> {
        let rows = (probabilities.len() / classes).max(1) as f64;
        let total = |class| probabilities.iter().skip(class).step_by(classes).sum::<f64>();
        (0..classes).map(|class| (total(class) / rows).clamp(1e-12, 1.0)).collect()
    }

    fn decide_by(&mut self, decision: Decision) {
        let named = |thresholds: [f64; 2]| self.classes.iter().cloned().zip(thresholds).collect();
        self.summary.thresholds = decision.thresholds().map(named);
        self.decision = decision;
    }
}
