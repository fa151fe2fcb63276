"""The models of a request's memories, acting as one. Nothing passes from one to another."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

from paramatch import _learning
from paramatch.learning.held_out import LEAST_SIMILARITY
from paramatch.learning.native import add_matches
from paramatch.learning.repair import Repairer
from paramatch.matches import Match, MatchOptions, Span, Term
from paramatch.text.forms import as_typed

_MOST_COMPARED = 20  # each match is weighed against the others, which takes quadratic time
_Level = _learning.RepairLevel


class Member(Protocol):
    """What it needs of a `Model`."""

    @property
    def source_lang(self) -> str: ...

    @property
    def target_lang(self) -> str: ...

    @property
    def native(self) -> _learning.Model: ...

    @property
    def candidates(self) -> int: ...

    @property
    def date_example(self) -> str: ...


class Phrase(NamedTuple):
    span: Span
    translation: str
    memory: str


class Ensemble:
    """For one text. The models have one pair of languages."""

    def __init__(
        self, models: Sequence[Member], names: Sequence[str], text: str, job: str | None = None
    ) -> None:
        self.names = names
        self.text = text
        self._models = models
        self._job = job
        self.base = models[self.native.base if len(models) > 1 else 0]
        """It knows the text best, and gives the lexicon, the language model and the ranker."""

    @cached_property
    def native(self) -> _learning.Ensemble:
        job = self.names.index(self._job) if self._job in self.names else -1
        return _learning.Ensemble([model.native for model in self._models], job, self.text)

    def advise(self, matches: Sequence[Match], options: MatchOptions) -> None:
        """Fill in each match's suggestion, repairs, what is unrepaired, and expected edits.

        The matches come most similar first.
        """
        questions = self.questions(matches, options)
        answers = answers_to(questions, hurries=True)
        for question, suggestions in zip(questions, answers, strict=True):
            question.settle(suggestions)

    def questions(self, matches: Sequence[Match], options: MatchOptions) -> list["Question"]:
        """All that `advise` asks of the library."""
        text = self.text
        words = max(len(text.split()), len(text) // 6)  # the second for scripts without spaces
        for match in matches:
            match.expected_edits = (1 - match.similarity) * words
            match.clean = not match.differences
        ranks = options.rank == "best" and options.metric is None and self.base.candidates > 0
        level = {True: _Level.PHRASES, "safe": _Level.VALUES, False: _Level.NONE}[options.repair]
        near = [match for match in matches if match.similarity >= LEAST_SIMILARITY]
        distant = [match for match in matches if match.similarity < LEAST_SIMILARITY]
        distant_level = _Level.TERMS if level == _Level.PHRASES else level
        return [
            Question(self, group[at : at + _MOST_COMPARED], options, own_level, ranks=is_ranked)
            for group, own_level, is_ranked in (
                (near, level, ranks),
                (distant, distant_level, False),
            )
            if own_level != _Level.NONE or is_ranked
            for at in range(0, len(group), _MOST_COMPARED)
        ]

    def has_rare_word(self, words: str) -> bool:
        """Whether the base memory has learned too few sources with one of them to translate it."""
        return _learning.has_rare_word(self.native, words)

    def phrases(self) -> list[Phrase]:
        """Those of the text whose translation the memories agree on, longest first."""
        return [
            Phrase(one.span, one.translation, self.names[one.memory])
            for one in _learning.fragments_in(self.native, self.text)
        ]


class Question:
    """Matches that the library weighs together."""

    def __init__(
        self,
        ensemble: Ensemble,
        matches: Sequence[Match],
        options: MatchOptions,
        level: _Level,
        *,
        ranks: bool,
    ) -> None:
        self.ensemble, self._matches, self._level = ensemble, matches, level
        text = ensemble.text
        glossary = options.glossary if options.repair is True else ()
        texts = [text, *(match.source for match in matches)]
        self.request = _learning.Request(
            text,
            level,
            ranks,
            _terms_in(texts, glossary),
            _terms_in([text], options.blocked),
        )
        positions = {name: position for position, name in enumerate(ensemble.names)}
        add_matches(
            self.request, text, matches, [positions.get(match.memory, -1) for match in matches]
        )

    def settle(self, suggestions: Sequence[_learning.Suggestion]) -> None:
        base, text, names = self.ensemble.base, self.ensemble.text, self.ensemble.names
        repairer = Repairer(
            base.native, base.source_lang, base.target_lang, base.date_example, text, names
        )
        for match, suggestion in zip(self._matches, suggestions, strict=True):
            if suggestion.expected_edits is not None:
                match.expected_edits = suggestion.expected_edits
            if self._level != _Level.NONE and match.source != text:
                repairer.repair(match, suggestion)


def answers_to(
    questions: Sequence[Question], *, hurries: bool = False
) -> list[list[_learning.Suggestion]]:
    """It gives up the GIL once for them all. In a hurry, it may take a second core."""
    asked = [(one.ensemble.native, one.request) for one in questions]
    return _learning.suggest(asked, hurries) if asked else []


def _terms_in(texts: list[str], terms: Sequence[Term]) -> list[tuple[str, str]]:
    text = as_typed("\n".join(texts).lower()) if terms else ""
    return [(term.source, term.target) for term in terms if _folded(term.source) in text]


@lru_cache(maxsize=100_000)  # a glossary comes with every request
def _folded(term: str) -> str:
    return as_typed(term.lower())
