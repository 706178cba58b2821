use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Domain, Space, Value};
use crate::Error;

/// A value for each parameter of a [`Space`]. Cheap to clone; serialises as a map from name to value.
#[derive(Clone, PartialEq)]
pub struct Point {
    pub(super) space: Space,
    pub(super) coordinates: Arc<[f64]>,
}

impl Point {
    /// The space that this point lies in.
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// One number for each parameter, in order: its value or, for a choice, its place in the list.
    pub fn coordinates(&self) -> &[f64] {
        &self.coordinates
    }

    /// Each parameter's name and value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Value)> {
        let pairs = self.space.parameters().iter().zip(self.coordinates());
        pairs.map(|(parameter, &at)| (parameter.name.as_str(), parameter.domain.value(at)))
    }

    /// The value of a parameter of any type.
    pub fn value(&self, name: &str) -> Result<Value, Error> {
        let (domain, coordinate) = self.find(name)?;
        Ok(domain.value(coordinate))
    }

    /// The value of a numeric parameter.
    pub fn float(&self, name: &str) -> Result<f64, Error> {
        self.value(name)?.as_float().ok_or_else(|| Error::parameter(name, "is not a number"))
    }

    /// The value of an integer parameter, or of a choice among integers.
    pub fn integer(&self, name: &str) -> Result<i64, Error> {
        match self.value(name)? {
            Value::Integer(number) => Ok(number),
            _ => Err(Error::parameter(name, "is not an integer")),
        }
    }

    /// The value of a choice between `true` and `false`.
    pub fn bool(&self, name: &str) -> Result<bool, Error> {
        match self.value(name)? {
            Value::Bool(switch) => Ok(switch),
            _ => Err(Error::parameter(name, "is not a switch")),
        }
    }

    /// The value of a choice among names.
    pub fn text(&self, name: &str) -> Result<&str, Error> {
        if let (Domain::Choice { values }, place) = self.find(name)?
            && let Value::Text(text) = &values[place as usize]
        {
            return Ok(text);
        }
        Err(Error::parameter(name, "is not text"))
    }

    fn find(&self, name: &str) -> Result<(&Domain, f64), Error> {
        let index = self.space.index(name)?;
        Ok((&self.space.parameters()[index].domain, self.coordinates[index]))
    }

    pub(crate) fn position(&self) -> Vec<f64> {
        self.space
            .domains()
            .zip(self.coordinates())
            .map(|(domain, &at)| domain.encode(at))
            .collect()
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<_> = self.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        formatter.pad(&pairs.join(", "))
    }
}
