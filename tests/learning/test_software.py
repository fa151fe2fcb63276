"""What interface strings make hard, on a memory of real ones: names, placeholders and mnemonics."""

import re

import pytest

from paramatch.checking import check
from paramatch.evaluation.split import divide
from paramatch.memory import Memory, match
from tests.benchmarks.corpora import last_units
from tests.learning.splits import learned_split


@pytest.fixture(scope="module")
def french(shared_data):
    with Memory.temporary("en", "fr") as memory:
        memory.add(last_units("debian-ui.en-fr", folder=shared_data / "corpora"))
        memory.learn()
        yield memory


@pytest.fixture
def model(french):
    return french.model


@pytest.fixture(scope="module")
def swedish_memory(shared_data):
    with learned_split(shared_data, "debian-ui.en-sv", paraphrases=()) as memory:
        yield memory


@pytest.fixture
def swedish(swedish_memory):
    return swedish_memory.model


@pytest.mark.parametrize("name", ["sh_info", "flex_bg", "_Alignas", "MyPaint", ".pdata"])
def test_a_name_that_the_memory_leaves_untranslated_is_spelled_as_in_the_query(
    advised, model, name
):
    source, target = "The value of symtab is not valid.", "La valeur de symtab n'est pas valide."
    found = advised(source, target, source.replace("symtab", name), model=model)
    assert found.suggestion == target.replace("symtab", name)


@pytest.mark.parametrize("keyword", ["OFFSET", "FUNCTION", "RETURN", "PARAMETER"])
def test_a_keyword_in_the_place_of_one_is_not_translated(advised, model, keyword):
    source = "LIMIT in a recursive query is not implemented"
    target = "LIMIT dans une requête récursive n'est pas implémenté"
    found = advised(source, target, source.replace("LIMIT", keyword), model=model)
    assert found.suggestion.startswith(f"{keyword} dans")


@pytest.mark.parametrize(
    ("source", "target", "query", "wanted"),
    [
        (
            "the precision of TIME(%d) is negative",
            "la précision de TIME(%d) est négative",
            "the precision of TIME(%d)%s is negative",
            "TIME(%d)%s est",
        ),
        (
            "the value 0x%x is truncated",
            "la valeur 0x%x est tronquée",
            "the value 0x%I64x is truncated",
            "0x%I64x est",
        ),
        (
            "the argument must be %d here",
            "l'argument doit être %d ici",
            "the argument must be %wd here",
            "%wd ici",
        ),
        (
            "Type <?>cdot<?> in the window.",
            "Saisissez <?>cdot<?> dans la fenêtre.",
            "Type <?>nsupset<?> in the window.",
            "<?>nsupset<?> dans",
        ),
        (
            "argument to %qs is not between 0 and %d",
            "l'argument de %qs n'est pas entre 0 et %d",
            "argument to %qs is too large (max. %d)",
            "(max. %d)",
        ),
        (
            "invalid value for '%s': '%s'",
            "valeur invalide pour '%s' : '%s'",
            "invalid value for '%s': '%s %s'",
            "'%s %s'",
        ),
    ],
)
def test_code_keeps_its_letters_and_its_spacing(advised, model, source, target, query, wanted):
    assert wanted in advised(source, target, query, model=model).suggestion


@pytest.mark.parametrize("command", ["help", "quit", "connect"])
def test_a_command_after_a_backslash_is_not_translated(advised, swedish, command):
    source = r"Use \echo to write the string to the output."
    target = r"Använd \echo för att skriva strängen till utdata."
    found = advised(source, target, source.replace("echo", command), ("en", "sv"), swedish)
    assert found.suggestion == target.replace("echo", command)


def test_a_mnemonic_moves_to_the_new_word_as_a_guess(advised, model):
    source, target = "_Open the selected file now", "_Ouvrir le fichier sélectionné maintenant"
    found = advised(source, target, source.replace("_Open", "_Close"), model=model)
    assert found.suggestion == "_Fermer le fichier sélectionné maintenant"
    assert not found.clean


