"""The memories of a request act as one, and follow every change at once."""

import pytest

from paramatch.matches import MatchOptions, OtherUnit, Term
from paramatch.memory import Library, Memory, fragments, match
from paramatch.units import Unit

SOURCE = "The user can open the file in the green window."
TARGET = "L’utilisateur peut ouvrir le fichier dans la fenêtre verte."


def with_word(source_word, target_word, **more):
    """A unit too unlike SOURCE to match it."""
    return Unit(
        f"Slowly print the {source_word} after 7 days",
        f"Lentement imprimer le {target_word} après 7 jours",
        **more,
    )


def first(memories, word, **options):
    return match(memories, SOURCE.replace("file", word), MatchOptions(**options))[0]


@pytest.fixture
def job():
    with Memory.temporary("en", "fr", name="job", paraphrases=()) as memory:
        yield memory


@pytest.fixture(scope="module")
def big(sentences):
    with Memory.temporary("en", "fr", name="big", paraphrases=("learned",)) as memory:
        memory.add([*sentences(300, seed=1), Unit(SOURCE, TARGET)])
        memory.learn()
        yield memory


def test_a_match_is_repaired_from_another_memory(big, job):
    source, target = "Nobody may ever open that file again", "Nul ne peut plus ouvrir ce fichier"
    job.add([Unit(source, target)])
    [found] = match([job, big], source.replace("open", "print"))
    assert (found.memory, found.suggestion) == ("job", target.replace("ouvrir", "imprimer"))
    [repair] = found.repairs
    assert repair.memory == "big"
    assert "imprimer" in big.unit(repair.unit).target
    assert match([job], source.replace("open", "print"))[0].suggestion == target


def test_a_new_word_serves_the_next_request_and_no_other_memory(big, job):
    [unit] = job.add([with_word("drawer", "tiroir")])
    found = first([big, job], "drawer")
    assert found.suggestion == TARGET.replace("fichier", "tiroir")
    assert [(repair.memory, repair.unit) for repair in found.repairs] == [("job", unit)]
    assert "tiroir" not in first([big], "drawer").suggestion
    job.remove([unit])
    assert "tiroir" not in first([big, job], "drawer").suggestion


def test_a_new_phrase_is_a_fragment_at_once(big, job):
    job.add([with_word("loss experience", "sinistre")])
    found = fragments([big, job], "Nobody knows our loss experience")
    assert [(one.memory, one.source, one.target) for one in found] == [
        ("job", "loss experience", "sinistre")
    ]


def test_the_jobs_wording_comes_before_the_usual_one(big, job):
    source, target = "Nobody may ever open the file again", "Nul ne peut plus ouvrir le fichier"
    job.add([Unit(source, target), with_word("report", "bilan")])
    query = source.replace("file", "report")
    for name, word in [(None, "rapport"), ("job", "bilan")]:
        found = match([big, job], query, MatchOptions(job=name))[0]
        assert found.suggestion == target.replace("fichier", word)


@pytest.mark.parametrize("years", [(2011, 2024), (2024, 2011)])
def test_newer_wording_comes_before_older(big, job, years):
    words = "tiroir", "casier"
    job.add(
        with_word("drawer", word, changed=f"{year}-01-01T00:00:00Z")
        for word, year in zip(words, years, strict=True)
    )
    assert words[years.index(2024)] in first([big, job], "drawer").suggestion


@pytest.mark.parametrize("query", ["Open the door now", "Open the door"])
@pytest.mark.parametrize("rank", ["best", "similarity"])
def test_of_units_with_one_source_the_jobs_and_then_the_newer_is_first(job, query, rank):
    with Memory.temporary("en", "fr", name="old") as old:
        old.add([Unit("Open the door now", "ancienne", changed="2011-01-01T00:00:00Z")])
        job.add([Unit("Open the door now", "nouvelle", changed="2024-01-01T00:00:00Z")])
        for memories in ([old, job], [job, old]):
            assert match(memories, query, MatchOptions(rank=rank))[0].target == "nouvelle"
            assert match(memories, query, MatchOptions(rank=rank, job="old"))[0].memory == "old"


