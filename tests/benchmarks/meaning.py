"""Changes of meaning in English, judged by patterns on French law and on German help.

    python -m tests.benchmarks.meaning [--show]

They check, with knowledge of the two languages, what `paramatch evaluate` measures
without any. The same changes in held-out sources, whose targets stay, then try `check`.
"""

import argparse
import random
import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import chain

from paramatch.evaluation import meaning
from paramatch.evaluation.faults import Planted, new_findings
from paramatch.evaluation.presenting import grid, meaning_table
from paramatch.evaluation.split import SEED
from paramatch.memory import Memory
from paramatch.units import Unit
from tests.benchmarks.corpora import german_help, legal_tail

EACH = 40

NE, PAS = r"\bne\b|\bn['’]", r"\b(?:pas|aucune?|jamais|interdite?s?)\b"
MAY = r"\b(?:peut|peuvent|puisse|puissent|pourra|pourront)\b"
NON = r"\bnon\b|\bautres? que\b|\bpas\b|\binsignifiant|\bnégligeable|\bextra-?financ"

# The source's pattern and its replacement, then what the target must lose and what it must gain.
LEGAL_KINDS = {
    "shall → shall not": (r"\bshall\b(?! not)", "shall not", [], [NE, PAS]),
    "shall not → shall": (r"\bshall not\b", "shall", [NE, PAS], []),
    "shall → may": (r"\bshall\b(?! not)", "may", [], [MAY]),
    "may → shall": (r"\bmay\b(?! not)", "shall", [MAY], []),
    "and → or": (r"(?<= )and(?= )", "or", [r"\bet\b"], [r"\bou\b"]),
    "before → after": (
        r"\bbefore\b",
        "after",
        [r"\bavant\b"],
        [r"\baprès\b|\bà l['’]issue\b|\bsuite\b|\bsuivant\b|\bpostérieur|\bà compter\b"],
    ),
    "… → non-…": (r"(?<= )(financial|personal|significant|compliant)\b", r"non-\1", [], [NON]),
    "at least → at most": (
        r"\bat least\b",
        "at most",
        [r"\bau moins\b|\bminim"],
        [r"\bau plus\b|\bmaxim"],
    ),
    "transmission → distribution": (
        r"\btransmission system\b",
        "distribution system",
        [r"\btransport\b"],
        [r"\bdistribution\b|\bGRD\b"],
    ),
}

NICHT = r"\bnicht\b|\bkein"
MUSS, DARF = r"\bmuss\b|\bmüssen\b", r"\bdarf\b|\bdürfen\b"
HELP_KINDS = {
    f"{old} → {new}": (rf"(?<= ){old}(?= )(?! not)", new, lost, gained)
    for old, new, lost, gained in [
        ("top", "bottom", [r"\bober|\boben"], [r"\bunter|\bunten"]),
        ("above", "below", [r"\büber\b|\boberhalb|\boben"], [r"\bunter|\bunten"]),
        ("next", "previous", ["nächst"], ["vorig|vorher|vorangeh"]),
        ("start", "end", ["start|anfang|beginn"], ["end"]),
        ("new", "existing", [r"\bneu"], ["vorhanden|besteh|existier"]),
        ("active", "inactive", [r"\baktiv"], ["inaktiv|nicht aktiv|deaktiv"]),
        ("positive", "negative", ["positiv"], ["negativ"]),
        ("inside", "outside", [r"innerhalb|\bin\b|\bim\b"], ["außerhalb"]),
        ("increase", "decrease", ["erhöh|vergrößer"], ["verringer|verkleiner|reduzier"]),
        ("hide", "show", ["ausblend|auszublend|verberg"], ["anzeig|anzuzeig|einblend|einzublend"]),
        ("page", "slide", ["seite"], ["folie"]),
        ("same", "different", ["selb|gleich"], ["ander|verschieden|unterschiedlich"]),
        ("does not", "does", [NICHT], []),
        ("will", "will not", [], [NICHT]),
        ("must", "must not", [MUSS], [NICHT, DARF]),
        ("must not", "must", [NICHT, DARF], [MUSS]),
    ]
}


@dataclass(frozen=True)
class Patterns:
    target: str
    lost: list
    gained: list

    def __call__(self, suggestion):
        def growth(pattern):
            return count(pattern, suggestion) - count(pattern, self.target)

        return all(growth(p) < 0 for p in self.lost) and all(growth(p) > 0 for p in self.gained)


def count(pattern, text):
    return len(re.findall(pattern, text, re.IGNORECASE))


def changes_of(kinds, units, each=EACH, seed=SEED):
    by_source = {unit.source: unit for unit in units if 10 <= len(unit.source.split()) <= 35}
    changes = []
    for kind, (pattern, replacement, lost, gained) in kinds.items():
        fitting = [
            meaning.Change(kind, unit, query, Patterns(unit.target, lost, gained))
            for unit in by_source.values()
            if len(re.findall(pattern, unit.source)) == 1
            and all(count(one, unit.target) for one in lost)
            and (query := re.sub(pattern, replacement, unit.source)) not in by_source
        ]
        changes += random.Random(seed).sample(fitting, min(each, len(fitting)))
    return changes


def found_by_check(memory, changes):
    """By kind, whether each stale target has a finding that its real pair has not."""
    kinds = defaultdict(list)
    for one in changes:
        planted = Planted(one.kind, one.stored, Unit(one.query, one.stored.target))
        kinds[one.kind].append(bool(new_findings(memory, planted)))
    return {**kinds, meaning.ALL: list(chain(*kinds.values()))}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print the silently wrong")
    args = parser.parse_args()
    for language, kinds, corpus in ("fr", LEGAL_KINDS, legal_tail), ("de", HELP_KINDS, german_help):
        division = corpus()
        units = division.kept
        with Memory.temporary("en", language) as memory:
            memory.add(units)
            memory.learn()
            judged = meaning.judge(memory, changes_of(kinds, units))
            found = found_by_check(memory, changes_of(kinds, division.held))
        for one in judged:
            if args.show and one.verdict == "silently wrong":
                print(one.change.kind, one.change.query, one.first.suggestion, sep="\n  ")
        print(grid(meaning_table(meaning.tallies(judged))))
        for kind, each in found.items():
            print(f"{kind}: check finds {sum(each)} of {len(each)}")


if __name__ == "__main__":
    main()
