//! `make accuracy`: checks against recordings and papers that are not part of the project, and slow
//! ones.

mod crossings;
mod drafts;
mod first_games;
mod following;
mod left_out;
mod measures;
mod mirroring;
mod pairs;
mod rooms;
mod scoring;
mod several_people;
mod side_by_side;
mod speech;
mod visits;
mod webcam;
mod weeks;

use std::path::PathBuf;
use std::process::Command;

use crate::mimesis::{CHILDREN, behaves_as};
use crate::support::{Room, asking_for, binary, json_lines};

pub fn shared(path: &str) -> String {
    let root = PathBuf::from(
        std::env::var_os("PLAYWALL_SHARED").expect("run this through `make accuracy`"),
    );
    assert!(
        root.is_dir(),
        "{} is missing; give the folder as `make accuracy SHARED=DIR`",
        root.display()
    );
    root.join(path).to_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs the shared folder"]
fn the_papers_script_lacks_four_states_and_plays_once_it_has_them() {
    let paper = std::fs::read_to_string(shared("papers/acta-and-mimesis.txt")).unwrap();
    let figure = &paper[paper.find("\nFigure 9.").unwrap()..paper.find("\nFigure 10.").unwrap()];
    let script: String = figure.split("```").skip(1).step_by(2).collect();
    let room = Room::new();
    room.write("paper.acta", &script);
    let ran = room.run(&["check", "paper.acta"]);
    let errors: Vec<_> = ran
        .err
        .lines()
        .filter(|line| line.starts_with("error"))
        .collect();
    let lacking = ["ChildIsLeaving", "ChildIsTooFar", "Level2", "Reward"];
    assert_eq!(errors.len(), lacking.len(), "{}", ran.err);
    assert!(
        errors
            .iter()
            .zip(lacking)
            .all(|(error, state)| error.contains(state)),
        "{}",
        ran.err
    );

    let added = lacking.map(|state| format!("State \"{state}\" {{ NextState = \"End\"; }}\n"));
    room.write("paper.acta", script + &added.concat());
    room.run(&["check", "paper.acta"]).ok();
    assert_eq!(
        room.play("paper.acta", "puppet:able", &[]).trials(),
        ["matched 1"; 8]
    );
}

#[test]
#[ignore = "needs the shared folder"]
fn the_landmarks_of_the_photo_are_within_11_px() {
    let seen = json_lines(
        &Room::new()
            .run(&["see", "--landmarks", &shared("data/pictures/pose.jpg")])
            .ok(),
    );
    let expected = std::fs::read_to_string(shared("data/pictures/pose.expected.json")).unwrap();
    let expected: serde_json::Value = serde_json::from_str(&expected).unwrap();
    let points =
        |list: &serde_json::Value| serde_json::from_value::<Vec<[f64; 2]>>(list.clone()).unwrap();
    let seen = points(&seen[0]["landmarks"][0]);
    let expected = points(&expected["landmarks_px"]);
    let worst = seen
        .iter()
        .zip(&expected)
        .map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]))
        .fold(0.0, f64::max);
    println!("the worst of {} landmarks is {worst:.1} px out", seen.len());
    assert!(seen.len() == 33 && worst <= 11.0);
}

#[test]
#[ignore = "needs the shared folder"]
fn the_scores_on_real_recordings_hold() {
    let groups = "child-postures adult-postures child-movements adult-movements video pictures \
        whole-body-video empty-room \
        adult-speech child-speech room-speech stop-speech french-speech spanish-speech \
        other-speech noise";
    let mut score = Command::new(shared("tools/score"));
    assert!(
        score
            .arg("--bin")
            .arg(binary())
            .args(groups.split(' '))
            .status()
            .unwrap()
            .success()
    );
}

#[test]
#[ignore = "needs the shared folder"]
fn real_takes_get_the_right_verdicts_in_play() {
    let mut trials = Command::new(shared("tools/trials"));
    assert!(
        trials
            .arg("--bin")
            .arg(binary())
            .status()
            .unwrap()
            .success()
    );
}

