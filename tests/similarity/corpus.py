"""A small artificial memory in which each word has one translation."""

import random

from paramatch.similarity.trials import Bitext

WORDS = [a + b for a in ("ba", "ke", "li", "mo", "nu") for b in ("dar", "fen", "gis", "lot", "pum")]


def bitexts(count, seed=0):
    chance = random.Random(seed)
    patterns = [chance.choices(WORDS, k=chance.randint(6, 10)) for _ in range(count // 8)]
    units = []
    for _ in range(count):
        noise = chance.choice([0.1, 0.3, 0.6])
        words = [
            chance.choice(WORDS) if chance.random() < noise else w for w in chance.choice(patterns)
        ]
        units.append(Bitext(" ".join(words), " ".join(word[::-1] for word in words)))
    return list(dict.fromkeys(units))


def write_tsv(path, units):
    path.write_text("".join("\t".join(map(str, unit)) + "\n" for unit in units), encoding="utf-8")
    return str(path)
