"""Write into the package's English folder."""

from collections.abc import Iterable
from pathlib import Path

from paramatch.paraphrases.guards import Guards
from paramatch.text.tokens import Tokenizer

FOLDER = Path(__file__).parents[2] / "bridge" / "paramatch" / "paraphrases" / "data" / "en"
_HEADING = "# Made by scripts/english; do not edit. NOTICE.md has the sources and licences."


def guarded_rows(pairs: Iterable[tuple[str, str]]) -> set[str]:
    guards, words = Guards(FOLDER), Tokenizer("en").words
    return {
        "\t".join(sorted((a, b)))
        for a, b in pairs
        if a != b and not guards.objection(words(a), words(b))
    }


def write_lines(name: str, lines: set[str]) -> None:
    text = "\n".join([_HEADING, *sorted(lines), ""])
    (FOLDER / name).write_text(text, "utf-8", newline="\n")
    print(f"{name}: {len(lines):,} lines")
