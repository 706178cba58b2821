use super::Figure;
use super::svg::{END, FONT, INK, MIDDLE, Pen, START, Svg, WIDTH, corners, fitted, widest};

const TOP: f64 = 10.0;
/// The room for the colour bar.
const RIGHT: f64 = 62.0;
const LONGEST_LABEL: f64 = 120.0;
const SMALLEST_FONT: f64 = 8.0;

/// A square table of shaded cells, for [`Figure::heat_map`].
#[derive(Clone, Debug, PartialEq)]
pub struct HeatMap<'a> {
    /// What the rows stand for, and what the columns do.
    pub axes: [&'a str; 2],
    /// The name of each row, and of the column in the same place.
    pub names: &'a [String],
    /// Row by row, each cell's shade from 0 to 1 and its text. An empty cell is white.
    pub cells: Vec<Vec<Option<(f64, String)>>>,
}

/// From nearly white to dark blue, which only ever gets darker.
fn shade(share: f64) -> String {
    let (light, middle, dark) = ([247.0, 251.0, 255.0], [107.0, 174.0, 214.0], [8.0, 48.0, 107.0]);
    let at = 2.0 * share.clamp(0.0, 1.0);
    let (from, to, at) = if at < 1.0 { (light, middle, at) } else { (middle, dark, at - 1.0) };
    let [red, green, blue] = [0, 1, 2].map(|it| (from[it] + at * (to[it] - from[it])) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Figure {
    /// Shaded cells beside a scale from 0 to 100%. Texts are left out where the cells are too small
    /// for them, and so are some names where there are dozens.
    pub fn heat_map(caption: impl Into<String>, map: &HeatMap<'_>) -> Self {
        let names: Vec<_> = map.names.iter().map(|name| fitted(name, LONGEST_LABEL)).collect();
        let (count, longest) = (names.len().max(1), widest(&names));
        let left = (longest + 32.0).max(56.0);
        let width = (WIDTH - RIGHT - left) / count as f64;
        let height = width.min(220.0 / count as f64).max(width.min(FONT + 3.0));
        let (right, floor) = (WIDTH - RIGHT, TOP + height * count as f64);
        let span = |start: f64, size: f64, index: usize| {
            [0, 1].map(|end| start + size * (index + end) as f64)
        };

        let mut svg = Svg::default();
        let texts = map.cells.iter().flatten().flatten().map(|cell| cell.1.clone());
        let has_texts = height >= FONT && widest(&texts.collect::<Vec<_>>()) + 2.0 <= width;
        for (row, cells) in map.cells.iter().enumerate().take(count) {
            for (column, cell) in cells.iter().enumerate().take(count) {
                let Some((share, text)) = cell else { continue };
                let (x, y) = (span(left, width, column), span(TOP, height, row));
                svg.rectangle(x, y, &shade(*share), 1.0);
                if has_texts {
                    let ink = if *share > 0.66 { "#fff" } else { INK };
                    let middle = [x[0] + width / 2.0, y[0] + height / 2.0];
                    svg.text(middle, &format!("{MIDDLE} fill=\"{ink}\""), text);
                }
            }
        }
        svg.line(&corners([left, right], [TOP, floor]), Pen::solid(INK, 1.0));

        let (degrees, depth) = match width {
            _ if longest + 6.0 <= width => (0, FONT),
            20.0.. => (45, 0.71 * longest + 8.0),
            _ => (90, longest),
        };
        let font = height.clamp(SMALLEST_FONT, FONT);
        let at_end = format!("{END} font-size=\"{font:.1}\"");
        for (index, name) in names.iter().enumerate().step_by((font / height).ceil() as usize) {
            let middle = index as f64 + 0.5;
            // Text is placed as if it had the usual size.
            let lift = 0.35 * (FONT - font);
            svg.text([left - 7.0, TOP + height * middle - lift], &at_end, name);
            match degrees {
                0 => svg.text([left + width * middle, floor + 13.0], MIDDLE, name),
                _ => svg.turned_text(
                    [left + width * middle - lift, floor + 8.0],
                    degrees,
                    &at_end,
                    name,
                ),
            }
        }
        let [rows, columns] = map.axes.map(|label| fitted(label, floor));
        svg.turned_text([10.0, (TOP + floor) / 2.0], 90, MIDDLE, &rows);
        svg.text([(left + right) / 2.0, floor + depth + 20.0], MIDDLE, &columns);
        scale(&mut svg, right + 10.0, floor);
        let caption = caption.into();
        Self { svg: svg.finish(floor + depth + 31.0, &caption), caption, html: None }
    }
}

fn scale(svg: &mut Svg, x: f64, floor: f64) {
    let at = |share: f64| floor - share * (floor - TOP);
    for step in 0..40 {
        // Each reaches to the top and lies on the one before, so that no seams show.
        let share = f64::from(step) / 40.0;
        svg.rectangle([x, x + 10.0], [at(share), TOP], &shade(share + 1.0 / 80.0), 1.0);
    }
    svg.line(&corners([x, x + 10.0], [TOP, floor]), Pen::solid(INK, 0.6));
    for share in [0.0, 0.5, 1.0] {
        svg.text([x + 14.0, at(share)], START, &format!("{}%", 100.0 * share));
    }
}
