"""Times of day."""

from paramatch.languages import primary
from paramatch.text.locales import conventions_of
from paramatch.text.writing.spellings import Model, Spelling, Written, in_digits_of


def write_time(new: Spelling, model: Model | None, language: str) -> Written:
    hours, minutes, seconds = [*new.value.split(":"), ""][:3]
    hour = int(hours)
    form = model.translated if model and model.translated.kind == "time" else None
    has_room = (
        form and ("s" in form.fields) == bool(seconds) and ("i" in form.fields or minutes == "00")
    )
    # With no am or pm of its own, 3:30 may be either.
    may_take_period = "p" in new.fields or hour > 12 or (model and "p" not in model.stored.fields)
    if not (model and form and has_room) or ("p" in form.fields and not may_take_period):
        digits = form.text if form else ""
        if primary(language) == "en" and primary(new.language) == "en":
            return Written(new.text, True)
        first = str(hour) if "p" in new.fields else new.field("H")
        return Written(
            in_digits_of(":".join(filter(None, (first, minutes, seconds))), digits), True
        )

    shown = (hour + 11) % 12 + 1 if "p" in form.fields else hour
    padded = int(form.field("H")[0]) == 0 or (
        form.field("H") == model.stored.field("H") and int(new.field("H")[0]) == 0
    )
    numbers = {"H": f"{shown:02}" if padded and len(form.field("H")) > 1 else str(shown)}
    numbers |= {"i": minutes, "s": seconds}
    texts = {role: in_digits_of(text, form.text) for role, text in numbers.items()}
    texts["p"] = _period(form.field("p"), 12 <= hour < 24, language)
    return Written(form.with_fields(texts), True)


def _period(model: str, after_noon: bool, language: str) -> str:
    """The name that is most like the model."""
    conventions = conventions_of(language)
    names = conventions.after_noon if after_noon else conventions.before_noon
    return max(names, key=lambda name: (name[1:] == model[1:], len(name) == len(model)), default="")
