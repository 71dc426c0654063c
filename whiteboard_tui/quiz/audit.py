"""`python -m whiteboard_tui.quiz.audit`: the bank's figures and problems."""

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.audit import main

if __name__ == "__main__":
    raise SystemExit(main(Course()))
