"""Sends the messages in turns.json to a real model, with the options or the loop in agent.py."""

import asyncio
import json
from dataclasses import replace
from pathlib import Path

import agent
from anthropic import AsyncAnthropic
from claude_agent_sdk import ResultMessage, query

HERE = Path(__file__).resolve().parent
CONFIG = HERE / "home" / ".claude"


async def main() -> None:
    lab = json.loads((HERE / "turns.json").read_text(encoding="utf-8"))
    if hasattr(agent, "converse"):
        print(await agent.converse(AsyncAnthropic(), lab["turns"][0]["user"]))
        return
    CONFIG.mkdir(parents=True, exist_ok=True)
    if (personal := CONFIG.with_name(".claude.json")).exists():
        text = personal.read_text(encoding="utf-8").replace("{project}", HERE.as_posix())
        (CONFIG / ".claude.json").write_text(text, encoding="utf-8")
    sessions = []
    for turn in lab["turns"]:
        for name, text in turn["write"].items():
            (path := HERE / name.replace("~/", "home/")).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        if not sessions or turn["session"] != "same":
            own = getattr(agent, turn["options"])
        own = replace(own, permission_mode=turn["mode"] or own.permission_mode or "default")
        options = replace(
            own,
            tools=own.tools if isinstance(own.tools, list) else lab["tools"],
            cwd=HERE / (own.cwd or ""),
            env={**own.env, "CLAUDE_CONFIG_DIR": str(CONFIG)},
            resume=sessions[turn["of_turn"] - 1] if sessions and turn["session"] != "fresh" else None,
            fork_session=turn["session"] == "fork",
        )
        print(f"You: {turn['user']}")
        async for message in query(prompt=turn["user"], options=options):
            if isinstance(message, ResultMessage):
                sessions.append(message.session_id)
                print(f"Blob ({message.subtype}): {message.structured_output or message.result}")


if __name__ == "__main__":
    asyncio.run(main())
