"""Writes cases.json: PyTorch's outputs and gradients for small LSTMs and convolutions."""

import json
from pathlib import Path

import torch
from torch import Tensor, nn

LENGTHS = [4, 1, 6]
STEPS, UNITS, CHANNELS = sum(LENGTHS), 3, 2


def leaf(*shape: int) -> Tensor:
    values = torch.randn(shape, dtype=torch.float64).round(decimals=2)
    return values.requires_grad_()


def stored(matrix: Tensor) -> dict[str, object]:
    values = [round(value, 7) for value in matrix.flatten().tolist()]
    return {"shape": list(matrix.shape), "values": values}


def record(inputs: list[Tensor], output: Tensor) -> dict[str, object]:
    probe = leaf(*output.shape)
    gradients = torch.autograd.grad((output * probe).sum(), inputs)
    return {
        "inputs": [stored(matrix) for matrix in inputs],
        "probe": stored(probe),
        "expected": [stored(matrix) for matrix in (output, *gradients)],
    }


def lstm(backward: bool) -> dict[str, object]:
    projected, recurrent = leaf(STEPS, 4 * UNITS), leaf(UNITS, 4 * UNITS)
    layer = nn.LSTM(4 * UNITS, UNITS, bias=False, bidirectional=True).double()
    weights = {
        name: recurrent.T if "hh" in name else torch.eye(4 * UNITS).double()
        for name, _ in layer.named_parameters()
    }
    states = [
        torch.func.functional_call(layer, weights, (steps,))[0]
        for steps in projected.split(LENGTHS)
    ]
    return record([projected, recurrent], torch.cat(states).chunk(2, 1)[backward])


def convolution(width: int) -> dict[str, object]:
    inputs = [leaf(STEPS, CHANNELS), leaf(width * CHANNELS, UNITS), leaf(1, UNITS)]
    filters = inputs[1].reshape(width, CHANNELS, UNITS).permute(2, 1, 0)
    outputs = [
        nn.functional.conv1d(steps.T, filters, inputs[2][0], padding="same").T
        for steps in inputs[0].split(LENGTHS)
    ]
    return record(inputs, nn.functional.leaky_relu(torch.cat(outputs), 0.1))


if __name__ == "__main__":
    torch.manual_seed(0)
    cases = {
        "lengths": LENGTHS,
        "forward": lstm(backward=False),
        "backward": lstm(backward=True),
        "width_4": convolution(4),
        "width_5": convolution(5),
    }
    Path(__file__).with_name("cases.json").write_text(json.dumps(cases) + "\n")
