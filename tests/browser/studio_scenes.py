"""Uses the studio in a browser, from a file and offline. The folder holds studio.html and whatever the scene needs.

Usage: studio_scenes.py SCENE
"""

import json
import sys
from pathlib import Path

from browser import launch
from group_scenes import group
from keeping_scenes import nothing_lost
from movement_scenes import drawn_movement, recorded_movement, written_movement
from picture_scenes import chosen_pictures
from playwright.sync_api import expect, sync_playwright
from studio import Studio
from task_scenes import photo_task
from webcam_scenes import drawn_child
from world_scenes import matrix_and_plan, new_task, round_trips

PAGE = Path("studio.html")


def first_game(studio: Studio) -> None:
    """Leaves a game with a posture and a picture of its own in stick/."""
    page = studio.page
    studio.click("New")
    page.get_by_role("button", name="Mimesis").click()
    expect(page.get_by_label("Game", exact=True)).to_have_value("my-mimesis")
    template = studio.source()
    studio.select("Celebrate")
    studio.insert("Celebarte")
    studio.sees("#problems", "Did you mean")
    studio.click("Fix")
    assert studio.source() == template

    studio.tab("Postures")
    page.get_by_label("Move both sides").check()
    studio.drag("Left elbow", 60, 28)
    studio.drag("Left wrist", -25, 60)
    for name, text in {"name": "Strong arms", "description": "I am strong.", "command": "Be strong!"}.items():
        page.locator(f"input[name={name}]").fill(text)
    scores = page.locator("figcaption").all_inner_texts()
    assert "correct" in scores[0] and "missed" in scores[3] and "missed" in scores[-1], scores
    studio.click("Add to the game")
    studio.sees("#remark", "It is in the game")
    page.get_by_label("Pose a child against it").check()
    studio.sees("#verdict", "correct")
    studio.drag("Left elbow", -20, -70)
    studio.sees("#verdict", "missed")
    studio.select("ShufflePoses()")
    page.keyboard.type('UsePoses("stron')
    studio.sees(".cm-tooltip-autocomplete [aria-selected]", "strong-arms")
    page.locator(".cm-tooltip-autocomplete [aria-selected]").click()
    assert 'UsePoses("strong-arms");' in studio.source(), studio.source()
    studio.tab("Files")
    studio.choose("Add files", Path("Yes.PNG"))
    studio.sees(".files:visible >> nth=0", "yes.png")

    studio.tab("Try it")
    page.get_by_label("Speed").select_option("2")
    studio.click("Play", "Say “yes”")
    studio.sees("#values", "strong-arms, try 1")
    studio.click("Do the posture")
    studio.sees("#happenings", "Trial: strong-arms, try 1, matched")
    studio.sees("#happenings", 'because SpeechRecognized is "yes"')
    studio.sees("#caption", "The session is over")
    saved = studio.save(Path("stick"))

    # Another browser opens the file to the same game.
    assert page.context.browser
    other = Studio(page.context.browser.new_context(offline=True), PAGE)
    other.choose("Open a file", saved)
    expect(other.page.get_by_label("Game", exact=True)).to_have_value("my-mimesis")
    assert other.source() == studio.source()
    assert other.save(Path("again")).read_bytes() == saved.read_bytes()


def bottom_line(studio: Studio) -> None:
    """Types on the lowest line in view, so that a problem is listed while its completions are up."""
    page = studio.page
    studio.write('State "A" {\n' + "    MaxRests();\n" * 80 + "    EndSession();\n}\n")
    studio.is_sound()
    studio.press("Control+Home " + "ArrowDown " * 60 + "End Enter")
    page.keyboard.type('UsePoses("ar')
    studio.sees("#problems li", '"ar"')
    expect(page.locator(".cm-activeLine")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".cm-tooltip-autocomplete [aria-selected]")).to_be_in_viewport()


def cases(studio: Studio) -> None:
    """Prints the trace of each script in cases/, as the page's engine gives it."""
    trace = """files => playwall.engine.ask("trace", {files: files.map(([name, it]) => ({name, size: it.length}))},
        files.map(([, it]) => new Uint8Array(it)))"""
    for script in sorted(Path("cases").glob("*.acta")):
        files = [[str(path), list(path.read_bytes())] for path in (script, script.with_suffix(".inputs"))]
        print(json.dumps({"script": str(script)} | studio.page.evaluate(trace, files)))


