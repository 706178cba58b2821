use super::axis::{hull, round_step};
use super::canvas::{Canvas, Key};
use super::svg::{Pen, colour, corners};
use super::{Axis, Distribution};

/// A plot with its caption. Each series has the colour of its place in the list.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub(super) caption: String,
    pub(super) svg: String,
    /// What a page shows in place of the SVG, for text that the browser should set.
    pub(super) html: Option<String>,
}

impl Figure {
    pub(super) fn drawn(caption: impl Into<String>, canvas: Canvas) -> Self {
        let caption = caption.into();
        Self { svg: canvas.finish(&caption), caption, html: None }
    }

    /// The caption.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// The plot as an SVG element, which is also a whole SVG file.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// Horizontal bars, each with its name, its length and the number of its colour.
    pub fn bars(caption: impl Into<String>, axis: &str, bars: &[(&str, f64, usize)]) -> Self {
        let names: Vec<_> = bars.iter().map(|bar| bar.0).collect();
        let [low, high] = hull(bars.iter().map(|bar| [bar.1.min(0.0), 1.05 * bar.1.max(0.0)]));
        let row_height = if bars.len() < 6 { 30.0 } else { 17.0 };
        let mut canvas = Canvas::with_rows(Axis::new(axis).range(low, high), &names, row_height);
        for (row, &(_, length, series)) in bars.iter().enumerate() {
            let y = [row as f64 - 0.36, row as f64 + 0.36];
            canvas.area(&corners([0.0, length], y), colour(series), 0.85);
        }
        Self::drawn(caption, canvas)
    }

    /// Histograms on shared bins, with density curves. The axis leaves out the long tails, but the
    /// densities count them.
    pub fn histogram(caption: impl Into<String>, axis: &str, series: &[Distribution]) -> Self {
        let [low, high] = hull(series.iter().map(|it| {
            let ([low, high], [first, last]) =
                (it.whiskers(), [0.02, 0.96].map(|at| it.quantile(at)));
            [low.min(first), high.max(last)]
        }));
        let are_whole = series.iter().flat_map(|it| &it.sorted).all(|value| value.fract() == 0.0);
        let step = round_step((high - low) / 45.0).max(f64::from(are_whole));
        let low = (low / step).floor() * step;
        let bins = (((high - low) / step) as usize + 1).min(64);
        let edge = |bin: f64| low + bin * step;

        let shape = |distribution: &Distribution| {
            let bar = |bin: usize| {
                let x = [edge(bin as f64), edge(bin as f64 + 1.0)];
                (x, distribution.share_between(x[0], x[1]) / step)
            };
            // A whole number lies at its bin's left edge, and stands for the unit above it.
            let (density, shift) = (distribution.density(0.7 * step), f64::from(are_whole) / 2.0);
            let points = (0..=3 * bins).map(|third| edge(third as f64 / 3.0));
            let curve: Vec<_> = points.map(|x| [x, density(x - shift)]).collect();
            ((0..bins).map(bar).collect::<Vec<_>>(), curve)
        };
        let shapes: Vec<_> = series.iter().map(shape).collect();
        let heights = shapes.iter().flat_map(|(bars, curve)| {
            bars.iter().map(|bar| bar.1).chain(curve.iter().map(|point| point[1]))
        });
        let y = Axis::new("density").range(0.0, 1.05 * heights.fold(0.0, f64::max));
        let keys = series.iter().enumerate().map(|(index, it)| Key {
            name: &it.name,
            pen: Pen::of(index),
            has_line: true,
            has_dots: false,
        });
        let x = Axis::new(axis).range(low, edge(bins as f64));
        let mut canvas = Canvas::new(x, y, &keys.collect::<Vec<_>>());
        for (series, (bars, _)) in shapes.iter().enumerate() {
            for &(x, y) in bars {
                canvas.area(&corners(x, [0.0, y]), colour(series), 0.28);
            }
        }
        for (series, (_, curve)) in shapes.iter().enumerate() {
            canvas.line(curve, Pen::of(series));
        }
        Self::drawn(caption, canvas)
    }

    /// Boxes from quartile to quartile, with Tukey's whiskers. Values beyond those are not drawn.
    pub fn box_plot(caption: impl Into<String>, axis: &str, series: &[Distribution]) -> Self {
        let names: Vec<_> = series.iter().map(|it| it.name.as_str()).collect();
        let x = Axis::new(axis).around(series.iter().flat_map(Distribution::whiskers));
        let row_height = (220.0 / names.len() as f64).clamp(20.0, 220.0);
        let mut canvas = Canvas::with_rows(x, &names, row_height);
        for (row, distribution) in series.iter().enumerate() {
            let ([_, first, median, third, _], y) = (distribution.quartiles, row as f64);
            let (top, bottom, colour) = (y - 0.25, y + 0.25, colour(row));
            let (outline, pen) = (corners([first, third], [top, bottom]), Pen::solid(colour, 1.3));
            canvas.area(&outline, colour, 0.28);
            canvas.line(&outline, pen);
            canvas.line(&[[median, top], [median, bottom]], Pen::solid(colour, 2.6));
            for (end, side) in distribution.whiskers().into_iter().zip([first, third]) {
                canvas.line(&[[side, y], [end, y], [end, y - 0.12], [end, y + 0.12]], pen);
            }
        }
        Self::drawn(caption, canvas)
    }

    /// Estimates with error bars, each with its name and its `[low, high]`. A `guide` is drawn
    /// across them all.
    pub fn intervals(
        caption: impl Into<String>,
        axis: &str,
        rows: &[(&str, f64, [f64; 2])],
        guide: Option<f64>,
    ) -> Self {
        let names: Vec<_> = rows.iter().map(|row| row.0).collect();
        let values = rows.iter().flat_map(|&(_, estimate, [low, high])| [estimate, low, high]);
        let row_height = (150.0 / rows.len() as f64).clamp(19.0, 38.0);
        let mut canvas =
            Canvas::with_rows(Axis::new(axis).around(values.chain(guide)), &names, row_height);
        if let Some(x) = guide {
            canvas.line(&[[x, -1.0], [x, rows.len() as f64]], Pen::GUIDE);
        }
        let (pen, cap) = (Pen::solid(colour(1), 1.5), 4.5 / row_height);
        for (row, &(_, estimate, ends)) in rows.iter().enumerate() {
            let y = row as f64;
            canvas.line(&ends.map(|x| [x, y]), pen);
            ends.into_iter().for_each(|x| canvas.line(&[[x, y - cap], [x, y + cap]], pen));
            canvas.dots(&[[estimate, y]], 3.5, pen.colour);
        }
        Self::drawn(caption, canvas)
    }
}
