"""A game that is made in the gallery and the form, without a script.

In Chromium, the microphone plays voice.wav.
"""

import re
from pathlib import Path

from browser import download, launch, violations
from playwright.sync_api import Locator, expect, sync_playwright
from studio import Studio
from voice_scenes import recorded_line

GREETING = "Ahoy! Do you want to play?"

# Counts each click, and each field that is typed in. Notes any code in view, as the page changes.
WATCH = r"""() => {
    window.watched = { actions: 0, code: [] };
    let typedIn;
    addEventListener("pointerdown", () => { watched.actions += 1; typedIn = undefined; }, true);
    addEventListener("keydown", ({ target }) => {
        if (target !== typedIn) watched.actions += 1;
        typedIn = target;
    }, true);
    const look = () => {
        const code = /\w\(.*\);|when \(|State "|\bvar \w+ =|[=!]=|&&/.exec(document.body.innerText);
        if (code) watched.code.push(code[0]);
    };
    look();
    addEventListener("pointerdown", look, true);
    addEventListener("click", () => setTimeout(look), true);
    window.lookForCode = look;
}"""


def in_form(studio: Studio, name: str) -> Locator:
    return studio.page.locator("#form").get_by_role("button", name=name).first


def retype(studio: Studio, field: Locator, text: str) -> None:
    field.click()
    studio.press("Control+a")
    studio.page.keyboard.type(text)


def game_without_script(studio: Studio) -> None:
    """Follows the tutorial's opening as a new user, and leaves the game in stick/."""
    page = studio.page
    page.evaluate(WATCH)
    page.locator("#gallery").get_by_role("button", name="Mimesis").click()
    name = page.get_by_label("Its name on the wall")
    expect(name).to_have_value("my-mimesis")
    expect(name).to_be_focused()
    page.keyboard.type("pirates")
    studio.click("Choose postures", "hands on head", "arms out", "wave", "Use these", "In this order")
    in_form(studio, "Choose a picture: The backdrop").click()
    expect(page.locator("dialog h3").first).to_have_text("Backdrops")
    studio.choose("Use my own photo", Path("IMG_0042.png"))
    expect(page.locator("dialog")).to_have_count(0)
    greeting = page.get_by_label("Max's line 1,")
    retype(studio, greeting, GREETING)
    in_form(studio, "Record").click()
    expect(page.locator("#form line-recorder .progress").first).to_have_text(re.compile("^[1-9]"))
    studio.click("Stop")
    expect(in_form(studio, "Record again")).to_be_visible()
    studio.sees("#troubles", "Ready for the wall")
    download(page, lambda: studio.click("Save for the wall"), Path("stick"))
    studio.sees("dialog", "will hear this game in English")
    studio.press("Escape")

    watched = page.evaluate("lookForCode(), watched")
    # Picking the photo in the computer's own dialog takes two more, which the page cannot see.
    actions = watched["actions"] + 2
    print(actions, "actions")
    assert 15 < actions < 25, actions
    assert not watched["code"], watched["code"]
    assert not (found := violations(page)), found

    new_words_lose_the_recording(studio, greeting)
    a_number_out_of_range_is_refused(studio)
    a_later_picture_is_previewed(studio)
    own_music_takes_the_place_of_the_old(studio)
    the_script_is_one_button_away(studio)
    a_picture_follows_its_word(studio)


def new_words_lose_the_recording(studio: Studio, greeting: Locator) -> None:
    recordings = "[...playwall.files.keys()].filter(name => name.endsWith('.wav')).length"
    greeting.fill("Hello, crew!")
    studio.sees(".field:has(:focus)", "The recording had the old words")
    assert studio.page.evaluate(recordings) == 0
    studio.press("Control+z")
    expect(greeting).to_have_value(GREETING)
    assert studio.page.evaluate(recordings) == 1


def a_number_out_of_range_is_refused(studio: Studio) -> None:
    before = studio.source()
    number = studio.page.locator("#form").get_by_role("spinbutton").first
    # The first digits of this are in range.
    retype(studio, number, f"{number.get_attribute('max')}0")
    studio.sees(".field:has(:focus)", "The game keeps what it had")
    assert studio.source() == before


def files(studio: Studio) -> set[str]:
    return set(studio.page.evaluate("[...playwall.files.keys()]"))


def one_undo_restores(studio: Studio, source: str, names: set[str]) -> None:
    studio.click("Undo")
    assert (studio.source(), files(studio)) == (source, names)


def a_later_picture_is_previewed(studio: Studio) -> None:
    source, before = studio.source(), files(studio)
    in_form(studio, "Choose a picture: A picture to show as a reward").click()
    studio.page.get_by_role("searchbox").fill("banana")
    studio.click("banana")
    studio.sees("#caption", "And now, something just for you!")
    assert files(studio) - before == {"banana.svg"}
    studio.click("None: A picture to show as a reward at the end")
    assert (studio.source(), files(studio)) == (source, before)
    studio.click("Undo")
    one_undo_restores(studio, source, before)


def own_music_takes_the_place_of_the_old(studio: Studio) -> None:
    source, before = studio.source(), files(studio)
    in_form(studio, "Choose music").click()
    studio.choose("Use my own music", Path("IMG_0042.png"))
    studio.sees("dialog", "is not music")
    studio.click("Close")
    studio.choose("Use my own music", Path("voice.wav"))
    expect(in_form(studio, "Listen to voice")).to_be_visible()
    assert files(studio) ^ before == {"voice.wav", "garden.tune"}
    one_undo_restores(studio, source, before)
    studio.sees("#undone", "Undid a change to “The music at the end”")


def a_picture_follows_its_word(studio: Studio) -> None:
    studio.click("New")
    studio.page.locator("#gallery").get_by_role("button", name="You Choose").click()
    retype(studio, studio.page.get_by_role("textbox", name="The first choice"), "Go out")
    assert files(studio) == {"go out.svg", "balloon.svg", "cake.svg", "cover.svg"}
    retype(studio, studio.page.get_by_role("textbox", name="The fourth choice"), "zorbing")
    expect(studio.page.locator(".of-answer").filter(has_text="No picture")).to_have_count(1)
    studio.sees(".field:has(:focus)", "No picture")


def the_script_is_one_button_away(studio: Studio) -> None:
    studio.click("Show the script")
    assert 'UsePoses("hands-on-head", "arms-out", "wave");' in studio.source()
    assert studio.page.evaluate("lookForCode(), watched.code"), "code in view would not be noticed"
    studio.select("arms-out")
    studio.insert("squat")
    studio.click("Show the form")
    studio.sees(".chosen-postures", "squat")
    studio.is_kept()
    studio.page.reload()
    studio.sees(".chosen-postures", "squat")
    expect(studio.script).to_be_hidden()


def main() -> None:
    microphone = f"--use-file-for-fake-audio-capture={Path('voice.wav').resolve()}"
    with sync_playwright() as playwright:
        browser = launch(playwright, has_devices=True, chromium_flags=[microphone])
        context = browser.new_context(offline=True, viewport={"width": 1280, "height": 720})
        studio = Studio(context, Path("studio.html"), prefers_script=False)
        game_without_script(studio)
        recorded_line(studio)
        assert not studio.complaints, studio.complaints


if __name__ == "__main__":
    main()
