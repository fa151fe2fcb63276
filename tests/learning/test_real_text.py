"""Floors for what a small memory of real text gives. Toy sentences cannot guard these."""

import pytest

from paramatch.checking import check
from paramatch.evaluation import meaning, savings, trial, typist
from paramatch.evaluation.edits import EditCounter
from paramatch.evaluation.split import divide
from paramatch.learning import ensemble
from paramatch.memory import Memory, match
from paramatch.memory.queries import check_suggestion
from paramatch.units import Unit
from tests.benchmarks.corpora import last_units
from tests.benchmarks.meaning import LEGAL_KINDS, changes_of
from tests.learning.splits import learned_split

ROWS = 14_000


@pytest.fixture(scope="module")
def division(shared_data):
    units = last_units("eurlex.en-fr", ROWS, shared_data / "corpora")
    return divide((Unit(unit.source, unit.target) for unit in units), "en", 1000)


@pytest.fixture(scope="module")
def legal(division):
    with Memory.temporary("en", "fr") as memory:
        memory.add(division.kept)
        memory.learn()
        yield memory


@pytest.fixture(scope="module")
def larger(shared_data):
    with learned_split(shared_data, "eurlex.en-fr", 90_000, eighth=6) as memory:
        yield memory.model


@pytest.fixture(scope="module")
def other_memory(shared_data):
    with learned_split(shared_data, "eurlex.en-fr", 90_000, eighth=2) as memory:
        yield memory


@pytest.fixture
def other_split(other_memory):
    return other_memory.model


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
    changes = changes_of(LEGAL_KINDS, division.kept, each=20)
    verdicts = [one.verdict for one in meaning.judge(legal, changes)]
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


def test_a_negated_verb_keeps_its_number_or_is_marked(advised, legal):
    source = "Consumers should have access to the tools which suit their needs."
    target = "Les consommateurs devraient avoir accès aux outils qui répondent à leurs besoins."
    found = advised(source, target, source.replace("should", "should not"), model=legal.model)
    assert "ne devraient pas avoir" in found.suggestion or not found.clean


def test_the_words_of_a_term_are_not_linked_in_a_row(legal):
    source = "The market surveillance authority shall report."
    target = "L’autorité de surveillance du marché fait rapport."
    [span] = legal.model.aligned_spans(source, target, "source", [(4, 10)])
    assert target[slice(*span)] == "marché"


def test_a_clauses_last_word_with_a_source_of_its_own_is_no_particle(advised, legal):
    # "L'article" mostly opens a clause that ends in "comme suit", and needs no such end.
    stored = "Annex II is deleted.", "L'annexe II est supprimée."
    found = advised(*stored, "Article 4 is deleted.", model=legal.model)
    assert (found.suggestion, found.clean) == ("L'article 4 est supprimé.", True)


@pytest.mark.parametrize(
    ("term", "translation"),
    [
        ("Supervisory authorities", "autorités de surveillance"),
        ("Resolution authorities", "autorités de résolution"),
    ],
)
def test_a_term_may_bring_a_very_common_word_with_no_source(advised, legal, term, translation):
    source = "{} shall ensure that the templates include all of the following:"
    target = "Les {} veillent à ce que les modèles comportent tous les éléments suivants:"
    stored = source.format("Financial entities"), target.format("entités financières")
    found = advised(*stored, source.format(term), model=legal.model)
    assert (found.suggestion, found.clean) == (target.format(translation), True)


def test_a_word_that_both_languages_spell_alike_has_the_targets_capitals(advised, legal):
    source = "The amounts referred to in the Annex shall be reported every year."
    target = "Les montants visés à l’annexe sont déclarés chaque année."
    found = advised(source, target, source.replace("the Annex", "Article 4"), model=legal.model)
    assert found.suggestion.split() == target.replace("annexe", "article 4").split()


