"""The papers' human evaluations: make a blind study from a memory, and read its answers."""
