//! A task under way, in which a test plays the child.

use std::sync::Arc;
use std::time::Duration;

use world::task::{
    ChildStatus, Mode, Notification, Prompt, StepRecord, Supervisor, Task, TaskRecord,
};
use world::{Definition, Id, Problem, Source, World};

pub const MACARONI: &str = include_str!("../../../../content/games/macaroni/game.task");
pub const OBJECTS: &str = include_str!("../../../../content/tasks/objects.world.ron");
const BUTTONS: &str = r#"(families: {
    "button": (has: {"width": 1, "height": 1}, actions: [(verb: "press")]),
    "pad": (has: {"width": 1, "is_panel": true}, places: [(0, 0)]),
})"#;

#[derive(Clone)]
pub struct Room {
    definition: Arc<Definition>,
    pub task: Arc<Task>,
    names: Vec<String>,
    pub world: World,
    pub supervisor: Supervisor,
    pub news: Vec<Notification>,
}

fn sources(library: &str, text: &str) -> [Source; 3] {
    let files = [
        ("objects.world.ron", library),
        ("buttons.world.ron", BUTTONS),
        ("game.task", text),
    ];
    files.map(|(path, text)| Source {
        path: path.into(),
        text: text.into(),
    })
}

/// The world and the problems of a task that has this library and these pictures.
pub fn review(library: &str, text: &str, pictures: &[&str]) -> (Option<Definition>, Vec<Problem>) {
    Definition::check(&sources(library, text), pictures)
}

/// The world of a task, or its problem as `check` prints it.
pub fn check(text: &str) -> Result<Definition, String> {
    let (world, problems) = review(OBJECTS, text, &[]);
    world.ok_or_else(|| problems[0].render(&sources(OBJECTS, text)))
}

impl Room {
    /// The child is given ten seconds for each try.
    pub fn new(text: &str, mode: Mode, help: Prompt) -> Self {
        let definition = check(text).unwrap_or_else(|problem| panic!("{problem}"));
        Self::of(definition, text, mode, help)
    }

    /// The same for a task that has been checked.
    pub fn of(definition: Definition, text: &str, mode: Mode, help: Prompt) -> Self {
        let definition = Arc::new(definition);
        let task = definition.task.clone().unwrap();
        let mut world = World::new(&definition, 0);
        let names = text
            .split("Object \"")
            .skip(1)
            .map(|it| it.split('"').next().unwrap().to_owned())
            .collect();
        Self {
            supervisor: Supervisor::new(&task, (mode, help), 10.0, &mut world),
            definition,
            task,
            names,
            world,
            news: Vec::new(),
        }
    }

    pub fn assessing(text: &str) -> Self {
        Self::new(text, Mode::Assessment, Prompt::None)
    }

    pub fn thing(&self, name: &str) -> Id {
        self.names.iter().position(|it| it == name).expect(name) as Id + 1
    }

    pub fn name_of(&self, thing: Id) -> String {
        self.names[thing as usize - 1].clone()
    }

    /// Chooses each of the named objects in turn. The names have commas between them.
    pub fn choose(&mut self, names: &str) -> &mut Self {
        for name in names.split(", ") {
            let thing = self.thing(name);
            self.supervisor
                .choose(thing, &self.task, &self.definition, &mut self.world);
        }
        self.wait(0.0)
    }

    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..(seconds * 8.0) as u32 {
            let child = ChildStatus {
                is_free: true,
                hand: None,
                travel: 0.125,
            };
            self.supervisor.advance(
                Duration::from_millis(125),
                child,
                &self.task,
                &self.definition,
                &mut self.world,
            );
        }
        self.news.extend(self.supervisor.take_notifications());
        self
    }

    pub fn record(&self) -> &TaskRecord {
        self.supervisor.record()
    }

    /// The child's correct and incorrect actions.
    pub fn actions(&self) -> [u32; 2] {
        [0, 1].map(|column| self.record().child.values().map(|it| it[column]).sum())
    }

    pub fn steps(&self) -> Vec<&StepRecord> {
        self.news
            .iter()
            .filter_map(|it| {
                if let Notification::Step(step) = it {
                    Some(step)
                } else {
                    None
                }
            })
            .collect()
    }

    pub fn events(&self) -> Vec<&str> {
        self.news
            .iter()
            .filter_map(|it| {
                if let Notification::Event(name, _) = it {
                    Some(name.as_str())
                } else {
                    None
                }
            })
            .collect()
    }

    pub fn choosable(&self) -> Vec<&str> {
        self.supervisor
            .choosable(&self.task, &self.world)
            .into_iter()
            .map(|id| self.names[id as usize - 1].as_str())
            .collect()
    }
}
