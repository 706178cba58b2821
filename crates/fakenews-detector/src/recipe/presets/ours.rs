//! The recipes whose settings we chose, on validation data.

use fakenews_classical::{Classifier, LinearSvm};
use fakenews_features::cues::Cues;
use fakenews_features::{TermFrequency, TfIdf, VocabularySettings};
use fakenews_neural::{Architecture, GaussianSettings, LayerSettings, Pooling, Training};

use crate::{
    ClassicalMember, EncoderMember, Member, NetworkInput, NetworkMember, Ngrams, Recipe, Scope,
    Words,
};

pub(super) fn fast() -> ClassicalMember {
    let svm = |c| {
        let plain = LinearSvm { c, tolerance: 0.01, calibrate: false, ..LinearSvm::default() };
        Classifier::LinearSvm(LinearSvm { bayes_power: 0.5, ..plain })
    };
    let block = |scope, weight, tfidf: TfIdf, most| Ngrams {
        scope,
        weight,
        ..TfIdf { tf: TermFrequency::Sublinear, max_features: Some(most), ..tfidf }.into()
    };
    ClassicalMember {
        ngrams: vec![
            block(Scope::All, 1.0, TfIdf::words(1, 2).with_min_df(2), 200_000),
            block(Scope::All, 1.0, TfIdf::characters(2, 5).with_min_df(3), 150_000),
            block(Scope::Title, 0.5, TfIdf::words(1, 2).with_min_df(2), 50_000),
        ],
        max_weights: Some(800_000),
        cues: Some(Cues::default()),
        classifiers: [0.03, 0.2, 1.5].map(svm).into(),
        ..ClassicalMember::default()
    }
}

pub(in crate::recipe) fn hybrid() -> Recipe {
    let layers = vec![
        LayerSettings::Lstm { units: 32, peepholes: true, bidirectional: true },
        LayerSettings::Dropout { rate: 0.2 },
        LayerSettings::convolution(&[1, 3], 32),
    ];
    let mut architecture =
        Architecture::new(32, layers, Pooling::Gaussian(GaussianSettings::default()));
    (architecture.embedding.dropout, architecture.embedding.step_dropout) = (0.3, 0.2);
    architecture.head.dropout = 0.2;
    let vocabulary = VocabularySettings { max_words: 20_000, min_count: 2 };
    let network = NetworkMember {
        input: NetworkInput::Words(Words {
            vocabulary,
            max_tokens: 256,
            subword_rows: 16_384,
            ..Words::default()
        }),
        architecture,
        training: Training {
            learning_rate: 2e-3,
            batch_size: 32,
            max_epochs: 15,
            patience: 2,
            l2: 0.0,
            weight_decay: 0.01,
            averaging_epochs: 1.0,
            ..Training::default()
        },
        ..NetworkMember::default()
    };
    Recipe::new("", [Member::from(network), fast().into()])
}

pub(super) fn best() -> Recipe {
    let mut recipe = hybrid();
    recipe.members.insert(0, EncoderMember::default().into());
    recipe
}
