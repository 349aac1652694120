//! Holds the game that is being written, and passes each request to the part that answers it.

use std::sync::Arc;

use game::task::text;
use game::{GameFiles, Package, Profile, plan};
use pack::visit::Activity;
use tune::{Playing, Tune};

use crate::protocol::{Answer, Request};
use crate::{admission, lines, saving, starters, takes};
use crate::{clips::Clips, drawing::Drawer, editor::Editor, stage::Stage};
use crate::{files, form, gallery, matrix, postures, programmes, proof, reference, tasks};

#[derive(Default)]
pub struct Studio {
    editor: Editor,
    /// The zip of sessions that was last opened.
    sessions: Option<files::SessionArchive>,
    clips: Clips,
    tryout: Option<postures::Tryout>,
    stage: Option<Stage>,
    drawer: Drawer,
    proof: Option<proof::RunningProof>,
}

impl Studio {
    /// `bytes` holds the contents of any files in the request, and is left holding those of the
    /// answer. An error is a sentence for the therapist.
    pub fn answer(&mut self, request: Request, bytes: &mut Vec<u8>) -> Result<Answer, String> {
        let given = std::mem::take(bytes);
        Ok(match request {
            Request::About => Answer::About(reference::about()),
            Request::Template { name } => {
                let game = starters::game(&name).ok_or("there is no such game")?;
                Answer::Template(files::describe(&game, bytes)?)
            }
            Request::Open { name, password } => {
                let opened = files::open(&name, given, password, &mut self.sessions, bytes)?;
                Answer::Open(opened)
            }
            Request::Session { id } => {
                let game = self.sessions()?.game(&id)?;
                Answer::Session(files::describe(&game, bytes)?)
            }
            Request::Save { name, files } => {
                let game = files::game_files(self.editor.source(), &files, &given);
                Answer::Save(saving::save(&name, &game, bytes)?)
            }
            Request::Opens { name } => Answer::Opens(admission::opens_as_game(&name)),
            Request::Admit { name, recording } => {
                let kept = picture::small_copy(&given).unwrap_or(given);
                let name = admission::admit(&name, &kept, recording.as_deref())?;
                *bytes = kept;
                Answer::Admit(name)
            }
            Request::Decode { name } => Answer::Decode(files::decode(&name, &given)?),
            Request::Tune { looped } => {
                let tune = Tune::read(&given).map_err(|mistake| mistake.to_string())?;
                let playing = if looped {
                    Playing::Looped
                } else {
                    Playing::Once
                };
                *bytes = tune::wav(&tune.render(playing));
                Answer::Tune(())
            }
            Request::Note { pitch, instrument } => {
                *bytes = tune::wav(&Tune::single_note(pitch, &instrument).render(Playing::Once));
                Answer::Note(())
            }
            Request::Files { files } => {
                self.editor.files = Arc::new(files::game_files("", &files, &given));
                Answer::Files(self.editor.check())
            }
            Request::Trace { files } => Answer::Trace(files::trace(&files, &given)),
            Request::Lines => Answer::Lines(lines::list(&self.package()?)),
            Request::LineRecording { line } => {
                Answer::LineRecording(lines::recording(&line, &self.editor.files))
            }
            Request::TrimTake => {
                *bytes = takes::trimmed_wav(&given)?;
                Answer::TrimTake(())
            }
            Request::Answers => Answer::Answers(self.package()?.fixed_answers()),
            Request::Pictures => Answer::Pictures(reference::built_in_pictures(bytes)),
            Request::Gallery => Answer::Gallery(gallery::games()),
            Request::PostureCards => Answer::PostureCards(gallery::postures(&self.editor.library)),
            Request::BuiltInTunes => Answer::BuiltInTunes(form::built_in_tunes()),
            Request::Form => {
                let Editor { files, library, .. } = &self.editor;
                Answer::Form(form::read(self.editor.source(), files, library))
            }
            Request::ChangeForm {
                source,
                files,
                field,
                value,
            } => {
                let files = files::game_files("", &files, &given);
                let library = &self.editor.library;
                Answer::ChangeForm(form::change(&source, &files, library, &field, value)?)
            }
            Request::NeededRows => {
                let needed = form::translations::needed(self.editor.source(), &self.editor.files);
                Answer::NeededRows(needed)
            }
            Request::Translate { file, row } => {
                *bytes = form::translations::with_row(&file, &self.editor.files, &row)?;
                Answer::Translate(())
            }
            Request::Task => Answer::Task(tasks::read(&self.editor.files)?),
            Request::WriteTask { nodes } => Answer::WriteTask(text::write(&nodes)),
            Request::Offers { nodes } => Answer::Offers(tasks::offers(&self.editor.files, &nodes)?),
            Request::Objectives => {
                let package = self.package()?;
                let beats = package.beats_for(&Profile::default())?;
                Answer::Objectives(beats.objectives.into_keys().collect())
            }
            Request::Plan { wish, seed } => {
                let request = plan::Request {
                    wish,
                    seed,
                    ..Default::default()
                };
                let package = self.package()?;
                Answer::Plan(package.plan(&Profile::default(), &request, Default::default())?)
            }
            Request::SavePlan { plan, game } => {
                Answer::SavePlan(programmes::save_plan(plan, &game, &given, bytes)?)
            }
            Request::VisitParts => Answer::VisitParts(programmes::visit_parts()),
            Request::Cover { game } => Answer::Cover {
                is_svg: programmes::cover(&game, &given, bytes),
            },
            Request::CheckVisit { list } => {
                list.check_for_giving()?;
                let minutes = Activity::total_minutes(&list.activities);
                Answer::CheckVisit { minutes }
            }
            Request::SaveVisit { name, list, games } => {
                Answer::SaveVisit(programmes::save_visit(&name, list, &games, &given, bytes)?)
            }
            Request::IsProgramme { name } => {
                Answer::IsProgramme(pack::programme::is_programme(&name))
            }
            Request::OpenProgramme { name } => {
                Answer::OpenProgramme(programmes::open(&name, &given, bytes)?)
            }
            Request::Matrix => Answer::Matrix(matrix::describe(&self.editor.files)),
            Request::SetRow { file, at, row } => {
                Answer::SetRow(matrix::change(&self.editor.files, &file, at, row.as_ref())?)
            }
            Request::Watch { id } => {
                let playback = self.sessions()?.playback(&id)?;
                Answer::Watch(self.stage.insert(Stage::watching(playback)).frame())
            }
            Request::Begin { how } => {
                let stage = Stage::new(how, self.package()?)?;
                Answer::Begin(self.stage.insert(stage).frame())
            }
            Request::Act { instruction } => {
                self.stage()?.act(&instruction);
                Answer::Act(())
            }
            Request::Advance {
                ms,
                speaking,
                until_rule,
            } => Answer::Advance(self.stage()?.advance(ms, speaking, until_rule)),
            Request::Framing { sighting } => Answer::Framing(sighting.framing()),
            Request::Sense { sighting, lag_ms } => {
                self.stage()?.sense(sighting.senses(lag_ms));
                Answer::Sense(())
            }
            Request::PaintKit => Answer::PaintKit(self.drawer.kit(bytes)),
            Request::DrawStill { subject, size } => {
                Answer::DrawStill(self.drawer.still(subject, size, bytes))
            }
            Request::DrawStage { size, pictures } => {
                let scene = self.stage()?.scene();
                Answer::DrawStage(self.drawer.stage(scene, size, &pictures, bytes))
            }
            Request::ChoiceAt { size, pixel } => {
                let scene = self.stage()?.scene();
                let choice = self.drawer.choice_at(&scene, size, pixel);
                Answer::ChoiceAt(choice.map(String::from))
            }
            Request::Prove => {
                let proof = proof::RunningProof::new(self.package()?);
                Answer::Prove(self.proof.insert(proof).advance())
            }
            Request::Proving => {
                let proof = self.proof.as_mut().ok_or("no proof has begun")?;
                Answer::Proving(proof.advance())
            }
            Request::Postures => Answer::Postures(postures::list(&self.editor.library)),
            Request::Sketch { from } => {
                let sketch = postures::sketch(&from, &self.editor.library, &self.editor.files);
                Answer::Sketch(sketch.into())
            }
            Request::Drag(drag) => Answer::Drag(drag.stance()),
            Request::Posture { sketch, child } => {
                Answer::Posture(postures::describe(&sketch, &child, &self.editor.library).into())
            }
            Request::Perform { sketch } => Answer::Perform(postures::perform(&sketch)),
            Request::BeginTryout { sketch } => {
                self.tryout = Some(postures::Tryout::new(&sketch, &self.editor.library)?);
                Answer::BeginTryout(())
            }
            Request::Tryout { sighting } => {
                let tryout = self.tryout.as_mut().ok_or("no posture is being tried")?;
                Answer::Tryout(tryout.see(&sighting))
            }
            Request::SeenClip { sightings } => {
                Answer::SeenClip(self.clips.take_sightings(sightings)?)
            }
            Request::OpenClip { name, password } => {
                Answer::OpenClip(self.clips.open(&name, given, password)?)
            }
            Request::SessionClip { id } => Answer::SessionClip(self.clips.choose_session(&id)?),
            Request::ClipFigure { at_s } => {
                Answer::ClipFigure(self.clips.figure(at_s).map(Box::new))
            }
            Request::ClipSketch { stretch_s, wanted } => {
                Answer::ClipSketch(self.clips.sketch(stretch_s, wanted)?.into())
            }
            Request::CloseClip => {
                self.clips = Clips::default();
                Answer::CloseClip(())
            }
            Request::Text { question } => Answer::Text(self.editor.answer(question)?),
        })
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
