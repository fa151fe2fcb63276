"""Parallel corpora, less all that an evaluation holds out."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from paramatch.evaluation.split import document_of, held_out
from paramatch.formats import read_units


class Corpus(NamedTuple):
    language: str
    """The one that is not English."""
    pairs: list[tuple[str, str]]
    """English first."""
    is_held_out: list[bool]


def read_corpus(path: Path) -> Corpus:
    """From NAME.SOURCE-TARGET.tsv.gz, whose columns are source, target and document."""
    source_lang, target_lang = path.name.split(".")[-3].split("-")
    units = list(read_units(path, source_lang, target_lang))
    is_held_out = held_out([document_of(unit) for unit in units])
    if source_lang == "en":
        return Corpus(target_lang, [(unit.source, unit.target) for unit in units], is_held_out)
    return Corpus(source_lang, [(unit.target, unit.source) for unit in units], is_held_out)


def held_out_english(paths: list[Path]) -> Iterator[str]:
    for corpus in map(read_corpus, paths):
        rows = zip(corpus.pairs, corpus.is_held_out, strict=True)
        yield from (english for (english, _), is_out in rows if is_out)
