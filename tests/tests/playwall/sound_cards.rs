//! Sound finds its way among cards that come and go. The binary goes through the real ALSA library,
//! to the stand-ins in `sound_cards/`.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::{Ends, Ran, Room};
use crate::waiting::{Lines, output_of, wait_until};

struct Card {
    id: &'static str,
    driver: &'static str,
    name: &'static str,
    usb_model: Option<&'static str>,
    pcms: &'static [&'static str],
    controls: &'static [&'static str],
}

const LOOPBACK: Card = Card {
    id: "Loopback",
    driver: "Loopback",
    name: "Loopback",
    usb_model: None,
    pcms: &["00: Loopback PCM : Loopback PCM : playback 8 : capture 8"],
    controls: &[],
};
const INTEL: Card = Card {
    id: "PCH",
    driver: "HDA-Intel",
    name: "HDA Intel PCH",
    usb_model: None,
    pcms: &[
        "00: ALC897 Analog : ALC897 Analog : playback 1 : capture 1",
        "03: HDMI 0 : HDMI 0 : playback 1",
        "07: HDMI 1 : HDMI 1 : playback 1",
    ],
    controls: &[
        "Master Playback Volume#0",
        "Master Playback Switch#0",
        "Mic Playback Switch#0",
        "IEC958 Playback Switch#0",
        "IEC958 Playback Switch#1",
        "ELD#3",
        "ELD#7",
    ],
};
const LOUDSPEAKERS: Card = Card {
    id: "V3",
    driver: "USB-Audio",
    name: "Pebble V3",
    usb_model: Some("041e:3272"),
    pcms: &["00: USB Audio : USB Audio : playback 1"],
    controls: &["PCM Playback Volume#0", "PCM Playback Switch#0"],
};
const MICROPHONE: Card = Card {
    id: "Microphone",
    driver: "USB-Audio",
    name: "Yeti Stereo Microphone",
    usb_model: Some("b58e:9e84"),
    pcms: &["00: USB Audio : USB Audio : playback 1 : capture 1"],
    controls: &[
        "Mic Capture Volume#0",
        "Mic Capture Switch#0",
        "Mic Playback Switch#0",
    ],
};

/// The stand-in's steps on either side of 0 dB are -0.5 dB, which is this one, and +0.2 dB.
const JUST_UNDER_0_DB: u32 = 85;

struct Machine {
    room: Room,
    cards: Vec<Card>,
}

