"""Blob in character. A template names its role: a module here with an `act(view, slip_model)`."""