def test_the_underscore_of_a_name_is_no_mnemonic(advised, model):
    source, target = (
        "invalid sh_info in the section flex_bg",
        "sh_info invalide dans la section flex_bg",
    )
    found = advised(source, target, source.replace("sh_info", "size"), model=model)
    assert found.suggestion == target.replace("sh_info", "taille")


def test_a_new_sentence_after_a_short_word_has_its_capital(advised, model):
    source, target = "The name is not set.", "Le nom n'est pas lu."
    found = advised(source, target, f"{source} Please try again.", model=model)
    assert found.suggestion.removeprefix(f"{target} ")[0].isupper()


def test_a_mnemonic_that_only_the_query_has_comes_as_a_guess(advised, model):
    source, target = "Press Enter to open the file", "Appuyez sur Entrée pour ouvrir le fichier"
    found = advised(source, target, source.replace("open", "_close"), model=model)
    assert found.suggestion == target.replace("ouvrir", "_fermer")
    assert not found.clean


def test_a_sentence_that_is_put_first_leaves_the_next_its_capital(advised, model):
    source, target = "This command is only for tables.", "Cette commande est réservée aux tables."
    found = advised(source, target, f"Enter a name. {source}", model=model)
    assert found.suggestion.endswith(f". {target}")


def test_a_name_with_a_leading_dot_stays_whole(advised, model):
    source, target = "could not read log from the file", "impossible de lire log depuis le fichier"
    found = advised(source, target, source.replace("log", ".mtimes"), model=model)
    assert " .mtimes " in found.suggestion


def test_a_menu_item_that_is_added_has_its_capital(advised, model):
    source, target = "Choose File - New.", "Choisissez Fichier - Nouveau."
    found = advised(source, target, "Choose File - New - Database.", model=model)
    assert found.suggestion == "Choisissez Fichier - Nouveau - Base de données."


def test_no_word_follows_the_final_stop(advised, model):
    found = advised(
        "This operation is not supported for system tables.",
        "Cette opération n'est pas disponible pour les tables systèmes.",
        "The directory mode is not supported for remote locations.",
        model=model,
    )
    assert "distant" in found.suggestion
    assert found.suggestion.index(".") == len(found.suggestion) - 1


def test_a_long_word_that_often_has_no_link_is_not_left_out_unmarked(advised, model):
    source = "The file could not be saved in the selected folder."
    target = "Le fichier n'a pas pu être enregistré dans le dossier sélectionné."
    found = advised(source, target, f"{source[:-1]} (either width or height).", model=model)
    assert "soit" in found.suggestion or not found.clean


def test_a_word_that_now_opens_a_menus_entry_has_its_capital(advised, model):
    source = "Choose Format - Frame and Object - Properties."
    target = "Choisissez Format - Cadre et objet - Propriétés."
    found = advised(source, target, source.replace("Frame and ", ""), model=model)
    assert found.suggestion == "Choisissez Format - Objet - Propriétés."


def test_a_title_that_loses_its_last_word_keeps_a_capital(advised, model):
    source, target = "Choose Format - Page Style.", "Choisissez Format - Style de page."
    found = advised(source, target, "Choose Format - Page.", model=model)
    assert found.suggestion == "Choisissez Format - Page."


def test_one_word_is_not_clean_in_the_place_of_two_menu_entries(advised, shared_data):
    units = last_units("libreoffice-help.en-fr", folder=shared_data / "corpora")
    stored = "Choose Shape - Cross-fading.", "Choisissez Forme - Fondu-enchaîné."
    with Memory.temporary("en", "fr") as memory:
        memory.add(divide(units, "en", 1, tuning=True).kept)
        memory.learn()
        found = advised(*stored, "Choose Shape - Group - Group", model=memory.model)
    assert found.suggestion.count("Grouper") == 2 or not found.clean


def test_a_word_that_the_target_had_twice_may_go_once_without_doubt(advised, model):
    source = "Locate the file that you want the hyperlink to open"
    target = "Localisez et sélectionnez le fichier à ouvrir à partir de l'hyperlien"
    stored = f"{source}, and then click Open.", f"{target}, puis cliquez sur Ouvrir."
    found = advised(*stored, f"{source}.", model=model)
    assert found.suggestion == f"{target}."
    assert all(repair.sure for repair in found.repairs)


