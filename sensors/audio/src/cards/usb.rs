//! Reads what a USB sound card says about itself in its descriptors.

pub struct Usb {
    /// The numbers of the maker and the product, such as "0b0e:0422".
    pub model: String,
    /// The socket that it is in, such as "0000:00:14.0-2".
    pub socket: String,
    pub has_camera: bool,
    /// The types of its terminals, which are the places where sound enters and leaves it.
    terminals: Vec<u16>,
}

/// Types of descriptor.
const INTERFACE: u8 = 0x04;
const CLASS_SPECIFIC: u8 = 0x24;

/// Classes and subclasses of interface.
const AUDIO_CONTROL: [u8; 2] = [0x01, 0x01];
const VIDEO_CLASS: u8 = 0x0e;

/// Subtypes of an audio control interface's own descriptors.
const INPUT_TERMINAL: u8 = 0x02;
const OUTPUT_TERMINAL: u8 = 0x03;

/// Types of terminal: headphones, a handset and a headset.
const WORN: [u16; 3] = [0x0302, 0x0401, 0x0402];
/// Types of terminal: a speakerphone, and two kinds that remove their own echo.
const SPEAKERPHONES: [u16; 3] = [0x0403, 0x0404, 0x0405];

impl Usb {
    /// `long_name` is ALSA's, which ends like "at usb-0000:00:14.0-2, full speed".
    pub fn parse(model: &str, long_name: &str, mut descriptors: &[u8]) -> Self {
        let place = long_name.rsplit(" at usb-").next().unwrap_or_default();
        let socket = place.split(',').next().unwrap_or_default();
        let mut usb = Self {
            model: model.to_owned(),
            socket: socket.trim().to_owned(),
            has_camera: false,
            terminals: Vec::new(),
        };
        let mut is_audio_control = false;
        // Each descriptor begins with its own length.
        while let Some(&length) = descriptors.first()
            && length > 0
            && let Some((descriptor, rest)) = descriptors.split_at_checked(length.into())
        {
            match *descriptor {
                [_, INTERFACE, _, _, _, class, subclass, ..] => {
                    is_audio_control = [class, subclass] == AUDIO_CONTROL;
                    usb.has_camera |= class == VIDEO_CLASS;
                }
                [
                    _,
                    CLASS_SPECIFIC,
                    INPUT_TERMINAL | OUTPUT_TERMINAL,
                    _,
                    low,
                    high,
                    ..,
                ] if is_audio_control => {
                    usb.terminals.push(u16::from_le_bytes([low, high]));
                }
                _ => {}
            }
            descriptors = rest;
        }
        usb
    }

    pub fn says_it_is_worn(&self) -> bool {
        self.terminals.iter().any(|kind| WORN.contains(kind))
    }

    pub fn says_it_is_a_speakerphone(&self) -> bool {
        self.terminals
            .iter()
            .any(|kind| SPEAKERPHONES.contains(kind))
    }
}
