"""The first screen."""

from whiteboard_tui.ui.screens.base import BaseScreen


class HomeScreen(BaseScreen):
    pass
