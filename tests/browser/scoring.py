"""Scores a page of eight tries as a person would, saves the scores beside it, and prints the file's name.

Usage: scoring.py PAGE
"""

import sys
from pathlib import Path

from browser import download, launch, violations
from playwright.sync_api import Page, expect, sync_playwright


def press(page: Page, key: str, code: str, repeat: bool = False) -> None:
    """Presses a key that an American keyboard does not have in that place."""
    page.dispatch_event("body", "keydown", {"key": key, "code": code, "repeat": repeat})


def picture_at(page: Page, seconds: float) -> str:
    page.get_by_role("slider").fill(str(seconds))
    expect(page.locator("#seconds")).to_have_text(f"{seconds:.1f} s")
    return str(page.evaluate("document.getElementById('child').toDataURL()"))


def score(page: Page) -> None:
    assert picture_at(page, 0) != picture_at(page, 3), "the figure does not move"
    page.get_by_label("Your name").press_sequentially('=Évaluatrice, "2"')
    page.keyboard.press("Enter")
    page.keyboard.press("2")
    page.keyboard.press("2")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("button", name="Correct")).to_have_attribute("aria-pressed", "true")
    press(page, "&", "Digit1")
    press(page, "&", "Digit1", repeat=True)
    press(page, "Insert", "Numpad0")
    page.keyboard.press("?")

    page.reload()
    expect(page.locator("#count")).to_have_text("4 of 8 scored")
    expect(page.locator("#place")).to_have_text("Try 5 of 8")
    press(page, "à", "Digit0")
    page.get_by_role("button", name="Approximate").click()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Cannot tell").click()


def main() -> None:
    path = Path(sys.argv[1]).resolve()
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        problems: list[str] = []
        requests: set[str] = set()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda request: requests.add(request.url))
        page.goto(path.as_uri())
        score(page)
        assert not problems, problems
        # Firefox does not count the reading of the page itself as a request.
        assert not requests - {path.as_uri()}, requests
        found = violations(page)
        assert not found, found

        page.keyboard.press("ArrowRight")
        expect(page.locator("#summary")).to_have_text("1 try is still to be scored")
        print(download(page, lambda: page.keyboard.press("Enter"), path.parent).name)


if __name__ == "__main__":
    main()
