"""The block editor, used by someone who makes mistakes and brings a photo."""

import re
from pathlib import Path

from playwright.sync_api import expect
from studio import Studio
from world_scenes import await_text, block, file_text, start_from, take

THREE_ON_A_TABLE = """Task "my task";
Scene {
    Object "counter";
    Object "table";
    Object "apple" with: In = "counter";
    Object "banana" with: In = "counter";
}
Do "put on" "table" with: Using = "apple";
Do "put on" "table" with: Using = "banana";
"""

MAGENTA_PIXELS = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red > 240 && data[at + 1] < 20 && data[at + 2] > 240).length;
}"""


def photo_task(studio: Studio) -> None:
    """Leaves a task of three steps in mine/. One of its things is the magenta IMG_0042.png."""
    start_from(studio, "A routine of your own")
    studio.click("Edit as text")
    studio.page.get_by_label("Its text").fill(THREE_ON_A_TABLE)
    studio.click("OK")
    studio.sees("#task-remark", "This task can be done")
    add_a_photo(studio)
    overfill_the_table(studio)
    drop_settings_in_the_open(studio)
    Path("mine").mkdir()
    for name in ("game.task", "toothbrush.png"):
        kept = studio.page.evaluate("name => [...playwall.files.get(name)]", name)
        Path("mine", name).write_bytes(bytes(kept))
    use_the_childs_own_towel(studio)
    see_the_task_in_the_form(studio)


def use_the_childs_own_towel(studio: Studio) -> None:
    start_from(studio, "Washing hands")
    studio.tab("Task")
    studio.click("Add my own object")
    studio.choose("Use my own photo", Path("IMG_0042.png"))
    studio.page.get_by_label("Max calls it the").fill("Towel")
    studio.press("Enter")
    studio.click("Use my picture for the towel")
    await_text(studio, lambda text: 'Object "towel" with: Photo = "own towel";' in text)
    sees_the_photo_in_the_room(studio)
    studio.sees("#task-remark", "This task can be done")

    hurried = file_text(studio, "game.task").replace('our hands";', 'our hands" with: TotalTime = 5;')
    studio.click("Edit as text")
    studio.page.get_by_label("Its text").fill(hurried)
    studio.click("OK")
    studio.sees("#task-remark", "runs out of time")


def see_the_task_in_the_form(studio: Studio) -> None:
    page = studio.page
    studio.tab("Try it")
    studio.click("Play", "Press the up arrow")
    studio.click("Show the form")
    studio.sees("#troubles", "runs out of time")
    expect(studio.button("None: The towel")).to_be_visible()
    soap = page.locator(".field").filter(has=page.get_by_placeholder("Get some soap."))
    expect(soap.get_by_role("button", name="Record")).to_be_visible()
    give_it_music_and_a_reward(studio)
    page.get_by_label("Its name on the wall").fill("Léo's Hands")
    studio.sees("#remark-name", "small letters: léo's hands")


def give_it_music_and_a_reward(studio: Studio) -> None:
    """The form sets both, and an edit in blocks keeps them."""
    studio.sees(".for-music", "No music")
    studio.click("Choose music: Music during the task", "circus from copy-me")
    studio.click("Choose a picture: A picture to show as a reward at the end")
    studio.page.get_by_role("searchbox").fill("banana")
    studio.click("banana")
    settings = 'Music = "circus from copy-me", Reward = "banana"'
    await_text(studio, lambda text: settings in text)
    studio.click("Show the script")
    studio.tab("Task")
    expect(block(studio, "with the music")).to_be_visible()
    take(studio, "Settings", "Max says")
    await_text(studio, lambda text: "Your turn!" in text and settings in text)
    studio.tab("Try it")
    studio.click("Show the form")


def add_a_photo(studio: Studio) -> None:
    studio.click("Add my own object")
    # Only the pictures that are in sight are loaded, so that the chooser opens at once.
    expect(studio.page.locator("dialog .picture-tile img").first).to_have_attribute(
        "src", re.compile("blob:")
    )
    expect(studio.page.locator("dialog .picture-tile img").last).not_to_have_attribute("src", re.compile("."))
    studio.choose("Use my own photo", Path("IMG_0042.png"))
    studio.page.get_by_label("Max calls it the").fill("toothbrush")
    studio.press("Enter")
    await_text(studio, lambda text: 'Object "toothbrush" with: In = "counter";' in text)
    sees_the_photo_in_the_room(studio)


def sees_the_photo_in_the_room(studio: Studio) -> None:
    room = studio.page.get_by_role("img", name="The scene")
    studio.wait_until(lambda: "the photo in the room", lambda: int(room.evaluate(MAGENTA_PIXELS)) > 200)


def overfill_the_table(studio: Studio) -> None:
    take(studio, "Carrying", "Put the toothbrush on the table.")
    studio.sees("#task-remark", "The table holds only 2 things")
    expect(studio.page.locator("#blocks .faulty .blocklyText").first).to_contain_text("toothbrush")
    block(studio, "table").click()
    studio.page.get_by_role("option", name="big table").click()
    studio.sees("#task-remark", "This task can be done")
    expect(block(studio, "Put the toothbrush on the big table.")).to_be_visible()


def drop_settings_in_the_open(studio: Studio) -> None:
    take(studio, "Settings", "Max says")
    assert 'Using = "apple", Say = "Your turn!";' in file_text(studio, "game.task")
    sound = file_text(studio, "game.task")

    # No block suits this setting, so it joins one that it does not suit, and is refused there.
    take(studio, "Settings", "of them")
    studio.sees("#task-remark", "“any … of them” does not belong on")
    studio.sees("#task-remark", "Move it to “In any order”")
    studio.press("Control+z")
    await_text(studio, sound.__eq__)
    expect(block(studio, "of them")).to_be_hidden()

    # A setting that is pulled off its block is not lost either.
    pulled = block(studio, "Max says", ".blocklySvg > .blocklyWorkspace").bounding_box()
    last_step = block(studio, "Put the toothbrush on the big table.").bounding_box()
    assert pulled and last_step
    studio.page.mouse.move(pulled["x"] + 4, pulled["y"] + 8)
    studio.page.mouse.down()
    studio.page.mouse.move(pulled["x"] + 100, last_step["y"] + 120, steps=4)
    studio.page.mouse.up()
    await_text(studio, lambda text: 'Using = "toothbrush", Say = "Your turn!";' in text)
