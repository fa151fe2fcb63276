"""What a request's models find wrong with a translation, in words fit to show."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from paramatch import _learning
from paramatch.learning import edits
from paramatch.learning.ensemble import Ensemble
from paramatch.learning.labels import differing_labels
from paramatch.learning.native import tokenizer_of
from paramatch.learning.negations import (
    has_counterparts_in_pairs,
    idle_negations,
    implies_negation,
    is_in_shared_turn,
    may_only_restrict,
    negates_by_words,
    negates_nothing,
)
from paramatch.learning.numerals import NumeralPairs
from paramatch.learning.restrictions import restriction_words
from paramatch.learning.working_days import lone_working_days
from paramatch.matches import Finding, FindingKind, Match, Span
from paramatch.paraphrases.guards import guards_for
from paramatch.text.tags import TAG

_Fault = _learning.FaultKind
_LONGEST_QUOTATION = 60
_NEAR_LETTERS = 40
_TAG_SEVERITY = 0.7
_DIFFERING_SEVERITY = 0.8

# The finding's kind, its severity when certain, and its message by the sides that have a span.
_Messages = dict[tuple[bool, bool], str]
_BOTH, _SOURCE, _TARGET, _NEITHER = (True, True), (True, False), (False, True), (False, False)
_UNPAIRED: _Messages = {
    _BOTH: "The source has {source} where the translation has {target}.",
    _SOURCE: "{source} is missing from the translation.",
    _TARGET: "{target} is not in the source.",
}
_FAULTS: dict[_Fault, tuple[FindingKind, float, _Messages]] = {
    _Fault.VALUE: ("value", 0.95, _UNPAIRED),
    _Fault.PLACEHOLDER: ("placeholder", 0.9, _UNPAIRED),
    _Fault.SWAPPED_VALUE: ("value", 0.8, {_BOTH: "{source} and {target} seem to be swapped."}),
    _Fault.TERM: (
        "term",
        0.5,
        {_SOURCE: "{source} is usually {usual} in the memory ({examples} units compared)."},
    ),
    _Fault.OTHER_WORD: (
        "meaning",
        0.8,
        {_BOTH: "{target} usually translates {usual}, but the source has {source}."},
    ),
    _Fault.PERMISSION: (
        "meaning",
        0.8,
        {
            _SOURCE: "Nothing seems to translate {source}, so what is allowed may read as a duty.",
            _TARGET: "{target} seems to allow what the source does not leave open.",
        },
    ),
    _Fault.RESTRICTION: (
        "meaning",
        0.8,
        {
            _SOURCE: "The restriction {source} seems to be missing from the translation.",
            _TARGET: "The restriction {target} does not seem to be in the source.",
        },
    ),
    _Fault.NEGATION: (
        "negation",
        1.0,
        {
            _SOURCE: "The negation {source} seems to be missing from the translation.",
            _TARGET: "The negation {target} does not seem to be in the source.",
        },
    ),
    _Fault.OPPOSITE: (
        "negation",
        0.8,
        {
            _SOURCE: "{source} seems to be translated by its opposite.",
            _TARGET: "{target} seems to say the opposite of the source.",
        },
    ),
    _Fault.OMISSION: (
        "omission",
        0.85,
        {
            _SOURCE: "Nothing seems to translate {source}.",
            _NEITHER: "The translation is much shorter than the source.",
        },
    ),
    _Fault.ADDITION: (
        "addition",
        0.75,
        {
            _TARGET: "{target} seems to translate nothing in the source.",
            _NEITHER: "The translation is much longer than the source.",
        },
    ),
    _Fault.REPETITION: ("addition", 0.75, {_TARGET: "{target} stands twice in a row."}),
    _Fault.UNRELATED: ("omission", 1.0, {_BOTH: "This seems to translate another source."}),
    _Fault.UNTRANSLATED: (
        "untranslated",
        0.8,
        {_SOURCE: "The translation is empty.", _TARGET: "{target} has not been translated."},
    ),
}


def findings(ensemble: Ensemble, source: str, target: str) -> list[Finding]:
    idle = (
        idle_negations(source, ensemble.base.source_lang),
        idle_negations(target, ensemble.base.target_lang),
    )
    faults = _learning.check(
        ensemble.native,
        source,
        target,
        partial(_are_opposed, ensemble),
        partial(_opposites_of, ensemble),
        idle,
    )
    faults = [one for one in faults if not _is_reworded_negation(one, ensemble, source, target)]
    faults = [
        one
        for one in faults
        if one.kind != _Fault.OPPOSITE or _is_negative(ensemble, one.usual.casefold())
    ]
    found = _as_findings(faults, source, target)
    return _with_unlearned(found, ensemble, source, target) if target.strip() else found


def suggestion_findings(ensemble: Ensemble, match: Match) -> list[Finding]:
    """Those of the match's suggestion for the ensemble's text, less those of its stored pair."""
    text = ensemble.text
    faults = _learning.check_suggestion(
        ensemble.native, text, match.suggestion, match.source, match.target
    )
    found = _as_findings(faults, text, match.suggestion)
    found = _with_unlearned(found, ensemble, text, match.suggestion)
    if found:
        stored = {one.message for one in _with_unlearned([], ensemble, match.source, match.target)}
        found = [one for one in found if one.message not in stored]
    return found


def quoted(text: str, span: Span | None = None) -> str:
    words = text[slice(*span)] if span else text
    if len(words) > _LONGEST_QUOTATION:
        half = _LONGEST_QUOTATION // 2
        words = f"{words[:half].rstrip()} … {words[-half:].lstrip()}"
    return f"“{words}”"


def _are_opposed(ensemble: Ensemble, side: int, word: str, other: str) -> bool:
    guards = guards_for(ensemble.base.target_lang if side else ensemble.base.source_lang)
    return guards is not None and guards.are_opposed(word.casefold(), other.casefold())


def _opposites_of(ensemble: Ensemble, side: int, word: str) -> list[str]:
    guards = guards_for(ensemble.base.target_lang if side else ensemble.base.source_lang)
    return [] if guards is None else guards.opposites_of(word.casefold())


def _is_negative(ensemble: Ensemble, word: str) -> bool:
    """The "ne" of "à moins que … ne", for "unless", may be left out."""
    languages = ensemble.base.source_lang, ensemble.base.target_lang
    return word != "unless" and any(implies_negation(word, language) for language in languages)


def _as_findings(faults: list[_learning.Fault], source: str, target: str) -> list[Finding]:
    """A side's first lone negation stands for the rest, which are mostly its other parts."""
    firsts = {one.spans[0] is None: one for one in reversed(faults) if one.kind == _Fault.NEGATION}
    kept = [one for one in faults if one.kind != _Fault.NEGATION or one in firsts.values()]
    return [_finding(fault, source, target) for fault in kept]


