"""A therapist records one of Max's lines, in the browser that form_scenes.py has started."""

import re
from pathlib import Path

from browser import is_firefox, violations
from playwright.sync_api import Locator, expect
from studio import Studio

SCRIPT = 'State "A" { MaxSays("Here we go!"); when (Time == 1) { EndSession(); } }'

# Notes each track that the page is given. A test sets `fault` to stand in for a microphone that does not work, and
# `skippedMs` to move the page's clock on.
WATCH_MICROPHONE = """() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    const now = performance.now.bind(performance);
    Object.assign(window, {tracks: [], fault: null, skippedMs: 0});
    performance.now = () => now() + skippedMs;
    navigator.mediaDevices.getUserMedia = async constraints => {
        if (fault?.endsWith("Error")) throw new DOMException("", fault);
        const stream = await open(constraints);
        tracks.push(...stream.getTracks());
        if (fault === "muted") tracks.at(-1).enabled = false;
        return stream;
    };
}"""
FILES = (
    "[...playwall.files].map(([name, bytes]) => [name, bytes.reduce((sum, it) => (sum * 31 + it) >>> 0, 0)])"
)


def control(studio: Studio, name: str) -> Locator:
    recorder = studio.page.get_by_role("group", name="Here we go!")
    return recorder.get_by_role("button", name=name, exact=True)


def speak(studio: Studio, button: str) -> None:
    """Presses `button` by keyboard, and waits until a second has been recorded."""
    control(studio, button).press("Enter")
    expect(control(studio, "Stop")).to_be_focused()
    expect(studio.page.get_by_role("meter")).to_be_visible()
    expect(studio.page.locator(".progress:visible")).to_have_text(re.compile(r"^[1-9]\d* of 30 s"))


def microphone_is_free(studio: Studio) -> bool:
    return bool(studio.page.evaluate("tracks.length > 0 && tracks.every(it => it.readyState === 'ended')"))


def faults_are_explained(studio: Studio) -> None:
    remedies = {
        "NotAllowedError": "Allow it",
        "NotFoundError": "Plug one in",
        "NotReadableError": "Close any",
    }
    for fault, remedy in (remedies | {"muted": "not muted"}).items():
        studio.page.evaluate("it => { fault = it; }", fault)
        if fault == "muted":
            speak(studio, "Record")
            studio.press("Enter")
        else:
            control(studio, "Record").click()
        studio.sees("dialog", remedy)
        studio.click("Close")
    assert microphone_is_free(studio)
    assert studio.page.evaluate(FILES) == []
    studio.page.evaluate("fault = null")


def recorded_line(studio: Studio) -> None:
    page = studio.page
    page.evaluate(WATCH_MICROPHONE)
    studio.click("New")
    page.get_by_role("button", name="A new script").click()
    expect(page.get_by_label("Game", exact=True)).to_have_value("my-game")
    studio.write(SCRIPT)
    studio.tab("Files")
    faults_are_explained(studio)

    # A file that was brought for the line gives way to the recording.
    page.evaluate("playwall.setFile('here we go.ogg', new Uint8Array([1, 2, 3]))")
    brought = page.evaluate(FILES)
    speak(studio, "Record again")
    # Firefox measures no live sound on a machine that has no sound card.
    if not is_firefox(page):
        meter = page.get_by_role("meter")
        studio.wait_until(lambda: "the meter to move", lambda: meter.evaluate("it => it.value > 0.3"))
    page.evaluate("skippedMs += 30000")
    studio.wait_until(lambda: "the limit to end the take", lambda: page.evaluate(FILES) != brought)
    assert microphone_is_free(studio)
    recorded = page.evaluate(FILES)
    assert [name for name, _ in recorded] == ["here-we-go.wav"]

    speak(studio, "Record again")
    studio.press("Escape")
    assert microphone_is_free(studio)
    control(studio, "Remove").click()
    expect(control(studio, "Listen")).to_be_hidden()
    for key, files in (("z", recorded), ("z", brought), ("y", recorded)):
        studio.press(f"Control+{key}")
        assert page.evaluate(FILES) == files
    studio.save(Path("stick"))
    assert not (found := violations(page)), found
