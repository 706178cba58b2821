//! Shapes and text in pixels.

use super::escape::{markup, plain};

/// Set at a column's 8.5 cm, the text is 7 points high.
pub(super) const WIDTH: f64 = 440.0;
pub(super) const FONT: f64 = 13.0;
pub(super) const INK: &str = "#1a1a1a";
pub(super) const START: &str = "";
pub(super) const MIDDLE: &str = "text-anchor=\"middle\"";
pub(super) const END: &str = "text-anchor=\"end\"";
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
pub(super) const COLOURS: [&str; 7] =
    ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"];
/// Lines differ in their dashes too, for print in grey.
const DASHES: [&str; 4] = ["none", "7 3", "2 2.5", "8 2.5 2 2.5"];

/// How a line is drawn.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) colour: &'static str,
    dashes: &'static str,
    width: f64,
}

impl Pen {
    pub(super) const GUIDE: Self = Self { colour: "#8c8c8c", dashes: "3 3", width: 1.0 };

    pub(super) const fn solid(colour: &'static str, width: f64) -> Self {
        Self { colour, dashes: DASHES[0], width }
    }

    pub(super) fn of(series: usize) -> Self {
        Self { colour: colour(series), dashes: DASHES[series % DASHES.len()], width: 1.9 }
    }
}

pub(super) fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOURS.len()]
}

/// Whether a character is about as wide as it is high, as in Chinese.
pub(super) fn is_wide(character: char) -> bool {
    character >= '\u{2e80}'
}

/// A little more than Helvetica's width, since nothing here can measure text.
fn letter_width(letter: char) -> f64 {
    FONT * match letter {
        'i' | 'j' | 'l' | 't' | 'f' | 'r' | 'I' | ' ' | '.' | ',' | '-' | '(' | ')' => 0.33,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' | '—' => 0.98,
        _ if is_wide(letter) => 1.2,
        'a'..='z' | '0'..='9' => 0.57,
        _ => 0.73,
    }
}

pub(super) fn width_of(text: &str) -> f64 {
    text.chars().map(letter_width).sum()
}

pub(super) fn widest(labels: &[String]) -> f64 {
    labels.iter().map(|label| width_of(label)).fold(0.0, f64::max)
}

/// A label that fits in `room`. Its middle gives way, since like names tend to differ at an end.
pub(super) fn fitted(label: &str, room: f64) -> String {
    let label = plain(label);
    if width_of(&label) <= room {
        return label;
    }
    let bytes = |letters: &mut dyn Iterator<Item = char>| -> usize {
        let mut left = (room - letter_width('…')) / 2.0;
        let fits = |&letter: &char| {
            left -= letter_width(letter);
            left >= 0.0
        };
        letters.take_while(fits).map(char::len_utf8).sum()
    };
    let (head, tail) = (bytes(&mut label.chars()), bytes(&mut label.chars().rev()));
    format!("{}…{}", &label[..head], &label[label.len() - tail..])
}

#[derive(Default)]
pub(super) struct Svg(String);

impl Svg {
    /// `y` is the middle of the letters.
    pub(super) fn text(&mut self, [x, y]: [f64; 2], attributes: &str, text: &str) {
        let (y, text) = (y + 0.35 * FONT, markup(text));
        self.0 += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{text}</text>");
    }

    /// Text that rises at this angle.
    pub(super) fn turned_text(&mut self, [x, y]: [f64; 2], degrees: u8, anchor: &str, text: &str) {
        let attributes = format!("{anchor} transform=\"rotate(-{degrees} {x:.1} {y:.1})\"");
        self.text([x, y], &attributes, text);
    }

    fn shape(&mut self, pixels: &[[f64; 2]], attributes: &str) {
        let points: Vec<_> = pixels.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        self.0 += &format!("<polyline points=\"{}\" {attributes}/>", points.join(" "));
    }

    pub(super) fn line(&mut self, pixels: &[[f64; 2]], Pen { colour, dashes, width }: Pen) {
        let stroke = format!("stroke=\"{colour}\" stroke-width=\"{width}\"");
        self.shape(pixels, &format!("fill=\"none\" {stroke} stroke-dasharray=\"{dashes}\""));
    }

    pub(super) fn area(&mut self, pixels: &[[f64; 2]], colour: &str, opacity: f64) {
        self.shape(pixels, &format!("fill=\"{colour}\" fill-opacity=\"{opacity:.2}\""));
    }

    pub(super) fn rectangle(&mut self, x: [f64; 2], y: [f64; 2], colour: &str, opacity: f64) {
        self.area(&corners(x, y)[..4], colour, opacity);
    }

    pub(super) fn dot(&mut self, [x, y]: [f64; 2], radius: f64, colour: &str) {
        self.0 +=
            &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"{colour}\"/>");
    }

    pub(super) fn finish(self, height: f64, description: &str) -> String {
        let height = height.ceil();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" aria-label=\"{}\" fill=\"{INK}\" \
             font-family=\"Helvetica, Arial, sans-serif\" font-size=\"{FONT}\" \
             stroke-linejoin=\"round\"><rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>\
             {}</svg>",
            markup(description),
            self.0
        )
    }
}

/// A rectangle's outline, which ends where it began.
pub(super) fn corners(x: [f64; 2], y: [f64; 2]) -> [[f64; 2]; 5] {
    [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)].map(|(i, j)| [x[i], y[j]])
}