def test_a_heading_in_capitals_stays_in_capitals(advised, legal):
    source = "REGULATION OF THE EUROPEAN PARLIAMENT AND OF THE COUNCIL"
    target = "RÈGLEMENT DU PARLEMENT EUROPÉEN ET DU CONSEIL"
    found = advised(source, target, source.replace("REGULATION", "DECISION"), model=legal.model)
    assert found.suggestion == target.replace("RÈGLEMENT", "DÉCISION")


def test_a_title_keeps_its_capital_behind_a_new_label(advised, legal):
    source, target = "Report on the use of the funds", "Rapport sur l’utilisation des fonds"
    found = advised(source, target, f"Annex 15: {source}", model=legal.model)
    assert found.suggestion.split() == f"Annexe 15: {target}".split()


def test_an_article_is_not_lost_unmarked_where_the_source_only_gains(advised, legal):
    source = "in paragraph 3, points (a) and (b) are replaced by the following:"
    target = "au paragraphe 3, les points a) et b) sont remplacés par le texte suivant:"
    query = source.replace("3,", "3, first subparagraph,")
    found = advised(source, target, query, model=legal.model)
    assert "les points" in found.suggestion or not found.clean


def test_a_participle_agrees_with_its_new_noun(advised, legal):
    source, target = "The report is amended as follows:", "Le rapport est modifié comme suit:"
    found = advised(source, target, source.replace("report", "decision"), model=legal.model)
    assert found.suggestion == "La décision est modifiée comme suit:"


@pytest.mark.parametrize(
    ("source", "target", "participle"),
    [
        (
            "(EU) 2019/771 is amended as follows:",
            "(UE) 2019/771 est modifié comme suit:",
            "modifié",
        ),
        (
            "referred to in paragraph 1 shall be published without delay.",
            "visé au paragraphe 1 est publié sans délai.",
            "publié",
        ),
    ],
)
def test_a_distant_participle_is_mended_or_marked(advised, legal, source, target, participle):
    query = f"The decision {source}"
    found = advised(f"The report {source}", f"Le rapport {target}", query, model=legal.model)
    marked = [found.suggestion[slice(*one.suggestion_span)] for one in found.unrepaired]
    assert f"{participle}e " in found.suggestion or marked == [participle]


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


def test_an_opening_article_that_neither_source_has_does_not_go_unmarked(advised, legal):
    source = "report ‘A’ shall be published by the Commission each year"
    target = "le rapport «A» est publié par la Commission chaque année"
    found = advised(source, target, source.replace("report", "identification"), model=legal.model)
    assert found.suggestion.startswith("l’") or not found.clean


@pytest.mark.parametrize("style", ["{}", "<g0>{}</g0>"])
def test_a_new_noun_meets_the_words_before_it_as_french_demands(advised, legal, style):
    source = f"The authority shall assess the amount of the {style} before the end of the year."
    target = f"L’autorité évalue le montant {{}}{style} avant la fin de l’année."
    stored = source.format("annex"), target.format("de l’", "annexe")
    for noun, *wording in [("market", "du ", "marché"), ("request", "de la ", "demande")]:
        found = advised(*stored, source.format(noun), model=legal.model)
        assert found.suggestion == target.format(*wording)


@pytest.mark.parametrize(
    ("numbers", "written"), [("1(1)", "1er, paragraphe 1"), ("2(1)", "2, paragraphe 1")]
)
def test_a_digit_is_an_ordinal_only_where_the_memory_makes_it_one(advised, legal, numbers, written):
    source, target = "as laid down in Article {}.", "comme prévu à l’article {}."
    stored = source.format("7(4)"), target.format("7, paragraphe 4")
    found = advised(*stored, source.format(numbers), model=legal.model)
    assert (found.suggestion, found.clean) == (target.format(written), True)


def test_a_word_that_the_target_has_already_is_not_doubled(advised, legal):
    source = "This Regulation shall apply only to investments that are made in the Union."
    target = "Le présent règlement ne s’applique qu’aux investissements réalisés dans l’Union."
    found = advised(source, target, source.replace("shall", "shall not"), model=legal.model)
    assert found.suggestion != target
    assert "ne ne" not in found.suggestion


