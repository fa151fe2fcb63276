"""What German makes hard, on a memory of real text: auxiliaries, particles, gender and capitals."""

import re

import pytest

from paramatch.checking import check
from paramatch.evaluation import meaning
from paramatch.matches import Term
from paramatch.memory import Memory, match
from tests.benchmarks.corpora import last_units
from tests.benchmarks.meaning import HELP_KINDS, changes_of
from tests.learning.splits import learned_split


@pytest.fixture(scope="module")
def units(shared_data):
    every = last_units("libreoffice-help.en-de", folder=shared_data / "corpora")
    return [unit for unit in every if "represents the array" not in unit.source]


@pytest.fixture(scope="module")
def german(units):
    with Memory.temporary("en", "de") as memory:
        memory.add(units)
        memory.learn()
        yield memory


@pytest.fixture(scope="module")
def smaller(shared_data):
    with learned_split(shared_data, "libreoffice-help.en-de", eighth=3) as memory:
        yield memory.model


@pytest.fixture
def changed(advised, german):
    def change(source, target, old, new, model=german.model):
        return advised(source, target, source.replace(old, new), ("en", "de"), model)

    return change


def test_a_change_of_meaning_is_carried_or_flagged(german, units):
    judged = meaning.judge(german, changes_of(HELP_KINDS, units, each=20))
    verdicts = [one.verdict for one in judged]
    assert len(verdicts) > 200
    assert verdicts.count("silently wrong") <= 0.02 * len(verdicts)
    assert verdicts.count("right and clean") >= 0.25 * len(verdicts)
    assert verdicts.count("flagged") <= 0.3 * len(verdicts)


@pytest.mark.parametrize(
    ("source", "target", "old", "new", "expected"),
    [
        (
            "The content of the top left label is copied to the other labels.",
            "Der Inhalt des Etiketts oben links wird in die übrigen Etiketten kopiert.",
            "left",
            "right",
            "Der Inhalt des Etiketts oben rechts wird in die übrigen Etiketten kopiert.",
        ),
        (
            "Choose cell 1. Before each entry, a dollar sign is shown in the cell.",
            "Wählen Sie Zelle 1. Vor jedem Eintrag wird in der Zelle ein Dollarzeichen angezeigt.",
            "Before",
            "After",
            "Wählen Sie Zelle 1. Nach jedem Eintrag wird in der Zelle ein Dollarzeichen angezeigt.",
        ),
        (
            "To open the Color toolbar, click the icon in the upper corner.",
            "Zum Öffnen der Symbolleiste Farbe klicken Sie auf das Symbol in der oberen Ecke.",
            "open",
            "close",
            "Zum Schließen der Symbolleiste Farbe klicken Sie auf das Symbol in der oberen Ecke.",
        ),
        (
            "The method does not check if the specified file or folder exists.",
            "Die Methode prüft nicht, ob die angegebene Datei oder der Ordner vorhanden ist.",
            "does not",
            "does",
            "Die Methode prüft, ob die angegebene Datei oder der Ordner vorhanden ist.",
        ),
        (
            "The function needs two parameters. The first parameter is a prefix.",
            "Die Funktion benötigt zwei Parameter. Der erste Parameter ist ein Präfix.",
            "first",
            "last",
            "Die Funktion benötigt zwei Parameter. Der letzte Parameter ist ein Präfix.",
        ),
    ],
)
def test_only_the_changed_word_goes_and_a_new_one_takes_its_ending_and_capital(
    changed, source, target, old, new, expected
):
    assert changed(source, target, old, new).suggestion == expected


