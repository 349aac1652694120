//! A real window. A process can open only one display, so each test runs itself again in a fresh
//! one.

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender, SyncSender},
    },
    time::Duration,
};

use stage::{Display, Input, WindowHost, WindowOptions};

use crate::*;

/// Set in the fresh process, to the folder that holds the X server's screen.
const INSIDE: &str = "PLAYWALL_STAGE_TEST";
/// A test waits this long only when it is about to fail.
const PATIENCE: Duration = Duration::from_secs(60);
const SCREEN: [u32; 2] = [1000, 700];

/// Runs `test` again with these variables and no other display, and checks that it passes.
fn again(test: &str, folder: &Path, variables: &[(&str, &str)]) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args(["--exact", &format!("window::{test}")])
        .env(INSIDE, folder);
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(name);
    }
    let output = command.envs(variables.iter().copied()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(
        said.contains(" 1 passed"),
        "{said}{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

fn inside() -> Option<PathBuf> {
    std::env::var_os(INSIDE).map(PathBuf::from)
}

#[test]
fn with_no_display_the_message_says_what_to_do_instead() {
    if inside().is_some() {
        let error = Display::open().err().unwrap().to_string();
        return assert!(
            error.contains("no display") && error.contains("--film"),
            "{error}"
        );
    }
    let test = "with_no_display_the_message_says_what_to_do_instead";
    let folder = tempfile::tempdir().unwrap();
    again(test, folder.path(), &[]);
    again(
        test,
        folder.path(),
        &[(
            "WAYLAND_DISPLAY",
            folder.path().join("absent").to_str().unwrap(),
        )],
    );
}

#[test]
fn with_no_driver_the_message_names_the_package() {
    if inside().is_some() {
        let error = Offscreen::new(64, 64, Pictures::new())
            .err()
            .unwrap()
            .to_string();
        return assert!(error.contains("mesa-vulkan-drivers"), "{error}");
    }
    let folder = tempfile::tempdir().unwrap();
    let absent = folder.path().join("absent.json");
    let drivers =
        ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, absent.to_str().unwrap()));
    again(
        "with_no_driver_the_message_names_the_package",
        folder.path(),
        &drivers,
    );
}

#[test]
fn a_window_takes_keys_and_clicks_and_its_picture_survives_resizing_and_hiding() {
    let Some(folder) = inside() else {
        let folder = tempfile::tempdir().unwrap();
        let server = Server::start(folder.path());
        let test = "a_window_takes_keys_and_clicks_and_its_picture_survives_resizing_and_hiding";
        return again(test, folder.path(), &[("DISPLAY", &server.display)]);
    };
    let (frame, frames) = mpsc::sync_channel(1);
    let (input, inputs) = mpsc::channel();
    let playing = Arc::new(());
    let mut host = Host {
        frame,
        input,
        playing: playing.clone(),
    };
    let user = std::thread::spawn(move || {
        let _until_the_end = playing;
        User {
            screen: folder.join("Xvfb_screen0"),
            frames,
            inputs,
        }
        .play();
    });
    Display::open()
        .unwrap()
        .run(WindowOptions::default(), &mut host)
        .unwrap();
    user.join().unwrap();
}

/// An X server of the test's own.
struct Server {
    process: Child,
    display: String,
}

impl Server {
    fn start(folder: &Path) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-nocursor",
            "-noreset",
            "-screen",
            "0",
        ]);
        xvfb.arg(format!("{}x{}x24", SCREEN[0], SCREEN[1]))
            .arg("-fbdir")
            .arg(folder);
        let process = xvfb
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("install xvfb");
        let mut server = Self {
            process,
            display: ":".into(),
        };
        BufReader::new(server.process.stdout.take().unwrap())
            .read_line(&mut server.display)
            .unwrap();
        server.display.pop();
        assert!(server.display.len() > 1, "Xvfb did not start");
        server
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _already_gone = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Offers one magenta bubble until the user has finished.
struct Host {
    frame: SyncSender<()>,
    input: Sender<Input>,
    playing: Arc<()>,
}