@pytest.mark.parametrize("part", ["Table", "Section", "Chapter"])
def test_an_article_after_a_comma_does_not_go_unmarked(advised, legal, part):
    source = "In Annex II, entry 9 is amended as follows:"
    target = "À l’annexe II, l’entrée 9 est modifiée comme suit:"
    found = advised(source, target, source.replace("entry", part), model=legal.model)
    assert (
        found.suggestion.startswith(("À l’annexe II, le ", "À l’annexe II, la ")) or not found.clean
    )


def test_a_bracket_after_a_short_number_keeps_its_mate(advised, legal):
    source = "Commission Regulation (EU) 2016/2096, OJ L 326, 1.12.2016, p. 7."
    target = "règlement (UE) 2016/2096 de la Commission (JO L 326, 1.12.2016, p. 7)."
    found = advised(source, target, source.replace("OJ L 326, ", ""), model=legal.model)
    assert "JO" not in found.suggestion
    assert found.suggestion.count("(") == found.suggestion.count(")")
    assert "(," not in found.suggestion


def test_an_article_that_no_longer_opens_the_sentence_loses_its_capital(advised, larger):
    source = "Delegated Regulation (EU) 2019/980 is amended as follows:"
    target = "Le règlement délégué (UE) 2019/980 est modifié comme suit:"
    query = "In Delegated Regulation (EU) 2019/980, the list of annexes is amended as follows:"
    assert advised(source, target, query, model=larger).suggestion.startswith("Dans le règlement")


def test_a_new_words_translation_does_not_stand_in_for_one_that_goes(advised, larger):
    source = "The PD assigned to the counterparty shall be reported."
    query = "The internal model ID assigned by the reporting institution shall be reported."
    found = advised(source, "Déclarer la PD attribuée à la contrepartie.", query, model=larger)
    assert found.suggestion.startswith("Déclarer") or not found.clean


@pytest.mark.parametrize(
    ("subject", "translation", "verb"),
    [
        ("Those implementing acts", "Ces actes d’exécution sont adoptés", "doivent"),
        ("That implementing act", "Cet acte d’exécution est adopté", "doit"),
    ],
)
@pytest.mark.parametrize("article", [12, 14])
def test_a_new_auxiliary_has_the_old_ones_number(
    advised, larger, subject, translation, verb, article
):
    source = subject + " {} adopted in accordance with the procedure referred to in Article {}."
    target = f"{translation} en conformité avec la procédure visée à l’article 12."
    query = source.format("must not be", article)
    found = advised(source.format("shall be", 12), target, query, model=larger)
    assert f"d’exécution ne {verb} pas " in found.suggestion


@pytest.mark.parametrize(
    ("source", "target", "word"),
    [
        (
            "Member States shall communicate to the Commission the text of the main provisions of"
            " national law which they adopt in the field covered by this Directive.",
            "Les États membres communiquent à la Commission le texte des dispositions essentielles"
            " de droit interne qu’ils adoptent dans le domaine régi par la présente directive.",
            "covered",
        ),
        (
            "That information shall cover all group entities established in a Member State, and at"
            " least the following areas:",
            "Ces informations couvrent toutes les entités du groupe établies dans un État membre,"
            " et au minimum les domaines suivants:",
            "established",
        ),
    ],
)
def test_a_negation_around_another_verb_is_never_clean(advised, larger, source, target, word):
    found = advised(source, target, source.replace(word, f"not {word}"), model=larger)
    assert " pas " not in found.suggestion or not found.clean


def test_a_second_thread_changes_no_match(legal, outcomes, monkeypatch):
    def matches():
        return [match([legal], one.source) for one in outcomes[:300]]

    shared = matches()
    alone = ensemble.answers_to
    monkeypatch.setattr(ensemble, "answers_to", lambda questions, hurries: alone(questions))
    assert matches() == shared


