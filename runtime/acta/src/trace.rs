//! Plays a script against a file of timed inputs, with no game behind it, and says what happens.

mod inputs;

use std::time::Duration;

use inputs::Inputs;

use crate::{
    Effect, Host, Kind, Machine, Script, Value, compile, diagnostic::printable, text::decode,
};

/// The latest time that a file of inputs may name: a day.
pub const MAX_SECONDS: u32 = 86_400;

const STEPS_PER_SECOND: u32 = 10;

/// Checks and plays a script, calling `out` once for each line of the trace, without its line end.
/// Both sources may be text or bytes as read; they pass through [`decode`].
pub fn run(
    script_name: &str,
    script_source: impl AsRef<[u8]>,
    inputs_name: &str,
    inputs_source: impl AsRef<[u8]>,
    out: &mut impl FnMut(&str),
) -> TraceOutcome {
    let mut problems = String::new();
    let mut decode_or_report = |name: &str, bytes: &[u8]| match decode(name, bytes) {
        Ok(text) => Some(text),
        Err(error) => {
            problems += &format!("error: {error}\n");
            None
        }
    };
    let source = decode_or_report(script_name, script_source.as_ref());
    let inputs_source = decode_or_report(inputs_name, inputs_source.as_ref());
    let (Some(source), Some(inputs_source)) = (source, inputs_source) else {
        return TraceOutcome {
            problems,
            failed: true,
        };
    };
    let inputs = Inputs::parse(&inputs_source);
    problems += &inputs.render(inputs_name, &inputs_source);
    // The inputs are the vocabulary: without them every name in the script would be an error.
    let Some(inputs) = inputs.script else {
        return TraceOutcome {
            problems,
            failed: true,
        };
    };
    let compiled = compile(&source, &inputs.vocabulary);
    problems += &compiled.render(script_name, &source);
    let Some(script) = compiled.script else {
        return TraceOutcome {
            problems,
            failed: true,
        };
    };

    let mut machine = Machine::new(&script);
    let mut printer = Printer {
        script: &script,
        values: vec![Value::Null; script.words.len()],
        step: 0,
        out,
    };
    let mut changes = inputs.changes.into_iter().peekable();
    let mut events = Vec::new();
    let dt = Duration::from_secs(1) / STEPS_PER_SECOND;
    for step in 0..=inputs.last_step {
        printer.step = step;
        events.clear();
        while let Some(change) = changes.next_if(|change| change.step == step) {
            match change.kind {
                Kind::Event => events.push((change.word, change.value)),
                _ => printer.values[change.word] = change.value,
            }
        }
        if let Err(mut error) = machine.step(&script, dt, &events, &mut printer) {
            error.message = format!("at {} s, {}", seconds(step), error.message);
            return TraceOutcome {
                problems: problems + &error.render(script_name, &source) + "\n",
                failed: true,
            };
        }
    }
    TraceOutcome {
        problems,
        failed: false,
    }
}

/// How a trace went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceOutcome {
    /// Errors and warnings, rendered; empty if there are none.
    pub problems: String,
    /// Whether an error stopped the trace.
    pub failed: bool,
}

fn seconds(step: u32) -> String {
    format!("{}.{}", step / STEPS_PER_SECOND, step % STEPS_PER_SECOND)
}

struct Printer<'a> {
    script: &'a Script,
    values: Vec<Value>,
    step: u32,
    out: &'a mut dyn FnMut(&str),
}

impl Printer<'_> {
    fn print(&mut self, line: &str) {
        (self.out)(&format!("{} {}", seconds(self.step), printable(line)));
    }
}

impl Host for Printer<'_> {
    fn read(&mut self, word: usize, _: &[Value]) -> Result<Value, String> {
        Ok(self.values[word].clone())
    }

    fn perform(&mut self, word: usize, args: &[Value]) -> Result<Effect, String> {
        // With an open vocabulary, the ids of the commands follow those of the words.
        let calls = self.script.open_calls.as_deref().unwrap_or_default();
        let name = &calls[word - self.values.len()];
        let args: Vec<String> = args.iter().map(Value::literal).collect();
        self.print(&format!("call {name}({})", args.join(", ")));
        Ok(Effect::None)
    }

    fn entered(&mut self, state: &str) {
        self.print(&format!("state {state}"));
    }

    fn changed(&mut self, variable: &str, value: &Value) {
        self.print(&format!("set {variable} = {}", value.literal()));
    }
}
