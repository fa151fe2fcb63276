"""Questions put to one memory or several."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain

from paramatch.extensions import extension
from paramatch.languages import primary, standard_code, usual_script
from paramatch.learning import Ensemble
from paramatch.learning.findings import suggestion_findings
from paramatch.matches import Fragment, Match, MatchOptions, Related
from paramatch.memory import others
from paramatch.memory.memory import Memory
from paramatch.memory.ordering import Ordering
from paramatch.memory.records import check_text
from paramatch.memory.search import Search
from paramatch.scripts import penalise_other_script

_METRIC_CANDIDATES = 50
_LONG_WORD = 10


def match(
    memories: Sequence[Memory], text: str, options: MatchOptions | None = None
) -> list[Match]:
    check_text("text", text)
    options = options or MatchOptions()
    dates: dict[tuple[str, int], str] = {}
    ordering = Ordering(text, options.job, dates)
    by_use = options.rank == "best" and options.metric is None
    found: list[list[Match]] = []
    ensembles: dict[int, Ensemble] = {}
    for position, group in enumerate(by_languages(memories)):
        ensemble = ensemble_of(group, text, options.job)
        wanted = _METRIC_CANDIDATES if options.metric else ensemble.base.candidates * by_use
        wanted = max(wanted, options.limit)
        lists = []
        for memory in group:
            search = Search(memory.state(), memory.name, text, options)
            lists.append(search.top(wanted))
            dates.update(search.dates)
        if options.others and position == 0:
            lists.append(others.scored(text, options, group[0].tokenizer))
        if not any(lists):
            continue
        for one in chain(*lists):
            penalise_other_script(one, _wanted_language(memories, options))
        matches = ordering.by_similarity(lists)
        if options.others:
            matches = others.without_doubles(matches)
        if options.metric is not None:
            _score_by_metric(matches, text, options.metric, group[0])
            matches = ordering.by_metric(matches)[: options.limit]
        else:
            matches = ordering.most_promising(matches, wanted) if by_use else matches[:wanted]
        ensemble.advise(matches, options)
        ensembles.update(dict.fromkeys(map(id, matches), ensemble))
        found.append(matches)
    if not found:
        return []
    matches = ordering.by_similarity(found)
    if options.metric is not None:
        matches = ordering.by_metric(matches)
    elif by_use:
        matches = ordering.by_use(matches)
    for one in matches[: options.limit]:
        check_suggestion(ensembles[id(one)], one, is_first=one is matches[0])
    return matches[: options.limit]


def check_suggestion(ensemble: Ensemble, found: Match, *, is_first: bool = False) -> None:
    """Nothing is called clean that `check` would question.

    The first suggestion is checked whenever it seems to leave nothing, guesses or not.
    """
    found.clean &= "script" not in found.penalties
    seems_whole = found.clean or (is_first and found.repairs and not found.unrepaired)
    if seems_whole and found.source != ensemble.text:
        found.findings = suggestion_findings(ensemble, found)
        found.clean &= not found.findings


def _wanted_language(memories: Sequence[Memory], options: MatchOptions) -> str:
    return next((one for one in memories if one.name == options.job), memories[0]).target_lang


def by_languages(memories: Iterable[Memory]) -> Iterator[list[Memory]]:
    """The memories that may supply wording for each other, in groups."""
    groups: dict[tuple[object, ...], list[Memory]] = {}
    for memory in dict.fromkeys(memories):
        languages = memory.source_lang, memory.target_lang
        groups.setdefault((*map(primary, languages), *map(_script_of, languages)), []).append(
            memory
        )
    return iter(groups.values())


@cache
def _script_of(language: str) -> str | None:
    code = standard_code(language)
    return usual_script(code) if code else None


def ensemble_of(
    memories: Sequence[Memory], text: str, job: str | None = None, without: Sequence[Match] = ()
) -> Ensemble:
    """The memories have one pair of languages. The units of `without` supply no wording."""
    learned = [memory.state().learned for memory in memories]
    can_align = any(one.is_trained for one in learned)
    models = [one.with_new_units() if can_align else one.model for one in learned]
    for at, memory in enumerate(memories):
        if ids := [one.id for one in without if one.memory == memory.name]:
            models[at] = models[at].without(ids)
    return Ensemble(models, [memory.name for memory in memories], text, job)


def _score_by_metric(matches: list[Match], text: str, name: str, memory: Memory) -> None:
    tokenizer, mask_numbers, punctuation = memory.settings.tokenizing
    metric = extension("get_metric")(
        name,
        memory.source_lang,
        tokenizer=tokenizer,
        mask_numbers=mask_numbers,
        punctuation=punctuation,
    )
    for one, figure in zip(matches, metric.scores(text, [m.source for m in matches]), strict=True):
        one.metric = figure


def fragments(
    memories: Sequence[Memory], text: str, limit: int = 10, job: str | None = None
) -> list[Fragment]:
    """Stored segments, then frequent phrases, that stand inside the text. Longest first."""
    check_text("text", text)
    found = []
    for memory in dict.fromkeys(memories):
        inside = sorted(memory.state().index.kernel.contained(text), reverse=True)
        rows = memory.store.select("source, target", [unit_id for unit_id, _ in inside])
        found += [
            Fragment("segment", memory.name, rows[unit_id][1], rows[unit_id][2], spans[0], unit_id)
            for unit_id, spans in inside
            if unit_id in rows
            and _is_worth_offering(rows[unit_id][1], text[slice(*spans[0])], memory)
        ]
    for group in by_languages(memories):
        found += [
            Fragment("phrase", one.memory, text[slice(*one.span)], one.translation, one.span)
            for one in ensemble_of(group, text, job).phrases()
        ]
    found.sort(key=lambda one: (one.kind == "phrase", one.query_span[0] - one.query_span[1]))
    chosen: list[Fragment] = []
    for fragment in found:
        start, end = fragment.query_span
        is_inside = any(one.query_span[0] <= start and end <= one.query_span[1] for one in chosen)
        if len(chosen) < limit and not is_inside:
            chosen.append(fragment)
    return chosen


def _is_worth_offering(stored: str, part: str, memory: Memory) -> bool:
    """A single short word or a heading in capitals is seldom translated as running text is."""
    words = [word for word in memory.tokenizer.words(stored) if word[0].isalpha()]
    is_long = len(words) > 1 or any(len(word) >= _LONG_WORD for word in words)
    return is_long and (part.isupper() or not stored.isupper())


def related(
    memories: Sequence[Memory], text: str, options: MatchOptions, matches: Sequence[Match] = ()
) -> list[Related]:
    """Units near the text in meaning that are not among `matches`, if embeddings are asked for."""
    if options.embeddings is None:
        return []
    check_text("text", text)
    shown = {(one.memory, one.id) for one in matches}
    found = []
    for memory in dict.fromkeys(memories):
        near = extension("related_units")(
            memory, text, options.embeddings, options.limit + len(matches)
        )
        rows = memory.store.select("source, target", [unit_id for unit_id, _ in near])
        found += [
            Related(unit_id, memory.name, rows[unit_id][1], rows[unit_id][2], cosine)
            for unit_id, cosine in near
            if unit_id in rows and (memory.name, unit_id) not in shown
        ]
    return sorted(found, key=lambda one: -one.cosine)[: options.limit]
