//! A table in the formats that other programs read.

use serde_json::{Value, json};

use super::escape::{latex, markdown, markdown_block, spreadsheet};
use super::{NO_VALUE, Table};

/// A column with longer cells than this is broken into lines in LaTeX.
const LONGEST_CELL: usize = 32;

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
        let is_long = |column: &usize| {
            self.rows.iter().any(|row| row[*column].chars().count() > LONGEST_CELL)
        };
        let share = 0.45 / (0..numeric.len()).filter(is_long).count() as f64;
        let columns = numeric.iter().enumerate().map(|(column, is_numeric)| match is_numeric {
            true => "r".to_owned(),
            false if is_long(&column) => format!("p{{{share:.2}\\linewidth}}"),
            false => "l".to_owned(),
        });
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
            columns.collect::<String>(),
            line(&self.header, &[]),
            self.rows.iter().map(|row| line(row, &numeric)).collect::<String>(),
        )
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
