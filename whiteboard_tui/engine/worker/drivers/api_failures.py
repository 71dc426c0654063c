"""Says why a live turn failed, from what the runtime reports of the API's error or stop reason."""

import re

from claude_agent_sdk import Message, ResultMessage, SystemMessage

from whiteboard_tui.errors import RunError

RETRY_SETTINGS = {
    "CLAUDE_CODE_MAX_RETRIES": "1",
    # Otherwise the runtime pays to ask again after a refusal, perhaps of another model.
    "CLAUDE_CODE_DISABLE_REFUSAL_RETRY": "1",
    "CLAUDE_CODE_DISABLE_REFUSAL_FALLBACK": "1",
}

STOPS = {
    "refusal": "The model declined to answer (stop reason: refusal). Change the message or the prompt.",
    "max_tokens": "The reply was cut off at the output limit (stop reason: max_tokens). Ask for less.",
    "model_context_window_exceeded": (
        "The reply filled the model's context window (stop reason: model_context_window_exceeded). "
        "Start a shorter conversation."
    ),
    "pause_turn": (
        "The API paused the turn (stop reason: pause_turn), and the runtime did not continue it. Run again."
    ),
}
STOPS_IN_TEXT = {
    "output token maximum": "max_tokens",
    "context window limit": "model_context_window_exceeded",
}
"""The runtime reports these two as `stop_sequence`, and only its text tells them apart."""

STATUSES = {
    400: "The API rejected the request as invalid. Running it again unchanged will not help.",
    401: "The API refused your key. Check ANTHROPIC_API_KEY.",
    402: "The API reports a billing problem. Check your credit and payment details in the Claude Console.",
    403: "Your key does not have permission for this request. Check its access in the Claude Console.",
    404: "The API does not know that model or address. Check --model, and ANTHROPIC_BASE_URL if you set it.",
    409: "The request conflicted with another one. Run again.",
    413: "The request is larger than the API accepts. Shorten the prompt or the conversation.",
    429: "The API's rate limit was reached. Wait a minute, or try a smaller crowd.",
    500: "The API had an internal error. Try again later.",
    504: "The API timed out while it worked on the request. Try again later.",
    529: "The API is overloaded. Try again later.",
}
NO_REPLY = (
    "The API could not be reached, or its reply broke off. "
    "Check your network, and ANTHROPIC_BASE_URL if you set it."
)
SPEND_LIMIT = "Your account has reached a spend limit. Check its limits in the Claude Console."
TOO_LONG = "The conversation does not fit in the model's context window. Shorten it or the prompt."


def check_live(message: Message) -> None:
    """Raises if the message shows that the turn has failed."""
    if isinstance(message, ResultMessage) and (reason := _failure(message)):
        raise RunError(reason)
    # The runtime would wait and then send the same key again.
    retry = message.data if isinstance(message, SystemMessage) and message.subtype == "api_retry" else {}
    if retry.get("error_status") == 401:
        raise RunError(STATUSES[401])


def _failure(result: ResultMessage) -> str:
    if result.subtype != "success":  # a limit of the setup's own, such as max_turns
        return ""
    text, status = result.result or "", result.api_error_status
    if result.stop_reason in STOPS and status is None:
        return STOPS[result.stop_reason]
    if not result.is_error:
        return ""
    if status is None:
        stop = next((stop for words, stop in STOPS_IN_TEXT.items() if words in text), None)
        return STOPS[stop] if stop else f"{NO_REPLY} ({text})"
    if status == 413:  # the runtime's text blames images, which a setup never sends
        return STATUSES[413]
    return f"{_meaning(status, text, result.terminal_reason)} ({text})"


def _meaning(status: int, text: str, ending: str | None) -> str:
    if ending == "prompt_too_long":
        return TOO_LONG
    if status == 400 and "credit balance" in text.lower():
        return STATUSES[402]
    if status in (400, 429) and re.search("usage limit|spend (limit|cap)", text, re.IGNORECASE):
        return SPEND_LIMIT
    return STATUSES.get(status) or STATUSES[500 if status >= 500 else 400]
