//! The built-in recipes. `docs/recipes.md` says which settings are the papers' and which are ours.

mod baselines;
mod ours;
mod papers;

use fakenews_neural::{Architecture, Regions};

pub(super) use self::ours::hybrid;
use self::papers::{paper_003, published};
use crate::{EncoderMember, Recipe};

type Preset = (&'static str, fn() -> Recipe);

pub(super) const ALL: &[Preset] = &[
    ("hybrid", hybrid),
    ("fast", || Recipe::new("", [ours::fast()])),
    ("best", ours::best),
    ("lstm-cgpnn", || papers::paper_000(None)),
    ("multi-region", || papers::paper_000(Some(Regions::default()))),
    ("tfidf-ann", papers::tfidf_ann),
    ("tfidf-cnn", papers::tfidf_cnn),
    ("tfidf-lstm", papers::tfidf_lstm),
    ("decision-tree", papers::decision_tree),
    ("svm-rbf", papers::svm_rbf),
    ("lstm", papers::paper_002),
    ("logistic", || published(paper_003(papers::logistic_grid()))),
    ("random-forest", || published(paper_003(papers::forest_grid()))),
    ("svm-linear", || published(paper_003(papers::svm_grid()))),
    ("bert", || published(EncoderMember::default())),
    ("bert-fusion", papers::bert_fusion),
    ("stacked-lstm", || papers::paper_004_network(Architecture::stacked_lstm())),
    ("cnn", || papers::paper_004_network(Architecture::cnn())),
    ("adaboost", papers::adaboost),
    ("naive-bayes", baselines::naive_bayes),
    ("passive-aggressive", baselines::passive_aggressive),
    ("bilstm", baselines::bilstm),
    ("cnn-lstm", baselines::cnn_lstm),
    ("ngram-bag", baselines::ngram_bag),
];
