//! Where the lines that Max's slower voices have made are kept. They can be made again, so the
//! folder's name begins with a dot, which keeps it out of backups.

use std::path::PathBuf;

use crate::DataFolder;

impl DataFolder {
    /// The folder for lines that any child may hear.
    pub fn common_lines(&self) -> PathBuf {
        self.join(".lines/common")
    }

    /// The folder for lines that may have a child's name in them. Nothing there says whose line is
    /// whose, so erasing any child removes it whole.
    pub fn personal_lines(&self) -> PathBuf {
        self.join(".lines/personal")
    }
}
