from tests.quiz.exam_bank import EXAM_COURSE, exam_course
from tests.ui.helpers import SMALL, open_app, press
from whiteboard_tui.course.course import Course
from whiteboard_tui.progress.practice import Practice


async def test_the_exam_opens_each_scenario_with_its_brief_and_resumes():
    async with open_app("quiz", size=SMALL, course=EXAM_COURSE) as pilot:
        assert "Full mock exam" in await press(pilot)
        await press(pilot, "7")
        assert "Questions 1 to" in await press(pilot, "enter")
        assert "1 of 60" in await press(pilot, "enter")
        questions = pilot.app.screen.mock.state.questions
        assert "are set here" not in await press(pilot, "right")
        assert "Questions 1 to" in await press(pilot, "v")
        await press(pilot, "v")
        second = next(n for n, question in enumerate(questions) if question.scenario != questions[0].scenario)
        await pilot.app.screen.go(second)
        assert f"Questions {second + 1} to" in await press(pilot)
        await press(pilot, "escape")
        assert "unfinished: 0 of 60" in await press(pilot, "escape")
        await press(pilot, "7")
        assert f"{second + 1} of 60" in await press(pilot, "enter")


async def test_the_report_is_by_domain_and_a_miss_leads_to_its_twin_and_its_lab(monkeypatch):
    opened = []
    for module in ("screen", "report"):
        monkeypatch.setattr(f"whiteboard_tui.ui.quiz.{module}.lab_scenes", lambda course, task: ["a scene"])
    monkeypatch.setattr("whiteboard_tui.ui.quiz.screen.open_lab", lambda app, task: opened.append(task))
    async with open_app("quiz", course=exam_course(), practice=Practice("exam", seed=1)) as pilot:
        for key in ("enter", "enter", "g", "home"):
            await press(pilot, key)
        shown = await press(pilot, "enter")
        assert "By domain" in shown and "0/16" in shown and "By task" in shown
        questions = pilot.app.screen.round.questions
        first = pilot.app.screen.query(".miss").first()
        first.scroll_visible(animate=False)
        await press(pilot)
        await pilot.click(first, offset=(4, first.size.height - 1))
        position = next(n for n, question in enumerate(questions) if question.twin)
        await pilot.app.screen.go(position)
        assert pilot.app.screen.query("TwinComparison")
        lines = (await press(pilot, "g", "v")).splitlines()
        assert any("This question" in line and "Its twin" in line for line in lines)
        assert opened == [questions[0].task, questions[position].task]


async def test_the_map_has_the_tasks_and_keeps_the_traps():
    async with open_app("progress", size=SMALL, course=EXAM_COURSE) as pilot:
        shown = await press(pilot)
        assert "30 unseen" in shown and "27% of the exam" in shown
        assert "48 unseen" in await press(pilot, "v")
        await press(pilot, "v", "down", "enter")
        assert {question.task for question in pilot.app.screen.round.questions} == {"1.2"}


async def test_the_home_screen_and_the_quiz_menu_do_not_read_the_exam_questions():
    course = Course()
    async with open_app(course=course) as pilot:
        await press(pilot, "3")
    assert "exam_questions" not in vars(course)
