use std::collections::HashSet;

use fakenews_core::Seed;
use fakenews_data::{Article, Groups, Likeness, Overlap};
use rand::RngExt;

fn together(left: impl Into<Article>, right: impl Into<Article>, likeness: Likeness) -> bool {
    Groups::of_duplicates(&[left.into(), right.into()], likeness).count() == 1
}

#[test]
fn exact_duplicates_differ_only_in_form() {
    assert!(together(
        "Café “closes”, owner says",
        "CAFE\u{301}  \"closes\" owner says!",
        Likeness::Exact
    ));
    assert!(together(Article::new("Mayor", "resigns"), "Mayor resigns", Likeness::Exact));
    for (left, right) in [
        ("dog bites man", "man bites dog"),
        ("😀", "😡"),
        ("?", "!"),
        ("http://a.b/1", "http://a.b/2"),
    ] {
        assert!(!together(left, right, Likeness::Near), "{left}");
    }
    assert!(!together("same", "same", Likeness::Ignore));
}

#[test]
fn near_duplicates_are_reposts() {
    let body = "The council voted on Monday to close the old bridge";
    for (left, right) in [
        (
            Article::from("Bridge shut https://t.co/abc"),
            Article::from("Bridge shut https://t.co/xyz"),
        ),
        (body.into(), format!("RT: {body} (VIDEO)").into()),
        (
            Article::new("One headline that is rather long", body),
            Article::new("Quite another set of words here", body),
        ),
        (
            "市议会周一投票决定关闭旧桥并修建新桥".into(),
            "快讯市议会周一投票决定关闭旧桥并修建新桥".into(),
        ),
    ] {
        assert!(together(&left, &right, Likeness::Near), "{left:?}");
        assert!(!together(&left, &right, Likeness::Exact), "{left:?}");
    }
    assert!(!together(body, "The council voted on Friday to open a new school", Likeness::Near));
}

/// Pairs of texts of many lengths, the second an edit of the first, with their true similarity.
fn edited_pairs() -> (Vec<Article>, Vec<f64>) {
    let mut generator = Seed::new(1).generator();
    let (mut articles, mut similarities) = (Vec::new(), Vec::new());
    for pair in 0..2000 {
        let first: Vec<u32> =
            (0..[12, 40, 150, 600][pair % 4]).map(|_| generator.random_range(0..5000)).collect();
        let rate = generator.random_range(0.0..0.3);
        let second: Vec<_> = first
            .iter()
            .map(|&word| word + 5000 * u32::from(generator.random_bool(rate)))
            .collect();
        let [a, b] = [&first, &second].map(|words| words.windows(2).collect::<HashSet<_>>());
        similarities.push(a.intersection(&b).count() as f64 / a.union(&b).count() as f64);
        articles.extend([&first, &second].map(|words| Article::from(format!("{words:?}"))));
    }
    (articles, similarities)
}

#[test]
fn the_search_agrees_with_exact_jaccard_similarity_on_any_thread_count() {
    let (articles, similarities) = edited_pairs();
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Groups::of_duplicates(&articles, Likeness::Near))
    };
    let groups = on_threads(1);
    assert_eq!(groups, on_threads(4));
    assert!(groups.shared().iter().all(|rows| rows.len() == 2 && rows[0] / 2 == rows[1] / 2));
    let found = |range: std::ops::Range<f64>| {
        let pairs = groups
            .ids()
            .chunks(2)
            .zip(&similarities)
            .filter(|(_, similarity)| range.contains(similarity));
        let found: Vec<_> = pairs.map(|(ids, _)| ids[0] == ids[1]).collect();
        assert!(found.len() > 300);
        found.iter().filter(|&&found| found).count() as f64 / found.len() as f64
    };
    assert!(found(0.8..1.1) > 0.995);
    assert!(found(0.0..0.6) < 0.005);
}

#[test]
fn overlap_lists_only_groups_on_both_sides() {
    let left = ["a", "b", "b", "c", "c"].map(Article::from);
    let overlap = Overlap::between(&left, &["d", "d", "C"].map(Article::from), Likeness::Exact);
    assert_eq!(overlap.len(), 1);
    assert_eq!((&overlap[0].left[..], &overlap[0].right[..]), (&[3, 4][..], &[2][..]));
}
