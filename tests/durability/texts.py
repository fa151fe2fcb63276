"""Made-up segments. They hold no digits, since any number matches any other."""

_LETTERS = str.maketrans("0123456789", "bcdfghjklm")


def word(prefix, number):
    return f"{prefix}a{number}".translate(_LETTERS)


def sentence(rng, prefix, vocabulary=40):
    return " ".join(word(prefix, rng.randrange(vocabulary)) for _ in range(rng.randint(4, 12)))


def translation(source):
    return source.upper()


def write_table(path, sources):
    path.write_text("".join(f"{each}\t{translation(each)}\n" for each in sources), encoding="utf-8")
    return path


def stored_sources(client, memory, after=0):
    """Each stored source by its id, after checking its target."""
    sources = {}
    params = {"memory": memory, "limit": 10_000}
    while units := client.call("memory.units", {**params, "after": after})["units"]:
        for unit in units:
            assert unit["target"] == translation(unit["source"]), f"unit {unit['id']} is garbled"
            sources[unit["id"]] = unit["source"]
        after = units[-1]["id"]
    return sources