@pytest.mark.parametrize(
    ("source", "target", "subjects", "wanted"),
    [
        (
            "{} shall be assisted by a committee.",
            "La Commission est assistée par un comité.",
            ("The Commission", "Member States"),
            "Les États membres sont assistés par",
        ),
        (
            "{} shall submit the draft regulatory technical standards to the Commission.",
            "L’AEMF soumet les projets de normes techniques de réglementation à la Commission.",
            ("ESMA", "The competent authorities"),
            "Les autorités compétentes soumettent les",
        ),
        (
            "{} shall be adopted in accordance with the examination procedure.",
            "Ces actes d’exécution sont adoptés en conformité avec la procédure d’examen.",
            ("Those implementing acts", "That implementing act"),
            "Cet acte d’exécution est adopté en",
        ),
    ],
)
def test_a_verb_follows_its_new_subject(advised, larger, source, target, subjects, wanted):
    stored, query = map(source.format, subjects)
    assert advised(stored, target, query, model=larger).suggestion.startswith(wanted)


def test_a_verb_that_cannot_follow_its_new_subject_is_marked(advised, larger):
    source = "{} shall enter into force on the twentieth day following that of its publication."
    target = (
        "Le présent règlement entre en vigueur le vingtième jour suivant celui de sa publication."
    )
    stored, query = map(source.format, ("This Regulation", "Those measures"))
    found = advised(stored, target, query, model=larger)
    assert "mesures entrent" in found.suggestion or not found.clean


def test_a_verb_does_not_follow_a_noun_within_its_subject(advised, larger):
    source = "The report of {} shall be made public without undue delay."
    target = "Le rapport de la Commission est rendu public sans retard injustifié."
    stored, query = map(source.format, ("the Commission", "the competent authorities"))
    assert " est rendu public " in advised(stored, target, query, model=larger).suggestion


def test_a_participle_of_the_old_plurals_gender_is_marked(advised, larger):
    source = "the {} is requested by law enforcement or judicial authorities;"
    target = "les informations sont demandées par les autorités répressives ou judiciaires;"
    found = advised(source.format("information"), target, source.format("documents"), model=larger)
    assert "documents sont demandés" in found.suggestion or found.unrepaired


@pytest.mark.parametrize(
    ("source", "target", "nouns", "wanted"),
    [
        (
            "The Commission should take due consideration of all aspects of the life cycle of {}.",
            "Il convient que la Commission tienne dûment compte de tous les aspects du cycle de vie"
            " du produit.",
            ("the product", "the undertaking"),
            "de l’entreprise",
        ),
        (
            "The Council should be able, acting on a proposal from {}, to declare a crisis.",
            "Le Conseil, statuant sur proposition de la Commission, devrait pouvoir déclarer une"
            " crise.",
            ("the Commission", "Member States"),
            "des États membres",
        ),
    ],
)
def test_a_noun_keeps_its_small_words_or_is_marked(advised, larger, source, target, nouns, wanted):
    stored, query = map(source.format, nouns)
    found = advised(stored, target, query, model=larger)
    assert wanted in found.suggestion or not found.clean


def test_no_part_of_an_aside_is_left_behind_unmarked(advised, larger):
    source = "final customer stays with their current (before the switch) supplier."
    target = (
        "le client final reste chez son fournisseur actuel (avant le changement de fournisseur)."
    )
    found = advised(source, target, source.replace("(before the switch) ", ""), model=larger)
    assert found.suggestion.endswith(" actuel.") or not found.clean


