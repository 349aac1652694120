//! Reads and sets a card's controls, through ALSA. A control that refuses is passed over, since the
//! sound may well be heard without it.

#[cfg(target_os = "linux")]
pub use self::linux::{open_route, read_sockets};

#[cfg(not(target_os = "linux"))]
pub fn read_sockets(_card: u32) -> crate::cards::Sockets {
    Default::default()
}

#[cfg(not(target_os = "linux"))]
pub fn open_route(_card: u32, _route: crate::levels::Route) {}

#[cfg(target_os = "linux")]
mod linux {
    use alsa::ctl::{Ctl, ElemId, ElemType};
    use alsa::hctl::{Elem, HCtl};
    use alsa::mixer::MilliBel;

    use crate::cards::Sockets;
    use crate::levels::Route;

    /// What is plugged into the card with this number.
    pub fn read_sockets(card: u32) -> Sockets {
        let mut sockets = Sockets::default();
        for_each_control(card, |name, id, control| {
            if name == "ELD"
                && let Ok(value) = control.read()
            {
                let eld = value.get_bytes().unwrap_or_default();
                sockets.elds.insert(id.get_device(), eld.to_vec());
            } else if name.ends_with(" Jack")
                && let Ok(value) = control.read()
            {
                let has_plug = value.get_boolean(0) == Some(true);
                *sockets.jacks.entry(name.to_owned()).or_default() |= has_plug;
            }
        });
        sockets
    }

    /// Turns on the switches along a route, and sets its volumes.
    pub fn open_route(card: u32, route: Route) {
        let Ok(scales) = Ctl::new(&format!("hw:{card}"), false) else {
            return;
        };
        for_each_control(card, |name, id, control| {
            if route.includes(name)
                && let Err(error) = set(control, id, &scales, route)
            {
                log::debug!(target: "playwall::sound", "\"{name}\" is left as it was: {error}");
            }
        });
    }

    fn for_each_control(card: u32, mut visit: impl FnMut(&str, &ElemId, &Elem)) {
        let Ok(controls) = HCtl::new(&format!("hw:{card}"), false) else {
            return;
        };
        if controls.load().is_err() {
            return;
        }
        for control in controls.elem_iter() {
            if let Ok(id) = control.get_id()
                && let Ok(name) = id.get_name()
            {
                visit(name, &id, &control);
            }
        }
    }

    fn set(control: &Elem, id: &ElemId, scales: &Ctl, route: Route) -> alsa::Result<()> {
        let info = control.info()?;
        let mut value = control.read()?;
        if info.get_type() == ElemType::Boolean {
            for channel in 0..info.get_count() {
                value.set_boolean(channel, true);
            }
        } else if let Some(step) = volume_step(id, scales, route)? {
            for channel in 0..info.get_count() {
                value.set_integer(channel, step as i32);
            }
        } else {
            return Ok(());
        }
        control.write(&value).map(drop)
    }

    /// The highest step of a volume that is not above the level that its route should have.
    fn volume_step(id: &ElemId, scales: &Ctl, route: Route) -> alsa::Result<Option<i64>> {
        let (least, most) = scales.get_db_range(id)?;
        let Some(level) = route.level(least.0, most.0) else {
            return Ok(None);
        };
        let step = scales.convert_from_db(id, MilliBel(level), alsa::Round::Floor)?;
        // The alsa crate passes `Floor` as 0, which ALSA may take to mean the nearest step.
        let is_above = scales.convert_to_db(id, step)?.0 > level;
        Ok(Some(if is_above { step - 1 } else { step }))
    }
}
