//! What the records say of the machine that made them.

use rustix::fs::{CWD, RenameFlags, renameat_with};
use serde::{Deserialize, Serialize};

use crate::data::Lock;
use crate::files::{DRAFT, sync_folder};
use crate::ids::random_letters;
use crate::versioned::read_json;
use crate::{AuditAction, AuditEntry, DataFolder, Error};

/// The kiosk's identity and rules. A backup carries them to a replacement machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kiosk {
    /// A random ID, made once. It tells kiosks apart in a shared database.
    pub id: String,
    /// Sessions older than this are erased.
    #[serde(default)]
    pub retention_days: Option<u32>,
}

pub(crate) const KIOSK: &str = "kiosk.json";
const FORMAT: u32 = 1;

impl Kiosk {
    /// How long sessions are kept, as in "for 30 days".
    pub fn retention_rule(&self) -> String {
        match self.retention_days {
            Some(days) => format!("for {days} days"),
            None => "until they are erased".into(),
        }
    }
}

impl DataFolder {
    /// The kiosk's record, made if there is none.
    pub fn kiosk(&self) -> Result<Kiosk, Error> {
        if let Some(kiosk) = self.stored_kiosk()? {
            return Ok(kiosk);
        }
        let kiosk = Kiosk {
            id: random_letters(10),
            retention_days: None,
        };
        let folder = self.make("")?;
        let path = folder.join(KIOSK);
        let draft = folder.join(format!("{DRAFT}{}", kiosk.id));
        self.store_json(&draft, FORMAT, &kiosk)?;
        // Of two programs that make the record at the same moment, the first one's stands.
        if let Err(cause) = renameat_with(CWD, &draft, CWD, &path, RenameFlags::NOREPLACE) {
            std::fs::remove_file(draft).ok();
            return self
                .stored_kiosk()?
                .ok_or_else(|| Error::writing(&path)(cause.into()));
        }
        sync_folder(&folder);
        Ok(kiosk)
    }

    /// For how many days sessions are kept, if not for good. Asking makes no record of the kiosk.
    pub fn retention_days(&self) -> Result<Option<u32>, Error> {
        Ok(self.stored_kiosk()?.and_then(|kiosk| kiosk.retention_days))
    }

    /// Sets how long sessions are kept, and records that `by` did.
    pub fn set_retention(&self, days: Option<u32>, by: &str) -> Result<(), Error> {
        let lock = self.lock()?;
        let kiosk = Kiosk {
            retention_days: days,
            ..self.kiosk()?
        };
        self.save_kiosk(&kiosk, &lock)?;
        let entry = AuditEntry::new(AuditAction::Retention, by, kiosk.retention_rule());
        self.append_to_audit(&[entry])
    }

    pub(crate) fn save_kiosk(&self, kiosk: &Kiosk, _: &Lock) -> Result<(), Error> {
        self.store_json(&self.join(KIOSK), FORMAT, kiosk)
    }

    /// The kiosk's record, or `None` if none has been made yet.
    pub(crate) fn stored_kiosk(&self) -> Result<Option<Kiosk>, Error> {
        read_json(
            &self.join(KIOSK),
            FORMAT,
            "Mend the file, or delete it and restore a backup",
        )
    }
}
