//! The studio, in a real browser. `tests/browser/studio_scenes.py` has what is done in the page.

use std::fs;

use body::{Side, Stance};

use crate::drawn::Extra;
use crate::movements::{kinect_file, signalling};
use crate::support::{Ran, Room, binary, json_lines};

const CASES: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../runtime/acta/tests/acta/cases"
);

fn with_a_picture() -> Room {
    let room = Room::new();
    image::RgbImage::new(8, 8)
        .save_with_format(room.path("Yes.PNG"), image::ImageFormat::Png)
        .unwrap();
    room
}

pub fn act(room: &Room, scene: &str) -> String {
    room.does("studio --out studio.html");
    room.browse("studio_scenes.py", &[scene])
}

#[test]
fn a_game_made_in_the_page_is_installed_and_a_simulated_child_finishes_it() {
    let room = with_a_picture();
    act(&room, "first_game");
    // The page carries its library of symbols, so that it needs no network.
    assert!(fs::metadata(room.path("studio.html")).unwrap().len() < 8_000_000);
    assert!(
        room.does("import stick")
            .starts_with("my-mimesis: installed")
    );
    let log = room.play("my-mimesis", "sim:able", &[]);
    assert_eq!(
        (log.trials(), log.reason()),
        (vec!["matched 1".to_owned()], "finished")
    );
    assert_eq!(log.all("trial")[0]["posture"], "strong-arms");
}

/// The other scenes run in Firefox under `make test-firefox`.
#[test]
fn a_game_is_written_posed_played_saved_and_opened_again_in_firefox_too() {
    let room = with_a_picture();
    room.does("studio --out studio.html");
    room.browse_in("firefox", "studio_scenes.py", &["first_game"]);
    let said = room.does("import stick");
    assert!(said.starts_with("my-mimesis: installed"), "{said}");
}

#[test]
fn a_movement_drawn_in_the_page_opens_again_whole_and_is_played_on_the_wall() {
    let room = Room::new();
    act(&room, "drawn_movement");
    room.does("import stick");
    assert_eq!(
        room.play("my-game", "puppet:able", &[]).trials(),
        ["matched 1"]
    );
    assert_eq!(
        room.play("my-game", "puppet:still", &[]).trials(),
        ["missed 1"]
    );
}

#[test]
fn the_editor_keeps_what_it_does_not_show_or_says_what_is_lost_and_old_drafts_open() {
    let room = Room::new();
    room.write(
        "swing.ron",
        r#"// For Tuesdays.
(
    description: "I am swinging my arm.",
    command: "Swing your arm!",
    by_name_only: true,
    pose: (arm: (upper: (out: 1, up: 0.3))),
    matters: ["arm"],
    movement: (
        swings: [Above(part: "wrist", than: "shoulder", by_cm: 12)], // small is fine
        start_checks: [Straight(limb: "arm", within_deg: 40)],
        strokes: 3,
        slowest_s: 1.6,
        beat_s: 0.5,
    ),
)
"#,
    );
    act(&room, "written_movement");
}

#[test]
fn a_movement_is_made_in_the_page_from_a_stretch_of_a_session_or_from_a_kinect_file() {
    let room = Room::new();
    kinect_file(&room, "therapist.csv", 1.7, 36.0, |time_s| match time_s {
        7.0..11.0 => Extra::child().doing("arms-up", Side::Left, 1.0).stance,
        20.0..30.0 => signalling(time_s - 20.0, 1.4),
        _ => Stance::rest(),
    });
    room.write(
        "watch.acta",
        r#"State "Wait" { when (ChildPresent) { StartSession(); NextState = "Watch"; } }
           State "Watch" { when (Time == 34) { EndSession(); } }"#,
    );
    room.play("watch.acta", "therapist.csv", &[]);
    room.write("password", "four plain words");
    room.does("export last --format studio --out session.zip --password-file password");
    kinect_file(&room, "take.csv", 1.7, 8.0, |t| signalling(t, 2.0));
    room.write("film.mp4", "This is not a film.");
    room.write("notes.csv", "child,score\n");
    act(&room, "recorded_movement");

    room.does("import stick");
    kinect_file(&room, "child.csv", 1.1, 12.0, |t| signalling(t, 1.8));
    assert_eq!(
        room.play("my-game", "child.csv", &[]).trials(),
        ["matched 1"]
    );
}

#[test]
fn the_list_of_problems_never_covers_the_line_being_typed() {
    act(&Room::new(), "bottom_line");
}

