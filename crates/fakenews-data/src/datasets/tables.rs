//! The benchmarks that come as CSV or TSV files.

use std::path::Path;
use std::sync::Arc;

use super::Part;
use super::folder::{Codes, Folder, chain, decode, edited, note};
use crate::read::{self, Items, Request};
use crate::{ReadError, ReadOptions};

type Opened = Result<Items<'static>, ReadError>;

const LIAR_COLUMNS: [&str; 14] = [
    "id",
    "label",
    "statement",
    "subjects",
    "speaker",
    "job",
    "state",
    "party",
    "barely_true_count",
    "false_count",
    "half_true_count",
    "mostly_true_count",
    "pants_fire_count",
    "context",
];
const LIAR_TWO: Codes = &[
    ("pants-fire", "fake"),
    ("false", "fake"),
    ("barely-true", "fake"),
    ("half-true", "real"),
    ("mostly-true", "real"),
    ("true", "real"),
];
const FAKEDDIT_TWO: Codes = &[("0", "fake"), ("1", "real")];
const FAKEDDIT_THREE: Codes = &[("0", "real"), ("1", "fake-true-text"), ("2", "fake-false-text")];
const FAKEDDIT_SIX: Codes = &[
    ("0", "true"),
    ("1", "satire"),
    ("2", "false-connection"),
    ("3", "imposter"),
    ("4", "manipulated"),
    ("5", "misleading"),
];
// The set's description says the reverse, but its rows with 0 are the news agencies' articles.
const WELFAKE: Codes = &[("0", "real"), ("1", "fake")];

pub(super) fn isot(folder: &Folder) -> Opened {
    file_for_each_class(folder, ["Fake.csv", "True.csv"], &folder.options)
}

pub(super) fn fakenewsnet(folder: &Folder, sites: &[&'static str]) -> Opened {
    let inner = folder.child(&["dataset"])?;
    let folder = inner.as_ref().unwrap_or(folder);
    let mut options = folder.options.clone();
    options.title_column.get_or_insert_with(|| "title".into());
    let site = |&site: &&'static str| {
        let names = [format!("{site}_fake.csv"), format!("{site}_real.csv")];
        Ok(tagged(file_for_each_class(folder, [&names[0], &names[1]], &options)?, "site", site))
    };
    sites.iter().map(site).collect::<Result<_, _>>().map(chain)
}

pub(super) fn buzzfeed(folder: &Folder) -> Opened {
    let names = ["BuzzFeed_fake_news_content.csv", "BuzzFeed_real_news_content.csv"];
    if folder.find(&names).is_none() {
        // The table reader explains why the Facebook file is of no use.
        let facebook = folder.find(&["facebook-fact-check.csv"]);
        facebook.map(|path| read::file(path, &Request::labelled(&folder.options))).transpose()?;
        return Err(folder.lacks(&format!("the Webis XML files, or {}", names.join(" and "))));
    }
    Ok(edited(file_for_each_class(folder, names, &folder.options)?, |row| {
        // The dates are MongoDB's, as in {'$date': 1474243200000}.
        if let Some(date) = row.article.metadata.remove("publish_date") {
            let date = date.trim_start_matches("{'$date': ").trim_end_matches('}');
            row.article.metadata.insert("publish_date", date);
        }
        Ok(())
    }))
}

pub(super) fn welfake(folder: &Folder) -> Opened {
    let path = if folder.path.is_file() {
        &folder.path
    } else {
        folder.require(&["WELFake_Dataset.csv"])?
    };
    Ok(edited(read::file(path, &Request::labelled(&folder.options))?, |row| decode(row, WELFAKE)))
}

pub(super) fn covid(folder: &Folder, part: Option<Part>) -> Opened {
    let names: [&[&str]; 3] = [
        &["Constraint_Train.csv", "Constraint_English_Train.csv"],
        &["Constraint_Val.csv", "Constraint_English_Val.csv"],
        &["english_test_with_labels.csv"],
    ];
    parts(folder, names, part, |path| read::file(path, &Request::labelled(&folder.options)))
}

