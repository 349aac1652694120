//! Giving a child a visit or a plan from a stick.

use serde_json::json;

use super::{Kiosk, plug};
use crate::programmes::visit_carrying;
use crate::support::{Room, asking_for};
use crate::waiting::wait_until;

#[test]
fn a_visit_and_a_plan_on_a_stick_are_given_to_a_child_with_a_few_keys() {
    let room = Room::new();
    room.does("child add c1 --name Robin --seated");
    room.does("child visit c1 paint:3");
    let visit = visit_carrying(&asking_for("arms-up"));
    room.write("unplugged/monday.visit.zip", visit);
    room.does("plan mimesis --goal balance=8 touches-body=4 --out unplugged/reach.plan");
    let mut kiosk = Kiosk::start(&room, "--source puppet:able --fast");
    plug(&room, "a", &[("torn.visit", "{")]);
    kiosk
        .sees(r#"["Give a child the visit monday","4 min"]"#)
        .press("Return")
        .first_unlock();
    kiosk
        .sees("Whose visit?")
        .choose("Robin", "They have a list already: paint.")
        .choose("Yes, replace it", "now has this visit")
        .back(r#"["Play own","installed"#)
        .choose("torn.visit", "it is damaged")
        .choose("OK", "Games on the stick");
    let visit = room.json(&["child", "visit", "c1"]);
    assert_eq!(visit["activities"], json!(["own:2", "bubbles:2"]));

    kiosk
        .choose("Give a child the plan reach", "Whose plan?")
        .choose("Robin", "limits leave out balance")
        .choose("Play this plan", "play");
    let planned_log = || {
        room.logs()
            .find(|log| log.contains("\"c1\"") && log.contains("\"objectives\""))
    };
    wait_until("the child plays a plan", || planned_log().is_some());
    let log = planned_log().unwrap();
    assert!(log.contains(r#""balance":{"goal":null"#), "{log}");
    assert!(log.contains(r#""touches-body":{"goal":4.0"#), "{log}");
}
