//! What every recipe must do.

use fakenews_data::Article;
use fakenews_detector::{Detector, Error, Recipe};

use crate::articles::{offline_recipes, on_threads, separable};

/// Checks one recipe on a task of this many classes.
pub(crate) fn conform(recipe: &Recipe, classes: usize) -> Result<(), Error> {
    let (train, test, name) =
        (separable(30 * classes + 240, classes, 1), separable(60, classes, 2), &recipe.name);
    let detector = on_threads(2, || recipe.fit(&train))?;
    let accuracy = detector.evaluate(&test)?.accuracy;
    assert!(accuracy >= 0.9, "{name} with {classes} classes: accuracy {accuracy}");

    let long = Article::from("the harbour budget and the miracle garden were late. ".repeat(45));
    let mut articles =
        vec![Article::from("mayor denies report"), long, Article::default(), "word".into()];
    articles.extend(test.iter().take(8).map(|(article, _)| article.clone()));
    let verdicts = detector.predict_all(&articles)?;
    for (article, batched) in articles.iter().zip(&verdicts) {
        assert_eq!(batched.probabilities().len(), classes);
        assert!((batched.probabilities().iter().sum::<f64>() - 1.0).abs() < 1e-9, "{name}");
        let alone = detector.predict(article)?;
        let mut pairs = alone.probabilities().iter().zip(batched.probabilities());
        assert!(
            pairs.all(|(alone, batched)| (alone - batched).abs() < 1e-5),
            "{name}: a batch changed a verdict"
        );
    }

    let bytes = detector.to_bytes()?;
    assert!(
        Detector::from_bytes(&bytes)?.predict_all(&articles)? == verdicts,
        "{name}: loading changed a verdict"
    );
    assert!(
        on_threads(1, || recipe.fit(&train))?.to_bytes()? == bytes,
        "{name}: the same seed gave another file"
    );
    Ok(())
}

#[test]
fn every_recipe_with_two_classes() -> Result<(), Error> {
    offline_recipes().try_for_each(|recipe| conform(&recipe, 2))
}

#[test]
fn every_recipe_with_six_classes() -> Result<(), Error> {
    offline_recipes().try_for_each(|recipe| conform(&recipe, 6))
}

#[test]
fn any_recipes_fuse() -> Result<(), Error> {
    conform(&Recipe::named("decision-tree")?.fused_with(Recipe::named("random-forest")?), 2)
}
