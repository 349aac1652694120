//! Starting, editing and steering a visit on the wall.

use serde_json::{Value, json};

use super::{Kiosk, OPEN_ENDED, PIN, plug, starting_with};
use crate::support::Room;
use crate::waiting::wait_until;

const CASELOAD: &str = "Aaliyah Adam Ahmed Alba Amir Ben Bruno Camille Chloé Dani Diego Elena Émile \
    Eva Farah Hugo Inès Jade Kai Leo Lucía Mael Malik Manon Marco María Marta Mateo Mia Noah Omar \
    Paula Sam Sofía Yusuf Zoë";

impl Kiosk {
    pub(super) fn opens_child(&mut self, name: &str) -> &mut Self {
        self.choose("Children", "Add a child")
            .choose(name, "How Max teaches")
    }

    /// The labels of the rows on the screen.
    pub(super) fn labels(&self) -> Vec<&str> {
        let rows = self.screen["rows"].as_array().unwrap();
        rows.iter().map(|row| row[0].as_str().unwrap()).collect()
    }

    /// The detail of the row with this label.
    pub(super) fn detail(&self, label: &str) -> &Value {
        let row = self.labels().iter().position(|it| *it == label).unwrap();
        &self.screen["details"][row]
    }
}

fn child(room: &Room, id: &str) -> Value {
    serde_json::from_str(&room.text(format!("data/children/{id}.json"))).unwrap()
}

/// The first line of each log that belongs to a visit.
fn visit_headers(room: &Room) -> Vec<Value> {
    let first_lines = room.logs().filter_map(|log| {
        let line = log.lines().next()?;
        serde_json::from_str::<Value>(line).ok()
    });
    first_lines.filter(|it| it["visit"].is_string()).collect()
}

/// Whether some visit has left a place to be taken up from.
fn has_a_place(room: &Room) -> bool {
    let folders = std::fs::read_dir(room.path("data/visits")).into_iter();
    let mut folders = folders.flatten().flatten();
    folders.any(|folder| folder.path().join("unfinished.json").exists())
}

#[track_caller]
fn await_visit_of(room: &Room, id: &str, game: &str) {
    wait_until(&format!("{id} plays {game} in a visit"), || {
        let headers = visit_headers(room);
        headers
            .iter()
            .any(|it| it["child"] == id && it["game"] == game)
    });
}

/// Robin, whose visit starts with a game that never ends by itself.
fn room_with_robin(rest_of_visit: &str) -> Room {
    let room = Room::new();
    room.install("own", OPEN_ENDED);
    room.does("child add c1 --name Robin --invite=no");
    room.does(&format!("child visit c1 own:10 {rest_of_visit}"));
    room
}

#[test]
fn each_of_three_dozen_children_is_three_keys_from_the_pin() {
    let room = Room::new();
    let names: Vec<_> = CASELOAD.split_whitespace().collect();
    room.write("list.csv", format!("name\n{}\n", names.join("\n")));
    room.does("child import list.csv");
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    kiosk.first_menu().press("Return").reaches("Whose visit?");
    assert!(kiosk.labels()[12].starts_with("Émile"), "{}", kiosk.screen);
    let mut keys = Vec::new();
    for name in &names {
        let initial = if *name == "Émile" { "E" } else { &name[..1] };
        kiosk
            .press(initial)
            .until(initial, |screen| screen["entry"] == initial);
        let labels = kiosk.labels();
        let label = labels
            .iter()
            .find(|it| it.starts_with(&format!("{name} (")));
        let number = kiosk.detail(label.unwrap())["key"].as_str().unwrap();
        assert_eq!(number.len(), 1, "{name}");
        keys.push(format!("Return {initial} {number}"));
        kiosk
            .press("Escape")
            .until("the whole list", |screen| screen["entry"].is_null());
    }
    kiosk.press("Escape Escape").plays();

    let marta = names.iter().position(|name| *name == "Marta").unwrap();
    kiosk.menu().press(&keys[marta]).plays();
    await_visit_of(&room, &format!("c{:03}", marta + 1), "paint");
}

