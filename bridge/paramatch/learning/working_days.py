"""Five working days are not five days, though only one word tells them apart."""

import re

from paramatch.languages import primary
from paramatch.matches import Span

# The usual term, which needs a counterpart; then other wordings that may be one.
_TERMS = {
    "de": (r"(?:arbeits|werk)tag\w*", "(?:geschäfts|wochen|handels|börsen)tag"),
    "en": (
        r"(?<!non-)\b(?:working|business) days\b",
        "(?:work(?:ings?)?|business|week|trading|banking)[ -]?day",
    ),
    "es": (r"\bdías? (?:hábil|laborable)\w*", r"\bdías? (?:laboral|de trabajo|de negociación)"),
    "fr": (
        r"\bjours? ouvr\w+",
        r"\bjour(?:née)?s? (?:travaill|de (?:la semaine|semaine|travail|négociation|bourse))",
    ),
    "it": (r"\bgiorn[oi] lavorativ[oi]", r"\bgiorn\w+ (?:lavorativ|ferial|di lavoro)"),
    "ja": ("営業日", "(?:稼働|就業|勤務|作業|労働|取引|平)日"),
    "nl": (r"werkdag\w*", "(?:week|handels|beurs)dag"),
    "pt": (r"\bdias? út[ei]\w*", r"\bdias? de (?:trabalho|negociação)"),
    "sv": (r"arbetsdag\w*", "(?:bank|var|vecko|handels)dag"),
    "zh": ("工作日", "(?:工作|营业|營業|交易)[日天]"),
}


def lone_working_days(own: str, other: str, own_language: str, other_language: str) -> Span | None:
    """Where one text has them, and the other has none. Both languages must be listed."""
    ours, theirs = _TERMS.get(primary(own_language)), _TERMS.get(primary(other_language))
    if ours is None or theirs is None:
        return None
    found = re.search(ours[0], own, re.IGNORECASE)
    if found is None or re.search("|".join(theirs), other, re.IGNORECASE):
        return None
    return found.span()
