"""The features of Gupta (2015), section 4.1.1. He counts twelve and describes these thirteen."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from itertools import groupby
from typing import NamedTuple

from sacrebleu.metrics.bleu import BLEU

from paramatch.metrics import Setup
from paramatch.metrics.base import check_length
from paramatch.metrics.parses import ROOT, Parse, parser_for
from paramatch.metrics.resources.phrases import phrase_table
from paramatch.metrics.sequences import ngrams
from paramatch.paraphrases.guards import guards_for
from paramatch.text.tokens import fold

JACCARDS = ("surface", "lemma", "pos", "dependencies", "relations", "entities", "paraphrases")
FEATURES = (
    *JACCARDS,
    "coreference",
    "negation",
    "bleu_surface",
    "bleu_lemma",
    "bleu_pos",
    "verb_pattern",
)
_BLEU_ORDERS = range(1, 5)


class Analysis(NamedTuple):
    sets: list[AbstractSet[Hashable]]
    """One for each of JACCARDS."""
    mentions: Counter[str]
    negated: bool
    ngram_counts: list[list[Counter[Hashable]]]
    """Of words, lemmas and tags, in each of BLEU's orders."""
    verb: str | None


class SvmFeatures:
    def __init__(
        self, setup: Setup, tables: Sequence[str], verb_classes: Mapping[str, Sequence[str]]
    ) -> None:
        self.parser = parser_for(setup.language, entities=True)
        self._words = setup.splitter.words
        self._phrases = phrase_table(tuple(tables), setup)
        self._guards = guards_for(setup.language)
        self._verb_classes = {verb: set(names) for verb, names in verb_classes.items()}

    def analyse(self, text: str) -> Analysis:
        tokens = self._words(text)
        check_length("svm", tokens)
        parse = self.parser.parse(text)
        words, lemmas = [fold(n.word) for n in parse], [fold(n.lemma) for n in parse]
        tags = [node.pos for node in parse]
        links = {("" if n.head == ROOT else words[n.head], words[at]) for at, n in enumerate(parse)}
        return Analysis(
            [
                set(words),
                set(lemmas),
                set(tags),
                links,
                {node.relation for node in parse},
                _entities(parse),
                self._with_paraphrases(tokens),
            ],
            Counter(fold(n.lemma) for n in parse if n.pos in ("NOUN", "PROPN", "PRON")),
            self._guards is not None and any(map(self._guards.is_negation, tokens)),
            [[Counter(ngrams(row, n)) for n in _BLEU_ORDERS] for row in (words, lemmas, tags)],
            _main_verb(parse),
        )

    def compare(self, a: Analysis, b: Analysis) -> list[float]:
        return [
            *map(_jaccard, a.sets, b.sets),
            _coreference(a.mentions, b.mentions),
            float(a.negated == b.negated),
            *map(_bleu, a.ngram_counts, b.ngram_counts),
            self._verb_pattern(a.verb, b.verb),
        ]

    def _with_paraphrases(self, words: list[str]) -> set[Hashable]:
        """Every n-gram and its paraphrases. Hashes stand for them, since there are many."""
        spans = ((i, j) for j in range(len(words) + 1) for i in range(j))
        bag: set[Hashable] = {hash(" ".join(words[i:j])) for i, j in spans}
        for phrase, _, _ in self._phrases.find(words):
            bag.update(map(hash, self._phrases.partners(phrase)))
        return bag

    def _verb_pattern(self, a: str | None, b: str | None) -> float:
        if a is None or b is None:
            return 0.5
        ours, theirs = (self._verb_classes.get(verb, set()) for verb in (a, b))
        return 1.0 if a == b or ours & theirs else 0.0 if ours or theirs else 0.5


def _jaccard(a: AbstractSet[Hashable], b: AbstractSet[Hashable]) -> float:
    shared = len(a & b)
    return shared / (len(a) + len(b) - shared) if a or b else 1.0


def _entities(parse: Parse) -> set[Hashable]:
    runs = groupby(parse, lambda node: node.entity)
    return {tuple(fold(node.word) for node in nodes) for kind, nodes in runs if kind}


def _coreference(a: Counter[str], b: Counter[str]) -> float:
    """With no resolver, a cluster is a noun or pronoun that the pair mentions twice or more."""
    clusters = sum(count > 1 for count in (a + b).values())
    return len(a.keys() & b.keys()) / clusters if clusters else 0.0


def _bleu(hypothesis: list[Counter[Hashable]], reference: list[Counter[Hashable]]) -> float:
    found = [(a & b).total() for a, b in zip(hypothesis, reference, strict=True)]
    totals = [counts.total() for counts in hypothesis]
    lengths = totals[0], reference[0].total()
    return BLEU.compute_bleu(found, totals, *lengths, "exp", effective_order=True).score / 100


def _main_verb(parse: Parse) -> str | None:
    verbs = [node for node in parse if node.pos == "VERB"]
    return fold(min(verbs, key=lambda node: node.head != ROOT).lemma) if verbs else None
