//! An encrypted partition: LUKS 2, with ext4 inside.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::chip::Binding;
use crate::copy;
use crate::recovery_key::RecoveryKey;
use crate::tool::Tool;

/// The kiosk's data folder, inside the vault.
pub const DATA_FOLDER: &str = "playwall";
/// The kiosk's cache, inside the vault. The graphics driver keeps its compiled shaders there.
pub const CACHE_FOLDER: &str = "cache";

/// The recovery key has slot 0, and the chip's bindings take those after it.
const PASSPHRASE_SLOT: &str = "31";
/// This is what cryptsetup ends with when a key is wrong.
const WRONG_KEY: i32 = 2;
/// Nothing on the disk can be run, or lead out of it. After an error the machine starts again, and
/// the disk is then repaired.
const MOUNT_OPTIONS: &str = "noatime,nodev,nosuid,noexec,nosymfollow,errors=panic";

pub struct Vault {
    device: PathBuf,
    /// What the vault is called while it is open.
    name: &'static str,
}

impl Vault {
    pub fn at(device: &Path, name: &'static str) -> Self {
        Self {
            device: device.into(),
            name,
        }
    }

    /// Makes an empty vault, and leaves it open.
    pub fn create(&self, key: &RecoveryKey) -> Result<()> {
        // The key is too long to guess, so trying it need not be slow.
        self.cryptsetup("luksFormat --batch-mode --type luks2 --key-file -")
            .flags("--pbkdf pbkdf2 --pbkdf-force-iterations 1000")
            .input(key.text())
            .run()?;
        self.open_with_recovery_key(key)?;
        Tool::new("mkfs.ext4")
            .flags("-q -F -m 0 -E nodiscard")
            .arg(self.opened_device())
            .run()?;
        Ok(())
    }

    pub fn accepts(&self, key: &RecoveryKey) -> Result<bool> {
        let test = self.cryptsetup("open --test-passphrase --key-slot 0 --key-file -");
        is_right_key(test.input(key.text()))
    }

    pub fn open_with_recovery_key(&self, key: &RecoveryKey) -> Result<()> {
        self.cryptsetup("open --key-slot 0 --key-file -")
            .arg(self.name)
            .input(key.text())
            .run()?;
        Ok(())
    }

    /// Whether the passphrase has opened the vault.
    pub fn try_passphrase(&self, passphrase: &str) -> Result<bool> {
        let open = self.cryptsetup(&format!("open --key-file - --key-slot {PASSPHRASE_SLOT}"));
        is_right_key(open.arg(self.name).input(passphrase))
    }

    /// Whether the chip has opened the vault.
    pub fn try_chip(&self) -> Result<bool> {
        let open = self.cryptsetup("open --token-only --token-type systemd-tpm2");
        Ok(open.arg(self.name).status()? == Some(0))
    }

    pub fn has_passphrase(&self) -> Result<bool> {
        Ok(self.header()?["keyslots"].get(PASSPHRASE_SLOT).is_some())
    }

    /// Whether the vault is meant to be opened by a passphrase alone.
    pub fn is_without_chip(&self) -> Result<bool> {
        let header = self.header()?;
        let has_no_binding = header["tokens"].as_object().is_none_or(|it| it.is_empty());
        Ok(has_no_binding && self.has_passphrase()?)
    }

    /// Sets the passphrase, in place of any earlier one.
    pub fn set_passphrase(&self, key: &RecoveryKey, passphrase: &str) -> Result<()> {
        if self.has_passphrase()? {
            let kill = self.cryptsetup("luksKillSlot --key-file -");
            kill.arg(PASSPHRASE_SLOT).input(key.text()).run()?;
        }
        // With no key file, cryptsetup reads one line for the old key and one for the new.
        self.cryptsetup("luksAddKey --batch-mode --key-slot 0")
            .arg(format!("--new-key-slot={PASSPHRASE_SLOT}"))
            .input(&format!("{}\n{passphrase}\n", key.text()))
            .run()?;
        Ok(())
    }

    /// Lets the chip open the vault in one more state.
    pub fn add_binding(&self, key: &RecoveryKey, binding: &Binding) -> Result<()> {
        self.enroll(key, binding).run()?;
        Ok(())
    }

