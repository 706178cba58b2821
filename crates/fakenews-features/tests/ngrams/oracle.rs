//! Agreement with scikit-learn on the cases that `oracle.py` stored.

use fakenews_core::{Monitor, SparseMatrix};
use fakenews_features::{
    Analyzer, DocumentLimit, Hashing, Idf, Norm, Relevance, Strings, TermFrequency, TfIdf,
};
use fakenews_text::{Cleaning, Tokenizer};
use serde::Deserialize;

use crate::{entries, terms};

#[derive(Deserialize)]
struct Oracle {
    train: Vec<String>,
    labels: Vec<usize>,
    test: Vec<String>,
    tfidf: Vec<Case>,
    hashing: Vec<Case>,
    chi_squared: Vec<f64>,
    mutual_information: Vec<f64>,
}

#[derive(Deserialize)]
struct Case {
    options: serde_json::Value,
    #[serde(default)]
    terms: Vec<String>,
    rows: Vec<Vec<(usize, f64)>>,
}

impl Case {
    fn option<T: for<'a> Deserialize<'a>>(&self, name: &str, default: T) -> T {
        self.options.get(name).map_or(default, |value| T::deserialize(value).unwrap())
    }

    fn norm(&self) -> Norm {
        self.option("norm", Some(Norm::L2)).unwrap_or(Norm::None)
    }

    fn tokenizer(&self) -> Tokenizer {
        Tokenizer::new(Cleaning {
            lowercase: self.option("lowercase", true),
            strip_accents: self.options.get("strip_accents").is_some(),
            extra_stop_words: self.option("stop_words", Vec::new()),
            ..Cleaning::scikit_learn()
        })
    }

    fn tfidf(&self) -> TfIdf {
        TfIdf {
            analyzer: self.option("analyzer", Analyzer::Word),
            ngram_range: self.option("ngram_range", (1, 1)),
            min_df: self.option("min_df", DocumentLimit::Count(1)),
            max_df: self.option("max_df", DocumentLimit::Share(1.0)),
            max_features: self.option("max_features", None),
            tf: match (self.option("binary", false), self.option("sublinear_tf", false)) {
                (true, _) => TermFrequency::Binary,
                (_, true) => TermFrequency::Sublinear,
                _ => TermFrequency::Count,
            },
            idf: match (self.option("use_idf", true), self.option("smooth_idf", true)) {
                (false, _) => Idf::None,
                (_, false) => Idf::Unsmoothed,
                _ => Idf::Smooth,
            },
            norm: self.norm(),
        }
    }

    /// Checks the first rows of the case.
    fn assert_matches(&self, matrix: &SparseMatrix, rows: usize) {
        assert_eq!(matrix.row_count(), rows);
        for (found, expected) in entries(matrix).iter().zip(&self.rows) {
            let agree = |(found, expected): (&(usize, f32), &(usize, f64))| {
                found.0 == expected.0 && (f64::from(found.1) - expected.1).abs() < 1e-6
            };
            let same = found.len() == expected.len() && found.iter().zip(expected).all(agree);
            assert!(same, "{}: {found:?} is not {expected:?}", self.options);
        }
    }
}

fn oracle() -> (Oracle, Vec<String>) {
    let oracle: Oracle = serde_json::from_str(include_str!("oracle.json")).unwrap();
    let all = [&oracle.train[..], &oracle.test[..]].concat();
    (oracle, all)
}

#[test]
fn tfidf_has_the_same_terms_and_values() {
    let ((oracle, all), monitor) = (oracle(), &Monitor::default());
    for case in &oracle.tfidf {
        let tokenizer = case.tokenizer();
        let train = Strings::new(&tokenizer, &oracle.train);
        let (vectorizer, matrix) = case.tfidf().fit_transform(train, monitor).unwrap();
        assert_eq!(terms(&vectorizer), case.terms, "{}", case.options);
        case.assert_matches(&matrix, oracle.train.len());
        let matrix = vectorizer.transform(Strings::new(&tokenizer, &all), monitor).unwrap();
        case.assert_matches(&matrix, all.len());
    }
}

#[test]
fn hashing_has_the_same_columns_and_values() {
    let (oracle, all) = oracle();
    for case in &oracle.hashing {
        let settings = Hashing {
            analyzer: case.option("analyzer", Analyzer::Word),
            ngram_range: case.option("ngram_range", (1, 1)),
            columns: case.option("n_features", 1 << 20),
            alternate_sign: case.option("alternate_sign", true),
            binary: case.option("binary", false),
            norm: case.norm(),
        };
        let (vectorizer, tokens) =
            (settings.build().unwrap(), case.tokenizer().tokenize_all(&all).unwrap());
        case.assert_matches(
            &vectorizer.transform(&tokens, &Monitor::default()).unwrap(),
            all.len(),
        );
        case.assert_matches(&vectorizer.transform_one(&tokens[0]), 1);
    }
}

#[test]
fn relevance_has_the_same_scores() {
    let (oracle, _) = oracle();
    let tokens = Tokenizer::new(Cleaning::scikit_learn()).tokenize_all(&oracle.train).unwrap();
    let (_, matrix) = TfIdf::default().fit_transform(&tokens, &Monitor::default()).unwrap();
    for (relevance, expected) in [
        (Relevance::ChiSquared, oracle.chi_squared),
        (Relevance::MutualInformation, oracle.mutual_information),
    ] {
        let scores = relevance.scores(&matrix, &oracle.labels).unwrap();
        assert_eq!(scores.len(), expected.len());
        for (score, expected) in scores.iter().zip(expected) {
            assert!((score - expected).abs() < 1e-6, "{relevance:?}: {score} is not {expected}");
        }
    }
}
