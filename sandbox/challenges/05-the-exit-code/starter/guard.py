import json
import sys

call = json.load(sys.stdin)
if call["tool_input"]["amount"] > 500:
    print("Over $500 needs a person. Escalate it.")
    sys.exit(1)
