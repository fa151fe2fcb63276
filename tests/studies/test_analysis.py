import json

import pytest

from paramatch.errors import FileError
from paramatch.studies.analysis import analyse
from paramatch.studies.study import (
    OURS,
    PLAIN,
    Answer,
    Candidate,
    Item,
    Keystrokes,
    Question,
    Sheet,
    Study,
    load_sheets,
    load_study,
)


def sheet(study, name, reply, **fields):
    answers = [
        Answer(**{"question": number, "seconds": 1, **reply(question)})
        for number, question in enumerate(study.questions)
        if question.group == fields.get("group")
    ]
    return Sheet(study=study.id, participant=name, answers=answers, **fields)


def tables(study, sheets, *metrics):
    return {table.title: table.rows for table in analyse(study, sheets, metrics).tables}


def prefers(system):
    return lambda question: {"choice": "first" if question.shown[0] == system else "second"}


def test_preferences_are_counted_by_system(study_of):
    study = study_of("three-way")
    replies = [prefers(OURS), prefers(OURS), prefers(PLAIN), lambda _: {"choice": "equal"}]
    found = tables(study, [sheet(study, f"p{n}", reply) for n, reply in enumerate(replies)])
    # χ² is 2 on two degrees of freedom.
    total = {"segment": "all", "plain": 4, "ours": 8, "equal": 4, "p": pytest.approx(0.36788, 1e-4)}
    assert found["Preferences"][-1] == total
    assert found["Agreement"] == [{"Fleiss' kappa": pytest.approx((1 / 6 - 3 / 8) / (5 / 8))}]
    assert len(found["Kappa by pair"]) == 6


@pytest.mark.parametrize(("correct", "usable"), [(7, "yes"), (6, "undecided"), (2, "no")])
def test_full_matches_are_judged_as_in_guptas_table_15(study_of, correct, usable):
    study = study_of("exact")
    choices = ["correct"] * correct + ["incorrect"] * (11 - correct)
    sheets = [
        sheet(study, f"p{n}", lambda _, choice=choice: {"choice": choice, "text": "x"})
        for n, choice in enumerate(choices)
    ]
    assert tables(study, sheets)["Full matches"][0]["usable"] == usable


def test_other_spaces_are_no_edit(study_of):
    study = study_of("exact", segments=1)
    text = study.items[0].candidates[0].target.replace(" ", "\xa0")
    answered = sheet(study, "p", lambda _: {"choice": "correct", "text": text})
    assert tables(study, [answered])["Full matches"][0]["edited"] == 0


def test_post_editing_evens_out_pace_and_scores_against_the_edits():
    matches = [Candidate(source="s", target=text, similarity=1) for text in ("a b x y", "a b c d")]
    study = Study(
        **{"task": "post-edit", "source_lang": "en", "target_lang": "fr", "signature": ""},
        items=[Item(query="q", candidates=matches)] * 2,
        questions=[Question(item=i, shown=[(i + g) % 2], group=g) for g in (1, 2) for i in (0, 1)],
    )

    def edits(pace, text):
        return lambda question: {
            "seconds": pace * (3 if question.shown == [PLAIN] else 1),
            "keystrokes": Keystrokes(printable=6, erase=2 if question.shown == [PLAIN] else 0),
            "text": text if question.shown == [PLAIN] else "a b c d",
        }

    quick = sheet(study, "quick", edits(10, "a b c d"), group=1)
    slow = sheet(study, "slow", edits(30, "a b x d"), group=2)
    found = tables(study, [quick, slow])
    seconds = [row[side] for row in found["Seconds, normalised"] for side in ("plain", "ours")]
    assert seconds == pytest.approx([60, 20, 60, 20, 120, 40])
    assert found["Keystrokes"][-1]["saved %"] == 25
    own = found["Against the edited translations"][0]
    assert (own["HTER plain"], own["HTER ours"], own["HMETEOR ours"]) == (37.5, 0, 100)
    assert own["HMETEOR plain"] < 100
    assert analyse(study, [quick]).warnings == ["no segment has yet been edited by both groups"]


def test_metrics_are_correlated_with_the_ranking():
    sources = ["a b c d x", "a b c x x", "a b x x x"]
    candidates = [Candidate(source=s, target=s, similarity=n / 4) for n, s in enumerate(sources)]
    study = Study(
        **{"task": "tournament", "source_lang": "en", "target_lang": "fr", "signature": ""},
        items=[Item(query="a b c d e", candidates=candidates)],
        questions=[Question(item=0, shown=shown) for shown in ([0, 1], [2, 1])],
    )

    def picks(best):
        return lambda q: {"choice": "first" if q.shown[0] == best(q.shown) else "second"}

    student = sheet(study, "student", picks(max))
    professional = sheet(study, "professional", picks(min), professional=True)
    assert tables(study, [student, professional])["Rankings"][0]["best first"] == "1 > 2 > 3"
    assert tables(study, [student, sheet(study, "other", picks(min))])["Rankings"] == [
        {"segment": 1, "best first": "1 = 2 = 3"}
    ]
    ours, lev = tables(study, [professional], "lev")["Correlation with the participants"]
    assert (lev["Spearman"], lev["Pearson"], ours["Spearman"]) == pytest.approx((1, 1, -1))


def test_an_unfinished_sheet_counts_with_a_warning(study_of):
    study = study_of("two-way")
    whole = sheet(study, "p", prefers(OURS))
    report = analyse(study, [whole.model_copy(update={"answers": whole.answers[:1]})])
    assert report.warnings == ["p answered 1 of 4"]
    assert report.tables[0].rows[-1]["ours"] == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"study": "other"}, "another study"),
        ({"group": 2}, "not put to"),
        ({"answers": [{"question": 99, "seconds": 1, "choice": "first"}]}, "not put to"),
        ({"answers": [{"question": 0, "seconds": 1, "choice": "first"}] * 2}, "twice"),
        ({"answers": [{"question": 0, "seconds": 1, "choice": "equal"}]}, "cannot be answered"),
        ({"answers": [{"question": 0, "seconds": float("nan")}]}, "answers.0.seconds"),
    ],
)
def test_bad_answers_are_named(study_of, tmp_path, change, cause):
    study = study_of("two-way")
    path = tmp_path / "answers.json"
    path.write_text(json.dumps(sheet(study, "p", prefers(OURS)).model_dump() | change))
    with pytest.raises(FileError, match=f"answers.json: .*{cause}"):
        load_sheets(study, [path])


def test_answers_survive_an_editor_but_count_only_once(study_of, tmp_path):
    study = study_of("two-way")
    saved = sheet(study, "Zoë", prefers(OURS))
    paths = [tmp_path / "utf-8-sig", tmp_path / "utf-16"]
    for path in paths:
        path.write_text(saved.model_dump_json(), path.name)
        assert load_sheets(study, [path]) == [saved]
    with pytest.raises(FileError, match="also answered"):
        load_sheets(study, paths)


@pytest.mark.parametrize(
    "content", [b"", b"<html>", b"[" * 100_000, b"\xff{}", b"[]"], ids=range(5)
)
def test_a_file_that_is_no_key_is_refused(tmp_path, content):
    (tmp_path / "key").write_bytes(content)
    with pytest.raises(FileError, match="not a study's key"):
        load_study(tmp_path / "key")
