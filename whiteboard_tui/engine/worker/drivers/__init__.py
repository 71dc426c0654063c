"""What holds a conversation: the Agent SDK, a Messages API dispatcher, or the SDK in a dry run."""
