"""Graded challenges: the learner writes a guard, and a cast of customers tries it."""
