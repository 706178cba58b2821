//! The models that the papers compare theirs with.

use fakenews_classical::{Classifier, NaiveBayes, NgramBag, PassiveAggressive};
use fakenews_features::TfIdf;
use fakenews_neural::{Architecture, LayerSettings, Pooling};
use fakenews_text::Cleaning;

use super::papers::{plain_network, published};
use crate::{ClassicalMember, Recipe};

pub(super) fn naive_bayes() -> Recipe {
    baseline(TfIdf::words(1, 1), Classifier::NaiveBayes(NaiveBayes::default()))
}

pub(super) fn passive_aggressive() -> Recipe {
    let settings = PassiveAggressive { calibrate: false, ..PassiveAggressive::default() };
    baseline(TfIdf::words(1, 1), Classifier::PassiveAggressive(settings))
}

pub(super) fn ngram_bag() -> Recipe {
    let counts = TfIdf { ngram_range: (1, 2), ..TfIdf::counts() };
    baseline(counts, Classifier::NgramBag(NgramBag::default()))
}

pub(super) fn bilstm() -> Recipe {
    baseline_network(vec![LayerSettings::Lstm { units: 64, peepholes: false, bidirectional: true }])
}

pub(super) fn cnn_lstm() -> Recipe {
    let (convolution, lstm) = (LayerSettings::convolution(&[5], 64), LayerSettings::lstm(64));
    baseline_network(vec![convolution, LayerSettings::MaxPool { width: 2 }, lstm])
}

fn baseline(terms: TfIdf, classifier: Classifier) -> Recipe {
    published(ClassicalMember {
        ngrams: vec![terms.into()],
        classifiers: vec![classifier],
        ..ClassicalMember::default()
    })
}

fn baseline_network(layers: Vec<LayerSettings>) -> Recipe {
    let mut member =
        plain_network(Cleaning::default(), Architecture::new(100, layers, Pooling::Last));
    member.training.patience = 3;
    published(member)
}
