"""Does a segment's work once, and keeps it for the keys that follow."""

import threading
import weakref
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paramatch import _learning
from paramatch.errors import InvalidValueError
from paramatch.learning import Ensemble, Model
from paramatch.learning.exercises import written_values
from paramatch.matches import MatchOptions, Term
from paramatch.memory import Memory, match
from paramatch.memory.queries import by_languages
from paramatch.memory.records import check_text
from paramatch.text.forms import as_typed

_MOST_SESSIONS = 8


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    """Exactly what to append to the prefix, spaces included."""
    confidence: float
    """The chance that its first word is right. The words after that are likelier than not."""


class _Kept(NamedTuple):
    session: _learning.CompletionSession
    models: list[weakref.ref[Model]]
    """A session holds its memories' text, so it goes when one of them changes or is unloaded."""


_sessions: dict[Hashable, _Kept] = {}
_lock = threading.Lock()


def complete(
    memories: Sequence[Memory],
    text: str,
    prefix: str,
    limit: int = 3,
    glossary: Iterable[Term] = (),
    job: str | None = None,
) -> list[Completion]:
    """Ways to go on with `prefix`, which is as much of the translation of `text` as is typed.

    The likeliest comes first, and they differ in their first word. The first call for a text
    searches the memories; later ones cost little until a memory changes.
    """
    check_text("text", text)
    check_text("prefix", prefix)
    if limit < 1:
        raise InvalidValueError("limit", "must be at least 1")
    if not memories:
        return []
    session = _session_for(_in_one_language_pair(memories, job), text, tuple(glossary), job)
    return [Completion(*row) for row in session.complete(prefix, min(limit, 100))]


def assignment_of(
    memories: Sequence[Memory], text: str, glossary: tuple[Term, ...] = (), job: str | None = None
) -> tuple[Ensemble, _learning.Assignment]:
    """What the library needs to open a segment. The memories have one pair of languages."""
    models = [memory.state().learned.with_new_units() for memory in memories]
    ensemble = Ensemble(models, [memory.name for memory in memories], text, job)
    found = match(memories, text, MatchOptions(limit=1, glossary=glossary, job=job))
    base = ensemble.base
    target_lang = next((one for one in memories if one.name == job), base).target_lang
    lowered = as_typed(text.lower())
    return ensemble, _learning.Assignment(
        text,
        found[0].suggestion if found else "",
        found[0].plain_similarity if found else 0,
        written_values(text, base.source_lang, target_lang, base.date_example),
        [
            (term.source, term.target)
            for term in glossary
            if as_typed(term.source[:3].lower()) in lowered
        ],
    )


def _in_one_language_pair(memories: Sequence[Memory], job: str | None) -> list[Memory]:
    """That of the job, or else of the first memory."""
    groups = list(by_languages(memories))
    return next((group for group in groups if any(one.name == job for one in group)), groups[0])


def _session_for(
    memories: Sequence[Memory], text: str, glossary: tuple[Term, ...], job: str | None
) -> _learning.CompletionSession:
    # A memory has a new model after every change.
    models = [memory.state().learned.with_new_units() for memory in memories]
    key = tuple(map(id, models)), text, glossary, job
    if kept := _sessions.get(key):
        return kept.session
    ensemble, assignment = assignment_of(memories, text, glossary, job)
    session = _learning.CompletionSession(ensemble.native, assignment)
    watched = [weakref.ref(model, lambda _: _sessions.pop(key, None)) for model in models]
    with _lock:
        _sessions[key] = _Kept(session, watched)
        for oldest in list(_sessions)[:-_MOST_SESSIONS]:
            _sessions.pop(oldest, None)
    return session
