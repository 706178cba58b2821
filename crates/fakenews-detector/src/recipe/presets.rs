//! The built-in recipes. `docs/recipes.md` says which settings are the papers' and which are ours.

use fakenews_classical::{
    AdaBoost, Classifier, Criterion as Impurity, DecisionTree, LinearSvm, Logistic, NaiveBayes,
    NgramBag, PassiveAggressive, RandomForest, RbfSvm,
};
use fakenews_data::Outliers;
use fakenews_features::cues::{Cues, Group};
use fakenews_features::{Norm, TermFrequency, TfIdf, VocabularySettings};
use fakenews_neural::{
    Activation, Architecture, Criterion, GaussianSettings, LayerSettings, Pooling, Regions,
    Schedule, Training,
};
use fakenews_text::Cleaning;

use crate::{
    ClassicalMember, EncoderMember, Field, Member, NetworkInput, NetworkMember, Ngrams, Recipe, Scope, Words,
};

type Preset = (&'static str, fn() -> Recipe);

pub(super) const ALL: &[Preset] = &[
    ("hybrid", hybrid),
    ("fast", || Recipe::new("", [fast()])),
    ("best", best),
    ("lstm-cgpnn", || paper_000(None)),
    ("multi-region", || paper_000(Some(Regions::default()))),
    ("tfidf-ann", tfidf_ann),
    ("tfidf-cnn", tfidf_cnn),
    ("tfidf-lstm", tfidf_lstm),
    ("decision-tree", || {
        paper_001_classical(Classifier::DecisionTree(DecisionTree {
            criterion: Impurity::Entropy,
            ..DecisionTree::default()
        }))
    }),
    ("svm-rbf", || {
        paper_001_classical(Classifier::RbfSvm(RbfSvm { calibrate: false, ..RbfSvm::default() }))
    }),
    ("lstm", paper_002),
    ("logistic", || published(paper_003(logistic_grid(&[1.0, 10.0, 100.0])))),
    ("random-forest", || published(paper_003(forest_grid()))),
    ("svm-linear", || published(paper_003(svm_grid()))),
    ("bert", || published(EncoderMember::default())),
    ("bert-fusion", bert_fusion),
    ("stacked-lstm", || paper_004_network(Architecture::stacked_lstm())),
    ("cnn", || paper_004_network(Architecture::cnn())),
    ("adaboost", adaboost),
    ("naive-bayes", || baseline(TfIdf::words(1, 1), Classifier::NaiveBayes(NaiveBayes::default()))),
    ("passive-aggressive", || {
        baseline(
            TfIdf::words(1, 1),
            Classifier::PassiveAggressive(PassiveAggressive {
                calibrate: false,
                ..PassiveAggressive::default()
            }),
        )
    }),
    ("bilstm", || {
        baseline_network(vec![LayerSettings::Lstm {
            units: 64,
            peepholes: false,
            bidirectional: true,
        }])
    }),
    ("cnn-lstm", || {
        baseline_network(vec![
            LayerSettings::convolution(&[5], 64),
            LayerSettings::MaxPool { width: 2 },
            LayerSettings::lstm(64),
        ])
    }),
    ("ngram-bag", || {
        baseline(
            TfIdf { ngram_range: (1, 2), ..TfIdf::counts() },
            Classifier::NgramBag(NgramBag::default()),
        )
    }),
];

fn logistic_grid(penalties: &[f64]) -> Vec<Classifier> {
    penalties.iter().map(|&c| Classifier::Logistic(Logistic { c, ..Logistic::default() })).collect()
}

fn svm_grid() -> Vec<Classifier> {
    [0.1, 1.0, 10.0]
        .map(|c| Classifier::LinearSvm(LinearSvm { c, calibrate: false, ..LinearSvm::default() }))
        .into()
}

fn forest_grid() -> Vec<Classifier> {
    [Some(30), None]
        .map(|max_depth| {
            Classifier::RandomForest(RandomForest { max_depth, ..RandomForest::default() })
        })
        .into()
}

fn fast() -> ClassicalMember {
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
        cues: Some(Cues::default()),
        classifiers: [0.03, 0.2, 1.5].map(svm).into(),
        ..ClassicalMember::default()
    }
}

