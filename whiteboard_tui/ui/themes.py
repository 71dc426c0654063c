"""The three themes. Every color that carries text has a contrast of 4.5 or more on its background."""

from textual.theme import Theme


def _theme(
    name: str, *, dark: bool, muted: str, line: str, characters: dict[str, str], **colors: str
) -> Theme:
    tones = ("primary", "secondary", "accent", "success", "warning", "error")
    background, foreground, primary = colors["background"], colors["foreground"], colors["primary"]
    return Theme(
        name=name,
        dark=dark,
        primary=primary,
        secondary=colors["secondary"],
        accent=colors["accent"],
        success=colors["success"],
        warning=colors["warning"],
        error=colors["error"],
        foreground=foreground,
        background=background,
        surface=colors["surface"],
        panel=colors["panel"],
        variables={
            **characters,
            **{f"text-{tone}": colors[tone] for tone in tones},
            "text": foreground,
            "text-muted": muted,
            "line": line,
            "border": primary,
            "border-blurred": line,
            "block-cursor-background": primary,
            "block-cursor-foreground": background,
            "block-cursor-blurred-background": colors["panel"],
            "button-color-foreground": background,
            "scrollbar": line,
            "scrollbar-hover": muted,
            "scrollbar-active": primary,
            "scrollbar-background": background,
            "scrollbar-background-hover": background,
            "scrollbar-background-active": background,
            "scrollbar-corner-color": background,
        },
    )


DARK = _theme(
    "dark",
    dark=True,
    background="#14181f",
    surface="#1b212b",
    panel="#262e3b",
    foreground="#e2e6ec",
    muted="#97a2b3",
    line="#3f4a5c",
    primary="#72b4ff",
    secondary="#5fd0c5",
    accent="#f2b866",
    success="#74d392",
    warning="#f2c55c",
    error="#ff8585",
    characters={"blob": "#5fd0c5", "ada": "#d9a3f5", "kai": "#f2b866", "customer": "#9dc1f2"},
)

LIGHT = _theme(
    "light",
    dark=False,
    background="#fcfbf8",
    surface="#f3f1eb",
    panel="#e8e6df",
    foreground="#1f2530",
    muted="#586173",
    line="#b4b8c0",
    primary="#1659b8",
    secondary="#076b65",
    accent="#8f4e00",
    success="#146c34",
    warning="#7f5700",
    error="#b81f2b",
    characters={"blob": "#076b65", "ada": "#7d35a8", "kai": "#8f4e00", "customer": "#2b5797"},
)

HIGH_CONTRAST = _theme(
    "high-contrast",
    dark=True,
    background="#000000",
    surface="#000000",
    panel="#262626",
    foreground="#ffffff",
    muted="#d6d6d6",
    line="#b0b0b0",
    primary="#ffe600",
    secondary="#00f0f0",
    accent="#ffc266",
    success="#4dff88",
    warning="#ffe600",
    error="#ff9494",
    characters={"blob": "#00f0f0", "ada": "#ffadff", "kai": "#ffc266", "customer": "#b3d4ff"},
)

THEMES = {theme.name: theme for theme in (DARK, LIGHT, HIGH_CONTRAST)}


def next_theme(name: str) -> str:
    names = list(THEMES)
    return names[(names.index(name) + 1) % len(names)]
