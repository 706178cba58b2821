use super::svg::widest;

/// A numeric axis of a plot. Unless it is given a range, it spans the data.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Axis<'a> {
    pub(super) label: &'a str,
    range: Option<[f64; 2]>,
    is_whole: bool,
}

impl<'a> Axis<'a> {
    /// An axis with this label.
    pub fn new(label: &'a str) -> Self {
        Self { label, range: None, is_whole: false }
    }

    /// Sets its ends.
    pub fn range(self, low: f64, high: f64) -> Self {
        Self { range: Some(range([low, high])), ..self }
    }

    /// Marks whole numbers only, as for epochs.
    pub fn whole(self) -> Self {
        Self { is_whole: true, ..self }
    }

    /// Spans these values with a margin, unless it has a range.
    pub(super) fn around(self, values: impl Iterator<Item = f64>) -> Self {
        let [low, high] = hull(values.filter(|value| value.is_finite()).map(|value| [value; 2]));
        let margin = 0.04 * (high - low);
        Self { range: self.range.or(Some(range([low - margin, high + margin]))), ..self }
    }

    pub(super) fn ends(&self) -> [f64; 2] {
        self.range.unwrap_or([0.0, 1.0])
    }

    /// Round values with their labels; fewer of them where the labels are long.
    pub(super) fn ticks(&self) -> (Vec<f64>, Vec<String>) {
        let ticks = self.ticks_at_most(7.0);
        if widest(&ticks.1) > 38.0 { self.ticks_at_most(4.0) } else { ticks }
    }

    fn ticks_at_most(&self, steps: f64) -> (Vec<f64>, Vec<String>) {
        let [low, high] = self.ends();
        let step = round_step((high - low) / steps).max(f64::from(self.is_whole));
        let decimals = (-step.log10().floor()).clamp(0.0, 12.0) as usize;
        (0..9)
            .map(|index| ((low / step).ceil() + f64::from(index)) * step)
            .filter(|&value| value <= high + 1e-6 * step)
            .map(|value| (value, format!("{value:.decimals$}")))
            .unzip()
    }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `rough`.
pub(super) fn round_step(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|it| it * power).find(|&it| it >= rough).unwrap_or(10.0 * power)
}

/// A range that is finite and not empty, whatever the ends are.
fn range([low, high]: [f64; 2]) -> [f64; 2] {
    match high - low {
        width if width.is_normal() && width > 1e-9 * low.abs() => [low, high],
        _ if low == 0.0 || !(..1e8).contains(&low.abs()) => [0.0, 1.0],
        _ => [low - 1.0, low + 1.0],
    }
}

/// From the least of the first ends to the greatest of the second.
pub(super) fn hull(ranges: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    range(ranges.reduce(|all, it| [all[0].min(it[0]), all[1].max(it[1])]).unwrap_or_default())
}
