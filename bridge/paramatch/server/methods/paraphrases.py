"""The paraphrases that a memory learned, and its owner's say over them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from paramatch.errors import InvalidValueError
from paramatch.formats.atomic import replacing
from paramatch.learning import LearnedParaphrase
from paramatch.memory import Choice
from paramatch.server.service import Call, Pace, method
from paramatch.server.values import Limit, Natural, OfMemory, OfMemoryAndFile, Text

Phrase = Annotated[str, Field(min_length=1, max_length=1000)]


class Listing(OfMemory):
    containing: Text = ""
    offset: Natural = 0
    limit: Limit = 100


class Pair(OfMemory):
    a: Phrase
    b: Phrase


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
def list_paraphrases(call: Call, params: Listing) -> Paraphrases:
    """List the learned paraphrases, strongest first, and those added or blocked."""
    memory = call.loaded(params.memory)
    wanted = params.containing.casefold()

    def is_wanted(pair: LearnedParaphrase | Choice) -> bool:
        return wanted in pair.a.casefold() or wanted in pair.b.casefold()

    learned = [pair for pair in memory.learned_paraphrases() if is_wanted(pair)]
    learned.sort(key=lambda pair: -pair.strength)
    chosen = [pair for pair in memory.chosen_paraphrases() if is_wanted(pair)]
    return Paraphrases(learned[params.offset : params.offset + params.limit], len(learned), chosen)


@method("paraphrases.export", Pace.WRITE)
def export(call: Call, params: OfMemoryAndFile) -> ParaphraseCount:
    """Write the learned and added paraphrases, less the blocked, as a two-column table."""
    if not params.path.lower().endswith(".tsv"):
        raise InvalidValueError("path", "should end in .tsv")
    memory = call.loaded(params.memory)

    def key(pair: LearnedParaphrase | Choice) -> frozenset[tuple[str, ...]]:
        return frozenset(tuple(memory.tokenizer.words(side)) for side in (pair.a, pair.b))

    pairs = {key(pair): (pair.a, pair.b) for pair in memory.learned_paraphrases()}
    for chosen in memory.chosen_paraphrases():
        if chosen.choice == "add":
            pairs[key(chosen)] = chosen.a, chosen.b
        else:
            pairs.pop(key(chosen), None)
    with replacing(Path(params.path)) as file:
        for sides in pairs.values():
            file.write("\t".join(" ".join(side.split()) for side in sides).encode() + b"\n")
    return ParaphraseCount(len(pairs))


@method("paraphrases.add", Pace.WRITE)
def add(call: Call, params: Pair) -> Chosen:
    """Let two phrases stand for each other in this memory."""
    return _choose(call, params, "add")


@method("paraphrases.block", Pace.WRITE)
def block(call: Call, params: Pair) -> Chosen:
    """Never let two phrases stand for each other in this memory, whatever a table says."""
    return _choose(call, params, "block")


@method("paraphrases.forget", Pace.WRITE)
def forget(call: Call, params: Pair) -> Chosen:
    """Undo the adding or blocking of a pair."""
    return _choose(call, params, "forget")


def _choose(call: Call, pair: Pair, choice: Literal["add", "block", "forget"]) -> Chosen:
    memory = call.library.get(pair.memory)
    memory.choose_paraphrase(pair.a, pair.b, choice)
    return Chosen(memory.chosen_paraphrases())
