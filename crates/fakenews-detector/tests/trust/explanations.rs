use fakenews_data::{Article, Dataset};
use fakenews_detector::{Explanation, Field, Recipe, compare_style};

use crate::Outcome;
use crate::articles::{offline_recipes, separable, small};
use crate::topics::{HOME, news};

fn assert_spans_are_original(article: &Article, explanation: &Explanation) {
    for span in &explanation.evidence {
        let part = match (span.field, span.comment) {
            (Field::Comments, Some(comment)) => &article.comments[comment],
            (Field::Title, None) => &article.title,
            _ => &article.body,
        };
        assert_eq!(part[span.start..span.end], span.text);
    }
    assert!(explanation.evidence.is_sorted_by(|left, right| left.weight >= right.weight));
}

#[test]
fn every_recipe_points_at_the_words_that_mark_the_class() -> Outcome {
    let data = separable(200, 2, 1);
    for recipe in offline_recipes() {
        let detector = recipe.fit(&data)?;
        let mut found = 0;
        for (article, _) in separable(6, 2, 2).iter() {
            let explanation = detector.explain(article)?;
            assert_eq!(explanation.verdict, detector.predict(article)?);
            assert_spans_are_original(article, &explanation);
            let first = explanation.evidence.first().map_or("", |span| &span.text);
            found += usize::from(["miracle", "shocking", "council", "budget"].contains(&first));
        }
        // A tree needs only one class's marker, and knows the other by its absence.
        assert!(found >= 3, "{}: {found}", recipe.name);
        assert!(detector.explain("")?.evidence.is_empty());
    }
    Ok(())
}

#[test]
fn linear_weights_leave_only_the_intercept_whatever_the_fields() -> Outcome {
    use Field::{Body, Comments, Title};
    let with_comments = |article: &Article| article.clone().with_comments(["", &article.title]);
    let data = news(200, HOME, 1).map_articles(with_comments);
    let articles = [
        Article::new("<b>HOAX</b> &amp; ﬁ common1", "A hоax\u{200b}, «study» 研究 hoax! Hoax."),
        Article::new("", "hoax  hoax common2").with_comments(["", "study?", "hoax hoax"]),
        Article::new("hoax hoax", " "),
        Article::new("study common3", "study study https://t.co/study"),
    ];
    for fields in [&[Title, Body, Comments][..], &[Title], &[Body], &[Body, Comments]] {
        let detector = small("fast").fields(fields.to_vec()).mask(["common1"]).fit(&data)?;
        let mut intercepts = Vec::new();
        for (article, explanation) in articles.iter().zip(detector.explain_all(&articles)?) {
            assert_spans_are_original(article, &explanation);
            assert!(
                explanation.exact && explanation.evidence.iter().all(|it| it.text != "common1")
            );
            let sign = if explanation.verdict.label() == "fake" { 1.0 } else { -1.0 };
            let mut hoaxes = explanation.evidence.iter().filter(|span| span.text == "hoax");
            assert!(hoaxes.all(|span| sign * span.weight > 0.0), "{explanation:?}");
            intercepts.push(sign * explanation.rest);
        }
        assert!(intercepts.iter().all(|it| (it - intercepts[0]).abs() < 1e-3), "{intercepts:?}");
    }
    Ok(())
}

#[test]
fn a_disguised_word_is_found_in_its_own_field_and_spelling() -> Outcome {
    let recipe = small("logistic").fields([Field::Title, Field::Body, Field::Comments]);
    let article = Article::new("çity", "river").with_comments(["bridge", "é «SАTIRE» garden"]);
    let explanation = recipe.fit(&separable(150, 3, 1))?.explain(&article)?;
    let first = &explanation.evidence[0];
    assert_eq!(explanation.verdict.label(), "class 2");
    assert_eq!((first.text.as_str(), first.comment, first.start), ("«SАTIRE»", Some(1), 3));
    Ok(())
}

