//! The words for the teaching choices in a child's profile, with what each one means.

use game::{Praise, Prompting, WorkArm};
use records::tr_format;
use records::translation::{percentage, tr};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// One value of a setting, as the therapist reads it.
pub struct Explained {
    pub name: String,
    /// A sentence that says what it does.
    pub meaning: String,
}

impl Explained {
    fn new(name: &str, meaning: &str) -> Self {
        Self {
            name: name.into(),
            meaning: meaning.into(),
        }
    }
}

fn read<T: DeserializeOwned + Default>(value: &Value) -> T {
    T::deserialize(value).unwrap_or_default()
}

pub fn prompting(value: &Value) -> Explained {
    match read(value) {
        Prompting::LeastToMost => Explained::new(
            tr("least to most"),
            tr("The child first tries alone, and each miss brings more help from Max."),
        ),
        Prompting::MostToLeast => Explained::new(
            tr("most to least"),
            tr(
                "Max starts with the help that worked last time, and gives less after two successes.",
            ),
        ),
        Prompting::TimeDelay => Explained::new(
            tr("time delay"),
            tr(
                "Max gives full help at once. As the child succeeds, he waits longer before he helps.",
            ),
        ),
    }
}

pub fn praise(value: &Value) -> Explained {
    match read(value) {
        Praise::Usual => Explained::new(tr("usual"), tr("Max cheers every success alike.")),
        Praise::Full => Explained::new(
            tr("full"),
            tr("Max cheers each success, and cheers more when the child needed no help."),
        ),
        Praise::Quiet => Explained::new(
            tr("quiet"),
            tr("Max praises briefly and softly, for a child who is upset by a fuss."),
        ),
        Praise::None => Explained::new(
            tr("no praise"),
            tr("Max goes straight on after a success, and leaves the praise to you."),
        ),
    }
}

pub fn mix(value: &Value) -> Explained {
    let Some(share) = value.as_f64() else {
        return Explained::new(
            tr("as they come"),
            tr("Max picks postures by chance, whether or not the child has mastered them."),
        );
    };
    let name = percentage((share * 100.0).round());
    let meaning = tr_format!(
        "About {share} of the postures are ones that the child has mastered. More of them keeps \
         success high.",
        share = name
    );
    Explained { name, meaning }
}

pub fn invitation(value: &Value) -> Explained {
    if read(value) {
        Explained::new(
            tr("yes"),
            tr("Max asks whether the child wants to play. In a visit, he asks only once."),
        )
    } else {
        Explained::new(
            tr("no"),
            tr("Play starts as soon as the child is there. This is for a child who cannot answer."),
        )
    }
}

pub fn work_arm(value: &Value) -> Explained {
    match read(value) {
        None => Explained::new(
            tr("either arm"),
            tr("The child may use whichever arm they like."),
        ),
        Some(WorkArm::Left) => Explained::new(
            tr("the left arm"),
            tr("Games ask for the child's left arm, and do not accept the right in its place."),
        ),
        Some(WorkArm::Right) => Explained::new(
            tr("the right arm"),
            tr("Games ask for the child's right arm, and do not accept the left in its place."),
        ),
        Some(WorkArm::Both) => Explained::new(
            tr("both arms"),
            tr("Games ask for each arm, and do not accept one in place of the other."),
        ),
    }
}
