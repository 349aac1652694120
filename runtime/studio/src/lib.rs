//! Answers what the studio's page asks of the checker, the machine and the judge. The page's side
//! of each request is in `page/src/protocol.ts`.

mod bridge;
mod drawing;
mod editor;
mod files;
mod matrix;
mod postures;
mod proof;
mod stage;
mod tasks;

use std::collections::BTreeMap;
use std::sync::Arc;

use game::task::text::{self, Node};
use game::{GameFiles, Package, Profile, plan};
use glam::Vec2;
use serde::Deserialize;
use serde_json::{Value, json};

use self::{drawing::Drawer, editor::Editor, files::FileEntry, stage::Stage};

/// The JSON for the page, or a problem as a sentence for the therapist.
type Answer = Result<Value, String>;

/// One game being written.
#[derive(Default)]
struct Studio {
    editor: Editor,
    /// The zip of sessions that was last opened.
    sessions: Option<files::SessionArchive>,
    stage: Option<Stage>,
    drawer: Drawer,
    proof: Option<proof::RunningProof>,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
enum Request {
    About,
    Template {
        name: String,
    },
    Open {
        name: String,
        password: String,
    },
    Session {
        id: String,
    },
    Save {
        files: Vec<FileEntry>,
    },
    Uses {
        name: String,
    },
    Decode {
        name: String,
    },
    Files {
        files: Vec<FileEntry>,
    },
    Trace {
        files: [FileEntry; 2],
    },
    Lines,
    Task,
    WriteTask {
        nodes: Vec<Node>,
    },
    Offers {
        nodes: Vec<Node>,
    },
    Objectives,
    Plan {
        wish: plan::Wish,
        seed: u64,
        name: String,
    },
    Matrix,
    SetRow {
        file: String,
        at: usize,
        row: Option<world::file::Row>,
    },
    Begin {
        how: stage::StartOptions,
    },
    Watch {
        id: String,
    },
    Act {
        deed: game::Instruction,
    },
    Advance {
        ms: u64,
        speaking: bool,
        until_rule: bool,
    },
    PaintKit,
    DrawStill {
        subject: drawing::Subject,
        size: Vec2,
    },
    DrawStage {
        size: Vec2,
        pictures: BTreeMap<String, Vec2>,
    },
    ChoiceAt {
        size: Vec2,
        pixel: Vec2,
    },
    Prove,
    Proving,
    Postures,
    Sketch {
        from: String,
    },
    Drag(postures::Drag),
    Posture {
        sketch: Box<postures::Sketch>,
        child: body::Stance,
    },
    Text {
        question: editor::Question,
    },
}

impl Studio {
    /// `bytes` holds the contents of any files in the request, and is left holding those of the
    /// answer.
    fn answer(&mut self, request: Request, bytes: &mut Vec<u8>) -> Answer {
        let given = std::mem::take(bytes);
        match request {
            Request::About => Ok(about()),
            Request::Template { name } if name == "task" => files::describe(&tasks::blank(), bytes),
            Request::Template { name } => {
                let game = game::content::game(&name).ok_or("there is no such game")?;
                files::describe(&game, bytes)
            }
            Request::Open { name, password } => {
                files::open(&name, given, password, &mut self.sessions, bytes)
            }
            Request::Session { id } => files::describe(&self.sessions()?.game(&id)?, bytes),
            Request::Save { files } => files::save(self.editor.source(), &files, &given, bytes),
            Request::Uses { name } => Ok(GameFiles::uses(&name).into()),
            Request::Decode { name } => Ok(files::decode(&name, &given)?.into()),
            Request::Files { files } => {
                self.editor.files = Arc::new(files::game_files("", &files, &given));
                Ok(self.editor.check())
            }
            Request::Trace { files } => Ok(trace(&files, &given)),
            Request::Lines => Ok(lines(&*self.package()?)),
            Request::Task => tasks::read(&self.editor.files),
            Request::WriteTask { nodes } => Ok(text::write(&nodes).into()),
            Request::Offers { nodes } => tasks::offers(&self.editor.files, &nodes),
            Request::Objectives => {
                let package = self.package()?;
                let beats = package.beats_for(&Profile::default())?;
                Ok(beats.objectives.into_keys().collect())
            }
            Request::Plan { wish, seed, name } => {
                let request = plan::Request {
                    wish,
                    seed,
                    ..Default::default()
                };
                let package = self.package()?;
                let mut plan = package.plan(&Profile::default(), &request, Default::default())?;
                plan.game = name;
                Ok(json!({ "text": plan.text(), "plan": plan }))
            }
            Request::Matrix => Ok(matrix::describe(&self.editor.files)),
            Request::SetRow { file, at, row } => {
                matrix::change(&self.editor.files, &file, at, row.as_ref())
            }
            Request::Watch { id } => {
                let playback = self.sessions()?.playback(&id)?;
                Ok(self.stage.insert(Stage::watching(playback)).frame())
            }
            Request::Begin { how } => {
                let stage = Stage::new(how, self.package()?);
                Ok(self.stage.insert(stage).frame())
            }
            Request::Act { deed } => {
                self.stage()?.act(&deed);
                Ok(Value::Null)
            }
            Request::Advance {
                ms,
                speaking,
                until_rule,
            } => Ok(self.stage()?.advance(ms, speaking, until_rule)),
            Request::PaintKit => Ok(json!(self.drawer.kit(bytes))),
            Request::DrawStill { subject, size } => {
                Ok(json!(self.drawer.still(subject, size, bytes)))
            }
            Request::DrawStage { size, pictures } => {
                let scene = self.stage()?.scene();
                Ok(json!(self.drawer.stage(scene, size, &pictures, bytes)))
            }
            Request::ChoiceAt { size, pixel } => {
                let scene = self.stage()?.scene();
                Ok(json!(self.drawer.choice_at(&scene, size, pixel)))
            }
            Request::Prove => {
                let proof = proof::RunningProof::new(self.package()?);
                Ok(self.proof.insert(proof).advance())
            }
            Request::Proving => Ok(self.proof.as_mut().ok_or("no proof has begun")?.advance()),
            Request::Postures => Ok(postures::list(&self.editor.library)),
            Request::Sketch { from } => {
                Ok(json!(postures::Sketch::of(&from, &self.editor.library)))
            }
            Request::Drag(drag) => Ok(json!(drag.stance())),
            Request::Posture { sketch, child } => Ok(sketch.describe(&child, &self.editor.library)),
            Request::Text { question } => self.editor.answer(question),
        }
    }

