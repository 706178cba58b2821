//! Files that could pass for something that they are not.

use fakenews_data::{Dataset, ReadOptions, Rows};

fn read(text: &str) -> Result<Dataset, String> {
    Dataset::from_reader(text.as_bytes(), &ReadOptions::default())
        .map_err(|error| error.to_string())
}

#[test]
fn an_unquoted_comma_before_an_empty_last_column_is_an_error() {
    for text in [
        "text,label,notes\nCalm day,real,\nShocking, doctors hate it,fake,\n",
        "label,text,url\nreal,Calm day,\nfake,Shocking, doctors hate it,\n",
    ] {
        assert!(read(text).unwrap_err().contains("line 3"), "{text}");
    }
}

#[test]
fn a_stray_pair_of_quotes_in_a_tsv_does_not_swallow_rows() {
    let text = "text\tlabel\n\"We will win\tfake\nCalm day\treal\nA hoax\"\tfake\nLast\treal\n";
    assert!(read(text).unwrap_err().contains("line 2"));
    assert_eq!(
        Dataset::from_reader(text.as_bytes(), &ReadOptions::default().quoting(false))
            .unwrap()
            .len(),
        4
    );
    assert_eq!(read("text\tlabel\n\"Two\nlines\"\tfake\n").unwrap().len(), 1);
}

#[test]
fn a_text_in_a_single_column_is_not_taken_for_the_header() {
    for text in [
        "headline\nCalm day\nMayor resigns\nNews | Storm hits coast\n",
        "tweet\nCalm day\nMayor resigns\nNews, finally: storm passes\n",
        "text\nCalm day\nMayor resigns\nFake, news\n",
    ] {
        let rows = Rows::from_reader(text.as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!(rows.map(Result::unwrap).count(), 3, "{text}");
    }
}

#[test]
fn a_category_is_not_the_label_beside_a_column_that_sounds_like_one() {
    let message = read("text,category,is_real\nCalm day,sport,yes\n").unwrap_err();
    assert!(message.contains("category") && message.contains("is_real"), "{message}");
    assert_eq!(read("id,text,category\n1,Calm day,true\n").unwrap().classes(), ["true"]);
}