def editing(studio: Studio) -> None:
    page = studio.page
    first = studio.source()
    studio.select("DemonstrateAnimatedPose")
    studio.sees(".help-line", "Max moves into the posture")
    page.locator(".acta-value", has_text="WaitTime").hover()
    studio.sees(".help", "The seconds that this child is given")
    studio.select("Goodbye")
    studio.press("Control+b F2")
    page.keyboard.type("wait\n")
    studio.sees("dialog", "is taken")
    page.get_by_label("New name").fill("<b>Fin 😀")
    studio.press("Enter")
    renamed = first.replace('"Goodbye"', '"<b>Fin 😀"')
    assert studio.source() == renamed

    studio.tab("Diagram")
    page.get_by_role("button", name="<b>Fin 😀").click()
    studio.sees(".cm-activeLine", 'State "<b>Fin')
    studio.press("Control+Shift+BracketLeft")
    expect(studio.script).not_to_contain_text("Thank you")
    studio.press("Control+j")
    studio.sees(".cm-activeLine", '"matched"')
    studio.sees(".box.here", "Ask")
    studio.press("End End")
    assert page.locator(".acta-partner").all_inner_texts() == ["{", "}"]
    page.keyboard.type("\nwhen(Time==3){Celebrate();}")
    studio.click("Tidy")
    assert "\n    when (Time == 3) { Celebrate(); }\n" in studio.source(), studio.source()

    studio.select('EndSession("left");')
    studio.press("Delete")
    studio.select("EndTrial();")
    studio.press("Delete")
    studio.tab("Proof")
    studio.sees(".card >> nth=0", "left waiting for ever")
    page.get_by_role("button", name="Watch it happen").first.click()
    studio.sees("#happenings", "Max: Can you do this?")

    # Each of these is a step of its own, and they are far more than an editor usually keeps.
    studio.script.focus()
    studio.press("Space ArrowLeft " * 260)
    page.keyboard.down("Control")
    studio.press("z " * 330)
    page.keyboard.up("Control")
    assert studio.source() == first


def keeping(studio: Studio) -> None:
    context = studio.page.context
    studio.choose("Open a file", Path("Spring Game.ACTA.txt"), Path("Yes.PNG"))
    studio.page.wait_for_function("() => playwall.game.files.length")
    assert studio.source() == "// Zoë\nState “A” { EndSession(); }"
    studio.choose("Open a file", Path("letter.docx"))
    studio.sees("dialog", "Word document")
    studio.click("Close")
    studio.script.focus()
    studio.press("Control+End Control+b")
    studio.page.keyboard.type(" // kept")
    studio.page.close()

    again = Studio(context, PAGE)
    assert again.source().endswith("// kept")
    assert again.page.evaluate("[...playwall.files.keys()]") == ["yes.png"]
    expect(again.page.locator(".bookmark")).to_have_count(1)
    twin = Studio(context, PAGE)
    twin.write("// from the other tab")
    expect(again.script).to_have_text("// from the other tab")
    again.click("My games")
    again.page.get_by_role("button", name="my-game").first.click()
    expect(again.script).to_contain_text("Can you do this?")

    context.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    Studio(context, PAGE).sees("#notices", "cannot keep your work")


def session(studio: Studio) -> None:
    """Prints the trials of the one in session.zip, as the page tells them."""
    studio.choose("Open a file", Path("session.zip"))
    for password in ("not the one", "four plain words"):
        studio.page.get_by_label("Its password").fill(password)
        studio.press("Enter")
    studio.page.get_by_label("Speed").select_option("16")
    expect(studio.page.locator(".acta-fired")).to_have_count(1)
    studio.sees("#caption", "The session is over")
    assert studio.source().startswith("// Mimesis")
    trials = studio.page.locator("#happenings").get_by_text("Trial: ")
    print(*reversed(trials.all_inner_texts()), sep="\n")


def painting(studio: Studio) -> None:
    """Clicks on the green of the yes bubble. Then plays in a browser that has no WebGL."""
    page = studio.page
    studio.write('when (SpeechRecognized == "yes") { Celebrate(); }\n' + studio.source())
    studio.is_sound()
    studio.tab("Try it")
    studio.click("Play")
    screen = page.get_by_role("img", name="Max and the child")
    find_green = """canvas => {
        const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const at = new Uint32Array(data.buffer).indexOf(0xff5cbb3f);
        return at < 0 ? null : {x: at % canvas.width, y: Math.floor(at / canvas.width)};
    }"""
    studio.wait_until(lambda: "the bubble to be painted", lambda: screen.evaluate(find_green) is not None)
    screen.click(position=screen.evaluate(find_green))
    studio.sees("#happenings", 'because SpeechRecognized is "yes"')

    page.context.add_init_script("""const get = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind) {
            return kind === "webgl2" ? null : get.call(this, kind);
        }""")
    plain = Studio(page.context, PAGE)
    plain.tab("Try it")
    expect(plain.page.locator(".screen").get_by_title("needs WebGL 2")).to_be_visible()
    plain.click("Play", "Say “yes”")
    plain.sees("#happenings", 'because SpeechRecognized is "yes"')
    assert not plain.complaints, plain.complaints


def main() -> None:
    scripts = (first_game, bottom_line, cases, editing, keeping, nothing_lost, session, painting)
    movements = (drawn_movement, written_movement, recorded_movement)
    pictures = (photo_task, chosen_pictures)
    others = (new_task, round_trips, matrix_and_plan, drawn_child, group)
    scenes = {scene.__name__: scene for scene in (*scripts, *movements, *pictures, *others)}
    with sync_playwright() as playwright:
        context = launch(playwright, has_devices=True).new_context(
            offline=True, viewport={"width": 1280, "height": 720}
        )
        studio = Studio(context, PAGE)
        scenes[sys.argv[1]](studio)
        assert not studio.complaints, studio.complaints


if __name__ == "__main__":
    main()
