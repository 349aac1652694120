//! Why the stage cannot draw.

/// A reason for having no picture, with its remedy.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Neither X11 nor Wayland can be reached.
    #[error(
        "there is no display to open a window on: {0}. Start Playwall from a desktop, or play with \
         `--headless` or `--film`"
    )]
    NoDisplay(String),
    /// Vulkan has no device.
    #[error(
        "no Vulkan graphics driver was found. Install one with `sudo apt install libvulkan1 \
         mesa-vulkan-drivers`, which also draws without a graphics card"
    )]
    NoAdapter,
    /// The device refused or lost its work.
    #[error("the graphics driver failed: {0}. Update the driver, or draw a smaller picture")]
    Graphics(String),
    /// The window could not be made or was taken away.
    #[error("the window failed: {0}. Check that the desktop is still running")]
    Window(String),
    /// No texture can have this size.
    #[error("cannot draw {width}×{height} pixels. Choose a width and a height from 1 to {most}")]
    Size { width: u32, height: u32, most: u32 },
}
