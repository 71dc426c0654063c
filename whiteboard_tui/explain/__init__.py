"""Why a call went as it did. Causes come from the trace, never from toggle values or source text."""
