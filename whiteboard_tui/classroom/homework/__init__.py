"""Homework: the one-file page, hand-ins, and the table of a class's answers."""
