"""What every reader shares: the languages wanted, and the report of what it left out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from paramatch.errors import FileError
from paramatch.formats.metadata import REJECTED, UNFINISHED, add_property
from paramatch.languages import Fit, choose, fit
from paramatch.scripts import has_rival_script, other_script
from paramatch.units import MAX_SEGMENT_CHARS, Unit

MAX_WARNINGS = 100
MAX_WARNINGS_OF_A_KIND = 5
MAX_LANGUAGES_LISTED = 50


@dataclass(slots=True)
class ReadReport:
    skipped: int = 0
    warnings: list[str] = field(default_factory=list)


class OneColumnError(FileError):
    """A text file is prose, not a table."""


class Reading:
    """One pass over one file."""

    def __init__(
        self, name: str, source_lang: str, target_lang: str, report: ReadReport | None = None
    ) -> None:
        self.name = name
        self.source_lang = source_lang
        self.target_lang = target_lang
        self.report = ReadReport() if report is None else report
        self.part: str | None = None
        """The sheet being read, whose lines are called rows."""
        self.languages: dict[str, None] = {}
        self._variants: set[str] = set()
        self._causes: Counter[str] = Counter()

    def warn(self, cause: str, line: int | None = None) -> None:
        self._causes[cause] += 1
        if self._causes[cause] <= MAX_WARNINGS_OF_A_KIND:
            self._add(cause, line)

    def skip(self, cause: str, line: int | None = None) -> None:
        self.report.skipped += 1
        self.warn(f"skipped: {cause}", line)

    def accepts(self, source: str, target: str, line: int | None) -> bool:
        """Whether these make a unit. If not, the report says why."""
        if not source or source.isspace():
            self.skip("no source text", line)
        elif not target or target.isspace():
            self.skip("no translation", line)
        elif len(source) > MAX_SEGMENT_CHARS or len(target) > MAX_SEGMENT_CHARS:
            self.skip(f"a segment is over the limit of {MAX_SEGMENT_CHARS:,} characters", line)
        else:
            return True
        return False

    def skip_copy(self, line: int | None) -> None:
        self.skip("an unconfirmed copy of the source is no translation", line)

    def unfinished(self, unit: Unit, line: int | None, *, rejected: bool = False) -> None:
        add_property(unit, UNFINISHED, REJECTED if rejected else "yes")
        self.warn("a translation that is marked as fuzzy or unconfirmed was taken", line)

    def direction(
        self, source: str | None, target: str | None
    ) -> Literal["forward", "reverse"] | None:
        """How a bilingual file serves the memory, if it does. An unstated language fits."""
        self.saw_languages(source, target)
        wanted = (self.source_lang, self.target_lang)
        if source and target:
            sides = choose((source, target), *wanted)
            forward, backward = sides == ([0], [1]), sides == ([1], [0])
        elif stated := source or target:
            own, other = wanted if source else wanted[::-1]
            backward = fit(other, stated) > fit(own, stated)
            forward = not backward and fit(own, stated) > Fit.NONE
        else:
            return "forward"
        if forward:
            self.took_languages(source, target)
            return "forward"
        if backward:
            self.took_languages(target, source)
            return "reverse"
        return None

    def saw_languages(self, *codes: str | None) -> None:
        for code in codes:
            if code and len(self.languages) < MAX_LANGUAGES_LISTED:
                self.languages[code[:40]] = None

    def took_languages(self, source: str | None, target: str | None) -> None:
        """Say once when text for another region stands in for the one that was named."""
        for wanted, found in ((self.source_lang, source), (self.target_lang, target)):
            if found is None or found in self._variants:
                continue
            quality = fit(wanted, found)
            if quality == Fit.OTHER_SCRIPT or (quality == Fit.OTHER_REGION and "-" in wanted):
                self._variants.add(found)
                script = ", which has another script" if quality == Fit.OTHER_SCRIPT else ""
                self.warn(f"text in {found} was taken for {wanted}{script}")

    def watching_scripts(self, units: Iterator[Unit]) -> Iterator[Unit]:
        """Say when the letters are in another script, whatever the file calls its language."""
        if not any(map(has_rival_script, (self.source_lang, self.target_lang))):
            return units

        def watched(unit: Unit) -> Unit:
            for wanted, stated, text, beside in (
                (self.source_lang, unit.source_lang, unit.source, unit.target),
                (self.target_lang, unit.target_lang, unit.target, unit.source),
            ):
                was_named = fit(wanted, stated or "") == Fit.OTHER_SCRIPT
                if not was_named and (script := other_script(wanted, None, text, beside)):
                    self.warn(f"text in {script} script was taken for {wanted}")
            return unit

        return map(watched, units)

    def skip_other_languages(self, line: int | None) -> None:
        self.skip(f"not in both {self.source_lang} and {self.target_lang}", line)

    def finish(self, *, has_units: bool) -> None:
        for cause, count in self._causes.items():
            if count > MAX_WARNINGS_OF_A_KIND:
                self._add(f"{cause} ({count:,} times in all)")
        if not has_units:
            cause = f"0 units from {self.source_lang} to {self.target_lang}"
            if self.languages:
                cause += f"; the languages in the file are {', '.join(self.languages)}"
            self._add(cause)

    def _add(self, cause: str, line: int | None = None) -> None:
        warnings = self.report.warnings
        if len(warnings) < MAX_WARNINGS:
            place = f"{'row' if self.part else 'line'} {line}" if line else None
            warnings.append(f"{', '.join(filter(None, (self.name, self.part, place)))}: {cause}")
        elif len(warnings) == MAX_WARNINGS:
            warnings.append("further warnings are left out")
