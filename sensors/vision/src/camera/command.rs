//! The commands that ask a RealSense for its calibration, and the replies to them.
//!
//! The same channel takes commands that erase or lock the camera's flash memory. So a command is
//! never made from a number: [`Command`] has only those that read.

/// The length of every command and every reply.
pub const MESSAGE_BYTES: usize = 1024;

/// A command or a reply, padded with zeros.
pub type Message = [u8; MESSAGE_BYTES];

/// Something to read from the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    DepthTable,
    ColourTable,
    /// The depth lens at each size of picture. Older firmware refuses this.
    DepthSizes,
}

const READ_TABLE: u32 = 0x15;
const READ_SIZES: u32 = 0x7E;
const MAGIC: u16 = 0xCDAB;
/// An opcode and four parameters follow the first four bytes.
const BODY_BYTES: u16 = 20;
/// A reply ends with the length of its content.
const LENGTH_AT: usize = MESSAGE_BYTES - 4;

impl Command {
    pub fn message(self) -> Message {
        let table: u32 = match self {
            Self::DepthTable => 25,
            Self::ColourTable => 32,
            Self::DepthSizes => 0,
        };
        let mut message = [0; MESSAGE_BYTES];
        message[0..2].copy_from_slice(&BODY_BYTES.to_le_bytes());
        message[2..4].copy_from_slice(&MAGIC.to_le_bytes());
        message[4..8].copy_from_slice(&self.opcode().to_le_bytes());
        message[8..12].copy_from_slice(&table.to_le_bytes());
        message
    }

    /// The content of `reply`, or `None` if it is a refusal or cannot be a reply to this command.
    pub fn content(self, reply: &Message) -> Option<&[u8]> {
        let content = reply[..LENGTH_AT].strip_prefix(&self.opcode().to_le_bytes())?;
        let length = u32::from_le_bytes(*reply.last_chunk()?);
        content.get(..length as usize)
    }

    fn opcode(self) -> u32 {
        match self {
            Self::DepthTable | Self::ColourTable => READ_TABLE,
            Self::DepthSizes => READ_SIZES,
        }
    }
}
