//! Making and changing goals on the wall.

use jiff::ToSpan;
use serde_json::{Value, json};

use super::languages::room_in;
use super::{Kiosk, PIN};
use crate::support::Room;

impl Kiosk {
    fn opens_goals(&mut self) -> &mut Self {
        self.first_menu().opens_child("Zoë").opens("Goals", "Goals")
    }

    /// From a goal's page, gives `part` the `choice`.
    #[track_caller]
    fn sets(&mut self, part: &str, choice: &str) -> &mut Self {
        self.opens(part, part).opens(choice, "A goal")
    }

    fn sentence(&self) -> &str {
        self.screen["lines"][0].as_str().unwrap()
    }
}

fn goals(room: &Room) -> Value {
    room.child("c07")["goals"].take()
}

#[test]
fn a_clicker_alone_makes_a_goal_whose_sentence_follows_the_cursor() {
    let room = Room::with_zoe();
    let mut kiosk = Kiosk::start(&room, "");
    kiosk
        .opens_goals()
        .clicks("New goal from a template", "period")
        .reaches("Which goal?")
        .clicks("Standing on one leg", "period")
        .reaches("A goal");
    let usual = "Stands on the left leg for 5 s, with no more than a spoken prompt, on three separate days, by";
    assert!(kiosk.sentence().starts_with(usual), "{}", kiosk.screen);
    assert!(kiosk.shows("Games that work on it: flamingo."));
    kiosk
        .clicks("Target", "period")
        .reaches("Target")
        .press("Next")
        .sees("left leg for 6 s");
    assert_eq!(goals(&room)[0]["target"], 5.0);
    kiosk
        .press("period")
        .reaches("A goal")
        .clicks("Side", "period")
        .reaches("Side")
        .clicks("the right", "period")
        .reaches("A goal");
    kiosk.sets("Most help", "a visual prompt");
    assert!(kiosk.shows("Stands on the right leg for 6 s, with no more than a visual prompt"));
    let goal = &goals(&room)[0];
    assert_eq!(
        [&goal["target"], &goal["side"]],
        [&json!(6.0), &json!("right")]
    );
}

#[test]
fn every_part_of_a_goal_is_set_in_the_menu() {
    let room = Room::with_zoe();
    let mut kiosk = Kiosk::start(&room, "");
    kiosk
        .opens_goals()
        .opens("New goal", "Which goal?")
        .opens("Copying postures", "A goal")
        .sets("What is measured", "Reach forward")
        .sets("Side", "the right")
        .sets("Target", "40 cm")
        .sets("Game", "bubbles")
        .sets("Most lean of the trunk", "10°")
        .sets("Days to master it", "4 days")
        .sets("Those days must be in a row", "yes")
        .sets("Baseline", "20 cm")
        .sets("Probe after mastery", "after 8 weeks")
        .sets("Sessions count from", "the first session");
    let day = (jiff::ZonedDateTime::now().date() + 5.months()).first_of_month();
    kiosk
        .opens("Master it by", "Master it by")
        .opens(&day.strftime("%B %Y").to_string(), "Which day?")
        .opens(&day.strftime("%A 1 ").to_string(), "A goal")
        .opens("Attainment scale", "Attainment scale")
        .choose("Levels", "\"now\"")
        .choose(
            "from the baseline",
            r#"["More than expected (+1)","50 cm"]"#,
        )
        .opens("More", "More than expected (+1)");
    assert_eq!(kiosk.labels(), ["45 cm", "50 cm", "55 cm", "Back"]);
    kiosk.choose("45 cm", "your own levels");
    assert_eq!(
        goals(&room),
        json!([{
            "name": "Reach forward", "measure": "reach-forward", "side": "right", "target": 40.0,
            "game": "bubbles", "most_lean": 10.0, "sessions": 4, "baseline": 20.0,
            "probe_weeks": 8, "from": null, "by": day.to_string(), "postures": [], "kind": null,
            "scale": {"levels": [20.0, 30.0, 40.0, 45.0, 60.0]}, "percent": 80,
        }])
    );
}

