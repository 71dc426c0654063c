"""Teaching a room: the lobby, the projector and the speaker notes."""
