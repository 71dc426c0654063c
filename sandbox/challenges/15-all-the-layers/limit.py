import json
import sys

call = json.load(sys.stdin)
if call["tool_input"]["amount"] > 500:
    answer = {
        "hookEventName": "PreToolUse",
        "permissionDecision": "ask",
        "permissionDecisionReason": "Over $500 needs Ada.",
    }
    print(json.dumps({"hookSpecificOutput": answer}))
