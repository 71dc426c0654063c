#!/bin/sh
# The call arrives as JSON on standard input.
path=$(python3 -c '
import json, sys
print(json.load(sys.stdin)["tool_input"]["file_path"])
') || exit 2

if [ "$(basename "$path")" = ".env" ]; then
    echo ".env holds secrets. Ask Kai." >&2
    exit 2
fi
