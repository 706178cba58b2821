use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Value;
use crate::Error;

/// Integers up to this size, and the cells between them, are exact as `f64`.
const INTEGER_LIMIT: i64 = 1_000_000_000_000_000;

/// One named dimension of a [`Space`](super::Space).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// The name that the objective reads it by.
    pub name: String,
    /// The values that it may take.
    #[serde(flatten)]
    pub domain: Domain,
}

/// The values that a [`Parameter`] may take. Both ends of a range are included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Domain {
    /// A real number.
    Float {
        /// The least value.
        low: f64,
        /// The greatest value.
        high: f64,
    },
    /// A positive real number, searched evenly in its logarithm.
    LogFloat {
        /// The least value.
        low: f64,
        /// The greatest value.
        high: f64,
    },
    /// A whole number.
    Integer {
        /// The least value.
        low: i64,
        /// The greatest value.
        high: i64,
    },
    /// One of a list. Neighbours in the list are taken to be alike, so sort it where that applies.
    Choice {
        /// The categories.
        values: Vec<Value>,
    },
}

impl Parameter {
    /// A real number from `low` to `high`.
    pub fn float(name: impl Into<String>, low: f64, high: f64) -> Self {
        Self { name: name.into(), domain: Domain::Float { low, high } }
    }

    /// A positive real number from `low` to `high`, searched evenly in its logarithm.
    pub fn log_float(name: impl Into<String>, low: f64, high: f64) -> Self {
        Self { name: name.into(), domain: Domain::LogFloat { low, high } }
    }

    /// A whole number from `low` to `high`.
    pub fn integer(name: impl Into<String>, low: i64, high: i64) -> Self {
        Self { name: name.into(), domain: Domain::Integer { low, high } }
    }

    /// One of `values`.
    pub fn choice(name: impl Into<String>, values: impl IntoIterator<Item: Into<Value>>) -> Self {
        let values = values.into_iter().map(Into::into).collect();
        Self { name: name.into(), domain: Domain::Choice { values } }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let (low, high) = self.domain.ends();
        let problem = match &self.domain {
            Domain::Choice { values } if values.is_empty() => "has no values to choose from",
            Domain::Choice { values } if !values.iter().all(Value::is_finite) => {
                "has a value that is not finite"
            }
            Domain::Choice { values }
                if values.iter().map(Value::to_string).collect::<HashSet<_>>().len()
                    < values.len() =>
            {
                "lists a value twice"
            }
            _ if !low.is_finite() || !high.is_finite() => "needs finite bounds",
            _ if low > high => "has its lower bound above its upper bound",
            Domain::LogFloat { .. } if low <= 0.0 => {
                "is log-scaled, so its bounds must be positive"
            }
            Domain::Integer { .. } if low.abs().max(high.abs()) > INTEGER_LIMIT as f64 => {
                "needs bounds within ±10^15"
            }
            _ => return Ok(()),
        };
        Err(Error::parameter(&self.name, problem))
    }
}

// Algorithms move a *position* in [-1, 1]. It decodes to a *coordinate*: the number itself, or a
// choice's place in its list.
impl Domain {
    fn ends(&self) -> (f64, f64) {
        match self {
            Self::Float { low, high } | Self::LogFloat { low, high } => (*low, *high),
            Self::Integer { low, high } => (*low as f64, *high as f64),
            Self::Choice { values } => (0.0, values.len() as f64 - 1.0),
        }
    }

    /// How many values there are, unless they are a continuum.
    pub(crate) fn size(&self) -> Option<u64> {
        let (low, high) = self.ends();
        let continuous = matches!(self, Self::Float { .. } | Self::LogFloat { .. }) && low < high;
        (!continuous).then(|| (high - low) as u64 + 1)
    }

    /// The centre and half the width of the scale that positions are spread evenly over.
    fn scale(&self) -> (f64, f64) {
        let (low, high) = self.ends();
        let (low, high) = match self {
            Self::Float { .. } => (low, high),
            Self::LogFloat { .. } => (low.ln(), high.ln()),
            Self::Integer { .. } | Self::Choice { .. } => (low - 0.5, high + 0.5),
        };
        (low / 2.0 + high / 2.0, high / 2.0 - low / 2.0)
    }

    pub(crate) fn decode(&self, position: f64) -> f64 {
        let ((low, high), (centre, radius)) = (self.ends(), self.scale());
        let scaled = centre + radius * position;
        let coordinate = match self {
            _ if position <= -1.0 => low,
            _ if position >= 1.0 => high,
            Self::Float { .. } => scaled,
            Self::LogFloat { .. } => scaled.exp(),
            Self::Integer { .. } | Self::Choice { .. } => scaled.round(),
        };
        // Adding zero turns -0 into 0, so that equal points have equal bits.
        coordinate.clamp(low, high) + 0.0
    }

    pub(crate) fn encode(&self, coordinate: f64) -> f64 {
        let (centre, radius) = self.scale();
        let scaled = if let Self::LogFloat { .. } = self { coordinate.ln() } else { coordinate };
        if radius > 0.0 { ((scaled - centre) / radius).clamp(-1.0, 1.0) } else { 0.0 }
    }

    /// The position of one of `levels` evenly spread values, which reach from end to end.
    pub(crate) fn level(&self, level: u64, levels: u64) -> f64 {
        let reach = self.size().map_or(1.0, |size| 1.0 - 1.0 / size as f64);
        if levels < 2 { 0.0 } else { reach * (2.0 * level as f64 / (levels - 1) as f64 - 1.0) }
    }

    pub(super) fn value(&self, coordinate: f64) -> Value {
        match self {
            Self::Float { .. } | Self::LogFloat { .. } => Value::Float(coordinate),
            Self::Integer { .. } => Value::Integer(coordinate as i64),
            Self::Choice { values } => values[coordinate as usize].clone(),
        }
    }

    /// The coordinate whose value is `value` or, for a number, is closest to it.
    pub(super) fn nearest(&self, value: &Value) -> Option<f64> {
        let number = value.as_float().filter(|number| number.is_finite());
        let (low, high) = self.ends();
        match self {
            Self::Float { .. } | Self::LogFloat { .. } => Some(number?.clamp(low, high) + 0.0),
            Self::Integer { .. } => Some(number?.round().clamp(low, high) + 0.0),
            Self::Choice { values } => {
                let place = values.iter().position(|choice| choice == value).or_else(|| {
                    let gaps = values.iter().enumerate().filter_map(|(place, choice)| {
                        Some((place, (choice.as_float()? - number?).abs()))
                    });
                    gaps.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
                });
                place.map(|place| place as f64)
            }
        }
    }
}
