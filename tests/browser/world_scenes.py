"""The studio's panels for tasks, worlds and plans."""

import re
from collections.abc import Callable
from pathlib import Path

from browser import download, violations
from playwright.sync_api import Locator, expect
from studio import Studio


def file_text(studio: Studio, name: str) -> str:
    return str(studio.page.evaluate("name => new TextDecoder().decode(playwall.files.get(name))", name))


def await_text(studio: Studio, is_it: Callable[[str], bool]) -> None:
    def text() -> str:
        return file_text(studio, "game.task")

    studio.wait_until(lambda: f"another text than:\n{text()}", lambda: is_it(text()))


def start_from(studio: Studio, template: str) -> None:
    studio.click("New")
    studio.page.locator("#gallery button").filter(has_text=template).first.click()


def block(studio: Studio, words: str, where: str = ".blocklySvg") -> Locator:
    pattern = re.compile("^" + r"\s".join(map(re.escape, words.split())) + "( ▾)?$")
    return studio.page.locator(f"{where} .blocklyText").filter(has_text=pattern).last


def take(studio: Studio, drawer: str, words: str, onto: str | None = None) -> None:
    """Drags a block out of a drawer, and drops it in the open, or just under the block that says `onto`."""
    page = studio.page
    page.get_by_role("treeitem", name=drawer).click()
    label = block(studio, words, ".blocklyFlyout")
    board = page.locator("#blocks").bounding_box()

    def scroll_toward_it() -> bool:
        box = label.bounding_box()
        assert box and board, f"the drawer {drawer} has no block that says {words}"
        if box["y"] <= board["y"] + board["height"] - 60:
            return True
        page.mouse.move(board["x"] + 150, board["y"] + 100)
        page.mouse.wheel(0, 150)
        return False

    studio.wait_until(lambda: f"{words} to scroll into view", scroll_toward_it)
    box = label.bounding_box()
    assert box and board
    place = block(studio, onto).bounding_box() if onto else None
    before = file_text(studio, "game.task")
    page.mouse.move(box["x"] + 4, box["y"] + 8)
    page.mouse.down()
    page.mouse.move(board["x"] + board["width"] - 220, board["y"] + 60, steps=6)
    if place:
        page.mouse.move(place["x"] + 24, place["y"] + 36, steps=6)
    page.mouse.up()
    await_text(studio, before.__ne__)


def new_task(studio: Studio) -> None:
    """Leaves a task of six steps, made from blocks alone, in stick/."""
    start_from(studio, "A routine of your own")
    for drawer, names in {"Furniture": "fridge counter table", "Things": "kettle cup milk"}.items():
        for name in names.split():
            take(studio, drawer, name)
    studio.sees("#task-remark", "Now add the steps")
    for words in ("Turn on the kettle.", "Wait for the kettle to boil.", "Pour the kettle into the cup."):
        take(studio, "Actions", words)
    take(studio, "Carrying", "Put the cup on the table.")
    take(studio, "Order", "In any order")
    studio.sees("#task-remark", "This block is empty")
    studio.page.locator("#blocks").hover()
    studio.page.mouse.wheel(0, 150)
    take(studio, "Carrying", "Put the milk on the table.", onto="In any order")
    take(studio, "Actions", "Close the fridge.")
    studio.sees("#task-remark", "This task can be done")
    assert 'AnyOrder {\n    Do "put on" "table" with: Using = "milk";\n}' in file_text(studio, "game.task")
    studio.click("Try the task")
    studio.page.get_by_label("Who plays").select_option("able")
    studio.page.get_by_label("Speed").select_option("16")
    studio.click("Play")
    studio.sees("#happenings", "Task: finished, score 100")

    def save_without_waiting() -> None:
        """The wall runs the same long proof when it installs the task. If it is over here, nobody is asked."""
        studio.press("Control+s")
        studio.button("Save without waiting").evaluate_all("all => all.forEach(it => it.click())")

    download(studio.page, save_without_waiting, Path("stick"))


def round_trips(studio: Studio) -> None:
    """Each task in tasks/ becomes blocks, and with its title changed there, text that differs in nothing else."""
    for folder in sorted(Path("tasks").iterdir()):
        text = (folder / "game.task").read_text()
        title = text.split('\nTask "')[1].split('"')[0]
        studio.choose("Open a file", *folder.iterdir())
        studio.sees("#task-remark", "This task can be done")
        block(studio, title).click()
        studio.page.keyboard.type("anew\n")
        await_text(studio, text.replace(f'Task "{title}"', 'Task "anew"').__eq__)


def matrix_and_plan(studio: Studio) -> None:
    page = studio.page
    start_from(studio, "Shop")
    studio.tab("World")
    before = file_text(studio, "world.ron")
    studio.click("read sign (2, 9 m)")
    studio.set_number(page.get_by_label("Priority"), 7)
    studio.click("OK")
    expect(studio.button("read sign (7, 9 m)")).to_be_visible()
    assert file_text(studio, "world.ron") == before.replace(
        "priority: 2, distance: 9", "priority: 7, distance: 9"
    )
    studio.click("wander (1)", "Remove")
    studio.sees("#problems", 'no family does "wander"')
    studio.click("Add an interaction")
    page.get_by_label("Does").select_option("wander")
    studio.click("OK")
    expect(studio.button("wander (1)")).to_be_visible()
    assert not violations(page)

    studio.tab("Plan")
    for name, goal in {"tidying": "10", "stocking": "0", "talking": "0"}.items():
        page.get_by_label(f"Goal: {name}").fill(goal)
    studio.sees("#plan", "talking0 of 0 wanted")
    expect(page.locator("#plan")).not_to_contain_text("question")
    assert not violations(page)
    studio.click("Play this plan")
    page.get_by_label("Speed").select_option("16")
    studio.sees("#happenings", "try 1, matched")
