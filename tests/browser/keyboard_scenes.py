"""A walk through every panel and dialog at 1280×720, by keyboard alone, with axe looking at each."""

from pathlib import Path

from browser import download
from keys import Keys
from playwright.sync_api import expect
from studio import Studio
from world_scenes import await_text

STICK = Path("stick")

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


def keyboard(studio: Studio) -> None:
    """Leaves a game with a posture of its own, and a task that was made from blocks, in stick/."""
    keys = Keys(studio)
    studio.press("Tab")
    for part in (script, playing, postures, files, visit, lists, task, world_and_plan):
        part(keys)


def save(keys: Keys) -> Path:
    path = download(keys.page, lambda: keys.push("Save for the wall"), STICK)
    keys.studio.sees("dialog", "The wall will install it")
    return path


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
    keys.reach(page.get_by_label("It goes to and fro"))
    studio.press("Space")
    keys.look("Movement")


def files(keys: Keys) -> None:
    studio = keys.studio
    keys.tab("Files")
    keys.choose("Add files", Path("Yes.PNG"))
    studio.sees(".files >> nth=0", "yes.png")
    keys.look("Files")
    with keys.dialog("Edit signpost.ron as text", "signpost.ron"):
        keys.push("OK")
    keys.glance("Write a tune", "Write a tune")
    keys.push("Remove yes.png")
    expect(keys.page.locator("[role=tabpanel] button:focus")).to_be_visible()
    assert save(keys).name == "my-game.zip"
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
    keys.tab("Words")
    keys.type(keys.page.get_by_label("Look for"), "pose")
    keys.look("Words")
    keys.glance("Licences", "Licences")


def lists(keys: Keys) -> None:
    keys.glance("Earlier versions", "Earlier versions")
    keys.glance("My games", "My games")


def start_from(keys: Keys, template: str) -> None:
    keys.push("New")
    keys.reach(keys.page.locator("button.choice").filter(has_text=template).first)
    keys.studio.press("Enter")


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

    start_from(keys, "A routine of your own")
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
    assert save(keys).name == "my-task.zip"
    studio.press("Escape")


def world_and_plan(keys: Keys) -> None:
    studio = keys.studio
    start_from(keys, "the shop's helper")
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
