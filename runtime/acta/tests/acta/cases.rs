//! Each `cases/NAME.acta`, played against `NAME.inputs`, gives `NAME.trace` or every line of
//! `NAME.error`.

#![expect(clippy::disallowed_methods, reason = "the cases are files")]

use std::{
    fs,
    path::{Path, PathBuf},
};

use acta::trace::{self, TraceOutcome};

pub fn scripts() -> Vec<(PathBuf, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/acta/cases");
    let mut paths: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "acta"));
    paths.sort();
    assert!(!paths.is_empty());
    paths
        .into_iter()
        .map(|path| (path.clone(), fs::read(path).unwrap()))
        .collect()
}

pub fn inputs(script: &Path) -> Vec<u8> {
    fs::read(script.with_extension("inputs")).unwrap()
}

pub fn trace(
    name: &str,
    script: impl AsRef<[u8]>,
    inputs: impl AsRef<[u8]>,
) -> (String, TraceOutcome) {
    let mut lines = String::new();
    let outcome = trace::run(name, script, "game.inputs", inputs, &mut |line| {
        lines += &format!("{line}\n")
    });
    (lines, outcome)
}

#[test]
fn every_case_gives_its_trace_or_its_error() {
    for (path, script) in scripts() {
        let name = path.file_name().unwrap().to_str().unwrap();
        let (lines, outcome) = trace(name, script, inputs(&path));
        if let Ok(expected) = fs::read_to_string(path.with_extension("trace")) {
            assert!(!outcome.failed, "{}", outcome.problems);
            assert_eq!(lines, expected, "{name}");
        } else {
            assert!(outcome.failed, "{name} should fail");
            for wanted in fs::read_to_string(path.with_extension("error"))
                .unwrap()
                .lines()
            {
                let found = outcome
                    .problems
                    .to_lowercase()
                    .contains(&wanted.to_lowercase());
                assert!(found, "{name}: no `{wanted}` in\n{}", outcome.problems);
            }
        }
    }
}

#[test]
fn a_warning_does_not_stop_a_trace() {
    let (lines, outcome) = trace(
        "game.acta",
        "when (false) { Never(); } when (true) { Once(); }",
        "1 end",
    );
    assert_eq!(
        (lines.as_str(), outcome.failed),
        ("0.0 call Once()\n", false)
    );
    assert!(outcome.problems.starts_with("warning"));
}

#[test]
fn inputs_may_come_in_any_order_and_the_last_step_is_played() {
    let (lines, _) = trace(
        "game.acta",
        "when (Go) { Went(Go); }",
        "1 end\n1 go ! -2 # late\n0.5 GO ! \"a\"",
    );
    assert_eq!(lines, "0.5 call Went(\"a\")\n1.0 call Went(-2)\n");
}
