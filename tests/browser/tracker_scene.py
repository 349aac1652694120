"""Starts the page's tracker from each kind of bad file and then from the good one, and prints what it sees as JSON.

The folder holds studio.html, the tracker's file and the frames as BMP files.

tracker_scene.py TIMES_MS
"""

import json
import select
import socket
import sys
from pathlib import Path

from browser import launch
from playwright.sync_api import Page, sync_playwright
from studio import Studio

FILE = Path("playwall-studio-tracker.js")
REFUSAL = "() => PlaywallTracker.start().then(() => 'it started', error => error.message)"
TRACK = """async times => {
    const tracker = await PlaywallTracker.start();
    const sights = [];
    for (const [at, file] of [...document.querySelector("#frames").files].entries()) {
        sights.push(await tracker.track(await createImageBitmap(file), times[at], false));
    }
    const cutOff = tracker.track(await createImageBitmap(new ImageData(8, 8)), 0, false);
    tracker.stop();
    return JSON.stringify([sights, await cutOff.catch(error => error.message)]);
}"""
LOAD_SCRIPT = """src => new Promise(resolve => {
    addEventListener("securitypolicyviolation", event => resolve(event.blockedURI));
    document.head.append(Object.assign(document.createElement("script"), { src }));
})"""


def with_a_wrong_letter(script: str, after: str) -> str:
    at = script.index(after) + 100_000
    return script[:at] + ("B" if script[at] == "A" else "A") + script[at + 1 :]


def refuses_bad_files(page: Page) -> None:
    good = FILE.read_text()
    FILE.unlink()
    refusal = page.evaluate(REFUSAL)
    assert "is not beside this page" in refusal and "Put the studio on the stick" in refusal, refusal
    bad_files = {
        "cut short in a line": good[: good.index(".detector =") + 1000],
        "cut short between lines": good[: good.index("playwallTrackerFile.detector")],
        "another module": with_a_wrong_letter(good, "{ module:"),
        "a damaged model": with_a_wrong_letter(good, ".detector ="),
    }
    for fault, script in bad_files.items():
        FILE.write_text(script)
        refusal = page.evaluate(REFUSAL)
        assert "is damaged, or belongs to another version" in refusal, (fault, refusal)
        assert not page.locator("dialog[open]").count(), fault
    FILE.write_text(good)


def takes_no_script_from_a_server(page: Page) -> None:
    with socket.create_server(("127.0.0.1", 0)) as server:
        origin = f"http://127.0.0.1:{server.getsockname()[1]}"
        assert page.evaluate(LOAD_SCRIPT, f"{origin}/{FILE}").startswith(origin)
        assert not select.select([server], [], [], 0)[0], "the page has made a connection"


def main(times_ms: list[float]) -> None:
    with sync_playwright() as playwright:
        page = Studio(launch(playwright).new_context(), Path("studio.html")).page
        page.wait_for_function("() => window.PlaywallTracker !== undefined")
        refuses_bad_files(page)
        page.evaluate("document.body.insertAdjacentHTML('beforeend', '<input id=frames type=file multiple>')")
        page.set_input_files("#frames", sorted(Path.cwd().glob("*.bmp")))
        sights, cut_off = json.loads(page.evaluate(TRACK, times_ms))
        assert "has stopped" in cut_off, cut_off
        takes_no_script_from_a_server(page)
        print(json.dumps(sights))


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
