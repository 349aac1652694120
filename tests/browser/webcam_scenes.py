"""What a therapist does in the studio with the webcam.

Run by itself with a clip, this plays that clip as Chromium's camera, and prints the jumping jacks that a game counts.
"""

import base64
import subprocess
import sys
from pathlib import Path

from browser import FAKE_DEVICES, launch_chromium
from movement_scenes import add
from playwright.sync_api import expect, sync_playwright
from studio import Studio

SECOND_FILE = Path("playwall-studio-tracker.js")

# `camera.source` is the browser's "own" camera, the "film", or a "stalled" one, for which no tracker is loaded.
STAND_IN = """async jpegs => {
    const decode = jpeg => createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), it => it.charCodeAt(0))]));
    const frames = await Promise.all(jpegs.map(decode));
    const filmed = () => {
        const { width, height } = frames[0];
        const canvas = Object.assign(document.createElement("canvas"), { width, height });
        const context = canvas.getContext("2d");
        let shown = 0;
        const show = () => context.drawImage(frames[shown++ % frames.length], 0, 0);
        if (camera.source === "stalled") return canvas.captureStream(0);
        setInterval(show, 200);
        return canvas.captureStream();
    };
    const own = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.camera = { tracks: [], source: "own", failure: null, permission: null };
    navigator.mediaDevices.getUserMedia = async wanted => {
        if (camera.failure) throw new DOMException("", camera.failure);
        await camera.permission;
        const stream = camera.source === "own" ? await own(wanted) : filmed();
        camera.tracks.push(...stream.getTracks());
        return stream;
    };
}"""
# Everything that the page has stored, with each file as its size.
STORED = """async () => {
    const done = request => new Promise(resolve => (request.onsuccess = () => resolve(request.result)));
    const records = [];
    for (const { name } of await indexedDB.databases()) {
        const database = await done(indexedDB.open(name));
        for (const store of database.objectStoreNames) {
            records.push(await done(database.transaction(store).objectStore(store).getAll()));
        }
        database.close();
    }
    const sizeOf = (_, value) => value?.byteLength ?? value?.size ?? value;
    const texts = [localStorage, sessionStorage].map(storage => Object.entries(storage).sort());
    return JSON.stringify([records, texts, document.cookie], sizeOf);
}"""

ENDING = 'State "Only" { EndSession(); }'
NOTICING = """State "Wait" { when (IsDoing("wings")) { NextState = "Seen"; } }
State "Seen" { when (true) { EndSession(); } }
"""
COUNTING = """State "Wait" { when (ChildPresent) { NextState = "Jump"; } }
State "Jump" {
    when (Repetitions("jumping-jack") == 10) { SpeakAsync("Ten!"); }
    when (!ChildPresent) { Note("jumps", Repetitions("jumping-jack")); EndSession(); }
}
"""


def cameras_are(studio: Studio, *states: str) -> None:
    """Waits until the newest cameras that the page was given are in these states, and every older one has ended."""

    def now() -> list[str]:
        return list(studio.page.evaluate("camera.tracks.map(track => track.readyState)"))

    def is_so() -> bool:
        found = now()
        return found[-len(states) :] == list(states) and found.count("live") == states.count("live")

    studio.wait_until(lambda: f"cameras that are {states}, not {now()}", is_so)


def is_refused(studio: Studio, remedy: str) -> None:
    studio.sees("dialog", remedy)
    studio.click("Close")
    expect(studio.button("Play with my body")).to_be_visible()


def camera_troubles(studio: Studio) -> None:
    page = studio.page
    remedies = {
        "NotAllowedError": "Allow it",
        "NotFoundError": "Plug one in",
        "NotReadableError": "Close any",
    }
    for failure, remedy in remedies.items():
        page.evaluate("name => { camera.failure = name; }", failure)
        studio.click("Play with my body")
        is_refused(studio, remedy)
    page.evaluate("camera.failure = null")

    elsewhere = SECOND_FILE.rename("elsewhere.js")
    studio.click("Play with my body")
    is_refused(studio, SECOND_FILE.name)
    cameras_are(studio, "ended")
    elsewhere.rename(SECOND_FILE)
    # The browser itself reports the missing file.
    studio.complaints[:] = [it for it in studio.complaints if "ERR_FILE_NOT_FOUND" not in it]

    page.evaluate("camera.source = 'stalled'")
    # The therapist stops while the browser is still asking for their permission.
    page.evaluate("() => { camera.tracks = []; camera.permission = new Promise(it => (camera.allow = it)); }")
    studio.click("Play with my body", "Stop the webcam")
    page.evaluate("camera.allow()")
    cameras_are(studio, "ended")

    studio.click("Play with my body")
    cameras_are(studio, "live")
    # Firefox does not deliver an event that a script dispatches to a track.
    page.evaluate("camera.tracks.at(-1).onended()")
    is_refused(studio, "unplugged")
    cameras_are(studio, "ended")


