//! Pages of text, tables and plots, as plain text or as one self-contained HTML file.
//!
//! Every string is escaped where it is written, so an article's text stays text.
//!
//! ```
//! use fakenews_study::report::{Figure, Page, Table};
//!
//! let mut table = Table::new(["Class", "Rows"]);
//! table.row(["<fake>", "12"]);
//! let mut page = Page::new("Classes");
//! page.table(table).figures([Figure::bars("Rows by class", "rows", &[("<fake>", 12.0, 0)])]);
//! assert!(page.to_html().contains("&lt;fake&gt;"));
//! assert!(page.to_string().contains("<fake>    12"));
//! ```

mod canvas;
mod distribution;
mod escape;
mod figure;
mod page;
mod table;

pub use self::distribution::Distribution;
pub use self::figure::Figure;
pub use self::page::Page;
pub use self::table::Table;

/// A share as a percentage with one decimal.
pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// The start of a text, marked if it was cut.
pub(crate) fn excerpt(text: &str, bytes: usize) -> String {
    let end = text.floor_char_boundary(bytes);
    [&text[..end], if end < text.len() { "…" } else { "" }].concat()
}
