//! One section of the helper's page.

/// A titled table of text.
pub(super) struct Table {
    pub title: &'static str,
    /// Without headings, each row is a name and its value.
    pub headings: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
    /// What stands in the place of a table that has no rows.
    pub if_empty: &'static str,
}

impl Table {
    pub fn new(title: &'static str, headings: &'static [&'static str]) -> Self {
        Self {
            title,
            headings,
            rows: Vec::new(),
            if_empty: "None was found.",
        }
    }

    pub fn add(&mut self, cells: &[&str]) {
        self.rows
            .push(cells.iter().map(|&cell| cell.into()).collect());
    }
}