@pytest.mark.parametrize(
    ("source", "target", "words", "fault"),
    [
        (
            "geographical location, including address of the property;",
            "emplacement géographique, y compris adresse du bien;",
            ("including", "excluding"),
            "exclusion adresse",
        ),
        (
            "In order to facilitate the issuance of data, all wallet solutions should support it.",
            "Pour faciliter la délivrance de données, toutes les solutions de portefeuille"
            " devraient la prendre en charge.",
            ("all wallet", "some wallet"),
            "certaines les",
        ),
        (
            "The Commission shall present the results of this review, no later than 2 March 2031.",
            "La Commission présente les résultats de ce réexamen, au plus tard le 2 mars 2031.",
            ("later", "earlier"),
            "tôt plus",
        ),
        (
            "This Regulation applies without prejudice to the application of Articles 101 and 102.",
            "Le présent règlement s’applique sans préjudice de l’application des articles 101"
            " et 102.",
            ("applies", "applied"),
            "appliqué applique",
        ),
    ],
)
def test_a_broken_sentence_is_not_clean(advised, other_split, source, target, words, fault):
    found = advised(source, target, source.replace(*words), model=other_split)
    assert not found.clean or fault not in found.suggestion


def test_a_negation_is_not_translated_as_the_no_of_a_number(advised, larger):
    source = "The authority may extend that period for a duration that suits the case."
    target = "L’autorité peut prolonger ce délai pour une durée adaptée au cas."
    found = advised(source, target, source.replace("for a", "for no"), model=larger)
    assert " no " not in found.suggestion


def test_a_word_of_a_common_term_is_sure_if_it_also_stands_apart(advised, other_split):
    source = "in Article 117(1), the first subparagraph is replaced by the following:"
    target = "À l’article 117, paragraphe 1, le premier alinéa est remplacé par le texte suivant:"
    found = advised(source, target, source.replace("first", "last"), model=other_split)
    assert (found.suggestion, found.clean) == (target.replace("premier", "dernier"), True)


@pytest.mark.parametrize(
    ("query", "fault"),
    [
        (
            "Yes, if the incident has affected infrastructure components supporting business"
            " processes",
            "a composants",
        ),
        (
            "This shall include information regarding its internal control function, compliance"
            " function, risk management function and its internal audit function.",
            "fonction de fonction",
        ),
        (
            "The Authority shall perform the following tasks with respect to financial"
            " supervisors:",
            "est exposé",
        ),
        (
            "Fines imposed in accordance with this Article shall be effective, proportionate and"
            " dissuasive.",
            "Amendes",
        ),
    ],
)
def test_a_word_too_many_or_too_few_is_not_clean(other_memory, query, fault):
    found = match([other_memory], query)[0]
    assert not found.clean or fault not in found.suggestion


def test_a_new_verb_without_its_preposition_is_not_clean(advised, larger):
    source = "The semantic repository shall contain at least the following:"
    target = "Le référentiel sémantique comprend au moins les éléments suivants:"
    query = "That report shall cover at least the following:"
    found = advised(source, target, query, model=larger)
    assert not found.clean or "porte au moins les" not in found.suggestion


@pytest.mark.parametrize("gap", ["", "\N{NO-BREAK SPACE}"])
def test_new_words_before_a_semicolon_leave_its_spacing(advised, larger, gap):
    source = "institutions exempted pursuant to Directive 2009/110/EC;"
    target = f"les établissements exemptés en vertu de la directive 2009/110/CE{gap};"
    query = source.replace(";", " of the European Parliament and of the Council;")
    assert advised(source, target, query, model=larger).suggestion.endswith(f"du Conseil{gap};")


@pytest.mark.parametrize(("kept", "french"), [("", ""), ("(3)", ", paragraphe 3,")])
def test_the_commas_around_a_part_of_a_citation_go_with_it(advised, larger, kept, french):
    source = "the information referred to in Article 449{} of Regulation (EU) No 575/2013"
    target = "les informations visées à l’article 449{} du règlement (UE) no 575/2013"
    stored = source.format(f"{kept}, point (a),"), target.format(f"{french or ','} point a),")
    found = advised(*stored, source.format(kept), model=larger)
    assert found.suggestion == target.format(french)


