"""Into English, on memories of real text: compounds, capitals, and negations of other shapes."""

import re

import pytest

from paramatch.checking import check
from paramatch.evaluation.split import divide
from paramatch.matches import Term
from paramatch.memory import Memory
from paramatch.units import Unit
from tests.benchmarks.corpora import last_units

SOURCE = "Det gick inte att läsa {} från den valda disken"
TARGET = "Could not read the {} from the selected disk"
NEGATION = re.compile(r"\b(?:not|no|never|cannot|unable|failed)\b|n['’]t\b", re.IGNORECASE)


def turned_round(name, count, shared_data):
    units = last_units(name, count, shared_data / "corpora")
    return [Unit(unit.target, unit.source) for unit in units]


def learned_from(units, language):
    with Memory.temporary(language, "en") as memory:
        memory.add(units)
        memory.learn()
        yield memory


@pytest.fixture(scope="module")
def swedish(shared_data):
    for memory in learned_from(turned_round("debian-ui.en-sv", 60_000, shared_data), "sv"):
        yield memory.model


@pytest.fixture(scope="module")
def german(shared_data):
    for memory in learned_from(turned_round("libreoffice-help.en-de", None, shared_data), "de"):
        yield memory.model


@pytest.fixture(scope="module")
def law(shared_data):
    return turned_round("eurlex.en-fr", 20_000, shared_data)


@pytest.fixture(scope="module")
def law_memory(law):
    yield from learned_from(law, "fr")


@pytest.fixture
def french(law_memory):
    return law_memory.model


@pytest.fixture
def reading(advised, swedish):
    def read(word, **options):
        stored = SOURCE.format("filen"), TARGET.format("file")
        return advised(*stored, SOURCE.format(word), ("sv", "en"), swedish, **options)

    return read


@pytest.mark.parametrize(
    ("compound", "words"),
    [
        ("tabellnamnet", "table name"),
        ("fönsterstorleken", "window size"),
        ("skrivarlistan", "printer list"),
        ("utdatafilen", "output file"),
    ],
)
def test_each_part_of_a_compound_is_translated(reading, compound, words):
    assert reading(compound).suggestion == TARGET.format(words)


def test_a_name_is_not_taken_apart(reading):
    assert reading("Bergström").suggestion == TARGET.format("Bergström")


def test_a_term_is_a_whole_word(reading):
    whole = reading("tabellnamnet", glossary=(Term("tabellnamnet", "chart label"),))
    assert whole.suggestion == TARGET.format("chart label")
    part = reading("tabellnamnet", glossary=(Term("tabell", "chart"),))
    assert part.suggestion == TARGET.format("table name")


def test_a_learned_paraphrase_has_whole_words(swedish):
    wordings = {wording for row in swedish.paraphrase_rows for wording in row[:2]}
    assert {"befintlig", "existerande"} <= wordings
    assert not wordings & {"förtecknings", "fördröjnings", "återställnings"}


def test_a_negation_that_is_often_unlinked_is_not_left_out(advised, swedish):
    found = advised(
        "-q, --quiet undertryck all understrykning",
        "-q, --quiet suppress all underlining",
        "-q, --quiet Skapa ingen utdatafil",
        ("sv", "en"),
        swedish,
    )
    assert {"no", "not"} & set(found.suggestion.split()) or found.unrepaired


@pytest.mark.parametrize(
    ("source", "target", "wanted"),
    [
        (
            "programmet kan inte hitta filen i den valda katalogen",
            "the program cannot find the file in the selected directory",
            "the program can find the file in the selected directory",
        ),
        (
            "Kunde inte allokera minne för att tolka journalflaggor!",
            "Couldn't allocate memory to parse journal options!",
            "Could allocate memory to parse journal options!",
        ),
        ("kunde inte läsa filen", "could not read the file", "could read the file"),
    ],
)
def test_a_negation_goes_and_its_verb_stays(advised, swedish, source, target, wanted):
    found = advised(source, target, source.replace(" inte", ""), ("sv", "en"), swedish)
    assert found.suggestion == wanted


def test_a_word_that_held_a_lost_negation_does_not_stay_unmarked(advised, swedish):
    stored = "kan inte hämta storlek på %s", "unable to get size of %s"
    found = advised(*stored, "kan sätta rättigheter på %s", ("sv", "en"), swedish)
    assert found.unrepaired or not NEGATION.search(found.suggestion)


