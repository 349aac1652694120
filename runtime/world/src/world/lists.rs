//! Lists, which ACTA holds as text with commas in it.

use acta::Value;

pub(super) fn items(list: &Value) -> impl Iterator<Item = &str> {
    list.as_text()
        .unwrap_or_default()
        .split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

pub(super) fn is_same(item: &str, wanted: &Value) -> bool {
    wanted
        .as_text()
        .is_some_and(|wanted| acta::same_text(item, wanted))
}

pub(super) fn join<'a>(items: impl Iterator<Item = &'a str>) -> Value {
    items.collect::<Vec<_>>().join(", ").into()
}