    /// Lets the chip open the vault in this state alone. The others go only once this one is there.
    pub fn keep_only_binding(&self, key: &RecoveryKey, binding: &Binding) -> Result<()> {
        self.enroll(key, binding).arg("--wipe-slot=tpm2").run()?;
        Ok(())
    }

    /// systemd will not bind a state that is bound already, even if the chip has since been cleared.
    pub fn drop_bindings(&self) -> Result<()> {
        Tool::new("systemd-cryptenroll")
            .arg("--wipe-slot=tpm2")
            .arg(&self.device)
            .run()?;
        Ok(())
    }

    /// Repairs what a power cut has left in the open vault, and mounts it.
    pub fn mount(&self) -> Result<PathBuf> {
        check_file_system(&self.opened_device())?;
        let folder = self.mount_point();
        fs::create_dir_all(&folder)?;
        Tool::new("mount")
            .flags("--types ext4 --options")
            .arg(MOUNT_OPTIONS)
            .arg(self.opened_device())
            .arg(&folder)
            .run()?;
        Ok(folder)
    }

    /// Copies `records` in as the mounted vault's data folder, and reads the copy back from `disk`,
    /// which holds the vault.
    pub fn take_in(&self, records: &Path, key: &RecoveryKey, disk: &Path) -> Result<()> {
        let data_folder = self.mount_point().join(DATA_FOLDER);
        Tool::new("cp")
            .arg("--archive")
            .arg(records)
            .arg(&data_folder)
            .run()?;
        self.close()?;
        copy::forget_cached(&self.device)?;
        copy::forget_cached(disk)?;
        self.open_with_recovery_key(key)?;
        self.mount()?;
        Tool::new("diff")
            .flags("--recursive --brief --no-dereference")
            .arg(records)
            .arg(&data_folder)
            .run()
            .context("The copy of the records is not right")?;
        Ok(())
    }

    /// Unmounts and closes the vault. All that was written to it is then on the disk.
    pub fn close(&self) -> Result<()> {
        Tool::new("umount").arg(self.mount_point()).run()?;
        Tool::new("cryptsetup").arg("close").arg(self.name).run()?;
        Ok(())
    }

    /// Destroys the vault's keys, so that nobody can open it again.
    pub fn destroy(&self) -> Result<()> {
        self.cryptsetup("erase --batch-mode").run()?;
        Ok(())
    }

    fn header(&self) -> Result<serde_json::Value> {
        let json = self.cryptsetup("luksDump --dump-json-metadata").run()?;
        Ok(serde_json::from_str(&json)?)
    }

    fn enroll(&self, key: &RecoveryKey, binding: &Binding) -> Tool {
        Tool::new("systemd-cryptenroll")
            .flags("--unlock-key-file=/dev/stdin --tpm2-device=auto")
            .arg(format!("--tpm2-pcrs={}", binding.0))
            .arg(&self.device)
            .input(key.text())
    }

    fn cryptsetup(&self, flags: &str) -> Tool {
        Tool::new("cryptsetup").flags(flags).arg(&self.device)
    }

    fn opened_device(&self) -> PathBuf {
        Path::new("/dev/mapper").join(self.name)
    }

    fn mount_point(&self) -> PathBuf {
        Path::new("/mnt").join(self.name)
    }
}

/// Finishes the writes that a power cut interrupted, and repairs any damage that is known of.
pub fn check_file_system(device: &Path) -> Result<()> {
    let status = Tool::new("e2fsck").arg("-y").arg(device).status()?;
    // From 4 up, the status means that damage is left.
    let is_sound = status.is_some_and(|status| status < 4);
    is_sound.then_some(()).context(
        "The records are damaged, and cannot be repaired. The disk may be worn out. \
         Install on a new disk, and restore your backup",
    )
}

fn is_right_key(cryptsetup: Tool) -> Result<bool> {
    match cryptsetup.status()? {
        Some(0) => Ok(true),
        Some(WRONG_KEY) => Ok(false),
        _ => bail!("The encrypted disk cannot be read. It may be worn out."),
    }
}
