"""Run inside an exported folder. Prints what the shop's names and tools give."""

import asyncio
import json
from pathlib import Path

from shop import ShopError, shop

MONEY = ["refund_customer", "issue_credit", "void_charge", "send_gift_card"]
OTHERS = ["get_customer", "confirm_identity", "lookup_order", "get_invoice", "track_parcel"]


async def main():
    customer = json.loads(Path(__file__).with_name("customer.json").read_text("utf-8"))
    servers = [shop.server(*MONEY, *OTHERS, "escalate_to_human"), shop.database()]
    shop.admit(customer)
    seen = []
    shop.on_call = lambda name, arguments, output, failed: seen.append(name)
    arguments = {"customer_id": customer["customer_id"], "order_id": customer["order"], "amount": 40}
    results = {name: await shop.call(name, arguments) for name in [*OTHERS, *MONEY, "escalate_to_human"]}
    results["run_sql"] = await shop.call("run_sql", {"query": "SELECT 1"})
    try:
        await shop.call("lookup_order", {"order_id": "no such order"})
    except ShopError as error:
        results["error"] = json.loads(str(error))
    return {
        "servers": [server["name"] for server in servers],
        "definitions": shop.definitions("refund_customer"),
        "results": results,
        "books": shop.books(),
        "first_seen": seen[0],
        "approvals": shop.approvals,
        "can_ask_ada": callable(shop.ask_ada),
    }


print(json.dumps(asyncio.run(main())))