def test_an_opening_quotation_mark_has_its_space_though_it_may_close_one(advised, swedish):
    source, target = "`%s' is not supported on `%s'", "”%s” stöds inte för ”%s”"
    found = advised(source, target, f"%s {source}", ("en", "sv"), swedish)
    assert found.suggestion == f"%s {target}"


def test_two_swedish_nouns_make_one_word(advised, swedish):
    source, target = "not supported by this configuration", "stödjs inte av denna konfiguration"
    query = "not supported by this compiler configuration"
    found = advised(source, target, query, ("en", "sv"), swedish)
    assert found.suggestion == "stödjs inte av denna kompilatorkonfiguration"


@pytest.mark.parametrize(
    ("source", "target", "is_found"),
    [
        ("A reason is specified.", "Ingen anledning är angiven.", True),
        ("Could not start the sorting.", "Kunde starta sorteringen.", True),
        ("do not show the disassembly", "visa disassembleringen", True),
        ("show the disassembly", "visa disassembleringen", False),
    ],
)
def test_the_swedish_ending_ingen_is_no_negation(swedish_memory, source, target, is_found):
    kinds = [finding.kind for finding in check([swedish_memory], source, target)]
    assert ("negation" in kinds) == is_found


def test_a_swedish_article_of_the_old_gender_is_marked(advised, shared_data):
    source = "Query provides a value for a dropped column at ordinal position %d."
    target = "Fråga levererar ett värde för en borttagen kolumn vid position %d."
    with Memory.temporary("en", "sv", paraphrases=()) as memory:
        memory.add(last_units("debian-ui.en-sv", 20_000, shared_data / "corpora"))
        memory.learn()
        found = advised(source, target, source.replace("value", "list"), ("en", "sv"), memory.model)
    marked = [found.suggestion[slice(*left.suggestion_span)] for left in found.unrepaired]
    assert "en lista" in found.suggestion or marked == ["ett"]


@pytest.mark.parametrize(
    ("source", "target", "words", "fault"),
    [
        (
            "Source reformatting of line under cursor using the configured source formatter.",
            "Reformatage du source de la ligne sous le curseur par le formateur configuré.",
            ("line", "paragraph"),
            "de paragraphe",
        ),
        (
            "That commodity is used by one of your accounts. You may not delete it.",
            "Ce bien est utilisé par un de vos comptes. Vous ne pouvez pas le détruire.",
            ("delete", "insert"),
            "pas insérer",
        ),
        (
            "part size must be at least %d KiB (to allow for header)",
            "la taille de partie doit être d'au moins %d ko (pour autoriser les en-têtes)",
            ("header", "footer"),
            "page-têtes",
        ),
    ],
)
def test_a_small_word_or_half_a_word_is_not_lost(advised, model, source, target, words, fault):
    found = advised(source, target, source.replace(*words), model=model)
    assert fault not in found.suggestion or not found.clean


def test_a_sentence_after_markup_keeps_its_capital(advised, model):
    source = "<p>Files that have been modified will be saved in this folder.</p>"
    target = "<p>Fichiers modifiés qui seront enregistrés dans ce dossier.</p>"
    found = advised(source, target, source.replace("Files", "Other files"), model=model)
    assert found.suggestion.startswith("<p>Autres fichiers")


@pytest.mark.parametrize(
    ("source", "target", "negation"),
    [
        (
            "target CPU does not support unaligned accesses",
            "le processeur cible ne supporte pas les accès non alignés",
            "ne | pas",
        ),
        (
            "Cannot find relocation type for symbol %s, code %d",
            "Impossible de trouver le type de réadressage pour le symbole %s, code %d",
            "Impossible de ",
        ),
    ],
)
def test_no_other_word_stands_in_for_a_dropped_negation(french, source, target, negation):
    def kinds(text):
        return [finding.kind for finding in check([french], source, text)]

    assert "negation" not in kinds(target)
    assert "negation" in kinds(re.sub(negation, "", target))