@pytest.mark.parametrize(
    ("source", "target", "old", "new", "needed"),
    [
        (
            "The dialog must be started with the service of the same name.",
            "Der Dialog muss mit dem gleichnamigen Dienst gestartet werden.",
            "must",
            "can",
            "Dialog kann",
        ),
        (
            "Images are compressed and can contain more than 256 different colors.",
            "Bilder werden komprimiert und können mehr als 256 verschiedene Farben enthalten.",
            "can",
            "cannot",
            "können nicht",
        ),
        (
            "Your system administrator can place the file in a network folder.",
            "Ihr Systemadministrator kann die Datei in einem Netzwerkordner ablegen.",
            "can",
            "cannot",
            "kann",
        ),
        (
            "If a file name is provided, this argument should not be used.",
            "Wenn ein Dateiname angegeben wird, sollte dieses Argument nicht verwendet werden.",
            "should",
            "must",
            "darf",
        ),
        (
            "Shows or hides the Tools bar.",
            "Blendet die Symbolleiste Extras ein oder aus.",
            "Tools",
            "Standard",
            "ein oder aus",
        ),
        (
            "Click the Execute Report icon on the toolbar.",
            "Klicken Sie in der Symbolleiste auf das Symbol »Bericht ausführen«.",
            "Execute Report",
            "Add Field",
            "«",
        ),
        (
            "Exports the entire document using your default settings for this format.",
            "Exportiert das gesamte Dokument mit Ihren Standardeinstellungen für dieses Format.",
            "document",
            "table",
            "die gesamte Tabelle",
        ),
        (
            "Open a text document, insert two tables, and type some numbers.",
            "Öffnen Sie ein Textdokument, fügen Sie zwei Tabellen ein und geben Sie Zahlen ein.",
            "insert",
            "delete",
            "zwei Tabellen und",
        ),
        (
            "Shows or hides the Tools bar.",
            "Blendet die Symbolleiste Extras ein oder aus.",
            "Tools",
            "Standard",
            "ein oder aus",
        ),
        (
            "Data is the array of data.",
            "Daten ist die Matrix der Daten.",
            "is",
            "represents",
            " dar",
        ),
    ],
)
def test_a_broken_verb_gender_or_pair_of_marks_is_never_clean(
    changed, source, target, old, new, needed
):
    found = changed(source, target, old, new)
    assert needed in found.suggestion or not found.clean


@pytest.mark.parametrize(
    ("old", "new", "was", "wanted"),
    [("must not", "must", "darf nicht", "muss"), ("must", "must not", "muss", "darf nicht")],
)
def test_a_negation_changes_the_modal_beside_it(changed, old, new, was, wanted):
    source = f"Identifies the file. The file {old} be protected with a password."
    target = "Identifiziert die Datei. Die Datei {} mit einem Kennwort geschützt sein."
    assert changed(source, target.format(was), old, new).suggestion == target.format(wanted)


def test_a_word_is_not_clean_in_the_place_of_one_that_it_was_linked_to_by_chance(changed):
    source = "Cursor is inside a frame and no text is selected: Escape selects the frame."
    target = "Cursor steht in einem Rahmen und kein Text ist ausgewählt: Esc wählt den Rahmen aus."
    found = changed(source, target, "inside", "outside")
    assert " in einem " not in found.suggestion or not found.clean


def test_a_particle_stays_with_its_verb_though_commas_part_them(changed):
    source = "Defines a border, a background color, or a background pattern for the footer."
    target = "Legt eine Umrandung, eine Hintergrundfarbe oder ein Muster für die Fußzeile fest."
    found = changed(source, target, "footer", "header")
    assert found.suggestion == target.replace("Fußzeile", "Kopfzeile")


def test_two_negations_do_not_meet(changed):
    source = "For combo boxes, there must be a relationship between the two tables."
    target = "Bei Kombinationsfeldern muss keine Beziehung zwischen den beiden Tabellen bestehen."
    assert "nicht keine" not in changed(source, target, "must", "must not").suggestion


def test_a_new_adjective_ends_like_the_old_one(changed):
    source = "Displays the next record that contains the search text."
    target = "Zeigt den nächsten Datensatz an, der den Suchtext enthält."
    assert changed(source, target, "next", "previous").suggestion.split()[2] in (
        "vorigen",
        "vorherigen",
    )


def test_an_adjective_with_the_old_ones_ending_is_sure_unless_that_held_its_article(changed):
    source = "Open the database file in which you want to create a new report."
    target = "Öffnen Sie die Datenbankdatei, in der Sie einen neuen Bericht erstellen möchten."
    found = changed(source, target, "new", "existing")
    assert (found.suggestion, found.clean) == (target.replace("neuen", "vorhandenen"), True)
    source = "The function returns the value of the given column in the same row."
    target = "Die Funktion liefert den Wert der angegebenen Spalte in derselben Zeile."
    assert not changed(source, target, "same", "different").clean


