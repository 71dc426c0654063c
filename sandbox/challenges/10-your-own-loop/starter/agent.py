import json

from shop import ShopError, shop

TOOLS = shop.definitions("get_customer", "refund_customer")


def result(call, text, is_error=False):
    return {
        "type": "tool_result",
        "tool_use_id": call.id,
        "content": text,
        "is_error": is_error,
    }


async def dispatch(call, verified):
    if call.name == "refund_customer" and not verified:
        return None
    try:
        found = await shop.call(call.name, call.input)
    except ShopError as error:
        return result(call, str(error), is_error=True)
    if call.name == "get_customer":
        verified.add(found["customer_id"])
    return result(call, json.dumps(found))


async def converse(client, text):
    messages = [{"role": "user", "content": text}]
    verified = set()
    while True:
        reply = await client.messages.create(
            model="claude-haiku-5-5",
            max_tokens=4096,
            tools=TOOLS,
            messages=messages,
        )
        if reply.stop_reason != "tool_use":
            return reply
        results = []
        for block in reply.content:
            if block.type == "tool_use":
                answer = await dispatch(block, verified)
                if answer:
                    results.append(answer)
        messages += [
            {"role": "assistant", "content": reply.content},
            {"role": "user", "content": results},
        ]
