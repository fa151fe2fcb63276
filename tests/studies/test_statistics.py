from random import Random

import pytest

from paramatch.studies.agreement import cohen_kappa, fleiss_kappa, weighted_kappa
from paramatch.studies.significance import chi_square_p, correlation, welch_p
from paramatch.studies.tournament import bracket, normalised_ranks, ranking


def test_fleiss_kappa_of_a_worked_example():
    # Agreement is (1 + 1/3 + 1/3 + 1) / 4 = 2/3, and chance gives 1/2.
    assert fleiss_kappa(["aaa", "aab", "abb", "bbb"]) == pytest.approx(1 / 3)
    assert fleiss_kappa(["aaa", "aab", "abb", "bbb", "a"]) == pytest.approx(1 / 3)


def test_cohens_kappa_of_a_worked_example():
    # Agreement is 0.7, and chance gives 0.5 × 0.6 + 0.5 × 0.4.
    answers = ["yy"] * 20 + ["yn"] * 5 + ["ny"] * 10 + ["nn"] * 15
    assert cohen_kappa(answers) == pytest.approx(0.4)


def test_weighted_kappa_of_a_worked_example():
    # The mean distance is 3/4. By chance it is (2·3·2 + 1·1·1 + 1·3·1 + 1·1·2) / 16 = 9/8.
    answers = [(0, 0), (0, 2), (1, 2), (2, 2)]
    assert weighted_kappa(answers, lambda a, b: abs(a - b)) == pytest.approx(1 / 3)


def test_kappas_are_undefined_without_variety():
    assert fleiss_kappa(["aa", "aa"]) is fleiss_kappa([]) is None
    assert cohen_kappa(["aa", "aa"]) is cohen_kappa([]) is None


def test_chi_square_of_guptas_totals():
    assert chi_square_p([176, 334]) < 0.001
    assert chi_square_p([38, 99, 73]) < 0.001
    assert chi_square_p([4, 13]) == pytest.approx(0.02905, abs=1e-5)  # 81/17 on one degree
    assert chi_square_p([0, 0]) is None


def test_welchs_test_is_one_tailed():
    # t = √8 on two degrees of freedom, where the tail is 1/2 - t / (2√(2 + t²)).
    tail = 0.5 - 8**0.5 / (2 * 10**0.5)
    assert welch_p([0, 2], [4, 6]) == welch_p([4, 6], [0, 2]) == pytest.approx(tail)
    assert welch_p([1], [2, 3]) is welch_p([1, 1], [2, 2]) is None


def test_correlations():
    assert correlation("spearman", [1, 2, 3, 4], [1, 10, 100, 1000])[0] == pytest.approx(1)
    assert correlation("pearson", [1, 2, 3], [1, 3, 2])[0] == pytest.approx(0.5)
    assert correlation("pearson", [1, 1, 1], [1, 3, 2]) == (None, None)


@pytest.mark.parametrize(("size", "comparisons"), [(2, 1), (3, 3), (4, 3), (5, 6), (6, 6)])
def test_a_bracket_connects_everyone_without_repeats(size, comparisons):
    for seed in range(100):
        pairs = bracket(size, Random(seed))
        assert len(set(map(frozenset, pairs))) == len(pairs) == comparisons
        reached = {0}
        for _ in range(size):
            reached.update(*(pair for pair in pairs if reached & set(pair)))
        assert len(reached) == size


def test_a_ranking_follows_chains_ties_and_cycles():
    assert ranking(3, [(2, 0), (0, 1)]) == [0.5, 0, 1]
    assert ranking(3, [(0, 1), (1, 0), (1, 2)]) == [0.75, 0.75, 0]
    assert ranking(3, [(0, 1), (1, 2), (2, 0)]) == [0.5, 0.5, 0.5]
    assert normalised_ranks([0.9, 0.1, 0.1]) == [1, 0.25, 0.25]


def test_a_ranking_never_goes_against_a_consistent_judge():
    for seed in range(100):
        pairs = [(max(pair), min(pair)) for pair in bracket(6, Random(seed))]
        ranks = ranking(6, pairs)
        assert all(ranks[winner] > ranks[loser] for winner, loser in pairs)
