from hypothesis import given, settings
from hypothesis import strategies as st

from paramatch import Context, Library, Unit, match
from paramatch.clients import Projects
from paramatch.clients import TranslatedSegment as Segment
from tests.clients.folders import names, targets, write_project

DOOR = Segment("Open the door.", "Ouvrez la porte.")
REVISED = Segment(DOOR.source, "Ouvrir la porte.", document="a.docx")


def test_a_correction_is_the_next_jobs_match_and_reaches_no_other_client(
    projects, library, job, next_job, tmp_path
):
    def found(project):
        memories = [library.get(name) for name in project.searched]
        return [one.target for one in match(memories, DOOR.source)]

    projects.attach(job, "Acme")
    projects.confirm(job, [DOOR])
    projects.confirm(job, [REVISED])
    [(_, unit)] = library.get("Acme").units()
    assert (unit.properties, unit.origin) == ({"project": "Brochure"}, "Brochure/a.docx")
    assert unit.changed.endswith("Z")
    assert found(projects.attach(next_job, "Acme")) == [REVISED.target]
    assert found(projects.attach(write_project(tmp_path / "Other"), "Globex")) == []
    assert names(library) == ["Acme", "Globex"]


def test_translations_go_to_the_client_once_it_is_named_or_corrected(projects, library, job):
    library.open("Acme", "en", "fr").add([Unit("Cat", "Chat")])
    assert projects.confirm(job, [REVISED]).job == "Brochure (project)"
    library.get("Brochure (project)").choose_paraphrase("open", "unlock", "block")
    projects.attach(job, "Acme")
    assert (names(library), targets(library, "Acme")) == (["Acme"], ["Chat", REVISED.target])
    assert [one.b for one in library.get("Acme").chosen_paraphrases()] == ["unlock"]
    projects.attach(job, "Globex")
    assert (targets(library, "Acme"), targets(library, "Globex")) == (["Chat"], [REVISED.target])
    assert next(library.get("Globex").units())[1].origin == "Brochure/a.docx"


def test_a_unit_corrected_or_deleted_in_the_memory_is_not_put_back(projects, library, job):
    projects.attach(job, "Acme")
    both = [DOOR, Segment("Cat", "Chien")]
    projects.confirm(job, both)
    memory = library.get("Acme")
    ids = {unit.source: unit_id for unit_id, unit in memory.units()}
    memory.replace(ids["Cat"], Unit("Cat", "Chat"))
    memory.remove([ids[DOOR.source]])
    projects.confirm(job, both, whole=True)
    assert targets(library, "Acme") == ["Chat"]


def test_a_folder_emptied_for_the_next_job_takes_nothing_from_its_client(projects, library, job):
    projects.attach(job, "Acme")
    projects.confirm(job, [DOOR])
    projects.confirm(job, [], whole=True)
    projects.attach(job, "Globex")
    assert (targets(library, "Acme"), targets(library, "Globex")) == ([DOOR.target], [])


def test_a_translation_that_cannot_be_stored_keeps_out_no_other(projects, library, job):
    project = projects.confirm(job, [Segment("x" * 20_001, "y"), DOOR])
    assert targets(library, project.job) == [DOOR.target]
    assert "over the limit" in project.warnings[0]


SEGMENTS = st.builds(
    Segment,
    st.sampled_from(["One", "Two"]),
    st.sampled_from(["Un", "Une", ""]),
    st.sampled_from([None, Context(key="menu")]),
)
STEPS = st.lists(SEGMENTS, max_size=3) | st.sampled_from(["Acme", "Globex", ""])


@settings(max_examples=25)
@given(st.lists(STEPS, max_size=8))
def test_only_the_present_memory_holds_the_present_wording(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("week")
    job, wanted = write_project(folder / "job"), {}
    with Library(folder / "home") as library:
        projects = Projects(library)
        for step in steps:
            if isinstance(step, str):
                project = projects.attach(job, step)
            else:
                project = projects.confirm(job, step)
                wanted |= {(one.source, one.context): one.target for one in step}
            held = [
                (name, unit.source, unit.context, unit.target)
                for name in names(library)
                for _, unit in library.get(name).units()
            ]
            expected = [(project.job, *place, text) for place, text in wanted.items() if text]
            assert sorted(held, key=repr) == sorted(expected, key=repr)
