"""The studio's page, with short names for what a therapist does in it."""

from collections.abc import Callable
from pathlib import Path

from browser import PATIENCE_S, download, wait_until
from playwright.sync_api import BrowserContext, Locator, expect

expect.set_options(timeout=PATIENCE_S * 1000)

# Stands for a press of "Show the script" on an earlier day. It must not touch localStorage itself: a file's page
# that does so this early is sometimes given an empty one by Chromium.
PREFER_SCRIPT = """{
    const getItem = Storage.prototype.getItem;
    Storage.prototype.getItem = function (key) { return key === "playwall.view" ? "script" : getItem.call(this, key); };
}"""


class Studio:
    def __init__(self, context: BrowserContext, path: Path, prefers_script: bool = True) -> None:
        """Unless it `prefers_script`, the page opens as it does for a new user, with the gallery."""
        self.page = context.new_page()
        if prefers_script:
            self.page.add_init_script(PREFER_SCRIPT)
        self.page.set_default_timeout(PATIENCE_S * 1000)
        self.complaints: list[str] = []
        self.page.on("console", lambda it: self.complaints.append(it.text) if it.type == "error" else None)
        # The page shows a refusal in a dialog. Firefox reports it as an error all the same.
        self.page.on(
            "pageerror", lambda it: self.complaints.append(str(it)) if it.name != "Refusal" else None
        )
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
        wait_until(self.page, what, is_so)

    def is_sound(self) -> None:
        self.sees("#problems", "No problems. Simulated children have played it.")

    def is_kept(self) -> None:
        self.sees("#kept", "Kept in this browser")

    def source(self) -> str:
        return str(self.page.evaluate("playwall.game.source"))

    def write(self, source: str) -> None:
        self.script.focus()
        self.press("Control+a")
        self.insert(source)

    def insert(self, text: str) -> None:
        """Types `text` all at once. In Firefox, Playwright's own way adds an empty line to the script."""
        self.page.evaluate("text => document.execCommand('insertText', false, text)", text)

    def set_number(self, field: Locator, number: float) -> None:
        """In Firefox, Playwright's `fill` adds to the digits that a number's field already holds."""
        field.select_text()
        self.insert(str(number))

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

    def save(self, folder: Path, button: str | None = None) -> Path:
        """Saves by Ctrl+S, or by `button`."""
        path = download(self.page, lambda: self.click(button) if button else self.press("Control+s"), folder)
        self.sees("dialog", path.name)
        self.press("Escape")
        return path
