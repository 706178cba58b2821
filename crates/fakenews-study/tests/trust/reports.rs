use fakenews_data::{Article, Dataset};
use fakenews_study::audit::Audit;
use fakenews_study::report::{Distribution, Figure, Table};

use crate::noise;

#[test]
fn what_users_wrote_stays_text() {
    let hostile = "</svg><script>alert(\"x\")</script>\u{1b}[2J";
    let row = |row: usize| {
        let text = format!(
            "{} {}",
            if row.is_multiple_of(2) { "<img src=x> zorblax" } else { "" },
            noise(row)
        );
        let label = if row.is_multiple_of(2) { hostile } else { "real" };
        (Article::from(text).with_metadata(hostile, label), label)
    };
    let audit = Audit::of(&(0..80).map(row).collect::<Dataset>()).unwrap();
    let html = audit.page().to_html();
    assert!(html.contains("&lt;script&gt;") && html.contains("&lt;img src=x&gt;"));
    assert!(!html.contains("<script") && !html.contains("<img") && !html.contains("alert(\""));
    assert_eq!(html.matches("<svg").count(), html.matches("</svg>").count());
    assert!(!html.contains('\u{1b}') && !audit.to_string().contains('\u{1b}'));
}

#[test]
fn quartiles_are_numpys() {
    // numpy.quantile([1, 2, 4, 8, 16, 32], [0, 0.25, 0.5, 0.75, 1])
    let distribution = Distribution::new("", [32.0, 1.0, f64::NAN, 4.0, 2.0, 16.0, 8.0]).unwrap();
    assert_eq!((distribution.quartiles, distribution.mean), ([1.0, 2.5, 6.0, 14.0, 32.0], 10.5));
    assert_eq!(Distribution::new("", []), None);
}

#[test]
fn plots_of_nothing_or_of_one_value_are_finite() {
    let constant = [Distribution::new("a", [3.0; 5]).unwrap()];
    for series in [&constant[..], &[]] {
        let bars = Figure::bars("", "", &[("a", 0.0, 0)][..series.len()]);
        for figure in [Figure::histogram("", "", series), Figure::box_plot("", "", series), bars] {
            assert!(!figure.svg().contains("NaN") && !figure.svg().contains("inf"));
        }
    }
}

#[test]
fn tables_set_numbers_to_the_right() {
    let mut table = Table::new(["Name", "Rows", "Note"]);
    table.row(["é", "7"]);
    table.row(["b", "12", "x\ny", "dropped"]);
    assert_eq!(table.to_string(), "Name  Rows  Note\né        7\nb       12  x y");
}