@pytest.mark.parametrize("comes", [True, False])
def test_ne_and_pas_come_and_go_as_one_word(advised, law, french, comes):
    old, new = (r"\b(doit|devrait|sont|peut)\b", r"ne \1 pas")
    if not comes:
        old, new = r"\b(?:ne |n['’])(\w+) pas\b", r"\1"
    units = [
        unit
        for unit in {unit.source: unit for unit in law}.values()
        if len(re.findall(old, unit.source)) == 1
        and len(NEGATION.findall(unit.target)) == (not comes)
        and len(re.findall(r"\b(?:ne\b|n['’])", unit.source)) == (not comes)
        and len(unit.source.split()) < 30
    ][:50]
    assert len(units) == 50
    carried = 0
    for unit in units:
        query = re.sub(old, new, unit.source)
        found = advised(unit.source, unit.target, query, ("fr", "en"), french)
        is_right = len(NEGATION.findall(found.suggestion)) == comes
        assert is_right or not found.clean, query
        carried += is_right and not found.unrepaired
    assert carried >= 42


def test_new_words_tend_to_have_capitals_where_their_neighbours_do(advised, swedish):
    source = "Ta bort alla markerade celler från listan"
    words = ["kolumner", "rader", "bilder", "lager", "objekt", "sidor", "fönster", "mappar"]

    def capitals(target):
        queries = [source.replace("celler", new) for new in words]
        found = [advised(source, target, query, ("sv", "en"), swedish) for query in queries]
        return sum(one.suggestion.split()[3].istitle() for one in found)

    assert capitals("Remove all selected cells from the list") <= 1
    assert capitals("Remove All Selected Cells from the List") >= 3


def test_a_leading_dot_opens_no_sentence(advised, swedish):
    stored = ".git är inte en fil", ".git is not a file"
    found = advised(*stored, "hittar inte arkivet; .git är inte en fil", ("sv", "en"), swedish)
    assert found.suggestion.endswith(" .git is not a file")


@pytest.mark.parametrize(("second", "wanted"), [("plus ", "no longer"), ("qu’", "only")])
def test_the_second_part_of_a_negation_gives_its_sense(advised, french, second, wanted):
    source = "Toutefois, la période d’examen limitée ne devrait pas être appliquée dans ce cas."
    target = "However, the limited scrutiny period should not be applied in that case."
    found = advised(source, target, source.replace("pas ", second), ("fr", "en"), french)
    assert found.unrepaired or found.suggestion == target.replace("not", wanted)


def test_half_a_negation_is_no_paraphrase(french):
    wordings = {wording for row in french.paraphrase_rows for wording in row[:2]}
    assert len(wordings) > 100
    assert not [one for one in wordings if "pas" in one.split() or one in ("que", "qu’")]


@pytest.mark.parametrize(
    ("source", "target", "lost"),
    [
        ("Cela n'exclut pas la demande.", "This does not preclude the application.", "not "),
        ("Ces règles ne limitent pas le droit.", "Those rules do not limit the right.", "not "),
        (
            "Le rapport ne contient que ces données.",
            "The report contains only those data.",
            "only ",
        ),
    ],
)
def test_check_finds_a_lost_negation_though_its_auxiliary_stays(law_memory, source, target, lost):
    def kinds(translation):
        return [finding.kind for finding in check([law_memory], source, translation)]

    assert "negation" not in kinds(target)
    assert "negation" in kinds(target.replace(lost, ""))


def test_a_finding_quotes_both_parts_of_a_negation():
    with Memory.temporary("fr", "en") as memory:
        [finding] = check([memory], "Il ne lit plus.", "He reads.")
    assert "“ne lit plus”" in finding.message


def test_leave_to_refrain_is_not_passed_off_as_a_prohibition(advised, french):
    source = "Cette dispense peut être accordée pour une période maximale de douze mois."
    target = "Such a waiver may be granted for a maximum period of 12 months."
    refrains, forbidden = (
        advised(source, target, source.replace("peut", verb), ("fr", "en"), french)
        for verb in ("peut ne pas", "ne peut pas")
    )
    assert not refrains.clean
    assert NEGATION.search(forbidden.suggestion)


