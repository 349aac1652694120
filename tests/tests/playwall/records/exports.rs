//! Exports, read back by the programs that they are for.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use serde_json::Value;

use super::AWKWARD;
use crate::support::{Ends, Ran, Room};
use crate::waiting::{Lines, output_of};

fn kiosk() -> Room {
    let room = Room::new();
    room.does("child add 007 --name Robin");
    room.session("mimesis --source puppet:needs-help --child 007");
    room.run(&[
        "sessions",
        "set",
        "last",
        "--note",
        &format!("{AWKWARD}\nZoë"),
    ])
    .ok();
    room.does("correct last 1 --score 1");
    room
}

pub fn rows(text: &str, delimiter: u8) -> Vec<std::collections::BTreeMap<String, String>> {
    assert!(text.starts_with('\u{feff}'));
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn csv_is_tidy_described_and_safe_in_any_locale() {
    let room = kiosk();
    room.does("export --format csv --out e");
    let described = rows(&room.text("e/dictionary.csv"), b',');
    let trials = rows(&room.text("e/trials.csv"), b',');
    assert_eq!(
        (
            trials.len(),
            &*trials[0]["outcome"],
            &*trials[0]["logged_outcome"]
        ),
        (24, "matched", "missed")
    );
    assert!(trials[0].keys().all(|name| {
        described
            .iter()
            .any(|it| it["table"] == "trials" && it["column"] == *name)
    }));
    assert!(
        trials
            .iter()
            .flat_map(|row| row.values())
            .all(|cell| !cell.contains(['.', ',']))
    );
    assert_eq!(
        rows(&room.text("e/sessions.csv"), b',')[0]["note"],
        format!("'{}\nZoë", AWKWARD.replace("; --", ";' --"))
    );

    let bytes = fs::read(room.path("e/excel-any-locale/sessions.csv")).unwrap();
    let units: Vec<u16> = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&pair| u16::from_le_bytes(pair))
        .collect();
    let session = &rows(&String::from_utf16(&units).unwrap(), b'\t')[0];
    assert_eq!(
        (&*session["child"], &session["note"]),
        ("'007", &format!("'{AWKWARD}\nZoë"))
    );
    assert!(
        room.contents("e")
            .iter()
            .all(|(_, text)| !text.contains("Robin"))
    );
}

#[test]
fn tasks_and_plans_have_tables_of_their_own() {
    let room = Room::new();
    let database = Postgres::start();
    room.session("washing-hands --source puppet:able --mode assessment");
    room.does("plan mimesis --goal balance=8 --skill balance=3.5 --out a.plan");
    room.session("mimesis --source puppet:able --plan a.plan");
    database.run(
        "-f",
        room.path(room.does("export --format sql --out e").trim()),
    );
    let steps = "select mode, score, prompt, count(*) from tasks join steps using (session, task) group by 1, 2, 3";
    assert_eq!(database.run("-c", steps), "assessment|100|none|7");
    let goals =
        "select objective, goal_pct, skill_hundredths from objectives where goal_pct is not null";
    assert_eq!(database.run("-c", goals), "balance|80|350");
}

#[test]
fn json_holds_the_text_as_it_was_typed_and_the_export_is_recorded() {
    let room = kiosk();
    room.stored("c2", "2020-03-01", "m");
    room.does("export last --format json --out e --by Lead");
    let all: Value = serde_json::from_str(&room.text("e/playwall.json")).unwrap();
    assert!(
        all["format"] == 1
            && all["sessions"][0]["note"] == format!("{AWKWARD}\nZoë")
            && all["sessions"][1].is_null()
    );
    assert_eq!(
        (
            all["trials"].as_array().unwrap().len(),
            &all["corrections"][0]["score"]
        ),
        (24, &1.into())
    );
    let deed: Value = serde_json::from_str(room.does("audit").lines().last().unwrap()).unwrap();
    assert!(
        deed["act"] == "export" && deed["by"] == "Lead" && deed["child"] == "007",
        "{deed}"
    );
}

#[test]
fn a_zip_is_aes_256_and_7_zip_opens_it() {
    let room = kiosk();
    room.run(&["export", "--out", "stick", "--zip"])
        .refuses(&["--password-file"]);
    room.write("password", "short");
    room.run(&["export", "--out", "stick", "--password-file", "password"])
        .refuses(&["8 to 99"]);
    assert!(!room.path("stick").exists());
    room.write("password", "\u{feff}four words go here\r\n");
    let zip = room.does("export --out stick --password-file password");
    let program = ["7zz", "7z"]
        .into_iter()
        .find(|it| Command::new(it).output().is_ok())
        .unwrap();
    let seven = |args: &[&str]| {
        Ran::from(
            Command::new(program)
                .args(args)
                .arg(zip.trim())
                .current_dir(room.path(""))
                .output()
                .unwrap(),
        )
    };
    assert_eq!(
        seven(&["l", "-slt"])
            .ok()
            .matches("Method = AES-256")
            .count(),
        26
    );
    assert_ne!(seven(&["t", "-pother words"]).code, 0);
    seven(&["x", "-oopened", "-pfour words go here"]).ok();
    room.does("export --out plain");
    assert_eq!(room.contents("opened"), room.contents("plain"));
}

/// A PostgreSQL server of our own, which listens only on a socket in its folder.
pub struct Postgres {
    _server: Ends,
    room: Room,
}

