"""What a therapist does in the studio to make a movement."""

from pathlib import Path

from browser import violations
from playwright.sync_api import expect
from studio import Studio

ASKING = """State "Wait" { when (ChildPresent) { StartSession(); NextState = "Ask"; } }
State "Ask" {
    DemonstrateAnimatedPose("%s");
    when (Time == WaitTime) { EndTrial(); }
    when (TrialOutcome != null || !ChildPresent) { EndSession(); }
}
"""
# A draft as the release before movements stored it, with Max's left arm out.
OLD_DRAFT = """{"format": 1, "id": "1-2", "name": "old", "source": "", "bookmarks": [], "changed": 1, "filesChanged": 0,
    "sketch": {"name": "signpost", "description": "I point.", "command": "Point!", "matters": null, "room": 1,
        "stance": {"trunk": [0, 0, 0, 1], "head": [0, 0, 0, 1], "lift": 0,
            "arms": [[[1, 0, 0], [1, 0, 0], [1, 0, 0]], [[0, -1, 0], [0, -1, 0], [0, -1, 0]]],
            "legs": [[[0, -1, 0], [0, -1, 0]], [[0, -1, 0], [0, -1, 0]]]}}}"""


def file_text(studio: Studio, name: str) -> str:
    return str(studio.page.evaluate("name => new TextDecoder().decode(playwall.files.get(name))", name))


def add(studio: Studio, name: str) -> None:
    for field, text in {"name": name, "description": "I am moving.", "command": "Move!"}.items():
        studio.page.locator(f"input[name={field}]").fill(text)
    studio.click("Add to the game")
    studio.sees("#remark", "It is in the game")


def replace(studio: Studio, warning: str) -> None:
    studio.click("Add to the game")
    studio.sees("dialog", warning)
    studio.click("Replace it")
    studio.sees("#remark", "It is in the game")


def sees_max_move(studio: Studio) -> None:
    front = studio.page.get_by_role("group", name="From the front").locator("canvas")
    pictures: set[str] = set()

    def has_moved() -> bool:
        pictures.add(front.evaluate("canvas => canvas.toDataURL()"))
        return len(pictures) >= 4

    studio.wait_until(lambda: "Max to move", has_moved)


def is_accessible(studio: Studio) -> None:
    assert not studio.complaints, studio.complaints
    assert not (found := violations(studio.page)), found
    # The checker itself does things that the page's policy forbids.
    studio.complaints.clear()


def drawn_movement(studio: Studio) -> None:
    """Leaves a game that asks for a movement of its own in stick/."""
    page = studio.page
    studio.tab("Postures")
    page.get_by_label("It goes to and fro").check()
    studio.click("Add to the game")
    studio.sees("dialog", "so that the two ends differ")
    studio.click("Close")
    studio.drag("Right elbow", -60, 28)
    studio.drag("Right wrist", 25, 60)
    page.get_by_label("Drag the start").check()
    studio.drag("Right elbow", -60, 28)
    studio.drag("Right wrist", 25, -60)
    page.get_by_label("Each way takes").fill("0.9")
    page.get_by_label("To be made").fill("3")
    for how, verdict in {
        "as Max does it": "correct",
        "⅕ of the size": "missed",
        "held still": "missed",
    }.items():
        expect(page.locator("figcaption", has_text=how)).to_contain_text(verdict)
    is_accessible(studio)
    page.get_by_label("Watch Max").check()
    sees_max_move(studio)
    add(studio, "Signal")
    text = file_text(studio, "signal.ron")
    assert "beat_s: 0.9," in text and "strokes: 6," in text, text

    # The sketch outlasts its tab, and the file opens whole.
    studio.write(ASKING % "signal")
    page.wait_for_function("() => playwall.game.files.length")
    again = Studio(page.context, Path("studio.html"))
    page.close()
    again.tab("Postures")
    expect(again.page.get_by_label("Each way takes")).to_have_value("0.9")
    again.page.get_by_label("Start from").select_option("")
    expect(again.page.get_by_label("Each way takes")).to_be_hidden()
    again.page.get_by_label("Start from").select_option("signal")
    expect(again.page.get_by_label("To be made")).to_have_value("3")
    expect(again.page.get_by_label("From strict to generous")).to_have_value("1")
    replace(again, "Only what you have changed")
    assert file_text(again, "signal.ron") == text
    again.save(Path("stick"))
    assert not again.complaints, again.complaints


