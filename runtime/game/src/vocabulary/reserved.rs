//! The names that a script cannot give to a variable.

/// The words of the first release. This list never grows, because a stored script may have a
/// variable of any other name. Such a variable hides the word.
const RESERVED: &str = "\
    ChildPresent UserTooFar UserTooClose Distance ChildName WaitTime StartSession EndSession \
    SessionIsActive SessionTime UseLanguage Note MaxSays SpeakAsync StopSpeaking MaxIsBusy \
    MaxFeels MaxDoes MaxFreezes MaxRests Celebrate PlaySound PlayMusic StopMusic ShowPicture \
    ShowSign ShowTrail FillRing ShowPhotos SpeechRecognized PressedButton ReleasedButton \
    ShufflePoses UsePoses NextPose RestartPoses PoseNumber CurrentPose SuitsChild PosesDidFinish \
    DemonstrateStaticPose DemonstrateAnimatedPose AskFor ShowHints TrialOutcome TryNumber \
    BeginTrial EndTrial Suggest AnimationRecognized IsDoing Repetitions PoseQuality CanSeePose \
    Motion IsStill StartWorld StopWorld WorldEvent WorldValue AnyThing CountThings ValueOf Tell \
    Choose ShowToy StartTask TaskTitle TaskOutcome TaskScore HelpLevel SetHelp StepState HasPlan \
    StartPlan PlannedState PlannedAmount PlanProgress PlanDidFinish DescriptionOf CommandFor \
    GetRandomExclamation Random";

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    RESERVED.split(' ')
}

#[cfg(test)]
mod tests {
    use crate::{GameFiles, Package, sections};

    #[test]
    fn every_word_of_the_first_release_is_still_there() {
        let words: Vec<_> = sections()
            .into_iter()
            .flat_map(|(_, words)| words)
            .collect();
        for name in super::names() {
            assert!(words.iter().any(|word| word.name == name), "{name}");
        }
        assert_eq!(
            super::names().count(),
            83,
            "no name may be added or taken out"
        );
    }

    #[test]
    fn a_variable_cannot_hide_a_word_of_the_first_release() {
        let checked = Package::check(GameFiles::new("t", "t.acta", b"var motion = 0;"));
        assert!(checked.errors[0].contains("`motion` is already a name of the game's own"));
    }
}