#[test]
fn occlusion_finds_one_word_in_thousands_and_fusion_adds_the_members() -> Outcome {
    let filler = |words: std::ops::Range<usize>| words.map(|word| format!("w{word}x "));
    let text: String =
        filler(0..3000).chain(["miracle ".into()]).chain(filler(3000..5000)).collect();
    let (data, forest) = (separable(200, 2, 1), small("random-forest"));
    for recipe in [forest.clone(), forest.fused_with(small("logistic"))] {
        let explanation = recipe.fit(&data)?.explain(&text)?;
        assert!(!explanation.exact);
        let strongest = explanation.clone().strongest(1);
        assert_eq!(strongest.evidence[0].text, "miracle");
        let total = |it: &Explanation| {
            let cues = it.cues.iter().map(|cue| cue.weight);
            it.rest + it.evidence.iter().map(|span| span.weight).chain(cues).sum::<f64>()
        };
        let probability = explanation.verdict.probability();
        let log_odds = (probability / (1.0 - probability)).ln();
        assert!([&explanation, &strongest].iter().all(|it| (total(it) - log_odds).abs() < 1e-6));
    }
    Ok(())
}

#[test]
fn the_telling_features_are_the_planted_ones_and_deleting_them_matters() -> Outcome {
    for name in ["logistic", "random-forest"] {
        let detector = small(name).fit(&news(400, HOME, 1))?;
        let attribution = detector.attribution(&news(40, HOME, 2))?;
        assert_eq!(attribution.telling_words.0["fake"][0].feature, "hoax");
        assert_eq!(attribution.telling_words.0["real"][0].feature, "study");
        assert!(attribution.deletion.highest > 2.0 * attribution.deletion.random, "{name}");
    }
    let features = small("logistic").fit(&separable(100, 2, 1))?.telling_features(2);
    let mut found: Vec<_> = features.0["class 1"].iter().map(|it| it.feature.as_str()).collect();
    found.sort_unstable();
    assert_eq!(found, ["budget", "council"]);
    Ok(())
}

fn moods(rows: usize) -> Dataset {
    let row = |row: usize| {
        let filler = (0..3 + row % 9).map(|word| format!("w{row}x{word} ")).collect::<String>();
        let fake = format!("The worst horrible disaster {filler}definitely {row}.");
        [(fake, "fake"), (format!("The new bridge {filler}may possibly open {row}."), "real")]
    };
    Dataset::from_pairs((0..rows).flat_map(row))
}

#[test]
fn weight_on_negative_words_is_told_apart_by_class() -> Outcome {
    let attribution = Recipe::named("fast")?.fit(&moods(40))?.attribution(&moods(20))?;
    let shares = &attribution.weight_by_sentiment;
    let negative = shares.measure("negative").ok_or("no such measure")?;
    assert!(negative.means[0] > Some(0.3) && negative.means[1] == Some(0.0), "{shares}");
    assert!(negative.adjusted_p < 1e-6 && negative.adjusted_p >= negative.p);
    let total: f64 = shares.measures.iter().filter_map(|measure| measure.means[0]).sum();
    assert!((total - 1.0).abs() < 1e-9);
    Ok(())
}

#[test]
fn style_cues_are_compared_as_scipy_compares_them() -> Outcome {
    let style = compare_style(&moods(20))?;
    for (name, sign) in [("body.certainty", 1.0), ("body.superlatives", 1.0), ("body.hedges", -1.0)]
    {
        let measure = style.measure(name).ok_or(name)?;
        assert!(measure.adjusted_p < 0.001 && measure.effect.is_some_and(|d| sign * d > 1.0));
    }

    let word_length_p = |groups: &[[usize; 3]]| -> Result<f64, Box<dyn std::error::Error>> {
        let rows = groups
            .iter()
            .zip(["a", "b", "c"])
            .flat_map(|(lengths, class)| lengths.map(|length| ("x".repeat(length), class)));
        let style = compare_style(&Dataset::from_pairs(rows))?;
        Ok(style.measure("body.word-length").ok_or("no such measure")?.p)
    };
    // scipy.stats.ttest_ind(equal_var=False) and f_oneway of these lengths.
    assert!((word_length_p(&[[2, 3, 4], [4, 7, 10]])? - 0.136554).abs() < 1e-6);
    assert!((word_length_p(&[[2, 3, 4], [4, 7, 10], [5, 6, 7]])? - 0.096282).abs() < 1e-6);
    Ok(())
}
