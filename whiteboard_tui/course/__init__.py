"""Chapters, challenges and the walkthrough."""
