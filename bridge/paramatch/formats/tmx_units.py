"""Turns the `tu` elements of TMX into units."""

from typing import Any

from paramatch.errors import FileError
from paramatch.formats.inline import codes_of, flatten, has_words, inner_text, name_tags, text_of
from paramatch.formats.limits import MAX_PAIRS_IN_UNIT, past_limit
from paramatch.formats.reading import Reading
from paramatch.formats.tmx_inline import omegat_dialect, tmx_dialect
from paramatch.formats.tmx_metadata import Annotations, take_annotations, take_attributes
from paramatch.formats.xmlstream import XML_LANG, Element, line_of
from paramatch.languages import choose, fit
from paramatch.units import Unit

MAX_PLANS = 4096


class UnitReader:
    def __init__(self, reading: Reading, header: Element | None, namespace: str = "") -> None:
        tool = "" if header is None else header.get("creationtool", "")
        self._reading = reading
        self._omegat = tool.startswith("OmegaT")
        self._dialect = omegat_dialect if self._omegat or tool == "paramatch" else tmx_dialect
        srclang = "" if header is None else header.get("srclang", "")
        self._reversed = fit(reading.target_lang, srclang) > fit(reading.source_lang, srclang)
        self._tu, self._tuv, self._seg, self._prop, self._note = (
            namespace + name for name in ("tu", "tuv", "seg", "prop", "note")
        )
        self.origin = reading.name
        self.plans: dict[tuple[str, ...], list[tuple[int, int]]] = {}
        """For each list of languages that was met, the pairs of variants to take."""

    def read(self, tu: Any) -> list[Unit]:
        units = []
        variants, annotations = self._split(tu, self._tuv)
        codes = tuple(map(language_of, variants))
        plan = self.plans.get(codes)
        if plan is None:
            plan = self._plan(codes, tu)
        if not plan:
            self._reading.skip_other_languages(line_of(tu))
        for source_at, target_at in plan:
            source, target = variants[source_at], variants[target_at]
            source_seg, source_annotations = self._segment(source)
            target_seg, target_annotations = self._segment(target)
            unit = self.texts(source_seg, target_seg)
            unit.source_lang, unit.target_lang = codes[source_at], codes[target_at]
            unit.origin = self.origin
            for element in (source, tu, target):
                take_attributes(unit, element.items())
            self.annotate(unit, annotations, source_annotations, target_annotations)
            if self._reading.accepts(unit.source, unit.target, tu.sourceline):
                units.append(unit)
        return units

    def annotate(
        self, unit: Unit, of_unit: Annotations, of_source: Annotations, of_target: Annotations
    ) -> None:
        if of_unit:
            take_annotations(unit, of_unit, of_source=not self._reversed, omegat=self._omegat)
        if of_source:
            take_annotations(unit, of_source, of_source=True, omegat=self._omegat)
        if of_target:
            take_annotations(unit, of_target, of_source=False, omegat=self._omegat)

    def text_in(self, tuv: Element) -> str:
        return self.texts(self._segment(tuv)[0], tuv.makeelement("seg")).source

    def _split(self, parent: Any, wanted: str) -> tuple[list[Any], Annotations]:
        found = []
        annotations: Annotations = []
        for child in parent:
            tag = child.tag
            if tag == wanted:
                found.append(child)
            elif tag == self._prop:
                annotations.append((child.get("type", ""), inner_text(child)))
            elif tag == self._note:
                annotations.append((None, inner_text(child)))
            elif tag == self._tu:
                raise FileError(self._reading.name, "a unit stands inside another", line_of(child))
        return found, annotations

    def _segment(self, tuv: Any) -> tuple[Any, Annotations]:
        segs, annotations = self._split(tuv, self._seg)
        if len(segs) > 1:
            raise FileError(self._reading.name, "a <tuv> holds several <seg>", line_of(segs[1]))
        if segs:
            return segs[0], annotations
        seg = tuv.makeelement("seg")
        seg.text = tuv.text or ""
        for child in tuv:
            words = "" if child.tag in (self._prop, self._note) else _words(child)
            seg.text += words + (child.tail or "")
        seg.text = seg.text.strip()
        if seg.text:
            self._reading.warn("a <tuv> has no <seg>; the text in it was taken", line_of(tuv))
        return seg, annotations

    def texts(self, source_seg: Any, target_seg: Any) -> Unit:
        if not len(source_seg) and not len(target_seg):
            return Unit(source_seg.text or "", target_seg.text or "")
        source = flatten(source_seg, self._dialect, self._reading.name)
        target = flatten(target_seg, self._dialect, self._reading.name)
        name_tags(source, target)
        return Unit(
            text_of(source) if has_words(source) else "",
            text_of(target) if has_words(target) else "",
            source_codes=codes_of(source),
            target_codes=codes_of(target),
        )

    def _plan(self, codes: tuple[str, ...], tu: Element) -> list[tuple[int, int]]:
        """Which variants to pair, worked out once for each list of languages."""
        reading = self._reading
        reading.saw_languages(*codes)
        sources, targets = choose(codes, reading.source_lang, reading.target_lang)
        if len(sources) * len(targets) > MAX_PAIRS_IN_UNIT:
            cause = f"a unit holds more than the limit of {MAX_PAIRS_IN_UNIT} translations"
            raise past_limit(reading.name, cause, line_of(tu))
        plan = [(source, target) for source in sources for target in targets]
        for source, target in plan:
            reading.took_languages(codes[source], codes[target])
        if len(self.plans) < MAX_PLANS and sum(map(len, codes)) < 1000:
            self.plans[codes] = plan
        return plan


def language_of(tuv: Element) -> str:
    return tuv.get(XML_LANG) or tuv.get("lang", "")


def _words(element: Element) -> str:
    return inner_text(element) if tmx_dialect(element)[1] else ""
