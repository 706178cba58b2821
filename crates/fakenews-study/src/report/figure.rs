use super::Distribution;
use super::canvas::{Canvas, colour, range, round_step};

/// A plot with its caption. Each series has the colour of its place in the list.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    caption: String,
    svg: String,
}

/// From the least of the first ends to the greatest of the second.
fn hull(ranges: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    range(ranges.reduce(|all, it| [all[0].min(it[0]), all[1].max(it[1])]).unwrap_or_default())
}

impl Figure {
    fn new(caption: impl Into<String>, canvas: Canvas) -> Self {
        let caption = caption.into();
        Self { svg: canvas.finish(&caption), caption }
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
        let x = hull(bars.iter().map(|bar| [bar.1.min(0.0), 1.05 * bar.1.max(0.0)]));
        let row_height = if bars.len() < 6 { 30.0 } else { 17.0 };
        let mut canvas = Canvas::with_rows((axis, x), &names, row_height);
        for (row, &(_, length, series)) in bars.iter().enumerate() {
            let y = [row as f64 - 0.36, row as f64 + 0.36];
            canvas.rectangle([0.0, length], y, colour(series), 0.85);
        }
        Self::new(caption, canvas)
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
        let y = [0.0, 1.05 * heights.fold(0.0, f64::max)];
        let mut canvas = Canvas::new((axis, [low, edge(bins as f64)]), ("density", y));
        for (series, (bars, _)) in shapes.iter().enumerate() {
            bars.iter().for_each(|&(x, y)| canvas.rectangle(x, [0.0, y], colour(series), 0.28));
        }
        for (series, (_, curve)) in shapes.iter().enumerate() {
            canvas.line(curve, colour(series), 1.8);
        }
        canvas.legend(series.iter().map(|it| it.name.as_str()));
        Self::new(caption, canvas)
    }

    /// Boxes from quartile to quartile, with Tukey's whiskers. Values beyond those are not drawn.
    pub fn box_plot(caption: impl Into<String>, axis: &str, series: &[Distribution]) -> Self {
        let names: Vec<_> = series.iter().map(|it| it.name.as_str()).collect();
        let [low, high] = hull(series.iter().map(Distribution::whiskers));
        let (margin, row_height) =
            (0.04 * (high - low), (204.0 / names.len() as f64).clamp(20.0, 204.0));
        let mut canvas =
            Canvas::with_rows((axis, [low - margin, high + margin]), &names, row_height);
        for (row, distribution) in series.iter().enumerate() {
            let ([_, first, median, third, _], y) = (distribution.quartiles, row as f64);
            let (top, bottom, colour) = (y - 0.25, y + 0.25, colour(row));
            canvas.rectangle([first, third], [top, bottom], colour, 0.28);
            let outline =
                [[first, top], [third, top], [third, bottom], [first, bottom], [first, top]];
            canvas.line(&outline, colour, 1.3);
            canvas.line(&[[median, top], [median, bottom]], colour, 2.6);
            for (end, side) in distribution.whiskers().into_iter().zip([first, third]) {
                canvas.line(&[[side, y], [end, y], [end, y - 0.12], [end, y + 0.12]], colour, 1.3);
            }
        }
        Self::new(caption, canvas)
    }
}
