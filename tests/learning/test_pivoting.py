"""Paraphrases from pairs that are in no memory."""

from paramatch.learning.pivoting import pivot


def test_sources_that_are_translated_alike_are_paraphrases(sentences):
    pairs = [(unit.source, unit.target) for unit in sentences(400, seed=1)]
    found = {frozenset((one.a, one.b)): one for one in pivot(pairs, "en", "fr")}
    folder = found[frozenset(("folder", "directory"))]
    assert frozenset(("folder", "file")) not in found
    assert all("dossier" in pairs[number][1] for number in folder.examples)
