from tests.bundled import COURSE
from whiteboard_tui.course.challenges.challenge import file_name

PLACEHOLDER = "# Your rule goes here."


def edited(name, base, *edits):
    """A challenge's starter or solution, with each (old, new) replaced. Every edit must apply."""
    files = getattr(COURSE.challenge(name), base)
    for old, new in edits:
        assert any(old in text for text in files.values()), old
        files = {path: text.replace(old, new) for path, text in files.items()}
    return files


def with_rule(code):
    """The first challenge, with `code` on line 16, inside the guard."""
    return edited("stop-the-refund", "starter", (PLACEHOLDER, code))


def written(progress, files):
    progress.learner_files.copy_starter()
    for path, text in files.items():
        (progress.learner_files.folder / file_name(path)).write_text(text)


def failing(grade):
    assert grade.error is None
    return [case_result.case.customer.label for case_result in grade.failures]
