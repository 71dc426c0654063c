"""Whiteboard: when a rule belongs in the prompt, when in a hook, and how to make the hook hold."""
