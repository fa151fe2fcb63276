"""A dependency tree flattened to a sequence, so that string metrics apply."""

from typing import NamedTuple

from paramatch.metrics.parses import ROOT, Parse, children_of


class PruferItem(NamedTuple):
    lemma: str
    pos: str
    relation: str
    parent_pos: str

    def without_lemma(self) -> "PruferItem":
        return self._replace(lemma="")


def post_order(parse: Parse) -> list[int]:
    children = children_of(parse)
    order, waiting = [], list(children[ROOT])
    while waiting:
        order.append(waiting.pop())
        waiting += children[order[-1]]
    return order[::-1]


def prufer_sequence(parse: Parse) -> list[PruferItem]:
    """Each node with its parent, as deleting the lowest leaf of a post-ordered tree meets them.

    Nodes' numbers are left out, since one inserted word would shift them all.
    """
    nodes = (parse[at] for at in post_order(parse))
    return [
        PruferItem(n.lemma, n.pos, n.relation, "" if n.head == ROOT else parse[n.head].pos)
        for n in nodes
    ]
