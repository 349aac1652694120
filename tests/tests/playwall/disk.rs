//! Disks that take no more.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::support::{Ends, Ran, Room, binary};
use crate::waiting::{Lines, output_of};

/// Makes the room's folder `name` a disk of 12 MB, which lasts as long as the result.
///
/// Not every system lets a user mount one, so the tests that need it belong to `make system-test`.
pub fn small_disk(room: &Room, name: &str) -> Ends {
    fs::create_dir(room.path("disk")).unwrap();
    let mut command = Command::new("unshare");
    command
        .args([
            "-rm",
            "sh",
            "-c",
            "mount -t tmpfs -o size=12m none \"$0\" && echo && read -r _",
        ])
        .arg(room.path("disk"));
    let mut holder = Ends(
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let is_mounted = Lines::of(holder.0.stdout.take().unwrap()).next().is_some();
    assert!(
        is_mounted,
        "this system lets no user mount a small disk; allow user namespaces, or run this as root"
    );
    let disk = format!(
        "/proc/{}/root{}",
        holder.0.id(),
        room.path("disk").display()
    );
    std::os::unix::fs::symlink(disk, room.path(name)).unwrap();
    holder
}

/// Runs a command line under a limit that makes every write to a file fail. Any system allows that.
pub fn run_unable_to_write(room: &Room, line: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell
        .args([
            "-c",
            &format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" --data data {line}"),
        ])
        .arg(binary());
    output_of(shell.current_dir(room.path(""))).into()
}

pub fn fill(room: &Room, name: &str) {
    let mut filler = fs::OpenOptions::new()
        .create(true)
        .append(true)
        .open(room.path(name).join(".filler"))
        .unwrap();
    while filler.write_all(&[1; 4096]).is_ok() {}
}