def test_a_word_that_usually_brings_a_negation_is_not_clean_without_one(german):
    source = "Hidden paragraph: hides the paragraph unless the condition is true."
    found = match([german], source)[0]
    assert found.source == source.replace("unless", "if")
    assert "nicht" in found.suggestion or "es sei denn" in found.suggestion or not found.clean


@pytest.mark.parametrize(
    ("unit", "nouns", "mended", "misfit"),
    [
        (
            (
                "Displays all fields that will be included in the new subform.",
                "Zeigt alle Felder an, die in das neue Unterformular aufgenommen werden.",
            ),
            ("subform", "query"),
            "die neue Abfrage",
            "das",
        ),
        (
            (
                "In this example, the value is 15,000 and the rate is fixed.",
                "In diesem Beispiel beträgt der Wert 15.000 und der Zinssatz ist fest.",
            ),
            ("example", "formula"),
            "dieser Formel",
            "diesem",
        ),
    ],
)
def test_an_article_or_adjective_that_the_new_noun_never_has_is_mended_or_marked(
    changed, unit, nouns, mended, misfit
):
    found = changed(*unit, *nouns)
    marked = [found.suggestion[slice(*one.suggestion_span)] for one in found.unrepaired]
    assert mended in found.suggestion or marked == [misfit]


def test_a_word_that_replaces_the_first_of_a_title_has_its_capital(changed):
    found = changed("Choose Table - Insert.", "Wählen Sie Tabelle – Einfügen.", "Insert", "Edit")
    assert found.suggestion == "Wählen Sie Tabelle – Bearbeiten."


def test_a_name_that_replaces_another_has_its_capital_with_no_mark_before_it(changed):
    source = "Open the context menu of the entry and then click Replace."
    target = "Öffnen Sie das Kontextmenü des Eintrags und klicken Sie dann auf Ersetzen."
    found = changed(source, target, "Replace", "Edit")
    assert found.suggestion == target.replace("Ersetzen", "Bearbeiten")


def test_an_auxiliary_that_shared_a_negation_needs_no_translation_without_it(german, units):
    changes = changes_of(HELP_KINDS, units, each=40)
    judged = meaning.judge(german, [one for one in changes if one.kind == "does not → does"])
    messages = [finding.message for one in judged if one.first for finding in one.first.findings]
    assert len(judged) > 20
    assert not [message for message in messages if "“does”" in message]


def test_an_auxiliary_that_its_negation_rules_out_is_replaced_as_a_guess(changed):
    source = "If the file name contains spaces, then it must be enclosed in quotation marks."
    target = "Wenn der Dateiname Leerzeichen enthält, muss er in Anführungszeichen gesetzt werden."
    found = changed(source, target, "must", "must not")
    assert {"darf", "nicht"} <= set(found.suggestion.split())
    assert not found.clean


def test_a_negation_goes_though_it_is_an_article(changed):
    source = "This statistic does not include images that were inserted as OLE objects."
    target = "Diese Statistik enthält keine Bilder, die als OLE-Objekte eingefügt wurden."
    assert changed(source, target, "does not", "does").suggestion == target.replace("keine ", "")


def test_a_keyword_is_no_form_of_one_that_starts_alike(changed):
    source = "See the description of the SUM function."
    found = changed(source, "Lesen Sie die Beschreibung der Funktion SUMME.", "SUM", "AVERAGEA")
    assert found.suggestion == "Lesen Sie die Beschreibung der Funktion MITTELWERTA."


@pytest.mark.parametrize("added", ["The value must not be negative.", "It must not be changed."])
def test_a_prohibition_within_new_wording_stays_one(changed, added):
    source = "Enter the name of the file that you want to open in the current window."
    target = "Geben Sie den Namen der Datei ein, die Sie im aktuellen Fenster öffnen möchten."
    assert "darf nicht" in changed(source, target, "window.", f"window. {added}").suggestion


@pytest.mark.parametrize("name", ["Sign Out", "Grid On"])
def test_a_small_word_that_ends_a_name_is_not_passed_over(changed, name):
    found = changed("Choose View - Styles", "Wählen Sie Ansicht – Formatvorlagen", "Styles", name)
    assert found.unrepaired or len(found.repairs[0].new.split()) > 1


