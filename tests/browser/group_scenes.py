"""A therapist tries a game for a group, by keyboard."""

from keys import Keys
from playwright.sync_api import expect
from studio import Studio

SCRIPT = """State "Wait" { ForPlayers(2, 4); when (ChildPresent) { StartSession(); NextState = "Turn"; } }
State "Turn" { NextTurn(); AskFor("arms-up"); when (TrialOutcome != null) { NextState = "Turn"; } }"""


def group(studio: Studio) -> None:
    page = studio.page
    keys = Keys(studio)
    players = page.get_by_label("Players")
    studio.tab("Try it")
    expect(players).to_be_hidden()
    studio.write(SCRIPT)
    expect(players.locator("option")).to_have_text(["2", "3", "4"])
    keys.pick(players, "4")
    keys.pick(page.get_by_label("Who Orange is"), "me")
    keys.pick(page.get_by_label("Who Blue is"), "able")
    keys.pick(page.get_by_label("Purple's profile"), "seated")
    keys.pick(page.get_by_label("Speed"), "4")
    keys.push("Play")
    studio.sees("#happenings", "Blue · Trial: arms-up, try 1, matched")
    studio.sees("#values", "Orangetheir turn: arms-up")
    keys.push("Do the posture")
    studio.sees("#happenings", "Orange · Trial: arms-up, try 1, matched")
    keys.push("Pause")
    keys.look("A group")
