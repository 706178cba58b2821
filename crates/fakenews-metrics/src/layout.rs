//! Plain-text tables, for the `Display` implementations.

use std::fmt;

/// Rows of cells, shown in aligned columns: the first to the left, the others to the right.
#[derive(Default)]
pub(crate) struct Grid(Vec<Vec<String>>);

impl Grid {
    pub(crate) fn with_header<S: AsRef<str>>(
        label: &str,
        cells: impl IntoIterator<Item = S>,
    ) -> Self {
        let mut grid = Self::default();
        grid.row(label, cells);
        grid
    }

    pub(crate) fn row<S: AsRef<str>>(&mut self, label: &str, cells: impl IntoIterator<Item = S>) {
        let cells = cells.into_iter().map(|cell| one_line(cell.as_ref()));
        self.0.push(std::iter::once(one_line(label)).chain(cells).collect());
    }
}

/// Names come from users' files, and a line break in one would tear the table.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut widths = vec![0; self.0.iter().map(Vec::len).max().unwrap_or(0)];
        for row in &self.0 {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.chars().count().max(*width);
            }
        }
        for (index, row) in self.0.iter().enumerate() {
            let mut line = String::new();
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - cell.chars().count());
                line.extend(if column == 0 {
                    [cell, &padding, ""]
                } else {
                    ["  ", &padding, cell]
                });
            }
            write!(formatter, "{}{}", if index == 0 { "" } else { "\n" }, line.trim_end())?;
        }
        Ok(())
    }
}

/// Four decimals, or four significant digits where decimals would hide the value; a dash for none.
pub(crate) fn number(value: impl Into<Option<f64>>) -> String {
    match value.into() {
        None => "-".to_owned(),
        Some(value) if value == 0.0 || (1e-3..1e9).contains(&value.abs()) => format!("{value:.4}"),
        Some(value) => format!("{value:.3e}"),
    }
}

/// A test's statistic, for which `None` stands for infinity.
pub(crate) fn statistic(value: Option<f64>) -> String {
    value.map_or_else(|| "unbounded".to_owned(), number)
}
