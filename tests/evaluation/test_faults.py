import pytest

from paramatch.evaluation.faults import plant_faults
from paramatch.evaluation.split import divide
from paramatch.units import Unit


def test_only_a_real_negation_is_dropped():
    frames = [
        ("Regulation No {} applies here today.", "Die Verordnung Nr {} gilt hier heute."),
        ("Regulation {} does not apply here.", "Die Verordnung {} gilt hier nicht."),
        *[("Regulation {} applies here today.", "Die Verordnung {} gilt hier heute.")] * 3,
    ]
    units = [Unit(a.format(n), b.format(n)) for n in range(200) for a, b in frames]
    planted = plant_faults(divide(units, "en", 200), "en", "de", each=50)
    dropped = [one for one in planted if one.kind == "negation dropped"]
    assert dropped
    assert all("does not" in one.real.source for one in dropped)
    assert all("nicht" not in one.faulty.target for one in dropped)
    added = [one for one in planted if one.kind == "negation added"]
    assert [one.real for one in added] == [one.real for one in dropped]
    assert all("does apply" in one.faulty.source for one in added)
    assert all(one.faulty.target == one.real.target for one in added)


def test_a_target_that_keeps_its_negation_has_not_dropped_it():
    frames = [
        ("We cannot open the file {} today.", "Hoy no podemos abrir el archivo {}."),
        *[("Here the file {} is invalid today.", "Hoy el archivo {} no es válido aquí.")] * 4,
        *[("We will open the file {} today.", "Hoy vamos a abrir el archivo {}.")] * 3,
    ]
    units = [Unit(a.format(n), b.format(n)) for n in range(200) for a, b in frames]
    planted = plant_faults(divide(units, "en", 200), "en", "es", each=50)
    assert "value changed" in {one.kind for one in planted}
    assert [one for one in planted if one.kind == "negation dropped"] == []


@pytest.mark.parametrize("language", ["de", "eo"])  # with a list of such words, and without
def test_a_dropped_restriction_leaves_the_rest_of_its_target(language):
    frames = [
        ("Rule {} applies only here today.", "Die Regel {} gilt heute nur hier."),
        *[("Rule {} applies here again today.", "Die Regel {} gilt heute wieder hier.")] * 4,
    ]
    units = [Unit(a.format(n), b.format(n)) for n in range(200) for a, b in frames]
    planted = plant_faults(divide(units, "en", 200), "en", language, each=50)
    dropped = [one for one in planted if one.kind == "restriction dropped"]
    assert dropped
    assert all(one.faulty.target == one.real.target.replace("nur ", "") for one in dropped)
    assert all(one.faulty.target != one.real.target for one in dropped)
