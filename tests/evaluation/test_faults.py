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
