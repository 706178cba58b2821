//! Axes and marks in SVG, from which every plot is drawn.

use super::escape::markup;

const WIDTH: f64 = 440.0;
const TOP: f64 = 24.0;
const RIGHT: f64 = 18.0;
const BOTTOM: f64 = 42.0;
const INK: &str = "#1a1a1a";
/// About the width of a letter, since nothing here can measure text.
const LETTER: f64 = 6.8;
const LONGEST_LABEL: usize = 24;
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] =
    ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"];

pub(super) fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOURS.len()]
}

/// The least of 1, 2 and 5 times a power of ten that is at least `rough`.
pub(super) fn round_step(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|it| it * power).find(|&it| it >= rough).unwrap_or(10.0 * power)
}

/// A range that is finite and not empty, whatever the ends are.
pub(super) fn range([low, high]: [f64; 2]) -> [f64; 2] {
    match high - low {
        width if width.is_normal() && width > 0.0 => [low, high],
        _ if low.abs() < 1e12 => [low, low + 1.0],
        _ => [0.0, 1.0],
    }
}

fn ticks([low, high]: [f64; 2]) -> impl Iterator<Item = (f64, String)> {
    let step = round_step((high - low) / 7.0);
    let decimals = (-step.log10().floor()).clamp(0.0, 12.0) as usize;
    (0..9)
        .map(move |index| ((low / step).ceil() + f64::from(index)) * step)
        .filter(move |&value| value <= high + 1e-6 * step)
        .map(move |value| (value, format!("{value:.decimals$}")))
}

fn shortened(label: &str) -> String {
    let end = label.char_indices().nth(LONGEST_LABEL).map_or(label.len(), |(at, _)| at);
    super::excerpt(label, end)
}

/// Marks are placed in the data's units.
pub(super) struct Canvas {
    x: [f64; 2],
    y: [f64; 2],
    left: f64,
    height: f64,
    svg: String,
}

impl Canvas {
    /// Two numeric axes, each with its label.
    pub(super) fn new(x: (&str, [f64; 2]), y: (&str, [f64; 2])) -> Self {
        let mut canvas = Self::with_x_axis(x, range(y.1), 64.0, 270.0);
        for (value, label) in ticks(canvas.y) {
            let at = canvas.pixel([0.0, value])[1];
            canvas.stroke(&[[canvas.left - 4.0, at], [canvas.left, at]], INK, 1.0);
            canvas.write([canvas.left - 7.0, at + 4.0], "text-anchor=\"end\"", &label);
        }
        let middle = (TOP + canvas.height - BOTTOM) / 2.0;
        canvas.write([-middle, 12.0], "text-anchor=\"middle\" transform=\"rotate(-90)\"", y.0);
        canvas
    }

    /// A numeric axis, and named rows from the top down. Row `n` is centred on `y = n`.
    pub(super) fn with_rows(x: (&str, [f64; 2]), names: &[&str], row_height: f64) -> Self {
        let names: Vec<_> = names.iter().map(|name| shortened(name)).collect();
        let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let (left, rows) = ((LETTER * longest as f64 + 12.0).max(64.0), names.len().max(1) as f64);
        let height = TOP + BOTTOM + rows * row_height;
        let mut canvas = Self::with_x_axis(x, [rows - 0.5, -0.5], left, height);
        for (row, name) in names.iter().enumerate() {
            let at = canvas.pixel([0.0, row as f64])[1];
            canvas.write([left - 7.0, at + 4.0], "text-anchor=\"end\"", name);
        }
        canvas
    }

    fn with_x_axis((label, x): (&str, [f64; 2]), y: [f64; 2], left: f64, height: f64) -> Self {
        let mut canvas = Self { x: range(x), y, left, height, svg: String::new() };
        let (floor, centred) = (height - BOTTOM, "text-anchor=\"middle\"");
        for (value, label) in ticks(canvas.x) {
            let at = canvas.pixel([value, 0.0])[0];
            canvas.stroke(&[[at, TOP], [at, floor]], "#e8e8e8", 1.0);
            canvas.stroke(&[[at, floor], [at, floor + 4.0]], INK, 1.0);
            canvas.write([at, floor + 17.0], centred, &label);
        }
        canvas.write([(left + WIDTH - RIGHT) / 2.0, floor + 35.0], centred, label);
        canvas
    }

    fn pixel(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let share = |value: f64, [low, high]: [f64; 2]| (value - low) / (high - low);
        [
            self.left + share(x, self.x) * (WIDTH - RIGHT - self.left),
            self.height - BOTTOM - share(y, self.y) * (self.height - BOTTOM - TOP),
        ]
    }

    fn write(&mut self, [x, y]: [f64; 2], attributes: &str, text: &str) {
        self.svg +=
            &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{}</text>", markup(text));
    }

    fn shape(&mut self, pixels: &[[f64; 2]], attributes: &str) {
        let points: Vec<_> = pixels.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        self.svg += &format!("<polyline points=\"{}\" {attributes}/>", points.join(" "));
    }

    fn stroke(&mut self, pixels: &[[f64; 2]], colour: &str, width: f64) {
        self.shape(pixels, &format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\""));
    }

    pub(super) fn line(&mut self, points: &[[f64; 2]], colour: &str, width: f64) {
        self.stroke(&Vec::from_iter(points.iter().map(|&point| self.pixel(point))), colour, width);
    }

    pub(super) fn rectangle(&mut self, x: [f64; 2], y: [f64; 2], colour: &str, opacity: f64) {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| self.pixel([x[i], y[j]]));
        self.shape(&corners, &format!("fill=\"{colour}\" fill-opacity=\"{opacity}\""));
    }

    /// Names each series above the plot, on as many lines as they need.
    pub(super) fn legend<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        let (mut x, mut y) = (self.left + 8.0, 10.0);
        for (series, name) in names.map(shortened).enumerate() {
            let width = 34.0 + LETTER * name.chars().count() as f64;
            if x + width > WIDTH {
                (x, y) = (self.left + 8.0, y + 14.0);
            }
            self.stroke(&[[x, y], [x + 16.0, y]], colour(series), 3.0);
            self.write([x + 21.0, y + 4.0], "text-anchor=\"start\"", &name);
            x += width;
        }
    }

    pub(super) fn finish(mut self, description: &str) -> String {
        let (height, floor) = (self.height, self.height - BOTTOM);
        self.stroke(&[[self.left, TOP], [self.left, floor], [WIDTH - RIGHT, floor]], INK, 1.0);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" aria-label=\"{}\" fill=\"{INK}\" \
             font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\">{}</svg>",
            markup(description),
            self.svg
        )
    }
}
