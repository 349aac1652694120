"""Times a tracked frame in the studio's page, in Chromium, against the same frame on the wall.

page_tracker.py PLAYWALL [CLIP]

The two take turns on the same frames. The page is charged with all the CPU time of Chromium's renderers, so
its figure includes handing the picture to the worker, reading its pixels and passing the answer back.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import CDPSession, Page, sync_playwright

# The tracker searches for other people once in this many frames, so every turn has one such search.
TURN_FRAMES = 12
# In these the player is found, and the browser compiles the code that runs most.
WARM_UP_TURNS = 2
MOST_RATIO = 4
START = """async () => {
    window.tracker = await PlaywallTracker.start();
    document.body.innerHTML = "<input type=file>";
}"""
PREPARE = """async ([first, count, width, height]) => {
    const [file] = document.querySelector("input").files;
    const size = 3 * width * height;
    window.pictures = [];
    for (let frame = first; frame < first + count; frame++) {
        const rgb = new Uint8Array(await file.slice(frame * size, (frame + 1) * size).arrayBuffer());
        const image = new ImageData(width, height);
        image.data.fill(255);
        for (let at = 0; at < size; at++) image.data[at + Math.floor(at / 3)] = rgb[at];
        pictures.push([await createImageBitmap(image), frame * 1000 / 30]);
    }
}"""
TRACK = """async () => {
    let players = 0;
    for (const [picture, time] of pictures) if ((await tracker.track(picture, time, false)).player) players++;
    return players;
}"""


def threads_cpu_ns(browser: CDPSession) -> dict[Path, int]:
    processes = browser.send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [Path(f"/proc/{it['id']}") for it in processes if it["type"] == "renderer"]
    threads = [thread for folder in renderers for thread in folder.glob("task/*/schedstat")]
    return {thread: int(thread.read_text().split()[0]) for thread in threads}


def page_turn(page: Page, browser: CDPSession) -> tuple[float, int]:
    """Gives the CPU milliseconds for a frame, and how many frames had a player."""
    before = threads_cpu_ns(browser)
    players = page.evaluate(TRACK)
    spent = sum(now - before.get(thread, 0) for thread, now in threads_cpu_ns(browser).items())
    return spent / 1e6 / TURN_FRAMES, players


def wall_turn(wall: subprocess.Popen[str], first: int) -> tuple[float, int]:
    """Gives the same for the native tracker."""
    assert wall.stdin and wall.stdout
    spent = players = 0
    for frame in range(first, first + TURN_FRAMES):
        print("frame", frame, file=wall.stdin, flush=True)
        cpu_ns, _, has_player = map(int, wall.stdout.readline().split())
        spent += cpu_ns
        players += has_player
    return spent / 1e6 / TURN_FRAMES, players


def main(playwall: str, clip: list[str], folder: Path) -> None:
    subprocess.run([playwall, "studio", "--out", folder / "studio.html"], check=True, capture_output=True)
    serve = [playwall, "bench", "--serve", str(folder / "frames.rgb"), *(["--clip", *clip] if clip else [])]
    with (
        subprocess.Popen(serve, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as wall,
        sync_playwright() as playwright,
    ):
        assert wall.stdout
        width, height, frames, isa = wall.stdout.readline().split()
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        browser = chromium.new_browser_cdp_session()
        page = chromium.new_page()
        page.goto((folder / "studio.html").as_uri())
        page.wait_for_function("() => window.PlaywallTracker")
        page.evaluate(START)
        page.set_input_files("input", folder / "frames.rgb")
        turns = []
        for first in range(0, int(frames) - TURN_FRAMES + 1, TURN_FRAMES):
            page.evaluate(PREPARE, [first, TURN_FRAMES, int(width), int(height)])
            turns.append((*page_turn(page, browser), *wall_turn(wall, first)))

    page_ms, page_players, wall_ms, wall_players = zip(*turns[WARM_UP_TURNS:], strict=True)
    ratio = statistics.median(page_ms) / statistics.median(wall_ms)
    print(
        f"a tracked frame in the page  {statistics.median(page_ms):6.1f} ms, {sum(page_players)} with a player"
    )
    print(
        f"on the wall, with {isa:<10} {statistics.median(wall_ms):6.1f} ms, {sum(wall_players)} with a player"
    )
    print(
        f"ratio {ratio:.2f}, which {'meets' if ratio <= MOST_RATIO else 'MISSES'} the target of {MOST_RATIO}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], sys.argv[2:], Path(scratch))