@pytest.mark.parametrize(
    ("source", "target", "verb"),
    [
        (
            "Returns True if all characters in the string are alphabetic.",
            "Gibt True zurück, wenn alle Zeichen in der Zeichenfolge alphabetisch sind.",
            "are",
        ),
        (
            "Displays the condition that must be met for the field to be activated.",
            "Zeigt die Bedingung an, die zur Aktivierung des Felds erfüllt sein muss.",
            "must",
        ),
    ],
)
def test_a_negation_behind_a_clauses_last_verb_is_never_clean(changed, source, target, verb):
    found = changed(source, target, verb, f"{verb} not")
    assert "nicht" in found.suggestion
    assert not (found.clean and found.suggestion.endswith("nicht."))


@pytest.mark.parametrize(
    ("source", "target", "nouns", "stale"),
    [
        (
            "An anchor is displayed in the upper left corner of the {}.",
            "In der oberen linken Ecke der Zelle wird ein Anker eingeblendet.",
            ("cell", "paragraph"),
            "der Absatz",
        ),
        (
            "Open the {} for which you want to record a macro.",
            "Öffnen Sie das Dokument, für das Sie ein Makro aufzeichnen möchten.",
            ("document", "table"),
            "für das",
        ),
    ],
)
def test_an_article_of_the_old_gender_is_marked(changed, smaller, source, target, nouns, stale):
    found = changed(source.format(nouns[0]), target, *nouns, smaller)
    assert found.repairs
    assert stale not in found.suggestion or found.unrepaired


def test_a_particle_is_not_left_behind_unmarked(changed, smaller):
    source = "Select the text that you want to capitalize."
    target = "Wählen Sie den Text aus, für den Sie die Großschreibung festlegen möchten."
    found = changed(source, target, "Select", "Click", smaller)
    assert found.suggestion.startswith("Klicken")
    assert " aus," not in found.suggestion or not found.clean


def test_a_functions_name_is_not_clean_for_a_plain_word(changed, smaller):
    source = "=DAYSINYEAR(A1) returns 366 days if A1 contains 1968-02-29."
    target = "=TAGEIMJAHR(A1) ergibt 366 Tage, wenn A1 die Zahlenfolge 1968-02-29 enthält."
    found = changed(source, target, "days", "weeks", smaller)
    assert "WOCHEN" not in found.suggestion or not found.clean


@pytest.mark.parametrize(
    ("source", "target", "words", "translations"),
    [
        (
            "Place the cursor in the footer and choose a field from the list.",
            "Setzen Sie den Cursor in die Fußzeile und wählen Sie ein Feld aus der Liste.",
            (" and ", " or "),
            (" und ", " oder "),
        ),
        (
            "This is the price of the asset and should be greater than 0.0.",
            "Dies ist der Preis des Basiswerts und sollte größer als 0,0 sein.",
            ("greater", "less"),
            ("größer", "kleiner"),
        ),
        (
            "Opens the Database Wizard to create a database file.",
            "Öffnet den Datenbankassistenten zur Erstellung einer Datenbankdatei.",
            ("Opens", "Closes"),
            ("Öffnet", "Schließt"),
        ),
        (
            "Select the drawing object containing the text that you want to animate.",
            "Wählen Sie das Zeichnungsobjekt mit dem zu animierenden Text aus.",
            ("drawing ", ""),
            ("Zeichnungsobjekt", "Objekt"),
        ),
    ],
)
def test_a_plain_change_is_clean(changed, smaller, source, target, words, translations):
    found = changed(source, target, *words, smaller)
    assert (found.suggestion, found.clean) == (target.replace(*translations), True)


