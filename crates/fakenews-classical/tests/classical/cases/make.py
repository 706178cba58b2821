"""Writes scikit_learn.json: small problems, and what scikit-learn makes of them.

Usage: python make.py    (last run with scikit-learn 1.10)
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

Array = NDArray[Any]
TRAIN, TEST, COLUMNS = 90, 10, 10
EXACT = {"tolerance": 1e-9, "max_iterations": 20_000}
LONG = {"tol": 1e-10, "max_iter": 1_000_000}
MODELS: list[tuple[dict[str, Any], Any]] = [
    ({"kind": "logistic", "c": 3.0, **EXACT}, LogisticRegression(alpha=1 / 3, **LONG)),
    (
        {"kind": "logistic", "intercept": False, **EXACT},
        LogisticRegression(fit_intercept=False, **LONG),
    ),
    ({"kind": "linear-svm", "c": 0.5, **EXACT}, LinearSVC(C=0.5, **LONG)),
    (
        {"kind": "linear-svm", "c": 0.1, "loss": "hinge", **EXACT},
        LinearSVC(C=0.1, loss="hinge", **LONG),
    ),
    ({"kind": "rbf-svm", "c": 2.0, "tolerance": 1e-5}, SVC(C=2, tol=1e-8)),
    ({"kind": "rbf-svm", "gamma": 0.3, "tolerance": 1e-5}, SVC(gamma=0.3, tol=1e-8)),
    ({"kind": "naive-bayes", "alpha": 0.5}, MultinomialNB(alpha=0.5)),
    ({"kind": "naive-bayes", "fit_prior": False}, MultinomialNB(fit_prior=False)),
    ({"kind": "decision-tree", "max_depth": 2}, DecisionTreeClassifier(max_depth=2)),
    (
        {"kind": "decision-tree", "criterion": "entropy", "min_samples_leaf": 7},
        DecisionTreeClassifier(criterion="entropy", min_samples_leaf=7),
    ),
    (
        {"kind": "decision-tree", "min_samples_split": 25},
        DecisionTreeClassifier(min_samples_split=25),
    ),
    (
        {"kind": "adaboost", "trees": 12, "learning_rate": 0.7, "calibrate": False},
        AdaBoostClassifier(n_estimators=12, learning_rate=0.7),
    ),
]


def answers(
    model: Any, x: Array, y: Array, weights: Array | None, seed: int
) -> dict[str, Any]:
    model = clone(model)
    if "random_state" in model.get_params():
        model.set_params(random_state=seed)
    model.fit(x[:TRAIN], y[:TRAIN], sample_weight=weights)
    result = {}
    if hasattr(model, "predict_proba"):
        result["probabilities"] = model.predict_proba(x[TRAIN:])
    if hasattr(model, "decision_function"):
        scores = model.decision_function(x[TRAIN:])
        result["scores"] = np.c_[-scores, scores] if scores.ndim == 1 else scores
    return {name: values.ravel().round(5).tolist() for name, values in result.items()}


def problem(classes: int, weighted: bool, signed: bool) -> dict[str, Any]:
    random = np.random.default_rng([classes, weighted, signed])
    shape = (TRAIN + TEST, COLUMNS)
    x = random.uniform(0.1, 2, shape) * (random.random(shape) < 0.4)
    if signed:
        x[:, -2:] = random.normal(size=(TRAIN + TEST, 2))
        x[:, -3] *= random.choice([-1, 1], TRAIN + TEST)
    x = (
        x * 64
    ).round() / 64  # Exact in float32, and so are the thresholds between them.
    scores = (x - x.mean(0)) @ random.normal(size=(COLUMNS, classes))
    y = (scores + random.normal(size=scores.shape)).argmax(1)
    weights = random.uniform(0.2, 3, TRAIN).round(3) if weighted else None
    cases = []
    for settings, model in MODELS:
        if signed == isinstance(model, MultinomialNB):
            continue
        runs = [answers(model, x, y, weights, seed) for seed in range(10)]
        # A tree that breaks a tie at random has no one right answer.
        if isinstance(model, LinearSVC) or all(run == runs[0] for run in runs):
            cases.append({"settings": settings, **runs[0]})
    return {
        "classes": classes,
        "train": x[:TRAIN].tolist(),
        "labels": y[:TRAIN].tolist(),
        "weights": None if weights is None else weights.tolist(),
        "test": x[TRAIN:].tolist(),
        "cases": cases,
    }


if __name__ == "__main__":
    kinds = [(2, False, True), (2, True, True), (3, False, True), (4, True, True)]
    kinds += [(2, False, False), (3, True, False)]
    lines = [json.dumps(problem(*kind), separators=(",", ":")) for kind in kinds]
    text = "[\n" + ",\n".join(lines) + "\n]\n"
    Path(__file__).with_name("scikit_learn.json").write_text(text)
