//! Axes, with marks that are placed in the data's units.

use super::Axis;
use super::svg::{END, INK, MIDDLE, Pen, START, Svg, WIDTH, fitted, widest, width_of};

const RIGHT: f64 = 22.0;
const BOTTOM: f64 = 44.0;
const PLOT_HEIGHT: f64 = 220.0;
const LEGEND_LINE: f64 = 17.0;
const FRAME: Pen = Pen::solid(INK, 1.0);
const GRID: Pen = Pen::solid("#e8e8e8", 1.0);

/// One entry of a legend.
pub(super) struct Key<'a> {
    pub(super) name: &'a str,
    pub(super) pen: Pen,
    pub(super) has_line: bool,
    pub(super) has_dots: bool,
}

pub(super) struct Canvas {
    x: [f64; 2],
    y: [f64; 2],
    left: f64,
    top: f64,
    floor: f64,
    svg: Svg,
}

impl Canvas {
    /// Two numeric axes, under a legend.
    pub(super) fn new(x: Axis<'_>, y: Axis<'_>, keys: &[Key<'_>]) -> Self {
        let (values, labels) = y.ticks();
        let (left, mut svg) = ((widest(&labels) + 32.0).clamp(56.0, 150.0), Svg::default());
        let top = legend(&mut svg, left, keys) + 10.0;
        let floor = top + PLOT_HEIGHT;
        let mut canvas = Self { x: x.ends(), y: y.ends(), left, top, floor, svg };
        for (value, label) in values.into_iter().zip(labels) {
            let at = canvas.pixel([0.0, value])[1];
            canvas.svg.line(&[[left, at], [WIDTH - RIGHT, at]], GRID);
            canvas.svg.line(&[[left - 4.0, at], [left, at]], FRAME);
            canvas.svg.text([left - 7.0, at], END, &label);
        }
        let label = fitted(y.label, PLOT_HEIGHT + 20.0);
        canvas.svg.turned_text([10.0, (top + floor) / 2.0], 90, MIDDLE, &label);
        canvas.with_x_axis(x)
    }

    /// A numeric axis, and named rows from the top down. Row `n` is centred on `y = n`.
    pub(super) fn with_rows(x: Axis<'_>, names: &[&str], row_height: f64) -> Self {
        let names: Vec<_> = names.iter().map(|name| fitted(name, 180.0)).collect();
        let (left, rows) = ((widest(&names) + 10.0).max(56.0), names.len().max(1) as f64);
        let (y, top, svg) = ([rows - 0.5, -0.5], 10.0, Svg::default());
        let mut canvas = Self { x: x.ends(), y, left, top, floor: top + rows * row_height, svg };
        for (row, name) in names.iter().enumerate() {
            let at = canvas.pixel([0.0, row as f64])[1];
            canvas.svg.text([left - 7.0, at], END, name);
        }
        canvas.with_x_axis(x)
    }

    fn with_x_axis(mut self, axis: Axis<'_>) -> Self {
        let (top, floor, (values, labels)) = (self.top, self.floor, axis.ticks());
        let room = (WIDTH - RIGHT - self.left) / labels.len() as f64;
        let stride = if widest(&labels) + 4.0 > room { 2 } else { 1 };
        for (value, label) in values.into_iter().zip(labels).step_by(stride) {
            let at = self.pixel([value, 0.0])[0];
            self.svg.line(&[[at, top], [at, floor]], GRID);
            self.svg.line(&[[at, floor], [at, floor + 4.0]], FRAME);
            self.svg.text([at, floor + 13.0], MIDDLE, &label);
        }
        let label = fitted(axis.label, WIDTH - 10.0);
        let middle = ((self.left + WIDTH - RIGHT) / 2.0).min(WIDTH - 5.0 - width_of(&label) / 2.0);
        self.svg.text([middle, floor + 33.0], MIDDLE, &label);
        self
    }

    /// A point beyond an axis is drawn at its end.
    fn pixel(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let share =
            |value: f64, [low, high]: [f64; 2]| ((value - low) / (high - low)).clamp(0.0, 1.0);
        [
            self.left + share(x, self.x) * (WIDTH - RIGHT - self.left),
            self.floor - share(y, self.y) * (self.floor - self.top),
        ]
    }

    /// Leaves out points that are not numbers, or that no eye could tell from the one before.
    fn pixels(&self, points: &[[f64; 2]]) -> Vec<[f64; 2]> {
        let known = points.iter().filter(|[x, y]| !x.is_nan() && !y.is_nan());
        let mut pixels: Vec<_> = known.map(|&point| self.pixel(point)).collect();
        pixels.dedup_by(|next, last| (next[0] - last[0]).hypot(next[1] - last[1]) < 0.4);
        pixels
    }

    pub(super) fn line(&mut self, points: &[[f64; 2]], pen: Pen) {
        self.svg.line(&self.pixels(points), pen);
    }

    pub(super) fn area(&mut self, outline: &[[f64; 2]], colour: &str, opacity: f64) {
        self.svg.area(&self.pixels(outline), colour, opacity);
    }

    pub(super) fn dots(&mut self, points: &[[f64; 2]], radius: f64, colour: &str) {
        self.pixels(points).into_iter().for_each(|pixel| self.svg.dot(pixel, radius, colour));
    }

    pub(super) fn finish(mut self, description: &str) -> String {
        let (left, floor) = (self.left, self.floor);
        self.svg.line(&[[left, self.top], [left, floor], [WIDTH - RIGHT, floor]], FRAME);
        self.svg.finish(floor + BOTTOM, description)
    }
}

/// Names each series on as many lines as they need, and returns their height.
fn legend(svg: &mut Svg, left: f64, keys: &[Key<'_>]) -> f64 {
    let (mut x, mut height) = (WIDTH, 0.0);
    for key in keys.iter().filter(|key| !key.name.is_empty()) {
        let name = fitted(key.name, WIDTH - left - 36.0);
        let width = 31.0 + width_of(&name);
        if x + width > WIDTH {
            (x, height) = (left, height + LEGEND_LINE);
        }
        let y = height - 7.0;
        if key.has_line {
            svg.line(&[[x, y], [x + 26.0, y]], key.pen);
        }
        if key.has_dots {
            svg.dot([x + 13.0, y], 2.8, key.pen.colour);
        }
        svg.text([x + 31.0, y], START, &name);
        x += width + 12.0;
    }
    height
}
