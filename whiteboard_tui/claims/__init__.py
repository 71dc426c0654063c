"""A setup with an expected outcome, and its checker."""
