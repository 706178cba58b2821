//! Measures of articles, compared between their classes.

use std::fmt;

use fakenews_data::Dataset;
use fakenews_metrics::{anova, holm, welch_t};
use serde::Serialize;

use crate::Error;
use crate::markdown::{Table, escape};

/// How some measures differ between classes. It displays as a Markdown table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Contrasts {
    /// The classes, in the order of every list of means.
    pub classes: Vec<String>,
    /// Each measure that at least two classes have twice or more.
    pub measures: Vec<Contrast>,
}

/// One measure of [`Contrasts`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Contrast {
    /// What is measured.
    pub name: String,
    /// The mean in each class, if any of its articles has the measure.
    pub means: Vec<Option<f64>>,
    /// With two classes Cohen's d of the first against the second, and with more eta squared.
    /// `None` if it is unbounded.
    pub effect: Option<f64>,
    /// With two classes from Welch's t-test, and with more from an analysis of variance.
    pub p: f64,
    /// The p-value after Holm's correction for all the measures.
    pub adjusted_p: f64,
}

impl Contrasts {
    /// `rows` holds each named measure for each article of `data`, where it has a value.
    pub(super) fn new(
        data: &Dataset,
        names: &[impl ToString],
        rows: &[Vec<Option<f64>>],
    ) -> Result<Self, Error> {
        let mut measures = Vec::new();
        for (column, name) in names.iter().enumerate() {
            let mut groups = vec![Vec::new(); data.classes().len()];
            rows.iter().zip(data.labels()).for_each(|(row, &at)| groups[at].extend(row[column]));
            let mean = |group: &Vec<f64>| {
                (!group.is_empty()).then(|| group.iter().sum::<f64>() / group.len() as f64)
            };
            let means = groups.iter().map(mean).collect();
            groups.retain(|group| group.len() >= 2);
            let (effect, p) = match &groups[..] {
                [] | [_] => continue,
                [first, second] if data.classes().len() == 2 => {
                    welch_t(first, second).map(|test| (test.cohens_d, test.p))?
                }
                _ => anova(&groups).map(|test| (Some(test.eta_squared), test.p))?,
            };
            measures.push(Contrast { name: name.to_string(), means, effect, p, adjusted_p: p });
        }
        if !measures.is_empty() {
            let adjusted = holm(&measures.iter().map(|measure| measure.p).collect::<Vec<_>>())?;
            measures.iter_mut().zip(adjusted).for_each(|(measure, p)| measure.adjusted_p = p);
        }
        Ok(Self { classes: data.classes().to_vec(), measures })
    }

    /// The measure with this name.
    pub fn measure(&self, name: &str) -> Option<&Contrast> {
        self.measures.iter().find(|measure| measure.name == name)
    }
}

impl fmt::Display for Contrasts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let effect = if self.classes.len() == 2 { "Cohen's d" } else { "Eta squared" };
        let classes = self.classes.iter().map(|class| escape(class));
        let last = [effect, "p (Holm)"].map(String::from);
        let mut table = Table::new(["Measure".into()].into_iter().chain(classes).chain(last));
        for measure in &self.measures {
            let numbers = measure.means.iter().chain([&measure.effect]);
            let numbers = numbers.map(|value| value.map_or("n/a".into(), |it| format!("{it:.3}")));
            let p = match measure.adjusted_p {
                ..0.001 => "< 0.001".into(),
                p => format!("{p:.3}"),
            };
            table.row([measure.name.clone()].into_iter().chain(numbers).chain([p]));
        }
        table.fmt(formatter)
    }
}
