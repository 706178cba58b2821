use anyhow::Result;
use fakenews::data::Article;
use fakenews::{Detector, Recipe};

use crate::{Group, input};

pub(crate) fn run(group: &mut Group<'_>) -> Result<()> {
    let (data, unseen, recipe) = (input::training(), input::unseen(), Recipe::named("fast")?);
    group.time("fit-fast", || recipe.fit(&data));
    let detector = recipe.fit(&data)?;
    let bytes = detector.to_bytes()?;
    group.time("save", || detector.to_bytes());
    group.time("load", || Detector::from_bytes(&bytes));
    let article = &*unseen.articles()[0];
    group.time("predict-headline", || detector.predict(Article::new(&article.title, "")));
    group.time("predict-article", || detector.predict(article));
    group.time("predict-200-articles", || detector.predict_all(unseen.articles()));
    group.time("explain-article", || detector.explain(article));
    group.time("evaluate-200-articles", || detector.evaluate(&unseen));
    Ok(())
}
