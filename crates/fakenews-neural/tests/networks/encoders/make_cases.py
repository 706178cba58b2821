"""Writes a tiny random checkpoint of each family, with PyTorch's outputs in expected.json."""

import json
from pathlib import Path

import torch
import transformers
from safetensors.torch import save_file
from torch import Tensor

SAMPLES = [[2], [2, 7, 30, 3], [2, *range(39, 4, -1), 3], [2, 9, 9, 9, 12, 5, 3]]
SHARED = {"vocab_size": 40, "max_position_embeddings": 42}
BERT = {
    **SHARED,
    "hidden_size": 12,
    "intermediate_size": 20,
    "num_hidden_layers": 2,
    "num_attention_heads": 3,
}
DISTILBERT = {**SHARED, "dim": 12, "hidden_dim": 20, "n_layers": 2, "n_heads": 2}
ROBERTA = {**BERT, "type_vocab_size": 1, "layer_norm_eps": 1e-2}


def rounded(rows: list[Tensor]) -> list[list[float]]:
    return [[round(value, 6) for value in row.tolist()] for row in rows]


def write(
    name: str,
    config: transformers.PretrainedConfig,
    dtype: torch.dtype,
    prefix: str = "",
    old_names: bool = False,
) -> None:
    model = transformers.AutoModel.from_config(config).eval()
    stored = {}
    for key, values in model.named_parameters():
        centre = float("norm.weight" in key.lower())
        values.copy_((torch.randn_like(values) * 0.4 + centre).to(dtype))
        if old_names:
            key = key.replace("Norm.weight", "Norm.gamma").replace(
                "Norm.bias", "Norm.beta"
            )
        stored[prefix + key] = values.to(dtype)
    outputs = [model(torch.tensor([ids])) for ids in SAMPLES]
    expected = {
        "samples": SAMPLES,
        "first": rounded([o.get("pooler_output", o[0][:, 0])[0] for o in outputs]),
        "mean": rounded([o[0][0].mean(0) for o in outputs]),
    }
    folder = Path(__file__).with_name(name)
    config.save_pretrained(folder)
    save_file(stored, folder / "model.safetensors")
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    torch.manual_seed(0)
    torch.set_grad_enabled(False)
    write("minilm", transformers.BertConfig(**BERT), torch.float32)
    write(
        "bert", transformers.BertConfig(**BERT), torch.float32, "bert.", old_names=True
    )
    write(
        "distilbert",
        transformers.DistilBertConfig(**DISTILBERT),
        torch.float16,
        "distilbert.",
    )
    write("roberta", transformers.RobertaConfig(**ROBERTA), torch.bfloat16, "roberta.")
