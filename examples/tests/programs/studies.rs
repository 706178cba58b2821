//! `compare`, `reproduce`, and the other programs' reports.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;

use super::{SAMPLE, json_lines, program, run};

#[test]
fn compare_has_its_keys_and_reports() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let words = ["compare", SAMPLE, "--recipes", "naive-bayes,decision-tree", "--json"];
    let reports = ["--html", "c.html", "--markdown", "c.md", "--export", "out"];
    let compare = |more: &[&str]| json_lines(folder.path(), &[&words, more].concat());
    let found = &compare(&[&["--folds", "3", "--runs", "2"], &reports[..]].concat())?[0];
    assert_eq!(found["recipes"].as_array().map(Vec::len), Some(2));
    let first = &found["recipes"][0];
    assert_eq!(
        (&first["name"], first["accuracies"].as_array().map(Vec::len)),
        (&"naive-bayes".into(), Some(6))
    );
    for key in ["accuracy", "macro_f1", "train_seconds", "latency_ms", "file_bytes"] {
        assert!(first[key].as_f64() > Some(0.0), "{key}");
    }
    let tests = &found["tests"];
    assert!(
        tests["accuracy"]["corrected_t"][0]["p_holm"].is_f64() && tests["mcnemar"][0]["p"].is_f64()
    );
    for file in ["c.html", "c.md", "out/table-1.tex", "out/figure-1.svg"] {
        assert!(fs::read_to_string(folder.path().join(file))?.contains("naive-bayes"), "{file}");
    }
    assert_eq!(compare(&["--runs", "3"])?[0]["design"]["splits"]["holdout"], 0.2);
    assert_eq!(fs::read_dir(folder.path().join("cache/fakenews"))?.count(), 0);
    Ok(())
}

#[test]
fn a_killed_comparison_resumes_to_the_same_scores() -> Result<()> {
    let (folder, elsewhere) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let words = ["compare", SAMPLE, "--recipes", "naive-bayes", "--runs", "100", "--json"];
    let mut command = Command::new(program("compare")?);
    command.args(&words[1..]).env("XDG_CACHE_HOME", folder.path().join("cache"));
    let mut child = command.stdout(Stdio::null()).spawn()?;
    let saved = || {
        let fits = fs::read_dir(folder.path().join("cache/fakenews")).ok()?.next()?.ok()?;
        Some(fs::read_dir(fits.path()).ok()?.count())
    };
    while saved() < Some(4) && child.try_wait()?.is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill()?;
    assert!(!child.wait()?.success(), "it ended before it was killed");

    let resumed = run(folder.path(), &words)?;
    assert!(String::from_utf8(resumed.stderr)?.contains("fit(s) were taken from"));
    let resumed: Value = serde_json::from_slice(&resumed.stdout)?;
    let whole = &json_lines(elsewhere.path(), &words)?[0];
    assert!(resumed["tests"].is_object() && resumed["tests"] == whole["tests"]);
    assert_eq!(resumed["recipes"][0]["pooled"], whole["recipes"][0]["pooled"]);
    Ok(())
}

#[test]
fn reproduce_sets_claims_beside_measurements() -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::create_dir_all(folder.path().join("splits/isot"))?;
    fs::copy(SAMPLE, folder.path().join("splits/isot/train.tsv"))?;
    let words = [
        "reproduce",
        "stacked-lstm",
        "--data",
        ".",
        "--quick",
        "--epochs=1",
        "--json",
        "--markdown=r.md",
    ];
    let found = &json_lines(folder.path(), &words)?[0];
    let last = found["claims"].as_array().and_then(|claims| claims.last()).context("no claims")?;
    assert_eq!([&found["paper"], &last["claimed"]], ["004", "94.21"]);
    assert!(last["measured"].is_f64());
    assert!(
        fs::read_to_string(folder.path().join("r.md"))?.contains("| adaboost: accuracy | 94.22 | ")
    );
    Ok(())
}

#[test]
fn evaluate_predict_and_tune_write_pages() -> Result<()> {
    let folder = tempfile::tempdir()?;
    json_lines(folder.path(), &["train", SAMPLE, "--out=m.fnd", "--recipe=naive-bayes", "--json"])?;
    let pages: [(&[&str], &str); 3] = [
        (&["evaluate", "m.fnd", SAMPLE], "Confusion matrix"),
        (&["predict", "m.fnd", SAMPLE], "<mark"),
        (&["tune", SAMPLE, "--out=t.toml", "--recipe=naive-bayes", "--trials=3"], "best so far"),
    ];
    for (words, content) in pages {
        json_lines(folder.path(), &[words, &["--json", "--html=page.html"]].concat())?;
        assert!(fs::read_to_string(folder.path().join("page.html"))?.contains(content));
    }
    Ok(())
}

#[test]
fn a_report_that_cannot_be_made_is_refused_before_any_fit() -> Result<()> {
    let (folder, too_long) = (tempfile::tempdir()?, "x".repeat(300));
    let mut command = Command::new(program("compare")?);
    command.args([SAMPLE, "--recipes=naive-bayes", "--checkpoints=fits", "--html=c.html"]);
    let output = command.arg("--markdown").arg(&too_long).current_dir(folder.path()).output()?;
    assert!(!output.status.success() && String::from_utf8(output.stderr)?.contains(&too_long));
    assert_eq!(fs::read_dir(folder.path())?.count(), 0);
    Ok(())
}
