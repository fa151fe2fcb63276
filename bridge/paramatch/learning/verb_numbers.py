"""Auxiliary verbs in both numbers. Nothing in a memory shows that "sont" is to "est" as "doivent"
is to "doit"."""

from paramatch.languages import primary

_SINGULARS_AND_PLURALS = {
    "de": "ist/sind wird/werden hat/haben kann/können muss/müssen darf/dürfen soll/sollen"
    " sollte/sollten",
    "en": "is/are was/were has/have does/do",
    "fr": "est/sont a/ont sera/seront fait/font peut/peuvent pourrait/pourraient doit/doivent"
    " devrait/devraient",
}


def verb_numbers(language: str) -> list[list[str]]:
    """Each a singular and its plural."""
    return [pair.split("/") for pair in _SINGULARS_AND_PLURALS.get(primary(language), "").split()]
