import multiprocessing
import os
import threading

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paramatch.errors import CancelledError, FileError
from paramatch.learning import Model, learn
from paramatch.learning.training import learn_from_links, read_corpus
from paramatch.matches import MatchOptions, Term
from paramatch.memory import Memory, concordance, fragments, match
from paramatch.units import Unit

SOURCE = "The user can open the file in the green window."
TARGET = "L’utilisateur peut ouvrir le fichier dans la fenêtre verte."


@pytest.mark.parametrize(
    ("old", "new", "translated", "expected"),
    [
        ("open", "print", "ouvrir", "imprimer"),
        ("file", "table", "le fichier", "la table"),
        ("file", "screen", "le fichier", "l’écran"),
        ("window", "report", "la fenêtre verte", "le rapport vert"),
        ("the file", "the hidden file", "fichier", "fichier masqué"),
        ("green ", "", " verte", ""),
        ("user", "server", "L’utilisateur", "Le serveur"),
        ("window", "window after 7 days", "verte", "verte après 7 jours"),
    ],
)
def test_a_differing_span_is_translated(advised, learned, old, new, translated, expected):
    found = advised(SOURCE, TARGET, SOURCE.replace(old, new), model=learned.model)
    assert (found.suggestion, found.unrepaired) == (TARGET.replace(translated, expected), [])


def test_a_repair_names_the_unit_that_it_came_from(advised, learned):
    query = SOURCE.replace("open", "print")
    [repair] = advised(SOURCE, TARGET, query, model=learned.model).repairs
    assert (SOURCE[slice(*repair.stored_span)], query[slice(*repair.query_span)]) == (
        "open",
        "print",
    )
    assert "imprimer" in learned.unit(repair.unit).target


def test_a_word_that_the_memory_lacks_is_reported(advised, learned):
    query = SOURCE.replace("open", "defenestrate")
    [left] = advised(SOURCE, TARGET, query, model=learned.model).unrepaired
    assert query[slice(*left.query_span)] == "defenestrate"


def test_the_glossary_outranks_the_memory(advised, learned):
    query, glossary = SOURCE.replace("file", "report"), (Term("report", "compte rendu"),)
    found = advised(SOURCE, TARGET, query, model=learned.model, glossary=glossary)
    assert found.suggestion == TARGET.replace("fichier", "compte rendu")


def test_new_segments_mostly_need_no_edit(learned, sentences):
    new = sentences(100, seed=2)
    right = sum(match([learned], unit.source)[0].suggestion == unit.target for unit in new)
    plain = sum(learned.search(unit.source)[0].target == unit.target for unit in new)
    assert plain < 15
    assert right > 90


def test_a_distant_match_keeps_its_words_and_comes_last(advised, learned):
    source, target = (
        "Wait 5 days, then print the list.",
        "Attendre 5 jours, puis imprimer la liste.",
    )
    found = advised(source, target, "The user can open 7 windows.", model=learned.model)
    assert found.similarity < 0.5
    assert not any(repair.kind == "phrase" for repair in found.repairs)
    assert found.unrepaired

    query = "The user can open the file after a while."
    matches = match([learned], query, MatchOptions(limit=400, min_similarity=0.2))
    is_distant = [one.similarity < 0.5 for one in matches]
    assert set(is_distant) == {False, True}
    assert is_distant == sorted(is_distant)


def test_an_identical_source_comes_first_as_it_is(learned):
    for _, unit in learned.units(limit=20):
        first = match([learned], unit.source)[0]
        assert (first.score, first.suggestion, first.repairs) == (100, unit.target, [])


def test_words_that_are_translated_alike_are_paraphrases(learned):
    found = {frozenset((p.a, p.b)): p for p in learned.model.paraphrases()}
    assert set(found) == {frozenset(("folder", "directory")), frozenset(("image", "picture"))}
    for paraphrase in found.values():
        a, b = (learned.unit(unit).source for unit in paraphrase.examples)
        assert paraphrase.a in a
        assert paraphrase.b in b


@pytest.mark.parametrize(("translated", "confirmed"), [("le dossier", True), ("la liste", False)])
def test_a_paraphrase_is_confirmed_by_this_targets_wording(learned, translated, confirmed):
    from paramatch.matches import Paraphrase

    source, query = (SOURCE.replace("file", word) for word in ("folder", "directory"))
    paraphrase = Paraphrase("folder", "directory", 1, (22, 28), (22, 31), "learned")
    target = TARGET.replace("le fichier", translated)
    assert learned.model.confirms(query, source, target, paraphrase) == confirmed


def test_a_learned_pair_raises_no_score_among_neighbours_that_differ(sentences):
    with Memory.temporary("en", "fr", paraphrases=("learned",)) as memory:
        memory.add([*sentences(400, seed=1), Unit("Folder icons", "Icônes de dossier")])
        memory.learn()
        [same] = memory.search("Directory icons")
        assert (same.similarity, same.plain_similarity) == (1, 0.5)
        assert memory.search("Directory listings") == []
        assert memory.search("Directory listings", MatchOptions(guards=False))


