"""Answers in these tests are made up by the tests."""

import pytest

from paramatch.memory import Memory
from paramatch.studies.making import make_study
from paramatch.units import Unit

SUBJECTS = [
    "harbour masters shall keep fishing vessels",
    "every bakery <b>&amp; must store rye flour",
    "our </script> auditors will examine ledgers",
    "young pilots should fly $gliders 😀",
]
FILLERS = ["north wing", "old depot", "main hall", "spare room", "far shed", "top floor"]


@pytest.fixture(scope="session")
def memory(tmp_path_factory):
    """For each subject: a full match by paraphrase, a nearer plain match, and six middling ones."""
    table = tmp_path_factory.mktemp("table") / "table.tsv"
    table.write_text("laid down\tset forth\n", "utf-8")
    with Memory.temporary("en", "fr", paraphrases=(str(table),)) as memory:
        for subject in SUBJECTS:
            sources = [f"{subject} as laid down", f"{subject} if set forth"]
            sources += [f"{subject} near {filler}" for filler in FILLERS]
            memory.add([Unit(source, f"« {source.upper()} »") for source in sources])
        yield memory


@pytest.fixture(scope="session")
def study_of(memory):
    def study_of(task, **options):
        ending = "during quiet winter evenings" if task == "tournament" else "as set forth"
        return make_study(memory, [f"{subject} {ending}" for subject in SUBJECTS], task, **options)

    return study_of
