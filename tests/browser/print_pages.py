"""Prints parents' pages on A4 and on US Letter, and says how each fits. There is one JSON line a page.

Usage: print_pages.py PAGE...
"""

import json
import re
import sys
from pathlib import Path

from browser import launch_chromium, violations
from playwright.sync_api import Page, sync_playwright

# The room inside the margins, in CSS pixels.
PAPERS = {"A4": (703, 1031), "Letter": (725, 965)}
MILLIMETRES_PER_PIXEL = 25.4 / 96


def fit(page: Page, paper: str) -> dict[str, object]:
    width, height = PAPERS[paper]
    page.set_viewport_size({"width": width, "height": height})
    picture = page.locator(".pictures img").first.bounding_box()
    overflowing = page.locator("body, main, section, ol, li").evaluate_all(
        "all => all.filter(it => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1)"
        ".map(it => it.innerText)"
    )
    return {
        "sheets": len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))),
        "overflowing": overflowing,
        "picture_mm": picture["height"] * MILLIMETRES_PER_PIXEL if picture else 0,
    }


def main() -> None:
    with sync_playwright() as playwright:
        # Only in Chromium can a page be measured as it will be printed.
        page = launch_chromium(playwright).new_page()
        page.emulate_media(media="print")
        for name in sys.argv[1:]:
            page.goto(Path(name).resolve().as_uri())
            found: dict[str, object] = {paper: fit(page, paper) for paper in PAPERS}
            found["broken_pictures"] = page.evaluate(
                "[...document.images].filter(it => !it.naturalWidth).length"
            )
            found["violations"] = violations(page)
            print(json.dumps(found))


if __name__ == "__main__":
    main()
