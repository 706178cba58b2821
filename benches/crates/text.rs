use anyhow::Result;
use fakenews::text::english::tag;
use fakenews::text::{Cleaning, Stemming, Tokenizer, sentences};

use crate::{Group, input};

pub(crate) fn run(group: &mut Group<'_>) -> Result<()> {
    let (data, tokenizer) = (input::unseen(), Tokenizer::default());
    let (article, bodies) = (&data.articles()[0], input::bodies(&data));
    group.time("tokenize-headline", || tokenizer.tokenize(&article.title));
    group.time("tokenize-article", || tokenizer.tokenize(&article.body));
    group.time("tokenize-200-articles", || tokenizer.tokenize_all(&bodies));
    let stemmer = Tokenizer::new(Cleaning { stemming: Stemming::Porter, ..Cleaning::default() });
    group.time("stem-article", || stemmer.tokenize(&article.body));
    let tokens = tokenizer.tokenize(&article.body)?;
    let words: Vec<_> = tokens.texts().collect();
    group.time_plain("tag-article", || tag(&words));
    group.time_plain("sentences-article", || sentences(&article.body).count());
    Ok(())
}
