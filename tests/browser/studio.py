"""The studio's page, with short names for what a therapist does in it."""

import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import BrowserContext, Locator, expect

# Only a test that has failed waits this long.
PATIENCE_S = 90
expect.set_options(timeout=PATIENCE_S * 1000)


class Studio:
    def __init__(self, context: BrowserContext, path: Path) -> None:
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_S * 1000)
        self.complaints: list[str] = []
        self.page.on("console", lambda it: self.complaints.append(it.text) if it.type == "error" else None)
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on(
            "request", lambda it: self.complaints.append(it.url) if it.url.startswith("http") else None
        )
        self.page.goto(path.resolve().as_uri())
        self.page.wait_for_selector("[aria-selected=true]")
        self.script = self.page.get_by_role("textbox", name="The script")

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True).last

    def click(self, *names: str) -> None:
        for name in names:
            self.button(name).click()

    def tab(self, name: str) -> None:
        self.page.get_by_role("tab", name=name).click()

    def press(self, keys: str) -> None:
        for key in keys.split():
            self.page.keyboard.press(key)

    def sees(self, where: str, text: str) -> None:
        expect(self.page.locator(where).last).to_contain_text(text)

    def wait_until(self, what: Callable[[], str], is_so: Callable[[], bool]) -> None:
        """Asks `is_so` after each frame. `what` says what never came."""
        deadline = time.monotonic() + PATIENCE_S
        while not is_so():
            assert time.monotonic() < deadline, f"waited {PATIENCE_S} s in vain for {what()}"
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def is_sound(self) -> None:
        self.sees("#problems", "No problems. Simulated children have played it.")

    def is_kept(self) -> None:
        self.sees("#kept", "Kept in this browser")

    def source(self) -> str:
        return str(self.page.evaluate("playwall.game.source"))

    def write(self, source: str) -> None:
        self.script.focus()
        self.press("Control+a")
        self.page.keyboard.insert_text(source)

    def select(self, text: str) -> None:
        """Selects the first `text` in the script, by way of Find."""
        self.script.focus()
        self.press("Control+Home Control+f")
        self.page.keyboard.type(text)
        self.press("Enter")
        expect(self.page.locator(".cm-searchMatch-selected").first).to_be_in_viewport()
        self.press("Escape")
        expect(self.page.locator(".cm-search")).to_have_count(0)
        expect(self.script).to_be_focused()

    def choose(self, button: str, *paths: Path) -> None:
        with self.page.expect_file_chooser() as chooser:
            self.click(button)
        chooser.value.set_files(paths)

    def drag(self, joint: str, right: int, up: int) -> None:
        handle = self.page.get_by_role("group", name="From the front").get_by_role("button", name=joint)
        box = handle.bounding_box()
        assert box
        handle.hover()
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + box["width"] / 2 + right, box["y"] + box["height"] / 2 - up, steps=4)
        self.page.mouse.up()

    def save(self, folder: Path) -> Path:
        with self.page.expect_download() as download:
            self.press("Control+s")
        path: Path = folder / download.value.suggested_filename
        download.value.save_as(path)
        self.sees("dialog", path.name)
        self.press("Escape")
        return path