def test_an_unlearned_memory_does_not_push_a_better_suggestion_down(big, job, sentences):
    job.add(sentences(100, seed=5))
    new = sentences(60, seed=6)
    alone, together = (
        sum(match(memories, unit.source)[0].suggestion == unit.target for unit in new)
        for memories in ([big], [big, job])
    )
    assert together >= alone > 50


def test_a_memory_in_other_languages_supplies_no_wording(big):
    with Memory.temporary("en", "de", name="german") as german:
        german.add([with_word("drawer", "Schublade")])
        assert "Schublade" not in first([big, german], "drawer").suggestion


def test_removed_units_supply_nothing_even_after_a_restart(sentences, tmp_path):
    def offered(memory):
        texts = [one.suggestion for one in match([memory], SOURCE.replace("file", "drawer"))]
        texts += [one.target for one in fragments([memory], "Nobody saw a drawer slowly")]
        return "zorglub" in " ".join(texts)

    def on_disk():
        words = [file.read_bytes() for file in tmp_path.rglob("*.model")]
        return any("zorglub".encode("utf-32-le") in one for one in words)

    wrong = [
        Unit(f"{verb} the drawer slowly", f"{french} le zorglub lentement")
        for verb, french in [("open", "ouvrir"), ("print", "imprimer"), ("copy", "copier")]
    ]
    with Library(tmp_path) as library:
        memory = library.open("big", "en", "fr")
        memory.add([*sentences(150, seed=1), Unit(SOURCE, TARGET)])
        ids = memory.add(wrong)
        memory.learn()
        assert offered(memory)
        assert on_disk()
        memory.remove(ids)
        assert not offered(memory)
        assert not on_disk()
    with Library(tmp_path) as library:
        memory = library.get("big")
        assert memory.model.summary.units > 0
        assert not offered(memory)
        assert not on_disk()


def test_a_paraphrase_goes_with_the_units_that_showed_it(sentences):
    with Memory.temporary("en", "fr", paraphrases=("learned",)) as memory:
        memory.add([*sentences(300, seed=1), Unit("Shut the folder", "Fermer le dossier")])
        memory.learn()
        assert memory.search("Shut the directory")[0].paraphrases
        memory.remove([unit for unit, source, _ in memory.pairs() if "directory" in source])
        assert not memory.search("Shut the directory")[0].paraphrases
        assert all("directory" not in (one.a, one.b) for one in memory.learned_paraphrases())


def test_the_callers_units_are_repaired_and_ordered_with_the_rest(big):
    source, target = "Nobody may ever open that file again", "Nul ne peut plus ouvrir ce fichier"
    others = OtherUnit("Far away", "Loin"), OtherUnit(source, target, "old.tmx", penalty=10)
    found = match([big], source.replace("open", "print"), MatchOptions(others=others))
    assert [(one.memory, one.id, one.origin, one.score) for one in found] == [
        ("", 1, "old.tmx", 75),
        ("", 0, None, 0),
    ]
    assert found[0].suggestion == target.replace("ouvrir", "imprimer")


def test_a_callers_unit_that_is_also_stored_comes_once_with_its_higher_score(job):
    job.add([Unit("Open <g0>it</g0>", "Ouvrez-<g0>le</g0>")])
    options = MatchOptions(others=(OtherUnit("Open it", "Ouvrez-le"),))
    for query, memory in [("Open it", ""), ("Open <g0>it</g0>", "job")]:
        assert [(one.memory, one.score) for one in match([job], query, options)] == [(memory, 100)]


def test_a_blocked_wording_is_not_used(big, job):
    source, target = "Nobody may ever open the file again", "Nul ne peut plus ouvrir le fichier"
    job.add([Unit(source, target)])
    options = MatchOptions(blocked=(Term("report", "le rapport"),))
    [found] = match([big, job], source.replace("file", "report"), options)
    assert "rapport" not in found.suggestion
    assert not found.clean
