"""The story: its screens, and the widgets that draw a scene."""
