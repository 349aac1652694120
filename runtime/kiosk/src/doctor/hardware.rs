//! What the kernel says of the computer, its screens and its USB devices.
//!
//! No serial number, volume label, host name or user name is read, since any of them could be a
//! person's.

use std::fs;
use std::path::{Path, PathBuf};

use super::table::Table;

/// The files of `/proc`, `/sys` and `/etc`, under a root that tests can choose.
pub(super) struct System<'a>(pub &'a Path);

impl System<'_> {
    pub fn computer(&self) -> Table {
        let firmware = |name: &str| text(&self.0.join("sys/class/dmi/id").join(name));
        let cpus = text(&self.0.join("proc/cpuinfo"));
        let memory = text(&self.0.join("proc/meminfo"));
        let release = text(&self.0.join("etc/os-release"));
        let uptime = text(&self.0.join("proc/uptime"));

        let model = format!("{} {}", firmware("sys_vendor"), firmware("product_name"));
        let threads = cpus.lines().filter(|line| line.starts_with("processor"));
        let processor = format!(
            "{}; threads: {}; instructions used: {}",
            value(&cpus, "model name", ':'),
            threads.count(),
            nets::isa_name()
        );
        let gigabytes = |name| first_number(value(&memory, name, ':')) / 1024.0 / 1024.0;
        let memory = format!(
            "{:.1} GB, of which {:.1} GB are available",
            gigabytes("MemTotal"),
            gigabytes("MemAvailable")
        );
        let hours = first_number(&uptime) / 3600.0;

        let mut table = Table::new("Computer", &[]);
        table.add(&["Playwall", env!("CARGO_PKG_VERSION")]);
        table.add(&["System", value(&release, "PRETTY_NAME", '=')]);
        table.add(&["Kernel", &text(&self.0.join("proc/sys/kernel/osrelease"))]);
        table.add(&["Model", model.trim()]);
        table.add(&["Firmware", &firmware("bios_version")]);
        table.add(&["Processor", &processor]);
        table.add(&["Memory", &memory]);
        for card in self.entries("sys/class/drm") {
            let name = file_name(&card);
            if name.starts_with("card") && !name.contains('-') {
                let about = text(&card.join("device/uevent"));
                let id = value(&about, "PCI_ID", '=');
                let driver = value(&about, "DRIVER", '=');
                table.add(&["Graphics", format!("{id} with the driver {driver}").trim()]);
            }
        }
        table.add(&["Switched on for", &format!("{hours:.1} hours")]);
        table.rows.retain(|row| !row[1].is_empty());
        table
    }

    pub fn screens(&self) -> Table {
        let mut table = Table::new(
            "Screens",
            &["Socket", "State", "Modes, the preferred first"],
        );
        for socket in self.entries("sys/class/drm") {
            let mut state = text(&socket.join("status"));
            if state.is_empty() {
                continue;
            }
            if text(&socket.join("enabled")) == "enabled" {
                state += ", in use";
            }
            // A size is listed once for each of its refresh rates.
            let modes = text(&socket.join("modes"));
            let mut sizes: Vec<_> = modes.lines().collect();
            sizes.dedup();
            table.add(&[&file_name(&socket), &state, &sizes.join(", ")]);
        }
        table
    }

    pub fn usb_devices(&self) -> Table {
        let mut table = Table::new(
            "USB devices",
            &["Socket", "ID", "Product", "Speed", "Drivers"],
        );
        for device in self.entries("sys/bus/usb/devices") {
            let read = |name: &str| text(&device.join(name));
            let vendor = read("idVendor");
            // The other entries are the devices' interfaces.
            if vendor.is_empty() {
                continue;
            }
            let megabits = read("speed");
            let generation = match first_number(&megabits) {
                5000.0.. => 3,
                480.0.. => 2,
                _ => 1,
            };
            table.add(&[
                &file_name(&device),
                &format!("{vendor}:{}", read("idProduct")),
                &read("product"),
                &format!("{megabits} Mbit/s (USB {generation})"),
                &drivers(&device).join(", "),
            ]);
        }
        table
    }

    fn entries(&self, folder: &str) -> Vec<PathBuf> {
        entries(&self.0.join(folder))
    }
}