#[test]
fn typing_an_id_never_chooses_the_child_with_that_number_in_the_list() {
    let room = Room::new();
    for id in ["c2", "c3", "c4"] {
        room.does(&format!("child add {id}"));
    }
    let mut kiosk = Kiosk::start(&room, "");
    kiosk
        .first_menu()
        .press("Return C 3")
        .until("one child", |screen| screen["entry"] == "C3");
    assert_eq!(kiosk.labels(), ["c3", "Back"]);
}

#[test]
fn a_new_child_is_offered_the_ready_made_visits_and_plays_one() {
    let room = Room::new();
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    kiosk
        .first_menu()
        .choose("Children", "Add a child")
        .choose("Add a child", "name")
        .types("Robin")
        .sees("Start now: First steps");
    assert_eq!(kiosk.detail("Start now: Movement")["strip"], 6);
    kiosk.choose("Start now: Movement", "play");
    await_visit_of(&room, "c001", "bubbles");
    assert_eq!(
        child(&room, "c001")["visit"]["activities"][1]["game"],
        "catch"
    );
}

#[test]
fn the_cursor_stays_on_its_row_when_the_first_child_gives_the_menu_another() {
    let room = Room::new();
    let mut kiosk = Kiosk::start(&room, "");
    kiosk
        .first_menu()
        .choose("Children", "Add a child")
        .choose("Add a child", "name")
        .types("Robin")
        .press("Escape Escape")
        .sees("Start a visit");
    let selected = kiosk.screen["selected"].as_u64().unwrap() as usize;
    assert_eq!(kiosk.labels()[selected], "Children and goals");
}

#[test]
fn a_list_is_made_reordered_and_trimmed() {
    let room = Room::new();
    room.does("child add c1 --name Robin");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk
        .first_menu()
        .opens_child("Robin")
        .choose("Their visit", "20 min in all")
        .choose("Take another list", "Imitation")
        .choose("A new list", "Which game?")
        .choose("statues", "How many minutes?")
        .choose("3 min", "3 min in all")
        .choose("statues", "Remove it")
        .choose("Remove it", "at least one activity")
        .choose("OK", "3 min in all");
    kiosk
        .choose("Add an activity", "Choice between")
        .choose("Choice", "The first game")
        .choose("reef", "The second game");
    assert!(!kiosk.labels().contains(&"reef"));
    kiosk
        .choose("shop", "A third game?")
        .choose("Add a third", "The third game")
        .choose("picnic", "How many minutes?")
        .choose("5 min", "8 min in all");
    kiosk
        .choose("Add an activity", "Choice between")
        .choose("Break", "How many minutes?")
        .choose("2 min", "10 min in all")
        .choose("Add an activity", "Choice between")
        .choose("Reward", "10 min in all");
    kiosk
        .choose("Break", "Move it")
        .choose("Move it", "At the start")
        .choose("After statues", "in all")
        .choose("Break", "Change its minutes")
        .choose("Change its minutes", "How many")
        .choose("0.5 min", "8.5 min in all")
        .choose("statues", "Remove it")
        .choose("Remove it", "5.5 min in all");
    assert_eq!(
        child(&room, "c1")["visit"]["activities"],
        json!([
            { "kind": "break", "minutes": 0.5 },
            { "kind": "choice", "games": ["reef", "shop", "picnic"], "minutes": 5.0 },
            { "kind": "reward" },
        ])
    );
}

#[test]
fn a_clicker_lengthens_reorders_skips_and_ends_a_visit_without_the_pin() {
    let room = room_with_robin("mimesis:2 statues:2 max-says:2");
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    kiosk.first_menu().press("Return Return").plays();
    await_visit_of(&room, "c1", "own");
    kiosk
        .press("period")
        .sees("then mimesis")
        .choose("One more minute", "own: 1")
        .press("Next period")
        .reaches("What comes next?")
        .press("Next period")
        .sees("then statues");
    assert!(kiosk.shows("own: 10:") || kiosk.shows("own: 11:00"));
    kiosk.choose("On to the next activity", "play");
    await_visit_of(&room, "c1", "statues");
    kiosk
        .press("period")
        .sees("then mimesis")
        .choose("Take a break", "play")
        .press("period")
        .sees("End the break");
    assert!(kiosk.shows("then statues") && !kiosk.shows("That was right"));
    kiosk
        .choose("End the visit", "Say goodbye now")
        .choose("Say goodbye now", "play");
    wait_until("the visit is finished", || !has_a_place(&room));
    let headers = visit_headers(&room);
    assert!(headers.iter().all(|it| it["game"] != "mimesis"));
}

