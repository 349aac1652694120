//! The studio's form, which changes a game by small edits of its text.

use game::{GameFiles, Language, Package};
use serde_json::{Value, json};

use crate::dice::Dice;
use crate::own_voice::{RATE, level_of_fake_tone, recorded_line_is_played_as_loud_as_max};
use crate::studio_files::Page;
use crate::support::Room;

/// A game that is open in the form.
#[derive(Default)]
pub struct Draft {
    page: Page,
    pub source: String,
}

impl Draft {
    /// A copy of the built-in game `name`.
    pub fn of(name: &str) -> Self {
        let mut draft = Self::default();
        let template = json!({"ask": "template", "name": name});
        let opened = draft.page.ask(template, &[]).unwrap();
        let mut bytes = &draft.page.bytes[..];
        for file in opened["files"].as_array().unwrap() {
            let size = file["size"].as_u64().unwrap() as usize;
            let contents = bytes.split_off(..size).unwrap().to_vec();
            draft.page.files.insert(text(&file["name"]), contents);
        }
        draft.write(&text(&opened["source"]));
        draft.check();
        draft
    }

    fn written(source: &str) -> Self {
        let mut draft = Self::default();
        draft.write(source);
        draft.check();
        draft
    }

    fn write(&mut self, source: &str) {
        self.source = source.into();
        self.page.write(source);
    }

    /// Gives the engine the game's files, and returns what the checker finds.
    fn check(&mut self) -> Value {
        self.page.ask_with_files(json!({"ask": "files"}))
    }

    pub fn form(&mut self) -> Value {
        self.page.ask(json!({"ask": "form"}), &[]).unwrap()
    }

    pub fn fields(&mut self) -> Vec<Value> {
        self.form()["fields"].as_array().unwrap().clone()
    }

    /// Changes a field as the page does, and returns the engine's answer.
    pub fn change(&mut self, id: &str, value: &Value) -> Result<Value, String> {
        let mut files = Vec::new();
        let mut bytes = Vec::new();
        for (name, contents) in &self.page.files {
            // The page sends only the names of pictures and sounds.
            let is_media = name.ends_with(".svg") || name.ends_with(".tune");
            let sent = if is_media { &[][..] } else { &contents[..] };
            files.push(json!({"name": name, "size": sent.len()}));
            bytes.extend_from_slice(sent);
        }
        let request = json!({
            "ask": "change-form", "source": self.source, "files": files, "field": id, "value": value,
        });
        let change = self.page.ask(request, &bytes)?;
        let edited = text(&change["text"]);
        if let Some(task) = change["file"].as_str() {
            self.page.files.insert(task.into(), edited.into_bytes());
            self.check();
        } else {
            self.write(&edited);
        }
        Ok(change)
    }

    pub fn game(&self) -> GameFiles {
        let mut game = GameFiles::new("mine", "game.acta", self.source.as_bytes());
        for (name, bytes) in &self.page.files {
            game.add(name, bytes.as_slice().into());
        }
        game
    }

    fn task(&self) -> String {
        let bytes = self.page.files.get("game.task").cloned();
        String::from_utf8(bytes.unwrap_or_default()).unwrap()
    }

    /// The id of the field that has this value.
    fn id_with(&mut self, value: &str) -> String {
        let mut fields = self.fields().into_iter();
        let found = fields.find(|field| field["control"]["value"] == value);
        text(&found.expect(value)["id"])
    }