#[test]
fn every_case_gives_in_the_browser_what_it_gives_here() {
    let room = Room::new();
    std::os::unix::fs::symlink(CASES, room.path("cases")).unwrap();
    let traces = json_lines(&act(&room, "cases"));
    assert_eq!(traces.len(), fs::read_dir(CASES).unwrap().count() / 3);
    for there in traces {
        let script = there["script"].as_str().unwrap();
        let here = room.run(&["trace", script, &script.replace(".acta", ".inputs")]);
        assert_eq!(
            (&there["lines"], &there["failed"]),
            (&here.out.into(), &(here.code != 0).into()),
            "{script}"
        );
        assert_eq!(
            there["problems"].as_str().unwrap().trim(),
            here.err.trim(),
            "{script}"
        );
    }
}

#[test]
fn the_editor_helps_renames_folds_tidies_and_undoes_everything() {
    act(&Room::new(), "editing");
}

#[test]
fn work_outlasts_its_tab_and_files_open_however_they_were_saved() {
    let room = with_a_picture();
    let script = "\u{feff}// Zoë\r\nState “A” { EndSession(); }";
    room.write(
        "Spring Game.ACTA.txt",
        script
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    room.write("letter.docx", "PK\x03\x04");
    act(&room, "keeping");
}

#[test]
fn no_undo_reload_or_second_tab_loses_work_and_save_says_what_the_wall_will_do() {
    let room = with_a_picture();
    act(&room, "nothing_lost");
    let said = room.run(&["import", "stick"]).out;
    assert!(said.contains("sound: installed"), "{said}");
    assert!(said.contains("faulty: not installed"), "{said}");
}

#[test]
fn a_clinics_session_is_watched_with_the_trials_that_it_logged() {
    let room = Room::new();
    room.does("child add c1 --name Robin --postures arms-up,wave");
    let log = room.play("mimesis", "puppet:needs-help", &["--child", "c1"]);
    room.write("password", "four plain words");
    room.does("export last --format studio --out session.zip --password-file password");
    let told = |it: &&serde_json::Value| {
        format!(
            "Trial: {}, try {}, {}\n",
            it["posture"], it["level"], it["outcome"]
        )
    };
    assert_eq!(
        act(&room, "session"),
        log.all("trial")
            .iter()
            .map(told)
            .collect::<String>()
            .replace('"', "")
    );
}

#[test]
fn a_painted_bubble_can_be_clicked_and_play_goes_on_without_webgl() {
    act(&Room::new(), "painting");
}

#[test]
fn every_view_fits_the_window_works_by_keyboard_alone_and_passes_axe() {
    let room = with_a_picture();
    room.does("studio --out studio.html");
    room.browse("keyboard_scenes.py", &[]);
    let said = room.does("import stick");
    assert!(said.contains("my-game: installed"), "{said}");
}

#[test]
fn a_binary_without_the_page_says_how_to_get_it() {
    let room = Room::new();
    fs::create_dir(room.path("bin")).unwrap();
    let copy = std::process::Command::new("cp")
        .arg(binary())
        .arg(room.path("bin"))
        .status();
    assert!(copy.unwrap().success());
    let alone = std::process::Command::new(room.path("bin/playwall"))
        .args(["studio", "--out", "s.html"])
        .output();
    Ran::from(alone.unwrap()).refuses(&["make studio", "package"]);
}

#[test]
fn a_task_made_from_blocks_alone_is_installed_and_played_to_the_end() {
    let room = Room::new();
    act(&room, "new_task");
    assert!(room.does("import stick").starts_with("my-task: installed"));
    let log = room.play("my-task", "sim:able", &[]);
    assert_eq!(
        (
            log.all("step").len(),
            log.reason(),
            &log.all("task")[0]["score"]
        ),
        (6, "finished", &100.0.into())
    );
}

#[test]
fn a_photo_is_an_object_no_block_stays_loose_and_refusals_use_the_blocks_words() {
    let room = Room::new();
    image::RgbImage::from_pixel(40, 30, image::Rgb([255, 0, 255]))
        .save(room.path("IMG_0042.png"))
        .unwrap();
    act(&room, "photo_task");
    let log = room.play("mine", "puppet:able", &[]);
    assert_eq!((log.all("step").len(), log.reason()), (3, "finished"));
}

#[test]
fn blocks_and_text_convert_both_ways_without_loss() {
    let room = Room::new();
    fs::create_dir(room.path("tasks")).unwrap();
    let games = ["macaroni", "washing-hands", "school-bag"].map(|it| format!("content/games/{it}"));
    for (at, folder) in games
        .into_iter()
        .chain(["office", "operating-table"].map(|it| format!("examples/{it}")))
        .enumerate()
    {
        std::os::unix::fs::symlink(
            format!("{}/../{folder}", env!("CARGO_MANIFEST_DIR")),
            room.path(format!("tasks/{at}")),
        )
        .unwrap();
    }
    act(&room, "round_trips");
}

#[test]
fn the_matrix_is_edited_in_place_and_a_plan_is_previewed_and_played() {
    act(&Room::new(), "matrix_and_plan");
}
