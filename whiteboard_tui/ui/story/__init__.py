"""The widgets that draw a scene, for a learner alone and for the projector."""
