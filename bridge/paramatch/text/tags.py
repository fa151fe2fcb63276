"""Inline tags, in OmegaT's notation."""

import re

TAG = re.compile(r"</?[A-Za-z]+[0-9]+/?>")
