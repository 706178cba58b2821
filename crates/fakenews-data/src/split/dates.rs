//! Reads a column of dates.

use chrono::{DateTime, NaiveDate, NaiveTime};

use super::SplitError;

// Two-digit years come first, since `%Y` would read "18" as the year 18. `%B` takes "Feb" too.
const PLAIN: [&str; 8] = [
    "%d-%B-%y",
    "%d-%B-%Y",
    "%d %B %y",
    "%d %B %Y",
    "%B %d, %y",
    "%B %d, %Y",
    "%B %d %Y",
    "%A, %B %d, %Y",
];
const YEAR_FIRST: [&str; 3] = ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d"];
const DAY_FIRST: [&str; 6] =
    ["%d/%m/%y", "%d/%m/%Y", "%d-%m-%y", "%d-%m-%Y", "%d.%m.%y", "%d.%m.%Y"];
const MONTH_FIRST: [&str; 6] =
    ["%m/%d/%y", "%m/%d/%Y", "%m-%d-%y", "%m-%d-%Y", "%m.%d.%y", "%m.%d.%Y"];
const ZONED: [&str; 3] =
    ["%Y-%m-%dT%H:%M:%S%.f%#z", "%Y-%m-%d %H:%M:%S%.f%#z", "%a %b %d %H:%M:%S %z %Y"];
const TIMES: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];

/// A number for each value that puts them in order of time; `None` where there is no date.
pub(super) fn moments(
    values: &[Option<&str>],
    format: Option<&str>,
) -> Result<Vec<Option<f64>>, SplitError> {
    let read = |parse: &dyn Fn(&str) -> Option<f64>| -> Vec<_> {
        values.iter().map(|value| parse(value.as_ref()?.trim())).collect()
    };
    if let Some(format) = format {
        return Ok(read(&|value| zoned(value, &[format]).or_else(|| calendar(value, &[format]))));
    }
    let day_first = read(&|value| calendar(value, &DAY_FIRST));
    let month_first = read(&|value| calendar(value, &MONTH_FIRST));
    let proves = |one: &[Option<f64>], other: &[Option<f64>]| {
        one.iter().zip(other).any(|(one, other)| one.is_some() && other.is_none())
    };
    let numeric = match (proves(&day_first, &month_first), proves(&month_first, &day_first)) {
        (true, false) => day_first,
        (false, true) => month_first,
        _ => match (0..values.len()).find(|&row| day_first[row] != month_first[row]) {
            Some(row) => {
                let value = values[row].unwrap_or_default().to_owned();
                return Err(SplitError::AmbiguousDate { row, value });
            }
            None => day_first,
        },
    };
    let dates: Vec<_> = read(&unambiguous).into_iter().zip(numeric).map(|(a, b)| a.or(b)).collect();
    // Years or serial numbers can be ordered among themselves, but beside dates only Unix times can.
    let least = if dates.iter().any(Option::is_some) { 1e8 } else { f64::MIN };
    let numbers = read(&|value| value.parse().ok().filter(|n: &f64| n.is_finite() && *n >= least));
    let seconds = |number: f64| if number > 1e11 && least > 0.0 { number / 1e3 } else { number };
    Ok(dates.into_iter().zip(numbers).map(|(date, number)| date.or(number.map(seconds))).collect())
}

fn unambiguous(value: &str) -> Option<f64> {
    let starts_with_year = value.bytes().take_while(u8::is_ascii_digit).count() == 4;
    let formats: &[&str] = if starts_with_year { &YEAR_FIRST } else { &PLAIN };
    calendar(value, formats)
        .or_else(|| zoned(value, &ZONED))
        .or_else(|| Some(DateTime::parse_from_rfc2822(value).ok()?.timestamp() as f64))
}

fn zoned(value: &str, formats: &[&str]) -> Option<f64> {
    let moment = formats.iter().find_map(|format| DateTime::parse_from_str(value, format).ok())?;
    Some(moment.timestamp() as f64)
}

/// A date in one of `formats`, perhaps followed by a time of day, taken as UTC.
fn calendar(value: &str, formats: &[&str]) -> Option<f64> {
    formats.iter().find_map(|format| {
        let moment = chrono::NaiveDateTime::parse_from_str(value, format).ok().or_else(|| {
            let (date, rest) = NaiveDate::parse_and_remainder(value, format).ok()?;
            if rest.is_empty() {
                return Some(date.and_time(NaiveTime::MIN));
            }
            let rest = rest.strip_prefix([' ', 'T', ','])?.trim_start();
            let time =
                TIMES.iter().find_map(|format| NaiveTime::parse_from_str(rest, format).ok())?;
            Some(date.and_time(time))
        })?;
        Some(moment.and_utc().timestamp() as f64)
    })
}
