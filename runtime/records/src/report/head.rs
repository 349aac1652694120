//! How every page begins, so that none can fetch anything.

use maud::{Markup, html};

/// Whether a page may run the scripts that are written in it.
#[derive(Clone, Copy)]
pub enum Scripts {
    Forbidden,
    Allowed,
}

/// What a page's `head` has before its title and its style.
pub fn start_of_head(scripts: Scripts) -> Markup {
    let for_scripts = match scripts {
        Scripts::Forbidden => "",
        Scripts::Allowed => "script-src 'unsafe-inline'; ",
    };
    let policy =
        format!("default-src 'none'; style-src 'unsafe-inline'; {for_scripts}img-src data:");
    html! {
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        meta http-equiv="Content-Security-Policy" content=(policy);
        link rel="icon" href="data:,";
    }
}
