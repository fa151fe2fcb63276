"""BEER 2.0 (Stanojević and Sima'an): a trained mix of character, word and word-order overlaps."""

import json
import math
from collections import Counter
from collections.abc import Hashable, Mapping
from importlib.resources import files
from itertools import combinations, pairwise
from typing import ClassVar, NamedTuple

from paramatch.metrics.base import Metric, Setup, check_length
from paramatch.metrics.parameters import Choice, Parameter
from paramatch.metrics.sequences import ngrams

_MODEL = json.loads((files(__package__) / "data" / "beer.json").read_text(encoding="utf-8"))


class Bag(NamedTuple):
    counts: Mapping[Hashable, int]
    size: int


class Profile(NamedTuple):
    bags: dict[str, Bag]
    lengths: dict[str, int]


class Beer(Metric[Profile]):
    """`scale=published` is BEER's own figure, on which equal segments score 0.949 at most."""

    family = "beer"
    parameters: ClassVar[Mapping[str, Parameter]] = {"scale": Choice(("normalised", "published"))}

    def __init__(self, setup: Setup, given: Mapping[str, str]) -> None:
        super().__init__(setup, given)
        # BEER reads characters, so a number stays as it is written.
        self._splitter = Setup(setup.language, setup.tokenizer, False, setup.punctuation).splitter

    def prepare(self, text: str) -> Profile:
        words = [text[start:end] or word for word, start, end in self._splitter.tokens(text)]
        check_length(self.family, words)
        line = " ".join(words)
        pieces: dict[str, list[Hashable]] = {}
        for n in range(1, 7):
            # The published weights were trained on pieces one character shorter than their order.
            pieces[f"char{n}"] = [line[at : at + n - 1] for at in range(len(line) - n + 1)]
        for n in range(1, 5):
            ends = [(None, *words[:n]), (*words[-n:], None)] if words else []
            pieces[f"ngram{n}"] = [*ngrams(words, n), *ends]
        near: list[Hashable] = [*pairwise(words)]
        for gap in range(1, 5):
            near = pieces[f"skip{gap}"] = [*near, *zip(words, words[gap + 1 :], strict=False)]
        pieces["skip_any"] = list(combinations(words, 2))
        bags = {name: Bag(Counter(found), len(found)) for name, found in pieces.items()}
        return Profile(bags, {"characters": len(line), "words": len(words)})

    def compare(self, query: Profile, stored: Profile) -> float:
        if not query.lengths["words"] or not stored.lengths["words"]:
            return float(query.lengths == stored.lengths)
        score = _published_score(query, stored)
        if self.values["scale"] == "normalised":
            score /= max(_published_score(query, query), _published_score(stored, stored))
        return min(1.0, score)

    def resources(self) -> dict[str, str]:
        return {"numbers": "kept"}


def _published_score(one: Profile, other: Profile) -> float:
    total = 0.0
    for name, (smaller, larger, harmonic, geometric) in _MODEL["overlaps"].items():
        a, b = one.bags[name], other.bags[name]
        if shared := _overlap(a, b):
            low, high = sorted((shared / a.size, shared / b.size))
            total += smaller * low + larger * high
            total += harmonic * 2 * low * high / (low + high) + geometric * math.sqrt(low * high)
    for name, feature in _MODEL["imbalances"].items():
        shorter, longer = sorted((one.lengths[name], other.lengths[name]))
        total += feature["weight"] * (longer / shorter - 1) / feature["scale"]
    percent: float = _MODEL["intercept"] + _MODEL["slope"] * total
    return min(1.0, max(0.0, percent / 100))


def _overlap(a: Bag, b: Bag) -> int:
    if a is b:
        return a.size
    ours, theirs = a.counts, b.counts
    return sum(min(ours[piece], theirs[piece]) for piece in ours.keys() & theirs.keys())
