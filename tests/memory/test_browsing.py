import random
import unicodedata

import pytest

from paramatch.errors import InvalidValueError
from paramatch.memory import Filter, Translation, concordance, translations
from paramatch.memory.loose import MAX_WORDS_BETWEEN
from paramatch.units import Context, Unit


def pages(memory, among, limit):
    ids, before = [], None
    while True:
        page = memory.browse(among, before, limit)
        ids += [unit.id for unit in page.units]
        if (before := page.next) is None:
            return ids


def test_a_filter_finds_what_reading_every_unit_would(memory_of):
    rng, letters = random.Random(0), "aAéÉжЖ%_*?[]^- 字"
    texts = ["x" + "".join(rng.choices(letters, k=8)) for _ in range(300)]
    memory = memory_of(*map(Unit, texts[::2], texts[1::2]))
    units = list(memory.units())[::-1]
    for _ in range(150):
        text = "".join(rng.choices(letters, k=rng.randint(1, 2)))
        found = [at for at, u in units if text.lower() in f"{u.source}\n{u.target}".lower()]
        assert pages(memory, Filter(text=text), 7) == found
        assert memory.count(Filter(text=text)) == len(found)


@pytest.mark.parametrize("text", ["l'add-on", "l’add\u2011on"])
def test_any_shape_of_apostrophe_or_hyphen_is_found(memory_of, text):
    memory = memory_of("l'add-on", "l’add\u2011on", "l'add.on", "l'addon")
    assert pages(memory, Filter(text=text), 7) == [2, 1]
    assert len(concordance([memory], text)) == 2


@pytest.mark.parametrize(
    ("among", "expected"),
    [
        (Filter(), [3, 2, 1]),
        (Filter(target="ÉTÉ"), [2, 1]),
        (Filter(source="summer", target="l'été"), [1]),
        (Filter(origin="OLD.tmx"), [1]),
        (Filter(author="ann"), [2]),
        (Filter(project="lease"), [2]),
        (Filter(since="2020-03-12", until="2020-03-12"), [1]),
        (Filter(since="2020-03-13"), [3, 2]),
    ],
)
def test_each_filter(memory_of, among, expected):
    decomposed = unicodedata.normalize("NFD", "été")
    memory = memory_of(
        Unit("summer", "l\u2019été", created="2020-03-12T09:30:00Z", origin="/tm/old.tmx"),
        Unit("summer", decomposed, changed_by="Ann", properties={"project": "Lease 7"}),
        "winter",
    )
    memory.unload()
    assert (pages(memory, among, 2), memory.loaded) == (expected, False)


def test_a_bad_date_is_named(memory_of):
    with pytest.raises(InvalidValueError, match="since"):
        memory_of().browse(Filter(since="last week"))


def test_conflicts_come_worst_first(memory_of):
    memory = memory_of(
        *(Unit("Pay 30 euros", f"Payez {sum} euros") for sum in (30, 80)),
        *(Unit("Open", target) for target in ("Ouvrir", "Déplier")),
        *(Unit("Close it", target) for target in ("Fermez-le", "Fermez-la")),
        *(Unit("Same", "Pareil", context=Context(key=key)) for key in "ab"),
    )
    assert [one.source for one in memory.conflicts()] == ["Pay 30 euros", "Open", "Close it"]
    assert [unit.id for unit in memory.conflicts(1)[0].units] == [2, 1]


def marks(memories, text, side="source", limit=50):
    hits = concordance(memories, text, side, limit, loose=True)
    return [
        [getattr(hit, side)[start:end] for start, end in getattr(hit, f"{side}_spans")]
        for hit in hits
    ]


def test_a_loose_concordance_puts_exact_hits_first(memory_of):
    memory = memory_of(
        "Sell the immovable property.",
        "Immovable properties are taxed.",
        "An immovable, or other, property",
        "The property is immovable.",
        "Immovable in all of its four properties",
        "Immovability of judges",
    )
    assert len(concordance([memory], "immovable property")) == 1
    assert marks([memory], "immovable property") == [
        ["immovable property"],
        ["Immovable properties"],
        ["immovable", "property"],
    ]
    assert len(marks([memory], "immovab*")) == 6
    assert marks([memory], "immovab* of judge") == [["Immovability of judges"]]
    assert marks([memory], "immovable castle") == marks([memory], "*") == []


def test_exact_hits_of_every_memory_come_first_and_new_words_are_found(memory_of):
    first, second = memory_of("two leases"), memory_of("a lease")
    assert marks([first, second], "lease") == [["lease"], ["leases"]]
    first.remove([1])
    first.add([Unit("leasing", "x", changed="2020-01-01T00:00:00Z", properties={"project": "P"})])
    (hit,) = concordance([first], "lease", loose=True)
    assert (hit.source, hit.date, hit.project, hit.exact) == (
        "leasing",
        "2020-01-01T00:00:00Z",
        "P",
        False,
    )


@pytest.mark.parametrize(
    ("language", "query", "found", "not_found"),
    [
        ("de", "Haus", "Häusern", "Haut"),
        ("fr", "société anonyme", "sociétés anonymes", "social anonyme"),
        ("fr", "eleve", "élève", "élan"),
        ("ru", "договор", "договорами", "договорённость"),
        ("uk", "договору", "договором", "догори"),
        ("en", "article 12", "articles 12", "article 120"),
    ],
)
def test_other_inflections(memory_of, language, query, found, not_found):
    assert marks([memory_of(found, not_found, language=language)], query) == [[found]]


def test_a_loose_concordance_finds_what_reading_every_unit_would(memory_of):
    rng = random.Random(0)
    words = ["walk", "walks", "walked", "run", "runs", "far", "home", "we", "they", "often"]
    memory = memory_of(*(" ".join(rng.choices(words, k=9)) for _ in range(400)))

    def holds(stems, query, reach):
        return not query or any(
            stem == query[0] and holds(stems[at + 1 :], query[1:], MAX_WORDS_BETWEEN + 1)
            for at, stem in enumerate(stems[:reach])
        )

    for _ in range(40):
        query, limit = rng.choices(words, k=rng.randint(1, 4)), rng.choice([1, 5, 500])
        exact, others = [], []
        for unit_id, unit in reversed(list(memory.units())):
            stems = [word[:3] for word in unit.source.split()]
            if f" {' '.join(query)} " in f" {unit.source} ":
                exact.append(unit_id)
            elif holds(stems, [word[:3] for word in query], 99):
                others.append(unit_id)
        hits = concordance([memory], " ".join(query), limit=limit, loose=True)
        assert sorted(hit.id for hit in hits) == sorted((exact + others)[:limit])


def test_translations_are_counted(memory_of):
    memory = memory_of(Unit("Lease", "Bail"), Unit("a lease", "un bail"), Unit("lease", "louer"))
    hits = concordance([memory], "lease")
    hits[1].target_spans = [(3, 7)]
    assert translations(hits) == [Translation("bail", 2), Translation("louer", 1)]