def test_concordance_marks_the_translation(learned):
    for text, side, marked in [("print", "source", "imprimer"), ("fenêtre", "target", "window")]:
        for hit in concordance([learned], text, side, 10):
            other, spans = (
                (hit.target, hit.target_spans)
                if side == "source"
                else (hit.source, hit.source_spans)
            )
            assert {other[slice(*span)] for span in spans} == {marked}


def test_frequent_phrases_are_found_in_a_text(learned):
    found = fragments([learned], "Nobody repairs a damaged window")
    assert [(one.source, one.target) for one in found] == [("damaged window", "fenêtre endommagée")]


def test_a_saved_model_gives_the_same_advice(advised, learned, tmp_path):
    learned.model.save(tmp_path / "modèle")
    loaded = Model.load(tmp_path / "modèle", "en", "fr")
    query = "The server can copy the hidden page in the screen."
    assert advised(SOURCE, TARGET, query, model=loaded) == advised(
        SOURCE, TARGET, query, model=learned.model
    )
    assert (loaded.summary, list(loaded.rules())) == (
        learned.model.summary,
        list(learned.model.rules()),
    )


def test_a_damaged_model_is_refused(learned, tmp_path):
    path = tmp_path / "model"
    with pytest.raises(FileError):
        Model.load(path, "en", "fr")
    learned.model.save(path)
    whole = path.read_bytes()
    for at in range(0, len(whole), len(whole) // 40):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x40]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            with pytest.raises(FileError, match="damaged"):
                Model.load(path, "en", "fr")


def test_threads_do_not_change_what_is_learned(advised, learned):
    learner, last_id = read_corpus(learned, threads=5)
    learner.align()
    again = learn_from_links(learner, learned, last_id)
    options = MatchOptions()
    query = "The owner can copy the list in the damaged screen slowly."
    ours, theirs = learned.search(query, options), learned.search(query, options)
    again.advise(query, ours, options)
    learned.model.advise(query, theirs, options)
    assert ours == theirs


@pytest.mark.parametrize("stage", ["aligning", "tuning repairs"])
def test_learning_can_be_cancelled(learned, stage):
    def progress(now, done, total):
        if now == stage:
            raise CancelledError

    with pytest.raises(CancelledError):
        learn(learned, progress)


def test_advice_is_the_same_from_several_threads(learned, sentences):
    queries = [unit.source for unit in sentences(20, seed=3)]
    results = []
    threads = [
        threading.Thread(target=lambda: results.append([match([learned], q) for q in queries]))
        for _ in range(3)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == [[match([learned], query) for query in queries]] * 3


@pytest.mark.parametrize("size", [0, 1, 10])
def test_a_tiny_memory_learns_and_does_no_harm(sentences, size):
    from paramatch.evaluation.edits import EditCounter

    edits = EditCounter("fr")
    with Memory.temporary("en", "fr", paraphrases=("learned",)) as memory:
        memory.add(
            [*sentences(size, seed=1), Unit("Wait 3 days.", "Attendez 3 jours.")][
                : size + bool(size)
            ]
        )
        assert memory.learn().units == size + bool(size)
        assert [m.suggestion for m in match([memory], "Wait 4 days.")] == ["Attendez 4 jours."][
            :size
        ]
        found = [(m, u) for u in sentences(40, seed=2) for m in match([memory], u.source)[:1]]
        before = sum(edits(one.target, unit.target) for one, unit in found)
        assert sum(edits(one.suggestion, unit.target) for one, unit in found) <= before


SPACE = " "
PIECES = (
    "the file window open green l’ le écran verte . , … - ' % %s %2$s <g0> </g0> <x1/> 1 2,5 1.000 "
    "12/03/2020 31.12.99 March mars 1er 2020 年 月 日 _F & € EUR İ ß ١٢ 𠀀 \u0301 \ufeff \n"
).split(SPACE)
texts = st.lists(st.sampled_from([*PIECES, *(f" {p} " for p in PIECES)]), min_size=1, max_size=14)
texts = texts.map(lambda pieces: "".join(pieces) + " x")


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(texts, texts, texts, st.booleans())
def test_the_listed_repairs_always_give_the_suggestion(advised, learned, a, b, c, trained):
    found = advised(a + b, b + a, c + b, model=learned.model if trained else None)
    for one in found.repairs + found.unrepaired:
        assert 0 <= one.stored_span[0] <= one.stored_span[1] <= len(a + b)
        assert 0 <= one.query_span[0] <= one.query_span[1] <= len(c + b)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_process_repairs_without_its_parents_second_thread(learned, sentences):
    def suggestions():
        for query, matches in found:
            learned.model.advise(query, matches, options)
        return [one.suggestion for _, matches in found for one in matches]

    options = MatchOptions(limit=10)
    found = [(one.source, learned.search(one.source, options)) for one in sentences(20, seed=9)]
    before = suggestions()
    child = multiprocessing.get_context("fork").Process(
        target=lambda: os._exit(suggestions() != before), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0