def _finding(fault: _learning.Fault, source: str, target: str) -> Finding:
    kind, severity, messages = _FAULTS[fault.kind]
    source_span, target_span = fault.spans
    message = messages[source_span is not None, target_span is not None].format(
        source=quoted(source, source_span),
        target=quoted(target, target_span),
        usual=quoted(fault.usual),
        examples=fault.examples,
    )
    return Finding(kind, message, source_span, target_span, round(severity * fault.confidence, 2))


def _with_unlearned(
    found: list[Finding], ensemble: Ensemble, source: str, target: str
) -> list[Finding]:
    """The library sees no tags, and takes labels and numbers in words for any other words."""
    languages = ensemble.base.source_lang, ensemble.base.target_lang
    numerals = NumeralPairs(source, target, list(map(tokenizer_of, languages)))
    differing = [*numerals.differing(), *differing_labels(source, target)]
    if found:  # what is said of one of these alone would be wrong, or be said twice
        ours = [*(span for span, _ in differing), *numerals.spelled_out(0)]
        theirs = [*(span for _, span in differing), *numerals.spelled_out(1)]
        settled = {*((span, None) for span in ours), *((None, span) for span in theirs)}
        found = [one for one in found if (one.source_span, one.target_span) not in settled]
    values = []
    for own, other in differing:
        message = _UNPAIRED[_BOTH].format(source=quoted(source, own), target=quoted(target, other))
        values.append(Finding("value", message, own, other, _DIFFERING_SEVERITY))
    days = _day_findings(source, target, *languages)
    days = [one for one in days if not any(is_about_the_same(one, value) for value in values)]
    return [*found, *values, *days, *_tag_findings(source, target)]