pub(super) fn liar(folder: &Folder, classes: usize, part: Option<Part>) -> Opened {
    // Statements open quotes that they never close.
    let request = Request::labelled(&folder.options.clone().quoting(false));
    let names: [&[&str]; 3] = [&["train.tsv"], &["valid.tsv"], &["test.tsv"]];
    let items =
        parts(folder, names, part, |path| read::without_header(path, &LIAR_COLUMNS, &request))?;
    Ok(edited(items, move |row| {
        let rating = row.label.clone();
        decode(row, LIAR_TWO)?;
        if classes == 6 {
            row.label = rating;
        }
        Ok(())
    }))
}

pub(super) fn fakeddit(folder: &Folder, classes: usize, part: Option<Part>) -> Opened {
    let codes = match classes {
        2 => FAKEDDIT_TWO,
        3 => FAKEDDIT_THREE,
        _ => FAKEDDIT_SIX,
    };
    let mut options = folder.options.clone().label_column(format!("{classes}_way_label"));
    let reads_clean_title = options.text_column.is_none() && options.title_column.is_none();
    options.text_column.get_or_insert_with(|| "clean_title".into());
    let names: [&[&str]; 3] = [
        &["multimodal_train.tsv", "all_train.tsv", "train.tsv"],
        &["multimodal_validate.tsv", "all_validate.tsv", "validate.tsv"],
        &["multimodal_test_public.tsv", "all_test_public.tsv", "test_public.tsv"],
    ];
    let items = parts(folder, names, part, |path| read::file(path, &Request::labelled(&options)))?;
    Ok(edited(items, move |row| {
        let article = &mut row.article;
        // `title` is the same text before cleaning, with tags that name the subreddit.
        if reads_clean_title && !article.title.is_empty() {
            article.metadata.insert("title", std::mem::take(&mut article.title));
        }
        for other in ["2_way_label", "3_way_label", "6_way_label"] {
            article.metadata.remove(other);
        }
        decode(row, codes)
    }))
}

/// The file of fake articles, then the file of real ones.
fn file_for_each_class(folder: &Folder, names: [&str; 2], options: &ReadOptions) -> Opened {
    let class = |(name, class): (&str, &'static str)| {
        let items = read::file(folder.require(&[name])?, &Request::unlabelled(options))?;
        Ok(edited(items, move |row| {
            row.label = Some(class.to_owned());
            Ok(())
        }))
    };
    names.into_iter().zip(["fake", "real"]).map(class).collect::<Result<_, _>>().map(chain)
}

/// The chosen part, or every part that is there. `names` has the possible files of each.
fn parts(
    folder: &Folder,
    names: [&[&str]; 3],
    chosen: Option<Part>,
    open: impl Fn(&Path) -> Opened,
) -> Opened {
    let open_part =
        |part: Part| Ok(tagged(open(folder.require(names[part as usize])?)?, "part", part.name()));
    match chosen {
        Some(part) => open_part(part),
        None if folder.path.is_file() => open(&folder.path),
        None if folder.find(&names.concat()).is_none() => {
            Err(folder.lacks(&names.map(|names| names[0]).join(", ")))
        }
        None => {
            let present = |part: Part| match folder.find(names[part as usize]) {
                Some(_) => open_part(part),
                None => Ok(note(format!("{} has no {} part", folder.path.display(), part.name()))),
            };
            Part::ALL.into_iter().map(present).collect::<Result<_, _>>().map(chain)
        }
    }
}

pub(super) fn tagged(items: Items<'static>, name: &str, value: &'static str) -> Items<'static> {
    let name: Arc<str> = name.into();
    edited(items, move |row| {
        row.article.metadata.insert(name.clone(), value);
        Ok(())
    })
}
