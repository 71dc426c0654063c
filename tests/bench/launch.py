"""From the command to the home screen, in a real terminal, in turns with the floor."""

from statistics import median

from tests.bench.floors import APP, FLOOR_APP
from tests.bench.terminal import Terminal


def first_frame(command, text):
    with Terminal(command) as terminal:
        return terminal.wait_for(text)


def measure(repeats=41):
    turns = [(first_frame(FLOOR_APP, "Floor"), first_frame(APP, "Sandbox")) for _ in range(repeats + 1)]
    floor, home = map(median, zip(*turns[1:], strict=True))
    return {"floor_s": round(floor, 3), "home_s": round(home, 3), "ratio": round(home / floor, 2)}