@pytest.mark.parametrize(
    ("source", "target", "old", "new"),
    [
        (
            "Das Formulardokument muss im Entwurfsmodus geöffnet sein.",
            "The form document must be in Design mode.",
            "muss",
            "muss nicht",
        ),
        (
            "In der Vorschau können Sie sehen, wie das fertige Diagramm aussehen wird.",
            "In the preview you can see how the final chart will look.",
            "können Sie",
            "müssen Sie nicht",
        ),
    ],
)
def test_what_need_not_be_is_not_passed_off_as_forbidden(advised, german, source, target, old, new):
    found = advised(source, target, source.replace(old, new), ("de", "en"), german)
    assert "not" in found.suggestion
    assert not (found.clean and "must not" in found.suggestion)


def test_a_negation_before_the_subject_is_never_clean(advised, german):
    source = "overwrite: Wenn True, darf die Zieldatei überschrieben werden (Standard = False)."
    target = "overwrite: If True, the destination file may be overwritten (default = False)."
    found = advised(source, target, source.replace("darf", "darf nicht"), ("de", "en"), german)
    assert "may not be" in found.suggestion or not found.clean


def test_a_negation_in_another_clause_is_never_clean(advised, german):
    source = (
        "Exportiert alle angegebenen Druckbereiche. Falls kein Druckbereich angegeben wurde, wird"
        " das gesamte Dokument exportiert."
    )
    target = (
        "Exports all defined print ranges. If no print range is defined, exports the entire"
        " document."
    )
    found = advised(source, target, source.replace("wird", "wird nicht"), ("de", "en"), german)
    assert "is not defined" not in found.suggestion or not found.clean


def test_an_unlinked_word_of_a_phrase_can_be_sure(advised, german):
    source, target = "Speichert die Serienbriefe in Dateien.", "Saves the form letters in files."
    query = "Speichert das Teilintervall in Dateien, Xqzt."
    found = advised(source, target, query, ("de", "en"), german)
    assert ("minor interval", True) in [(repair.new, repair.sure) for repair in found.repairs]


def test_a_name_in_code_is_a_guess_where_the_last_was_translated(advised, german):
    source, target = "RANG.MITTELW(Wert; Daten [; Art])", "RANK.AVG(Value; Data [; Type])"
    found = advised(source, target, "TAGE360(Datum 1; Datum 2 [; Art])", ("de", "en"), german)
    assert found.suggestion.startswith("DAYS360") or not found.clean


def test_an_obligation_does_not_become_a_statement_unmarked(advised, shared_data):
    source = "La Commission veille à ce que ces informations soient disponibles au public."
    target = "The Commission shall ensure that that information is publicly available."
    units = last_units("eurlex.fr-en", None, shared_data / "corpora")
    for memory in learned_from(divide(units, "fr", 1, tuning=True).kept, "fr"):
        query = source.replace("veille à ce", "exige")
        found = advised(source, target, query, ("fr", "en"), memory.model)
    assert "require" in found.suggestion
    assert "shall" in found.suggestion or not found.clean


@pytest.mark.parametrize(
    ("source", "target", "old", "new", "wanted"),
    [
        (
            "Tomma filer kan inte vara giltiga arkiv",
            "Empty files can't be valid archives",
            "kan ",
            "måste ",
            "Empty files must not be valid archives",
        ),
        (
            "Om en pil ska visas om verktygsfältet inte passar",
            "If an arrow should be shown if the toolbar doesn't fit",
            "inte ",
            "",
            "If an arrow should be shown if the toolbar does fit",
        ),
        (
            "%s: monterar endast för läsning utan att återhämta journalen",
            "%s: mounting read-only without recovering journal",
            "endast ",
            "",
            "%s: mounting read without recovering journal",
        ),
    ],
)
def test_no_half_of_a_word_is_left(advised, swedish, source, target, old, new, wanted):
    found = advised(source, target, source.replace(old, new), ("sv", "en"), swedish)
    assert found.suggestion == wanted


def test_a_negation_that_serves_two_verbs_does_not_go_unmarked_with_one(advised, german):
    source = (
        "Anzahl der folgenden Elemente. Leere Zellen werden nicht mitgezählt und nicht übergeben."
    )
    target = "Number of the following elements. Empty cells are not counted or passed."
    found = advised(source, target, source.replace("nicht ", "", 1), ("de", "en"), german)
    assert "not passed" in found.suggestion or not found.clean


def test_a_prefix_takes_its_hyphen_and_the_article_follows(advised, german):
    source = "Ein nicht leeres Feld wird von dieser Funktion nicht gelöscht."
    target = "This function does not delete a non-empty field."
    found = advised(source, target, source.replace("nicht ", "", 1), ("de", "en"), german)
    assert found.suggestion == "This function does not delete an empty field."
