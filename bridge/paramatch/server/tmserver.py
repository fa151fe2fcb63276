"""The look-up route of the Translate Toolkit's tmserver, which Weblate and Okapi speak."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl, unquote

from pydantic_core import to_json
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from paramatch.errors import InvalidValueError, ParamatchError, StorageError, UnknownMemoryError
from paramatch.languages import Fit, fit, primary
from paramatch.matches import MatchOptions
from paramatch.memory import Library, MemoryInfo, match
from paramatch.server.gate import is_secret
from paramatch.service.calls import Call, Service
from paramatch.service.settings import TmserverSettings

PREFIX = "/tmserver/"

log = logging.getLogger(__name__)

# These clients show `target` as the translation of `source`, so it is never repaired.
_OPTIONS = MatchOptions(rank="similarity", repair=False)


def is_look_up(request: Request) -> bool:
    return request.path.startswith(PREFIX)


def respond(request: Request, service: Service, settings: TmserverSettings) -> Response:
    path, _, query = request.path.removeprefix(PREFIX).partition("?")
    secret, *route = path.split("/", 4)
    if not is_secret(secret, settings.secret):
        return _reply(HTTPStatus.UNAUTHORIZED, {"error": "the secret in the address is wrong"})
    if request.method != "GET":
        return _reply(HTTPStatus.METHOD_NOT_ALLOWED, {"error": "only look-ups are served"})
    try:
        offered = _offered(service.library, settings.memories)
        match route:
            case ["languages"] | ["languages", ""]:
                return _reply(HTTPStatus.OK, _languages(offered))
            case [source, target, "unit", *rest]:
                options = dict(parse_qsl(query, errors="strict"))
                text = unquote("".join(rest), errors="strict") or options.get("source", "")
                names = [info.name for info in offered if _serves(info, source, target)]
                return _reply(HTTPStatus.OK, _look_up(service, settings, names, text, options))
        return _reply(HTTPStatus.NOT_FOUND, {"error": "the route is SOURCE/TARGET/unit/TEXT"})
    except UnicodeDecodeError:
        return _reply(HTTPStatus.BAD_REQUEST, {"error": "the text is not UTF-8"})
    except InvalidValueError as error:
        return _reply(HTTPStatus.BAD_REQUEST, {"error": str(error)})
    except ParamatchError as error:
        log.info("a tmserver look-up was refused: %s", type(error).__name__)
        return _reply(HTTPStatus.INTERNAL_SERVER_ERROR, {"error": "run `paramatch doctor`"})


def _offered(library: Library, names: list[str]) -> list[MemoryInfo]:
    infos = []
    for name in sorted(set(names)):
        with suppress(UnknownMemoryError, StorageError):  # `doctor` names these
            infos.append(library.get(name).info())
    return infos


def _look_up(
    service: Service,
    settings: TmserverSettings,
    names: list[str],
    text: str,
    asked: Mapping[str, str],
) -> list[dict[str, Any]]:
    lowest = _percentage(asked, "min_similarity", 70)
    options = replace(
        _OPTIONS,
        limit=max(1, _percentage(asked, "max_candidates", 5)),
        min_similarity=lowest / 100,
        use_paraphrases=settings.paraphrases,
    )
    memories = [Call(service).loaded(name) for name in names]
    matches = match(memories, text, options) if memories and text else []
    # Okapi stops at the first quality under its threshold, and reads only a float.
    return [
        {
            "source": found.source,
            "target": found.target,
            "context": "",
            "quality": float(min(found.score, 100)),
            "rank": found.similarity,
        }
        for found in sorted(matches, key=lambda found: -found.score)
        if found.score >= lowest
    ]


def _percentage(asked: Mapping[str, str], name: str, default: int) -> int:
    value = asked.get(name, str(default))
    if not (value.isdecimal() and len(value) <= 3 and int(value) <= 100):
        raise InvalidValueError(name, "should be a whole number up to 100")
    return int(value)


def _serves(info: MemoryInfo, source: str, target: str) -> bool:
    fits = fit(unquote(source), info.source_lang), fit(unquote(target), info.target_lang)
    return min(fits) >= Fit.OTHER_REGION


def _languages(offered: list[MemoryInfo]) -> dict[str, list[str]]:
    def spelt(codes: list[str]) -> list[str]:
        # Weblate asks only for a pair that is listed just as it spells it.
        return sorted({code.lower().replace("-", "_") for code in [*codes, *map(primary, codes)]})

    return {
        "sourceLanguages": spelt([info.source_lang for info in offered]),
        "targetLanguages": spelt([info.target_lang for info in offered]),
    }


def _reply(status: HTTPStatus, value: object) -> Response:
    body = to_json(value)
    headers = {
        "Content-Type": "application/json; charset=utf-8",
        "Content-Length": str(len(body)),
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
