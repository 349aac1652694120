//! What can go wrong, each with its remedy.

use std::{io, path::PathBuf};

/// Why there is no frame. Each message is complete by itself.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A picture or video cannot be used.
    #[error("cannot use \"{}\": {fault}", path.display())]
    File { path: PathBuf, fault: FileFault },
    /// Nothing that gives colour pictures is plugged in.
    #[error("no camera was found; plug in a USB webcam")]
    NoCamera,
    /// Cameras are plugged in, but not the one asked for.
    #[error("there is no camera called \"{id}\"; plug it in, or choose from: {}", others.join(", "))]
    NoSuchCamera { id: String, others: Vec<String> },
    /// The user has no right to the camera's device.
    #[error(
        "this user may not open the camera {}; run `sudo usermod -aG video $USER` and log in again",
        .0.display()
    )]
    CameraForbidden(PathBuf),
    /// Another program is streaming from the camera.
    #[error("the camera \"{0}\" is in use; close the other program that uses it")]
    CameraBusy(String),
    /// The camera's driver refused.
    #[error("the camera \"{name}\" did not start ({cause}); unplug it and plug it in again")]
    CameraFailed { name: String, cause: String },
    /// A file that describes a depth camera is wrong.
    #[error("cannot use the camera profile \"{}\": {problem}; compare it with docs/cameras.md", path.display())]
    CameraProfile { path: PathBuf, problem: String },
}

/// What is wrong with a picture or video.
#[derive(Debug, thiserror::Error)]
pub enum FileFault {
    #[error("there is no such file; check its name and folder")]
    Missing,
    #[error(
        "it is a folder without color and depth folders in it; add them, or name a picture or video"
    )]
    Folder,
    #[error("{0}")]
    Layout(String),
    #[error("it is a device or a pipe; name an ordinary picture or video file")]
    Special,
    #[error("it cannot be read ({0}); check its permissions and the disk that it is on")]
    Unreadable(io::Error),
    #[error("it is empty; copy it again from the original")]
    Empty,
    #[error("it is not a picture or video of a known kind; use JPEG, PNG, WebP, MP4, MKV or AVI")]
    NotMedia,
    #[error("it has no pictures in it, only sound or other data; use a video")]
    NoPictures,
    #[error("it is damaged or cut short ({0}); copy it again from the original")]
    Damaged(String),
    #[error("it has more than {megapixels} million pixels in a picture; scale it down")]
    TooLarge { megapixels: u64 },
    #[error(
        "videos are read by ffmpeg, which did not start ({0}); install it with `sudo apt install ffmpeg`"
    )]
    NoFfmpeg(io::Error),
}
