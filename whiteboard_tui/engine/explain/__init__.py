"""Why a run went as it did. Causes come from the trace and the source, never from toggle values."""
