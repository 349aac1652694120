//! What the window, the terminal and the game's thread tell one another.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use stage::{Input, Pictures, View, WindowHost};

/// Shared between those threads. No method waits for longer than it takes to swap a value.
#[derive(Default)]
pub struct Controls {
    quit: Arc<AtomicBool>,
    /// The game's thread has ended, so the window should close.
    finished: AtomicBool,
    inputs: Mutex<Vec<Input>>,
    pictures: Mutex<Option<Pictures>>,
    /// Whether the window's loop has gone round since this was last taken, if there is a window.
    window_beat: Mutex<Option<bool>>,
    has_lost_window: AtomicBool,
    view: Mutex<Option<View>>,
    detail: Mutex<Option<f32>>,
    late_pictures: AtomicU32,
}

impl Controls {
    /// From here on, Ctrl-C ends the session with its log whole. A second one ends the program at
    /// once.
    pub fn new() -> Self {
        let controls = Self::default();
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            signal_hook::flag::register_conditional_default(signal, controls.quit.clone()).ok();
            signal_hook::flag::register(signal, controls.quit.clone()).ok();
        }
        // This signal would kill Playwall when a file passes the system's limit on size. Once it is
        // handled, the write merely fails, as on a full disk.
        signal_hook::flag::register(SIGXFSZ, Arc::default()).ok();
        controls
    }

    pub fn should_quit(&self) -> bool {
        self.quit.load(Relaxed)
    }

    pub fn quit(&self) {
        self.quit.store(true, Relaxed);
    }

    pub fn press(&self, input: Input) {
        if input == Input::Closed {
            self.quit()
        } else {
            lock(&self.inputs).push(input)
        }
    }

    pub fn expect_window(&self) {
        *lock(&self.window_beat) = Some(false);
    }

    /// Whether the window's loop has gone round since the last call. `None` if there is no window.
    pub fn take_window_beat(&self) -> Option<bool> {
        lock(&self.window_beat).as_mut().map(std::mem::take)
    }

    pub fn lose_window(&self) {
        self.has_lost_window.store(true, Relaxed);
    }

    pub fn has_lost_window(&self) -> bool {
        self.has_lost_window.load(Relaxed)
    }

    /// Gives the window another game's pictures.
    pub fn set_pictures(&self, package: &game::Package) {
        *lock(&self.pictures) = Some(crate::games::pictures(package));
    }

    pub fn take_inputs(&self) -> Vec<Input> {
        std::mem::take(&mut lock(&self.inputs))
    }

    /// Replaces the view that the window draws.
    pub fn show(&self, view: View) {
        *lock(&self.view) = Some(view);
    }

    /// Sets the share of the window's width that is drawn.
    pub fn set_detail(&self, detail: f32) {
        *lock(&self.detail) = Some(detail);
    }

    /// How many pictures have been drawn late since the last call.
    pub fn take_late_pictures(&self) -> u32 {
        self.late_pictures.swap(0, Relaxed)
    }

    /// The window closes when the result is dropped, even by a panic.
    pub(crate) fn window_guard(&self) -> impl Drop {
        struct Guard<'a>(&'a AtomicBool);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        Guard(&self.finished)
    }
}

impl WindowHost for &Controls {
    fn view(&mut self) -> Option<View> {
        lock(&self.view).clone()
    }

    fn input(&mut self, input: Input) {
        self.press(input);
    }

    fn new_pictures(&mut self) -> Option<Pictures> {
        lock(&self.pictures).take()
    }

    fn detail(&self) -> f32 {
        lock(&self.detail).unwrap_or(1.0)
    }

    fn drew_late(&mut self) {
        self.late_pictures.fetch_add(1, Relaxed);
    }

    fn finished(&self) -> bool {
        *lock(&self.window_beat) = Some(true);
        self.finished.load(Relaxed)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
