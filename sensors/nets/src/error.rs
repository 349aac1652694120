//! Why a model could not be fetched, converted, loaded or run.

use std::path::PathBuf;

use crate::{Fetched, Model};

/// Why a model could not be fetched, loaded or run. Each message is complete by itself.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The store does not hold the model.
    #[error("the {model} is not installed in {}; run `playwall models fetch`", dir.display())]
    Missing { model: Model, dir: PathBuf },
    /// The store's file is not the one that was installed, or an older Playwall converted it.
    #[error("the {model} at {} is damaged or out of date; run `playwall models fetch`", path.display())]
    Damaged { model: Model, path: PathBuf },
    /// The operating system refused a file or folder.
    #[error("cannot {action} {}: {cause}; {remedy}", path.display())]
    Io {
        action: &'static str,
        path: PathBuf,
        cause: std::io::Error,
        remedy: &'static str,
    },
    /// A fetch left required models out. Those in `fetched` are installed and stay so.
    #[error("{}", incomplete_message(failed, *offline))]
    Incomplete {
        fetched: Vec<Fetched>,
        failed: Vec<(Model, String)>,
        offline: bool,
    },
    /// [`Network`](crate::Network) was asked for something other than a pose model.
    #[error("the {0} is not a pose network")]
    NotPose(Model),
    /// [`Network`](crate::Network) was given other bytes than the makers' file.
    #[error("the {0} is damaged")]
    NotOriginal(Model),
    /// The engine could not build or run the network.
    #[error("the {model} cannot run: {cause}")]
    Engine { model: Model, cause: String },
}

fn incomplete_message(failed: &[(Model, String)], offline: bool) -> String {
    let lines: String = failed
        .iter()
        .map(|(model, why)| format!("  {model}: {why}\n"))
        .collect();
    let remedy = if offline {
        "Run `playwall models fetch --from PATH` again with these files, or without `--from` to download them."
    } else {
        "Check the connection and run `playwall models fetch` again, or copy the models folder of another \
         machine and run `playwall models fetch --from FOLDER`."
    };
    format!("some models could not be installed:\n{lines}{remedy}")
}

/// A network file that cannot be read, or that asks for something we do not implement.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Unsupported(pub String);

/// Returns [`Unsupported`] with a formatted reason unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err($crate::error::Unsupported(format!($($reason)+)).into());
        }
    };
}
pub(crate) use require;
