"""Quizzes, cards, the timed mock and "Will it block?"."""
