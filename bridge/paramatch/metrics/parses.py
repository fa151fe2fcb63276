"""Dependency parses from spaCy, cached in RAM so that no text is left on disk."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from paramatch.errors import MissingResourceError
from paramatch.installing import python_command
from paramatch.languages import primary
from paramatch.metrics.extras import require
from paramatch.text.tags import TAG

ROOT = -1
CACHED_PARSES = 50_000
_BATCH = 64


class Node(NamedTuple):
    word: str
    lemma: str
    pos: str
    relation: str
    head: int
    """The position of the parent, or ROOT. A segment of two sentences has two roots."""
    entity: str = ""


Parse = tuple[Node, ...]


def children_of(parse: Parse) -> list[list[int]]:
    """Each node's children from left to right. The last list, at ROOT, holds the roots."""
    children: list[list[int]] = [[] for _ in range(len(parse) + 1)]
    for at, node in enumerate(parse):
        children[node.head].append(at)
    return children


class Parser:
    def __init__(self, model: str, *, entities: bool) -> None:
        spacy = require("spacy", "parse")
        self._pipeline = spacy.load(model, exclude=[] if entities else ["ner"])
        self.name = f"{model}-{self._pipeline.meta['version']}"
        self._parses: OrderedDict[str, Parse] = OrderedDict()
        self._lock = threading.Lock()

    def parse(self, text: str) -> Parse:
        return self.parse_all([text])[0]

    def parse_all(self, texts: Iterable[str]) -> list[Parse]:
        texts = list(texts)
        with self._lock:
            if new := [text for text in dict.fromkeys(texts) if text not in self._parses]:
                plain = (" ".join(TAG.sub("", text).split()) for text in new)
                documents = self._pipeline.pipe(plain, batch_size=_BATCH)
                self._parses.update(zip(new, map(_nodes, documents), strict=True))
            for text in texts:
                self._parses.move_to_end(text)
            parses = [self._parses[text] for text in texts]
            while len(self._parses) > CACHED_PARSES:
                self._parses.popitem(last=False)
        return parses


def parser_for(language: str, *, entities: bool = False) -> Parser:
    return _load(_installed_model(primary(language)), entities)


def can_parse(language: str) -> bool:
    try:
        _installed_model(primary(language))
    except MissingResourceError:
        return False
    return True


@cache
def _load(model: str, entities: bool) -> Parser:
    return Parser(model, entities=entities)


def _installed_model(language: str) -> str:
    """The smallest model of the language, since a search parses as it goes."""
    installed: list[str] = require("spacy", "parse").util.get_installed_models()
    if models := [name for name in installed if name.startswith(f"{language}_")]:
        return min(models, key=lambda name: (name[-3:] != "_sm", name[-3:] != "_md", name))
    usual = f"{language}_core_{'web' if language in ('en', 'zh') else 'news'}_sm"
    raise MissingResourceError(
        f"parsing {language!r} needs a spaCy model. If spaCy has one for this language, "
        f"install it with: {python_command('-m', 'spacy', 'download', usual)}"
    )


def _nodes(document: Any) -> Parse:
    return tuple(
        Node(
            sys.intern(token.text),
            sys.intern(token.lemma_ or token.text),
            sys.intern(token.pos_),
            sys.intern(token.dep_),
            ROOT if token.head.i == token.i else token.head.i,
            sys.intern(token.ent_type_),
        )
        for token in document
    )
