//! `see --people 4` on real groups, and on mirrored, rescaled and joined copies of them.

use std::ops::Range;

use serde_json::Value;

use super::shared;
use crate::support::Room;

/// The copies that each film is tried in, as ffmpeg's filters.
const COPIES: [&str; 3] = ["null", "hflip", "scale=trunc(iw*0.375)*2:-2"];
/// The seconds during which each of the six in `one-by-one` is in full view (model-labelled).
const ONE_BY_ONE: [Range<usize>; 6] = [8..19, 24..44, 52..69, 77..86, 94..119, 125..135];
/// In `two-walk`, the woman has come out from behind the man by this frame.
const TWO_WALK_APART: usize = 21;

struct Person {
    landmarks: Vec<Option<Vec<[f32; 2]>>>,
}

impl Person {
    /// The middle of the hips in a frame, if the person was followed there.
    fn hips(&self, frame: usize) -> Option<[f32; 2]> {
        let points = self.landmarks[frame].as_ref()?;
        Some([0, 1].map(|axis| points[23][axis].midpoint(points[24][axis])))
    }

    fn share_of(&self, frames: Range<usize>) -> f32 {
        let followed = self.landmarks[frames.clone()].iter().flatten().count();
        followed as f32 / frames.len() as f32
    }
}

fn video(name: &str) -> String {
    shared(&format!("data/video/{name}"))
}

fn people_in(room: &Room, file: &str) -> Vec<Person> {
    let line = room.json(&["see", file, "--people", "4", "--landmarks"]);
    let person = |entry: &Value| Person {
        landmarks: serde_json::from_value(entry["landmarks"].clone()).unwrap(),
    };
    let entries = line["people"].as_array().unwrap();
    entries.iter().map(person).collect()
}

/// The people in the film that ffmpeg makes by `recipe`.
fn people_made_by(recipe: &str) -> Vec<Person> {
    let room = Room::new();
    room.tool(&format!(
        "ffmpeg -nostdin {recipe} -an -preset ultrafast -crf 12 copy.mp4"
    ));
    people_in(&room, "copy.mp4")
}

/// The people in a film of a group, once it has been through `filters`.
fn people_in_copy(name: &str, filters: &str) -> Vec<Person> {
    let film = video(&format!("groups/{name}"));
    if filters == "null" {
        return people_in(&Room::new(), &film);
    }
    people_made_by(&format!("-i {film} -vf {filters}"))
}

/// There are `count` people, and each is followed in 80% of the frames from `first` on.
#[track_caller]
fn all_are_followed(what: &str, people: &[Person], count: usize, first: usize) {
    let share = |person: &Person| person.share_of(first..person.landmarks.len());
    let shares: Vec<f32> = people.iter().map(share).collect();
    println!("{what}: followed for {shares:.2?}");
    assert_eq!(people.len(), count, "{what}");
    assert!(shares.iter().all(|&share| share >= 0.8), "{what}");
}

/// Along one `axis` of the picture, no two people ever change their order from frame `first` on.
#[track_caller]
fn nobody_swaps(what: &str, people: &[Person], axis: usize, first: usize) {
    for (at, one) in people.iter().enumerate() {
        for other in &people[..at] {
            let is_before = |frame| Some(one.hips(frame)?[axis] < other.hips(frame)?[axis]);
            let mut orders: Vec<bool> =
                (first..one.landmarks.len()).filter_map(is_before).collect();
            orders.dedup();
            assert_eq!(orders.len(), 1, "{what}");
        }
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn three_in_the_same_clothes_keep_their_numbers() {
    for filters in COPIES {
        let what = format!("three-aerobics, {filters}");
        let people = people_in_copy("three-aerobics.avi", filters);
        all_are_followed(&what, &people, 3, 0);
        nobody_swaps(&what, &people, 0, 0);
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn a_woman_who_passes_behind_a_man_is_never_taken_for_him() {
    for filters in COPIES {
        let what = format!("two-walk, {filters}");
        let people = people_in_copy("two-walk.mp4", filters);
        all_are_followed(&what, &people, 2, TWO_WALK_APART);
        // She is always further off, and so higher in the picture.
        nobody_swaps(&what, &people, 1, 0);
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn two_who_hug_stay_two_and_part_as_themselves() {
    let there_and_back = "split[a][b];[b]reverse[r];[a][r]concat";
    for filters in COPIES.into_iter().chain([there_and_back]) {
        let what = format!("two-hug, {filters}");
        let people = people_in_copy("two-hug.mp4", filters);
        all_are_followed(&what, &people, 2, 0);
        nobody_swaps(&what, &people, 0, 0);
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn a_table_is_nobody() {
    for filters in COPIES {
        assert_eq!(
            people_in_copy("empty-room.mp4", filters).len(),
            0,
            "{filters}"
        );
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn six_who_come_one_by_one_are_six() {
    for filters in ["null", "hflip,scale=512:288"] {
        let people = people_in_copy("one-by-one.mp4", filters);
        let share = |(person, seconds): (&Person, Range<usize>)| {
            person.share_of(10 * seconds.start..10 * seconds.end)
        };
        let shares: Vec<f32> = people.iter().zip(ONE_BY_ONE).map(share).collect();
        println!("one-by-one, {filters}: followed for {shares:.2?}");
        assert_eq!(people.len(), 6, "{filters}");
        assert!(shares.iter().all(|&share| share >= 0.8), "{filters}");
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn four_are_followed_in_films_that_are_joined_side_by_side() {
    let takes = [
        "jack/ido_jack",
        "wave2/daria_wave2",
        "bend/eli_bend",
        "pjump/ira_pjump",
    ];
    let inputs = takes.map(|take| format!("-i {}", video(&format!("weizmann/{take}.avi"))));
    let people = people_made_by(&format!(
        "{} -filter_complex hstack=4:shortest=1",
        inputs.join(" ")
    ));
    all_are_followed("four small people", &people, 4, 0);
    nobody_swaps("four small people", &people, 0, 0);

    let people = people_made_by(&format!(
        "-i {} -i {} -filter_complex \
        [0]crop=320:360,fps=30[a];[1]crop=440:360,fps=30[b];[a][b]hstack=shortest=1",
        video("groups/two-hug.mp4"),
        video("groups/two-walk.mp4")
    ));
    all_are_followed("two-hug beside two-walk", &people, 4, TWO_WALK_APART);
}

#[test]
#[ignore = "needs the shared folder"]
fn two_are_followed_by_a_real_depth_camera() {
    let people = people_in(&Room::new(), &shared("data/depth/realsense"));
    all_are_followed("realsense", &people, 2, 0);
    nobody_swaps("realsense", &people, 0, 0);
}

#[test]
#[ignore = "needs the shared folder"]
fn a_film_of_one_person_has_exactly_one() {
    let films = "jumping-jacks.mp4 walks-in-and-sits.mp4 pose_squats.mp4 jacks/jacks-1.mp4 \
        jacks/jacks-4.mp4 jacks/jacks-a.mp4 signs/bird.mkv signs/eat.mkv arms/PS7A1P1T1.avi \
        arms/PS7A2P2T1.avi kth/person01_boxing_d1.mp4 weizmann/walk/ido_walk.avi \
        weizmann/run/ira_run.avi weizmann/bend/eli_bend.avi weizmann/skip/daria_skip.avi";
    for film in films.split(' ') {
        all_are_followed(film, &people_in(&Room::new(), &video(film)), 1, 0);
    }
}
