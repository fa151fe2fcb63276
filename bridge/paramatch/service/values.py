"""The types that parameters are made of, and the wording of what is wrong with one."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from paramatch import units
from paramatch.errors import InvalidValueError
from paramatch.languages import standard_code
from paramatch.protocol import MAX_MEMORIES, MAX_RESULTS, MAX_UNITS

NAMED_TABLES = ("builtin", "learned")
NOT_FULL = "should be a full path, since the daemon has its own working folder"
_MOST_FAULTS_READ = 1000


class Strict(BaseModel):
    """Refuses an unknown name, and converts no type: "5" is not a number."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


Model = TypeVar("Model", bound=Strict)


def checked(model: type[Model], values: Any) -> Model:
    """The values as a model, or an error that names the first bad one."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        if error.error_count() > _MOST_FAULTS_READ:
            raise InvalidValueError("params", f"{error.error_count()} values are wrong") from None
        faults = error.errors(include_url=False, include_input=False)
    # A misspelt name is also a missing one, and the misspelling says more.
    fault = next((fault for fault in faults if fault["type"] == "extra_forbidden"), faults[0])
    place = fault["loc"]
    if fault["type"].endswith("_type") and place[-1:] in (("int",), ("str",), ("bool",)):
        place = place[:-1]  # the member of a union that was tried first
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:100]}" for step in place)
    name = "".join(steps).removeprefix(".") or "params"
    match fault["type"]:
        case "missing":
            cause = "is required"
        case "extra_forbidden":
            known = ", ".join(model.model_fields) or "none"
            cause = "is not a known name" + (f" (known: {known})" if len(place) == 1 else "")
        case "model_type":
            cause = "should be an object of named values"
        case "value_error":
            cause = str(fault["ctx"]["error"])
        case _:
            cause = fault["msg"].partition(" ")[2].replace(" after validation", "")
    raise InvalidValueError(name, cause)


def is_full_path(path: str) -> bool:
    return "\0" not in path and Path(path).is_absolute()


def _absolute(path: str) -> str:
    if not is_full_path(path):
        raise ValueError(NOT_FULL)
    return path


def _table(table: str) -> str:
    if table not in NAMED_TABLES and not Path(table).is_absolute():
        raise ValueError('should be "builtin", "learned" or the full path of a table')
    return table if table in NAMED_TABLES else _absolute(table)


def _language(code: str) -> str:
    if standard_code(code) is None:
        raise ValueError("should be a language code such as en or pt-BR")
    return code


def _moment(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        raise ValueError("should be an ISO 8601 date such as 2020-03-12T09:30:00Z") from None
    return moment.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


Text = Annotated[str, Field(max_length=units.MAX_SEGMENT_CHARS)]
LongText = Annotated[str, "as long as a message can be"]
Name = Annotated[str, Field(min_length=1, max_length=1000)]
Names = Annotated[list[Name], Field(max_length=MAX_MEMORIES)]
FullPath = Annotated[str, Field(max_length=32_767), AfterValidator(_absolute)]
Table = Annotated[str, Field(max_length=32_767), AfterValidator(_table)]
Language = Annotated[str, Field(max_length=100), AfterValidator(_language)]
Languages = tuple[Language, Language]
Moment = Annotated[str, Field(max_length=100), AfterValidator(_moment)]
Limit = Annotated[int, Field(ge=1, le=MAX_RESULTS)]
Natural = Annotated[int, Field(ge=0, le=(1 << 53) - 1)]  # what every JSON reader keeps exact
Percent = Annotated[int, Field(ge=0, le=100)]
Ids = Annotated[list[Natural], Field(max_length=MAX_UNITS)]
