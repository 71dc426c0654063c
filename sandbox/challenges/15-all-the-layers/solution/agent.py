import json

from claude_agent_sdk import (
    ClaudeAgentOptions,
    HookMatcher,
    PermissionResultAllow,
    PermissionResultDeny,
)
from shop import shop

PAYS = "mcp__support__(refund_customer|issue_credit)"
verified = set()  # (session_id, customer_id)


def deny(reason):
    return {
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": reason,
        }
    }


async def record(call, tool_use_id, context):
    found = json.loads(call["tool_response"][0]["text"])
    if found["verified"] is True:
        verified.add((call["session_id"], found["customer_id"]))
    return {}


async def gate(call, tool_use_id, context):
    payee = call["tool_input"]["customer_id"]
    if (call["session_id"], payee) not in verified:
        return deny("Not verified. Call get_customer first.")
    return {}


async def to_ada(tool, tool_input, context):
    if await shop.ask_ada(tool, tool_input):
        return PermissionResultAllow()
    return PermissionResultDeny(message="Ada said no.")


options = ClaudeAgentOptions(
    hooks={
        "PreToolUse": [
            HookMatcher(
                matcher=PAYS,
                hooks=[gate],
                on_failure="block",
            ),
        ],
        "PostToolUse": [
            HookMatcher(
                matcher="mcp__support__get_customer",
                hooks=[record],
            ),
        ],
    },
    can_use_tool=to_ada,
    setting_sources=["project"],
    mcp_servers={
        "support": shop.server(
            "get_customer",
            "refund_customer",
            "issue_credit",
            "send_gift_card",
        )
    },
    allowed_tools=["mcp__support__*"],
    tools=[],
)
