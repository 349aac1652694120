//! `fmt`, `lsp`, the proof in `check`, and the manual's examples.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Ran, Room, asking_for};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

#[test]
fn fmt_keeps_a_files_encoding_and_line_ends_and_leaves_a_broken_one_alone() {
    let untidy = "state\"Zoë\"{Note(\"é\");//é\n}";
    let tidy = "State \"Zoë\" {\n    Note(\"é\"); //é\n}\n";
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
        |text| text.chars().map(|it| it as u8).collect(),
    ];
    let room = Room::new();
    for saved in forms {
        room.write("own/GAME.acta", saved(untidy));
        room.run(&["fmt", "--check", "own"])
            .refuses(&["playwall fmt"]);
        assert_eq!(
            [
                room.does("fmt own"),
                room.does("fmt --check own"),
                room.does("fmt own")
            ],
            ["own/GAME.acta\n", "", ""]
        );
        assert_eq!(fs::read(room.path("own/GAME.acta")).unwrap(), saved(tidy));
    }
    room.write("broken.acta", "state\"A\"{Note(1)}");
    room.run(&["fmt", "broken.acta"])
        .refuses(&["broken.acta:1:17", "`;`"]);
    assert_eq!(room.text("broken.acta"), "state\"A\"{Note(1)}");
}

#[test]
fn check_gives_the_steps_to_a_wait_and_fails_on_a_run_time_mistake() {
    let room = Room::new();
    room.write("waits.acta", asking_for("bow").replace("EndTrial();", ""));
    let ran = room.run(&["check", "waits.acta"]);
    assert!(
        ran.err.contains("left waiting for ever") && ran.err.contains("0:00 play enters \"Ask\""),
        "{}",
        ran.err
    );
    assert!(ran.ok().contains("warning"));
    room.write(
        "late.acta",
        asking_for("bow").replace("EndTrial();", "Note(\"rate\", 1 / (TryNumber - 1));"),
    );
    room.run(&["check", "late.acta"])
        .refuses(&["late.acta:4", "simulated child who needs help"]);
}

#[test]
fn every_example_in_the_manual_passes_and_scripts_are_in_the_standard_layout() {
    let room = Room::new();
    let mut count = 0;
    let pages = fs::read_dir(format!("{ROOT}/docs"))
        .unwrap()
        .map(|it| it.unwrap().path());
    for page in pages
        .chain([format!("{ROOT}/README.md").into()])
        .filter(|it| it.is_file())
    {
        for block in fs::read_to_string(&page)
            .unwrap()
            .split("```")
            .skip(1)
            .step_by(2)
        {
            let (kind, text) = block.split_once('\n').unwrap();
            let file = match kind.trim_end_matches(" +") {
                "sh" | "text" => continue,
                "acta" => "game.acta",
                "task" => "game.task",
                other => other.strip_prefix("ron ").unwrap_or_else(|| {
                    panic!("{page:?}: say what this is, and for RON its file: {text}")
                }),
            };
            // One that is marked + belongs to the same game as the one before.
            count += usize::from(!kind.ends_with('+'));
            if kind.starts_with("ron") && !kind.ends_with('+') {
                room.write(
                    &format!("example{count}/game.acta"),
                    "State \"A\" {\n    EndSession();\n}\n",
                );
            }
            room.write(&format!("example{count}/{file}"), text);
            for (game, picture) in [
                ("catch", "apple"),
                ("catch", "orchard"),
                ("bubbles", "star"),
            ] {
                if text.contains(&format!("(\"{picture}\"")) && text.contains("ShowSprite") {
                    let drawing = fs::read(format!("{ROOT}/content/games/{game}/{picture}.svg"));
                    room.write(&format!("example{count}/{picture}.svg"), drawing.unwrap());
                }
            }
        }
    }
    for name in (1..=count).map(|at| format!("example{at}")) {
        let ran = room.run(&["check", &name]);
        assert_eq!(ran.out, format!("{name}: ok\n"), "{}", ran.err);
        room.does(&format!("fmt --check {name}"));
    }
    assert!(count >= 6);
    for game in fs::read_dir(format!("{ROOT}/content/games")).unwrap() {
        room.run(&["fmt", "--check", game.unwrap().path().to_str().unwrap()])
            .ok();
    }
}

