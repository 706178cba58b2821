use burn::module::{Module, Param};
use burn::tensor::Tensor;
use burn::tensor::backend::Backend;
use fakenews_kernels::{
    Attention, Dropout, FusedBackend, Gather, Matrix, Projection, ResidualNorm, Sequences,
};

use crate::layers::Initializer;
use crate::{EncoderBlueprint, EncoderMode, Error, Pass};

/// Whether nothing reads a layer's output but at each sample's first token.
pub(super) fn first_only(blueprint: &EncoderBlueprint, layer: usize) -> bool {
    blueprint.mode == EncoderMode::FineTuned && layer + 1 == blueprint.layers
}

#[derive(Module, Debug)]
pub(super) struct Linear<B: Backend> {
    weights: Param<Tensor<B, 2>>,
    bias: Param<Tensor<B, 1>>,
}

impl<B: FusedBackend> Linear<B> {
    pub(super) fn new(
        inputs: usize,
        outputs: usize,
        initializer: &mut Initializer<B>,
    ) -> Result<Self, Error> {
        let weights = initializer.glorot(inputs, outputs)?;
        Ok(Self { weights, bias: initializer.constant([outputs], 0.0)? })
    }

    /// `[rows, inputs]` to `[rows, outputs]`.
    pub(super) fn forward(&self, projection: Projection, input: Matrix<B>) -> Matrix<B> {
        B::run(&projection, [input, self.weights.val(), self.bias.val().unsqueeze()])
    }
}

#[derive(Module, Debug)]
pub(super) struct Norm<B: Backend> {
    scale: Param<Tensor<B, 1>>,
    shift: Param<Tensor<B, 1>>,
    epsilon: f32,
}

impl<B: FusedBackend> Norm<B> {
    pub(super) fn new(
        blueprint: &EncoderBlueprint,
        initializer: &mut Initializer<B>,
    ) -> Result<Self, Error> {
        Ok(Self {
            scale: initializer.constant([blueprint.width], 1.0)?,
            shift: initializer.constant([blueprint.width], 0.0)?,
            epsilon: blueprint.epsilon,
        })
    }

    /// Normalises each row of `dropout(input) + residual`.
    pub(super) fn forward(
        &self,
        input: Matrix<B>,
        residual: Matrix<B>,
        dropout: Option<Dropout>,
    ) -> Matrix<B> {
        let (scale, shift) = (self.scale.val().unsqueeze(), self.shift.val().unsqueeze());
        B::run(&ResidualNorm { epsilon: self.epsilon, dropout }, [input, residual, scale, shift])
    }
}

/// Self-attention and a feed-forward block, each followed by its residual and normalisation.
#[derive(Module, Debug)]
pub(super) struct Layer<B: Backend> {
    /// Present where only first tokens are computed.
    query: Option<Linear<B>>,
    /// Queries (unless they are apart), keys and values, in one product.
    attention: Linear<B>,
    merge: Linear<B>,
    attention_norm: Norm<B>,
    expand: Linear<B>,
    contract: Linear<B>,
    output_norm: Norm<B>,
}

impl<B: FusedBackend> Layer<B> {
    pub(super) fn new(
        blueprint: &EncoderBlueprint,
        first_only: bool,
        initializer: &mut Initializer<B>,
    ) -> Result<Self, Error> {
        let &EncoderBlueprint { width, inner_width, .. } = blueprint;
        Ok(Self {
            query: first_only.then(|| Linear::new(width, width, initializer)).transpose()?,
            attention: Linear::new(width, if first_only { 2 } else { 3 } * width, initializer)?,
            merge: Linear::new(width, width, initializer)?,
            attention_norm: Norm::new(blueprint, initializer)?,
            expand: Linear::new(width, inner_width, initializer)?,
            contract: Linear::new(inner_width, width, initializer)?,
            output_norm: Norm::new(blueprint, initializer)?,
        })
    }

    /// `[steps, width]` to the same shape, or to `[sequences, width]` for first tokens only.
    pub(super) fn forward(
        &self,
        input: Matrix<B>,
        sequences: &Sequences,
        blueprint: &EncoderBlueprint,
        pass: &mut Pass<B>,
    ) -> Matrix<B> {
        let dropout = pass.mask(blueprint.attention_dropout);
        let attention = Attention::new(sequences.clone(), blueprint.heads, dropout);
        let projected = self.attention.forward(Projection::Plain, input.clone());
        let (mixed, input) = match &self.query {
            None => (B::run(&attention, [projected]), input),
            Some(query) => {
                let firsts = Gather::rows(sequences.ranges().map(|rows| rows.start as u32));
                let firsts = B::gather(&firsts, input);
                let queries = query.forward(Projection::Plain, firsts.clone());
                (B::run(&attention.first_only(), [queries, projected]), firsts)
            }
        };
        let merged = self.merge.forward(Projection::Plain, mixed);
        let states = self.attention_norm.forward(merged, input, pass.mask(blueprint.dropout));
        let inner = self.expand.forward(Projection::Gelu, states.clone());
        let change = self.contract.forward(Projection::Plain, inner);
        self.output_norm.forward(change, states, pass.mask(blueprint.dropout))
    }
}
