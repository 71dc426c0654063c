"""Drivers run conversations, through the Agent SDK, a Messages API dispatcher, or the SDK in a dry run."""