impl Machine {
    fn new() -> Self {
        let room = Room::new();
        room.write("no-sound.conf", include_str!("sound_cards/alsa.conf"));
        room.write("controls.c", include_str!("sound_cards/controls.c"));
        let mut compiler = Command::new("cc");
        compiler.args("-shared -fPIC -DPIC -o controls.so controls.c -lasound".split(' '));
        Ran::from(output_of(compiler.current_dir(room.path("")))).ok();
        fs::create_dir(room.path("played")).unwrap();
        // Music goes the same way as the voice, which a busy machine may take minutes to make.
        room.write("music.acta", r#"State "A" { PlayMusic(); }"#);
        Self {
            room,
            cards: Vec::new(),
        }
    }

    /// Adds a card whose switches are all off, and whose volumes are all at their lowest.
    fn plug_in(&mut self, card: Card) {
        let number = self.cards.len();
        for control in card.controls {
            let value = if control.starts_with("ELD") { "" } else { "0" };
            self.room
                .write(&format!("controls/{number}/{control}"), value);
        }
        if let Some(model) = card.usb_model {
            self.room
                .write(&format!("proc/asound/card{number}/usbid"), model);
        }
        self.cards.push(card);
        self.list_cards();
    }

    fn unplug_last(&mut self) -> Card {
        let card = self.cards.pop().unwrap();
        self.list_cards();
        card
    }

    fn list_cards(&self) {
        let mut cards = String::new();
        let mut pcms = String::new();
        for (number, card) in self.cards.iter().enumerate() {
            let Card {
                id, driver, name, ..
            } = card;
            cards += &format!("{number:2} [{id:15}]: {driver} - {name}\n{:22}{name}\n", "");
            for pcm in card.pcms {
                pcms += &format!("{number:02}-{pcm}\n");
            }
        }
        self.replace("proc/asound/pcm", pcms.as_bytes());
        self.replace("proc/asound/cards", cards.as_bytes());
    }

    /// Changes a file in one step, as Playwall may be reading it.
    fn replace(&self, name: &str, bytes: &[u8]) {
        self.room.write("proc/asound/next", bytes);
        fs::rename(self.room.path("proc/asound/next"), self.room.path(name)).unwrap();
    }

    /// The television is on the second HDMI port of the card with this number.
    fn switch_television_on(&self, card: u32) {
        let mut eld = vec![0x10, 0, 7, 0, 0x65, 0x10, 0, 1];
        eld.resize(20, 0);
        eld.extend(b"LG TV\x09\x07\x07");
        self.replace(&format!("controls/{card}/ELD#7"), &eld);
    }

    fn control(&self, card: u32, name: &str) -> u32 {
        let text = fs::read_to_string(self.room.path(format!("controls/{card}/{name}")));
        text.unwrap().trim().parse().unwrap()
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = self.room.command(args);
        for of_the_desktop in [
            "XDG_RUNTIME_DIR",
            "PULSE_SERVER",
            "PIPEWIRE_REMOTE",
            "PIPEWIRE_RUNTIME_DIR",
            "ALSA_CARD",
            "ALSA_PCM_CARD",
        ] {
            command.env_remove(of_the_desktop);
        }
        command
            .env("PLAYWALL_SOUND_ROOT", self.room.path(""))
            .env("CONTROLS_PLUGIN", self.room.path("controls.so"))
            .env("PLAYWALL_LOG", "playwall=debug");
        command
    }

    /// Starts a game that plays music without end, and gives its messages.
    fn play(&self, microphone: &str) -> (Ends, Lines) {
        let mut command = self.command(&["play", "music.acta", "--source", "puppet:silent"]);
        command.args(["--mic", microphone]);
        command.stdout(Stdio::null()).stderr(Stdio::piped());
        let mut game = Ends(command.spawn().unwrap());
        let messages = Lines::of(game.0.stderr.take().unwrap());
        (game, messages)
    }

    fn wait_for_sound(&self, pcm: &str) {
        wait_until(&format!("there is sound on {pcm}"), || {
            let played = fs::read(self.room.path("played").join(pcm)).unwrap_or_default();
            played.iter().any(|&byte| byte != 0)
        });
    }
}

#[test]
fn the_voice_moves_to_each_better_loudspeaker_that_appears_and_comes_back() {
    let mut machine = Machine::new();
    machine.plug_in(LOOPBACK);
    let (_game, messages) = machine.play("off");
    messages.expect("there is no sound");

    machine.plug_in(INTEL);
    messages.expect("loudspeaker: Headphone socket");
    assert_eq!(machine.control(1, "Master Playback Switch#0"), 1);
    assert_eq!(
        machine.control(1, "Master Playback Volume#0"),
        JUST_UNDER_0_DB
    );
    assert_eq!(machine.control(1, "Mic Playback Switch#0"), 0);

    machine.switch_television_on(1);
    messages.expect("loudspeaker: Television (LG TV), on HDMI");
    assert_eq!(machine.control(1, "IEC958 Playback Switch#1"), 1);
    machine.wait_for_sound("PCH-7");

    machine.plug_in(LOUDSPEAKERS);
    messages.expect("loudspeaker: USB loudspeakers (Pebble V3)");
    assert_eq!(machine.control(2, "PCM Playback Switch#0"), 1);
    assert_eq!(machine.control(2, "PCM Playback Volume#0"), JUST_UNDER_0_DB);
    machine.wait_for_sound("V3-0");

    let loudspeakers = machine.unplug_last();
    messages.expect("loudspeaker: Television");
    machine.plug_in(loudspeakers);
    messages.expect("loudspeaker: USB loudspeakers");
    assert_eq!(machine.control(2, "PCM Playback Switch#0"), 1);
    assert!(!machine.room.path("played/Loopback-0").exists());
}

#[test]
fn a_usb_microphone_takes_over_from_the_socket_and_leaves_the_voice_to_the_television() {
    let mut machine = Machine::new();
    machine.plug_in(INTEL);
    machine.switch_television_on(0);
    let (_game, messages) = machine.play("on");
    messages.expect("microphone: Microphone socket");
    machine.plug_in(MICROPHONE);
    let said = messages.expect("microphone: USB microphone (Yeti Stereo Microphone)");
    assert!(!said.contains("loudspeaker: USB"), "{said}");
    assert_eq!(machine.control(1, "Mic Capture Switch#0"), 1);
    // This step is 7.2 dB, of the 10 dB that there are.
    assert_eq!(machine.control(1, "Mic Capture Volume#0"), 96);
    assert_eq!(machine.control(1, "Mic Playback Switch#0"), 0);
    machine.wait_for_sound("PCH-7");
}

#[test]
fn loudspeakers_that_cannot_be_opened_leave_the_voice_to_the_television() {
    let mut machine = Machine::new();
    machine.plug_in(INTEL);
    machine.switch_television_on(0);
    machine.plug_in(Card {
        id: "Broken",
        ..LOUDSPEAKERS
    });
    let _playing = machine.play("off");
    machine.wait_for_sound("PCH-7");
}

#[test]
fn a_released_hdmi_setting_keeps_its_port_and_has_its_switch_turned_on() {
    let mut machine = Machine::new();
    machine.plug_in(INTEL);
    machine.plug_in(LOUDSPEAKERS);
    let settings = r#"(speaker: "plughw:CARD=PCH,DEV=3")"#;
    machine.room.write("data/device.ron", settings);
    let (_game, messages) = machine.play("off");
    messages.expect("loudspeaker: HDMI socket");
    assert_eq!(machine.control(0, "IEC958 Playback Switch#0"), 1);
    machine.wait_for_sound("PCH-3");
}

#[test]
fn a_users_own_default_is_kept_and_no_mixer_is_touched() {
    let mut machine = Machine::new();
    machine.plug_in(INTEL);
    machine.plug_in(LOUDSPEAKERS);
    let own = r#"pcm.default "plughw:PCH,0""#;
    let stock = "pcm.default cards.pcm.default";
    machine.room.edit("no-sound.conf", stock, own);
    let (_game, messages) = machine.play("off");
    messages.expect("loudspeaker: The system's own choice");
    machine.wait_for_sound("PCH-0");
    assert_eq!(machine.control(0, "Master Playback Volume#0"), 0);
    assert_eq!(machine.control(1, "PCM Playback Switch#0"), 0);
}

#[test]
fn doctor_lists_each_real_device_by_an_id_that_can_be_stored() {
    let mut machine = Machine::new();
    machine.plug_in(LOOPBACK);
    machine.plug_in(INTEL);
    machine.plug_in(LOUDSPEAKERS);
    machine.switch_television_on(1);
    let Ran { out, .. } = output_of(&mut machine.command(&["doctor"])).into();
    for id in ["usb:041e:3272", "television:LG TV", "plughw:CARD=PCH,DEV=0"] {
        assert!(out.contains(id), "{out}");
    }
    assert!(!out.contains("Loopback") && !out.contains("DEV=3"), "{out}");
    assert_eq!(machine.control(2, "PCM Playback Switch#0"), 0);
}

#[test]
fn doctor_warns_of_a_loudspeaker_that_is_an_empty_socket() {
    let mut machine = Machine::new();
    machine.plug_in(INTEL);
    let settings = r#"(speaker: "plughw:CARD=PCH,DEV=7")"#;
    machine.room.write("data/device.ron", settings);
    let warns = |machine: &Machine| {
        let Ran { out, .. } = output_of(&mut machine.command(&["doctor"])).into();
        out.contains("nothing is plugged into")
    };
    assert!(warns(&machine));
    machine.switch_television_on(0);
    assert!(!warns(&machine));
}
