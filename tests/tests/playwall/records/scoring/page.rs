//! The page on which tries are scored blind.

use std::collections::BTreeSet;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use body::{Allowance, Joint, Sensing, Skeleton};
use game::Spotter;
use game::content::Library;
use glam::Vec3;
use serde_json::{Value, json};

use super::figures;
use crate::records::formats::room_with;
use crate::support::Room;

impl Room {
    /// Writes `page.html` for a session, and gives what its script is given.
    pub fn scoring_deck(&self, session: &str) -> Value {
        self.does(&format!("report {session} --for scorer --out page.html"));
        let page = self.text("page.html");
        let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
        serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
    }
}

fn tries(deck: &Value) -> &[Value] {
    deck["tries"].as_array().unwrap()
}

fn asked<'a>(deck: &'a Value, shown: &Value) -> &'a Value {
    &deck["asked"][shown["asked"].as_u64().unwrap() as usize]
}

fn skeletons(film: &Value) -> Vec<Skeleton> {
    let bytes = BASE64_STANDARD.decode(film["frames"].as_str().unwrap());
    let skeleton = |frame: &[u8]| {
        let mut skeleton = Skeleton::new(Sensing::Measured);
        for (joint, bytes) in Joint::ALL.into_iter().zip(frame.chunks(3)) {
            let metres = Vec3::from([0, 1, 2].map(|axis| f32::from(bytes[axis]) / 100.0));
            skeleton.set(joint, (bytes[0] > 0).then_some(metres));
        }
        skeleton
    };
    let bytes = bytes.unwrap();
    bytes.chunks(3 * Joint::COUNT).map(skeleton).collect()
}

/// Whether the judge finds `posture` in `film`, with nothing else to go on.
pub fn shows(film: &Value, posture: &str) -> bool {
    let mut spotter = Spotter::new(Library::builtin(), Allowance::default());
    for (skeleton, frame) in skeletons(film).iter().zip(0..) {
        spotter.see(Duration::from_secs(frame) / 15, Some(skeleton));
    }
    spotter.finish().iter().any(|done| done.name == posture)
}

#[test]
fn the_page_is_the_same_whatever_the_verdicts_and_neither_order_nor_length_tells() {
    let room = Room::with_zoe();
    let id = room.session("mimesis --source puppet:needs-help --child c07");
    let deck = room.scoring_deck(&id);
    let page = room.text("page.html");
    for word in ["matched", "missed", "quality", "glow", "Zoë", "Child c07"] {
        assert!(!page.contains(word), "{word}");
    }
    assert!(page.len() < 40_000 + 8_000 * tries(&deck).len());

    let numbers = tries(&deck).iter().map(|it| it["trial"].as_u64().unwrap());
    assert!(!numbers.is_sorted());
    let mut lengths = BTreeSet::new();
    let mut scores = String::from("trial,score\n");
    for shown in tries(&deck) {
        let name = asked(&deck, shown)["name"].as_str().unwrap();
        let posture = name.to_lowercase().replace(' ', "-");
        let score = u8::from(shows(&shown["child"], &posture));
        scores += &format!("{},{score}\n", shown["trial"]);
        lengths.insert((posture, skeletons(&shown["child"]).len()));
    }
    assert_eq!(lengths.len(), 8, "each posture has one length: {lengths:?}");
    // Each clip shows its own try, and no other at the same posture.
    assert_eq!(figures(&room.agree(scores, &[])), json!([24, 1.0, 1.0]));

    room.does("correct last 1 --score 2");
    room.change_log(&id, |log| {
        log.replace(r#""matched""#, r#""unscorable""#)
            .replace(r#""missed""#, r#""matched""#)
    });
    room.scoring_deck(&id);
    assert!(room.text("page.html") == page);
}

#[test]
fn the_page_gives_the_side_the_hold_and_the_limits_and_a_clinics_text_stays_text() {
    let room = Room::with_zoe();
    room.does("child set c07 --seated --work-arm left --hold 2 --tolerance 1.5");
    room.write("own/game.acta", crate::support::asking_for("reach"));
    let built_in = include_str!("../../../../../content/postures/one-arm-up.ron");
    let posture = built_in.replace("Put one arm up high!", "Up, Zoë! </script><!--");
    room.write("own/postures/reach.ron", posture);
    let id = room.session("own --source puppet:able --child c07");
    let deck = room.scoring_deck(&id);
    let asked = &deck["asked"][0];
    assert_eq!(asked["description"], "Up, the child! </script><!--");
    assert_eq!(
        asked["rules"],
        json!([
            "It must be held for 2 s.",
            "Only the child's left side counts."
        ])
    );
    let page = room.text("page.html");
    assert!(page.contains("sitting down") && page.contains("1.5 times"));
}

#[test]
fn released_recordings_can_be_scored_and_a_session_with_nothing_to_show_is_refused() {
    let room = room_with("1/data");
    let id = &room.ids("")[0];
    assert_eq!(
        tries(&room.scoring_deck(id)).len(),
        crate::records::trial_lines(&room.log_of(id)).len()
    );
    let refuses = |id: &str, words| {
        room.run(&["report", id, "--for", "scorer", "--out", "none.html"])
            .refuses(&[words]);
        assert!(!room.path("none.html").exists());
    };
    refuses(&room.stored("c07", "2026-03-02", "mx"), "no recording");
    refuses(&room.stored("c07", "2026-03-03", ""), "scored by eye");
}

#[test]
fn scores_given_by_key_survive_a_reload_and_are_saved_for_agree() {
    let room = Room::new();
    let id = room.session("mimesis --source puppet:able");
    let deck = room.scoring_deck(&id);
    let file = room.browse("scoring.py", &["page.html"]);
    assert_eq!(file.trim(), format!("scores-{id}-Évaluatrice-2.csv"));

    let line = room.json(&["agree", &id, file.trim(), "--keep"]);
    assert_eq!(figures(&line), json!([5, 0.6, 0.0]));
    assert_eq!(line["left_out"], json!({"not_scored": 1, "cannot_tell": 2}));
    let data = records::DataFolder::new(room.path("data"));
    let kept = &data.session(&id).unwrap().scores[0];
    assert_eq!(kept.scorer, "=Évaluatrice, \"2\"");
    let score = |shown: &Value| kept.of_trial(shown["trial"].as_u64().unwrap() as u32);
    let in_order_shown: Vec<_> = tries(&deck).iter().filter_map(score).collect();
    assert_eq!(
        in_order_shown,
        [Some(2), Some(1), Some(0), None, Some(0), Some(1), None]
    );
}
