"""Keeps the released command `python -m whiteboard_tui.quiz.audit`. The quiz itself is in course/quiz."""
