"""Chromium or Firefox, kept off the network, and what axe finds in a page.

PLAYWALL_BROWSER says which: `chromium`, unless it is `firefox`.
"""

import os
import shutil
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import Browser, Page, Playwright

# Only a test that has failed waits this long.
PATIENCE_S = 90
POLL_MS = 40
FIREFOX_DOWNLOADS = Path("downloads").resolve()

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
FAKE_DEVICES = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]

FIREFOX_PREFERENCES: dict[str, str | float | bool] = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    # Playwright lets every file read every other, which a therapist's Firefox does not.
    "security.fileuri.strict_origin_policy": True,
    # The list of downloads would open over the page, and take the keys that are meant for it.
    "browser.download.alwaysOpenPanel": False,
    # Without a display, Firefox offers WebGL only if it is told to.
    "webgl.force-enabled": True,
}
FIREFOX_FAKE_DEVICES = {"media.navigator.streams.fake": True, "media.navigator.permission.disabled": True}


def launch(playwright: Playwright, has_devices: bool = False, chromium_flags: Sequence[str] = ()) -> Browser:
    """With `has_devices`, a page may use a microphone that plays a tone, and a camera that shows a pattern."""
    match os.environ.get("PLAYWALL_BROWSER", "chromium"):
        case "chromium":
            return launch_chromium(playwright, [*(FAKE_DEVICES if has_devices else []), *chromium_flags])
        case "firefox":
            return launch_firefox(playwright, FIREFOX_FAKE_DEVICES if has_devices else {})
        case other:
            raise SystemExit(f"PLAYWALL_BROWSER is {other!r}. Make it chromium or firefox.")


def launch_chromium(playwright: Playwright, flags: Sequence[str] = ()) -> Browser:
    # The headless shell is Chromium without its window, which takes over a second to make.
    path = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])


def launch_firefox(playwright: Playwright, preferences: dict[str, bool]) -> Browser:
    """The channel is Playwright's name for an ordinary Firefox, which it drives by WebDriver BiDi."""
    FIREFOX_DOWNLOADS.mkdir(exist_ok=True)
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox"),
        firefox_user_prefs=FIREFOX_PREFERENCES | preferences,
        env={**os.environ, "EGL_PLATFORM": "surfaceless", "MOZ_WEBGL_FORCE_EGL": "1"},
        downloads_path=FIREFOX_DOWNLOADS,
    )


def is_firefox(page: Page) -> bool:
    return bool(page.context.browser and page.context.browser.browser_type.name == "firefox")


def wait_until(page: Page, what: Callable[[], str], is_so: Callable[[], bool]) -> None:
    """Asks `is_so` again and again. `what` says what never came."""
    deadline = time.monotonic() + PATIENCE_S
    while not is_so():
        assert time.monotonic() < deadline, f"waited {PATIENCE_S} s in vain for {what()}"
        page.wait_for_timeout(POLL_MS)


def download(page: Page, ask_for_it: Callable[[], object], folder: Path) -> Path:
    """Puts the file that the page then saves into `folder`, under the name that the page gave it."""
    folder.mkdir(parents=True, exist_ok=True)
    if not is_firefox(page):
        with page.expect_download() as started:
            ask_for_it()
        path: Path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    # Playwright does not hear of Firefox's downloads. Firefox fills a part file, and then renames it.
    def finished() -> list[Path]:
        return [it for it in FIREFOX_DOWNLOADS.glob("*") if it.suffix != ".part" and it.stat().st_size]

    ask_for_it()
    wait_until(page, lambda: "a download", lambda: bool(finished()))
    [arrived] = finished()
    return arrived.replace(folder / arrived.name)


def violations(page: Page, within: str = "html") -> list[str]:
    """What axe finds in the part of the page that the selector `within` names, apart from what it calls minor."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    audit = """async within => (await axe.run(within, {resultTypes: ["violations"]})).violations
        .filter(it => it.impact !== "minor").map(it => `${it.impact} ${it.id}: ${it.nodes[0].html}`)"""
    return list(page.evaluate(audit, within))
