"""Writes vader_cases.tsv: model-written and random texts, as `vaderSentiment` scores them."""

import random
from pathlib import Path

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

WRITTEN = [
    "",
    "The table has four legs.",
    "The plan is VERY GOOD, and hardly RISKY!!!",
    "THE PLAN IS VERY GOOD",
    "The food was great, but the service was awful??",
    "It was never so bad, and without doubt a success",
    "That film was the bomb, a kiss of death for a bad ass rival",
    "We met by the old bus stop with a beating heart, yeah right",
    "It is at least fair, and the least useful",
    "There is no harm or danger, no good",
    "A kind of nice day, and it is sort of sad :( :-) <3",
    "Lovely😁 day 💔broken ÉTÉ ❤️ ????",
]
PIECES = """good GOOD bad Bad love HATE, kill (fine) fraud! happy. no No not isn't n't never so this
without doubt very VERY slightly kind of sort just enough least at or nor the a table U.S. bomb
yeah right to die for :) :D ok. 😁 ? ! '' très"""


def main() -> None:
    chance = random.Random(7)
    pieces = PIECES.split()
    texts = [
        " ".join(chance.choices(pieces, k=chance.randint(1, 12))) for _ in range(400)
    ]
    analyzer = SentimentIntensityAnalyzer()
    lines = []
    for text in WRITTEN + texts:
        scores = analyzer.polarity_scores(text)
        cells = [str(scores[key]) for key in ("compound", "pos", "neu", "neg")]
        lines.append("\t".join([text, *cells]) + "\n")
    Path(__file__).with_name("vader_cases.tsv").write_text(
        "".join(lines), encoding="utf-8"
    )


if __name__ == "__main__":
    main()
