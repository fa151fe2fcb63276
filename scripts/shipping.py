"""What the scripts share that train the numbers which paramatch ships with."""

import gzip
import textwrap
from collections.abc import Iterable
from pathlib import Path

from paramatch.units import Unit

CPP = Path(__file__).parents[1] / "cpp" / "learning"


def languages_of(corpus: Path) -> tuple[str, str]:
    source_lang, target_lang = corpus.name.split(".")[1].split("-")
    return source_lang, target_lang


def units_of(corpus: Path) -> list[Unit]:
    with gzip.open(corpus, "rt", encoding="utf-8", newline="\n") as lines:
        rows = (line.rstrip("\n").split("\t") for line in lines)
        return [Unit(source, target, origin=document) for source, target, document in rows]


def write_numbers(path: Path, numbers: Iterable[int], script: str) -> None:
    text = " ".join(f"{number}," for number in numbers)
    lines = [f"// Written by scripts/{Path(script).name}.", *textwrap.wrap(text, 100), ""]
    path.write_text("\n".join(lines), encoding="utf-8")
