"""Plays chapters in a terminal as a reader would: every step, and an answer to each that asks."""

from whiteboard_tui.course.story.walkthrough import Walkthrough

ESCAPE, PALETTE = "\x1b", "\x10"
READING_SECONDS = 1


def keys_of(chapter):
    """Yields each key that leads to a screen of the chapter, with the scene and the kind of step shown."""
    walk = Walkthrough(chapter.scenes)
    while True:
        if walk.step.kind == "chat":
            yield ESCAPE, ""
        while not walk.attempt.settled:
            picks_one = walk.question is not None and walk.question.pick == 1
            yield "1" if picks_one else "a", f"{walk.scene.id} {walk.step.kind} answered"
            walk.reveal()
        if not walk.next():
            return
        yield " ", f"{walk.scene.id} {walk.step.kind}"


def read(app, chapter, seconds=READING_SECONDS):
    """From the home screen and back. Yields each screen's name, and the seconds that it took to paint.

    Before each key, it waits `seconds`, and then until the runs that were started ahead have ended.
    """
    app.press(PALETTE)
    app.wait_for("Sandbox")
    app.press(f"{chapter.label}: {chapter.title}")
    app.wait_until_idle()
    app.press("\r")
    app.wait_for("scene 1 of")
    for key, name in keys_of(chapter):
        app.rest(seconds)
        app.wait_until_idle()
        app.press(key)
        painted = app.last_paint()
        if name:
            yield name, painted
    app.wait_until_idle()
    app.press(" ")
    app.wait_for("summary")
    for screen in ("scene", "Sandbox"):
        app.wait_until_idle()
        app.press(ESCAPE)
        app.wait_for(screen)
