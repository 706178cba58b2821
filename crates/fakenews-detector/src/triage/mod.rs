//! For people who act on verdicts: their own class shares, thresholds, budgets and labels.

mod adjust;
mod conformal;
mod queue;
mod seen;

pub use self::conformal::Conformal;
pub use self::queue::{Review, Threshold, Triage};
pub(crate) use self::seen::Seen;
use crate::{Detector, Error};

impl Detector {
    fn class_named(&self, name: &str) -> Result<usize, Error> {
        fakenews_data::match_label(name, self.classes()).ok_or_else(|| {
            Error::setting("class", format!("be one of {:?}, not {name:?}", self.classes()))
        })
    }
}

fn check_fraction(name: &'static str, value: f64) -> Result<(), Error> {
    match value > 0.0 && value < 1.0 {
        true => Ok(()),
        false => Err(Error::setting(name, format!("lie between 0 and 1, and is {value}"))),
    }
}
