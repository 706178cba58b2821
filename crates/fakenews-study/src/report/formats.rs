//! A table in the formats that other programs read.

use serde_json::{Value, json};

use super::escape::{latex, markdown, markdown_block, spreadsheet};
use super::{NO_VALUE, Table};

/// About how many letters fit across an article's page in LaTeX.
const LINE: usize = 76;
/// In a table that is wider, a column with more letters than this is broken into lines.
const LONGEST_CELL: usize = 18;

impl Table {
    /// A GitHub-flavoured Markdown table, under its caption.
    pub fn to_markdown(&self) -> String {
        let line = |cells: &Vec<String>| {
            format!(
                "|{}\n",
                cells.iter().map(|it| format!(" {} |", markdown(it))).collect::<String>()
            )
        };
        let rule = self.numeric_columns().into_iter().map(|it| if it { "--:|" } else { "---|" });
        let (rule, body): (String, String) = (rule.collect(), self.rows.iter().map(line).collect());
        let table = format!("{}|{rule}\n{body}", line(&self.header));
        match self.caption.as_str() {
            "" => table,
            caption => format!("{}\n\n{table}", markdown_block(caption)),
        }
    }

    /// A LaTeX `table` that needs no package. Text outside the Latin alphabet needs an engine and
    /// a font that have its letters.
    pub fn to_latex(&self) -> String {
        let numeric = self.numeric_columns();
        let line = |cells: &[String], numeric: &[bool]| {
            let cell = |(column, cell): (usize, &String)| match numeric.get(column) {
                Some(true) => latex(cell).replace('-', "$-$"),
                _ => latex(cell),
            };
            format!("{} \\\\\n", cells.iter().enumerate().map(cell).collect::<Vec<_>>().join(" & "))
        };
        let caption = match latex(&self.caption) {
            caption if caption.is_empty() => caption,
            caption => format!("\\caption{{{caption}}}\n"),
        };
        format!(
            "\\begin{{table}}\n\\centering\\footnotesize\\setlength{{\\tabcolsep}}{{4pt}}\n{caption}\
             \\begin{{tabular}}{{{}}}\n\\hline\n{}\\hline\n{}\\hline\n\\end{{tabular}}\n\\end{{table}}\n",
            self.latex_columns(&numeric),
            line(&self.header, &[]),
            self.rows.iter().map(|row| line(row, &numeric)).collect::<String>(),
        )
    }

    fn latex_columns(&self, numeric: &[bool]) -> String {
        let widths = self.widths();
        let is_wide = widths.iter().map(|width| width + 2).sum::<usize>() > LINE;
        let is_broken = |width: usize| is_wide && width > LONGEST_CELL;
        let taken: usize = widths.iter().map(|&it| if is_broken(it) { 2 } else { it + 2 }).sum();
        let broken = widths.iter().filter(|&&width| is_broken(width)).count();
        let share = (LINE.saturating_sub(taken) as f64 / (LINE * broken) as f64).max(0.12);
        let columns = widths.iter().zip(numeric).map(|(&width, is_numeric)| match is_numeric {
            _ if is_broken(width) => format!("p{{{share:.2}\\linewidth}}"),
            true => "r".into(),
            false => "l".into(),
        });
        columns.collect()
    }

    /// The header and the rows as CSV. A cell that a spreadsheet would take for a formula gets a
    /// leading apostrophe.
    pub fn to_csv(&self) -> String {
        let line = |cells: &Vec<String>| {
            // Quoted whenever it is no number, since some spreadsheets split at `;` or a space too.
            let cell = |cell: &String| match spreadsheet(cell) {
                number if number.parse().is_ok_and(f64::is_finite) => number,
                text => format!("\"{}\"", text.replace('"', "\"\"")),
            };
            cells.iter().map(cell).collect::<Vec<_>>().join(",") + "\n"
        };
        [&self.header].into_iter().chain(&self.rows).map(line).collect()
    }

    /// `{"caption", "columns", "rows"}`. In a column of numbers, cells are numbers or null.
    pub fn to_json(&self) -> String {
        let numeric = self.numeric_columns();
        let cell = |(cell, &is_numeric): (&String, &bool)| match cell.parse() {
            Ok(number) if is_numeric => Value::Number(number),
            _ if is_numeric && cell == NO_VALUE => Value::Null,
            _ => cell.as_str().into(),
        };
        let rows =
            self.rows.iter().map(|row| row.iter().zip(&numeric).map(cell).collect::<Value>());
        let rows: Value = rows.collect();
        format!("{}\n", json!({"caption": self.caption, "columns": self.header, "rows": rows}))
    }
}
