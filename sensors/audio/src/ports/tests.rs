//! Chooses among cards that are laid out in a folder as Linux lays them out.

use std::fs;

use super::*;
use crate::cards::{Sockets, read_cards};
use DeviceKind::{Microphone, Speaker};

/// A card, before it has been given its number.
#[derive(Clone, Default)]
struct Hardware {
    id: &'static str,
    driver: &'static str,
    name: &'static str,
    /// Its lines in `/proc/asound/pcm`, from the PCM device's number on.
    pcms: Vec<&'static str>,
    usb_model: &'static str,
    usb_socket: u8,
    descriptors: Vec<u8>,
    sockets: Sockets,
}

const PLAYS: &str = "00: USB Audio : USB Audio : playback 1";
const RECORDS: &str = "00: USB Audio : USB Audio : capture 1";
const BOTH: &str = "00: USB Audio : USB Audio : playback 1 : capture 1";
const TELEVISION: &str = "Television (LG TV), on HDMI";

fn built_in(id: &'static str, driver: &'static str, pcms: &[&'static str]) -> Hardware {
    let mut card = Hardware {
        id,
        driver,
        name: driver,
        pcms: pcms.to_vec(),
        ..Hardware::default()
    };
    for pcm in pcms.iter().filter(|pcm| pcm.contains("HDMI")) {
        card.sockets.elds.insert(pcm[..2].parse().unwrap(), vec![]);
    }
    card
}

fn intel() -> Hardware {
    let pcms = [
        "00: ALC897 Analog : ALC897 Analog : playback 1 : capture 1",
        "02: ALC897 Alt Analog : ALC897 Alt Analog : capture 1",
        "03: HDMI 0 : HDMI 0 : playback 1",
        "07: HDMI 1 : HDMI 1 : playback 1",
        "08: HDMI 2 : HDMI 2 : playback 1",
        "09: HDMI 3 : HDMI 3 : playback 1",
    ];
    built_in("PCH", "HDA-Intel", &pcms).with_jack("Headphone Jack", false)
}

fn loopback() -> Hardware {
    let pcm = "00: Loopback PCM : Loopback PCM : playback 8 : capture 8";
    built_in("Loopback", "Loopback", &[pcm])
}

fn dummy() -> Hardware {
    let pcm = "00: Dummy PCM : Dummy PCM : playback 8 : capture 8";
    built_in("Dummy", "Dummy", &[pcm])
}

fn usb(name: &'static str, model: &'static str, pcm: &'static str, terminal: u16) -> Hardware {
    let [low, high] = terminal.to_le_bytes();
    let device = [18, 1, 0, 2, 0, 0, 0, 64, 0, 0, 0, 0, 0, 1, 1, 2, 3, 1];
    let audio_control = [9, 4, 0, 0, 0, 1, 1, 0, 0];
    let output_terminal = [9, 0x24, 3, 6, low, high, 0, 9, 0];
    let audio_streaming = [9, 4, 1, 1, 1, 1, 2, 0, 0];
    // This has the subtype of an input terminal, and the bytes of a speakerphone's type.
    let format = [11, 0x24, 2, 1, 3, 4, 24, 1, 0x80, 0xbb, 0];
    Hardware {
        id: "Device",
        driver: "USB-Audio",
        name,
        pcms: vec![pcm],
        usb_model: model,
        usb_socket: 1,
        descriptors: [
            &device[..],
            &audio_control,
            &output_terminal,
            &audio_streaming,
            &format,
        ]
        .concat(),
        ..Hardware::default()
    }
}

fn loudspeakers() -> Hardware {
    usb("Pebble V3", "041e:3272", PLAYS, 0x0301)
}

fn yeti() -> Hardware {
    usb("Yeti Stereo Microphone", "b58e:9e84", BOTH, 0x0301)
}

fn webcam() -> Hardware {
    let mut card = usb("HD Pro Webcam C920", "046d:082d", RECORDS, 0x0101);
    card.descriptors.extend([9, 4, 2, 0, 1, 0x0e, 1, 0, 0]);
    card
}

/// `flags` has the number of sound formats in its high half, and the connection in bits 2 and 3.
fn eld(name: &str, flags: u8) -> Vec<u8> {
    let mut eld = vec![0x10, 0, 8, 0, 0x60 | name.len() as u8, flags, 0, 1];
    eld.resize(20, 0);
    eld.extend(name.bytes());
    eld.extend([0x09, 0x07, 0x07]);
    eld
}

impl Hardware {
    fn with_eld(mut self, pcm: u32, eld: Vec<u8>) -> Self {
        self.sockets.elds.insert(pcm, eld);
        self
    }

    fn with_television(self, pcm: u32) -> Self {
        self.with_eld(pcm, eld("LG TV\n  ", 0x10))
    }

    fn with_jack(mut self, name: &str, has_plug: bool) -> Self {
        self.sockets.jacks.insert(name.into(), has_plug);
        self
    }

    fn in_socket(self, usb_socket: u8) -> Self {
        Self { usb_socket, ..self }
    }
}

/// The ports of a machine whose cards appeared in this order.
fn ports(kind: DeviceKind, hardware: &[Hardware]) -> Ports {
    let root = tempfile::tempdir().unwrap();
    let write = |path: &str, bytes: &[u8]| {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    };
    let mut cards = String::new();
    let mut pcms = String::new();
    for (number, card) in hardware.iter().enumerate() {
        let Hardware { driver, name, .. } = card;
        let id = match hardware[..number]
            .iter()
            .filter(|it| it.id == card.id)
            .count()
        {
            0 => card.id.to_owned(),
            earlier => format!("{}_{earlier}", card.id),
        };
        let mut place = "0x6001120000 irq 142".to_owned();
        if !card.usb_model.is_empty() {
            place = format!("usb-0000:00:14.0-{}, full speed", card.usb_socket);
            let usbid = format!("{}\n", card.usb_model);
            write(&format!("proc/asound/card{number}/usbid"), usbid.as_bytes());
            let in_sys = format!("sys/class/sound/card{number}");
            write(&format!("{in_sys}/device/bInterfaceClass"), b"01\n");
            write(&format!("{in_sys}/descriptors"), &card.descriptors);
        }
        cards += &format!("{number:2} [{id:15}]: {driver} - {name}\n");
        cards += &format!("{:22}{name} at {place}\n", "");
        for pcm in &card.pcms {
            pcms += &format!("{number:02}-{pcm}\n");
        }
    }
    write("proc/asound/cards", cards.as_bytes());
    write("proc/asound/pcm", pcms.as_bytes());
    let sockets = |number: u32| hardware[number as usize].sockets.clone();
    Ports::of(kind, &read_cards(root.path(), sockets))
}

fn names(kind: DeviceKind, hardware: &[Hardware]) -> Vec<String> {
    let ports = ports(kind, hardware);
    ports.offered().map(|port| port.name.clone()).collect()
}

fn best(kind: DeviceKind, hardware: &[Hardware]) -> Port {
    ports(kind, hardware).offered().next().unwrap().clone()
}

/// ALSA's name for the loudspeaker that `id` means.
fn opened(id: &str, hardware: &[Hardware]) -> Option<String> {
    let [name, _] = ports(Speaker, hardware).find(id)?.alsa_names();
    Some(name)
}

#[test]
fn loopback_and_dummy_cards_are_never_chosen() {
    let qemu = usb("QEMU USB Audio", "46f4:0002", PLAYS, 0x0301);
    let machine = [loopback(), dummy(), qemu];
    assert_eq!(
        names(Speaker, &machine),
        ["USB loudspeakers (QEMU USB Audio)"]
    );
    assert_eq!(names(Microphone, &machine), [""; 0]);
    assert_eq!(names(Speaker, &machine[..2]), [""; 0]);
}

#[test]
fn a_machine_whose_drivers_have_not_loaded_has_no_cards() {
    let root = tempfile::tempdir().unwrap();
    assert!(read_cards(root.path(), |_| Sockets::default()).is_empty());
}

#[test]
fn of_four_hdmi_ports_only_the_one_with_a_television_is_offered() {
    let machine = [intel().with_television(8)];
    assert_eq!(names(Speaker, &machine), [TELEVISION, "Headphone socket"]);
    assert_eq!(best(Speaker, &machine).pcm_number, 8);
    assert_eq!(names(Speaker, &[intel()]), ["Headphone socket"]);
    assert_eq!(names(Microphone, &machine), ["Microphone socket"]);
}

#[test]
fn a_sof_card_offers_each_socket_once() {
    let pcms = [
        "00: HDA Analog (*) :  : playback 1 : capture 1",
        "03: HDMI1 (*) :  : playback 1",
        "04: HDMI2 (*) :  : playback 1",
        "05: HDMI3 (*) :  : playback 1",
        "06: DMIC (*) :  : capture 1",
        "07: DMIC16kHz (*) :  : capture 1",
        "31: Deepbuffer HDA Analog (*) :  : playback 1",
    ];
    let machine = [built_in("sofhdadsp", "sof-hda-dsp", &pcms).with_television(4)];
    assert_eq!(names(Speaker, &machine), [TELEVISION, "Headphone socket"]);
    assert_eq!(best(Speaker, &machine).pcm_number, 4);
    assert_eq!(
        names(Microphone, &machine),
        ["Built-in microphone", "Microphone socket"]
    );
}

#[test]
fn on_amd_the_television_and_the_jack_are_on_different_cards() {
    let hdmi = [
        "03: HDMI 0 : HDMI 0 : playback 1",
        "07: HDMI 1 : HDMI 1 : playback 1",
    ];
    let analogue = ["00: ALC269VC Analog : ALC269VC Analog : playback 1 : capture 1"];
    let graphics = built_in("Generic", "HDA-Intel", &hdmi);
    let jack = built_in("Generic", "HDA-Intel", &analogue);
    let without = best(Speaker, &[graphics.clone(), jack.clone()]);
    assert_eq!(without.id, "plughw:CARD=Generic_1,DEV=0");
    let with = best(Speaker, &[graphics.with_television(7), jack]);
    assert_eq!(with.alsa_names()[0], "plughw:CARD=Generic,DEV=7");
}

#[test]
fn a_television_comes_before_a_monitor_and_a_screen_without_sound_is_not_offered() {
    let card = intel()
        .with_eld(3, eld("DELL U2419H", 0x14))
        .with_eld(7, eld("Projector", 0x00))
        .with_television(8);
    let monitor = "Television (DELL U2419H), on DisplayPort";
    assert_eq!(
        names(Speaker, &[card]),
        [TELEVISION, monitor, "Headphone socket"]
    );
}

#[test]
fn usb_loudspeakers_and_speakerphones_come_before_the_television() {
    let by_name = usb("Jabra SPEAK 510 USB", "0b0e:0422", BOTH, 0x0301);
    let by_terminal = usb("Sync 20", "047f:015c", BOTH, 0x0405);
    for card in [loudspeakers(), by_name.clone(), by_terminal] {
        let name = format!("USB loudspeakers ({})", card.name);
        assert_eq!(
            best(Speaker, &[intel().with_television(3), card]).name,
            name
        );
    }
    assert_eq!(
        best(Microphone, &[intel(), webcam(), by_name]).name,
        "USB microphone (Jabra SPEAK 510 USB)"
    );
}

#[test]
fn no_headphone_socket_on_usb_takes_the_voice_from_a_television() {
    for card in [
        yeti(),
        usb("USB PnP Audio Device", "0c76:161f", BOTH, 0x0301),
        usb("Logitech USB Headset", "046d:0a8f", BOTH, 0x0301),
        usb("USB-C to 3.5mm", "18d1:5034", PLAYS, 0x0302),
    ] {
        let listed = names(Speaker, &[card.clone(), intel().with_television(3)]);
        assert_eq!(listed[0], TELEVISION, "{}", card.name);
        assert!(listed[1].contains(card.name), "{listed:?}");
    }
}

#[test]
fn with_no_television_a_jack_with_a_plug_comes_before_a_socket_on_usb() {
    let plugged = intel().with_jack("Line Out Jack", true);
    assert_eq!(best(Speaker, &[yeti(), plugged]).name, "Headphone socket");
    let empty = intel().with_jack("Mic Jack", true);
    assert_eq!(
        best(Speaker, &[empty, yeti()]).name,
        "USB headphone socket (Yeti Stereo Microphone)"
    );
}

#[test]
fn a_usb_microphone_comes_before_a_webcams_and_that_before_the_socket() {
    assert_eq!(
        names(Microphone, &[intel(), webcam(), yeti()]),
        [
            "USB microphone (Yeti Stereo Microphone)",
            "Camera's microphone (HD Pro Webcam C920)",
            "Microphone socket"
        ]
    );
}

#[test]
fn an_id_finds_its_device_when_the_cards_come_in_another_order() {
    let id = best(Speaker, &[loudspeakers(), yeti()]).id;
    assert_eq!(id, "usb:041e:3272");
    let swapped = [yeti(), loudspeakers().in_socket(4)];
    assert_eq!(opened(&id, &swapped).unwrap(), "plughw:CARD=Device_1,DEV=0");
    assert_eq!(opened(&id, &[yeti(), intel().with_television(3)]), None);
}

#[test]
fn identical_twins_are_told_apart_by_their_sockets() {
    let [left, right] = [1, 2].map(|socket| loudspeakers().in_socket(socket));
    let listed = ports(Speaker, &[left.clone(), right.clone()]);
    let second = listed.offered().nth(1).unwrap();
    assert_eq!(second.id, "usb:041e:3272@0000:00:14.0-2");
    assert_eq!(second.name, "USB loudspeakers (Pebble V3), number 2");
    let swapped = [right, left.clone()];
    let first_card = Some("plughw:CARD=Device,DEV=0".to_owned());
    assert_eq!(opened(&second.id, &swapped), first_card);
    assert_eq!(best(Speaker, &swapped).card_number, 1);
    assert_eq!(opened(&second.id, &[left]), first_card);
}

#[test]
fn a_televisions_id_follows_it_to_another_port_and_passes_to_its_replacement() {
    let id = best(Speaker, &[intel().with_television(3)]).id;
    assert_eq!(id, "television:LG TV");
    let other = intel().with_eld(3, eld("BenQ", 0x10));
    let beside = [other.clone().with_television(7)];
    assert_eq!(opened(&id, &beside).unwrap(), "plughw:CARD=PCH,DEV=7");
    assert_eq!(opened(&id, &[other]).unwrap(), "plughw:CARD=PCH,DEV=3");
    assert_eq!(opened(&id, &[intel()]), None);
}

#[test]
fn a_released_id_means_the_same_port_with_or_without_a_television() {
    let ports = ports(Speaker, &[intel().with_television(3), loudspeakers()]);
    let role = |id| ports.find(id).map(|port| port.role);
    assert_eq!(role("plughw:CARD=PCH,DEV=3"), Some(Role::Television));
    assert_eq!(role("plughw:CARD=PCH,DEV=7"), Some(Role::EmptyHdmi));
    assert_eq!(
        role("plughw:CARD=Device,DEV=0"),
        Some(Role::UsbLoudspeakers)
    );
    assert_eq!(role("plughw:CARD=Gone,DEV=0"), None);
}

#[test]
fn descriptors_and_elds_that_are_cut_short_or_empty_do_no_harm() {
    for length in 0..webcam().descriptors.len() {
        let mut card = webcam();
        card.descriptors.truncate(length);
        card.descriptors.extend([0, 0]);
        assert_eq!(names(Microphone, &[card]).len(), 1);
    }
    for length in 0..25 {
        let cut = eld("LG TV", 0x10)[..length].to_vec();
        assert_eq!(names(Speaker, &[intel().with_eld(3, cut)]).len(), 1);
    }
}
