"""METEOR 1.5 (Denkowski and Lavie 2014), with the stages whose resources are present."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import ClassVar, NamedTuple

from paramatch.errors import MissingResourceError
from paramatch.languages import primary
from paramatch.metrics.base import Metric, Setup, check_length
from paramatch.metrics.meteor_alignment import Link, align, count_chunks
from paramatch.metrics.parameters import Number, Parameter, Several, Value
from paramatch.metrics.resources import places
from paramatch.metrics.resources.function_words import is_function_word, listed_function_words
from paramatch.metrics.resources.phrases import phrase_table
from paramatch.metrics.resources.wordnet import load_wordnet
from paramatch.text.stems import stemmer_for

STAGES = ("exact", "stem", "synonym", "paraphrase")


class Tuning(NamedTuple):
    alpha: float
    beta: float
    gamma: float
    delta: float
    stem: float = 0.5
    synonym: float = 0.8
    paraphrase: float = 0.6


# METEOR's values for ranking. Where it has none for a stage, the defaults above are ours.
_TUNINGS = {
    "en": Tuning(0.85, 0.2, 0.6, 0.75, stem=0.6),
    "cs": Tuning(0.95, 0.2, 0.6, 0.8, paraphrase=0.4),
    "fr": Tuning(0.9, 1.4, 0.6, 0.65, stem=0.2, paraphrase=0.4),
    "de": Tuning(0.95, 1.0, 0.55, 0.55, stem=0.8, paraphrase=0.2),
    "es": Tuning(0.65, 1.3, 0.5, 0.8, stem=0.8),
    "ru": Tuning(0.75, 1.4, 0.7, 0.5, paraphrase=0.5),
    **dict.fromkeys(
        ["da", "fi", "hu", "it", "nl", "no", "nb", "pt", "ro", "sv", "tr"],
        Tuning(0.75, 1.4, 0.7, 0.5),
    ),
}
_UNIVERSAL = Tuning(0.7, 1.4, 0.3, 0.7)
_REMEDIES = {
    "stem": "Snowball has no stemmer for this language",
    "synonym": "it needs English and WordNet 3.0: name its folder with --wordnet "
    "(on Debian: apt install wordnet-base)",
    "paraphrase": "name a table with --paraphrases",
}

Spans = dict[Hashable, list[tuple[int, int]]]


class Segment(NamedTuple):
    words: list[str]
    weights: list[float]
    spans: dict[str, Spans]
    """For each stage, where each word, stem, synset or phrase stands, as (start, length)."""


class Meteor(Metric[Segment]):
    family = "meteor"
    # A default of -1 stands for the language's own value.
    parameters: ClassVar[Mapping[str, Parameter]] = {
        "stages": Several(STAGES),
        "alpha": Number(-1, 0, 1, 0.05),
        "beta": Number(-1, 0, 3, 0.2),
        "gamma": Number(-1, 0, 1, 0.05),
        "delta": Number(-1, 0.05, 0.95, 0.05),
    }

    def __init__(self, setup: Setup, given: Mapping[str, str]) -> None:
        super().__init__(setup, given)
        language = primary(setup.language)
        self._stem = stemmer_for(language)
        self._wordnet = places.wordnet_folder(setup) if language == "en" else None
        self._tables = places.paraphrase_tables(setup)
        present = dict(zip(STAGES, (True, self._stem, self._wordnet, self._tables), strict=True))
        asked = self.values["stages"]
        self.stages: list[str] = asked.split("+") if asked else [s for s in STAGES if present[s]]
        for stage in self.stages:
            if not present[stage]:
                raise MissingResourceError(f"METEOR has no {stage} stage: {_REMEDIES[stage]}")
        self.values["stages"] = "+".join(self.stages)
        if "paraphrase" in self.stages:
            self._phrases = phrase_table(self._tables, setup)
        self.tuning = _TUNINGS.get(language, _UNIVERSAL)._replace(
            **{key: self.values[key] for key in given if key != "stages"}
        )
        self._function_words = listed_function_words(setup)

    def prepare(self, text: str) -> Segment:
        words = self.setup.splitter.words(text)
        check_length(self.family, words)
        delta, language = self.tuning.delta, self.setup.language
        weights = [
            1 - delta if is_function_word(word, language, self._function_words) else delta
            for word in words
        ]
        spans: dict[str, Spans] = {stage: defaultdict(list) for stage in self.stages}
        for stage in self.stages:
            for key, start, length in self._keys(stage, words):
                spans[stage][key].append((start, length))
        return Segment(words, weights, spans)

    def compare(self, query: Segment, stored: Segment) -> float:
        if query.words == stored.words:
            return 1.0
        links = align(self._candidates(query, stored), len(query.words), len(stored.words))
        if not links:
            return 0.0
        precision = recall = 0.0
        for link in links:
            weight = 1.0 if link.exact else getattr(self.tuning, STAGES[link.stage])
            precision += weight * sum(query.weights[link.hypothesis : link.hypothesis_end])
            recall += weight * sum(stored.weights[link.reference : link.reference_end])
        precision /= sum(query.weights)
        recall /= sum(stored.weights)
        alpha, beta, gamma = self.tuning[:3]
        mean = precision * recall / (alpha * precision + (1 - alpha) * recall)
        matched, chunks = sum(link.words for link in links), count_chunks(links)
        if chunks == 1 and matched == len(query.words) + len(stored.words):
            return mean
        return mean * (1 - gamma * float((2 * chunks / matched) ** beta))

    def tunable(self) -> dict[str, Value]:
        return {key: getattr(self.tuning, key) for key in super().tunable()}

    def resources(self) -> dict[str, str]:
        listed = self._function_words
        return {"function-words": "builtin" if listed is None else f"{len(listed)} listed"}

    def _keys(self, stage: str, words: list[str]) -> Iterable[tuple[Hashable, int, int]]:
        if stage == "paraphrase":
            return self._phrases.find(words)
        if stage == "synonym" and self._wordnet:
            synsets = load_wordnet(self._wordnet).synsets
            return ((synset, at, 1) for at, word in enumerate(words) for synset in synsets(word))
        keys = map(self._stem, words) if stage == "stem" and self._stem else words
        return ((key, at, 1) for at, key in enumerate(keys))

    def _candidates(self, query: Segment, stored: Segment) -> Iterator[Link]:
        for stage in self.stages:
            ours, theirs = query.spans[stage], stored.spans[stage]
            if stage == "paraphrase":
                keys: Iterable[tuple[Hashable, Hashable]] = self._phrases.pairs(ours, theirs)
            else:
                keys = ((key, key) for key in ours.keys() & theirs.keys())
            number = STAGES.index(stage)
            found = [
                Link(number, j, j + other_length, i, i + length)
                for our_key, their_key in keys
                for i, length in ours[our_key]
                for j, other_length in theirs[their_key]
                if stage in ("exact", "paraphrase") or query.words[i] != stored.words[j]
            ]
            # Ties go to the earlier candidate, so the order is METEOR's: for phrases, the table's.
            yield from found if stage == "paraphrase" else sorted(set(found))
