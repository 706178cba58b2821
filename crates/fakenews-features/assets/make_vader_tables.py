"""Writes the VADER tables beside this file, from the installed `vaderSentiment` package."""

from collections.abc import Mapping
from pathlib import Path

from vaderSentiment import vaderSentiment as vader


def write(name: str, table: Mapping[str, object]) -> None:
    lines = (f"{key}\t{value}\n" for key, value in sorted(table.items()))
    Path(__file__).with_name(name).write_text("".join(lines), encoding="utf-8")


def main() -> None:
    analyzer = vader.SentimentIntensityAnalyzer()
    # VADER looks up lower-case words and single characters, so other entries never match.
    words = {k: v for k, v in analyzer.lexicon.items() if k == k.lower()}
    write("vader-lexicon.tsv", words)
    write("vader-emoji.tsv", {k: v for k, v in analyzer.emojis.items() if len(k) == 1})
    boosters = {k: v for k, v in vader.BOOSTER_DICT.items() if " " not in k}
    write("vader-modifiers.tsv", boosters | dict.fromkeys(vader.NEGATE, "negates"))


if __name__ == "__main__":
    main()
