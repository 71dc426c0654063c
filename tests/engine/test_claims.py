import json
import shutil

from tests.bundled import COURSE, TEMPLATES
from tests.engine.command import whiteboard
from whiteboard_tui.claims.checker import check_claims
from whiteboard_tui.claims.claim import Claim

EXIT_1 = {"hook": "command", "exit_code": 1}


async def test_each_kind_of_wrong_claim_is_told_apart_from_a_true_one(engine):
    claims = {
        "true": Claim(set=EXIT_1, expect={"refunded": 2000, "violations": ">0", "stopped": []}),
        "false": Claim(set=EXIT_1, expect={"refunded": 0}),
        "no such fact": Claim(set=EXIT_1, expect={"refund": 0}),
        "no such toggle": Claim(set={"exit": 1}, expect={"refunded": 0}),
        "script as proof": Claim(set=EXIT_1, expect={"reply": "Done"}),
    }
    found = {
        result.place: " ".join(result.problems)
        for result in await check_claims(engine, TEMPLATES, [*claims.items()])
    }
    assert found["true"] == ""
    assert found["false"] == "refunded is 2000, not 0.0"
    assert "Did you mean 'refunded'" in found["no such fact"]
    assert "no refund-limit toggle 'exit'" in found["no such toggle"]
    assert 'by = "script"' in found["script as proof"]


def test_a_false_claim_in_a_lesson_fails_verify(tmp_path):
    for folder in ("whiteboard_tui", "lessons", "quizzes", "sandbox"):
        shutil.copytree(COURSE.root / folder, tmp_path / folder)
    scene = next(tmp_path.glob("lessons/01-*/01-*.toml"))
    scene.write_text(scene.read_text("utf-8").replace("refunded = 2000", "refunded = 7"), "utf-8")
    done = whiteboard("verify", "--only", scene.stem, "--json", cwd=tmp_path)
    report = json.loads(done.stdout)
    assert done.returncode == 1
    assert report["failed"] >= 1
    assert "refunded is 2000, not 7" in report["failures"][0]
