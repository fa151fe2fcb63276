"""A translation-memory engine that finds what you translated, even in other words."""

__version__ = "0.1.0"
