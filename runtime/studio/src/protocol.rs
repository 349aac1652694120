//! What the page can ask, and what it is answered. The page's own types are made from these.

use std::collections::BTreeMap;

use game::plan;
use game::task::text::Node;
use glam::Vec2;
use pack::visit::VisitList;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::saving::Saved;
use crate::webcam::{Framing, Sighting};
use crate::{
    clips, drawing, editor, files, form, gallery, lines, matrix, postures, programmes, proof,
    reference, stage, tasks,
};

/// What the page asks. The variant of [`Answer`] with the same name answers it.
#[derive(Deserialize, TS)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub enum Request {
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
        name: String,
        files: Vec<files::FileEntry>,
    },
    Opens {
        name: String,
    },
    Admit {
        name: String,
        recording: Option<String>,
    },
    Decode {
        name: String,
    },
    Tune {
        looped: bool,
    },
    Note {
        pitch: u8,
        instrument: String,
    },
    Files {
        files: Vec<files::FileEntry>,
    },
    Trace {
        files: [files::FileEntry; 2],
    },
    Lines,
    LineRecording {
        line: String,
    },
    TrimTake,
    Answers,
    Pictures,
    Gallery,
    PostureCards,
    BuiltInTunes,
    Form,
    /// Changes a field of the game that has this script and these files.
    ChangeForm {
        source: String,
        files: Vec<files::FileEntry>,
        field: String,
        value: form::FormValue,
    },
    NeededRows,
    Translate {
        file: String,
        row: [String; 2],
    },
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
    },
    SavePlan {
        plan: plan::Plan,
        game: programmes::OwnGame,
    },
    VisitParts,
    Cover {
        game: programmes::OwnGame,
    },
    CheckVisit {
        list: VisitList,
    },
    SaveVisit {
        name: String,
        list: VisitList,
        games: Vec<programmes::OwnGame>,
    },
    IsProgramme {
        name: String,
    },
    OpenProgramme {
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
        instruction: game::Instruction,
    },
    Advance {
        ms: u64,
        speaking: bool,
        until_rule: bool,
    },
    Framing {
        sighting: Box<Sighting>,
    },
    Sense {
        sighting: Box<Sighting>,
        lag_ms: u16,
    },
    PaintKit,
    DrawStill {
        subject: drawing::Subject,
        #[ts(as = "[f32; 2]")]
        size: Vec2,
    },
    DrawStage {
        #[ts(as = "[f32; 2]")]
        size: Vec2,
        #[ts(as = "BTreeMap<String, [f32; 2]>")]
        pictures: BTreeMap<String, Vec2>,
    },
    ChoiceAt {
        #[ts(as = "[f32; 2]")]
        size: Vec2,
        #[ts(as = "[f32; 2]")]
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
    Perform {
        sketch: Box<postures::Sketch>,
    },
    BeginTryout {
        sketch: Box<postures::Sketch>,
    },
    Tryout {
        sighting: Box<Sighting>,
    },
    SeenClip {
        sightings: Vec<Sighting>,
    },
    OpenClip {
        name: String,
        password: String,
    },
    SessionClip {
        id: String,
    },
    ClipFigure {
        at_s: f32,
    },
    ClipSketch {
        stretch_s: [f32; 2],
        wanted: Option<body::draft::Wanted>,
    },
    CloseClip,
    Text {
        question: editor::Question,
    },
}

#[derive(Serialize, TS)]
#[serde(tag = "ask", content = "answer", rename_all = "kebab-case")]
pub enum Answer {
    About(reference::About),
    Template(files::OpenedGame),
    Open(files::Opened),
    Session(files::OpenedGame),
    Save(Saved),
    Opens(bool),
    Admit(String),
    Decode(String),
    Tune(()),
    Note(()),
    Files(editor::Checked),
    Trace(files::Trace),
    Lines(Vec<lines::ListedLine>),
    LineRecording(lines::LineRecording),
    TrimTake(()),
    Answers(Vec<String>),
    Pictures(Vec<files::FileEntry>),
    Gallery(Vec<gallery::GameCard>),
    PostureCards(Vec<gallery::PostureCard>),
    BuiltInTunes(Vec<form::BuiltInTune>),
    Form(form::Form),
    ChangeForm(form::FormChange),
    NeededRows(Vec<form::translations::NeededRows>),
    Translate(()),
    Task(Option<tasks::TaskFile>),
    WriteTask(String),
    Offers(world::task::Offers),
    Objectives(Vec<String>),
    Plan(plan::Plan),
    SavePlan(programmes::SavedProgramme),
    VisitParts(programmes::VisitParts),
    Cover { is_svg: bool },
    CheckVisit { minutes: f64 },
    SaveVisit(programmes::SavedProgramme),
    IsProgramme(bool),
    OpenProgramme(programmes::OpenedProgramme),
    Matrix(matrix::Matrix),
    SetRow(String),
    Begin(stage::Frame),
    Watch(stage::Frame),
    Act(()),
    Advance(stage::Frame),
    Framing(Framing),
    Sense(()),
    PaintKit(drawing::PaintKit),
    DrawStill(drawing::Drawing),
    DrawStage(drawing::StageDrawing),
    ChoiceAt(Option<String>),
    Prove(proof::ProofProgress),
    Proving(proof::ProofProgress),
    Postures(Vec<postures::ListedPosture>),
    Sketch(Box<postures::Sketch>),
    Drag(body::Stance),
    Posture(Box<postures::Drafted>),
    Perform(Option<postures::Performance>),
    BeginTryout(()),
    Tryout(postures::TryoutVerdict),
    SeenClip(clips::ClipChart),
    OpenClip(clips::OpenedClip),
    SessionClip(clips::ClipChart),
    ClipFigure(Option<Box<body::Figure>>),
    ClipSketch(Box<clips::SketchFromClip>),
    CloseClip(()),
    Text(editor::TextAnswer),
}

/// What the page is sent for one request.
#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Reply {
    Answered(Box<Answer>),
    /// The request was refused. This is a sentence for the therapist.
    Refused(String),
}
