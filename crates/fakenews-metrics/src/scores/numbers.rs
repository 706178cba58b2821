//! Numbers as spreadsheets write them.

use crate::check::LARGEST_VALUE;

/// The value of a cell, which may have a decimal comma or a percent sign.
pub(super) fn parse(cell: &str) -> Option<f64> {
    cell.parse().ok().or_else(|| {
        let plain = cell.replace(',', ".").replace('\u{2212}', "-");
        // Moving the point in the text makes 91.2% the very same number as 0.912.
        let percent = plain.strip_suffix('%').map(|digits| format!("{}e-2", digits.trim_end()));
        percent.unwrap_or(plain).parse().ok()
    })
}

pub(super) fn is_number(cell: &str) -> bool {
    parse(cell).is_some()
}

/// Whether a cell starts with a number that is not whole, as `0.91` and `0.91 ± 0.02` do.
pub(super) fn starts_with_fraction(cell: &str) -> bool {
    let start = || cell.split([' ', '±', '(', '*']).next().and_then(parse);
    parse(cell).or_else(start).is_some_and(|value| value.fract() != 0.0)
}

/// The ways of writing numbers that occur among a table's scores, which settle doubtful cells.
#[derive(Default)]
pub(super) struct Notation {
    point: bool,
    comma: bool,
    certain_decimal_comma: bool,
    percent: bool,
}

impl Notation {
    pub(super) fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        cells.filter(|cell| is_number(cell)).fold(Self::default(), |seen, cell| Self {
            point: seen.point || cell.contains('.'),
            comma: seen.comma || cell.contains(','),
            certain_decimal_comma: seen.certain_decimal_comma
                || (cell.contains(',') && !may_group_thousands(cell, ',')),
            percent: seen.percent || cell.ends_with('%'),
        })
    }

    /// The cell's score, or what is wrong with it.
    pub(super) fn score(&self, cell: &str) -> Result<f64, &'static str> {
        let value =
            parse(cell).ok_or("is not a number; below the header, write plain scores only")?;
        if value.is_nan() || value.abs() > LARGEST_VALUE {
            Err("is not a finite number of at most 1e100; correct it, or remove that run")
        } else if (may_group_thousands(cell, ',') && (self.point || !self.certain_decimal_comma))
            || (may_group_thousands(cell, '.') && self.comma)
        {
            Err("may have decimals or thousands; write all scores with a decimal point, ungrouped")
        } else if self.percent && !cell.ends_with('%') && value.abs() > 1.0 {
            Err("has no percent sign, while other scores do; write them all one way")
        } else {
            Ok(value)
        }
    }
}

/// Whether a number has the shape of `1,234`.
fn may_group_thousands(cell: &str, mark: char) -> bool {
    cell.trim_start_matches(['-', '+', '\u{2212}']).split_once(mark).is_some_and(|(head, tail)| {
        let three_digits = tail.len() == 3 && tail.bytes().all(|byte| byte.is_ascii_digit());
        three_digits && (1..=3).contains(&head.len()) && !head.starts_with('0')
    })
}
