"""A walk through every panel and dialog at 1280×720, by keyboard alone, with axe looking at each.

It leaves a game with a posture of its own in stick/.
"""

from pathlib import Path

from browser import download, launch
from keys import DIALOG, Keys
from playwright.sync_api import expect, sync_playwright
from studio import Studio
from world_scenes import await_text

# The microphone and the camera are never granted, so each of their views stays up while it is looked at.
NEVER_GRANT = "() => { navigator.mediaDevices.getUserMedia = () => new Promise(() => {}); }"

TASK = """Task "tea";

Scene {
    Object "counter";
    Object "table";
    Object "cup" with: In = "table";
    Object "apple" with: In = "table";
}

AnyOrder {
    Do "put on" "counter" with: Using = "cup", Say = "Here!";
    Do "put on" "counter" with: Using = "apple";
}
"""


def start_from(keys: Keys, card: str) -> None:
    keys.reach(keys.page.locator("#gallery button").filter(has_text=card).first)
    keys.studio.press("Enter")
    expect(keys.page.locator("#gallery")).to_have_count(0)
    expect(keys.page.locator(":focus")).to_be_visible()


def spare_the_proof(keys: Keys) -> None:
    """Simulated children do not play a script with a mistake, which saves much time."""
    keys.reach(keys.studio.script)
    keys.studio.press("Control+Home x")


def gallery_and_form(keys: Keys) -> None:
    studio, page = keys.studio, keys.page
    keys.look_at_dialog("Choose a game")
    start_from(keys, "Mimesis")
    with keys.dialog("Choose postures", "postures"):
        keys.reach(page.get_by_role("dialog").locator(".picture-tile").first)
        studio.press("Enter ArrowRight Enter")
        keys.push("Use these")
    expect(page.locator(".chosen-postures li")).to_have_count(2)
    keys.glance(page.locator("#form").get_by_role("button", name="Backdrop").first, "Backdrop")
    keys.reach(page.locator("#form").get_by_role("button", name="Record").first)
    studio.press("Enter")
    expect(studio.button("Stop")).to_be_focused()
    keys.look("Form", "#form")
    studio.press("Escape")
    keys.push("Show the script", "New")
    start_from(keys, "A new script")


def script(keys: Keys) -> None:
    studio = keys.studio
    keys.look("Learn", "html")
    keys.reach(studio.script)
    studio.press("Control+End")
    keys.page.keyboard.type("when (Time == 90) { Celebrat(); }")
    studio.sees("#problems", "1 mistake")
    keys.push("Find")
    keys.look("Script", "#script")
    keys.push("close", "Fix")
    studio.sees("#problems", "did not fire")
    keys.tab("Try it")


def playing(keys: Keys) -> None:
    studio = keys.studio
    keys.push("Next rule")
    studio.sees("#happenings", "because ChildPresent is true")
    keys.look("Try it")
    expect(keys.page.locator(".unpainted")).to_have_count(0)
    keys.push("Play with my body")
    keys.look("Play with my body")
    keys.push("Stop the webcam")
    keys.tab("Diagram")
    studio.sees(".box", "Goodbye")
    keys.look("Diagram")
    keys.push("Goodbye")
    studio.sees(".cm-activeLine", 'State "Goodbye"')
    studio.press("ArrowRight " * 9 + "F2")
    keys.look_at_dialog("Rename")
    studio.press("Escape")
    expect(studio.script).to_be_focused()
    keys.tab("Proof")
    studio.sees(".card", "did not fire")
    keys.look("Proof")
    keys.push("Show the line")
    studio.press("Home Shift+End Delete")


def postures(keys: Keys) -> None:
    studio, page = keys.studio, keys.page
    keys.tab("Postures")
    keys.glance("Start from a clip", "Start from a clip")
    keys.reach(page.get_by_role("button", name="Left elbow").first)
    studio.press("ArrowRight " * 8 + "ArrowUp " * 4)
    for name in ("name", "description", "command"):
        keys.type(page.locator(f".postures input[name={name}]"), "signpost")
    keys.push("Add to the game")
    studio.sees("#remark", "It is in the game")
    keys.look("Postures")
    keys.glance("Add to the game", "Replace signpost?")
    keys.glance("Try it with my body", "Try it with your body")
    with keys.dialog("Make it by doing it", "Make it by doing it"):
        keys.reach(page.get_by_role("button", name="A posture"))
        studio.press("Enter")
        expect(page.locator("dialog progress")).to_be_attached()
        keys.look("Booth", DIALOG)
        studio.press("Escape")
    keys.reach(page.get_by_label("It goes to and fro"))
    studio.press("Space")
    keys.look("Movement")


