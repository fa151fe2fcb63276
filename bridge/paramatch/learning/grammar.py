"""The few words of grammar that a memory is told. Nothing in it shows that "sont" is to "est" as
"doivent" is to "doit", or that "may" matters where "can" is as often left out."""

from paramatch.languages import primary

_SINGULARS_AND_PLURALS = {
    "de": "ist/sind wird/werden hat/haben kann/können muss/müssen darf/dürfen soll/sollen"
    " sollte/sollten",
    "en": "is/are was/were has/have does/do",
    "es": "es/son está/están ha/han será/serán puede/pueden debe/deben tiene/tienen",
    "fr": "est/sont a/ont sera/seront fait/font peut/peuvent pourrait/pourraient doit/doivent"
    " devrait/devraient",
    "it": "è/sono ha/hanno sarà/saranno viene/vengono può/possono deve/devono",
    "nl": "is/zijn wordt/worden heeft/hebben zal/zullen kan/kunnen moet/moeten mag/mogen",
    "pt": "é/são está/estão foi/foram será/serão pode/podem deve/devem tem/têm",
}
_ARTICLES_BY_GENDER = {
    "de": "der den dem des ein einen einem eines im vom zum | die der eine einer zur"
    " | das dem des ein einem eines im vom zum | die der den",
    "es": "el un del al este los unos estos | la una esta las unas estas",
    # An elided word is read from a whole one.
    "fr": "le un ce du au l'an les des aux | la une cette l'an les des aux",
    "it": "il lo un uno del dello al dal nel sul i gli dei degli l'uno"
    " | la una della alla dalla nella sulla le delle l'uno",
    "nl": "de deze een | het dit een",
    "pt": "o um do ao no pelo este os dos | a uma da à na pela esta as das",
    "sv": "en | ett",
}
_CONJUNCTIONS = {
    "de": "und",
    "en": "and",
    "es": "y e",
    "fr": "et",
    "it": "e ed",
    "nl": "en",
    "pt": "e",
}
# Not Italian, whose "non usare" is "usa" without it, nor Dutch, whose "geen" leaves an "een".
_NEGATED_APART_FROM_VERB = {"de", "fr", "sv"}
_PERMISSIONS = {"en": ["may"]}


def permissions(language: str) -> list[str]:
    return _PERMISSIONS.get(primary(language), [])


def conjunctions(language: str) -> list[str]:
    """Those that make two singular subjects a plural one."""
    return _CONJUNCTIONS.get(primary(language), "").split()


def negates_apart_from_verb(language: str) -> bool:
    """Whether the rest of a clause stays as it is when its negation goes."""
    return primary(language) in _NEGATED_APART_FROM_VERB


def verb_numbers(language: str) -> list[list[str]]:
    """Each a singular and its plural."""
    return [pair.split("/") for pair in _SINGULARS_AND_PLURALS.get(primary(language), "").split()]


def articles(language: str) -> list[list[str]]:
    """Those of each gender. The German plural is one more, and some serve several."""
    genders = _ARTICLES_BY_GENDER.get(primary(language))
    return [gender.split() for gender in genders.split("|")] if genders else []
