"""Floors for what a small memory of real text gives. Toy sentences cannot guard these."""

import pytest

from paramatch.evaluation import meaning, savings, trial, typist
from paramatch.evaluation.edits import EditCounter
from paramatch.evaluation.split import divide
from paramatch.memory import Memory, match
from paramatch.units import Unit
from tests.benchmarks.corpora import last_legal_units, rows_of
from tests.benchmarks.meaning import nine_kinds

ROWS = 14_000


@pytest.fixture(scope="module")
def division(shared_data):
    units = last_legal_units(ROWS, shared_data / "corpora")
    return divide((Unit(unit.source, unit.target) for unit in units), "en", 1000)


@pytest.fixture(scope="module")
def legal(division):
    with Memory.temporary("en", "fr") as memory:
        memory.add(division.kept)
        memory.learn()
        yield memory


@pytest.fixture(scope="module")
def outcomes(legal, division):
    return trial.translate(legal, division).queries


def test_suggestions_save_edits_and_seldom_add_to_them(outcomes):
    edits = savings.matched_edits(outcomes, EditCounter("fr"))
    assert edits.segments > 200
    assert edits.suggested < 0.55 * edits.plain
    assert edits.worse < 0.07 * edits.segments


def test_sure_repairs_do_much_of_the_work_and_far_less_harm_than_guesses(outcomes):
    trust = savings.trust(outcomes, EditCounter("fr"))
    assert trust.saved_by_sure > 0.4 * trust.saved
    assert trust.sure.harmful < 0.04 * trust.sure.repairs
    assert trust.guesses.harmful > 0.06 * trust.guesses.repairs


def test_a_change_of_meaning_is_carried_or_flagged(legal, division):
    verdicts = [one.verdict for one in meaning.judge(legal, nine_kinds(division.kept, each=20))]
    assert len(verdicts) > 120
    assert verdicts.count("silently wrong") <= 0.02 * len(verdicts)
    assert verdicts.count("right and clean") >= 0.25 * len(verdicts)
    assert verdicts.count("flagged") <= 0.3 * len(verdicts)


def test_prediction_saves_most_keys_where_nothing_matches(legal, division):
    typed = typist.measure_typing(legal, division, 100).no_match
    assert typed.predicted.segments > 20
    assert typed.predicted.per_character < min(0.36, 0.6 * typed.commonest_word.per_character)


@pytest.mark.parametrize(
    ("source", "target", "query", "lost"),
    [
        (
            "Such personal data may be deleted by the coordinator at any time.",
            "Ces données à caractère personnel peuvent être supprimées par le coordonnateur à tout"
            " moment.",
            "Such non-personal data may be deleted by the coordinator at any time.",
            "caractère personnel",
        ),
        (
            "The second column shall not be used for those exposures.",
            "Il n'y a pas lieu d'utiliser la deuxième colonne pour ces expositions.",
            "The second column shall be used for those exposures.",
            "n'y",
        ),
        (
            "Each transmission system operator shall publish the zonal plan.",
            "Chaque gestionnaire de réseau de transport publie le plan zonal.",
            "Each distribution system operator shall publish the zonal plan.",
            "transport",
        ),
    ],
)
def test_wording_that_the_query_contradicts_is_never_called_clean(
    advised, legal, source, target, query, lost
):
    found = advised(source, target, query, model=legal.model)
    assert lost not in found.suggestion or not found.clean


def test_half_a_negation_is_never_called_clean(legal):
    source = "Beekeepers shall not use any of the following hives in the winter."
    target = "Les apiculteurs n’utilisent aucune des ruches suivantes en hiver."
    with Memory.temporary("en", "fr", name="job") as job:
        job.add([Unit(source, target)])
        found = match([legal, job], source.replace("not ", ""))[0]
    assert found.memory == "job"
    assert "aucune" not in found.suggestion or not found.clean


def test_the_words_of_a_term_are_not_linked_in_a_row(legal):
    source = "The market surveillance authority shall report."
    target = "L’autorité de surveillance du marché fait rapport."
    [span] = legal.model.aligned_spans(source, target, "source", [(4, 10)])
    assert target[slice(*span)] == "marché"


def test_a_word_that_both_languages_spell_alike_has_the_targets_capitals(advised, legal):
    source = "The amounts referred to in the Annex shall be reported every year."
    target = "Les montants visés à l’annexe sont déclarés chaque année."
    found = advised(source, target, source.replace("the Annex", "Article 4"), model=legal.model)
    assert found.suggestion.split() == target.replace("annexe", "article 4").split()


def test_a_word_that_the_memory_lacks_is_never_dropped_silently(advised, legal):
    found = advised(
        "Weather alerts.", "Alertes météorologiques.", "Ophthalmic alerts.", model=legal.model
    )
    assert not found.clean


def test_only_the_values_and_marks_that_differ_are_changed(legal):
    source = "It is set out in the fifth paragraph of Commission Regulation (EU) 2021/637."
    target = "Il figure au cinquième alinéa du règlement (UE) 2021/637 de la Commission."
    with Memory.temporary("en", "fr", name="job") as job:
        job.add([Unit(source, target)])
        found = match([legal, job], source.replace("2021/637.", "2022/637.’."))[0]
    assert found.suggestion.startswith(target.replace("2021", "2022")[:-1])


def test_a_verb_without_its_particle_is_never_sure(advised, shared_data):
    rows = rows_of(shared_data / "corpora" / "libreoffice-help.en-de.tsv.gz")
    source, target = "Data is the array of data.", "Daten ist die Matrix der Daten."
    with Memory.temporary("en", "de") as memory:
        memory.add(Unit(*row) for row in rows if "represents the array" not in row[0])
        memory.learn()
        query = source.replace(" is ", " represents ")
        found = advised(source, target, query, ("en", "de"), memory.model)
    assert found.suggestion.startswith("Daten stellt")
    assert " dar" in found.suggestion or not found.repairs[0].sure