#[test]
fn a_released_goal_opens_with_its_history_and_takes_its_baseline_from_the_record() {
    let room = Room::with_zoe();
    let mut child = room.json(&["child", "show", "c07"]);
    child["goals"] = json!([{"name": "Copying", "postures": [], "kind": null, "game": null,
        "percent": 72, "sessions": 2, "from": null}]);
    let file = json!({"format": 1, "profile": child["profile"], "goals": child["goals"]});
    room.write("data/children/c07.json", file.to_string());
    room.stored("c07", "2020-03-01", "mxxx");
    room.stored("c07", "2020-03-08", "mmmx");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.opens_goals();
    assert!(
        kiosk.shows(r#"["Copying","75%; met 1 of 2"]"#),
        "{}",
        kiosk.screen
    );
    kiosk
        .opens("Copying", "A goal")
        .choose("Where it stands", "8 Mar 2020: 75%, target met")
        .back("What is measured")
        .choose("Target", r#"["72%","now"]"#)
        .back("What is measured")
        .sets("Baseline", "What the record shows: 50%");
    let mut stored = goals(&room);
    let revisions = stored[0]
        .as_object_mut()
        .unwrap()
        .remove("revisions")
        .unwrap();
    assert_eq!(revisions[0]["before"]["percent"], 72);
    child["goals"][0]["baseline"] = json!(50.0);
    assert_eq!(stored, child["goals"]);
}

#[test]
fn a_template_aims_beyond_what_the_child_does_already_and_can_be_taken_twice() {
    let room = Room::with_zoe();
    room.stored("c07", "2020-03-01", "mmmmx");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.opens_goals();
    for _ in 0..2 {
        kiosk
            .choose("New goal", r#"["Copying postures","lately 80%"]"#)
            .opens("Copying postures", "A goal")
            .back("New goal");
    }
    let second = &goals(&room)[1];
    assert_eq!(second["name"], "Copying postures 2");
    assert_eq!(second["percent"], 85);
}

#[test]
fn what_a_childs_limits_rule_out_is_not_offered() {
    let room = Room::with_zoe();
    room.does("child set c07 --seated --leave-out left-arm");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.opens_goals().opens("New goal", "Which goal?");
    for template in [
        "Standing on one leg",
        "Jumping",
        "Bending the knee",
        "Using the weaker arm",
    ] {
        assert!(!kiosk.labels().contains(&template), "{template}");
    }
    kiosk.opens("Reaching up", "A goal").opens("Side", "Side");
    assert_eq!(kiosk.labels(), ["the right", "Back"]);
    kiosk
        .back("What is measured")
        .choose("What is measured", "Range of the elbow");
    assert!(!kiosk.shows("knee"), "{}", kiosk.screen);
    kiosk.opens("Success", "A goal").choose("About", "wave");
    assert!(!kiosk.labels().contains(&"squat"), "{}", kiosk.screen);
}

#[test]
fn a_change_is_refused_if_a_command_has_changed_the_goal_meanwhile() {
    let room = Room::with_zoe();
    room.does("child goal c07 Balance");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk
        .opens_goals()
        .opens("Balance", "A goal")
        .opens("Target", "Target");
    room.does("child goal c07 Balance --sessions 5");
    kiosk
        .choose("50%", "changed elsewhere")
        .choose("OK", "5 days")
        .sets("Target", "50%");
    let goal = &goals(&room)[0];
    assert_eq!([&goal["percent"], &goal["sessions"]], [50, 5]);
}

#[test]
fn the_visits_page_says_when_goals_shape_it_and_when_it_measures_none() {
    let room = Room::with_zoe();
    room.does("child goal c07 Balance --template one-leg");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk
        .first_menu()
        .opens_child("Zoë")
        .choose("Their visit", "Their goals have chosen these games.");
    assert_eq!(
        kiosk.detail("flamingo")["text"],
        "For their goals: Balance."
    );
    kiosk.choose("flamingo", "Remove it").choose(
        "Remove it",
        "No game of this visit measures the goal “Balance”",
    );
    assert!(!kiosk.labels().contains(&"flamingo") && !kiosk.shows("have chosen"));
    kiosk
        .choose("Take another list", "Imitation")
        .choose("Let their goals choose", "Their goals have chosen");
}

#[test]
fn a_goal_is_made_and_read_back_in_french() {
    let room = room_in("fr");
    room.does("child add c07 --name Zoë");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.press("F1").sees("Choisissez un code PIN");
    kiosk.types(PIN).types(PIN).sees("Notez ceci");
    kiosk
        .choose("OK", "Qui joue")
        .choose("Enfants et objectifs", "Zoë")
        .choose("Zoë", "Objectifs")
        .opens("Objectifs", "Objectifs")
        .opens("Nouvel objectif", "Quel objectif ?")
        .press("Down Return")
        .reaches("Un objectif");
    assert!(
        kiosk.sentence().contains("jambe gauche"),
        "{}",
        kiosk.screen
    );
    assert_eq!(goals(&room)[0]["postures"], json!(["one-leg"]));
}
