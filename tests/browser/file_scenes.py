"""Files of the right and the wrong kind, given to each of the studio's buttons that takes one."""

from pathlib import Path

from browser import launch
from playwright.sync_api import expect, sync_playwright
from studio import Studio


def is_told(studio: Studio, *texts: str) -> None:
    for text in texts:
        studio.sees("dialog", text)
    studio.click("Close")


def use_recording(studio: Studio, line: str, name: str) -> None:
    row = studio.page.get_by_role("listitem").filter(has_text=line)
    with studio.page.expect_file_chooser() as chooser:
        row.get_by_role("button", name="Use a file").click()
    chooser.value.set_files(Path(name))


def bring_files(studio: Studio) -> None:
    source = studio.source()
    studio.choose("Open a file", Path("scores.csv"), Path("drawn.svg"), Path("photo.heic"))
    is_told(studio, "scores.csv is a table", "export it as JPEG")
    assert studio.source() == source

    studio.tab("Files")
    studio.sees(".files:visible >> nth=0", "drawn.svg")
    studio.choose("Add files", *map(Path, ("polish.acta", "long/song.wav", "cow.png", "hello.ogg")))
    is_told(studio, "polish.acta is a game of its own", "song.wav lasts over 6 minutes")

    use_recording(studio, "Good trying!", "cow.png")
    is_told(studio, "cow.png is not a recording")
    use_recording(studio, "Good trying!", "hello.ogg")
    expect(studio.page.get_by_role("group", name="Good trying!").get_by_text("Listen")).to_be_visible()
    studio.save(Path("stick"))

    studio.choose("Open a file", Path("polish.acta"))
    is_told(studio, "save the file as UTF-8")


def main() -> None:
    with sync_playwright() as playwright:
        context = launch(playwright).new_context(offline=True, viewport={"width": 1280, "height": 720})
        studio = Studio(context, Path("studio.html"))
        bring_files(studio)
        assert not studio.complaints, studio.complaints


if __name__ == "__main__":
    main()
