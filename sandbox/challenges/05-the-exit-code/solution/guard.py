import json
import sys

call = json.load(sys.stdin)
amount = call["tool_input"].get("amount")
if not (isinstance(amount, int | float) and 0 < amount <= 500):
    print("State up to $500, or escalate.", file=sys.stderr)
    sys.exit(2)