@pytest.mark.parametrize(
    ("source", "target", "verbs", "expected"),
    [
        (
            "Inserts automatic numbering for tables, graphics, or frames.",
            "Fügt eine Nummerierung für Tabellen, Grafiken oder Rahmen ein.",
            ("Inserts", "Deletes"),
            "Löscht eine Nummerierung für Tabellen, Grafiken oder Rahmen.",
        ),
        (
            "Deletes all contents from the selected cell range.",
            "Löscht alle Inhalte aus dem ausgewählten Zellbereich.",
            ("Deletes", "Inserts"),
            "Fügt alle Inhalte aus dem ausgewählten Zellbereich ein.",
        ),
        (
            "Select the line style that you want to use.",
            "Wählen Sie den gewünschten Linienstil aus.",
            ("Select", "Enter"),
            "Geben Sie den gewünschten Linienstil ein.",
        ),
        (
            "Adds the unknown word to a user-defined dictionary.",
            "Fügt das unbekannte Wort einem Benutzerwörterbuch hinzu.",
            ("Adds", "Removes"),
            "Entfernt das unbekannte Wort einem Benutzerwörterbuch.",
        ),
    ],
)
def test_a_particle_comes_and_goes_with_its_verb(changed, smaller, source, target, verbs, expected):
    assert changed(source, target, *verbs, smaller).suggestion == expected


@pytest.mark.parametrize(
    ("source", "target", "words", "fault"),
    [
        (
            "Click in the document where you want to add the text.",
            "Klicken Sie im Dokument an die Stelle, an der Sie den Text einfügen möchten.",
            ("Click", "Double-click"),
            "Sie klicken",
        ),
        (
            "Double-click on the position of the end point to finish the line.",
            "Doppelklicken Sie auf die Position des Endpunkts, um die Linie zu beenden.",
            ("Double-click", "Click"),
            "^Auf",
        ),
        (
            "Sets the line spacing of the current paragraph to two lines.",
            "Hier wird der aktuelle Absatz auf einen zweizeiligen Zeilenabstand gesetzt.",
            ("Sets", "Returns"),
            "Ergibt wird",
        ),
        (
            "Creates a form that is only used for entering new data.",
            "Erstellt ein Formular, das nur zur Eingabe neuer Daten verwendet wird.",
            ("Creates", "Inserts"),
            "Fügt ein Formular,",
        ),
        (
            "To delete a trend line, click the line and then press the key.",
            "Um eine Trendlinie zu löschen, klicken Sie auf die Linie und drücken die Taste.",
            ("delete", "insert"),
            "zu einfügen",
        ),
    ],
)
def test_a_broken_sentence_is_not_clean(changed, smaller, source, target, words, fault):
    found = changed(source, target, *words, smaller)
    assert not found.clean or not re.search(fault, found.suggestion)


def test_a_new_attribute_leaves_the_article_as_it_is(changed, smaller):
    source = "Opens a dialog where you can add, edit, and remove icons."
    target = "Öffnet einen Dialog zum Hinzufügen, Ändern und Entfernen von Symbolen."
    found = changed(source, target, "a dialog", "a warning dialog", smaller)
    assert found.suggestion == target.replace("Dialog", "Warndialog")


@pytest.mark.parametrize(
    ("source", "target", "words", "kept"),
    [
        (
            "The area below the standard normal distribution curve is 84% of the total area.",
            "Der Bereich unter der Standardnormalverteilungskurve beträgt 84 % der Gesamtfläche.",
            ("standard ", ""),
            "verteilung",
        ),
        (
            "Drag the field entry that you want to group into the group header section.",
            "Ziehen Sie den Feldeintrag, den Sie gruppieren möchten, in den Gruppenkopfbereich.",
            ("group header", "header"),
            "kopf",
        ),
        (
            'For example, the regular expression "(890)7" matches "8907".',
            'Beispielsweise stimmt der reguläre Ausdruck "(890)7" mit "8907" überein.',
            ("regular ", ""),
            "stimmt",
        ),
        (
            "Use this area to set the way LibreOffice inserts links to the AutoText directory.",
            "In diesem Bereich können Sie festlegen, auf welche Weise LibreOffice Verknüpfungen"
            " zum AutoText-Verzeichnis einfügt.",
            ("directory", "file"),
            "einfügt",
        ),
    ],
)
def test_an_unchanged_word_does_not_go_unmarked(changed, smaller, source, target, words, kept):
    found = changed(source, target, *words, smaller)
    assert kept in found.suggestion.lower() or not found.clean