    fn package(&self) -> Result<Arc<Package>, String> {
        let mut files = GameFiles::clone(&self.editor.files);
        files.script = self.editor.source().as_bytes().into();
        let package = Package::check(files).package;
        package
            .map(Arc::new)
            .ok_or("the game has a mistake; mend those that are listed under the script".into())
    }

    fn sessions(&mut self) -> Result<&mut files::SessionArchive, String> {
        self.sessions
            .as_mut()
            .ok_or("open the session's file again".into())
    }

    fn stage(&mut self) -> Result<&mut Stage, String> {
        self.stage.as_mut().ok_or("play has not begun".into())
    }
}

/// The version, the built-in games that a new one can start from, and the reference of words.
fn about() -> Value {
    let mut sections = Vec::new();
    let builtins = ("ACTA's own", acta::builtin_words());
    for (title, words) in game::sections().into_iter().chain([builtins]) {
        let entries: Vec<_> = words
            .iter()
            .map(|word| [word.signature(), word.help.clone()])
            .collect();
        sections.push(json!([title, entries]));
    }
    let templates: Vec<_> = game::content::game_names().filter_map(template).collect();
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "templates": templates,
        "words": sections,
    })
}

/// A built-in game's name, and the comment on the first line of its task or script.
fn template(name: &str) -> Option<[String; 2]> {
    let game = game::content::game(name)?;
    let script = game.tasks().next().map_or(&*game.script, |(_, task)| task);
    let script = String::from_utf8_lossy(script);
    let summary = script.lines().next()?.trim_start_matches(['/', ' ']);
    Some([name.to_owned(), summary.to_owned()])
}

fn trace([script, inputs]: &[FileEntry; 2], bytes: &[u8]) -> Value {
    let (source, changes) = bytes.split_at(script.size.min(bytes.len()));
    let mut lines = String::new();
    let outcome = acta::trace::run(&script.name, source, &inputs.name, changes, &mut |line| {
        lines += &format!("{line}\n")
    });
    json!({ "lines": lines, "problems": outcome.problems, "failed": outcome.failed })
}

/// Max's lines that are known before play, each with the name and the file of its recording.
fn lines(package: &Package) -> Value {
    let line = |text: &String| {
        json!({
            "text": text,
            "name": game::recording_name(text),
            "file": package.files.recording_path(text),
        })
    };
    package.fixed_lines().iter().map(line).collect()
}
