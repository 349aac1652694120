//! Imitation games for a wall display with a camera.

mod cli;
mod commands;

use std::process::ExitCode;

use clap::Parser;
use runner::{faults, messages};

fn main() -> ExitCode {
    quieten_mesa();
    messages::start_logging();
    let code = match commands::run(cli::Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            messages::report(&error);
            ExitCode::FAILURE
        }
    };
    faults::finish();
    code
}

/// Outside a desktop session, Mesa's choice of GPU prints errors about Wayland that mean nothing.
#[allow(unsafe_code)]
fn quieten_mesa() {
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: `main` calls this first, before there is another thread to read the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