def files(keys: Keys) -> None:
    studio = keys.studio
    keys.tab("Files")
    keys.choose("Add files", Path("Yes.PNG"))
    studio.sees(".files:visible >> nth=0", "yes.png")
    keys.look("Files")
    with keys.dialog("Edit signpost.ron as text", "signpost.ron"):
        keys.push("OK")
    keys.glance("Write a tune", "Write a tune")
    keys.push("Remove yes.png")
    expect(keys.page.locator("[role=tabpanel] button:focus")).to_be_visible()
    download(keys.page, lambda: keys.push("Save for the wall"), Path("stick"))
    studio.sees("dialog", "The wall will install it")
    keys.look_at_dialog("Saved")
    studio.press("Escape")
    expect(studio.button("Save for the wall")).to_be_focused()


def visit(keys: Keys) -> None:
    studio = keys.studio
    keys.tab("Visit")
    with keys.dialog("New visit", "Start from"):
        keys.reach(keys.page.get_by_role("button", name="first-steps"))
        studio.press("Enter")
    keys.look("Visit")
    keys.glance("Add a game", "Which game?")
    keys.glance("My visits", "My visits")


def lists(keys: Keys) -> None:
    keys.glance("Earlier versions", "Earlier versions")
    keys.glance("My games", "My games")
    keys.tab("Words")
    keys.type(keys.page.get_by_label("Look for"), "pose")
    keys.look("Words")
    keys.glance("Licences", "Licences")


def task(keys: Keys) -> None:
    studio, page = keys.studio, keys.page
    blocks = page.locator("#chosen-block")
    chosen = blocks.locator("option:checked")

    def add(drawer: str, words: str) -> None:
        keys.push("Add a block")
        keys.pick(page.get_by_role("dialog").get_by_label("From"), drawer)
        keys.pick(page.get_by_label("New block"), words)
        studio.press("Enter")
        expect(chosen).to_contain_text(words)

    def change(label: str, text: str) -> None:
        keys.push("Change")
        keys.type(page.get_by_role("dialog").get_by_label(label), text)
        keys.push("OK")
        expect(chosen).to_contain_text(text)

    keys.push("New")
    start_from(keys, "A new task")
    expect(blocks).to_be_visible()
    keys.tab("World")
    spare_the_proof(keys)
    keys.tab("Task")
    heights = page.locator("#blocks, #blocks .blocklySvg").evaluate_all(
        "all => all.map(it => it.clientHeight)"
    )
    assert heights[0] == heights[1] > 500, f"the board does not fill its place: {heights}"
    keys.glance("Add a block", "Add a block")
    keys.glance("Change", "Change")
    change("What", "tea")
    for drawer, names in {"Furniture": "counter basin table", "Things": "cup apple"}.items():
        for name in names.split():
            add(drawer, name)
    keys.pick(blocks, "basin")
    expect(page.locator("#blocks .chosen .blocklyText").first).to_contain_text("basin")
    keys.push("Remove")
    add("Carrying", "Put the apple on")
    add("Order", "In any order")
    add("Carrying", "Put the cup on")
    add("Settings", "Max says")
    change("Value", "Here!")

    # The apple's step goes down into the group, and past the cup's.
    keys.pick(blocks, "Put the apple")
    keys.push("Move down", "Move down")
    await_text(studio, TASK.__eq__)
    studio.sees("#task-remark", "This task can be done")
    keys.look("Task")


def world_and_plan(keys: Keys) -> None:
    studio = keys.studio
    keys.push("New")
    start_from(keys, "Shop")
    expect(keys.page.get_by_label("Game", exact=True)).to_have_value("my-shop")
    keys.tab("World")
    keys.look("World")
    with keys.dialog(keys.page.get_by_role("button", name="wander ("), "An interaction"):
        keys.type(keys.page.get_by_label("Priority"), "2\n")
    expect(studio.button("wander (2)")).to_be_focused()
    keys.tab("Plan")
    keys.look("Plan")
    keys.push("Another")
    expect(studio.button("Another")).to_be_focused()


def main() -> None:
    with sync_playwright() as playwright:
        context = launch(playwright).new_context(offline=True, viewport={"width": 1280, "height": 720})
        studio = Studio(context, Path("studio.html"), prefers_script=False)
        studio.page.evaluate(NEVER_GRANT)
        keys = Keys(studio)
        for part in (gallery_and_form, script, playing, postures, files, visit, lists, task, world_and_plan):
            part(keys)

        studio.is_kept()
        studio.page.reload()
        expect(studio.page.get_by_label("Game", exact=True)).to_have_value("my-shop")
        studio.tab("World")
        expect(studio.button("wander (2)")).to_be_visible()
        assert not studio.complaints, studio.complaints


if __name__ == "__main__":
    main()
