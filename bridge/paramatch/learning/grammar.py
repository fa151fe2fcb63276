"""The few words of grammar that a memory is told. Nothing in it shows that "sont" is to "est" as
"doivent" is to "doit", or that "may" matters where "can" is as often left out."""

from paramatch.languages import primary

_SINGULARS_AND_PLURALS = {
    "de": "ist/sind wird/werden hat/haben kann/können muss/müssen darf/dürfen soll/sollen"
    " sollte/sollten",
    "en": "is/are was/were has/have does/do",
    "fr": "est/sont a/ont sera/seront fait/font peut/peuvent pourrait/pourraient doit/doivent"
    " devrait/devraient",
}
_ARTICLES_BY_GENDER = {
    "de": "der den dem des ein einen einem eines im vom zum | die der eine einer zur"
    " | das dem des ein einem eines im vom zum | die der den",
    # An elided word is read from a whole one.
    "fr": "le un ce du au l'an les des aux | la une cette l'an les des aux",
    "sv": "en | ett",
}
_CONJUNCTIONS = {"de": ["und"], "en": ["and"], "fr": ["et"]}
_PERMISSIONS = {"en": ["may"]}


def permissions(language: str) -> list[str]:
    return _PERMISSIONS.get(primary(language), [])


def conjunctions(language: str) -> list[str]:
    """Those that make two singular subjects a plural one."""
    return _CONJUNCTIONS.get(primary(language), [])


def verb_numbers(language: str) -> list[list[str]]:
    """Each a singular and its plural."""
    return [pair.split("/") for pair in _SINGULARS_AND_PLURALS.get(primary(language), "").split()]


def articles(language: str) -> list[list[str]]:
    """Those of each gender. The German plural is one more, and some serve several."""
    genders = _ARTICLES_BY_GENDER.get(primary(language))
    return [gender.split() for gender in genders.split("|")] if genders else []
