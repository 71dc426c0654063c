"""The widgets of the projector and its lobby."""
