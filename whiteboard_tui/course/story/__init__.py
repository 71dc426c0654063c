"""Chapters, their scenes, and the walkthrough that steps through them."""