@pytest.mark.parametrize(
    ("source", "target", "words", "fault"),
    [
        (
            "Deferred tax expense related to items excluded from qualifying income or loss",
            "Charge d’impôt différé se rapportant à des éléments exclus du bénéfice ou de la perte"
            " admissibles",
            ("excluded", "included"),
            "inclus du",
        ),
        (
            "categories of costs that will have to be covered by a fair and prompt compensation;",
            "les catégories de coûts qui devront faire rapidement l’objet d’une compensation"
            " équitable;",
            ("will", "may"),
            "peuvent faire",
        ),
    ],
)
def test_a_word_that_does_not_fit_the_old_ones_place_is_not_clean(
    advised, larger, source, target, words, fault
):
    found = advised(source, target, source.replace(*words), model=larger)
    assert found.suggestion != target
    assert not found.clean or fault not in found.suggestion


def test_a_dropped_negation_is_not_excused_by_units_that_are_worded_otherwise(other_memory):
    source = "Where the segment MIC does not exist, use the operating MIC."
    target = "S’il {} de code MIC du segment de marché, utiliser le code MIC d’exploitation."
    for verb, is_found in ("n’existe pas", False), ("existe", True):
        found = check([other_memory], source, target.format(verb))
        assert any(one.kind == "negation" for one in found) == is_found


def test_a_word_that_outlives_its_source_is_not_clean(advised, larger):
    source = "how the notifying entity ensures the following:"
    target = "la manière dont l’entité à l’origine de la notification veillera à ce que:"
    found = advised(source, target, source.replace("notifying entity", "applicant"), model=larger)
    assert "notification" not in found.suggestion or not found.clean


def test_a_part_of_a_terms_translation_is_a_guess(advised, other_split):
    source = "Paragraph 1 shall not apply to a prospectus drawn up in accordance with Article 14."
    target = "Le paragraphe 1 ne s’applique pas aux prospectus établis conformément à l’article 14."
    query = source.replace("prospectus", "securities note")
    found = advised(source, target, query, model=other_split)
    assert "valeurs mobilières" in found.suggestion
    assert "note" in found.suggestion or not found.clean


@pytest.mark.parametrize(
    ("source", "target", "words", "fault"),
    [
        (
            "Allowances covered by Chapter IVa of Directive 2003/87/EC",
            "Quotas visés au chapitre IV bis de la directive 2003/87/CE",
            ("covered", "not covered"),
            "ne visés pas",
        ),
        (
            "It may act on a request from the supervisors, the Parliament or the Commission.",
            "Elle peut agir sur demande des superviseurs, du Parlement ou de la Commission.",
            ("Commission", "Council"),
            "ou le Conseil",
        ),
        (
            "That maximum period may be extended, where appropriate.",
            "Ce délai maximal peut être prolongé, le cas échéant.",
            ("where appropriate", "in all cases"),
            "le cas dans",
        ),
        (
            "This does not include the detection of expressions, unless they are used for that.",
            "Elle ne recouvre pas la détection d’expressions, à moins que celles-ci ne soient"
            " utilisées à cette fin.",
            ("unless", "if"),
            "ne soient",
        ),
    ],
)
def test_small_words_that_no_longer_fit_are_not_clean(
    advised, larger, source, target, words, fault
):
    query = source.replace(*words)
    found = advised(source, target, query, model=larger)
    check_suggestion(ensemble.Ensemble([larger], [found.memory], query), found)
    assert found.suggestion != target
    assert not found.clean or fault not in found.suggestion