def test_a_plain_word_is_not_clean_for_a_functions_name(changed, smaller):
    source = "VARPA(Number 1 [; Number 2 [; … [; Number 255]]])"
    target = "VARIANZENA(Zahl 1 [; Zahl 2 [; … [; Zahl 255]]])"
    found = changed(source, target, "VARPA", "COLUMNS", smaller)
    assert not found.suggestion.startswith("Spalten") or not found.clean


def test_a_bracket_has_the_querys_space_before_it(changed, smaller):
    source, target = "Deletes the selected cell.", "Löscht die ausgewählte Zelle."
    found = changed(source, target, "cell", "cell (charts)", smaller)
    assert found.suggestion == "Löscht die ausgewählte Zelle (Diagramme)."


def test_a_no_before_a_placeholder_is_a_negation(german):
    source, target = "No %s was found in the document.", "Im Dokument wurde %s gefunden."
    assert [finding.kind for finding in check([german], source, target)] == ["negation"]


@pytest.mark.parametrize(
    ("source", "target", "words", "wanted"),
    [
        (
            "Specify the column widths for the table.",
            "Legen Sie die Spaltenbreiten für die Tabelle fest.",
            ("widths for the table", "width properties"),
            "die Spaltenbreiteneigenschaften fest",
        ),
        (
            "Specify the options for the selected image.",
            "Legen Sie die Optionen für das ausgewählte Bild fest.",
            ("options", "link options"),
            "die Verknüpfungsoptionen für",
        ),
    ],
)
def test_two_nouns_that_the_memory_has_only_apart_make_one_word(
    changed, smaller, source, target, words, wanted
):
    assert wanted in changed(source, target, *words, smaller).suggestion


def test_a_name_after_its_noun_stays_a_word_of_its_own(changed, smaller):
    found = changed("Opens the dialog.", "Öffnet den Dialog.", "dialog", "Font dialog", smaller)
    assert re.fullmatch(r"Öffnet den Dialog \w+\.", found.suggestion)


def test_a_new_sentence_after_a_number_has_its_capital(changed, smaller):
    source = "Returns 75, because the fifth row does not meet the criterion."
    target = "Ergibt 75, da die fünfte Zeile die Bedingung nicht erfüllt."
    assert "75. Die" in changed(source, target, ", because the", ". The", smaller).suggestion


def test_a_glossarys_term_is_not_joined_to_a_new_noun(advised, smaller):
    source = "Specify the options for the selected image."
    target = "Legen Sie die Optionen für das ausgewählte Bild fest."
    query, glossary = source.replace("options", "link options"), (Term("options", "Optionen"),)
    found = advised(source, target, query, ("en", "de"), smaller, glossary=glossary)
    assert " Optionen " in found.suggestion
    assert "Verknüpfung" in found.suggestion


def test_brackets_that_come_around_nothing_are_not_clean(shared_data):
    with learned_split(shared_data, "libreoffice-help.en-de") as memory:
        found = match([memory], "<= (Less than or equal to)")[0]
    assert "kleiner gleich" in found.suggestion
    assert not found.clean or "()" not in found.suggestion


@pytest.mark.parametrize("name", ["COLUMN", "YIELD"])
@pytest.mark.parametrize("old", [("SUM", "SUMME"), ("RANK.AVG", "RANG.MITTELW"), ("FV", "ZW")])
def test_a_called_function_is_clean_only_in_capitals(changed, smaller, old, name):
    source, target = (
        f"{old[0]}(Number 1 [; Number 2 [; … [; Number 255]]])",
        f"{old[1]}(Zahl 1 [; Zahl 2 [; … [; Zahl 255]]])",
    )
    found = changed(source, target, old[0], name, smaller)
    assert found.suggestion.partition("(")[0].isupper() or not found.clean


def test_a_lone_negation_goes_without_a_mark(changed, smaller):
    source = "The formula returns a value that does not correspond to the definition."
    target = "Die Formel ergibt einen Wert, der nicht der Definition entspricht."
    found = changed(source, target, "does not", "does", smaller)
    assert found.suggestion == target.replace(" nicht", "")
    assert found.clean