def is_about_the_same(one: Finding, other: Finding) -> bool:
    return is_at(one.source_span, other.source_span) or is_at(one.target_span, other.target_span)


def is_at(span: Span | None, other: Span | None) -> bool:
    return bool(span and other and edits.touches(span, other))


def _day_findings(source: str, target: str, source_lang: str, target_lang: str) -> list[Finding]:
    ours = lone_working_days(source, target, source_lang, target_lang)
    theirs = lone_working_days(target, source, target_lang, source_lang)
    if ours is None and theirs is None:
        return []
    message = _UNPAIRED[_SOURCE if ours else _TARGET].format(
        source=quoted(source, ours), target=quoted(target, theirs)
    )
    return [Finding("value", message, ours, theirs, _DIFFERING_SEVERITY)]


def _is_reworded_negation(
    fault: _learning.Fault, ensemble: Ensemble, source: str, target: str
) -> bool:
    """Other words may negate, such as "unclaimed". The guards know some, and learning the rest."""
    source_span, target_span = fault.spans
    span = source_span or target_span
    if fault.kind != _Fault.NEGATION or span is None:
        return False
    own, other = (source, target) if source_span else (target, source)
    languages = ensemble.base.source_lang, ensemble.base.target_lang
    own_language, language = languages if source_span else languages[::-1]
    if not ensemble.base.candidates and not negates_by_words(language):
        return True
    if negates_nothing(own, span, own_language):
        return True
    if is_in_shared_turn(own, span, other, (own_language, language)):
        return True
    if has_counterparts_in_pairs(own, other, own_language, language):
        return True
    restrictions = (
        restriction_words(language)[0] if may_only_restrict(own, span, own_language) else []
    )
    return any(
        word in restrictions or (start not in fault.spoken_for and implies_negation(word, language))
        for word, start, _ in tokenizer_of(language).tokens(other)
        if abs(start - span[0] * len(other) / len(own)) <= _NEAR_LETTERS
    )


def _tag_findings(source: str, target: str) -> Iterator[Finding]:
    ours, theirs = list(TAG.finditer(source)), list(TAG.finditer(target))
    if not ours and not theirs:
        return
    for tag in _beyond(ours, theirs):
        message = f"The tag {tag[0]} is missing from the translation."
        yield Finding("tag", message, tag.span(), None, _TAG_SEVERITY)
    for tag in _beyond(theirs, ours):
        is_repeated = any(tag[0] == one[0] for one in ours)
        message = f"The tag {tag[0]} is {'repeated' if is_repeated else 'not in the source'}."
        yield Finding("tag", message, None, tag.span(), _TAG_SEVERITY)
    if (crossed := _badly_nested(theirs)) and not _badly_nested(ours):
        message = f"The tag {crossed[0]} closes in the wrong order."
        yield Finding("tag", message, None, crossed.span(), _TAG_SEVERITY)


def _beyond(tags: list[re.Match[str]], others: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    left = Counter(other[0] for other in others)
    for tag in tags:
        left[tag[0]] -= 1
        if left[tag[0]] < 0:
            yield tag


def _badly_nested(tags: list[re.Match[str]]) -> re.Match[str] | None:
    """The first closing tag that is not the innermost open one's. Lone tags are passed over."""
    counts = Counter(tag[0] for tag in tags)
    opened: list[str] = []
    for tag in tags:
        name = tag[0].strip("</>")
        if counts[f"<{name}>"] != counts[f"</{name}>"] or tag[0].endswith("/>"):
            continue
        if tag[0][1] != "/":
            opened.append(name)
        elif not opened or opened.pop() != name:
            return tag
    return None
