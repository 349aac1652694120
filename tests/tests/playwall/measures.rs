//! Range of movement and reach: the `measure` command, and the same in a session's log.

pub mod takes;

#[test]
#[ignore = "writes tracked skeletons to the folder that PLAYWALL_TRACKED names"]
fn dump_tracked() {
    use serde_json::json;
    let folder = std::env::var("PLAYWALL_TRACKED").unwrap();
    for seed in 0..144u64 {
        let mut take = takes::Take::new(takes::MOVEMENTS[seed as usize % 8], seed % 80);
        if (80..120).contains(&seed) {
            take = take.repeated(seed);
        }
        take.camera.depth = seed < 120;
        let truth: Vec<_> = take
            .figures()
            .iter()
            .map(|it| it.skeleton(glam::Affine3A::IDENTITY))
            .collect();
        let about = format!(
            "{:?} h{:.2} {:?} turn{:.0} seated={} tilt{}",
            take.movement,
            take.child.height_m,
            take.child.at_m,
            take.child.turn_deg,
            take.child.look.seated,
            take.camera.tilt_deg
        );
        let text = json!({"about": about, "truth": truth, "seen": take.track(seed)}).to_string();
        std::fs::write(format!("{folder}/{seed:03}.json"), text).unwrap();
    }
    let mut finder =
        runner::recording::PeopleFinder::new(&nets::Store::new(nets::Store::default_dir()));
    for name in [
        "arms/PS7A1P1T1.avi",
        "arms/PS7A2P2T1.avi",
        "arms/PS7A3P1T1.avi",
        "pose_squats.mp4",
        "jumping-jacks.mp4",
    ] {
        let path = crate::accuracy::shared(&format!("data/video/{name}"));
        let recording = runner::recording::Recording::open(path.as_ref()).unwrap();
        finder.prepare_for(&recording).unwrap();
        let viewing = runner::viewing::Viewing::of(recording, &mut finder).unwrap();
        let seen: Vec<_> = viewing
            .sights
            .iter()
            .map(|it| {
                json!([
                    it.time.as_secs_f64(),
                    it.player.as_ref().map(|it| &it.skeleton)
                ])
            })
            .collect();
        std::fs::write(
            format!("{folder}/v-{}.json", name.replace('/', "-")),
            json!(seen).to_string(),
        )
        .unwrap();
    }
}
