//! Reads what a screen says about itself in its ELD.

/// A screen that can play sound.
pub struct Screen {
    /// Such as "LG TV". It may be empty.
    pub name: String,
    pub is_on_displayport: bool,
}

/// The name follows a fixed part of this many bytes. The layout is that of `snd_hdmi_parse_eld` in
/// Linux.
const NAME_OFFSET: usize = 20;

impl Screen {
    /// The screen that `eld` describes, unless there is none or it has no loudspeakers.
    pub fn parse(eld: &[u8]) -> Option<Self> {
        let (fixed, rest) = eld.split_at_checked(NAME_OFFSET)?;
        let name_length = usize::from(fixed[4] & 0x1f);
        let connection = (fixed[5] >> 2) & 0b11;
        let sound_formats = fixed[5] >> 4;
        if sound_formats == 0 {
            return None;
        }
        let name = String::from_utf8_lossy(rest.get(..name_length)?);
        Some(Self {
            name: super::printable(&name),
            is_on_displayport: connection == 1,
        })
    }
}
