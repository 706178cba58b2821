//! A checkpoint's `config.json`.

use serde::Deserialize;

use crate::{EncoderBlueprint, EncoderMode, Error};

/// The families differ in the names of their weights and in where their positions start.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    Bert,
    DistilBert,
    Roberta,
}

/// The fields that matter here, under BERT's names and DistilBERT's.
#[derive(Deserialize)]
struct Config {
    vocab_size: usize,
    max_position_embeddings: usize,
    #[serde(alias = "dim")]
    hidden_size: usize,
    #[serde(alias = "hidden_dim")]
    intermediate_size: usize,
    #[serde(alias = "n_layers")]
    num_hidden_layers: usize,
    #[serde(alias = "n_heads")]
    num_attention_heads: usize,
    #[serde(alias = "activation")]
    hidden_act: Option<String>,
    #[serde(alias = "dropout")]
    hidden_dropout_prob: Option<f32>,
    #[serde(alias = "attention_dropout")]
    attention_probs_dropout_prob: Option<f32>,
    layer_norm_eps: Option<f32>,
    position_embedding_type: Option<String>,
    is_decoder: Option<bool>,
    pad_token_id: Option<usize>,
}

pub(super) struct Description {
    pub(super) family: Family,
    /// The row of the position table that the first token reads.
    pub(super) first_position: usize,
    /// It has no pooler, which only the weights can tell.
    pub(super) blueprint: EncoderBlueprint,
}

fn unsupported(what: String) -> Error {
    Error::Pretrained(format!("{what} is not supported"))
}

pub(super) fn read(config: &str, mode: EncoderMode, classes: usize) -> Result<Description, Error> {
    let unreadable = |error| Error::Pretrained(format!("config.json: {error}"));
    let config: serde_json::Value = serde_json::from_str(config).map_err(unreadable)?;
    // The first BERT checkpoints name no type.
    let family = match config["model_type"].as_str().unwrap_or("bert") {
        "bert" => Family::Bert,
        "distilbert" => Family::DistilBert,
        "roberta" | "xlm-roberta" => Family::Roberta,
        other => {
            return Err(Error::Pretrained(format!(
                "the architecture `{other}` is not supported; `bert` (which includes MiniLM), \
                 `distilbert`, `roberta` and `xlm-roberta` are"
            )));
        }
    };
    let config: Config = serde_json::from_value(config).map_err(unreadable)?;
    if let Some(activation) = config.hidden_act.filter(|name| name != "gelu") {
        return Err(unsupported(format!("the activation `{activation}`")));
    } else if let Some(kind) = config.position_embedding_type.filter(|kind| kind != "absolute") {
        return Err(unsupported(format!("the position embedding `{kind}`")));
    } else if config.is_decoder == Some(true) {
        return Err(unsupported("a decoder".into()));
    }
    let first_position = match family {
        Family::Roberta => config.pad_token_id.unwrap_or(1).saturating_add(1),
        Family::Bert | Family::DistilBert => 0,
    };
    let blueprint = EncoderBlueprint {
        mode,
        classes,
        vocabulary: config.vocab_size,
        positions: config.max_position_embeddings.saturating_sub(first_position),
        width: config.hidden_size,
        inner_width: config.intermediate_size,
        layers: config.num_hidden_layers,
        heads: config.num_attention_heads,
        pooler: false,
        epsilon: config.layer_norm_eps.unwrap_or(1e-12),
        dropout: config.hidden_dropout_prob.unwrap_or(0.1),
        attention_dropout: config.attention_probs_dropout_prob.unwrap_or(0.1),
    };
    blueprint.check()?;
    Ok(Description { family, first_position, blueprint })
}
