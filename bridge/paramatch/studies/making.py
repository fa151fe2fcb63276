"""Turn a memory and some new segments into a blind, shuffled study."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from random import Random

from paramatch import __version__
from paramatch.errors import InvalidValueError
from paramatch.memory import Memory
from paramatch.progress import Progress, silent
from paramatch.studies import selection
from paramatch.studies.study import OURS, PLAIN, Item, Question, Study, Task
from paramatch.studies.tournament import bracket

MAX_SEGMENTS = 500


def make_study(
    memory: Memory,
    queries: Iterable[str],
    task: Task,
    *,
    segments: int = 30,
    seed: int = 1,
    suggestions: bool = False,
    progress: Progress = silent,
) -> Study:
    """The study has fewer segments than asked for if fewer fit the task.

    With `suggestions`, plain matching is compared with the repaired best match, and otherwise
    with the best match through paraphrases. One seed gives the comparing tasks the same segments.
    """
    if not 1 <= segments <= MAX_SEGMENTS:
        raise InvalidValueError("segments", f"must be from 1 to {MAX_SEGMENTS}")
    if suggestions and task in ("exact", "tournament"):
        raise InvalidValueError("suggestions", f"the {task} task shows stored translations only")
    chance = Random(seed)
    shuffled = _shuffled(queries, chance, progress)
    if task == "tournament":
        items = selection.tournaments(memory, shuffled, segments)
    elif task == "exact":
        items = selection.full_matches(memory, shuffled, segments)
    else:
        items = selection.comparisons(memory, shuffled, segments, suggestions=suggestions)
    if not items:
        raise InvalidValueError(
            "task",
            f"no new segment of {selection.WORDS[0]} to {selection.WORDS[-1]} words has matches "
            f"that fit the {task} task; try a larger memory or another paraphrase table",
        )
    chance.shuffle(items)
    return Study(
        task=task,
        source_lang=memory.source_lang,
        target_lang=memory.target_lang,
        signature=_signature(memory, seed, suggestions),
        items=items,
        questions=_questions(task, items, chance),
    )


def _signature(memory: Memory, seed: int, suggestions: bool) -> str:
    facts = {
        "paramatch": __version__,
        "seed": seed,
        "units": memory.info().units,
        "suggestions": suggestions,
        **asdict(memory.settings),
        "paraphrases": ",".join(Path(table).name for table in memory.settings.paraphrases),
    }
    return "|".join(f"{name}:{value}" for name, value in facts.items())


def _shuffled(queries: Iterable[str], chance: Random, progress: Progress) -> Iterator[str]:
    fitting = [query for query in dict.fromkeys(queries) if _words(query) in selection.WORDS]
    chance.shuffle(fitting)
    for done, query in enumerate(fitting):
        progress("choosing segments", done, len(fitting))
        yield query


def _words(text: str) -> int:
    # Without spaces, as in Chinese, two characters are about a word.
    return len(text.split()) if text.isascii() or " " in text else len(text) // 2


def _questions(task: Task, items: list[Item], chance: Random) -> list[Question]:
    numbers = range(len(items))
    if task == "exact":
        return [Question(item=number, shown=[0]) for number in numbers]
    if task == "post-edit":
        # Each group gets the two systems in turn, and nobody edits one segment twice. Which
        # system a group starts with is left to chance, so that the page does not give it away.
        start = chance.randrange(2)
        return [
            Question(item=number, shown=[(number + group + start) % 2], group=group)
            for group in (1, 2)
            for number in numbers
        ]
    if task == "tournament":
        questions = [
            Question(item=number, shown=chance.sample(pair, 2))
            for number, item in enumerate(items)
            for pair in bracket(len(item.candidates), chance)
        ]
    else:
        orders = [[PLAIN, OURS], [OURS, PLAIN]]
        questions = [Question(item=number, shown=orders[number % 2]) for number in numbers]
    chance.shuffle(questions)
    return questions
