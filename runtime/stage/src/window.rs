//! The stage in a window.

mod frame_timer;
mod keys;
mod screen;

use std::{
    panic,
    sync::Arc,
    time::{Duration, Instant},
};

use glam::Vec2;
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalPosition},
    event::{ElementState, MouseButton, Touch, TouchPhase, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    platform::x11::EventLoopBuilderExtX11,
    window::{Fullscreen, Window, WindowId},
};

use self::{frame_timer::FrameTimer, keys::Keys, screen::Screen};
use crate::{Error, Pictures, View, gpu};

/// A connection to the desktop, with an adapter to draw on. A process can open only one.
pub struct Display {
    event_loop: EventLoop<()>,
    instance: wgpu::Instance,
}

/// How the window opens.
#[derive(Clone, Debug, Default)]
pub struct WindowOptions {
    /// Fill the screen.
    pub fullscreen: bool,
    /// The game's pictures.
    pub pictures: Pictures,
}

/// The program behind the window. No method may block.
pub trait WindowHost {
    /// The newest view, or `None` until there is one.
    fn view(&mut self) -> Option<View>;
    /// Called when something has been done to the window.
    fn input(&mut self, input: Input);
    /// The pictures of another game, when one has taken over.
    fn new_pictures(&mut self) -> Option<Pictures> {
        None
    }
    /// The share of the window's width to draw, which is then stretched over it.
    fn detail(&self) -> f32 {
        1.0
    }
    /// Called when a graphics card has taken too long over a frame.
    fn drew_late(&mut self) {}
    /// Whether the window should close.
    fn finished(&self) -> bool;
}

/// Something done to the window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key went down: "ARROWDOWN", "B", "1", "SPACE". Holding it repeats nothing. Every key has
    /// a name, if only its number, as in "KEY583".
    Pressed(String),
    /// A key came up, or the window lost the keyboard while it was down.
    Released(String),
    /// A key made this text. It comes before the key's own press.
    Typed(String),
    /// The bubble with this word was clicked or tapped.
    Clicked(String),
    /// Somebody asked to close the window. It stays until the host has finished.
    Closed,
}

impl Display {
    /// Connects to Wayland or X11, and makes sure that something can draw.
    pub fn open() -> Result<Self, Error> {
        let event_loop = connect()?;
        let display = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle(display));
        gpu::find_adapter(&instance, None)?;
        Ok(Self {
            event_loop,
            instance,
        })
    }

    /// Shows the host's views until it has finished. Once the window is open, a picture that fails
    /// is tried again for as long as that takes.
    pub fn run(self, options: WindowOptions, host: &mut impl WindowHost) -> Result<(), Error> {
        let mut app = App {
            host,
            options,
            screen: None,
            window: None,
            instance: self.instance,
            keys: Keys::default(),
            pointer: None,
            opened: Instant::now(),
            frame_timer: FrameTimer::default(),
            outcome: Ok(()),
        };
        self.event_loop
            .run_app(&mut app)
            .map_err(|error| Error::Window(error.to_string()))?;
        app.outcome
    }
}

fn connect() -> Result<EventLoop<()>, Error> {
    let Some(named) = display_setting() else {
        return Err(Error::NoDisplay(
            "neither DISPLAY nor WAYLAND_DISPLAY is set".into(),
        ));
    };
    // winit panics when a keyboard library is missing. The panic is caught and not printed, so that
    // the user sees only the remedy.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let built = panic::catch_unwind(|| EventLoop::builder().with_any_thread(true).build());
    panic::set_hook(hook);
    let libraries = "`sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`";
    match built {
        Ok(Ok(event_loop)) => Ok(event_loop),
        Ok(Err(error)) if !error.to_string().contains("librar") => {
            log::debug!("{error}");
            Err(Error::NoDisplay(format!("nothing answers at {named}")))
        }
        _ => Err(Error::NoDisplay(format!(
            "a desktop library is missing (try {libraries})"
        ))),
    }
}

/// The first environment variable that names a display, as `NAME=value`.
fn display_setting() -> Option<String> {
    for name in ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DISPLAY"] {
        if let Ok(value) = std::env::var(name)
            && !value.is_empty()
        {
            return Some(format!("{name}={value}"));
        }
    }
    None
}

struct App<'a, H> {
    host: &'a mut H,
    options: WindowOptions,
    screen: Option<Screen>,
    window: Option<Arc<Window>>,
    instance: wgpu::Instance,
    keys: Keys,
    pointer: Option<PhysicalPosition<f64>>,
    opened: Instant,
    frame_timer: FrameTimer,
    outcome: Result<(), Error>,
}

