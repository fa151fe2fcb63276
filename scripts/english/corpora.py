"""Parallel corpora, less all that an evaluation holds out."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from paramatch.evaluation.split import held_out


class Corpus(NamedTuple):
    language: str
    """The one that is not English."""
    pairs: list[tuple[str, str]]
    """English first."""
    is_held_out: list[bool]


def read_corpus(path: Path) -> Corpus:
    """From NAME.SOURCE-TARGET.tsv.gz, whose columns are source, target and document."""
    source_lang, target_lang = path.name.split(".")[-3].split("-")
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
        rows = [line.rstrip("\n").split("\t") for line in file]
    is_held_out = held_out([document for _, _, document in rows])
    if source_lang == "en":
        return Corpus(target_lang, [(source, target) for source, target, _ in rows], is_held_out)
    return Corpus(source_lang, [(target, source) for source, target, _ in rows], is_held_out)


def held_out_english(paths: list[Path]) -> Iterator[str]:
    for corpus in map(read_corpus, paths):
        rows = zip(corpus.pairs, corpus.is_held_out, strict=True)
        yield from (english for (english, _), is_out in rows if is_out)
