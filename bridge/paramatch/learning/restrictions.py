"""The words that restrict, as "only" and "except" do.

One side's are enough, since the alignment gives the other's. A model keeps the lists that it was
learned with.
"""

from paramatch.languages import primary

# Before the bar, those that need a counterpart. After it, those that may be one, but have other
# senses or are often put in freely.
_RESTRICTIONS = {
    "de": "nur ausschließlich außer | lediglich allein einzig einzige einzigen einziges erst bloß "
    "ausgenommen ausnahme denn",
    "en": "only solely exclusively except unless | merely just simply sole single one alone "
    "exclusive excluding exception save provided until",
    "es": "solo sólo solamente únicamente exclusivamente salvo excepto | sola único única "
    "excepción menos",
    "fr": "seulement uniquement exclusivement seuls seules sauf | seul seule unique juste "
    "simplement exclusif exclusive hormis excepté exception exclusion moins",
    "it": "solo soltanto solamente unicamente esclusivamente tranne eccetto | sola soli sole unico "
    "unica salvo eccezione meno",
    "nl": "alleen slechts uitsluitend behalve tenzij | enkel enkele enige maar pas uitgezonderd",
    "pl": "tylko jedynie wyłącznie oprócz | jedyny jedyna jedyne wyjątkiem chyba",
    "pt": "só somente apenas unicamente exclusivamente exceto excepto | único única salvo "
    "exceção menos",
    "ru": "только исключительно кроме | лишь всего единственный исключением",
    "sv": "bara endast enbart utom | enda förutom undantag såvida först",
}


def restriction_words(language: str) -> tuple[list[str], list[str]]:
    """The firm ones, and the loose ones."""
    firm, _, loose = _RESTRICTIONS.get(primary(language), "").partition("|")
    return firm.split(), loose.split()
