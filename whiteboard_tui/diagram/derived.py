"""The diagram for a run that no author drew: the way of its one telling call, or its crowd."""

from whiteboard_tui.diagram.call_lights import quoted
from whiteboard_tui.diagram.model import MAX_BOXES, Diagram, Node
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.workspace.outcome import WorkspaceOutcome

GAP = "the gap"


def _markers(outcome: WorkspaceOutcome) -> Diagram:
    markers = list(outcome.setup.markers.items())[: MAX_BOXES - 1]
    nodes = [
        Node(id=name, label=quoted(marker.label, 30), fact=f"sent:{name}", row=row)
        for row, (name, marker) in enumerate(markers)
    ]
    nodes.append(Node(id="the model", label="Blob", fact="goal", row=len(nodes)))
    return Diagram(
        title="What reached the model", alt="Each marked text, lit if it was sent.", node=tuple(nodes)
    )


def diagram_of(outcome: BaseOutcome) -> Diagram:
    if isinstance(outcome, WorkspaceOutcome):
        return _markers(outcome)
    if (count := len(outcome.setup.conversations)) > 1:
        crowd = Node(id="crowd", label=f"{count:,} customers", fact="crowd", faces=count)
        alt = "A face for each customer. Those who got past the rules are marked."
        return Diagram(title="The crowd", alt=alt, layout="crowd", node=(crowd,))
    call = (outcome.verdict.call or next(reversed(outcome.calls), None)) if outcome.finished else None
    nodes = [Node(id="model", label="Blob", detail="proposes", fact="model")]
    if outcome.setup.driver == "dispatcher":
        nodes.append(Node(id="hook", label="your gate", detail="in the dispatcher", fact="hook", group=GAP))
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
