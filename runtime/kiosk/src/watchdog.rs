//! Feeds systemd's watchdog, for as long as the game, the tracker and the window are all going
//! round.

use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};
use std::time::Duration;

pub struct Watchdog {
    socket: Option<(UnixDatagram, SocketAddr)>,
    interval: Duration,
    since_fed: Duration,
    /// The window's loop has gone round since the watchdog was last fed.
    window_has_turned: bool,
}

impl Watchdog {
    /// The watchdog does nothing unless a service manager asks for it. `WATCHDOG_PID` is not
    /// checked, because under the cage compositor it names another process.
    pub fn from_environment() -> Self {
        let limit = std::env::var("WATCHDOG_USEC")
            .ok()
            .and_then(|text| text.parse().ok())
            .map(Duration::from_micros);
        let connect = |name: String| {
            let address = name.strip_prefix('@').map_or_else(
                || SocketAddr::from_pathname(&name),
                SocketAddr::from_abstract_name,
            );
            let socket = UnixDatagram::unbound().ok()?;
            socket.set_nonblocking(true).ok()?;
            Some((socket, address.ok()?))
        };
        Self::new(
            limit
                .and(std::env::var("NOTIFY_SOCKET").ok())
                .and_then(connect),
            limit.unwrap_or_default(),
        )
    }

    fn new(socket: Option<(UnixDatagram, SocketAddr)>, limit: Duration) -> Self {
        Self {
            socket,
            interval: limit / 8,
            since_fed: limit,
            window_has_turned: false,
        }
    }

    /// Feeds the watchdog if that is due and all is well. The game's loop calls this, so a hang
    /// there starves the watchdog too.
    pub fn beat(&mut self, dt: Duration, tracker_answers: bool, window_has_turned: bool) {
        self.since_fed += dt;
        if window_has_turned {
            self.window_has_turned = true;
        }
        if let Some((socket, address)) = &self.socket
            && self.since_fed >= self.interval
            && tracker_answers
            && self.window_has_turned
        {
            self.window_has_turned = false;
            socket.send_to_addr(b"WATCHDOG=1", address).ok();
            self.since_fed = Duration::ZERO;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_watchdog_goes_hungry_while_any_loop_is_stuck() {
        let folder = tempfile::tempdir().unwrap();
        let systemd = UnixDatagram::bind(folder.path().join("notify")).unwrap();
        systemd.set_nonblocking(true).unwrap();
        let socket = (
            UnixDatagram::unbound().unwrap(),
            systemd.local_addr().unwrap(),
        );
        let mut watchdog = Watchdog::new(Some(socket), Duration::from_secs(80));
        let mut feeds_in_a_minute = |tracker, window| {
            for _ in 0..60 {
                watchdog.beat(Duration::from_secs(1), tracker, window);
            }
            std::iter::from_fn(|| systemd.recv(&mut [0; 16]).ok()).count()
        };
        let loops = [(true, false), (true, true), (false, true), (true, true)];
        assert_eq!(
            loops.map(|(tracker, window)| feeds_in_a_minute(tracker, window)),
            [0, 6, 0, 6]
        );
    }
}
