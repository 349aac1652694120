//! Reports, as a browser shows them.

use super::AWKWARD;
use crate::support::{Room, json_lines};

/// The child's report, as its source.
fn report(room: &Room) -> String {
    room.does("report --child c1 --out r.html");
    room.text("r.html")
}

fn after(sessions: &[&str]) -> Room {
    let room = Room::new();
    room.does("child add c1");
    room.does("child goal c1 Copy --probe 0");
    for (day, tries) in (1..).zip(sessions) {
        _ = room.stored("c1", &format!("2020-03-{day:02}"), tries);
    }
    room
}

#[test]
fn every_report_opens_offline_without_a_fault_and_text_stays_text() {
    let room = after(&["xxm", "mxu", "mgm", "mmm"]);
    room.run(&[
        "child", "set", "c1", "--name", "<b>=1+1", "--photos", "show",
    ])
    .ok();
    room.run(&["child", "goal", "c1", AWKWARD, "--kind", "balance"])
        .ok();
    let script = r#"State "A" { MaxSays("<b>hi"); Note("<b>", "<script>x()</script>"); BeginTrial("<b>"); when (Time == 1) { EndTrial("matched"); EndSession("<b>"); } }"#;
    room.write("<b>.acta", script);
    let odd = room.session("<b>.acta --source puppet:able --child c1");
    room.session("mimesis --source puppet:needs-help --child c1");
    for id in ["last", "20200304"] {
        room.run(&[
            "sessions",
            "set",
            id,
            "--note",
            AWKWARD,
            "--therapist",
            AWKWARD,
        ])
        .ok();
        room.run(&[
            "correct", id, "1", "--helped", "--why", AWKWARD, "--by", "<b>",
        ])
        .ok();
    }
    let subjects = [
        "last",
        &odd,
        "--child c1",
        "--child c1 --simulated",
        "--real",
    ];
    let pages: Vec<_> = (0..)
        .zip(subjects)
        .map(|(at, it)| room.does(&format!("report {it} --names --out {at}.html")))
        .collect();

    let found = json_lines(&room.browse(
        "open_pages.py",
        &pages.iter().map(|page| page.trim()).collect::<Vec<_>>(),
    ));
    assert_eq!(found.len(), subjects.len());
    for (page, subject) in found.iter().zip(subjects) {
        for fault in ["errors", "requests", "violations"] {
            assert_eq!(page[fault], serde_json::json!([]), "{subject}");
        }
        let text = page["text"].as_str().unwrap();
        let elements = page["elements"].as_array().unwrap();
        assert!(
            page["fits_a_phone"] == true && !elements.iter().any(|it| it == "b" || it == "script"),
            "{subject}"
        );
        assert!(
            text.contains("not a diagnostic test") && text.contains("<b>=1+1 (c1)"),
            "{text}"
        );
        assert!(subject == odd || text.contains(AWKWARD), "{text}");
    }
    assert_eq!(room.text("0.html").matches("class=\"pair\"").count(), 24);
}

#[test]
fn a_report_has_no_name_unless_it_is_asked_for() {
    let room = after(&["m"]);
    room.does("child set c1 --name Robin");
    for subject in ["last", "--child c1", "--real"] {
        room.does(&format!("report {subject} --out r.html"));
        assert!(!room.text("r.html").contains("Robin"));
    }
}

#[test]
fn mastery_is_ninety_percent_unprompted_in_three_sessions_running() {
    const NINE: &str = "mmmmmmmmmx";
    assert!(report(&after(&[NINE, NINE, "mmmmmmmmx", NINE, NINE])).contains("2 of 3 days met"));
    assert!(report(&after(&["x", NINE, NINE, NINE, NINE])).contains("Mastered on 4 Mar 2020;"));
    assert!(report(&after(&["m", "m", "m", "x"])).contains("Mastered on 3 Mar 2020, but below"));
    assert!(
        report(&after(&["m", "m", "g"])).contains("0 of 3 days met"),
        "a glowing limb is a prompt"
    );
}

#[test]
fn helped_and_unscorable_tries_never_count_toward_mastery() {
    assert!(
        report(&after(&["mmu", "mmu", "mmu"])).contains("Mastered on"),
        "nor against it"
    );
    assert!(report(&after(&["mm", "mm", "muuu"])).contains("2 of 3 days met"));
    let room = after(&["mm", "mm", "m"]);
    room.does("correct last 1 --helped");
    let page = report(&room);
    assert!(
        page.contains("2 of 3 days met")
            && page.contains("4 of 4 (100%)")
            && page.contains("1 helped by an adult")
    );
}

#[test]
fn a_goal_has_its_own_rule_and_postures() {
    let room = after(&["mx", "mx", "xm"]);
    room.does("child goal c1 Balance --kind balance --sessions 2");
    room.does("child goal c1 Half --percent 50 --from 2020-03-02");
    let goals = room.report("--child c1").goals();
    let [_, rule, standing, _] = &goals[1];
    assert!(rule.contains("“balance”") && standing.starts_with("Mastered on 2 Mar 2020"));
    let [_, _, standing, days] = &goals[2];
    assert!(days.contains("from 2 Mar 2020") && standing.contains("2 of 3 days met"));
    room.run(&["child", "goal", "c1", "x", "--kind", "balanse"])
        .refuses(&["balance"]);
    room.run(&["child", "goal", "c1", "x", "--percent", "101"])
        .refuses(&["1 to 100"]);
}

#[test]
fn the_facts_are_those_of_the_log() {
    let room = Room::new();
    room.session("mimesis --source puppet:needs-help");
    room.does("correct last 2 --score 2");
    room.does("report last --out r.html");
    let page = room.text("r.html");
    for fact in [
        "unprompted: 0 of 8 (0%)",
        "1 at the second try and 7 at the third try",
        "corrected 1 score",
        "Simulated",
    ] {
        assert!(page.contains(fact), "{fact}");
    }
    assert!(report(&after(&["mmxm", "m"])).contains("median response time was 1.5 s"));
}

#[test]
fn simulated_sessions_never_mix_with_real_ones() {
    let room = after(&["xx"]);
    room.session("mimesis --source puppet:able --child c1");
    let page = report(&room);
    assert!(
        page.contains("0 of 2 (0%)")
            && page.contains("Left out: 1 simulated session")
            && !page.contains("Simulated")
    );
    room.does("report --child c1 --simulated --out r.html");
    assert!(
        room.text("r.html").contains("8 of 8 (100%)")
            && room.text("r.html").contains("No real child")
    );
}

#[test]
fn changes_of_profile_and_game_are_marked() {
    let room = after(&["m", "m", "m"]);
    room.change_log("20200303-100000-c1", |log| {
        log.replace("\"wait_s\":10", "\"wait_s\":15")
            .replace("\"1\"", "\"2\"")
    });
    let page = report(&room);
    assert!(page.contains("3 Mar 2020, mimesis was edited; time to answer: 15 s"));
    assert!(
        page.contains("class=\"mark\"") && !report(&after(&["m", "m"])).contains("class=\"mark\"")
    );
}
