//! Works out what a card's PCM device is to a person, and so how good a choice it is.

use crate::cards::{Card, Pcm, Screen, Usb};
use crate::kind::DeviceKind;

/// What a port is. The best loudspeaker comes first, and so does the best microphone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Nobody plugs these in except to use them.
    UsbLoudspeakers,
    UsbMicrophone,
    Speakerphone,
    Television,
    /// Beside a screen on HDMI, this is more likely to be the therapist's monitor.
    DisplayPortScreen,
    /// It has a plug in it, or a built-in loudspeaker, or it cannot tell.
    HeadphoneSocket,
    /// Adapters and docks, and the many microphones whose names do not say what they are. Nothing
    /// tells whether their sockets are used.
    UsbAdapter,
    /// It is meant for someone who sits much nearer than a child stands.
    CameraMicrophone,
    Headset,
    SocketOnMicrophone,
    EmptyHeadphoneSocket,
    BuiltInMicrophone,
    MicrophoneSocket,
    /// Its driver does not say whether there is a screen.
    UnknownHdmi,
    Other,
    /// It is not offered, but a setting may name it.
    EmptyHdmi,
}

/// The drivers of cards that reach no loudspeaker or microphone, or only the beeper.
const UNREAL_DRIVERS: [&str; 4] = ["Loopback", "Dummy", "PC-Speaker", "PCM-TEST Driver"];
/// Words in the names of PCM devices that are a second way to the same socket, or lead to none.
const SPARE_PCMS: [&str; 7] = [
    "deepbuffer",
    "deep buffer",
    "alt analog",
    "16khz",
    "modem",
    "bluetooth",
    "echo",
];
/// Many speakerphones, and many microphones too, describe their output as a plain loudspeaker. So
/// their names have to be read as well.
const SPEAKERPHONE_WORDS: [&str; 5] = ["speak", "conf", "soundbar", "sound bar", "meet"];
const HEADSET_WORDS: [&str; 4] = ["headset", "headphone", "earphone", "earpods"];

impl Role {
    /// The role of `pcm` as a device of this kind, if it can be one.
    pub fn of(kind: DeviceKind, card: &Card, pcm: &Pcm) -> Option<Self> {
        let can_be_one = |pcm: &Pcm| match kind {
            DeviceKind::Speaker => pcm.plays,
            DeviceKind::Microphone => pcm.records,
        };
        if !can_be_one(pcm)
            || UNREAL_DRIVERS.contains(&card.driver.as_str())
            || mentions(&pcm.name, &SPARE_PCMS)
        {
            return None;
        }
        let is_first = !card
            .pcms
            .iter()
            .any(|other| can_be_one(other) && other.number < pcm.number);
        Some(match (&card.usb, kind) {
            (Some(usb), _) if is_first => Self::on_usb(kind, card, usb),
            (Some(_), _) => Self::Other,
            (None, DeviceKind::Speaker) => Self::of_built_in_output(card, pcm, is_first),
            (None, DeviceKind::Microphone) if mentions(&pcm.name, &["dmic", "microphone"]) => {
                Self::BuiltInMicrophone
            }
            (None, DeviceKind::Microphone) if is_first => Self::MicrophoneSocket,
            (None, DeviceKind::Microphone) => Self::Other,
        })
    }

    /// Whether the port's only control is its IEC958 switch.
    pub fn is_hdmi(self) -> bool {
        matches!(
            self,
            Self::Television | Self::DisplayPortScreen | Self::UnknownHdmi | Self::EmptyHdmi
        )
    }

    fn on_usb(kind: DeviceKind, card: &Card, usb: &Usb) -> Self {
        let plays = card.pcms.iter().any(|pcm| pcm.plays);
        let records = card.pcms.iter().any(|pcm| pcm.records);
        let is_speakerphone =
            usb.says_it_is_a_speakerphone() || mentions(&card.name, &SPEAKERPHONE_WORDS);
        if plays && records && is_speakerphone {
            return Self::Speakerphone;
        }
        if mentions(&card.name, &HEADSET_WORDS) {
            return Self::Headset;
        }
        let is_microphone = records && (!plays || is_named_as_microphone(&card.name));
        match kind {
            DeviceKind::Microphone if usb.has_camera => Self::CameraMicrophone,
            DeviceKind::Microphone if is_microphone => Self::UsbMicrophone,
            DeviceKind::Speaker if is_microphone => Self::SocketOnMicrophone,
            _ if records || usb.says_it_is_worn() => Self::UsbAdapter,
            _ => Self::UsbLoudspeakers,
        }
    }

    fn of_built_in_output(card: &Card, pcm: &Pcm, is_first: bool) -> Self {
        if let Some(eld) = card.sockets.elds.get(&pcm.number) {
            return match Screen::parse(eld) {
                Some(screen) if screen.is_on_displayport => Self::DisplayPortScreen,
                Some(_) => Self::Television,
                None => Self::EmptyHdmi,
            };
        }
        if mentions(&pcm.name, &["hdmi"]) {
            return Self::UnknownHdmi;
        }
        if !is_first || mentions(&pcm.name, &["digital", "iec958"]) {
            return Self::Other;
        }
        // A built-in loudspeaker has a "phantom" jack, which always counts as plugged.
        let mut plugs = Vec::new();
        for (name, &has_plug) in &card.sockets.jacks {
            if mentions(name, &["headphone", "line out", "speaker"]) {
                plugs.push(has_plug);
            }
        }
        if plugs.is_empty() || plugs.contains(&true) {
            Self::HeadphoneSocket
        } else {
            Self::EmptyHeadphoneSocket
        }
    }
}

fn is_named_as_microphone(name: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_alphabetic());
    mentions(name, &["microphone"]) || words.any(|word| word.eq_ignore_ascii_case("mic"))
}

fn mentions(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    words.iter().any(|word| name.contains(word))
}