def test_an_adjective_takes_the_ending_of_the_one_that_it_replaces(advised, larger, other_split):
    source = "the institution’s leverage ratio is equal to or higher than 5 %;"
    target = "le ratio de levier de l’établissement est égal ou supérieur à 5 %;"
    for model in larger, other_split:
        found = advised(source, target, source.replace("higher", "lower"), model=model)
        assert found.suggestion == target.replace("supérieur", "inférieur")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (("Article", "l’article 1er"), ("Section", "la section 1")),
        (("Section", "la section 1"), ("Article", "l’article 1er")),
    ],
)
def test_a_digit_that_stays_takes_the_form_of_its_new_place(advised, larger, old, new):
    source, target = "in {} 1, the following point is added:", "À {}, le point suivant est ajouté:"
    found = advised(
        source.format(old[0]), target.format(old[1]), source.format(new[0]), model=larger
    )
    assert found.suggestion == target.format(new[1])


def test_a_first_word_keeps_its_capital_after_a_new_label(advised, larger):
    source = "Commission Implementing Regulation (EU) 2024/482 of 31 January 2024"
    target = "Règlement d’exécution (UE) 2024/482 de la Commission du 31 janvier 2024"
    assert advised(source, target, f"[4] {source}", model=larger).suggestion == f"[4] {target}"


@pytest.mark.parametrize(
    ("source", "target", "subjects", "wanted"),
    [
        (
            "{} digital product passport shall comply with the following essential requirements:",
            "La conception technique et le fonctionnement du passeport numérique de produit"
            " satisfont aux exigences essentielles suivantes:",
            ("The technical design and operation of the", "A"),
            "produit satisfait",
        ),
        (
            "{} shall be published on the website of the competent authority.",
            "La décision est publiée sur le site internet de l’autorité compétente.",
            ("The decision", "The decision and the report"),
            "sont publiés",
        ),
        (
            "The {} referred to in paragraph 1 shall include the following:",
            "Les transactions visées au paragraphe 1 comprennent:",
            ("transactions", "description"),
            "La description visée",
        ),
        (
            "{} time needed to take action",
            "Délai médian nécessaire pour entreprendre une action",
            ("Median", "Contextual information on Median"),
            "sur le délai",
        ),
    ],
)
def test_a_number_or_article_that_may_be_wrong_is_marked(
    advised, larger, source, target, subjects, wanted
):
    stored, query = map(source.format, subjects)
    found = advised(stored, target, query, model=larger)
    assert wanted in found.suggestion or not found.clean


def test_a_term_put_for_another_is_found(other_memory):
    source = "The {} system operator shall publish the results of the auction."
    target = "Le gestionnaire de réseau de transport publie les résultats des enchères."
    assert check([other_memory], source.format("transmission"), target) == []
    [finding] = check([other_memory], source.format("distribution"), target)
    assert finding.message == (
        "“transport” usually translates “transmission”, but the source has “distribution”."
    )


@pytest.mark.parametrize(
    ("source", "target", "words", "wanted"),
    [
        (
            "The Commission {} establish and maintain a public register of the certified products.",
            "La Commission établit et tient un registre public des produits certifiés.",
            ("shall", "shall not"),
            "ne tient",
        ),
        (
            "The authority {} publish and update a list of the undertakings on its website.",
            "L’autorité publie et met à jour une liste des entreprises sur son site internet.",
            ("shall", "shall not"),
            "ne met",
        ),
        (
            "Such operations should be considered as {} incidents by the competent authority.",
            "Ces opérations devraient être considérées comme des incidents importants par"
            " l’autorité compétente.",
            ("significant", "non-significant"),
            "non importants",
        ),
        (
            "‘transport contract’ means a contract which the {} system operator or hydrogen network"
            " operator has concluded with a network user;",
            "«contrat de transport»: un contrat conclu par le gestionnaire de réseau de transport"
            " ou le gestionnaire de réseau d’hydrogène avec un utilisateur du réseau;",
            ("transmission", "distribution"),
            "réseau de distribution ou",
        ),
    ],
)
def test_new_words_that_miss_their_place_are_marked(
    advised, larger, other_split, source, target, words, wanted
):
    stored, query = map(source.format, words)
    for model in larger, other_split:
        found = advised(stored, target, query, model=model)
        assert wanted in found.suggestion or not found.clean
