import pytest

from paramatch.errors import InvalidValueError
from paramatch.studies.making import make_study
from paramatch.studies.page import render_page
from paramatch.studies.study import OURS, PLAIN


def test_a_comparison_sets_the_plain_match_against_the_paraphrased(study_of):
    study = study_of("two-way")
    assert len(study.items) == 4
    for item in study.items:
        assert item.candidates[PLAIN].source.endswith("if set forth")
        assert item.candidates[OURS].source.endswith("as laid down")
    assert sorted(question.shown[0] for question in study.questions) == [0, 0, 1, 1]


def test_a_study_of_suggestions_shows_no_stored_source(study_of):
    study = study_of("two-way", suggestions=True)
    assert [one.source for item in study.items for one in item.candidates] == [""] * 8
    assert "laid down" not in render_page(study)


def test_the_groups_edit_each_segment_once_with_the_systems_in_turn(study_of):
    questions = study_of("post-edit").questions
    one, two = ([(q.item, *q.shown) for q in questions if q.group == group] for group in (1, 2))
    assert [item for item, _ in one] == [0, 1, 2, 3]
    assert [system for _, system in one] in ([0, 1, 0, 1], [1, 0, 1, 0])
    assert two == [(item, 1 - system) for item, system in one]


def test_full_matches_come_from_paraphrases(study_of):
    items = study_of("exact", segments=3).items
    assert [item.candidates[0].source[-9:] for item in items] == ["laid down"] * 3


def test_a_tournament_has_six_middling_matches(study_of):
    study = study_of("tournament", segments=2)
    assert [len(item.candidates) for item in study.items] == [6, 6]
    assert len(study.questions) == 12
    assert all(0.4 <= c.similarity <= 0.75 for item in study.items for c in item.candidates)


def test_the_seed_decides(study_of):
    assert study_of("two-way") == study_of("two-way") != study_of("two-way", seed=2)
    assert study_of("two-way").items == study_of("post-edit").items


def test_the_page_does_not_tell_the_systems_apart(study_of):
    page = render_page(study_of("three-way"))
    assert not any(word in page for word in ("similarity", "shown", "plain", "paraphrase"))


def test_a_study_of_nothing_is_refused(memory):
    with pytest.raises(InvalidValueError, match="larger memory"):
        make_study(memory, ["nothing in the memory is at all like this"], "two-way")
    with pytest.raises(InvalidValueError, match="segments"):
        make_study(memory, [], "two-way", segments=0)
