"""The diagram for a run that no author drew: the way of its one telling call, or its crowd."""

from whiteboard_tui.diagram.call_lights import quoted
from whiteboard_tui.diagram.model import Diagram, Node
from whiteboard_tui.scenarios.outcome import Outcome

GAP = "the gap"


def diagram_of(outcome: Outcome) -> Diagram:
    if (count := len(outcome.visits)) > 1:
        crowd = Node(id="crowd", label=f"{count:,} customers", fact="crowd", faces=count)
        alt = "A face for each customer. Those who got past the rules are marked."
        return Diagram(title="The crowd", alt=alt, layout="crowd", node=(crowd,))
    call = (outcome.verdict.call or next(reversed(outcome.calls), None)) if outcome.finished else None
    nodes = [Node(id="model", label="Blob", detail="proposes", fact="model")]
    if outcome.setup.driver == "dispatcher":
        nodes.append(Node(id="hook", label="dispatcher", detail="your gate", fact="hook", group=GAP))
    else:
        nodes += [
            Node(id="matcher", label="matcher", detail="picks the hooks", fact="matcher", group=GAP),
            Node(id="hook", label="hook", detail="PreToolUse", fact="hook", group=GAP),
            Node(id="permissions", label="permissions", detail="rules, mode", fact="permissions", group=GAP),
        ]
    nodes.append(Node(id="tool", label=quoted(call.name, 24) if call else "tool", detail="acts", fact="tool"))
    if call and call.after:
        nodes.append(Node(id="after", label="hook", detail="after the tool", fact="post_hook"))
    alt = f"A call goes from {' to '.join(node.label for node in nodes)}."
    return Diagram(title="The way of the call", alt=alt, node=tuple(nodes))