#[test]
fn an_editor_gets_problems_fixes_help_and_edits_in_its_own_units() {
    let room = Room::new();
    room.write("my game/game.acta", "");
    room.write("my game/dög.png", "");
    let uri = format!("file://{}", room.path("my%20game/game.acta").display());
    let text = "var n=0;\r\nState \"A\" { Note(\"😀\", n); ShowPicture(\"dög\"); Celebrat(); }";
    let at = |character: u32| json!({"line": 1, "character": character});
    let range = |from, to| json!({"start": at(from), "end": at(to)});
    let document = json!({"uri": uri, "text": text});
    let messages = [
        ("initialize", json!({"capabilities": {}})),
        ("initialized", json!({})),
        ("textDocument/didOpen", json!({})),
        ("textDocument/codeAction", json!({"range": range(48, 48)})),
        ("textDocument/hover", json!({"position": at(13)})),
        ("textDocument/completion", json!({"position": at(41)})),
        ("textDocument/definition", json!({"position": at(23)})),
        (
            "textDocument/rename",
            json!({"position": at(23), "newName": "stars"}),
        ),
        (
            "textDocument/rename",
            json!({"position": at(23), "newName": "Time"}),
        ),
        ("textDocument/formatting", json!({})),
        (
            "textDocument/didChange",
            json!({"contentChanges": [{"range": range(55, 55), "text": "e"}]}),
        ),
        ("textDocument/moniker", json!({})),
        ("shutdown", json!({})),
        ("exit", json!({})),
    ];
    let mut server = room
        .command(&["lsp"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    for (id, (method, mut params)) in messages.into_iter().enumerate() {
        params["textDocument"] = document.clone();
        let mut message = json!({"jsonrpc": "2.0", "method": method, "params": params});
        if !method.contains("/did") && !["initialized", "exit"].contains(&method) {
            message["id"] = id.into();
        }
        let body = message.to_string();
        write!(
            server.stdin.as_mut().unwrap(),
            "Content-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
    }
    let out = Ran::from(crate::waiting::finish(server, "the language server")).ok();
    let body = |part: &str| serde_json::from_str(part.split_once("\r\n\r\n").unwrap().1).unwrap();
    let replies: [Value; 12] = out
        .split("Content-Length")
        .skip(1)
        .map(body)
        .collect::<Vec<_>>()
        .try_into()
        .unwrap();
    let [
        _,
        opened,
        fixes,
        hover,
        completion,
        definition,
        renamed,
        refused,
        formatted,
        changed,
        unknown,
        _,
    ] = replies;

    let problems = opened["params"]["diagnostics"].as_array().unwrap();
    assert!(
        problems.len() == 1 && problems[0]["range"] == range(47, 55),
        "{problems:?}"
    );
    assert_eq!(
        fixes["result"][0]["edit"]["changes"][&uri],
        json!([{"range": range(47, 55), "newText": "Celebrate"}])
    );
    assert!(
        hover["result"]["contents"]["value"]
            .as_str()
            .unwrap()
            .starts_with("Note(label, [value])")
    );
    assert_eq!(
        completion["result"][0]["textEdit"],
        json!({"range": range(39, 44), "newText": "\"dög.png\""})
    );
    assert_eq!(
        definition["result"]["range"]["start"],
        json!({"line": 0, "character": 4})
    );
    assert_eq!(
        renamed["result"]["changes"][&uri][1],
        json!({"range": range(23, 24), "newText": "stars"})
    );
    assert!(
        refused["error"]["message"]
            .as_str()
            .unwrap()
            .contains("taken")
    );
    assert!(
        formatted["result"][0]["newText"]
            .as_str()
            .unwrap()
            .starts_with("var n = 0;\r\n\r\nState")
    );
    assert!(changed["params"]["diagnostics"] == json!([]) && unknown["error"]["code"] == -32601);
}
