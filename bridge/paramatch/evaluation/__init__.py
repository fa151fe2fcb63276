"""Measuring what paramatch saves a translator."""
