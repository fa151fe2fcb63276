"""The models of a request's memories, acting as one. Nothing passes from one to another."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from paramatch import _learning
from paramatch.learning.held_out import LEAST_SIMILARITY
from paramatch.learning.native import add_matches
from paramatch.learning.repair import Repairer
from paramatch.matches import Match, MatchOptions, Span, Term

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
        self.native = _learning.Ensemble(
            [model.native for model in models], names.index(job) if job in names else -1, text
        )
        self.base = models[self.native.base]
        """It knows the text best, and gives the lexicon, the language model and the ranker."""
        self._text = text

    def advise(self, matches: Sequence[Match], options: MatchOptions) -> None:
        """Fill in each match's suggestion, repairs, what is unrepaired, and expected edits.

        The matches come most similar first.
        """
        ranks = options.rank == "best" and options.metric is None and self.base.candidates > 0
        level = {True: _Level.PHRASES, "safe": _Level.VALUES, False: _Level.NONE}[options.repair]
        near = [match for match in matches if match.similarity >= LEAST_SIMILARITY]
        for at in range(0, len(near), _MOST_COMPARED):
            self._advise(near[at : at + _MOST_COMPARED], options, level, ranks=ranks)
        distant = [match for match in matches if match.similarity < LEAST_SIMILARITY]
        level = _Level.TERMS if level == _Level.PHRASES else level
        for at in range(0, len(distant), _MOST_COMPARED):
            self._advise(distant[at : at + _MOST_COMPARED], options, level, ranks=False)

    def phrases(self) -> list[Phrase]:
        """Those of the text whose translation the memories agree on, longest first."""
        return [
            Phrase(one.span, one.translation, self.names[one.memory])
            for one in _learning.fragments_in(self.native, self._text)
        ]

    def _advise(
        self, matches: Sequence[Match], options: MatchOptions, level: _Level, *, ranks: bool
    ) -> None:
        text = self._text
        words = max(len(text.split()), len(text) // 6)  # the second for scripts without spaces
        for match in matches:
            match.expected_edits = (1 - match.similarity) * words
            match.clean = not match.differences
        if level == _Level.NONE and not ranks:
            return
        glossary = options.glossary if options.repair is True else ()
        texts = [text, *(match.source for match in matches)]
        request = _learning.Request(
            text, level, ranks, _terms_in(texts, glossary), _terms_in([text], options.blocked)
        )
        positions = {name: position for position, name in enumerate(self.names)}
        add_matches(request, matches, [positions.get(match.memory, -1) for match in matches])
        base = self.base
        repairer = Repairer(
            base.native, base.source_lang, base.target_lang, base.date_example, text, self.names
        )
        for match, suggestion in zip(matches, _learning.suggest(self.native, request), strict=True):
            if suggestion.expected_edits is not None:
                match.expected_edits = suggestion.expected_edits
            if level != _Level.NONE and match.source != text:
                repairer.repair(match, suggestion)


def _terms_in(texts: list[str], terms: Sequence[Term]) -> list[tuple[str, str]]:
    text = "\n".join(texts).lower() if terms else ""
    return [(term.source, term.target) for term in terms if term.source.lower() in text]
