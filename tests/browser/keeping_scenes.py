"""Undo, earlier versions, second tabs, a storage that refuses, and what Save says."""

import itertools
import json
import random
import re
from pathlib import Path
from typing import Any

from browser import download, violations
from playwright.sync_api import expect
from studio import Studio
from world_scenes import start_from

PAGE = Path("studio.html")
# Simulated children do not play a script with a mistake, which saves much time.
UNFINISHED = 'State "A" { Celebrat(); }'

# A game or a visit as a text that can be compared. Each file is given by a checksum of its bytes.
DESCRIBE = """({name, source, sketch, planning, list}, files) => {
    const sum = bytes => bytes.reduce((sum, byte) => (sum * 31 + byte) >>> 0, 0);
    const sums = [...files].map(([name, bytes]) => [name, sum(bytes)]).sort();
    return JSON.stringify({name, source, sketch, planning, list, files: sums});
}"""

# Reads one of the stored lists without the page's help, as a later release must be able to.
STORED = f"""async list => {{
    const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result));
    const keys = Object.keys(localStorage).filter(key => key.startsWith(`playwall.${{list}}.`));
    const drafts = keys.map(key => JSON.parse(localStorage[key]));
    const store = async () => (await done(indexedDB.open("playwall"))).transaction("files").objectStore("files");
    const read = async ({{name, text, key}}) =>
        [name, key ? (await done((await store()).get(key))).get(name) : [...text].map(it => it.charCodeAt(0))];
    return Promise.all(drafts.map(async draft => ({DESCRIBE})(draft, await Promise.all((draft.files ?? []).map(read)))));
}}"""

# Between lag(true) and lag(false), a tab learns nothing of what others store. So its writes cross with theirs.
LAG = """{
    const getItem = Storage.prototype.getItem;
    let known, held = [];
    addEventListener("storage", event => { if (known) { held.push(event); event.stopImmediatePropagation(); } });
    Storage.prototype.getItem = function (key) {
        return known && this === localStorage ? known[key] ?? null : getItem.call(this, key);
    };
    window.lag = isOn => {
        known = isOn && {...localStorage};
        for (const {key, oldValue, newValue} of held.splice(0)) {
            dispatchEvent(new StorageEvent("storage", {key, oldValue, newValue}));
        }
    };
}"""

# Stores a game as the first release did.
RELEASED = """async ([draft, files]) => {
    const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result));
    const store = (await done(indexedDB.open("playwall"))).transaction("files", "readwrite").objectStore("files");
    await done(store.put(new Map(files.map(([name, bytes]) => [name, new Uint8Array(bytes)])), draft.id));
    localStorage.setItem(`playwall.game.${draft.id}`, JSON.stringify(draft));
}"""

