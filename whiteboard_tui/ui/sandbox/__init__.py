"""What the sandbox and crowd screens keep track of, apart from their widgets."""
