"""Compares optimisers on one tuning job, at an equal budget, and prints a table.

    cargo build --release --example tune --example train --example evaluate
    python benches/tuning.py FOLDER

FOLDER holds train.csv.gz, valid.csv.gz and test.csv.gz. The test rows only score the
winner of each finished search.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

ALGORITHMS = ["mfwo", "gwo", "pso", "random"]
RECIPE = 'name = "words"\n[[members]]\nkind = "classical"\n'
TERMS = "members.0.ngrams.0.terms"
SPACE = f"""parameter = [
  {{ name = "members.0.classifiers.0.c", type = "log-float", low = 0.01, high = 1000 }},
  {{ name = "{TERMS}.ngram_range.1", type = "integer", low = 1, high = 3 }},
  {{ name = "{TERMS}.min_df", type = "integer", low = 1, high = 10 }},
  {{ name = "{TERMS}.max_df", type = "log-float", low = 0.01, high = 1.0 }},
  {{ name = "{TERMS}.tf", type = "choice", values = ["binary", "sublinear", "count"] }},
  {{ name = "{TERMS}.idf", type = "choice", values = ["none", "smooth"] }},
]"""


def run(program: Path, *arguments: object) -> Any:
    """What one of the example programs prints as JSON."""
    command = [str(part) for part in (program, *arguments, "--json")]
    return json.loads(
        subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    )


def search(
    options: argparse.Namespace, algorithm: str, trials: int, seed: int
) -> tuple[float, float, float]:
    """The best validation loss half-way and at the end, and the test accuracy."""
    programs, data = options.programs, options.folder
    rows = [data / "train.csv.gz", "--valid", data / "valid.csv.gz"]
    with tempfile.TemporaryDirectory() as folder:
        recipe, space, tuned, model = (
            Path(folder, name) for name in ("a.toml", "space.toml", "b.toml", "b.fnd")
        )
        recipe.write_text(RECIPE)
        space.write_text(SPACE)
        job = ["--recipe", recipe, "--space", space, "--out", tuned, "--seed", seed]
        found = run(
            programs / "tune", *rows, *job, "--algorithm", algorithm, "--trials", trials
        )
        run(programs / "train", *rows, "--recipe", tuned, "--out", model)
        test = run(programs / "evaluate", model, data / "test.csv.gz")
    early = found["history"][: (trials + 1) // 2]
    half_way = min(trial["score"] for trial in early if trial["status"] == "complete")
    return half_way, found["best"]["score"], 100 * test["accuracy"]


def spread(values: tuple[float, ...], digits: int) -> str:
    """The mean, with the standard deviation if there is one."""
    mean = f"{statistics.mean(values):.{digits}f}"
    if len(values) == 1:
        return mean
    return f"{mean} ± {statistics.stdev(values):.{digits}f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trials", type=int, default=40)
    parser.add_argument("--seeds", type=int, default=8)
    parser.add_argument("--programs", type=Path, default="target/release/examples")
    options = parser.parse_args()
    print("| Search | Loss half-way | Final loss | Worst seed | Test accuracy, % |")
    print("|---|---|---|---|---|")
    jobs = [("untuned", "random", 1, 1)]
    jobs += [(name, name, options.trials, options.seeds) for name in ALGORITHMS]
    for name, algorithm, trials, seeds in jobs:
        runs = [search(options, algorithm, trials, seed) for seed in range(seeds)]
        early, final, accuracy = zip(*runs, strict=True)
        cells = [spread(early, 4), spread(final, 4), f"{max(final):.4f}"]
        print("|", " | ".join([name, *cells, spread(accuracy, 2)]), "|", flush=True)


if __name__ == "__main__":
    main()