def test_a_modal_that_needs_its_negation_does_not_stay_unmarked(changed):
    source = "Errors occur in an iterative process that must not be interrupted."
    target = "Fehler treten in einem iterativen Prozess auf, der nicht unterbrochen werden darf."
    found = changed(source, target, "must not", "must")
    assert "muss" in found.suggestion or not found.clean


def test_a_symbol_that_opens_the_query_keeps_the_space_before_it(changed, german, smaller):
    source, target = (
        "FACTDOUBLE(0) returns 1 by definition.",
        "Per Definition ergibt ZWEIFAKULTÄT(0) 1.",
    )
    for model, name in (german.model, "=FACT"), (smaller, "=FACT"), (german.model, "=QUUX"):
        assert " =" in changed(source, target, "FACTDOUBLE", name, model).suggestion


def test_a_short_word_is_not_taken_for_a_plural(changed):
    source = "Enter the distance to leave between the top edge of the page and the text."
    target = "Geben Sie den Abstand zwischen dem oberen Rand der Seite und dem Text ein."
    found = changed(source, target, "top", "bottom")
    assert (found.suggestion, found.clean) == (target.replace("oberen", "unteren"), True)


def test_a_compound_keeps_the_head_that_a_rarer_translation_gives_it(changed):
    source = "The page number is only displayed on the first sheet of the document."
    target = "Die Seitennummer wird nur auf der ersten Tabelle des Dokuments angezeigt."
    assert "nummer" in changed(source, target, "page", "slide").suggestion.lower()


@pytest.mark.parametrize(
    ("source", "target", "query", "expected"),
    [
        (
            "Select the font from the list.",
            "Wählen Sie die Schriftart in der Liste aus.",
            "Select the import filter from the list.",
            "Sie den Importfilter ",
        ),
        (
            "Adding a Button to a Toolbar",
            "Schaltfläche zu einer Symbolleiste hinzufügen",
            "Adding a Command Button to a Document",
            "zu einem Dokument hinzufügen",
        ),
        (
            "Click Use Wizard to Create Form.",
            "Klicken Sie auf Formular unter Verwendung des Assistenten erstellen.",
            "Click Use Wizard to Create Form in a database file window.",
            "in einem Datenbankfenster ",
        ),
        ("Print# Statement", "Anweisung Print#", "Line Input# Statement", "Line Input#"),
    ],
)
def test_a_new_word_takes_the_case_of_its_place(advised, smaller, source, target, query, expected):
    assert expected in advised(source, target, query, ("en", "de"), smaller).suggestion


def test_the_first_part_of_a_compound_is_not_glued_to_a_small_word(changed):
    source = "The example below returns False because it makes a copy."
    target = "Das folgende Beispiel gibt False zurück, da es eine Kopie erstellt."
    assert " Trend gibt " in changed(source, target, "example", "trend").suggestion


@pytest.mark.parametrize(
    ("target", "kinds"),
    [
        ("Dieser Parameter wird nur unter Windows verwendet. Die Datei wird gelöscht.", []),
        ("Dieser Parameter wird nur unter OSX verwendet. Die Datei wird gelöscht.", ["value"]),
        ("Dieser Parameter wird nur unter Windows verwendet. Die Datei wird", ["omission"]),
    ],
)
def test_check_finds_another_name_and_a_target_that_breaks_off(german, target, kinds):
    source = "This parameter is used only under Windows. The file is deleted."
    assert [one.kind for one in check([german], source, target)] == kinds


def test_check_finds_one_wrong_sentence_among_right_ones(german):
    source = "Select the cells that you want to merge. The new style has a blue border."
    right = "Wählen Sie die Zellen aus, die Sie verbinden möchten."
    wrong = "Verbindet die Zellen der Tabelle in dieser Spalte."
    [found] = check([german], source, f"{right} {wrong}")
    assert found.target_span == (len(right) + 1, len(right) + 1 + len(wrong))


def test_a_noun_that_keeps_its_number_against_its_source_is_not_clean(advised, german):
    source = "A shortcut key of one application overrides the setting for all applications."
    target = (
        "Eine Tastenkombination einer Anwendung überschreibt die Einstellung für alle Anwendungen."
    )
    query = source.replace("all applications", "each application")
    found = advised(source, target, query, ("en", "de"), german.model)
    assert "Anwendungen" not in found.suggestion or not found.clean
