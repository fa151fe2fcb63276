"""Shared partial subtrees, after Vanallemeersch and Vandeghinste (2015), on dependency trees."""

import heapq
from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple

from paramatch.metrics.base import Metric, Setup, check_length
from paramatch.metrics.parameters import Number, Parameter
from paramatch.metrics.parses import ROOT, Parse, children_of, parser_for
from paramatch.metrics.prufer import post_order
from paramatch.text.tokens import fold

_CONTENT = frozenset(["ADJ", "ADV", "NOUN", "NUM", "PROPN", "VERB", "X"])

Pair = tuple[int, int]


class Tree(NamedTuple):
    nodes: Parse
    children: list[list[int]]
    order: list[int]
    relevance: list[float]


class Fragment(NamedTuple):
    """The best partial subtree that two nodes head."""

    total: float
    own: float
    children: tuple[Pair, ...]


class SharedPartialSubtrees(Metric[Tree]):
    family = "sps"
    parameters: ClassVar[Mapping[str, Parameter]] = {
        "lexical": Number(0.5, 0, 1, 0.1),
        "function": Number(0.5, 0.1, 1, 0.1),
        "single": Number(0.5, 0, 1, 0.1),
    }

    def __init__(self, setup: Setup, given: Mapping[str, str]) -> None:
        super().__init__(setup, given)
        self._parser = parser_for(setup.language)

    def expect(self, texts: Iterable[str]) -> None:
        self._parser.parse_all(texts)

    def resources(self) -> dict[str, str]:
        return {"parser": self._parser.name}

    def prepare(self, text: str) -> Tree:
        parse = self._parser.parse(text)
        check_length(self.family, parse)
        return tree_of(parse, self.values["function"])

    def compare(self, query: Tree, stored: Tree) -> float:
        return shared_subtrees(query, stored, self.values["lexical"], self.values["single"])


def tree_of(parse: Parse, function_relevance: float) -> Tree:
    nodes = tuple(node._replace(lemma=fold(node.lemma)) for node in parse)
    relevance = [1.0 if node.pos in _CONTENT else function_relevance for node in nodes]
    return Tree(nodes, children_of(nodes), post_order(nodes), relevance)


def shared_subtrees(a: Tree, b: Tree, lexical: float, single: float) -> float:
    """Take the best fragment of unused nodes again and again, and divide by the larger tree."""
    if a.nodes == b.nodes:
        return 1.0
    fragments = _fragments(a, b, lexical)
    free_a, free_b = [True] * len(a.nodes), [True] * len(b.nodes)
    waiting = [(-fragment.total, pair) for pair, fragment in fragments.items()]
    heapq.heapify(waiting)
    total = 0.0
    while waiting:
        u, v = top = heapq.heappop(waiting)[1]
        if not (free_a[u] and free_b[v]):
            continue
        pairs = [top]
        for pair in pairs:
            pairs += [(x, y) for x, y in fragments[pair].children if free_a[x] and free_b[y]]
        value = sum(fragments[pair].own for pair in pairs)
        if len(pairs) == 1 and not a.nodes[u].head == b.nodes[v].head == ROOT:
            value *= single
        if waiting and value < -waiting[0][0]:
            heapq.heappush(waiting, (-value, top))
            continue
        total += value
        for x, y in pairs:
            free_a[x] = free_b[y] = False
    return min(1.0, total / max(sum(a.relevance), sum(b.relevance)))


def _fragments(a: Tree, b: Tree, lexical: float) -> dict[Pair, Fragment]:
    fragments: dict[Pair, Fragment] = {}
    structural = (1 - lexical) / 2
    theirs = [(v, b.nodes[v].lemma, b.nodes[v].pos, b.nodes[v].relation) for v in b.order]
    for u in a.order:
        node = a.nodes[u]
        for v, lemma, pos, relation in theirs:
            if pos != node.pos and lemma != node.lemma:
                continue
            agreement = lexical * (lemma == node.lemma)
            agreement += structural * ((pos == node.pos) + (relation == node.relation))
            own = agreement * min(a.relevance[u], b.relevance[v])
            below, children = _pair_children(a.children[u], b.children[v], fragments)
            fragments[u, v] = Fragment(own + below, own, children)
    return fragments


def _pair_children(
    ours: list[int], theirs: list[int], fragments: dict[Pair, Fragment]
) -> tuple[float, tuple[Pair, ...]]:
    """The best pairing that keeps the order of both."""
    row: list[tuple[float, tuple[Pair, ...]]] = [(0.0, ())] * (len(theirs) + 1)
    for u in ours if theirs else ():
        above, row = row, row[:1]
        for at, v in enumerate(theirs):
            best = max(row[at], above[at + 1])
            if fragment := fragments.get((u, v)):
                best = max(best, (above[at][0] + fragment.total, (*above[at][1], (u, v))))
            row.append(best)
    return row[-1]