#[test]
fn a_visit_plays_to_its_end_with_no_key_and_its_sticker_is_in_the_album() {
    let room = Room::new();
    room.does("child add c1 --name Robin");
    room.does("child visit c1 mimesis:0.5 break:0.2 paint,bubbles:0.5");
    let mut kiosk = Kiosk::start(&room, "--source puppet:able --fast");
    kiosk.first_menu().press("Return Return").plays();
    await_visit_of(&room, "c1", "mimesis");
    // A stick is not read until the visit is over.
    plug(&room, "a", &[]);
    kiosk.sees("Games on the stick");
    assert!(visit_headers(&room).len() == 2 && !has_a_place(&room));
    kiosk
        .choose("Therapist's menu", "\"PIN\"")
        .types(PIN)
        .sees(r#"["Who is playing","Guest"#)
        .opens_child("Robin")
        .choose("Rewards and stickers", r#"["Sticker album","1 sticker"]"#)
        .choose("Sticker album", r#""gallery":1"#);
}

#[test]
fn a_visit_is_carried_on_from_the_menu_and_stopped_for_later_from_the_card() {
    let room = room_with_robin("statues:2");
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    kiosk.first_menu().press("Return Return").plays();
    await_visit_of(&room, "c1", "own");
    kiosk
        .menu()
        .choose("Start a visit", "Robin")
        .choose("Robin", "This visit is under way")
        .choose("Carry on", "play")
        .press("period")
        .sees("End the visit")
        .press("F10")
        .sees("take it up later")
        .choose("Stop, and take it up later", "play");
    wait_until("the visit has stopped", || {
        has_a_place(&room)
            && room
                .logs()
                .any(|log| log.contains(r#""reason":"therapist""#) && log.contains(r#""visit":"#))
    });
    assert_eq!(visit_headers(&room).len(), 1);
    kiosk.menu().choose("Take up the visit of Robin", "play");
    wait_until("the visit goes on", || visit_headers(&room).len() == 2);
}

#[test]
fn a_visit_in_which_nothing_can_be_played_is_refused_in_the_menu() {
    let room = Room::new();
    room.does("child add c1 --name Robin");
    room.does("child visit c1 animal-moves:2 break");
    room.does("child set c1 --forbid flap,jump,clap,march,wave");
    Kiosk::start(&room, "")
        .first_menu()
        .press("Return Return")
        .sees("change the list under Their visit");
}

#[test]
fn a_game_in_a_visit_keeps_the_key_that_a_clicker_would_pause_with() {
    let room = Room::new();
    let script = r#"State "A" { StartSession(); BeginTrial("a"); when (PressedButton == "B") { EndTrial("matched"); } }"#;
    room.install("own", script);
    room.does("child add c1 --invite=no");
    room.does("child visit c1 own");
    let mut kiosk = Kiosk::start(&room, "--source puppet:still");
    kiosk.first_menu().press("Return Return").plays();
    await_visit_of(&room, "c1", "own");
    kiosk.press_letter("b").says("a, try 1, matched");
}

#[test]
fn a_visit_that_was_cut_short_is_offered_and_taken_up() {
    let room = room_with_robin("statues:2");
    room.does("child add c0 --name Alex");
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    kiosk.first_menu().press("Return R Return").plays();
    await_visit_of(&room, "c1", "own");
    kiosk
        .press("period")
        .sees("Paused")
        .choose("On to the next activity", "play");
    await_visit_of(&room, "c1", "statues");
    drop(kiosk);

    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    assert!(kiosk.menu().shows("Take up the visit of Robin"));
    kiosk
        .press("Return Return")
        .sees(r#"["Take it up where it stopped","2 min left"]"#)
        .press("Return")
        .plays();
    wait_until("the visit goes on", || visit_headers(&room).len() == 3);
    let headers = visit_headers(&room);
    assert!(headers.iter().all(|it| it["visit"] == headers[0]["visit"]));
    assert_eq!(headers.iter().filter(|it| it["game"] == "own").count(), 1);
}

#[test]
fn rewards_are_brought_refused_and_removed() {
    let room = Room::new();
    room.does("child add c1 --name Robin");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk
        .first_menu()
        .opens_child("Robin")
        .choose("Rewards and stickers", "Token board");
    let train =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="8"/></svg>"#;
    let files = [
        ("Robin's/tren eléctrico.svg", train),
        ("Robin's/._song.mp3", "left by a Mac"),
        ("Robin's/song.mp3", "not a song"),
    ];
    plug(&room, "a", &files);
    kiosk
        .choose("Bring a reward", "folder")
        .choose("Robin's", "song.mp3");
    assert_eq!(kiosk.labels(), ["song.mp3", "tren eléctrico.svg", "Back"]);
    kiosk.choose("song.mp3", "That did not work");
    assert!(kiosk.shows("song.mp3"), "{}", kiosk.screen);
    kiosk
        .choose("OK", "Token board")
        .choose("Bring a reward", "folder")
        .choose("Robin's", "song.mp3")
        .choose("tren", "is now one of their rewards")
        .choose("OK", "Token board");
    assert_eq!(kiosk.detail("tren eléctrico.svg")["has_picture"], true);
    kiosk
        .choose("Make a game a reward", "Their favourite game")
        .choose("statues", r#"["statues","game"]"#)
        .choose("Token board", "no board")
        .choose("3 tokens", r#"["Token board","3 tokens"]"#)
        .choose("Sticker album", "no sticker in it yet")
        .choose("OK", "Token board")
        .choose("tren", "Remove this reward?")
        .choose("Yes", "Token board");
    let visit = &child(&room, "c1")["visit"];
    assert_eq!(visit["tokens"], 3);
    assert_eq!(
        visit["rewards"],
        json!([{ "kind": "game", "game": "statues" }])
    );
}

#[test]
fn each_teaching_choice_is_explained_and_stored() {
    let room = Room::new();
    room.does("child add c1 --name Robin");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk
        .first_menu()
        .opens_child("Robin")
        .choose("How Max teaches", "Arm to work");
    for (setting, value) in [
        ("Prompting", "time delay"),
        ("Praise", "quiet"),
        ("Mastered postures", "70%"),
        ("Max asks before playing", "no"),
        ("Arm to work", "the left arm"),
    ] {
        kiosk.choose(setting, "\"now\"");
        assert_ne!(kiosk.detail(value)["text"], "", "{value}");
        kiosk.choose(value, &json!([setting, value]).to_string());
    }
    let profile = &child(&room, "c1")["profile"];
    let stored = ["prompting", "praise", "mix", "invite", "work_arm"].map(|it| &profile[it]);
    assert_eq!(
        json!(stored),
        json!(["time-delay", "quiet", 0.7, false, "left"])
    );
}

#[test]
fn the_games_open_at_the_present_one_with_pictures_and_those_that_do_not_suit_are_marked() {
    let room = Room::new();
    starting_with(&room, OPEN_ENDED);
    room.does("child add c1 --name Robin --forbid flap,jump,clap,march,wave");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.first_menu().choose("Game", "from a stick");
    let selected = kiosk.screen["selected"].as_u64().unwrap() as usize;
    assert_eq!(kiosk.labels()[selected], "own");
    assert!(kiosk.shows("A letter: jump") && !kiosk.shows("does not suit"));
    for game in game::content::game_names() {
        let detail = kiosk.detail(game);
        assert!(
            detail["has_picture"] == true && detail["text"] != "",
            "{game}"
        );
    }
    kiosk
        .back("Who is playing")
        .lets_play("Robin", "Until")
        .menu()
        .choose("Game", r#"["animal-moves","does not suit"]"#);
    assert!(kiosk.shows(r#"["mimesis",""]"#));
    kiosk
        .back("Who is playing")
        .opens_child("Robin")
        .choose("Their visit", "in all")
        .choose("Add an activity", "Choice between")
        .choose("Game", "Which game?");
    assert!(!kiosk.labels().contains(&"animal-moves"));
}

#[test]
fn a_visit_of_only_a_reward_takes_no_minutes() {
    let room = Room::with_zoe();
    room.does("child visit c07 reward");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.first_menu().opens_child("Zoë");
    assert!(
        kiosk.shows(r#"["Their visit","0 min"]"#),
        "{}",
        kiosk.screen
    );
    kiosk.choose("Their visit", ": 0 min in all");
}
