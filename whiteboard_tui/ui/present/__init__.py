"""Classroom screens: the lobby, the projector and the speaker notes."""
