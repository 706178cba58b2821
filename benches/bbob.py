"""Scores the program `minimize` on the 24 noiseless BBOB functions, as `ioh` implements them.

    cargo build --release --example minimize
    python benches/bbob.py 10 6000 mfwo pso 'mfwo:{"restarts": false}'

Each algorithm gets one JSON line. Its score is log10 of the best value's distance from the optimum,
no lower than -8: the median over the instances, then the mean over the functions.
"""

import argparse
import json
import math
import statistics
import subprocess
from pathlib import Path

import ioh

FUNCTIONS = range(1, 25)
SOLVED = 1e-8
PROGRAM = Path(__file__).parent.parent / "target/release/examples/minimize"


def digits(
    options: argparse.Namespace, algorithm: str, function: int, instance: int
) -> float:
    """Lets the program search one problem, with the instance as its seed."""
    problem = ioh.get_problem(function, instance, options.dimensions)
    optimum = problem.optimum.y
    name, _, settings = algorithm.partition(":")
    flags = {
        "algorithm": name,
        "settings": settings or "{}",
        "dimensions": options.dimensions,
        "evaluations": options.evaluations,
        "lower": -5,
        "upper": 5,
        "seed": instance,
    }
    command = [
        options.program.resolve(),
        *(f"--{flag}={value}" for flag, value in flags.items()),
    ]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as child:
        assert child.stdin and child.stdout and child.stderr
        gap = math.inf
        for _ in range(options.evaluations):
            question = child.stdout.readline()
            if not question:
                raise SystemExit(child.stderr.read().decode().strip())
            value = problem(json.loads(question))
            gap = min(gap, value - optimum)
            if gap <= SOLVED:
                child.kill()
                return math.log10(SOLVED)
            child.stdin.write(f"{value!r}\n".encode())
            child.stdin.flush()
        extra, complaint = child.communicate()
        if extra or child.returncode:
            raise SystemExit(
                f"the program did not end with its budget: {complaint.decode()}"
            )
    return math.log10(gap)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("dimensions", type=int)
    parser.add_argument("evaluations", type=int)
    parser.add_argument(
        "algorithms", nargs="*", default=["mfwo"], metavar="NAME[:SETTINGS]"
    )
    parser.add_argument(
        "--instances", nargs=2, type=int, default=[1, 5], metavar=("FIRST", "LAST")
    )
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument(
        "--at-most", type=float, default=math.inf, help="fail on a higher score"
    )
    options = parser.parse_args()
    if not options.program.is_file():
        parser.error(f"{options.program} is not built")

    instances = range(options.instances[0], options.instances[1] + 1)
    for algorithm in options.algorithms:
        medians = [
            statistics.median(
                digits(options, algorithm, function, i) for i in instances
            )
            for function in FUNCTIONS
        ]
        score = statistics.fmean(medians)
        row = {
            "algorithm": algorithm,
            "dimensions": options.dimensions,
            "evaluations": options.evaluations,
            "log10_error": round(score, 2),
            "functions": [round(median, 1) for median in medians],
        }
        print(json.dumps(row), flush=True)
        if score > options.at_most:
            raise SystemExit(f"{algorithm} scores {score:.2f}, above {options.at_most}")


if __name__ == "__main__":
    main()