#[test]
#[ignore = "needs the shared folder"]
fn real_clips_match_arms_up_and_miss_hands_on_head() {
    let room = Room::new();
    room.write("up.acta", asking_for("arms-up"));
    room.write("head.acta", asking_for("hands-on-head"));
    for clip in ["A1P1T1", "A1P2T1", "A3P1T1", "A3P2T1"] {
        let clip = shared(&format!("data/video/arms/PS7{clip}.avi"));
        assert_eq!(
            room.play("up.acta", &clip, &[]).trials(),
            ["matched 1"],
            "{clip}"
        );
        assert_eq!(
            room.play("head.acta", &clip, &[]).trials(),
            ["missed 1"],
            "{clip}"
        );
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_drawn_child_gets_the_session_that_its_puppet_does() {
    let room = Room::new();
    for (seed, (child, _)) in CHILDREN.into_iter().enumerate() {
        behaves_as(
            child,
            &room.play(
                "mimesis",
                &format!("sim:{child}"),
                &["--seed", &(seed + 2).to_string()],
            ),
        );
    }
}

/// The table in docs/judging.md.
#[test]
#[ignore = "needs the shared folder"]
fn most_real_takes_of_each_posture_and_movement_are_recognised() {
    let expected = std::fs::read_to_string(shared("data/expected.csv")).unwrap();
    let header: Vec<_> = expected.lines().next().unwrap().split(',').collect();
    let cell = |row: &str, name: &str| {
        row.split(',')
            .nth(header.iter().position(|it| *it == name).unwrap())
            .unwrap()
            .to_owned()
    };
    let rows: Vec<_> = expected
        .lines()
        .skip(1)
        .filter(|row| !cell(row, "file").starts_with("speech"))
        .collect();
    let files = rows
        .iter()
        .map(|row| shared(&format!("data/{}", cell(row, "file"))));
    let seen = json_lines(
        &Room::new()
            .run(
                &["see".to_owned()]
                    .into_iter()
                    .chain(files)
                    .collect::<Vec<_>>(),
            )
            .ok(),
    );
    for posture in game::content::Library::builtin().names() {
        let tally = |group: &str, column: &str| {
            let labelled = |row: &str| {
                cell(row, "group").starts_with(group)
                    && cell(row, column).split(' ').any(|it| it == posture)
            };
            let takes: Vec<_> = rows
                .iter()
                .zip(&seen)
                .filter(|(row, _)| labelled(row))
                .map(|(_, line)| line)
                .collect();
            let found = takes.iter().filter(|line| {
                line["seen"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|it| it["name"] == posture)
            });
            (found.count(), takes.len())
        };
        let cells = ["child", "adult", "video", "pictures"]
            .map(|group| tally(group, "must"))
            .into_iter()
            .chain([tally("", "must_not")]);
        let cells: Vec<_> = cells
            .map(|(found, all)| {
                if all == 0 {
                    String::new()
                } else {
                    format!("{found}/{all}")
                }
            })
            .collect();
        println!("| `{posture}` | {} |", cells.join(" | "));
        let (found, all) = tally("", "must");
        assert!(found * 4 >= all * 3, "{posture}");
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn real_depth_frames_give_the_distance_within_15_cm() {
    let room = Room::new();
    let copy = |from: &str, to: &str| {
        room.write(
            to,
            std::fs::read(shared(&format!("data/depth/one-person/{from}"))).unwrap(),
        )
    };
    copy("person_rgb.png", "one/color/0.png");
    copy("person_depth.png", "one/depth/0.png");
    room.write(
        "one/camera.json",
        r#"{"depth_scale": 5000, "intrinsic_matrix": [525, 0, 0, 0, 525, 0, 319.5, 239.5, 1]}"#,
    );
    let seen = json_lines(
        &room
            .run(&["see", "one", &shared("data/depth/realsense")])
            .ok(),
    );
    for (line, truth_m) in seen.iter().zip([1.56, 2.4]) {
        println!("{} m for {truth_m} m", line["distance_m"]);
        assert!((line["distance_m"].as_f64().unwrap() - truth_m).abs() <= 0.15);
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn the_wheelchair_users_arms_up_is_recognised_and_their_other_exercises_are_not() {
    let room = Room::new();
    room.run(&["child", "add", "w", "--seated"]).ok();
    for entry in std::fs::read_dir(shared("data/skeletons/wheelchair"))
        .unwrap()
        .flatten()
    {
        let name = entry.file_name().into_string().unwrap();
        let seen = room
            .run(&["see", "--child", "w", entry.path().to_str().unwrap()])
            .ok();
        assert_eq!(
            seen.contains("arms-up"),
            name.split('_').nth(2) == Some("6"),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn the_two_pizza_files_give_the_same_answers_and_warn_of_unsatisfiable_classes() {
    let ask = |file: &str, query: &str| -> std::collections::BTreeSet<Vec<String>> {
        let ran = Room::new().run(&[
            "world",
            &shared(&format!("data/ontologies/{file}")),
            "--query",
            query,
        ]);
        assert!(
            ran.err
                .contains("warning: the class IceCream is unsatisfiable"),
            "{}",
            ran.err
        );
        let local = |iri: &str| iri.rsplit(['#', '/']).next().unwrap().to_owned();
        ran.ok()
            .lines()
            .map(|row| row.split('\t').map(local).collect())
            .collect()
    };
    let files = ["pizza.owl", "pizza.owx"];
    let classes = files.map(|file| ask(file, "SELECT ?a { ?a a owl:Class FILTER isIRI(?a) }"));
    let shared: Vec<_> = classes[0].intersection(&classes[1]).flatten().collect();
    assert_eq!(shared.len(), 99);
    let [one, other] = files.map(|file| {
        let mut pairs = ask(
            file,
            "SELECT ?a ?b { ?a rdfs:subClassOf ?b FILTER (isIRI(?a) && isIRI(?b)) }",
        );
        pairs.retain(|pair| pair.iter().all(|it| shared.contains(&it)));
        pairs
    });
    assert!(one.contains(&vec!["Margherita".into(), "CheeseyPizza".into()]));
    // pizza.owx states these three in axioms of its own, which pizza.owl lacks.
    let stated = [
        "UnclosedPizza",
        "VegetarianPizza",
        "VegetarianPizzaEquivalent1",
    ]
    .map(|it| vec![it.to_owned(), "ThinAndCrispyPizza".into()]);
    assert_eq!(&other ^ &one, stated.into());
}
