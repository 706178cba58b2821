use fakenews_metrics::{Resampling, ScoreTable, TableError};

use crate::oracle::fails_with;

const CLEAN: &str = "svm,tree\n0.912,0.871\n0.905,0.866\n0.921,0.88\n";

fn read(text: &str) -> Result<ScoreTable, TableError> {
    ScoreTable::from_reader(text.as_bytes(), &[])
}

/// The clean table with a column in front.
fn led_by(cells: [&str; 4]) -> String {
    cells.iter().zip(CLEAN.lines()).map(|(cell, line)| format!("{cell},{line}\n")).collect()
}

#[track_caller]
fn is_clean(table: Result<ScoreTable, TableError>, source: &str) {
    let table = table.unwrap_or_else(|error| panic!("{error}, in {source:?}"));
    assert_eq!(table.names, ["svm", "tree"], "{source:?}");
    assert_eq!(table.scores, [[0.912, 0.905, 0.921], [0.871, 0.866, 0.88]], "{source:?}");
}

#[test]
fn ways_of_saving_one_table_give_the_same_scores() {
    for text in [
        CLEAN.to_owned(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', "\t").replace('.', ","),
        CLEAN.replace('\n', ",\n\n , \n"),
        CLEAN.replace('\n', ",a remark\n"),
        "svm, \"tree\"\n\"0,912\",\"0,871\"\n\"0,905\",8.66e-1\n\"0,921\",\"0,88\"".to_owned(),
        "svm,tree\n91.2%,87.1 %\n90.5%,86.6%\n92.1%,88%".to_owned(),
        format!("Accuracy\n{CLEAN}"),
        format!("Accuracy, 3 runs\n\n{CLEAN}Source: our runs\n"),
        format!("Exported,2024-05-01\nRows,3\n\n{CLEAN}"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("```csv\n{CLEAN}```"),
        CLEAN.replace("0.866\n", "0.866\nsvm,tree\n"),
        led_by(["", "0", "1", "2"]),
        led_by(["Unnamed: 0", "0", "1", "2"]),
        led_by(["Run #", "1", "2", "3"]),
        led_by(["random_state", "42", "7", "2024"]),
        led_by(["Lauf", "1", "2", "3"]),
        led_by(["dataset", "isot", "liar", "2020"]),
        led_by(["", "first", "second", "third"]),
        led_by(["run", "1", "2", "3"]) + "Mean,0.913,0.872\nStd. dev.,0.008,0.007\n",
    ] {
        is_clean(read(&text), &text);
    }
    let utf16: Vec<_> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    is_clean(ScoreTable::from_reader(&utf16[..], &[]), "UTF-16");
}

#[test]
fn models_that_look_like_an_index_are_kept() {
    let names = |text| read(text).unwrap().names;
    assert_eq!(names("a,b,c\n1,1,11\n2,2,12\n3,3,13"), ["a", "b", "c"]);
    assert_eq!(names("random,k,svm\n50,70,91\n52,75,93\n49,71,90"), ["random", "k", "svm"]);
    assert_eq!(names("perfect,b\n1,0.9\n1,0.8\n1,0.7"), ["perfect", "b"]);
    assert_eq!(names("run,0.1,10\n1,0.9,0.8\n2,0.7,0.6"), ["0.1", "10"]);
    assert_eq!(names(",0,1\n0,0.9,0.8\n1,0.7,0.6"), ["0", "1"]);
}

#[test]
fn a_fold_column_switches_the_correction_on() {
    let table = read("repeat,fold,a,b\n1,1,.9,.8\n1,2,.7,.6\n2,1,.8,.8\n2,2,.9,.6").unwrap();
    assert_eq!(table.resampling, Resampling::Folds(2));
    assert_eq!(table.notes[0], "column \"repeat\" holds no scores, and was left out");
    assert_eq!(read(&led_by(["run", "1", "2", "3"])).unwrap().resampling, Resampling::Independent);
}

#[test]
fn naming_the_models_settles_a_doubtful_column() {
    let text = led_by(["size", "200", "400", "300"]);
    fails_with(read(&text), "\"size\" may hold run numbers or counts");
    let with =
        |names: [&str; 2]| ScoreTable::from_reader(text.as_bytes(), &names.map(String::from));
    is_clean(with(["svm", "tree"]), &text);
    fails_with(with(["svm", "forest"]), "no column is named \"forest\"");
}

#[test]
fn doubtful_and_damaged_tables_name_the_cause() {
    for (text, words) in [
        ("", "no row holds two or more scores"),
        ("svm,tree\n", "no row holds two or more scores"),
        ("0.9,0.8\n0.7,0.6\n0.5,0.4", "line 1 holds scores, but no row above"),
        ("n/a,0.8\n0.7,0.6\n0.5,0.4", "line 1 holds scores, but no row above"),
        ("svm,tree\n0,91,0,87\n0,92,0,88", "use semicolons"),
        ("a,b\n.9,.8\n.9,.7\n.9,.8,.5", "line 4 has a number in column 3"),
        ("a,a\n.9,.8\n.7,.6", "named \"a\""),
        ("a,b\r\n\r\n.9,.8\r\n\r\n.7,\r\n.5,.4", "line 5 has no score for \"b\""),
        ("a,b\nn/a,n/a\n.7,.6\n.5,.4", "line 2, column \"a\": \"n/a\" is not a number"),
        ("a,b\n\nfailed,0.8\n.7,.6\n.5,.4", "line 3, column \"a\": \"failed\""),
        ("a,b\n.9,.8\nNaN,.6", "\"NaN\" is not a finite number"),
        ("a,b,c\n.9,.8,0.7 ± 0.1\n.7,.6,0.8 ± 0.1", "column \"c\""),
        ("a;b\n1,234;987\n1,301;955", "\"1,234\" may have decimals or thousands"),
        ("a;b\n1.234;98,7\n1.301;95,5", "\"1.234\" may have decimals or thousands"),
        ("a,b\n91%,87\n92%,88%", "\"87\" has no percent sign"),
        ("a,b,note\n.9,.8,x\n.9,.7,\"odd\n.7,.6,y\n.5,.4,z", "line 3 opens a quote"),
        ("Lauf,a,b\n1,91,87\n2,90,85\n3,93,88", "\"Lauf\" may hold run numbers"),
        ("fold,a,b\n1.1,.9,.7\n1.2,.7,.5", "\"fold\" may hold run numbers"),
        ("Lauf,a,b\n1,.9,.7\n2,.7,.5\nMittel,.8,.6", "line 4 is not numbered"),
        ("run,a,b\n1,.9,.7\n2,.7,.5\n,.8,.6", "line 4 is not numbered"),
        ("a,b,mean\n.9,.7,.8\n.7,.5,.6", "\"mean\" may hold a summary"),
        ("model,r1,r2\nsvm,.9,.8\ntree,.7,.6", "lists models in rows"),
        ("run,svm\n1,.9\n2,.8", "found only [\"svm\"]"),
    ] {
        fails_with(read(text), words);
    }
    fails_with(ScoreTable::from_reader(&b"caf\xe9,b\n1,2"[..], &[]), "not UTF-8");
    fails_with(ScoreTable::from_reader(std::io::repeat(b'1'), &[]), "too large");
}
