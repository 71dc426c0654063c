"""The floor for a story step: a Textual app in which any key repaints one widget that fills the screen."""

from textual.app import App
from textual.widgets import Static


class Floor(App):
    CSS = "Static { height: 100%; }"
    keys = 0

    def compose(self):
        yield Static("Floor")

    def on_key(self):
        self.keys += 1
        width, height = self.size
        rows = (f"key {self.keys} row {row} " * width for row in range(height))
        self.query_one(Static).update("\n".join(row[:width] for row in rows))


Floor().run()
