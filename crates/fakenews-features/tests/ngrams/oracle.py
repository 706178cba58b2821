"""Writes oracle.json: what scikit-learn makes of a few model-written texts.

Usage: python oracle.py
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import HashingVectorizer, TfidfVectorizer
from sklearn.feature_selection import chi2, mutual_info_classif

TRAIN = [
    "The cure is a hoax, the hoax is a CURE!",
    " Mayor's 2 cures:\tcafé_1  costs $3.50\n",
    "",
    "the mayor is in the Café; the end",
    "ΟΔΟΣ İs 假新闻 ½x e\u0301 \U0001f600\u00a0a\x1fcure",
    "internationalisation internationalisations is the cure",
    "ha " * 300 + "the mayor",
]
LABELS = [0, 1, 2, 1, 0, 2, 0]
TEST = [
    "the cure is THE hoax of a mayor",
    "zzqx",
    "a  οδος\ninternationalisations café",
]

TFIDF: list[dict[str, Any]] = [
    {},
    {"ngram_range": (1, 2), "min_df": 2, "sublinear_tf": True},
    {"ngram_range": (2, 4), "norm": "l1", "smooth_idf": False},
    {"ngram_range": (1, 3), "max_df": 2, "use_idf": False, "norm": None},
    {"min_df": 0.2, "max_df": 0.6, "binary": True, "norm": None},
    {"max_features": 4, "sublinear_tf": True},
    {"max_features": 3, "binary": True},
    {"lowercase": False, "ngram_range": (1, 2), "stop_words": ["is", "in"]},
    {"strip_accents": "unicode"},
    {"analyzer": "char_wb", "ngram_range": (2, 5), "min_df": 3},
    {"analyzer": "char_wb", "ngram_range": (1, 2), "max_df": 0.5, "sublinear_tf": True},
    {"analyzer": "char_wb", "ngram_range": (5, 6), "min_df": 2},
    {"analyzer": "char", "ngram_range": (1, 2)},
    {"analyzer": "char", "ngram_range": (3, 6), "min_df": 3, "norm": "l1"},
]
HASHING: list[dict[str, Any]] = [
    {},
    {"ngram_range": (1, 3), "n_features": 13, "norm": None},
    {"n_features": 7, "binary": True, "norm": "l1"},
    {
        "analyzer": "char_wb",
        "ngram_range": (4, 5),
        "n_features": 31,
        "alternate_sign": False,
    },
    {"analyzer": "char", "ngram_range": (1, 3), "n_features": 32},
]


def rows(matrix: Any) -> list[list[tuple[int, float]]]:
    """The non-zero entries of each row."""
    return [
        sorted((int(i), round(float(v), 8)) for i, v in zip(row.indices, row.data) if v)
        for row in matrix
    ]


def tfidf_case(options: dict[str, Any]) -> dict[str, Any]:
    vectorizer = TfidfVectorizer(**options).fit(TRAIN)
    terms = vectorizer.get_feature_names_out().tolist()
    return {
        "options": options,
        "terms": terms,
        "rows": rows(vectorizer.transform(TRAIN + TEST)),
    }


def hashing_case(options: dict[str, Any]) -> dict[str, Any]:
    return {
        "options": options,
        "rows": rows(HashingVectorizer(**options).transform(TRAIN + TEST)),
    }


def main() -> None:
    matrix = TfidfVectorizer().fit_transform(TRAIN)
    presence = (matrix > 0).astype(np.int64)
    oracle = {
        "train": TRAIN,
        "labels": LABELS,
        "test": TEST,
        "tfidf": [tfidf_case(options) for options in TFIDF],
        "hashing": [hashing_case(options) for options in HASHING],
        "chi_squared": chi2(matrix, LABELS)[0].tolist(),
        "mutual_information": mutual_info_classif(presence, LABELS).tolist(),
    }
    text = json.dumps(oracle, separators=(",", ":"))
    Path(__file__).with_name("oracle.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
