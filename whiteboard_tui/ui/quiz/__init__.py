"""Widgets and dialogs shared by the quiz and progress screens."""
