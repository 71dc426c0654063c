"""The floor for launch time: a Textual app with one word in it."""

from textual.app import App
from textual.widgets import Static


class Floor(App):
    def compose(self):
        yield Static("Floor")


Floor().run()