def letting_go(studio: Studio) -> None:
    leavings = (
        lambda: studio.click("Stop the webcam"),
        lambda: studio.tab("Postures"),
        lambda: studio.page.evaluate("source => playwall.create('another', source)", ENDING),
    )
    for leave in leavings:
        studio.tab("Try it")
        studio.click("Play with my body")
        cameras_are(studio, "live")
        leave()
        cameras_are(studio, "ended")


def drawn_child(studio: Studio) -> None:
    """The JPEG files here are a film of a child whose arms are out."""
    page = studio.page
    page.evaluate("source => playwall.create('first', source)", ENDING)
    # With no graphics card, painting large pictures would cost more than all the rest.
    page.add_style_tag(content=".screen canvas, dialog .doll canvas { max-width: 80px; }")
    jpegs = [base64.b64encode(path.read_bytes()).decode() for path in sorted(Path().glob("*.jpg"))]
    page.evaluate(STAND_IN, jpegs)
    requests: list[str] = []
    page.on("request", lambda it: requests.append(it.url))
    studio.tab("Try it")
    camera_troubles(studio)
    letting_go(studio)

    page.evaluate("camera.source = 'film'")
    studio.tab("Postures")
    studio.is_kept()
    before = page.evaluate(STORED)
    studio.click("Make it by doing it")
    page.get_by_role("button", name="A posture").click()
    studio.sees("#finding", "holds a posture")
    cameras_are(studio, "ended")
    assert page.evaluate(STORED) == before
    studio.click("Use this stretch")
    expect(page.locator("input[name=name]")).to_be_focused()

    studio.click("Try it with my body")
    studio.sees("dialog .sign", "Correct")
    studio.click("Done")
    cameras_are(studio, "ended")
    add(studio, "Wings")

    page.evaluate("source => playwall.create('wings', source, playwall.files)", NOTICING)
    studio.tab("Try it")
    studio.is_kept()
    before = page.evaluate(STORED)
    studio.click("Play with my body")
    studio.sees("#happenings", 'IsDoing("wings") is true')
    cameras_are(studio, "ended")
    assert page.evaluate(STORED) == before
    assert all(url.startswith(("blob:", "data:")) or url.endswith(SECOND_FILE.name) for url in requests), (
        requests
    )

    studio.tab("Postures")
    studio.click("Start from a clip")
    studio.choose("Choose a file", Path("film.webm"))
    studio.sees("#finding", "holds a posture")


def count_jumping_jacks(clip: str) -> None:
    """The camera shows the clip's first frame while the tracker loads, then the clip, and then darkness."""
    padding = "tpad=start_duration=15:start_mode=clone:stop_duration=6"
    scaling = "scale=640:640:force_original_aspect_ratio=decrease:force_divisible_by=2"
    filters = ["-vf", f"{scaling},{padding}", "-pix_fmt", "yuv420p"]
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", clip, *filters, "camera.y4m"], check=True)
    # With no graphics card, painting the stage would take the processor from the tracker.
    flags = [*FAKE_DEVICES, "--use-file-for-fake-video-capture=camera.y4m", "--disable-3d-apis"]
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright, flags)
        context = browser.new_context(offline=True, viewport={"width": 1280, "height": 720})
        studio = Studio(context, Path("studio.html"))
        studio.page.evaluate("source => playwall.create('jacks', source)", COUNTING)
        studio.wait_until(lambda: "the proof", lambda: studio.page.evaluate("playwall.findings") is not None)
        studio.tab("Try it")
        studio.click("Play with my body")
        studio.sees(".sign", "and wave")
        # The count-down would take three seconds of the clip.
        studio.click("Play")
        studio.sees("#happenings", "The session is over")
        note = studio.page.locator("#happenings .log", has_text="Note: jumps").text_content()
        print(round(float(str(note).split()[-1])))
        assert not studio.complaints, studio.complaints


if __name__ == "__main__":
    count_jumping_jacks(sys.argv[1])
