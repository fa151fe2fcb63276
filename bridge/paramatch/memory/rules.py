"""Gathers a memory's paraphrase rules from its tables, its model and its user's choices."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from itertools import islice

from paramatch import _kernel
from paramatch.errors import FileError
from paramatch.memory.indexing import StoreIndex
from paramatch.memory.results import Choice
from paramatch.memory.settings import BUILTIN, LEARNED, MAX_TABLES, Settings
from paramatch.memory.state import LiveModel
from paramatch.paraphrases.guards import guards_for
from paramatch.paraphrases.tables import read_rules, table_version
from paramatch.progress import Progress

_OWN_TABLE = MAX_TABLES
_RULES_AT_ONCE = 512

_Rule = tuple[Sequence[str], Sequence[str]]


def table_name(settings: Settings, table: int) -> str:
    return "own" if table == _OWN_TABLE else settings.paraphrases[table]


@dataclass(frozen=True)
class RuleSources:
    language: str
    settings: Settings
    learned: LiveModel
    choices: Sequence[Choice]

    def install(self, index: StoreIndex, progress: Progress, *, strict: bool) -> list[str]:
        """Give the index these rules unless it has them, and return warnings.

        Unless `strict`, a table that cannot be read is a warning: the memory must still open.
        """
        failures: dict[str, str] = {}
        while True:
            tables = [table for table in self.settings.paraphrases if table not in failures]
            table = ""
            try:
                versions = []
                for table in tables:
                    versions.append(self._version(table))
                key = self._key(versions)
                if key != index.rules_key:
                    builder = self._begin(index)
                    for table in tables:
                        self._add_table(builder, table, index, progress)
                    builder.install()
                    index.rules_key = key
                return [*failures.values(), *self._unguarded(tables)]
            except FileError as error:
                if strict or not table:
                    raise
                failures[table] = f"{error} (this table is left out)"

    def _version(self, table: str) -> tuple[int, str]:
        version = self.learned.key if table == LEARNED else table + table_version(table)
        return self.settings.paraphrases.index(table), version

    def _key(self, versions: list[tuple[int, str]]) -> str:
        choices = [astuple(choice) for choice in self.choices]
        guards = table_version(BUILTIN)
        parts = json.dumps([versions, choices, guards, self.settings.min_rule_score])
        return hashlib.sha256(parts.encode()).hexdigest()

    def _begin(self, index: StoreIndex) -> _kernel.RuleBuilder:
        builder = _kernel.RuleBuilder(index.kernel)
        added: list[_Rule] = []
        for choice in self.choices:
            a, b = index.tokenizer.words_of_each([choice.a, choice.b])
            if choice.choice == "block":
                builder.block(a, b)
            else:
                added += [(a, b), (b, a)]
        builder.add(list(self._flagged(added, 0)), _OWN_TABLE)
        return builder

    def _add_table(
        self, builder: _kernel.RuleBuilder, table: str, index: StoreIndex, progress: Progress
    ) -> None:
        if table == LEARNED:
            flagged = self._flagged(self.learned.model.rules(), _kernel.NEEDS_CONFIRMATION)
        else:
            rules = read_rules(
                table,
                index.tokenizer,
                language=self.language,
                min_score=self.settings.min_rule_score,
                progress=progress,
            )
            flagged = self._flagged(rules, 0)
        while page := list(islice(flagged, _RULES_AT_ONCE)):
            builder.add(page, self.settings.paraphrases.index(table))

    def _flagged(
        self, rules: Iterable[_Rule], without_guards: int
    ) -> Iterator[tuple[Sequence[str], Sequence[str], int]]:
        """Guarded rules go in too, marked, for searches that turn the guards off."""
        guards = guards_for(self.language)
        for stored, query in rules:
            if guards is None:
                yield stored, query, without_guards
            else:
                yield stored, query, _kernel.GUARDED if guards.objection(stored, query) else 0

    def _unguarded(self, tables: list[str]) -> list[str]:
        named = [table for table in tables if table not in (BUILTIN, LEARNED)]
        if not named or guards_for(self.language) is not None:
            return []
        return [
            f"{table}: there are no guard lists for {self.language}, so this table may change "
            "a number, a negation or a name"
            for table in named
        ]
