//! What can go wrong, each with its remedy.

/// Why a frame cannot be tracked. Each message is complete by itself.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A frame's size and its bytes disagree.
    #[error(
        "a frame of {width}×{height} pixels cannot have {bytes} bytes; give three bytes a pixel"
    )]
    BadFrame {
        width: u32,
        height: u32,
        bytes: usize,
    },
    /// A network is missing or failed.
    #[error(transparent)]
    Network(#[from] nets::Error),
}
