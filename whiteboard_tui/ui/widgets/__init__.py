"""Widgets and base screens that the features share."""
