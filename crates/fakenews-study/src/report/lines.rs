use super::canvas::{Canvas, Key};
use super::svg::Pen;
use super::{Axis, Figure};

/// Points that belong together in [`Figure::lines`].
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Series {
    name: String,
    points: Vec<[f64; 2]>,
    band: Vec<[f64; 2]>,
    style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Line,
    Dots,
    Both,
    Guide,
}

impl Series {
    /// A line through these `[x, y]`. An empty name keeps it out of the legend.
    pub fn line(name: impl Into<String>, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let points = points.into_iter().collect();
        Self { name: name.into(), points, band: Vec::new(), style: Style::Line }
    }

    /// Marks each point of the line.
    pub fn marked(self) -> Self {
        Self { style: Style::Both, ..self }
    }

    /// Draws the points without the line.
    pub fn scattered(self) -> Self {
        Self { style: Style::Dots, ..self }
    }

    /// Draws it thin and grey, as for the score of chance.
    pub fn guide(self) -> Self {
        Self { style: Style::Guide, ..self }
    }

    /// Shades an interval `[low, high]` around each point.
    pub fn band(self, intervals: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self { band: intervals.into_iter().collect(), ..self }
    }

    fn outline(&self) -> Vec<[f64; 2]> {
        let edge = |end: usize| {
            self.points.iter().zip(&self.band).map(move |(point, band)| [point[0], band[end]])
        };
        edge(0).chain(edge(1).rev()).collect()
    }
}

impl Figure {
    /// Lines and points between two numeric axes.
    pub fn lines(caption: impl Into<String>, x: Axis<'_>, y: Axis<'_>, series: &[Series]) -> Self {
        let points = || series.iter().flat_map(|it| it.points.iter().copied().chain(it.outline()));
        let keys = series.iter().enumerate().map(|(index, it)| Key {
            name: &it.name,
            pen: if it.style == Style::Guide { Pen::GUIDE } else { Pen::of(index) },
            has_line: it.style != Style::Dots,
            has_dots: matches!(it.style, Style::Dots | Style::Both),
        });
        let keys: Vec<_> = keys.collect();
        let (x, y) = (x.around(points().map(|it| it[0])), y.around(points().map(|it| it[1])));
        let mut canvas = Canvas::new(x, y, &keys);
        for (series, key) in series.iter().zip(&keys).filter(|(it, _)| !it.band.is_empty()) {
            canvas.area(&series.outline(), key.pen.colour, 0.14);
        }
        // The first series ends on top.
        for (series, key) in series.iter().zip(&keys).rev() {
            if key.has_line {
                canvas.line(&series.points, key.pen);
            }
            if key.has_dots {
                canvas.dots(&series.points, 2.8, key.pen.colour);
            }
        }
        Self::drawn(caption, canvas)
    }
}
