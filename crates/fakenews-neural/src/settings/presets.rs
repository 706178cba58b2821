//! The papers' networks. `docs/recipes.md` says which sizes are theirs and which are ours.

use super::{
    Activation, Architecture, EmbeddingSettings, GaussianSettings, Head, LayerSettings, Pooling,
    Regions,
};

impl LayerSettings {
    /// An LSTM that reads forwards and has no peepholes.
    pub fn lstm(units: usize) -> Self {
        Self::Lstm { units, peepholes: false, bidirectional: false }
    }

    /// Convolutions followed by ReLU.
    pub fn convolution(widths: &[usize], filters: usize) -> Self {
        Self::Convolution { widths: widths.to_vec(), filters, activation: Activation::Relu }
    }
}

impl Default for Regions {
    fn default() -> Self {
        Self {
            count: 3,
            layers: vec![
                LayerSettings::convolution(&[3], 32),
                LayerSettings::MaxPool { width: 2 },
                LayerSettings::lstm(32),
            ],
            pooling: Pooling::Last,
            decoder: 32,
        }
    }
}

impl Architecture {
    /// Embeddings of this size, these layers and this pooling, under a linear head.
    pub fn new(dimensions: usize, layers: Vec<LayerSettings>, pooling: Pooling) -> Self {
        let embedding = EmbeddingSettings { dimensions, ..EmbeddingSettings::default() };
        Self { embedding, layers, pooling, ..Self::default() }
    }

    /// A peephole LSTM, convolutions over its states, and Gaussian perceptrons.
    pub fn lstm_cgpnn() -> Self {
        let layers = vec![
            LayerSettings::Lstm { units: 64, peepholes: true, bidirectional: false },
            LayerSettings::Dropout { rate: 0.3 },
            LayerSettings::convolution(&[1, 3, 5], 32),
        ];
        let mut architecture =
            Self::new(64, layers, Pooling::Gaussian(GaussianSettings::default()));
        architecture.embedding.positions = 300;
        architecture.embedding.dropout = 0.2;
        architecture.head.dropout = 0.5;
        architecture
    }

    /// LSTMs of 128 and 64 units, and a hidden layer of 32.
    pub fn stacked_lstm() -> Self {
        let layers = vec![LayerSettings::lstm(128), LayerSettings::lstm(64)];
        Self {
            head: Head { hidden: vec![32], ..Head::default() },
            ..Self::new(100, layers, Pooling::Last)
        }
    }

    /// 128 filters of width 5 under global max pooling.
    pub fn cnn() -> Self {
        Self::new(128, vec![LayerSettings::convolution(&[5], 128)], Pooling::Max)
    }
}
