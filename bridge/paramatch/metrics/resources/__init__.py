"""The language data that metrics draw on."""
