//! The kiosk from a terminal: keys in, and the menu's screens out.

use std::sync::Arc;

use runner::Controls;
use runner::messages;
use stage::{Detail, Emblem, Input, Panel};

/// Each line of input is a key's name, or `type` and some text.
pub fn listen(controls: Arc<Controls>) -> std::io::Result<()> {
    let read = move || {
        for line in std::io::stdin().lines().map_while(Result::ok) {
            if let Some(text) = line.strip_prefix("type ") {
                controls.press(Input::Typed(text.into()));
                continue;
            }
            let key = line.trim().to_uppercase();
            controls.press(Input::Pressed(key.clone()));
            controls.press(Input::Released(key));
        }
    };
    std::thread::Builder::new()
        .name("console".into())
        .spawn(read)?;
    Ok(())
}

/// Prints a screen as one JSON line. Play itself is `null`.
pub fn show(panel: Option<&Panel>) {
    let fields = panel.map(|panel| {
        let findings = panel.findings.iter();
        let findings = findings.map(|(mark, text)| (format!("{mark:?}").to_lowercase(), text));
        serde_json::json!({
            "title": panel.title,
            "lines": panel.lines,
            "corner": panel.corner,
            "meter": panel.meter,
            "findings": findings.collect::<Vec<_>>(),
            "entry": panel.entry,
            "rows": panel.rows,
            "selected": panel.selected,
            "details": panel.details.iter().map(describe).collect::<Vec<_>>(),
            "gallery": panel.gallery.len(),
            "hint": panel.hint,
        })
    });
    messages::result(fields.unwrap_or_default()).ok();
}

fn describe(detail: &Detail) -> serde_json::Value {
    let key = match &detail.emblem {
        Emblem::Key(key) => Some(key),
        _ => None,
    };
    serde_json::json!({
        "key": key,
        "has_picture": detail.picture().is_some(),
        "strip": detail.strip.len(),
        "text": detail.text,
    })
}
