"""Finds a parsed element in the text of its file, so that an edit leaves the rest as it was."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from paramatch.formats.xmlstream import Element, quote, without_forbidden

# The text is known to be well-formed.
_MARKUP = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>|<!(?:[^<>"']++|"[^"]*+"|'[^']*+')*+"""
    r"""|<(/?)([^\s/>]++)(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")

Edit = tuple[int, int, str]


@dataclass(slots=True)
class Place:
    name: str
    """With its prefix."""
    start: int
    content_start: int
    content_end: int
    end: int

    @property
    def is_empty_tag(self) -> bool:
        return self.content_start == self.end


def outermost(text: str, names: tuple[str, ...]) -> Iterator[list[Place]]:
    """For each outermost element with one of these local names: it and all inside it, in order."""
    places: list[Place] = []
    opened: list[Place] = []
    for found in _MARKUP.finditer(text):
        closes, name = found.groups()
        if not name or not (opened or name.rpartition(":")[2] in names):
            continue
        if closes:
            place = opened.pop()
            place.content_end, place.end = found.span()
        else:
            places.append(Place(name, found.start(), found.end(), found.end(), found.end()))
            if not found[0].endswith("/>"):
                opened.append(places[-1])
        if not opened:
            yield places
            places = []


def is_markup_intact(text: str) -> bool:
    """False if a forbidden character, which the parser never saw, stands in a tag's own syntax."""

    def shape(text: str) -> list[tuple[object, ...]]:
        return [(*found.groups(), found[0].endswith("/>")) for found in _MARKUP.finditer(text)]

    mended = without_forbidden(text)
    return mended == text or shape(mended) == shape(text)


def start_tags(text: str, name: str) -> Iterator[Place]:
    for found in _MARKUP.finditer(text):
        if found[2] and not found[1] and found[2].rpartition(":")[2] == name:
            yield Place(found[2], found.start(), found.end(), found.end(), found.end())


def attributes_of(tag: str) -> dict[str, str]:
    """As they are spelt, with no reference expanded."""
    return {name: value[1:-1] for name, value in _ATTRIBUTE.findall(tag)}


def with_attributes(tag: str, attributes: dict[str, str]) -> str:
    new = dict(attributes)

    def changed(found: re.Match[str]) -> str:
        if found[1] not in new:
            return found[0]
        return found[0].removesuffix(found[2]) + quote(new.pop(found[1]))

    tag = _ATTRIBUTE.sub(changed, tag)
    end = len(tag.removesuffix(">").removesuffix("/").rstrip())
    return tag[:end] + "".join(f" {k}={quote(v)}" for k, v in new.items()) + tag[end:]


def edited(text: str, edits: list[Edit], start: int = 0, end: int | None = None) -> str:
    parts = []
    for begin, stop, replacement in sorted(edits, key=lambda edit: edit[:2]):
        parts += [text[start:begin], replacement]
        start = stop
    return "".join([*parts, text[start:end]])


class ElementText:
    """The text behind the elements of one parsed tree."""

    def __init__(self, text: str, root: Element, places: list[Place]) -> None:
        self.text = text
        self.places = dict(zip(root.iter(), places, strict=True))

    def whole(self, element: Element) -> str:
        place = self.places[element]
        return self.text[place.start : place.end]

    def opening(self, element: Element) -> str:
        place = self.places[element]
        tag = self.text[place.start : place.content_start]
        return tag[:-2].rstrip() + ">" if place.is_empty_tag else tag

    def content(self, element: Element) -> str:
        place = self.places[element]
        return self.text[place.content_start : place.content_end]

    def prefix(self, element: Element) -> str:
        name = self.places[element].name
        return name[: name.rfind(":") + 1]

    def closing(self, element: Element) -> str:
        return f"</{self.places[element].name}>"

    def set_attributes(self, element: Element, attributes: dict[str, str]) -> Edit:
        place = self.places[element]
        tag = self.text[place.start : place.content_start]
        return place.start, place.content_start, with_attributes(tag, attributes)

    def set_content(
        self, element: Element, content: str, attributes: dict[str, str] | None = None
    ) -> Edit:
        place = self.places[element]
        opening = with_attributes(self.opening(element), attributes or {})
        return place.start, place.end, opening + content + self.closing(element)

    def add_sibling(
        self, element: Element, name: str, content: str, attributes: dict[str, str]
    ) -> Edit:
        """A new element after this one, with its prefix and its indentation."""
        place = self.places[element]
        before = self.text[max(0, place.start - 200) : place.start]
        indent = re.search(r"\r?\n[ \t]*\Z", before)
        prefix = self.prefix(element)
        opening = with_attributes(f"<{prefix}{name}>", attributes)
        markup = f"{indent[0] if indent else ''}{opening}{content}</{prefix}{name}>"
        return place.end, place.end, markup