    fn unshown(&mut self) -> Vec<String> {
        let form = self.form();
        let unshown = form["unshown"].as_array().unwrap().iter();
        unshown.map(|it| text(&it[0])).collect()
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

fn list(value: &Value) -> Vec<Value> {
    value.as_array().unwrap().clone()
}

/// Each of these would end a text, or begin something else, if it were written as it is.
const AWKWARD: [&str; 16] = [
    "\"",
    "\\",
    "\\n",
    "\n",
    "\\\"",
    "“",
    "”",
    "'",
    "// ",
    "/*",
    "\"); EndSession(\"",
    "{}",
    "#",
    "👩‍👧",
    "Zoë ",
    "مرحبا",
];

/// A value that `field` should take. It differs from those of the other `fields`, because two
/// fields that get the same value become one.
fn any_value(field: &Value, fields: &[Value], draft: &mut Draft, dice: &mut Dice) -> Value {
    let control = &field["control"];
    let unused = |mut values: Vec<Value>| {
        values.retain(|it| !fields.iter().any(|other| other["control"]["value"] == *it));
        values
    };
    let cards = draft.page.ask(json!({"ask": "postures"}), &[]).unwrap();
    let postures: Vec<Value> = list(&cards).iter().map(|it| it["name"].clone()).collect();
    if field["is_optional"] == true && dice.one_in(3) {
        return json!("");
    }
    match control["kind"].as_str().unwrap() {
        "number" => {
            let [low, high] = ["low", "high"].map(|end| control[end].as_f64().unwrap());
            let between = low + (high - low) * dice.below(100) as f64 / 100.0;
            let number = dice.pick(&[low, high, between]).unwrap();
            let is_whole = control["is_whole"] == true;
            // Hundredths survive the trip through JSON exactly.
            let parts = if is_whole { 1.0 } else { 100.0 };
            json!((number * parts).round() / parts)
        }
        "switch" => json!(dice.one_in(2)),
        "choice" => dice.pick(&list(&control["choices"])).unwrap(),
        "text" | "line" => {
            let mut line = format!("Line {} ", dice.below(1_000_000));
            for _ in 0..dice.below(5) {
                line += dice.pick(&AWKWARD).unwrap();
            }
            json!(line + dice.pick(&["!", "\\", "\""]).unwrap())
        }
        "answer" => {
            let words = ["juice", "toy car", "crème", "mum", "swing"];
            dice.pick(&unused(words.map(Value::from).into())).unwrap()
        }
        "picture" => json!("cover"),
        "music" => {
            let name = format!("tune {}", dice.below(1_000_000));
            let tune = b"tempo 100\nmarimba: C5 E5 G5:2\n".to_vec();
            draft.page.files.insert(format!("{name}.tune"), tune);
            json!(name)
        }
        "posture" => dice.pick(&unused(postures)).unwrap(),
        "postures" => {
            let allowed = list(&control["allowed"]);
            let fewest = usize::from(!allowed.is_empty());
            let offered = if allowed.is_empty() {
                postures
            } else {
                allowed
            };
            let count = fewest + dice.below(13 - fewest);
            let names: Vec<Value> = (0..count).filter_map(|_| dice.pick(&offered)).collect();
            json!({"names": names, "is_shuffled": dice.one_in(2)})
        }
        other => panic!("no value is made for a field of the kind {other}"),
    }
}

/// The parts of a script that lie outside a field's places.
fn outside(source: &str, field: &Value) -> Vec<String> {
    let units: Vec<u16> = source.encode_utf16().collect();
    let mut parts = Vec::new();
    let mut from = 0;
    for range in list(&field["ranges"]) {
        let [start, end] = [0, 1].map(|at| range[at].as_u64().unwrap() as usize);
        parts.push(String::from_utf16(&units[from..start]).unwrap());
        from = end;
    }
    parts.push(String::from_utf16(&units[from..]).unwrap());
    parts
}

fn values_of(fields: &[Value]) -> Vec<[Value; 2]> {
    let value = |field: &Value| [field["id"].clone(), field["control"]["value"].clone()];
    fields.iter().map(value).collect()
}

/// Checks that a text among a script's settings has the control that its label promises.
fn check_kind_of_setting(field: &Value, game: &str) {
    let (label, control) = (text(&field["label"]), &field["control"]);
    let is_setting = text(&field["id"]).starts_with("setting-");
    if !is_setting || !control["value"].is_string() || control["kind"] == "choice" {
        return;
    }
    let kinds = [
        ("Max calls", "text"),
        ("Max says", "line"),
        ("question", "line"),
        ("choice", "answer"),
        ("music", "music"),
        ("picture", "picture"),
        ("backdrop", "picture"),
    ];
    let promised = kinds.iter().find(|(words, _)| label.contains(words));
    let (words, kind) = promised.expect(&label);
    assert_eq!(control["kind"], *kind, "{game}: {label}");
    assert_eq!(
        field["is_backdrop"],
        *words == "backdrop",
        "{game}: {label}"
    );
}

#[test]
fn any_values_in_any_built_in_games_form_check_read_back_and_change_nothing_else() {
    let mut dice = Dice::new(22);
    let gallery = Page::default().ask(json!({"ask": "gallery"}), &[]).unwrap();
    let names: Vec<String> = list(&gallery).iter().map(|it| text(&it["name"])).collect();
    for name in game::content::game_names().filter(|name| *name != "mimesis-es") {
        assert!(names.contains(&name.into()), "the gallery lacks {name}");
    }
    for name in &names {
        let mut draft = Draft::of(name);
        let mut fields = draft.fields();
        assert!(fields.len() > 5, "{name} has {} fields", fields.len());
        let unshown = draft.unshown();
        let lost_setting = unshown.iter().find(|why| why.starts_with("The setting"));
        assert_eq!(lost_setting, None, "{name}");

        for field in &fields {
            check_kind_of_setting(field, name);
        }

        // Each setting is changed, and then some fields by chance.
        let settings = (0..fields.len()).filter(|at| fields[*at]["is_setting"] == true);
        let mut turns: Vec<usize> = settings.collect();
        turns.extend((0..12).map(|_| dice.below(fields.len())));
        for at in turns {
            let (source, task) = (draft.source.clone(), draft.task());
            let id = text(&fields[at]["id"]);
            let value = any_value(&fields[at], &fields, &mut draft, &mut dice);
            let case = format!("{name}, {id}, {value}");
            draft.change(&id, &value).expect(&case);

            let changed = draft.fields();
            let mut expected = values_of(&fields);
            expected[at][1] = value;
            assert_eq!(values_of(&changed), expected, "{case}");
            let before = outside(&source, &fields[at]);
            assert_eq!(outside(&draft.source, &changed[at]), before, "{case}");
            let new_task = draft.task();
            let [old_steps, new_steps] = [&task, &new_task].map(|it| it.split(";\n"));
            assert_eq!(old_steps.clone().count(), new_steps.clone().count());
            let differing = old_steps.zip(new_steps).filter(|(old, new)| old != new);
            let most = usize::from(id.starts_with("task"));
            assert!(differing.count() <= most, "{case}");
            fields = changed;
        }
        let checked = Package::check(draft.game());
        assert_eq!(checked.errors, [""; 0], "{name}");
        // The wall reads the very text that the form wrote.
        assert_eq!(checked.package.unwrap().source(), draft.source, "{name}");
    }
}

const OWN: &str = r#"// Settings
var rounds = 3;     // How many rounds, 1 to 10
var pace = 1.5;     // Time between rounds, 0.5 to 3 seconds
var cheers = true;  // Max cheers
var arm = "left";   // Which arm: left, right or both

var cheer = "Hooray!";

State "Play" {
    MaxSays("Hello, " + ChildName + "!");
    MaxSays( “Flap!” );  // kept
    PlayMusic();
    DemonstrateAnimatedPose("flap");
    when (AnimationRecognized == "flap" && cheers) { MaxSays(cheer); MaxSays("Flap!"); }
    when (Time == rounds * pace) { Note("arm", arm); EndSession(); }
}
"#;

#[test]
fn a_therapists_own_script_has_a_form_and_each_change_is_a_small_edit() {
    let mut draft = Draft::written(OWN);
    draft.page.files.insert("song.mp3".into(), Vec::new());
    let changes = [
        ("setting-pace".into(), json!(2.25)),
        ("setting-cheers".into(), json!(false)),
        ("setting-arm".into(), json!("both")),
        (draft.id_with("flap"), json!("jump")),
        (draft.id_with("Flap!"), json!("Say \"up\"\\\n🐦")),
        (draft.id_with("Hello,"), json!("Good morning,")),
        (draft.id_with("Hooray!"), json!("Yes!")),
        (draft.id_with(""), json!("song")),
    ];
    for (id, value) in changes {
        draft.change(&id, &value).unwrap();
    }
    let line = r#""Say \"up\"\\\n🐦""#;
    let expected = OWN
        .replace("1.5", "2.25")
        .replace("true", "false")
        .replace("\"left\"", "\"both\"")
        .replace("\"flap\"", "\"jump\"")
        .replace("“Flap!”", line)
        .replace("\"Flap!\"", line)
        .replace("Hello, ", "Good morning, ")
        .replace("Hooray", "Yes")
        .replace("Music()", "Music(\"song\")");
    assert_eq!(draft.source, expected);
    assert_eq!(draft.unshown(), [""; 0]);
}

#[test]
fn a_value_that_a_field_cannot_hold_is_refused_with_what_to_give() {
    let mut draft = Draft::written(OWN);
    let whole = "give a whole number from 1 to 10";
    let refusals = [
        ("setting-rounds", json!(11), whole),
        ("setting-rounds", json!(0), whole),
        ("setting-rounds", json!(2.5), whole),
        ("setting-rounds", json!("many"), whole),
        ("setting-pace", json!(0.4), "give a number from 0.5 to 3"),
        ("setting-arm", json!("leg"), "left, right, both"),
        ("posture-0", json!("fly"), "no posture called fly"),
        ("music-0", json!("song"), "no sound called song"),
        ("line-0", json!(" \n"), "write a word"),
        ("line-0", json!("la".repeat(300)), "500 characters"),
    ];
    for (id, value, remedy) in refusals {
        let refusal = draft.change(id, &value).unwrap_err();
        assert!(refusal.contains(remedy), "{id}, {value}: {refusal}");
    }

    let mut choices = Draft::of("choose");
    for (word, remedy) in [("Stop", "finished"), ("Cake", "its own word")] {
        let refusal = choices.change("setting-first", &json!(word)).unwrap_err();
        assert!(refusal.contains(remedy), "{refusal}");
    }

    let source = OWN.replace("PlayMusic();", "UsePoses(\"clap\"); // Moves: any movement");
    let mut draft = Draft::written(&source);
    for (names, remedy) in [
        (vec![], "at least one"),
        (vec!["arms-up"], "cannot use arms-up"),
        (vec!["clap"; 13], "at most 12"),
    ] {
        let value = json!({"names": names, "is_shuffled": false});
        let refusal = draft.change("list-0", &value).unwrap_err();
        assert!(refusal.contains(remedy), "{refusal}");
    }
}

#[test]
fn after_an_edit_that_it_cannot_follow_the_form_says_why_and_keeps_its_other_fields() {
    let whole = Draft::written(OWN).fields().len();
    let edits = [
        ("= 3;", "= 30;", "has a value outside that range", 1),
        ("= 3;", "= 1 + 2;", "is not a plain value", 1),
        (", 1 to 10", "", "does not end with its range", 1),
        ("// Max cheers", "", "“cheers” has no comment", 1),
        ("Note(", "rounds += 1; Note(", "is changed by the script", 1),
        ("= \"left\"", "= \"leg\"", "is not among those", 1),
        ("\"arm\", arm", "cheer", "“Hooray!” for something else", 1),
        ("Note(", "UsePoses(CurrentPose); Note(", "works out this", 0),
        ("PlayMusic();", "PlayMusic(;", "slip of punctuation", whole),
    ];
    for (old, new, why, lost) in edits {
        let mut draft = Draft::written(&OWN.replace(old, new));
        let unshown = draft.unshown();
        assert!(
            unshown.len() == 1 && unshown[0].contains(why),
            "{unshown:?}"
        );
        assert_eq!(draft.fields().len(), whole - lost, "{why}");
    }
}

#[test]
fn a_recording_is_stale_just_when_its_words_are_no_longer_heard() {
    let stale_after = |source: &str, line: &str| {
        let mut draft = Draft::written(source);
        draft.page.files.insert("hooray.wav".into(), Vec::new());
        let id = draft.id_with("Hooray!");
        draft.change(&id, &json!(line)).unwrap()["staleRecordings"].take()
    };
    assert_eq!(stale_after(OWN, "Well done!"), json!(["hooray.wav"]));
    assert_eq!(stale_after(OWN, "HOORAY…"), json!([]));
    for other_use in ["MaxSays(\"Hooray.\");", "PlaySound(\"hooray\");"] {
        let source = OWN.replace("PlayMusic();", other_use);
        assert_eq!(stale_after(&source, "Well done!"), json!([]));
    }

    // A line that is put together during play is recorded whole.
    let mut draft = Draft::written(OWN);
    for name in ["hello-sam.wav", "say-hello-sam.wav"] {
        draft.page.files.insert(name.into(), Vec::new());
    }
    let piece = draft.id_with("Hello,");
    for (words, stale) in [("Hello there,", vec!["hello-sam.wav"]), ("Hi,", vec![])] {
        let change = draft.change(&piece, &json!(words)).unwrap();
        assert_eq!(change["staleRecordings"], json!(stale));
    }
}

#[test]
fn a_replaced_picture_or_tune_is_left_over_unless_the_game_can_still_use_it() {
    let source = r#"// Settings
var friend = "sam";  // The friend
var called = "Sam";  // What Max calls them
var music = "sam";   // The music

State "Play" { ShowPicture(friend); MaxSays("Look at " + called); PlayMusic(music); /* more */ }
"#;
    let unused_after = |source: &str, id: &str| {
        let mut draft = Draft::written(source);
        for name in ["sam.svg", "sam.tune", "new.svg", "new.tune"] {
            draft.page.files.insert(name.into(), Vec::new());
        }
        draft.change(id, &json!("new")).unwrap()["unusedFile"].take()
    };
    let (picture, music) = ("setting-friend", "setting-music");
    assert_eq!(unused_after(source, picture), "sam.svg");
    assert_eq!(unused_after(source, music), "sam.tune");
    assert_eq!(unused_after(source, "setting-called"), Value::Null);
    for (other_use, id, unused) in [
        (r#"ShowBackdrop("Sam.svg");"#, picture, None),
        (r#"ShowPicture("sa" + called);"#, picture, None),
        (r#"ShowPicture("cat" + called);"#, picture, Some("sam.svg")),
        (r#"PlaySound("sam");"#, music, None),
    ] {
        let source = source.replace("/* more */", other_use);
        assert_eq!(unused_after(&source, id), json!(unused), "{other_use}");
    }
}

#[test]
fn lines_are_grouped_under_the_scripts_headings_or_else_under_their_states() {
    let label_of = |mut draft: Draft, line: &str| {
        let mut fields = draft.fields().into_iter();
        let found = fields.find(|field| field["control"]["value"] == line);
        found.unwrap()["label"].take()
    };
    for name in ["mimesis", "picnic", "choose"] {
        let label = label_of(Draft::of(name), "Goodbye! See you next time.");
        assert_eq!(label, "Pausing and ending", "{name}");
    }
    let ruled = OWN.replace("// Settings", "// Settings -----");
    assert_eq!(label_of(Draft::written(&ruled), "Flap!"), "Play");
}

#[test]
fn a_tasks_form_shows_maxs_usual_instruction_and_gives_an_object_a_photo() {
    let mut draft = Draft::of("washing-hands");
    let fields = draft.fields();
    let field = |label: &str| fields.iter().find(|it| it["label"] == label).unwrap();
    assert_eq!(field("“soap”, to ask for it")["usual"], "Get some soap.");

    let task = draft.task();
    let photo = draft.page.files["cover.svg"].clone();
    draft.page.files.insert("mine.svg".into(), photo);
    let towel = text(&field("The towel")["id"]);
    draft.change(&towel, &json!("mine")).unwrap();
    let nodes = draft.page.ask(json!({"ask": "task"}), &[]).unwrap()["nodes"].take();
    let offers = json!({"ask": "offers", "nodes": nodes});
    let offers = draft.page.ask(offers, &[]).unwrap();
    assert_eq!(offers["pictures"], json!(["mine.svg"]));
    assert_eq!(Package::check(draft.game()).errors, [""; 0]);

    let emptied = draft.change(&towel, &json!("")).unwrap();
    assert_eq!(emptied["unusedFile"], "mine.svg");
    assert_eq!(draft.task(), task);
}

#[test]
fn a_task_plays_the_music_and_shows_the_reward_that_its_form_gives_it() {
    let mut draft = Draft::of("washing-hands");
    let task = draft.task();
    let photo = draft.page.files["cover.svg"].clone();
    draft.page.files.insert("star.svg".into(), photo);
    let tune = b"tempo 100\nmarimba: C5 E5 G5:2\n".to_vec();
    draft.page.files.insert("song.tune".into(), tune);
    let media_in_play = |draft: &Draft| {
        let checked = Package::check(draft.game());
        assert_eq!(checked.warnings, [""; 0]);
        crate::game_settings::media_in_play(checked.package.unwrap())
    };
    assert_eq!(media_in_play(&draft), [""; 0]);
    draft.change("task-0-Music", &json!("song")).unwrap();
    draft.change("task-0-Reward", &json!("star")).unwrap();
    assert_eq!(media_in_play(&draft), ["song.tune", "star.svg"]);

    let mut misspelt = draft.game();
    let misspelling = draft.task().replace("\"star\"", "\"stars\"");
    misspelt.add("game.task", misspelling.as_bytes().into());
    let warnings = Package::check(misspelt).warnings.concat();
    assert!(
        warnings.contains("no picture called \"stars\""),
        "{warnings}"
    );

    for (id, file) in [("task-0-Music", "song.tune"), ("task-0-Reward", "star.svg")] {
        assert_eq!(draft.change(id, &json!("")).unwrap()["unusedFile"], file);
    }
    assert_eq!(draft.task(), task);

    draft.change("task-0-Music", &json!("song")).unwrap();
    draft.write(&draft.source.replace("TaskMusic", "told"));
    assert!(draft.fields().iter().all(|it| it["id"] != "task-0-Music"));
    let warnings = Package::check(draft.game()).warnings.concat();
    assert!(warnings.contains("use `TaskMusic` there"), "{warnings}");
}

#[test]
fn a_tasks_time_is_in_minutes_and_the_proof_warns_if_an_able_child_needs_longer() {
    let mut draft = Draft::of("washing-hands");
    draft.change("task-0-TotalTime", &json!(5)).unwrap();
    let task = draft.task();
    assert!(task.contains("TotalTime = 300;"), "{task}");
    for (seconds, is_too_short) in [("300", false), ("5", true)] {
        let mut game = draft.game();
        game.add("game.task", task.replace("300", seconds).as_bytes().into());
        let mut proof = game::Proof::new(Package::check(game).package.unwrap().into());
        proof.advance();
        let mut findings = proof.findings().into_iter();
        let is_warned = findings.any(|it| it.diagnostic.message.contains("runs out of time"));
        assert_eq!(is_warned, is_too_short, "{seconds} s");
    }
}

#[test]
fn a_step_of_a_task_that_is_given_words_and_emptied_again_is_as_it_was() {
    let mut draft = Draft::default();
    let task = "Task \"tea\";\nScene { Object \"table\"; }\nCopy \"clap\";\n\
                Copy \"wave\" with: Praise = \"Nice!\", Points = 5;\n";
    draft.page.files.insert("game.task".into(), task.into());
    draft.check();
    let steps = draft.fields().into_iter().map(|field| text(&field["id"]));
    for id in steps.filter(|id| id.ends_with("Say")) {
        draft.change(&id, &json!("Go on!")).unwrap();
        assert!(draft.task().contains("Say = \"Go on!\";"));
        draft.change(&id, &json!("")).unwrap();
        assert_eq!(draft.task(), task);
    }
    let praise = draft.id_with("Nice!");
    draft.change(&praise, &json!("")).unwrap();
    assert_eq!(draft.task(), task.replace("Praise = \"Nice!\", ", ""));
}

#[test]
fn a_changed_game_needs_only_its_changed_line_translated_to_be_played_in_spanish() {
    let mut draft = Draft::of("mimesis");
    let needed = |draft: &mut Draft| draft.page.ask(json!({"ask": "needed-rows"}), &[]).unwrap();
    assert_eq!(needed(&mut draft)[0]["rows"], json!([]));
    let hello = draft.id_with("Hello! I'm Max. Do you want to play?");
    draft.change(&hello, &json!("Ahoy, sailor!")).unwrap();
    let spanish = needed(&mut draft)[0].take();
    assert_eq!(spanish["rows"], json!([["Ahoy, sailor!", ""]]));

    let row = json!(["Ahoy, sailor!", "¡Hola, marinero!"]);
    let translate = json!({"ask": "translate", "file": spanish["file"], "row": row});
    draft.page.ask(translate, &[]).unwrap();
    let sheet = draft.page.bytes.clone();
    draft.page.files.insert(text(&spanish["file"]), sheet);
    draft.check();
    assert_eq!(needed(&mut draft)[0]["rows"], json!([row]));

    let room = Room::new();
    let save = json!({"ask": "save", "name": "my-mimesis"});
    draft.page.ask_with_files(save);
    room.write("my-mimesis.zip", &draft.page.bytes);
    let log = room.play("my-mimesis.zip", "puppet:able", &["--language", "es"]);
    let rows = Language::built_in("es").unwrap().games;
    let unchanged = rows.translate("Watch me, and do what I do!");
    assert_eq!(log.said()[..2], ["¡Hola, marinero!", unchanged.as_str()]);
}

#[test]
fn a_new_user_makes_a_game_with_three_postures_a_photo_and_their_voice_and_sees_no_code() {
    let room = Room::new();
    image::RgbImage::from_pixel(320, 180, image::Rgb([255, 0, 255]))
        .save(room.path("IMG_0042.png"))
        .unwrap();
    room.tool(
        "ffmpeg -f lavfi -i aevalsrc=0.5*sin(2*PI*1000*t)*ceil(sin(2*PI*2*t)/2+0.4):d=2 voice.wav",
    );
    room.does("studio --out studio.html");
    room.browse("form_scenes.py", &[]);
    let said = room.does("import stick");
    assert!(said.contains("pirates: installed"), "{said}");
    recorded_line_is_played_as_loud_as_max(&room);

    let log = room.play("pirates", "puppet:able", &[]);
    let trials = log.all("trial");
    let postures: Vec<&Value> = trials.iter().map(|trial| &trial["posture"]).collect();
    assert_eq!(postures, ["hands-on-head", "arms-out", "wave"]);
    assert_eq!(log.reason(), "finished");

    // Filming is slow, so the installed game gains a rule that ends it after the greeting.
    let data = records::DataFolder::new(room.path("data"));
    let installed = data.game("pirates").unwrap().unwrap();
    std::fs::create_dir(room.path("brief")).unwrap();
    for (path, bytes) in installed.all() {
        room.write(&format!("brief/{path}"), bytes);
    }
    let ending = b"when (SessionIsActive && SessionTime > 1.5) { EndSession(); }";
    room.write(
        "brief/game.acta",
        [&installed.script[..], &ending[..]].concat(),
    );
    let log = room.play("./brief", "puppet:silent", &["--film", "film.mp4"]);
    assert_eq!(log.said(), ["Ahoy! Do you want to play?"]);
    let pixels =
        room.tool("ffmpeg -ss 1.4 -i film.mp4 -frames:v 1 -s 32x18 -pix_fmt rgb24 -f rawvideo -");
    let is_magenta = |rgb: &&[u8]| rgb[0] > 200 && rgb[1] < 80 && rgb[2] > 200;
    assert!(pixels.chunks(3).filter(is_magenta).count() > 32 * 18 / 3);
    let to_samples = format!("ffmpeg -i film.mp4 -af pan=mono|c0=c0 -ar {RATE} -f f32le -");
    let bytes = room.tool(&to_samples);
    let (floats, _) = bytes.as_chunks();
    let samples: Vec<f32> = floats.iter().copied().map(f32::from_le_bytes).collect();
    let tones = samples.chunks_exact(220).filter_map(level_of_fake_tone);
    assert!(tones.count() >= 7, "the recording is not heard");
}
