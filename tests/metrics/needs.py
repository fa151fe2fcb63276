"""Marks for the tests that need an extra or a model."""

from importlib.util import find_spec

import pytest


def needs(*modules, how):
    absent = [module for module in modules if find_spec(module) is None]
    return pytest.mark.skipif(bool(absent), reason=f"needs {', '.join(absent)}: {how}")


english_parser = needs("spacy", "en_core_web_sm", how="python -m spacy download en_core_web_sm")
training = needs("sklearn", "gensim", how='pip install ".[train]"')
