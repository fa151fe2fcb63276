"""Paraphrase tables, and the guards that keep their mistakes out of matches."""