def written_movement(studio: Studio) -> None:
    """Edits swing.ron, which was written by hand. Then opens a draft of an earlier release."""
    page = studio.page
    written = Path("swing.ron").read_text()
    studio.choose("Open a file", Path("swing.ron"))
    studio.tab("Postures")
    page.get_by_label("Start from").select_option("swing")
    page.get_by_label("Each way takes").fill("1.2")
    page.locator("input[name=command]").fill("Swing it!")
    replace(studio, "Only what you have changed")
    changes = {"beat_s: 0.5": "beat_s: 1.2", "slowest_s: 1.6": "slowest_s: 3", "Swing your arm!": "Swing it!"}
    for old, new in changes.items():
        written = written.replace(old, new)
    assert file_text(studio, "swing.ron") == written, file_text(studio, "swing.ron")

    page.get_by_label("Start from").select_option("")
    page.get_by_label("Start from").select_option("swing")
    studio.drag("Left elbow", 0, 30)
    studio.sees("#loss", "will be left out: start_checks")
    replace(studio, "will be left out: start_checks")
    redrawn = file_text(studio, "swing.ron")
    assert "by_name_only: true" in redrawn and "beat_s: 1.2" in redrawn and "start_checks" not in redrawn, (
        redrawn
    )

    page.evaluate("draft => localStorage.setItem('playwall.game.1-2', draft)", OLD_DRAFT)
    studio.click("My games")
    page.get_by_role("button", name="old").first.click()
    expect(page.locator("input[name=name]")).to_have_value("signpost")
    expect(page.get_by_label("It goes to and fro")).not_to_be_checked()
    studio.click("Add to the game")
    studio.sees("#remark", "It is in the game")
    assert "upper: (out: 1.00)" in file_text(studio, "signpost.ron")


def recorded_movement(studio: Studio) -> None:
    """Leaves a game in stick/ with a movement from session.zip, and one from take.csv."""
    page = studio.page
    studio.tab("Postures")
    for name, remedy in {
        "film.mp4": "export it as an MP4",
        "notes.csv": "no header that names joints",
    }.items():
        studio.click("Start from a clip")
        studio.choose("Choose a file", Path(name))
        studio.sees("dialog", remedy)
        studio.click("Close")

    studio.click("Start from a clip")
    studio.choose("Choose a file", Path("session.zip"))
    page.get_by_label("Its password").fill("four plain words")
    studio.press("Enter")
    studio.sees("#finding", "goes there and back")
    offered = page.get_by_role("slider", name="From", exact=True).input_value()
    assert 19 < float(offered) < 25, offered
    is_accessible(studio)

    def choose_stretch(start: str, end: str) -> None:
        page.get_by_role("slider", name="From", exact=True).fill(start)
        page.get_by_role("slider", name="To", exact=True).fill(end)

    choose_stretch("1", "4")
    studio.sees("#finding", "only standing at ease")
    choose_stretch("5", "13")
    studio.sees("#finding", "holds a posture")
    choose_stretch("19", "30")
    studio.click("Use this stretch")
    expect(page.get_by_label("Each way takes")).to_have_value("0.7")
    sees_max_move(studio)
    add(studio, "From the wall")

    studio.click("Start from a clip")
    studio.choose("Choose a file", Path("take.csv"))
    studio.click("Use this stretch")
    expect(page.get_by_label("Each way takes")).to_have_value("1")
    studio.sees("#remark", '"from-the-wall"')
    add(studio, "From a file")
    studio.write(ASKING % "from-the-wall")
    studio.save(Path("stick"))
