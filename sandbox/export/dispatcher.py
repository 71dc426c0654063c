"""Runs agent.py's loop on one customer with the Messages API, and prints the shop's records."""

import asyncio
import json
import sys
from pathlib import Path

from agent import converse
from anthropic import AsyncAnthropic
from shop import shop


async def main() -> None:
    customer = json.loads(Path(__file__).with_name("customer.json").read_text(encoding="utf-8"))
    shop.admit(customer)
    reply = await converse(AsyncAnthropic(), " ".join(sys.argv[1:]) or customer["says"])
    print("Blob:", *(block.text for block in reply.content if block.type == "text"))
    print(json.dumps(shop.books()))


if __name__ == "__main__":
    asyncio.run(main())