impl<H: WindowHost> App<'_, H> {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let mut attributes = Window::default_attributes()
            .with_title("Playwall")
            .with_inner_size(LogicalSize::new(960, 540));
        if self.options.fullscreen {
            attributes = attributes.with_fullscreen(Some(Fullscreen::Borderless(None)));
            // With no window manager, nothing acts on the request for full screen.
            let monitor = event_loop
                .primary_monitor()
                .or(event_loop.available_monitors().next());
            if let Some(monitor) = monitor
                && monitor.size().width.min(monitor.size().height) > 1
            {
                attributes = attributes
                    .with_position(monitor.position())
                    .with_inner_size(monitor.size());
            }
        }
        let window = event_loop
            .create_window(attributes)
            .map_err(|error| Error::Window(error.to_string()))?;
        window.set_cursor_visible(!self.options.fullscreen);
        let window = self.window.insert(Arc::new(window));
        self.screen = Some(Screen::new(
            &self.instance,
            window.clone(),
            self.options.pictures.clone(),
        )?);
        Ok(())
    }

    fn redraw(&mut self) {
        let Some(window) = self.window.clone() else {
            return;
        };
        if !self.frame_timer.is_due(self.opened.elapsed()) {
            return;
        }
        match self.draw(window) {
            Ok(next_frame) => {
                let has_recovered = self.frame_timer.drew(next_frame);
                if has_recovered {
                    log::info!("the picture is back");
                }
            }
            Err(error) => {
                let is_first_failure = self.frame_timer.failed(self.opened.elapsed());
                if is_first_failure {
                    log::warn!("play goes on without a picture until it returns: {error}");
                }
            }
        }
    }

    /// Draws a frame, on a new device if the last one failed, and says when the next is due.
    fn draw(&mut self, window: Arc<Window>) -> Result<Duration, Error> {
        if let Some(pictures) = self.host.new_pictures() {
            if let Some(screen) = &mut self.screen {
                screen.set_pictures(pictures.clone());
            }
            self.options.pictures = pictures;
        }
        let mut screen = match self.screen.take() {
            Some(screen) => screen,
            None => Screen::new(&self.instance, window, self.options.pictures.clone())?,
        };
        let began = self.opened.elapsed();
        screen.show(self.host.view(), self.host.detail())?;
        let took = self.opened.elapsed() - began;
        if screen.is_late(took) {
            self.host.drew_late();
        }
        let next_frame = began + screen.interval(took);
        self.screen = Some(screen);
        Ok(next_frame)
    }

    fn click(&mut self, at: PhysicalPosition<f64>) {
        let at = Vec2::new(at.x as f32, at.y as f32);
        if let Some(word) = self.screen.as_ref().and_then(|screen| screen.bubble_at(at)) {
            self.host.input(Input::Clicked(word));
        }
    }
}

impl<H: WindowHost> ApplicationHandler for App<'_, H> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none()
            && let Err(error) = self.open_window(event_loop)
        {
            self.outcome = Err(error);
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => self.host.input(Input::Closed),
            WindowEvent::Destroyed => {
                self.screen = None;
                self.window = None;
                self.host.input(Input::Closed);
                event_loop.exit();
            }
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } => {
                for input in self.keys.take(&event, is_synthetic) {
                    self.host.input(input);
                }
            }
            WindowEvent::Focused(false) => {
                for input in self.keys.release_all() {
                    self.host.input(input);
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                let has_moved = self.pointer.is_some_and(|before| before != position);
                self.pointer = Some(position);
                if has_moved && let Some(window) = &self.window {
                    window.set_cursor_visible(true);
                }
            }
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                button: MouseButton::Left,
                ..
            } => {
                if let Some(at) = self.pointer {
                    self.click(at);
                }
            }
            WindowEvent::Touch(Touch {
                phase: TouchPhase::Started,
                location,
                ..
            }) => self.click(location),
            WindowEvent::RedrawRequested => self.redraw(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.host.finished() {
            event_loop.exit();
            return;
        }
        let now = self.opened.elapsed();
        if let Some(window) = &self.window
            && self.frame_timer.is_due(now)
        {
            // A compositor may withhold the redraw for as long as it likes.
            window.request_redraw();
        }
        event_loop.set_control_flow(ControlFlow::wait_duration(self.frame_timer.sleep_time(now)));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the connection to the desktop is still there.
        self.screen = None;
        self.window = None;
    }
}
