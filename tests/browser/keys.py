"""Someone who uses the studio by keyboard alone, and looks closely at each view."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from browser import violations
from playwright.sync_api import Locator, expect
from studio import Studio

PANEL = "[role=tabpanel]:not([hidden])"
DIALOG = "dialog:modal:last-of-type"
MOST_PRESSES = 150

# These run in the page. `faultOfFocus` says why the control that has the focus cannot be seen to have it.
HELPERS = """() => {
    const tag = it => it.outerHTML.slice(0, 160);
    const middleInView = it => {
        let {left, top, right, bottom} = it.getBoundingClientRect();
        for (let outer = it.parentElement; outer; outer = outer.parentElement) {
            if (getComputedStyle(outer).overflowY === "visible") continue;
            const clip = outer.getBoundingClientRect();
            [left, top] = [Math.max(left, clip.left), Math.max(top, clip.top)];
            [right, bottom] = [Math.min(right, clip.right), Math.min(bottom, clip.bottom)];
        }
        return left < right && top < bottom ? [(left + right) / 2, (top + bottom) / 2] : [-1, -1];
    };
    window.faultOfFocus = () => {
        const it = document.activeElement;
        if (it === document.body) return "nothing has the focus";
        // The script shows its focus by a bar in its margin. The browser marks a sound's buttons itself.
        const isMarked = it.matches(".cm-content")
            ? getComputedStyle(document.querySelector(".cm-gutters")).boxShadow !== "none"
            : it.matches("audio") || getComputedStyle(it).outlineStyle !== "none";
        if (!isMarked) return `the focus is not marked on ${tag(it)}`;
        const onTop = document.elementFromPoint(...middleInView(it));
        if (!onTop) return `the focus is out of sight on ${tag(it)}`;
        return it.contains(onTop) ? null : `${tag(onTop)} covers ${tag(it)}`;
    };
    window.keyToward = target => {
        if (target === document.activeElement) return null;
        const isLater = document.activeElement.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
        return isLater ? "Tab" : "Shift+Tab";
    };
    // The arrow keys reach the other radio buttons of a group, and whatever else is left out of Tab's round.
    window.stopsIn = view => [...view.querySelectorAll("button, input, select, textarea, summary, a, [tabindex]")]
        .filter(it => it.tabIndex >= 0 && it.checkVisibility({visibilityProperty: true}))
        .filter(it => !it.matches(":disabled, [type=radio]:not(:checked)"));
    window.misfitsIn = view => {
        const page = document.documentElement;
        const spills = it => it.scrollWidth > it.clientWidth + 1;
        const found = [view, ...view.querySelectorAll("button")].filter(spills).map(it => `too wide: ${tag(it)}`);
        if (spills(page) || page.scrollHeight > innerHeight) found.push("the page is larger than the window");
        return found;
    };
}"""


class Keys:
    def __init__(self, studio: Studio) -> None:
        self.studio = studio
        self.page = studio.page
        self.page.evaluate(HELPERS)

    def reach(self, target: Locator) -> None:
        """Goes to `target` by Tab or Shift+Tab. The focus must be plain to see at each stop on the way."""
        target.evaluate("it => { window.ahead = [it]; }")
        self.go_on()

    def go_on(self) -> None:
        """Goes to each element of the page's list `ahead` in turn."""
        step = """() => {
            if (!keyToward(ahead[0])) ahead.shift();
            return [faultOfFocus(), ahead[0] && keyToward(ahead[0]), ahead[0]?.outerHTML.slice(0, 160)];
        }"""
        for _ in range(MOST_PRESSES):
            fault, key, target = self.page.evaluate(step)
            assert not fault, f"{fault}, on the way to {target}"
            if not key:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {target}")

    def push(self, *names: str) -> None:
        for name in names:
            self.reach(self.studio.button(name))
            self.studio.press("Enter")

    def type(self, field: Locator, text: str) -> None:
        """Types over what a field holds."""
        self.reach(field)
        self.studio.press("Control+a")
        self.page.keyboard.type(text)

    def pick(self, menu: Locator, text: str) -> None:
        """Goes by the arrow keys to the first entry that begins with `text`."""
        self.reach(menu)
        entries = [it.strip() for it in menu.locator("option").all_text_contents()]
        places = [at for at, entry in enumerate(entries) if entry.startswith(text)]
        assert places, f"{text} is not among {entries}"
        steps = places[0] - menu.evaluate("it => it.selectedIndex")
        self.studio.press(("ArrowDown " if steps > 0 else "ArrowUp ") * abs(steps))

    def tab(self, name: str) -> None:
        names = self.page.locator("[role=tab]:visible").all_inner_texts()
        chosen = self.page.locator("[role=tab][aria-selected=true]")
        self.reach(chosen)
        steps = names.index(name) - names.index(chosen.inner_text())
        self.studio.press(("ArrowRight " if steps > 0 else "ArrowLeft ") * abs(steps))
        expect(chosen).to_have_text(name)

    def choose(self, button: str, *paths: Path) -> None:
        with self.page.expect_file_chooser() as chooser:
            self.push(button)
        chooser.value.set_files(paths)

    def look(self, name: str, view: str = PANEL) -> None:
        """The view fits the window, axe finds nothing in it, and Tab reaches each of its controls.

        If PLAYWALL_SCREENSHOTS names a folder, a picture of the view is left there.
        """
        if folder := os.environ.get("PLAYWALL_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, re.sub(r"\W+", "-", name) + ".png"))
        assert not self.studio.complaints, (name, self.studio.complaints)
        part = self.page.locator(view)
        found = part.evaluate("view => misfitsIn(view)") + violations(self.page, view)
        assert not found, (name, found)
        # The checker itself does things that the page's policy forbids.
        self.studio.complaints.clear()
        if part.evaluate("view => (window.ahead = stopsIn(view)).length"):
            self.go_on()

    def look_at_dialog(self, title: str) -> None:
        expect(self.page.get_by_role("dialog", name=title)).to_be_visible()
        self.look(f"dialog {title}", DIALOG)

    @contextmanager
    def dialog(self, button: str | Locator, title: str) -> Iterator[None]:
        """Opens a dialog by `button`, and looks at it. Once it is closed, the button must have the focus again."""
        opener = self.studio.button(button) if isinstance(button, str) else button
        self.reach(opener)
        self.studio.press("Enter")
        self.look_at_dialog(title)
        yield
        expect(self.page.locator("dialog")).to_have_count(0)
        expect(opener).to_be_focused()

    def glance(self, button: str | Locator, title: str) -> None:
        """Looks at a dialog, and leaves it by Escape."""
        with self.dialog(button, title):
            self.studio.press("Escape")
