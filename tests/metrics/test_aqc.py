from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from paramatch.metrics.aqc import CoverageFilter
from paramatch.metrics.resources.phrases import PhraseTable

words = st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=8)


@given(st.lists(words, max_size=20), words, st.sampled_from([0.2, 0.5]), st.integers(1, 6))
def test_the_index_gives_what_a_scan_gives(segments, query, threshold, n_best):
    covered = [(Counter(query) & Counter(s)).total() / len(query) for s in segments]
    passing = [at for at, share in enumerate(covered) if share >= threshold]
    passing.sort(key=lambda at: (-covered[at], len(segments[at]), -at))
    assert CoverageFilter(segments).candidates(query, threshold, n_best) == passing[:n_best]


def test_paraphrases_of_the_query_count_as_covered():
    segments = [["rules", "set", "out"], ["rules", "set", "up"]]
    table = PhraseTable([(("laid", "down"), ("set", "out"))])
    query = ["rules", "laid", "down"]
    assert CoverageFilter(segments).candidates(query, 0.9) == []
    assert CoverageFilter(segments, table).candidates(query, 0.9) == [0]