impl Postgres {
    pub fn start() -> Self {
        let room = Room::new();
        fs::set_permissions(room.path(""), fs::Permissions::from_mode(0o777)).unwrap();
        Ran::from(
            Self::program(&room, "initdb")
                .args(["-N", "-U", "clinic", "-E", "UTF8", "--no-locale", "db"])
                .output()
                .unwrap(),
        )
        .ok();
        let mut command = Self::program(&room, "postgres");
        let mut server = command
            .args(["-D", "db", "-F", "-h", "", "-k"])
            .arg(room.path(""))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        Lines::of(server.stderr.take().unwrap()).expect("ready to accept connections");
        Self {
            _server: Ends(server),
            room,
        }
    }

    /// The server refuses to run as root.
    fn program(room: &Room, name: &str) -> Command {
        let versions =
            fs::read_dir("/usr/lib/postgresql").expect("`make test` installs PostgreSQL");
        let path = versions
            .map(|it| it.unwrap().path().join("bin").join(name))
            .filter(|it| it.exists())
            .max()
            .unwrap();
        let mut command = Command::new(path);
        if std::os::unix::fs::MetadataExt::uid(&fs::metadata(room.path("")).unwrap()) == 0
            && name != "psql"
        {
            std::os::unix::process::CommandExt::uid(&mut command, 65534);
        }
        command.current_dir(room.path("")).env("LC_ALL", "C");
        command
    }

    pub fn run(&self, flag: &str, what: impl AsRef<std::ffi::OsStr>) -> String {
        let mut psql = Self::program(&self.room, "psql");
        psql.args([
            "-XqAt",
            "-v",
            "ON_ERROR_STOP=1",
            "-U",
            "clinic",
            "-d",
            "postgres",
            "-h",
        ])
        .arg(self.room.path(""));
        Ran::from(output_of(psql.arg(flag).arg(what)))
            .ok()
            .trim()
            .into()
    }
}

#[test]
fn kiosks_load_into_one_database_twice_over_and_in_any_order() {
    let database = Postgres::start();
    let [one, two] = [kiosk(), kiosk()];
    let export = |room: &Room, name: &str| {
        room.path(
            room.does(&format!("export --format sql --out {name}"))
                .trim(),
        )
    };
    let load =
        |files: &[&std::path::PathBuf]| files.iter().for_each(|file| _ = database.run("-f", file));
    let counts = || {
        database.run(
            "-c",
            "select count(distinct kiosk), count(*), sum(score) from sessions join trials using (session)",
        )
    };
    let first = export(&one, "a");
    let second = export(&two, "a");
    load(&[&first, &second, &first, &second]);
    assert_eq!(counts(), "2|48|34");
    assert_eq!(
        database.run("-c", "select distinct note from sessions"),
        format!("{AWKWARD}\nZoë")
    );

    one.does("correct last 2 --score 2");
    load(&[&export(&one, "b"), &first]);
    assert_eq!(
        (
            counts(),
            database.run("-c", "select count(*) from corrections")
        ),
        ("2|48|36".into(), "3".into())
    );

    two.does("erase 007 --yes");
    load(&[&export(&two, "b"), &second]);
    assert_eq!(counts(), "1|24|19");
}

/// The most memory that a command held, in kilobytes.
fn peak_memory(room: &Room, args: &[&str]) -> u64 {
    let measure = "import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";
    let playwall = room.command(args);
    let mut python = Command::new("python3");
    python
        .args(["-c", measure])
        .arg(playwall.get_program())
        .args(playwall.get_args());
    Ran::from(output_of(python.current_dir(room.path(""))))
        .ok()
        .trim()
        .parse()
        .unwrap()
}

#[test]
fn an_export_holds_few_sessions_in_memory_at_once() {
    let room = Room::with_zoe();
    let id = room.plays_as("c07");
    let copy = |number: u32| {
        let folder = room.path(format!("data/sessions/{id}{number:04}"));
        fs::create_dir(&folder).unwrap();
        for name in ["log.jsonl", "senses.jsonl.gz", "game.zip"] {
            fs::hard_link(
                room.path(format!("data/sessions/{id}/{name}")),
                folder.join(name),
            )
            .unwrap();
        }
    };
    let formats = ["csv", "json", "sql", "studio"];
    let peaks = |size: &str| {
        formats.map(|format| {
            peak_memory(
                &room,
                &[
                    "export",
                    "--format",
                    format,
                    "--out",
                    &format!("{format}-{size}"),
                ],
            )
        })
    };
    (1..500).for_each(copy);
    let few = peaks("few");
    (500..2000).for_each(copy);
    let many = peaks("many");
    // A session and its rows take over 30 kB. Only its ID and its place in a zip may stay.
    for ((format, few), many) in formats.iter().zip(few).zip(many) {
        assert!(many < few + 1500 * 6, "{format}: {few} kB, then {many} kB");
    }
    let trials = rows(&room.text("csv-many/trials.csv"), b',');
    let exported: Vec<_> = trials
        .iter()
        .map(|row| (row["session"].clone(), row["trial"].clone()))
        .collect();
    let of_session = |id: String| (1..=8).map(move |trial| (id.clone(), trial.to_string()));
    assert!(
        exported
            == room
                .ids("")
                .into_iter()
                .flat_map(of_session)
                .collect::<Vec<_>>()
    );
}
