//! The security chip, or TPM. It gives out the disk's key only while its registers show that the
//! firmware started our own boot image, and nothing else.

use std::fs;

use anyhow::Result;

use crate::copy::hex;
use crate::measurements::{self, Hash};
use crate::tool::Tool;

const REGISTERS: &str = "/sys/class/tpm/tpm0/pcr-sha256";
const FIRMWARE_LOG: &str = "/sys/kernel/security/tpm0/binary_bios_measurements";

/// The registers that the key is bound to, as they were when this program began.
///
/// Register 11 also describes the boot image, but any other system could write the same there.
pub struct Chip {
    /// Register 2: drivers that the firmware loaded from outside itself.
    drivers: Hash,
    /// Register 4: the programs that the firmware started.
    programs: Hash,
    /// Register 12: options that were added to the kernel's command line.
    options: Hash,
    /// Register 13: extensions that were added to the system.
    extensions: Hash,
}

/// One state of the registers, written as `systemd-cryptenroll` takes it.
pub struct Binding(pub String);

impl Chip {
    /// `None` if there is no chip, or if the firmware does not measure what it starts.
    pub fn find() -> Option<Self> {
        let chip = Self {
            drivers: register(2)?,
            programs: register(4)?,
            options: register(12)?,
            extensions: register(13)?,
        };
        // A register that was never written is the same for every system.
        let is_measured = chip.programs != [0; 32] && chip.programs != [0xFF; 32];
        is_measured.then_some(chip)
    }

    /// The machine as it started this time.
    pub fn this_start(&self) -> Binding {
        self.binding(&self.programs)
    }

    /// The machine as it will start when this boot image is the first that the firmware tries.
    pub fn plain_start(&self) -> Binding {
        let log = fs::read(FIRMWARE_LOG).unwrap_or_default();
        let programs = measurements::plain_start(&log, &self.programs);
        self.binding(&programs.unwrap_or(self.programs))
    }

    /// Whether the chip will keep a secret. One that another system has locked will not.
    pub fn works(&self) -> Result<bool> {
        let trial = Tool::new("systemd-creds").flags("encrypt --with-key=tpm2 --name=trial - -");
        Ok(trial.input("trial").status()? == Some(0))
    }

    /// Changes a register, so that nothing that runs from now on can get the key.
    pub fn refuse_until_restart(&self) -> Result<()> {
        Tool::new("/usr/lib/systemd/systemd-pcrextend")
            .env("SYSTEMD_FORCE_MEASURE", "1")
            .flags("--pcr=13 playwall-started")
            .run()?;
        Ok(())
    }

    fn binding(&self, programs: &Hash) -> Binding {
        let values = [
            (2, &self.drivers),
            (4, programs),
            (12, &self.options),
            (13, &self.extensions),
        ];
        let values = values.map(|(number, hash)| format!("{number}:sha256={}", hex(hash)));
        Binding(values.join("+"))
    }
}

fn register(number: u8) -> Option<Hash> {
    let text = fs::read_to_string(format!("{REGISTERS}/{number}")).ok()?;
    let mut hash = [0; 32];
    for (index, byte) in hash.iter_mut().enumerate() {
        let digits = text.get(2 * index..2 * index + 2)?;
        *byte = u8::from_str_radix(digits, 16).ok()?;
    }
    Some(hash)
}
