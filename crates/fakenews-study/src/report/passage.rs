//! An article with its evidence highlighted.

use fakenews_data::Article;
use fakenews_detector::{Explanation, Field};

use super::escape::{markup, plain};
use super::svg::{COLOURS, Pen, Svg, WIDTH, is_wide};
use super::{Figure, excerpt};

const MOST_BYTES: usize = 3000;
/// Weaker words are left plain, as a share of the strongest one's weight.
const FAINTEST: f64 = 0.05;
/// The SVG is set in a font of fixed width, so that a highlight's place is known.
const CELL: f64 = 7.8;
const LINE: f64 = 19.0;
const MARGIN: f64 = 6.0;

/// Text with its strength, from -1 to 1.
type Piece = (String, f64);

fn highlight(strength: f64) -> Option<(&'static str, f64)> {
    let colour = COLOURS[if strength > 0.0 { 4 } else { 5 }];
    (strength.abs() >= FAINTEST).then(|| (colour, 0.12 + 0.78 * strength.abs()))
}

/// The pieces of the title, the body and each comment, until the room is used up.
fn paragraphs(article: &Article, explanation: &Explanation) -> Vec<Vec<Piece>> {
    let mut evidence: Vec<_> = explanation.evidence.iter().collect();
    evidence.sort_by_key(|span| span.start);
    let strongest = evidence.iter().map(|span| span.weight.abs()).fold(1e-12, f64::max);
    let comments = article.comments.iter().zip(0..);
    let texts = [(Field::Title, None, &article.title), (Field::Body, None, &article.body)]
        .into_iter()
        .chain(comments.map(|(text, index)| (Field::Comments, Some(index), text)));
    let (mut paragraphs, mut room) = (Vec::new(), MOST_BYTES);
    for (field, comment, text) in texts.filter(|(.., text)| !text.trim().is_empty()) {
        let (shown, mut pieces, mut done) = (excerpt(text, room), Vec::new(), 0);
        for span in evidence.iter().filter(|span| (span.field, span.comment) == (field, comment)) {
            let Some(before) = shown.get(done..span.start) else { continue };
            let Some(marked) = shown.get(span.start..span.end) else { continue };
            pieces.extend([(plain(before), 0.0), (plain(marked), span.weight / strongest)]);
            done = span.end;
        }
        pieces.push((plain(&shown[done..]), 0.0));
        paragraphs.push(pieces);
        let Some(rest) = room.checked_sub(text.len()) else { break };
        room = rest;
    }
    paragraphs
}

fn html(paragraphs: &[Vec<Piece>]) -> String {
    let piece = |(text, strength): &Piece| match highlight(*strength) {
        None => markup(text),
        Some((colour, opacity)) => {
            let class = if *strength < 0.0 { " class=\"against\"" } else { "" };
            let (alpha, text) = ((255.0 * opacity) as u8, markup(text));
            format!("<mark{class} style=\"background:{colour}{alpha:02x}\">{text}</mark>")
        }
    };
    let paragraph = |pieces: &Vec<Piece>| {
        format!("<p dir=\"auto\">{}</p>", pieces.iter().map(piece).collect::<String>())
    };
    paragraphs.iter().map(paragraph).collect()
}

fn cells(letters: &[(char, f64)]) -> usize {
    letters.iter().map(|&(letter, _)| 1 + usize::from(is_wide(letter))).sum()
}

/// Breaks lines at spaces, and within a word that is longer than half a line.
fn wrapped(letters: &[(char, f64)]) -> Vec<Vec<(char, f64)>> {
    let columns = ((WIDTH - 2.0 * MARGIN) / CELL) as usize;
    let words = letters.split_inclusive(|&(letter, _)| letter == ' ');
    let mut lines: Vec<Vec<_>> = Vec::new();
    for word in words.flat_map(|word| word.chunks(columns / 2)) {
        match lines.last_mut().filter(|line| cells(line) + cells(word) <= columns) {
            Some(line) => line.extend(word),
            None => lines.push(word.to_vec()),
        }
    }
    lines
}

fn svg(paragraphs: &[Vec<Piece>], description: &str) -> String {
    let (mut svg, mut top) = (Svg::default(), MARGIN);
    for pieces in paragraphs {
        let letters =
            pieces.iter().flat_map(|(text, strength)| text.chars().map(|it| (it, *strength)));
        for line in wrapped(&letters.collect::<Vec<_>>()) {
            let mut left = MARGIN;
            for run in line.chunk_by(|a, b| a.1 == b.1) {
                let (right, floor) = (left + CELL * cells(run) as f64, top + LINE - 2.0);
                if let Some((colour, opacity)) = highlight(run[0].1) {
                    svg.rectangle([left, right], [top + 1.0, floor], colour, opacity);
                }
                if run[0].1 <= -FAINTEST {
                    svg.line(&[[left, floor], [right, floor]], Pen::solid(COLOURS[1], 1.5));
                }
                let attributes = format!(
                    "font-family=\"Menlo, Consolas, DejaVu Sans Mono, monospace\" \
                     xml:space=\"preserve\" textLength=\"{:.1}\"",
                    right - left
                );
                let text: String = run.iter().map(|letter| letter.0).collect();
                svg.text([left, top + LINE / 2.0], &attributes, &text);
                left = right;
            }
            top += LINE;
        }
        top += MARGIN;
    }
    svg.finish(top, description)
}

impl Figure {
    /// The first 3,000 bytes of an article. Words that speak for the verdict's label are orange,
    /// and those against it are blue and underlined; the stronger a word, the deeper its colour.
    pub fn evidence(
        caption: impl Into<String>,
        article: &Article,
        explanation: &Explanation,
    ) -> Self {
        let (caption, paragraphs) = (caption.into(), paragraphs(article, explanation));
        Self { svg: svg(&paragraphs, &caption), html: Some(html(&paragraphs)), caption }
    }
}
