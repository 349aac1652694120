//! The kiosk from a terminal: keys in, and the menu's screens out.

use std::sync::Arc;

use stage::{Input, Panel};

use crate::messages;
use crate::session::Controls;

/// Each line of input is a key's name, or `type` and some text.
pub fn listen(controls: Arc<Controls>) -> std::io::Result<()> {
    let take = move |line: String| match line.strip_prefix("type ") {
        Some(text) => controls.press(Input::Typed(text.into())),
        None => [Input::Pressed, Input::Released]
            .iter()
            .for_each(|input| controls.press(input(line.trim().to_uppercase()))),
    };
    let read = move || {
        std::io::stdin()
            .lines()
            .map_while(Result::ok)
            .for_each(take)
    };
    std::thread::Builder::new()
        .name("console".into())
        .spawn(read)
        .map(drop)
}

/// Prints a screen as one JSON line. Play itself is `null`.
pub fn show(panel: Option<&Panel>) {
    let fields = panel.map(|Panel { title, lines, entry, rows, selected, .. }| {
        serde_json::json!({ "title": title, "lines": lines, "entry": entry, "rows": rows, "selected": selected })
    });
    messages::result(fields.unwrap_or_default()).ok();
}
