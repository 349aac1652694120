"""What a therapist does to make a plan and a visit. The files are left in the folder `stick`."""

from pathlib import Path

from browser import launch, violations
from playwright.sync_api import Locator, expect, sync_playwright
from studio import Studio

STICK = Path("stick")


def reload(studio: Studio, tab: str) -> None:
    studio.page.reload()
    studio.page.wait_for_selector("[aria-selected=true]")
    studio.tab(tab)


def in_dialog(studio: Studio, name: str) -> Locator:
    return studio.page.get_by_role("dialog").get_by_role("button", name=name).first


def a_dragged_limb_is_undone(studio: Studio) -> None:
    studio.tab("Postures")
    is_judged = studio.page.get_by_role("checkbox", name="left arm")
    studio.drag("Left elbow", 60, 60)
    expect(is_judged).to_be_checked()
    studio.press("Control+z")
    expect(is_judged).not_to_be_checked()


def plan(studio: Studio) -> Path:
    studio.click("New")
    in_dialog(studio, "shop").click()
    expect(studio.page.get_by_label("Game", exact=True)).to_have_value("my-shop")
    studio.tab("Plan")
    studio.page.get_by_label("Goal: tidying").press("End")
    return studio.save(STICK, "Save it")


def the_goals_have_stayed_and_can_be_undone(studio: Studio) -> None:
    studio.tab("Plan")
    tidying = studio.page.get_by_label("Goal: tidying")
    expect(tidying).to_have_value("10")
    tidying.press("Home")
    expect(tidying).to_have_value("-1")
    studio.press("Control+z")
    expect(tidying).to_have_value("10")


def visit(studio: Studio) -> Path:
    page = studio.page
    rows = page.get_by_role("list", name="Activities").get_by_role("listitem")
    studio.tab("Visit")
    studio.click("New visit")
    in_dialog(studio, "an empty list").click()
    studio.sees("#visit-status", "The visit has no game")
    page.locator("#visit-name").fill("Monday")
    studio.click("Add a game")
    in_dialog(studio, "my-game").click()
    minutes = page.get_by_label("Minutes of activity 1")
    studio.set_number(minutes, 61)
    studio.sees("#visit-status", "give from 0.1 to 60")
    studio.set_number(minutes, 2.5)
    studio.click("Add a choice")
    in_dialog(studio, "paint").click()
    expect(page.get_by_role("dialog", name="The second game")).to_be_visible()
    in_dialog(studio, "bubbles").click()
    studio.click("Add a reward", "Add a break")
    studio.button("Bring forward activity 4").focus()
    studio.press("Enter Enter")
    page.get_by_label("Token board").select_option("5")
    studio.click("Remove activity 1")
    expect(rows).to_have_count(3)

    reload(studio, "Visit")
    studio.click("Versions")
    in_dialog(studio, "Before a change to the visit").click()
    expect(rows).to_contain_text(["my-game", "Break", "Paint", "reward"])
    studio.sees("#visit-status", "7.5 minutes in all")
    assert not violations(page)
    return studio.save(STICK, "Save this visit")


def they_open_in_another_browser(studio: Studio, plan_file: Path, visit_file: Path) -> None:
    studio.choose("Open a file", plan_file)
    expect(studio.page.get_by_label("Goal: tidying")).to_have_value("10")
    studio.choose("Open a file", visit_file)
    studio.sees("#visit-status", "7.5 minutes in all")
    expect(studio.button("my-game")).to_be_visible()

    # Only a simulated child finds this mistake.
    studio.write("var tries = 0; " + studio.source().replace('"Good trying!"', '"Score " + 10 / tries'))
    studio.click("Save this visit")
    studio.sees("dialog", 'would not take the game "my-game"')


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)

        def new_studio() -> Studio:
            context = browser.new_context(offline=True, viewport={"width": 1280, "height": 720})
            return Studio(context, Path("studio.html"))

        first = new_studio()
        a_dragged_limb_is_undone(first)
        files = plan(first), visit(first)
        # The page was reloaded while the visit was being made.
        the_goals_have_stayed_and_can_be_undone(first)
        first.page.close()
        second = new_studio()
        they_open_in_another_browser(second, *files)
        assert not first.complaints + second.complaints, first.complaints + second.complaints


if __name__ == "__main__":
    main()
