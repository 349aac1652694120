//! Imitation games for a wall display with a camera.

mod cli;
mod commands;
mod device;
mod doctor;
mod eyes;
mod games;
mod kiosk;
mod messages;
mod player;
mod recording;
mod seeds;
mod session;
mod stick;
mod studio;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    quieten_mesa();
    messages::start();
    match commands::run(cli::Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            messages::report(&error);
            ExitCode::FAILURE
        }
    }
}

/// Outside a desktop session, Mesa's choice of GPU prints errors about Wayland that mean nothing.
#[allow(unsafe_code)]
fn quieten_mesa() {
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: `main` calls this first, before there is another thread to read the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
