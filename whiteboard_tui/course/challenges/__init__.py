"""Graded challenges: the learner writes a guard, which is tested with several customers."""
