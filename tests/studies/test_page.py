"""The page in a real Chromium, from its first screen to the answers read back."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from paramatch.studies.analysis import analyse
from paramatch.studies.page import render_page
from paramatch.studies.study import Keystrokes, load_sheets


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def begin(browser, tmp_path):
    page = browser.new_context(offline=True).new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or faults.append(r.url))

    def begin(study):
        (tmp_path / "study.html").write_text(render_page(study), "utf-8")
        page.goto((tmp_path / "study.html").as_uri())
        page.fill("#participant", "Zoë")
        if study.task == "post-edit":
            page.select_option("#group", "2")
        page.click("text=Begin")
        return page

    yield begin
    page.context.close()
    assert faults == []


def reload(page):
    page.reload()
    page.wait_for_selector("#progress")


def saved(page, study):
    with page.expect_download() as download:
        page.click("#save")
    return load_sheets(study, [download.value.path()])


def test_choices_reach_the_right_system(begin, study_of):
    study = study_of("three-way")
    page = begin(study)
    page.dblclick("text=Both are equal")
    assert page.inner_text("#position") == "1 of 4 answered"
    page.click("#back")
    queries = set()
    for _ in study.questions:
        reload(page)
        queries.add(page.text_content("#query"))
        first = page.text_content(".source")
        page.click("text=A is better" if first.endswith("laid down") else "text=B is better")
    assert queries == {item.query for item in study.items}  # markup in them stayed text
    total = analyse(study, saved(page, study)).tables[0].rows[-1]
    assert (total["plain"], total["ours"], total["equal"]) == (0, 4, 0)


def test_answers_outlast_a_reload_at_which_the_browser_gives_no_storage(begin, study_of):
    page = begin(study_of("three-way"))
    page.click("text=Both are equal")
    assert page.evaluate("Object.values(localStorage)") == page.evaluate(
        "Object.values(sessionStorage)"
    )
    page.add_init_script("Object.defineProperty(window, 'localStorage', {value: new Map()})")
    reload(page)
    assert page.inner_text("#position") == "1 of 4 answered"


def test_editing_is_timed_and_counted_and_survives_a_reload(begin, study_of):
    study = study_of("post-edit")
    page = begin(study)
    page.clock.install()
    reload(page)
    assert not page.is_visible("#query")
    page.clock.fast_forward(500_000)
    page.click("#reveal")
    for key in ("ControlOrMeta+a", "Backspace", "o", "Shift+K", "Space", "ArrowLeft"):
        page.keyboard.press(key)
    page.clock.fast_forward(100_000)
    reload(page)
    page.click("#reveal")
    page.click("text=Done")
    (answer,) = saved(page, study)[0].answers
    assert answer.text == "oK "
    assert answer.keystrokes == Keystrokes(printable=2, whitespace=1, erase=1)
    assert 100 <= answer.seconds < 500


def test_a_tournament_marks_the_differing_words(begin, study_of):
    page = begin(study_of("tournament"))
    query = page.text_content("#query")
    marked = page.locator("mark").all_text_contents()
    assert len(marked) == 2
    assert all(set(query.split()).isdisjoint(text.split()) for text in marked)


def test_a_full_match_is_judged(begin, study_of):
    study = study_of("exact", segments=1)
    page = begin(study)
    page.click("#reveal")
    page.click("text=It was correct as it stood")
    row = analyse(study, saved(page, study)).tables[0].rows[0]
    assert (row["correct"], row["edited"], row["usable"]) == (1, 0, "yes")
