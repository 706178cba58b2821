use anyhow::Result;
use fakenews::data::{Dataset, Groups, KFold, Likeness, ReadOptions};

use crate::{Group, input};

pub(crate) fn run(group: &mut Group<'_>) -> Result<()> {
    let data = input::training();
    let rows = data.iter().map(|(it, label)| format!("\"{}\",\"{}\",{label}\n", it.title, it.body));
    let file = "title,text,label\n".to_owned() + &rows.collect::<String>();
    group.time("read-1000-articles", || {
        Dataset::from_reader(file.as_bytes(), &ReadOptions::default())
    });
    group.time_plain("near-duplicates-1000-articles", || {
        Groups::of_duplicates(data.articles(), Likeness::Near)
    });
    let titles = input::articles(20_000, 0, "titles");
    group.time_plain("near-duplicates-20000-titles", || {
        Groups::of_duplicates(titles.articles(), Likeness::Near)
    });
    group.time("five-folds-1000-articles", || data.split(KFold::new(5)));
    Ok(())
}
