"""The picture chooser, used for a game's answers and cover, for a task's object and for a visit."""

from pathlib import Path

from browser import violations
from playwright.sync_api import Locator, expect
from studio import Studio

# What is typed, and the symbol that must come first.
SEARCHES = {
    "Lunchboxes": "lunch box",
    "my sock": "socks",
    "PINATA": "piñata",
    "cherry": "cherries",
    "puppies": "dog face",
    "washing hands": "wash hands",
    "loo": "toilet",
    "plátanos": "banana",
    "gateau d'anniversaire": "birthday cake",
    "umbre": "umbrella",
    "beer mug": None,
    "dagger": None,
    "middle finger": None,
}


def tiles(studio: Studio, heading: str) -> Locator:
    return studio.page.get_by_role("group", name=heading).get_by_role("button")


def pictures(studio: Studio) -> list[str]:
    return sorted(studio.page.evaluate("[...playwall.files.keys()]"))


def has_pictures(studio: Studio, *names: str) -> None:
    studio.wait_until(lambda: f"{names}, not {pictures(studio)}", lambda: pictures(studio) == list(names))


def search(studio: Studio, words: str) -> None:
    studio.page.get_by_role("searchbox", name="Search for a picture").fill(words)


def try_searches(studio: Studio) -> None:
    for words, first in SEARCHES.items():
        search(studio, words)
        if first:
            expect(tiles(studio, "Symbols").first).to_contain_text(first)
        else:
            studio.sees("dialog", f"There is no picture of “{words}”. Try another word, or use a photo")
    for words, near in {"toothpaste": "toothbrush", "seesaws": "slide", "jumper": "coat"}.items():
        search(studio, words)
        studio.sees("dialog", f"These only have to do with “{words}”. A photo")
        expect(tiles(studio, "Symbols").filter(has_text=near)).to_have_count(1)


def give_answers_pictures(studio: Studio) -> None:
    """The script's answers are "mum" and "teeth"."""
    studio.click("“teeth”")
    expect(tiles(studio, "Symbols").first).to_have_text("toothbrush")
    assert not violations(studio.page)
    studio.press("Enter")
    expect(tiles(studio, "Symbols").first).to_be_focused()
    studio.press("ArrowRight ArrowLeft Enter")
    has_pictures(studio, "teeth.svg")
    expect(studio.button("“teeth”")).to_be_focused()

    studio.click("“mum”")
    try_searches(studio)
    studio.click("Food", "banana")
    has_pictures(studio, "mum.svg", "teeth.svg")

    studio.click("“mum”")
    studio.choose("Use my own photo", Path("IMG_0043.HEIC"))
    studio.sees("dialog", "export it as JPEG")
    studio.choose("Use my own photo", Path("IMG_0042.JPG"))
    has_pictures(studio, "mum.jpg", "teeth.svg")
    studio.click("Undo")
    has_pictures(studio, "mum.svg", "teeth.svg")
    studio.click("Redo")
    has_pictures(studio, "mum.jpg", "teeth.svg")


def a_named_ending_stays(studio: Studio) -> None:
    studio.write(studio.source().replace("EndSession();", 'ShowPicture("Mum.jpg"); EndSession();'))
    studio.click("“mum”", "Food", "banana")
    start = "new TextDecoder().decode(playwall.files.get('mum.jpg')).slice(0, 4)"
    studio.wait_until(lambda: "the symbol in mum.jpg", lambda: studio.page.evaluate(start) == "<svg")


def give_a_visit_a_picture(studio: Studio) -> None:
    studio.tab("Visit")
    studio.click("New visit")
    studio.page.get_by_role("button", name="an empty list").click()
    studio.click("Add a choice", "Shop", "Picnic", "Picture", "Picnic")
    studio.sees("dialog", "A picture for Picnic")
    search(studio, "swimming")
    tiles(studio, "Symbols").first.click()
    studio.sees(".visit li", "Shopormy-picnic")
    assert "<title>swim<" in studio.page.evaluate("new TextDecoder().decode(playwall.files.get('cover.svg'))")


def read_the_symbols_licence(studio: Studio) -> None:
    studio.tab("Words")
    studio.click("Licences")
    studio.sees("dialog", "Attribution-ShareAlike 4.0")


def chosen_pictures(studio: Studio) -> None:
    """Leaves the game "ask" on the stick."""
    studio.choose("Open a file", Path("ask.acta"))
    studio.wait_until(lambda: "the script", lambda: "teeth" in studio.source())
    studio.tab("Files")
    give_answers_pictures(studio)
    studio.click("The game itself")
    search(studio, "ladybirds")
    tiles(studio, "From Playwall's games").first.click()
    has_pictures(studio, "cover.svg", "mum.jpg", "teeth.svg")
    studio.save(Path("stick"))
    a_named_ending_stays(studio)
    give_a_visit_a_picture(studio)
    read_the_symbols_licence(studio)
