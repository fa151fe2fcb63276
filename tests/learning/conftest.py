"""A small made-up memory with what makes French hard: gender, elision and word order."""

import random

import pytest

from paramatch.memory import Memory
from paramatch.units import Unit

NOUNS = {
    "file": "le fichier",
    "folder": "le dossier",
    "directory": "le dossier",
    "table": "la table",
    "window": "la fenêtre",
    "image": "l’image",
    "picture": "l’image",
    "screen": "l’écran",
    "report": "le rapport",
    "page": "la page",
    "button": "le bouton",
    "list": "la liste",
}
FEMININE = {"table", "window", "image", "picture", "page", "list"}
ADJECTIVES = {
    "green": ("vert", "verte"),
    "hidden": ("masqué", "masquée"),
    "current": ("actuel", "actuelle"),
    "damaged": ("endommagé", "endommagée"),
}
VERBS = {"open": "ouvrir", "close": "fermer", "print": "imprimer", "copy": "copier"}
SUBJECTS = {"The user": "L’utilisateur", "The server": "Le serveur", "The owner": "Le propriétaire"}
ENDINGS = {
    "": "",
    " today": " aujourd’hui",
    " slowly": " lentement",
    " after # days": " après # jours",
}


def noun_phrase(chance):
    noun, adjective = chance.choice(list(NOUNS)), chance.choice([None, *ADJECTIVES])
    if adjective is None:
        return f"the {noun}", NOUNS[noun]
    return f"the {adjective} {noun}", f"{NOUNS[noun]} {ADJECTIVES[adjective][noun in FEMININE]}"


def filled(frame, words):
    """The frame and each of the words are a source and a target."""
    return Unit(
        *(
            text.format_map({name: pair[side] for name, pair in words.items()})
            for side, text in enumerate(frame)
        )
    )


def sentence(chance):
    subject, verb, ending = (chance.choice(list(words)) for words in (SUBJECTS, VERBS, ENDINGS))
    thing, place = noun_phrase(chance), noun_phrase(chance)
    number = str(chance.randrange(2, 90))
    source = f"{subject} can {verb} {thing[0]} in {place[0]}{ending}."
    target = f"{SUBJECTS[subject]} peut {VERBS[verb]} {thing[1]} dans {place[1]}{ENDINGS[ending]}."
    return Unit(source.replace("#", number), target.replace("#", number))


@pytest.fixture(scope="session")
def sentences():
    def draw(count, seed):
        chance = random.Random(seed)
        return [sentence(chance) for _ in range(count)]

    return draw


@pytest.fixture(scope="session")
def learned(sentences):
    with Memory.temporary("en", "fr", paraphrases=("learned",)) as memory:
        memory.add(sentences(400, seed=1))
        memory.learn()
        yield memory


@pytest.fixture
def advised():
    """The match of a query with one stored pair, repaired by a model or else by no learning."""
    from paramatch.matches import MatchOptions

    def advise(source, target, query, languages=("en", "fr"), model=None, **options):
        options = MatchOptions(min_similarity=0, rank="similarity", **options)
        with Memory.temporary(*languages, paraphrases=()) as memory:
            memory.add([Unit(source, target)])
            [found] = memory.search(query, options)
            (model or memory.model).advise(query, [found], options)
        assert found.target == target
        rebuilt, done = "", 0
        for repair in found.repairs:
            start, end = repair.target_span
            assert start >= done
            assert target[start:end] == repair.old
            assert found.suggestion[slice(*repair.suggestion_span)] == repair.new
            rebuilt, done = rebuilt + target[done:start] + repair.new, end
        assert rebuilt + target[done:] == found.suggestion
        return found

    return advise