pub(super) fn hybrid() -> Recipe {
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

fn best() -> Recipe {
    let mut recipe = hybrid();
    recipe.members.insert(0, EncoderMember::default().into());
    recipe
}

/// A published model chooses the likeliest class, and trains once beside one validation set.
fn published(member: impl Into<Member>) -> Recipe {
    let mut recipe = Recipe { tune_threshold: false, ..Recipe::new("", [member]) };
    (recipe.held_out.share, recipe.held_out.cross_fit_below) = (0.1, 100);
    recipe
}

fn paper_000(regions: Option<Regions>) -> Recipe {
    let words = Words { scale_by_tfidf: true, subword_rows: 16_384, ..Words::default() };
    let groups = vec![Group::Lexicon, Group::Style, Group::Length];
    let mut architecture = Architecture { regions, ..Architecture::lstm_cgpnn() };
    // The paper's random removal of words, drawn anew in each epoch.
    architecture.embedding.step_dropout = 0.3;
    let recipe = published(NetworkMember {
        cleaning: Cleaning::paper_000(),
        scope: Scope::Article,
        input: NetworkInput::Words(words),
        cues: Some(Cues { groups, ..Cues::default() }),
        architecture,
        training: Training { averaging_epochs: 1.0, ..Training::default() },
        ..NetworkMember::default()
    });
    recipe.fields([Field::Title, Field::Body, Field::Comments])
}

fn paper_001_terms() -> TfIdf {
    TfIdf { max_features: Some(5000), ..TfIdf::paper_001() }
}

fn paper_001_classical(classifier: Classifier) -> Recipe {
    published(ClassicalMember {
        cleaning: Cleaning::paper_001(),
        ngrams: vec![paper_001_terms().into()],
        classifiers: vec![classifier],
        ..ClassicalMember::default()
    })
}

fn paper_001_network(input: NetworkInput, architecture: Architecture) -> Recipe {
    let training = Training {
        batch_size: 32,
        patience: 5,
        stop_on: Criterion::Accuracy,
        l2: 0.0,
        balance_classes: false,
        ..Training::default()
    };
    published(NetworkMember {
        cleaning: Cleaning::paper_001(),
        input,
        architecture,
        training,
        ..NetworkMember::default()
    })
}

fn tfidf_ann() -> Recipe {
    let layers = vec![LayerSettings::Activation { activation: Activation::Relu }];
    let mut architecture = Architecture::new(128, layers, Pooling::Last);
    // The embedding of the one step is the first layer, and its one position is the bias.
    architecture.embedding.positions = 1;
    architecture.head.hidden = vec![64];
    paper_001_network(NetworkInput::Vector(paper_001_terms()), architecture)
}

fn tfidf_cnn() -> Recipe {
    let layers = vec![
        LayerSettings::Convolution {
            widths: vec![3],
            filters: 4,
            activation: Activation::Identity,
        },
        LayerSettings::BatchNorm,
        LayerSettings::Activation { activation: Activation::Relu },
        LayerSettings::MaxPool { width: 2 },
    ];
    let mut architecture = Architecture::new(1, layers, Pooling::Flatten);
    architecture.embedding.initial_range = 1.0;
    architecture.head.dropout = 0.3;
    let terms = TfIdf { tf: TermFrequency::Sublinear, norm: Norm::L2, ..paper_001_terms() };
    paper_001_network(NetworkInput::Signal(terms), architecture)
}

fn tfidf_lstm() -> Recipe {
    let architecture = Architecture::new(128, vec![LayerSettings::lstm(64)], Pooling::Last);
    paper_001_network(NetworkInput::Vector(paper_001_terms()), architecture)
}

/// Ten epochs of plain Adam over the 10,000 commonest words, the unknown word among them.
fn plain_network(cleaning: Cleaning, architecture: Architecture) -> NetworkMember {
    let vocabulary = VocabularySettings { max_words: 9_999, min_count: 1 };
    NetworkMember {
        cleaning,
        input: NetworkInput::Words(Words { vocabulary, ..Words::default() }),
        architecture,
        training: Training {
            max_epochs: 10,
            schedule: Schedule::Constant,
            l2: 0.0,
            balance_classes: false,
            ..Training::default()
        },
        ..NetworkMember::default()
    }
}

fn paper_002() -> Recipe {
    let architecture = Architecture::new(100, vec![LayerSettings::lstm(128)], Pooling::Last);
    let mut recipe = published(plain_network(Cleaning::paper_002(), architecture));
    recipe.training_rows.outliers = Some(Outliers::default());
    recipe
}

fn paper_003(classifiers: Vec<Classifier>) -> ClassicalMember {
    ClassicalMember {
        cleaning: Cleaning::paper_003(),
        ngrams: vec![TfIdf { max_features: Some(20_000), ..TfIdf::words(1, 2) }.into()],
        cues: Some(Cues { groups: vec![Group::Vader], ..Cues::default() }),
        classifiers,
        ..ClassicalMember::default()
    }
}

/// The encoder, fused with whichever of the paper's classical models does best on held-out rows.
fn bert_fusion() -> Recipe {
    let candidates = [logistic_grid(&[1.0, 10.0, 100.0]), forest_grid(), svm_grid()].concat();
    published(EncoderMember::default()).fused_with(published(paper_003(candidates)))
}

fn paper_004_network(architecture: Architecture) -> Recipe {
    let mut member = plain_network(Cleaning::paper_004(), architecture);
    (member.training.learning_rate, member.training.batch_size) = (0.01, 256);
    published(member).fields([Field::Body])
}

fn adaboost() -> Recipe {
    let member = ClassicalMember {
        cleaning: Cleaning::paper_004(),
        ngrams: vec![
            TfIdf { ngram_range: (1, 3), max_features: Some(20_000), ..TfIdf::counts() }.into(),
        ],
        classifiers: vec![Classifier::AdaBoost(AdaBoost {
            trees: 100,
            calibrate: false,
            ..AdaBoost::default()
        })],
        ..ClassicalMember::default()
    };
    published(member).fields([Field::Body])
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