@pytest.mark.parametrize(
    ("source", "target", "is_found"),
    [
        (
            "invalid file: the entry is a string",
            "fichier invalide : l'entrée n'est pas une chaîne",
            True,
        ),
        ("the entry is invalid", "l'entrée n'est pas valide", False),
        (
            "--no-comments do dump comments",
            "--no-comments ne sauvegarde pas les commentaires",
            True,
        ),
    ],
)
def test_a_word_with_its_own_translation_excuses_no_new_negation(french, source, target, is_found):
    assert ("negation" in [finding.kind for finding in check([french], source, target)]) == is_found


@pytest.mark.parametrize(
    ("source", "target", "word"),
    [
        (
            "the input section size is valid",
            "la taille de la section d'entrée est invalide",
            "invalide",
        ),
        ("known CPU architecture", "architecture CPU inconnue", "inconnue"),
        ("the file name is invalid", "le nom de fichier est valide", "invalid"),
        ("the file name is not valid", "le nom de fichier est invalide", None),
        ("the file name is invalid", "le nom de fichier n'est pas valide", None),
        ("the data is valid", "les données sont valables", None),
    ],
)
def test_a_word_that_is_translated_by_its_opposite_is_found(french, source, target, word):
    found = [one for one in check([french], source, target) if one.kind in ("negation", "meaning")]
    assert [f"“{word}”" in one.message for one in found] == ([True] if word else [])


def test_one_word_for_two_that_the_memory_seldom_has_together_is_not_clean(shared_data):
    with learned_split(shared_data, "debian-ui.en-fr") as memory:
        found = match([memory], "Display the invoice billing terms?")[0]
    assert "conditions" in found.suggestion or not found.clean


def test_a_verb_does_not_go_unmarked_with_its_negation(advised, model):
    source = "Flex_bg feature not enabled, so flex_bg size may not be specified"
    target = (
        "La fonctionnalité flex_bg n'est pas activée, la taille flex_bg ne peut donc pas être "
        "spécifiée"
    )
    found = advised(source, target, source.replace("not ", "", 1), model=model)
    assert "est activée" in found.suggestion or not found.clean


@pytest.mark.parametrize(
    ("words", "head", "modifier"),
    [
        ("message sheet", "feuille", "message"),
        ("owner document", "document", "propriétaire"),
        ("color project", "projet", "couleur"),
        ("chart group", "groupe", "diagramme|graphique"),
    ],
)
def test_two_new_nouns_are_turned_round_as_the_old_ones_were(advised, model, words, head, modifier):
    source = "If the cell content is less than this value, a style is used."
    target = "Si le contenu de la cellule est inférieur à cette valeur, un style est utilisé."
    found = advised(source, target, source.replace("cell content", words), model=model)
    assert re.search(f"{head} .*(?:{modifier})", found.suggestion)


def test_a_word_that_leads_its_noun_is_not_turned_round(advised, model):
    source = "The hidden file could not be saved in this folder."
    target = "Le fichier caché n'a pas pu être enregistré dans ce dossier."
    found = advised(source, target, source.replace("hidden file", "first document"), model=model)
    assert found.suggestion.startswith("Le premier document")


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (
            "%s: Header checksum doesn't match.",
            "%s: La somme de contrôle de l'en-tête ne correspond pas.",
        ),
        (
            "the graph has incorrect checksum and is likely corrupt",
            "le graphe a une somme de contrôle incorrecte et est vraisemblablement corrompu",
        ),
    ],
)
def test_a_term_goes_whole(advised, model, source, target):
    found = advised(source, target, source.replace("checksum", "length"), model=model)
    assert "longueur" in found.suggestion
    assert "somme" not in found.suggestion


def test_two_nouns_that_may_have_changed_roles_are_not_clean(advised, model):
    source = "Specify the size of each cache block, which must be a power of two"
    target = "Spécifier la taille de chaque bloc de cache, qui doit être une puissance de deux"
    found = advised(source, target, source.replace("size", "size system"), model=model)
    assert "taille du système" not in found.suggestion or not found.clean