FILL_STORAGE = """() => {
    for (let size = 1 << 22, count = 0; size > 0; ) {
        try { localStorage.setItem(`filler${count++}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""


def game(studio: Studio) -> str:
    return str(studio.page.evaluate(f"({DESCRIBE})(playwall.game, playwall.files)"))


def visit(studio: Studio) -> str:
    return str(studio.page.evaluate(f"({DESCRIBE})(playwall.visits.draft, [])"))


def game_and_visit(studio: Studio) -> tuple[str, str]:
    return game(studio), visit(studio)


def open_visit_panel(studio: Studio) -> None:
    studio.tab("Visit")
    expect(studio.page.locator("#visit-name")).to_be_visible()


def stored(studio: Studio, which: str) -> list[str]:
    return list(studio.page.evaluate(STORED, which))


def reload(studio: Studio) -> None:
    studio.is_kept()
    studio.page.reload()
    studio.page.wait_for_function("() => window.playwall")


def rename(studio: Studio, name: str) -> None:
    studio.page.get_by_label("Game", exact=True).click()
    studio.page.get_by_label("Game", exact=True).fill(name)


def rename_visit(studio: Studio, name: str) -> None:
    studio.tab("Visit")
    studio.page.locator("#visit-name").fill(name)


def add_picture(studio: Studio, name: str) -> None:
    Path(name).write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><!--{name}--></svg>')
    studio.tab("Files")
    studio.choose("Add files", Path(name))
    studio.sees(".files:visible >> nth=0", name)
    studio.is_kept()


def open_listed(studio: Studio, which: str, text: str) -> None:
    studio.click(which)
    studio.page.locator("button.choice").filter(has_text=text).first.click()


def becomes(studio: Studio, expected: str) -> None:
    studio.wait_until(lambda: f"{expected}\nin place of {game(studio)}", lambda: game(studio) == expected)


def start_shop(studio: Studio, source: str) -> str:
    """Returns the shop as it starts. Its own script, which would take long to prove, gives way to `source`."""
    before = studio.page.evaluate("playwall.game.id")
    start_from(studio, "Shop")
    studio.wait_until(lambda: "the shop", lambda: studio.page.evaluate("playwall.game.id") != before)
    studio.is_kept()
    shop = game(studio)
    studio.write(source)
    return shop


class Therapist:
    """Works at random in one tab, and knows what Undo and Redo must give and what must not be lost."""

    def __init__(self, studio: Studio, seed: int) -> None:
        self.studio = studio
        self.random = random.Random(seed)
        self.past: list[tuple[str, str]] = []
        self.future: list[tuple[str, str]] = []
        self.precious: list[str] = []
        # The names that the second tab's games have, which Undo must not bring back here.
        self.lost_names: set[str] = set()
        self.turn = 0

    def act(self, action: str) -> None:
        self.turn += 1
        before = game_and_visit(self.studio)
        if action in ("undo", "redo"):
            self.step(action, before)
        elif action == "reload":
            reload(self.studio)
            open_visit_panel(self.studio)
            assert game_and_visit(self.studio) == before
            self.past, self.future = [], []
        else:
            getattr(self, action)()
            self.studio.wait_until(
                lambda: f"{action} to change the work", lambda: game_and_visit(self.studio) != before
            )
            self.past.append(before)
            self.future = []
        if action not in ("append", "redo"):
            self.precious += set(before) - set(game_and_visit(self.studio))

    def step(self, action: str, before: tuple[str, str]) -> None:
        source, target = (self.past, self.future) if action == "undo" else (self.future, self.past)
        if self.random.random() < 0.3 and source:
            self.studio.click(action.title())
        else:
            self.studio.press(
                "Control+z" if action == "undo" else self.random.choice(["Control+y", "Control+Shift+Z"])
            )
        if source:
            target.append(before)
        expected = source.pop() if source else before
        old_name, name = (json.loads(it[0])["name"] for it in (expected, before))
        if old_name in self.lost_names:
            expected = (expected[0].replace(f'"name":"{old_name}"', f'"name":"{name}"', 1), expected[1])
        assert game_and_visit(self.studio) == expected, f"{action} in turn {self.turn}"
        if expected[1] != before[1]:
            shown = json.loads(expected[1])
            expect(self.studio.page.locator("#visit-name")).to_have_value(shown["name"])
            expect(self.studio.page.locator(".visit li:visible")).to_have_count(
                len(shown["list"]["activities"])
            )
        work = json.loads(game(self.studio))
        expect(self.studio.page.get_by_label("Game", exact=True)).to_have_value(work["name"])
        self.studio.script.press("Control+Home")
        expect(self.studio.page.locator(".cm-line").first).to_have_text(work["source"].split("\n")[0])

    def append(self) -> None:
        self.studio.script.press("Control+Home")
        self.studio.insert(f"// {self.turn} 😀\n")

    def rewrite(self) -> None:
        self.studio.write(f"// Written anew in turn {self.turn}.\n{UNFINISHED}")

    def name(self) -> None:
        rename(self.studio, f"name {self.turn}")

    def limb(self) -> None:
        self.studio.tab("Postures")
        self.studio.drag(self.random.choice(["Left elbow", "Right wrist"]), self.random.randint(15, 40), 20)

    def picture(self) -> None:
        add_picture(self.studio, f"p{self.turn}.svg")

    def removal(self) -> None:
        pictures = [name for name, _ in json.loads(game(self.studio))["files"] if name.endswith(".svg")]
        if not pictures:
            return self.picture()
        self.studio.tab("Files")
        self.studio.click(f"Remove {self.random.choice(pictures)}")

    def world(self) -> None:
        self.studio.tab("World")
        self.studio.page.locator(".matrix button").last.click()
        self.studio.set_number(self.studio.page.get_by_label("Priority"), 100 + self.turn)
        self.studio.click("OK")

    def visit_name(self) -> None:
        rename_visit(self.studio, f"visit {self.turn}")

    def activity(self) -> None:
        self.studio.tab("Visit")
        self.studio.click(self.random.choice(["Add a break", "Remove activity 1", "Put back activity 1"]))

    def minutes(self) -> None:
        self.studio.tab("Visit")
        self.studio.set_number(self.studio.page.locator(".minutes input").first, 5 + self.turn / 8)

    def meet_second_tab(self, second: Studio, kind: str, is_at_once: bool) -> None:
        """Both tabs change the game or the visit, one after the other or each before it hears of the other."""
        first = self.studio
        edit, described, workspace = (
            ("append", game, "playwall") if kind == "game" else ("visit_name", visit, "playwall.visits")
        )
        self.act(edit)
        first.is_kept()
        second.wait_until(lambda: "the second tab to hear", lambda: described(first) in stored(second, kind))
        draft = first.page.evaluate(f"JSON.stringify({workspace}.draft)")
        second.page.evaluate(f"draft => {workspace}.open(JSON.parse(draft))", draft)
        assert described(second) == described(first)
        if is_at_once:
            first.page.evaluate("lag(true)")
            second.page.evaluate("lag(true)")
            self.act(edit)
        mine = described(first)
        if kind == "game":
            second.write(f"The second tab, in turn {self.turn}.")
        else:
            rename_visit(second, f"the second tab's, in turn {self.turn}")
        theirs = described(second)
        first.page.evaluate("lag(false)")
        second.page.evaluate("lag(false)")
        first.sees("#notices", f"My {kind}s now has both")
        first.click("OK")
        second.sees("#notices", f"My {kind}s now has both")
        second.click("OK")
        if kind == "game":
            name = first.page.get_by_label("Game", exact=True).input_value()
            assert name != json.loads(theirs)["name"]
            assert json.loads(described(first)) == json.loads(mine) | {"name": name}
            mine = described(first)
            self.lost_names.add(json.loads(theirs)["name"])
        first.wait_until(lambda: f"both {kind}s", lambda: {mine, theirs} <= set(stored(first, kind)))
        assert (described(first), described(second)) == (mine, theirs)
        self.precious.append(theirs)


def random_work(studio: Studio, second: Studio, seed: int) -> None:
    """The visit that `released_visit` has left open is worked on too."""
    shop = start_shop(studio, UNFINISHED)
    therapist = Therapist(studio, seed)
    therapist.past.append((shop, visit(studio)))
    edits = ["append", "rewrite", "name", "limb", "picture", "removal", "world", "append", "rewrite"]
    edits += ["visit_name", "activity", "minutes", "activity"]
    endings = [[], ["undo"], ["undo", "redo"], ["undo", "undo", "redo"]]
    runs = [[edit, *therapist.random.choice(endings)] for edit in edits]
    runs += [["name", "undo", "reload"], ["activity", "undo", "reload"]]
    runs += [["name", "minutes", "undo", "undo", "redo", "redo"], ["minutes", "undo", "name", "redo"]]
    runs += [["game in turn", "undo"], ["game at once"], ["visit in turn"], ["visit at once"]]
    therapist.random.shuffle(runs)
    for action in itertools.chain(*runs):
        kind, _, when = action.partition(" ")
        if when:
            therapist.meet_second_tab(second, kind, when == "at once")
        else:
            therapist.act(action)
    studio.is_kept()
    kept = {*stored(studio, "game"), *stored(studio, "visit"), *stored(studio, "version")}
    lost = [work for work in therapist.precious if work not in kept]
    assert not lost, lost


def every_panel(studio: Studio) -> None:
    """Ctrl+Z takes back the last thing, wherever it was done, and the panel shows that."""
    page = studio.page
    shop = start_shop(studio, 'State "A" { StartWorld(); StartPlan(); EndSession(); } // typed')
    studio.tab("Postures")
    elbow = page.get_by_role("button", name="Left elbow").first
    at_ease = elbow.get_attribute("style") or ""
    studio.drag("Left elbow", 60, 28)
    expect(elbow).not_to_have_attribute("style", at_ease)
    studio.tab("World")
    studio.click("wander (1)", "Remove")
    expect(studio.button("wander (1)")).to_have_count(0)
    studio.press("Control+z")
    expect(studio.button("wander (1)")).to_be_visible()
    studio.tab("Plan")
    page.get_by_label("Goal: tidying").fill("10")
    studio.tab("Files")
    studio.click("Edit world.ron as text")
    page.get_by_label("Its text").fill("// gone")
    studio.click("OK")
    expect(studio.button("Undo")).to_have_attribute("title", "Undo a change to world.ron (Ctrl+Z)")

    # A field that is no part of the game keeps its own undo.
    studio.tab("Words")
    page.get_by_label("Look for").press_sequentially("x")
    studio.press("Control+z")
    expect(page.get_by_label("Look for")).to_have_value("")
    studio.click("Undo")
    studio.sees("#undone", "Undid a change to world.ron")
    studio.press("Control+z")
    expect(page.get_by_label("Goal: tidying")).to_be_visible()
    expect(page.get_by_label("Goal: tidying")).to_have_value("-1")
    studio.press("Control+z")
    expect(elbow).to_be_visible()
    expect(elbow).to_have_attribute("style", at_ease)
    assert studio.source().endswith("// typed")
    studio.press("Control+z")
    assert game(studio) == shop
    expect(studio.button("Undo")).to_be_disabled()

    start_from(studio, "A routine of your own")
    expect(page.get_by_label("Game", exact=True)).to_have_value("my-task")
    empty = game(studio)
    page.locator(".blocklySvg .blocklyEditableField").first.click()
    studio.insert("anew")
    studio.wait_until(lambda: "the task's new title", lambda: game(studio) != empty)
    studio.press("Enter Control+z")
    assert game(studio) == empty
    expect(page.locator(".blocklySvg").first).not_to_contain_text("anew")
    studio.click("Redo")
    expect(page.locator(".blocklySvg").first).to_contain_text("anew")


def lists(studio: Studio, other: Studio) -> None:
    """An example, a reload and a deletion each leave a way back, and so does a deletion in another tab."""
    page = studio.page
    studio.write(f"// Mine.\n{UNFINISHED}")
    rename(studio, "mine")
    add_picture(studio, "dog.svg")
    whole = game(studio)
    studio.click("Remove dog.svg")
    studio.write(UNFINISHED)
    studio.tab("Learn")
    studio.click("Open this example")
    expect(page.get_by_label("Game", exact=True)).to_have_value("example-2")
    studio.write(UNFINISHED)
    reload(studio)
    studio.click("My games", "Delete: mine")
    studio.sees("dialog", "Deleted games")
    assert not (found := violations(page)), found
    # The checker itself does things that the page's policy forbids.
    studio.complaints.clear()
    studio.click("Bring back: mine")
    page.locator("button.choice").filter(has_text="mine").click()
    expect(studio.script).to_have_text(UNFINISHED)
    open_listed(studio, "Earlier versions", "Before removing dog.svg")
    becomes(studio, whole)
    studio.is_kept()

    other.wait_until(lambda: "the other tab to hear", lambda: whole in stored(other, "game"))
    other.click("My games", "Delete: mine")
    studio.sees("#notices", "put back in My games")
    other.press("Escape")
    studio.is_kept()
    assert whole in stored(studio, "game")


def released_draft(studio: Studio) -> None:
    files = [["yes.png", list(Path("Yes.PNG").read_bytes())], ["notes.ron", list("// Zoë".encode())]]
    work: dict[str, Any] = {"name": "released", "source": "// One.\nTwo."}
    draft = work | {"format": 1, "id": "1-2", "bookmarks": [8], "changed": 5, "filesChanged": 5}
    studio.page.evaluate(RELEASED, [draft, files])
    described = str(studio.page.evaluate(f"([work, files]) => ({DESCRIBE})(work, files)", [work, files]))
    open_listed(studio, "My games", "released")
    becomes(studio, described)
    rename(studio, "edited")
    reload(studio)
    assert game(studio) == described.replace("released", "edited")
    expect(studio.page.locator(".bookmark")).to_have_count(1)
    open_listed(studio, "Earlier versions", "released")
    becomes(studio, described)


def released_visit(studio: Studio) -> None:
    """A visit of format 1 opens whole, with its steps of Undo and Redo as versions. Deleting it leaves a way back."""

    def version(name: str, minutes: int) -> dict[str, Any]:
        games = [{"kind": "game", "game": game, "minutes": minutes} for game in ("paint", "bubbles", "catch")]
        return {"name": name, "list": {"activities": [*games, {"kind": "reward"}], "tokens": 4}}

    before, now, undone = version("before", 1), version("Tuesday", 2), version("undone", 3)
    released = now | {"format": 1, "id": "3-4", "used": 500, "earlier": [before], "later": [undone]}
    studio.page.evaluate("it => localStorage.setItem('playwall.visit.3-4', it)", json.dumps(released))
    open_visit_panel(studio)
    studio.click("Delete this visit", "Delete it")
    expect(studio.page.locator("#visit-name")).to_have_count(0)
    studio.click("My visits", "Bring back: Tuesday")
    studio.page.locator("button.choice").filter(has_text=re.compile("Paint, Bubbles, Catch, reward")).click()
    studio.sees("#visit-status", "minutes in all")
    blank = {"source": "", "files": []}
    assert [json.loads(it) for it in stored(studio, "visit")] == [now | blank]
    versions = [json.loads(it) for it in stored(studio, "version")]
    assert before | blank in versions and undone | blank in versions


def bounds(studio: Studio) -> None:
    """Many steps in a large game keep to the bounds, and push out neither its first version nor other games'."""
    page = studio.page
    many_steps = """count => {
        for (let step = 0; step < count; step += 1) { playwall.history.endStep(); playwall.rename(`step ${step}`); }
    }"""
    page.evaluate("playwall.create('busy', 'Busy.')")
    page.evaluate(many_steps, 60)
    names = [json.loads(it)["name"] for it in stored(studio, "version") if "Busy." in it]
    assert len(names) == 50 and {"busy", "step 58"} <= set(names), names
    page.evaluate("playwall.create('large', 'Large //' + 'x'.repeat(300000))")
    page.evaluate(many_steps, 8)
    sizes = (
        "Object.entries(localStorage).filter(([key]) => /version|deleted/.test(key)).map(it => it[1].length)"
    )
    assert 1_500_000 < sum(page.evaluate(sizes)) <= 2_000_000
    open_listed(studio, "My games", "released")
    studio.click("Earlier versions")
    studio.sees("dialog", "Before going back")
    studio.press("Escape")