/// The drivers of a USB device's interfaces, whose folders have a colon in their names.
fn drivers(device: &Path) -> Vec<String> {
    let mut drivers: Vec<_> = entries(device)
        .into_iter()
        .filter(|entry| file_name(entry).contains(':'))
        .filter_map(|interface| fs::read_link(interface.join("driver")).ok())
        .map(|driver| file_name(&driver))
        .collect();
    drivers.sort();
    drivers.dedup();
    drivers
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// A file's text, which is empty if the file cannot be read.
fn text(path: &Path) -> String {
    let bytes = fs::read(path).unwrap_or_default();
    String::from_utf8_lossy(&bytes).trim().into()
}

/// What follows `name` and the `separator`, on the first of the `lines` that has them.
fn value<'a>(lines: &'a str, name: &str, separator: char) -> &'a str {
    let mut pairs = lines.lines().filter_map(|line| line.split_once(separator));
    match pairs.find(|(key, _)| key.trim() == name) {
        Some((_, value)) => value.trim().trim_matches('"'),
        None => "",
    }
}

fn first_number(text: &str) -> f32 {
    let word = text.split(' ').next().unwrap_or_default();
    word.parse().unwrap_or_default()
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mini_pc_is_described_from_the_kernels_files_without_serial_numbers() {
        let root = tempfile::tempdir().unwrap();
        let files = [
            (
                "proc/cpuinfo",
                "processor\t: 0\nmodel name\t: Intel(R) N150\n\nprocessor\t: 1",
            ),
            (
                "proc/meminfo",
                "MemTotal:   8388608 kB\nMemAvailable:   6291456 kB",
            ),
            ("etc/os-release", "NAME=Debian\nPRETTY_NAME=\"Debian 13\""),
            ("sys/class/drm/version", "drm 1.1.0"),
            (
                "sys/class/drm/card0/device/uevent",
                "DRIVER=i915\nPCI_ID=8086:46D4",
            ),
            ("sys/class/drm/card0-DP-1/status", "disconnected"),
            ("sys/class/drm/card0-HDMI-A-1/status", "connected"),
            ("sys/class/drm/card0-HDMI-A-1/enabled", "enabled"),
            (
                "sys/class/drm/card0-HDMI-A-1/modes",
                "3840x2160\n3840x2160\n1920x1080",
            ),
            ("sys/bus/usb/devices/1-2/idVendor", "8086"),
            ("sys/bus/usb/devices/1-2/idProduct", "0b07"),
            ("sys/bus/usb/devices/1-2/product", "RealSense"),
            ("sys/bus/usb/devices/1-2/serial", "123456"),
            ("sys/bus/usb/devices/1-2/speed", "480"),
            ("sys/bus/usb/devices/1-2/1-2:1.0/bInterfaceClass", "0e"),
            ("sys/bus/usb/devices/1-2:1.0/bInterfaceClass", "0e"),
        ];
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        }
        let link = root.path().join("sys/bus/usb/devices/1-2/1-2:1.0/driver");
        std::os::unix::fs::symlink("../drivers/uvcvideo", link).unwrap();

        let system = System(root.path());
        let computer = system.computer().rows.concat().join("|");
        for row in [
            "System|Debian 13|",
            "Processor|Intel(R) N150; threads: 2;",
            "Memory|8.0 GB, of which 6.0 GB",
            "Graphics|8086:46D4 with the driver i915|Switched on",
        ] {
            assert!(computer.contains(row), "{computer}");
        }
        let screens = [
            ["card0-DP-1", "disconnected", ""],
            [
                "card0-HDMI-A-1",
                "connected, in use",
                "3840x2160, 1920x1080",
            ],
        ];
        assert_eq!(system.screens().rows, screens);
        let camera = [
            "1-2",
            "8086:0b07",
            "RealSense",
            "480 Mbit/s (USB 2)",
            "uvcvideo",
        ];
        assert_eq!(system.usb_devices().rows, [camera]);
    }
}
