//! Decides which of a card's controls to set, and to what. Levels are in hundredths of a decibel.

use crate::kind::DeviceKind;
use crate::ports::Port;

/// A way through a card, whose controls are set together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Hdmi,
    Playback,
    UsbCapture,
    BuiltInCapture,
}

/// Words in the names of controls that feed an input straight to the loudspeakers, or colour the
/// sound. Turning up a microphone there would make the room howl.
const NOT_THE_VOICE: [&str; 17] = [
    "mic",
    "microphone",
    "in",
    "input",
    "capture",
    "sidetone",
    "monitor",
    "loopback",
    "aux",
    "cd",
    "video",
    "phone",
    "beep",
    "pc",
    "boost",
    "3d",
    "default",
];

impl Route {
    pub fn to(kind: DeviceKind, port: &Port) -> Self {
        match kind {
            DeviceKind::Speaker if port.role.is_hdmi() => Self::Hdmi,
            DeviceKind::Speaker => Self::Playback,
            DeviceKind::Microphone if port.is_usb => Self::UsbCapture,
            DeviceKind::Microphone => Self::BuiltInCapture,
        }
    }

    /// Whether the switch or volume called `control` is on this route.
    pub fn includes(self, control: &str) -> bool {
        let control = control.to_lowercase();
        let words: Vec<_> = control.split([' ', '-', '/']).collect();
        match (self, &words[..]) {
            // Every HDMI port's switch is turned on. One that is not played to stays silent anyway.
            (Self::Hdmi, ["iec958", "playback", "switch"]) => true,
            (Self::Playback, [source @ .., "playback", "switch" | "volume"]) => {
                let is_line_in = source.contains(&"line") && !source.contains(&"out");
                !is_line_in && !source.iter().any(|word| NOT_THE_VOICE.contains(word))
            }
            (Self::UsbCapture, [source @ .., "capture", "switch" | "volume"]) => {
                !matches!(source, ["line" | "iec958" | "pcm" | "loopback", ..])
            }
            // A built-in card has several gains in a row, and only one of them is to be raised.
            (Self::BuiltInCapture, [source @ .., "capture", "switch" | "volume"]) => {
                matches!(source, [] | ["dmic0"])
            }
            _ => false,
        }
    }

    /// The level for a volume that goes from `least` to `most`. `None` leaves it as it is.
    pub fn level(self, least: i64, most: i64) -> Option<i64> {
        match self {
            // Some USB cards call their quietest step 0 dB, so their scale says nothing.
            Self::Hdmi | Self::Playback if least >= 0 => None,
            Self::Hdmi | Self::Playback => Some(most.min(0)),
            // A child stands metres away, so most of the gain is needed. The last quarter is kept
            // in hand for a shout.
            Self::UsbCapture | Self::BuiltInCapture => {
                let no_gain = least.max(0).min(most);
                Some(no_gain + (most - no_gain) * 3 / 4)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Route::*;

    #[test]
    fn the_way_to_the_loudspeakers_is_opened_but_no_microphone_is_fed_to_them() {
        for control in [
            "Master Playback Switch",
            "PCM Playback Volume",
            "Line Out Playback Volume",
            "Bass Speaker Playback Switch",
            "Playback Volume",
            "PGA1.0 1 Master Playback Volume",
        ] {
            assert!(Playback.includes(control), "{control}");
            assert!(!Hdmi.includes(control), "{control}");
        }
        for control in [
            "Mic Playback Switch",
            "Front Mic Playback Volume",
            "Line Playback Switch",
            "Sidetone Playback Volume",
            "Beep Playback Switch",
            "IEC958 Default PCM Playback Switch",
            "Auto Gain Control",
            "Mic Capture Volume",
        ] {
            assert!(!Playback.includes(control), "{control}");
        }
    }

    #[test]
    fn only_the_microphones_own_gain_is_raised() {
        assert!(UsbCapture.includes("Mic Capture Volume"));
        assert!(UsbCapture.includes("Headset Capture Switch"));
        assert!(!UsbCapture.includes("PCM Capture Switch"));
        assert!(!UsbCapture.includes("Mic Playback Volume"));
        assert!(BuiltInCapture.includes("Capture Volume"));
        assert!(!BuiltInCapture.includes("PGA2.0 2 Master Capture Volume"));
        assert!(!BuiltInCapture.includes("Mic Boost Volume"));
    }

    #[test]
    fn playback_is_as_near_to_0_db_as_it_goes_and_never_above() {
        assert_eq!(Playback.level(-6525, 0), Some(0));
        assert_eq!(Playback.level(-3600, 800), Some(0));
        assert_eq!(Playback.level(-3700, -100), Some(-100));
        assert_eq!(Playback.level(0, 39), None);
    }

    #[test]
    fn a_microphone_gets_three_quarters_of_its_gain_and_is_never_turned_down() {
        assert_eq!(UsbCapture.level(-1200, 2400), Some(1800));
        assert_eq!(UsbCapture.level(2000, 5000), Some(4250));
        assert_eq!(UsbCapture.level(-12_800, 0), Some(0));
        assert_eq!(UsbCapture.level(-6000, -300), Some(-300));
    }
}
