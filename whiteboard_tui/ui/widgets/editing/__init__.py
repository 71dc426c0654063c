"""Editing source files, in the app or in an external editor."""
