"""The page that participants get: one file, which loads nothing and sends nothing."""

import base64
import hashlib
import json
from importlib.resources import files
from string import Template

from paramatch.studies.study import CHOICES, Candidate, Study


def render_page(study: Study) -> str:
    """The page holds only what it shows: nothing says which system found a match."""
    questions = []
    for question in study.questions:
        item = study.items[question.item]
        matches = [_shown(item.candidates[place]) for place in question.shown]
        questions.append({"query": item.query, "matches": matches, "group": question.group})
    data = {
        "id": study.id,
        "task": study.task,
        "choices": CHOICES[study.task],
        "sourceLang": study.source_lang,
        "targetLang": study.target_lang,
        "questions": questions,
    }
    script, style = _asset("study.js"), _asset("study.css")
    return Template(_asset("study.html")).substitute(
        policy=f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}",
        data=json.dumps(data).replace("<", "\\u003c"),
        script=script,
        style=style,
    )


def _shown(candidate: Candidate) -> dict[str, object]:
    """The source comes in pieces, of which every second one differs from the query."""
    pieces, at = [], 0
    for start, end in candidate.differences:
        if at <= start < end:
            pieces += [candidate.source[at:start], candidate.source[start:end]]
            at = end
    return {"source": [*pieces, candidate.source[at:]], "target": candidate.target}


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
