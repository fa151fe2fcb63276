"""The whole engine, from a table's file to the reply, against a naive scorer."""

import random
from fractions import Fraction
from functools import cache

import pytest

from paramatch.matches import MatchOptions
from paramatch.memory import concordance, fragments, match
from paramatch.units import Unit

WORDS = ["ka", "lu", "mi", "po", "ru"]


def reduced(stored, query):
    """The lengths of the prefix and the suffix that are context."""
    shorter = min(len(stored), len(query))
    prefix = next((k for k in range(shorter) if stored[k] != query[k]), shorter)
    room = shorter - prefix
    suffix = next((k for k in range(room) if stored[-1 - k] != query[-1 - k]), room)
    if prefix + suffix < shorter:
        return prefix, suffix
    return (prefix, suffix - 1) if suffix else (prefix - 1, 0)


def naive_similarity(stored, query, rules):
    @cache
    def outcomes(j, i):
        """The least edits from here on, for each length of the rewritten rest."""
        if (j, i) == (len(stored), len(query)):
            return {0: 0}
        moves = [(1, 0, 1, 1), (0, 1, 0, 1), (1, 1, 1, stored[j : j + 1] != query[i : i + 1])]
        for a, b in rules:
            prefix, suffix = reduced(a, b)
            fits = prefix <= min(j, i) and stored[j - prefix :][: len(a)] == a
            if fits and query[i - prefix :][: len(b)] == b:
                words = len(b) - prefix - suffix
                moves.append((len(a) - prefix - suffix, words, words, 0))
        best = {}
        for down, right, length, cost in moves:
            if j + down <= len(stored) and i + right <= len(query):
                for rest, edits in outcomes(j + down, i + right).items():
                    best[rest + length] = min(best.get(rest + length, 999), edits + cost)
        return best

    ratios = (Fraction(edits, max(size, len(query), 1)) for size, edits in outcomes(0, 0).items())
    return float(1 - min(ratios))


@pytest.mark.parametrize("seed", range(15))
def test_the_reply_is_the_true_top_list(memory_of, seed):
    rng = random.Random(seed)

    def phrase(least, most):
        return rng.choices(WORDS, k=rng.randint(least, most))

    pairs = [pair for _ in range(5) if (pair := (phrase(1, 3), phrase(1, 3)))[0] != pair[1]]
    memory = memory_of(rules=[(" ".join(a), " ".join(b)) for a, b in pairs])
    rules = pairs + [(b, a) for a, b in pairs]
    units = {}
    for round_number in range(4):
        added = [phrase(0, 8) for _ in range(10)]
        texts = [Unit(" ".join(words) or "<x0/>", str(round_number)) for words in added]
        units |= zip(memory.add(texts), added, strict=True)
        removed = rng.sample(sorted(units), 3)
        assert memory.remove(removed) == 3
        units = {unit_id: words for unit_id, words in units.items() if unit_id not in removed}

        query, threshold = phrase(0, 8), rng.choice([0, 0.3, 0.5, 0.7])
        options = MatchOptions(limit=1000, min_similarity=0, rank="similarity", guards=False)
        everything = match([memory], " ".join(query), options)
        expected = {unit: naive_similarity(words, query, rules) for unit, words in units.items()}
        assert {one.id: one.similarity for one in everything} == expected
        for one in everything:
            assert one.plain_similarity == naive_similarity(units[one.id], query, [])
            assert one.plain_score <= one.score

        ranks = sorted(((one.similarity, one.score, one.id) for one in everything), reverse=True)
        options = MatchOptions(limit=4, min_similarity=threshold, rank="similarity", guards=False)
        assert [one.id for one in match([memory], " ".join(query), options)] == [
            unit for similarity, _, unit in ranks if similarity >= threshold
        ][:4]


def test_among_many_that_differ_in_a_number_the_identical_one_is_first(memory_of):
    memory = memory_of(*(f"Invoice {number} is due" for number in range(3000)))
    assert [(one.source, one.score) for one in match([memory], "Invoice 17 is due")][:2] == [
        ("Invoice 17 is due", 100),
        ("Invoice 2999 is due", 98),
    ]


def test_a_reply_draws_only_on_the_memories_asked_for(library):
    for name in ("one client", "another"):
        library.open(name, "en", "fr").add([Unit("The secret plan", name)])
    asked = [library.get("another")]
    replies = match(asked, "The secret plan"), concordance(asked, "secret")
    replies += (fragments(asked, "The secret plan failed"),)
    assert [[one.target for one in reply] for reply in replies] == [["another"]] * 3


def test_concordance_treats_spaces_case_and_forms_as_matching_does(memory_of):
    memory = memory_of(
        Unit("See <g0>ARTICLE</g0>\u00a05 and article 5", "Voir l'article 5"),
        Unit("See article 6", "Voir l'article 6"),
    )
    (hit,) = concordance([memory], "Article  ５")
    assert [hit.source[slice(*span)] for span in hit.source_spans] == [
        "ARTICLE</g0>\u00a05",
        "article 5",
    ]
    assert [hit.id for hit in concordance([memory], "article", "target")] == [2, 1]


def test_concordance_keeps_up_with_changes(memory_of):
    memory = memory_of("old pear", "older pear", "oldest pear")
    assert len(concordance([memory], "pear")) == 3
    memory.remove([3])
    memory.add([Unit("new pear", "päron")])
    assert [hit.source for hit in concordance([memory], "pear", limit=2)] == [
        "new pear",
        "older pear",
    ]


def test_a_known_segment_inside_a_longer_one_is_a_fragment(memory_of):
    memory = memory_of(
        "Files to skip", "to skip", "Patterns", "line 5", ".", "ONE PER", "are allowed"
    )
    found = fragments([memory], "Files to skip, one per line 7. Patterns are allowed.")
    assert [(one.kind, one.source, one.query_span) for one in found] == [
        ("segment", "Files to skip", (0, 13)),
        ("segment", "are allowed", (40, 51)),
    ]
