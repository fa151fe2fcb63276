"""The paraphrases that a memory learned, and its owner's say over them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from paramatch.atomic import replacing
from paramatch.errors import InvalidValueError
from paramatch.learning import LearnedParaphrase
from paramatch.memory import Choice, Memory
from paramatch.service.calls import Call
from paramatch.service.registry import Pace, method
from paramatch.service.values import FullPath, Limit, Name, Natural

Phrase = Annotated[str, Field(min_length=1, max_length=1000)]


@dataclass(slots=True)
class Paraphrases:
    learned: list[LearnedParaphrase]
    total: int
    chosen: list[Choice]


@dataclass(slots=True)
class Chosen:
    chosen: list[Choice]


@dataclass(slots=True)
class ParaphraseCount:
    paraphrases: int


@method("paraphrases.list", Pace.READ)
def list_paraphrases(
    call: Call, memory: Name, containing: str = "", offset: Natural = 0, limit: Limit = 100
) -> Paraphrases:
    """List the learned paraphrases, strongest first, and those added or blocked."""
    loaded = call.loaded(memory)
    wanted = containing.casefold()

    def is_wanted(pair: LearnedParaphrase | Choice) -> bool:
        return wanted in pair.a.casefold() or wanted in pair.b.casefold()

    learned = [pair for pair in loaded.learned_paraphrases() if is_wanted(pair)]
    learned.sort(key=lambda pair: -pair.strength)
    chosen = [pair for pair in loaded.chosen_paraphrases() if is_wanted(pair)]
    return Paraphrases(learned[offset : offset + limit], len(learned), chosen)


@method("paraphrases.export", Pace.WRITE)
def export(call: Call, memory: Name, path: FullPath) -> ParaphraseCount:
    """Write the learned and added paraphrases, less the blocked, as a two-column table."""
    if not path.lower().endswith(".tsv"):
        raise InvalidValueError("path", "should end in .tsv")
    loaded = call.loaded(memory)

    def key(pair: LearnedParaphrase | Choice) -> frozenset[tuple[str, ...]]:
        return frozenset(tuple(loaded.tokenizer.words(side)) for side in (pair.a, pair.b))

    pairs = {key(pair): (pair.a, pair.b) for pair in loaded.learned_paraphrases()}
    for chosen in loaded.chosen_paraphrases():
        if chosen.choice == "add":
            pairs[key(chosen)] = chosen.a, chosen.b
        else:
            pairs.pop(key(chosen), None)
    with call.library.writing(path), replacing(Path(path)) as file:
        for sides in pairs.values():
            file.write("\t".join(" ".join(side.split()) for side in sides).encode() + b"\n")
    return ParaphraseCount(len(pairs))


@method("paraphrases.add", Pace.WRITE)
def add(call: Call, memory: Name, a: Phrase, b: Phrase) -> Chosen:
    """Let two phrases stand for each other in this memory."""
    return _choose(call.library.get(memory), a, b, "add")


@method("paraphrases.block", Pace.WRITE)
def block(call: Call, memory: Name, a: Phrase, b: Phrase) -> Chosen:
    """Never let two phrases stand for each other in this memory, whatever a table says."""
    return _choose(call.library.get(memory), a, b, "block")


@method("paraphrases.forget", Pace.WRITE)
def forget(call: Call, memory: Name, a: Phrase, b: Phrase) -> Chosen:
    """Undo the adding or blocking of a pair."""
    return _choose(call.library.get(memory), a, b, "forget")


def _choose(memory: Memory, a: str, b: str, choice: Literal["add", "block", "forget"]) -> Chosen:
    memory.choose_paraphrase(a, b, choice)
    return Chosen(memory.chosen_paraphrases())
