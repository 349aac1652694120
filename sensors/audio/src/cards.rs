//! Describes the machine's sound cards, from what Linux says of them. Nothing here is cached, so a
//! card is seen as soon as it is plugged in.

mod screen;
mod usb;

use std::collections::BTreeMap;
use std::path::Path;

pub use self::screen::Screen;
pub use self::usb::Usb;

pub struct Card {
    /// This depends on the order in which the cards appeared.
    pub number: u32,
    /// ALSA's short name, such as "PCH". Two USB cards often ask for the same one, and the later
    /// then has "_1" added.
    pub id: String,
    pub driver: String,
    /// The maker's name for it, such as "Jabra SPEAK 510 USB".
    pub name: String,
    pub pcms: Vec<Pcm>,
    pub usb: Option<Usb>,
    pub sockets: Sockets,
}

/// One of a card's streams of samples, which ALSA calls a PCM device.
pub struct Pcm {
    pub number: u32,
    /// The driver's name for it, such as "ALC897 Analog" or "HDMI 0".
    pub name: String,
    pub plays: bool,
    pub records: bool,
}

/// What is plugged into a card, as its controls report it.
#[derive(Clone, Default)]
pub struct Sockets {
    /// The ELD of each PCM device that has one. ELD is what a screen says about the sound that it
    /// can play, and it is empty while there is no such screen.
    pub elds: BTreeMap<u32, Vec<u8>>,
    /// Each jack's name, and whether it has a plug in it.
    pub jacks: BTreeMap<String, bool>,
}

/// Reads `proc` and `sys` under `root`. `read_sockets` is given the number of each built-in card.
///
/// The files `/proc/asound/card*/eld*` are of no use here. They are numbered by the codec's pins,
/// and the driver gives a pin whichever PCM device is free when its screen appears. Only the ELD
/// controls say which one that was.
pub fn read_cards(root: &Path, read_sockets: impl Fn(u32) -> Sockets) -> Vec<Card> {
    let card_list = read_text(&root.join("proc/asound/cards"));
    let pcm_list = read_text(&root.join("proc/asound/pcm"));
    let lines: Vec<_> = card_list.lines().collect();
    let mut cards = Vec::new();
    for pair in lines.windows(2) {
        let Some(mut card) = parse_card(pair[0]) else {
            continue;
        };
        card.pcms = pcm_list
            .lines()
            .filter_map(|line| parse_pcm(line, card.number))
            .collect();
        card.pcms.sort_by_key(|pcm| pcm.number);
        card.usb = read_usb(root, card.number, pair[1]);
        if card.usb.is_none() {
            card.sockets = read_sockets(card.number);
        }
        cards.push(card);
    }
    cards
}

/// Parses a line such as ` 0 [PCH            ]: HDA-Intel - HDA Intel PCH`.
fn parse_card(line: &str) -> Option<Card> {
    let (number, rest) = line.split_once('[')?;
    let (id, rest) = rest.split_once("]: ")?;
    let (driver, name) = rest.split_once(" - ")?;
    Some(Card {
        number: number.trim().parse().ok()?,
        id: id.trim().to_owned(),
        driver: driver.to_owned(),
        name: printable(name),
        pcms: Vec::new(),
        usb: None,
        sockets: Sockets::default(),
    })
}

/// Parses a line such as `00-03: HDMI 0 : HDMI 0 : playback 1`, if it is about this card.
fn parse_pcm(line: &str, card: u32) -> Option<Pcm> {
    let (numbers, rest) = line.split_once(": ")?;
    let (owner, number) = numbers.split_once('-')?;
    if owner.parse() != Ok(card) {
        return None;
    }
    let (name, rest) = rest.split_once(" : ")?;
    Some(Pcm {
        number: number.parse().ok()?,
        // Intel's SOF driver ends each name with this mark.
        name: printable(name.trim_end_matches("(*)")),
        plays: rest.contains(" : playback "),
        records: rest.contains(" : capture "),
    })
}

fn read_usb(root: &Path, card: u32, long_name: &str) -> Option<Usb> {
    let model = read_text(&root.join(format!("proc/asound/card{card}/usbid")));
    if model.is_empty() {
        return None;
    }
    // A card belongs to one interface of a USB device, and the descriptors are the device's.
    let descriptors = root.join(format!("sys/class/sound/card{card}/device/../descriptors"));
    let descriptors = std::fs::read(descriptors).unwrap_or_default();
    Some(Usb::parse(model.trim(), long_name, &descriptors))
}

/// A file that is missing reads as empty, as `/proc/asound` is until the first driver has loaded.
fn read_text(path: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into_owned()
}

/// Tidies a name that a device gave for itself.
fn printable(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ")
}