def full_storage(studio: Studio) -> None:
    """Work that cannot be stored is still in My games, and is stored once there is room."""
    page = studio.page
    page.evaluate(FILL_STORAGE)
    studio.write("// " + "More than fits. " * 20)
    studio.sees("#notices", "storage is full")
    unstored = game(studio)
    open_listed(studio, "My games", "mine")
    studio.is_kept()
    studio.click("My games")
    studio.sees("dialog", "Not kept")
    studio.click("Delete all earlier versions", "Delete them")
    expect(page.locator("dialog")).to_have_count(1)
    expect(page.locator("dialog")).not_to_contain_text("Not kept")
    studio.press("Escape")
    assert unstored in stored(studio, "game")


def saving(studio: Studio) -> None:
    """Leaves a game in stick/ of which Save has said that it will be installed, and one that will not be."""

    def save(name: str, source: str, verdict: str) -> None:
        rename(studio, name)
        studio.write(source)
        download(studio.page, lambda: studio.press("Control+s"), Path("stick"))
        studio.sees("dialog", verdict)
        studio.press("Escape")

    sound = studio.source()
    faulty = "var tries = 0;\n" + sound.replace('"Good trying!"', '"Score " + 10 / tries')
    save("faulty", faulty, "It still has a mistake")
    studio.sees("#problems", "1 mistake")
    save("sound", sound, "The wall will install it")


def nothing_lost(studio: Studio) -> None:
    saving(studio)
    studio.page.context.add_init_script(LAG)
    second = Studio(studio.page.context, PAGE)
    second.click("Open this example")
    second.write(UNFINISHED)
    lists(studio, second)
    every_panel(studio)
    released_visit(studio)
    random_work(studio, second, seed=22)
    assert not second.complaints, second.complaints
    second.page.close()
    released_draft(studio)
    bounds(studio)
    full_storage(studio)
