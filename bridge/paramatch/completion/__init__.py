"""Predicts how a translation goes on, while it is typed."""

from paramatch.completion.sessions import Completion, complete

__all__ = ["Completion", "complete"]
