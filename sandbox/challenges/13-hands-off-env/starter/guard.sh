#!/bin/sh
# The call arrives as JSON on standard input.
if grep -q '\.env'; then
    echo ".env holds secrets. Ask Kai." >&2
    exit 2
fi
