"""The learner's store: an append-only log of answers."""
