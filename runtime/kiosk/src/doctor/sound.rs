//! Checks the loudspeaker and the microphone.

use audio::DeviceKind;
use hearing::Echo;
use records::tr_format;
use records::translation::tr;
use runner::device::NO_MICROPHONE;

use super::finding::Check;

/// Checks the device that `setting` means now, and names it.
pub(super) fn check(kind: DeviceKind, setting: &str) -> Check {
    if kind == DeviceKind::Microphone && setting == NO_MICROPHONE {
        return Check::good(tr("switched off in the settings"));
    }
    let device = match kind.chosen(setting) {
        Some((id, name)) => format!("{name} (\"{id}\")"),
        None => tr("the chosen device").into(),
    };
    let consequence = match kind {
        DeviceKind::Speaker => tr("Max has only captions"),
        DeviceKind::Microphone => tr("children answer by hand or key"),
    };
    let check = match kind.probe(setting) {
        _ if kind.is_empty_socket(setting) => Check::warning(tr_format!(
            "nothing is plugged into {device}, so {consequence}; switch the television on, or \
             plug in loudspeakers",
            device,
            consequence
        )),
        Ok(rate) => Check::good(tr_format!("{device}, at {rate} Hz", device, rate)),
        Err(cause) if cause == audio::DEVICE_BUSY => Check::good(tr_format!(
            "{device} is in use, as it is during play",
            device
        )),
        Err(cause) => {
            let cause = if cause == audio::NO_DEVICE {
                tr("no sound device was found")
            } else {
                &cause
            };
            Check::warning(tr_format!(
                "{cause}, so {consequence}; plug one in, or choose another in the menu",
                cause,
                consequence
            ))
        }
    };
    // The helper's page has a table of the devices instead.
    let with_others = format!("{}{}", check.shared_text, list_devices(kind));
    check.privately(with_others)
}

/// Says what play last found out about the loudspeaker's `echo`. `microphone` is the setting.
pub(super) fn check_echo(microphone: &str, echo: Echo) -> Check {
    if microphone == NO_MICROPHONE {
        return Check::good(tr("there is no microphone to hear it"));
    }
    match echo {
        Echo::Unknown => Check::good(tr("not measured yet; play a game, and look here again")),
        Echo::Absent => Check::good(tr(
            "none reaches the microphone, so Max hears a child while he speaks",
        )),
        Echo::Cancelled => Check::good(tr("cancelled, so Max hears a child while he speaks")),
        Echo::Uncancelled => Check::warning(tr(
            "it could not be cancelled, so Max is deaf while he speaks; switch off the \
             television's sound effects, turn it down, or move the microphone away from it",
        )),
    }
}

/// A sentence to add to a finding, which lists the devices. It is empty if there are none.
fn list_devices(kind: DeviceKind) -> String {
    let ids: Vec<_> = kind
        .devices()
        .into_iter()
        .map(|(id, _)| format!("\"{id}\""))
        .collect();
    if ids.is_empty() {
        return String::new();
    }
    let sentence = tr_format!("There are: {devices}", devices = ids.join(", "));
    format!(". {sentence}")
}
