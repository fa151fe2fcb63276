import csv
import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paramatch.metrics import get_metric

segments = st.lists(st.sampled_from(["a", "Cat", "cat", "cats", "sat", "12"]), min_size=1).map(
    " ".join
)


def pieces(kind, text):
    words, n = text.split(), int(kind.lstrip("abcdefghijklmnopqrstuvwxyz"))
    if kind.startswith("char"):
        return [text[at : at + n - 1] for at in range(len(text) - n + 1)]
    if kind.startswith("ngram"):
        inner = [tuple(words[at : at + n]) for at in range(len(words) - n + 1)]
        return [*inner, ("<s>", *words[:n]), (*words[-n:], "</s>")]
    return [(a, b) for i, a in enumerate(words) for j, b in enumerate(words) if 0 < j - i <= n + 1]


def feature(name, a, b):
    kind, mean = name.split(".")[:2]
    if mean == "d":
        lengths = [len(text if kind.endswith("char") else text.split()) for text in (a, b)]
        return max(lengths) / min(lengths) - 1
    bags = [Counter(pieces(kind, text)) for text in (a, b)]
    low, high = sorted((bags[0] & bags[1]).total() / max(bag.total(), 1) for bag in bags)
    harmonic = 2 * low * high / (low + high) if high else 0
    return {"a": low, "b": high, "f": harmonic, "g": math.sqrt(low * high)}[mean]


@given(a=segments, b=segments)
def test_it_is_the_published_formula_with_the_published_weights(shared_data, a, b):
    with (shared_data / "language/beer/beer-2.0-weights.tsv").open(encoding="utf-8") as file:
        total = sum(
            float(row["weight"]) * feature(row["feature"], a, b) / float(row["scale_max"])
            for row in csv.DictReader(file, delimiter="\t")
        )
    expected = min(1, max(0, (8.58045934134279 + 20.51272094172102 * total) / 100))
    assert get_metric("beer:scale=published").score(a, b) == pytest.approx(expected)


def test_the_published_scale_stops_short_of_1():
    text = "the committee shall adopt its own rules"
    assert get_metric("beer:scale=published").score(text, text) == pytest.approx(0.949, abs=1e-3)


@given(segments, segments)
def test_it_is_symmetric(a, b):
    assert get_metric("beer").score(a, b) == pytest.approx(get_metric("beer").score(b, a))