impl WindowHost for Host {
    fn view(&mut self) -> Option<View> {
        let _nobody_is_waiting = self.frame.try_send(());
        let mut view = at_ease();
        view.scene.bubbles = vec![bubble("pink", Icon::Colour([255, 0, 255]))];
        Some(view)
    }

    fn input(&mut self, input: Input) {
        let _the_user_has_finished = self.input.send(input);
    }

    fn finished(&self) -> bool {
        Arc::strong_count(&self.playing) == 1
    }
}

struct User {
    screen: PathBuf,
    frames: Receiver<()>,
    inputs: Receiver<Input>,
}

impl User {
    fn play(&self) {
        let first = self.wait_for_bubble(|_| true);
        let window = xdotool("search --name Playwall");
        xdotool(&format!("windowfocus --sync {window}"));
        // The numbers are X11's codes for the keypad's 2, full stop and Enter. NumLock is off.
        xdotool("key Down b space 88 91 104");
        for (key, text) in [
            ("ARROWDOWN", None),
            ("B", Some("b")),
            ("SPACE", Some(" ")),
            ("2", Some("2")),
            (".", Some(".")),
            ("ENTER", None),
        ] {
            text.inspect(|&text| self.expect(Input::Typed(text.into())));
            self.expect(Input::Pressed(key.into()));
            self.expect(Input::Released(key.into()));
        }
        xdotool("mousemove 20 20 click 1");
        self.click(first);

        for size in ["1 1", "999 40", "400 690"] {
            xdotool(&format!("windowsize --sync {window} {size}"));
            self.frames.recv_timeout(PATIENCE).unwrap();
        }
        // Upright, the child is in the lower half.
        let upright = self.wait_for_bubble(|at| at.x < 400.0 && at.y > 345.0);
        self.click(upright);

        xdotool(&format!("windowunmap --sync {window}"));
        assert_eq!(self.bubble(), None);
        xdotool(&format!("windowmap --sync {window}"));
        self.wait_for_bubble(|at| at == upright);
        assert_eq!(
            self.inputs.try_recv().ok(),
            None,
            "the click on the sky chose something"
        );
    }

    fn click(&self, at: Vec2) {
        xdotool(&format!("mousemove {:.0} {:.0} click 1", at.x, at.y));
        self.expect(Input::Clicked("pink".into()));
    }

    fn expect(&self, input: Input) {
        assert_eq!(self.inputs.recv_timeout(PATIENCE), Ok(input));
    }

    /// Waits until the bubble is where `wanted` says for two frames running, since one may be half
    /// drawn.
    fn wait_for_bubble(&self, wanted: impl Fn(Vec2) -> bool) -> Vec2 {
        let mut before = None;
        let settled = (0..300).find_map(|_| {
            self.frames
                .recv_timeout(PATIENCE)
                .expect("no frame was drawn");
            let now = self.bubble();
            now.filter(|&at| std::mem::replace(&mut before, now) == now && wanted(at))
        });
        settled.expect("the bubble never showed")
    }

    /// The pixel of the screen at the middle of the bubble.
    fn bubble(&self) -> Option<Vec2> {
        // The file ends with the pixels, as blue, green, red and a spare byte.
        let file = std::fs::read(&self.screen).unwrap();
        let [width, height] = SCREEN;
        let pixels = file[file.len() - (width * height * 4) as usize..].chunks(4);
        let rgba = pixels
            .flat_map(|pixel| [pixel[2], pixel[1], pixel[0], 255])
            .collect();
        let bubble = Patch::coloured(&RgbaImage::from_raw(width, height, rgba).unwrap(), 0xff00ff);
        if bubble.count() <= 100 {
            return None;
        }
        Some(bubble.middle() * vec2(width as f32, height as f32))
    }
}

fn xdotool(arguments: &str) -> String {
    let output = Command::new("xdotool")
        .args(arguments.split(' '))
        .output()
        .expect("install xdotool");
    assert!(
        output.status.success(),
        "xdotool {arguments}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}
