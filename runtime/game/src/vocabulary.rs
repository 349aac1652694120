//! Every name that Playwall gives to scripts, declared once. The checker and the reference page
//! come from here.

mod domains;
mod reference;
mod reserved;
mod stage_choices;

use acta::Type::{self, Any, Number, Text, Truth};
use acta::{Among, Arity, Kind, Param, Word};

use self::domains::Domain::{self, *};
pub(crate) use self::domains::{
    CHOSEN, HINTS, LIMBS, MODES, MOODS, OUTCOMES, SIDES, choose, explain, unknown, vocabulary,
};
pub use self::reference::reference;
pub(crate) use self::stage_choices::{
    ANIMATIONS, ARRANGEMENTS, INSTRUMENTS, PARTS, PATHS, Part, Path, TOUCHERS, Toucher,
};

macro_rules! vocabulary {
    ($($section:literal { $($name:ident = $shape:expr, $help:literal;)* })*) => {
        /// A name's place in the vocabulary.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[expect(clippy::enum_variant_names, reason = "they are spelt as scripts spell them")]
        pub(crate) enum Name { $($($name,)*)* }

        impl Name {
            pub const ALL: &[Name] = &[$($(Name::$name,)*)*];
        }

        /// The words, under the headings of the reference page.
        pub fn sections() -> Vec<(&'static str, Vec<Word>)> {
            vec![$(($section, vec![$(Word { name: stringify!($name).into(), help: $help.into(), ..$shape }),*])),*]
        }
    };
}

vocabulary! {
    "The child" {
        ChildPresent = value(Truth), "A child is in view. A dropped frame, or hands over the face, changes nothing.";
        UserTooFar = value(Truth), "The child is too far away to be judged.";
        UserTooClose = value(Truth), "The child is too near to be seen whole.";
        Distance = value(Number), "Metres from the camera to the child, or null with nobody there.";
        ChildName = value(Text), "The child's name, or \"my friend\" for a guest.";
        WaitTime = value(Number), "The seconds that this child is given for each try: 10 unless their profile says otherwise. Under time delay, it is shorter in a try that only waits before your script's help.";
        ChildIsSeated = value(Truth), "The child's profile says that they play sitting down.";
        CalmMode = value(Truth), "The child's profile asks for less motion, colour and sound.";
        WorkArm = value(Text), "The arm that the child's profile says to work: left, right or both. Empty text if it names none.";
        CanUse = function(Truth, [one_of("limb", Limbs)]), "The child's profile does not leave this limb out. A seated child's legs are left out.";
        GoalAmount = function(Number, [any("kind", Text), any("turn", Number)]), "The seconds, repetitions, centimetres or steps to ask for, for a goal of the kind \"hold\", \"repetitions\", \"reach\" or \"sequence\". Null if the child has no such goal to work on. As the turn counts up from 0, their goals take turns.";
        GoalSubject = function(Text, [any("kind", Text), any("turn", Number)]), "That goal's posture or movement, which suits the child. For a reach it is the way: up, up-out, out or across. Empty text if any will do.";
        GoalSide = function(Text, [any("kind", Text), any("turn", Number)]), "The child's side that is to lead for that goal, left or right, as DemonstrateHold takes it. Empty text if either will do.";
        GoalAllowsOnlyWords = function(Truth, [any("kind", Text), any("turn", Number)]), "That goal allows a spoken prompt and no more, so a try with words alone should come before any glow.";
    }
    "The session" {
        StartSession = command([]), "Opens a log, and puts variables and rule properties back as written. A script without it gets a session from its first moment.";
        EndSession = Word { ends: true, ..command([optional(any("reason", Text))]) }, "Ends the session, with a reason for the log if you like. Queued lines finish. ChildPresent is then false until the child has left or asks to play again.";
        SessionIsActive = value(Truth), "True between StartSession and EndSession.";
        SessionTime = value(Number), "Seconds since the session began.";
        SecondsLeft = value(Number), "In a visit, how much of this game's time is left. Otherwise null. Playwall ends the game when it is up.";
        UseLanguage = command([one_of("code", Languages)]), "The language that this game is written in, such as \"es\". Max speaks and hears it for every child. Without it, the game is in English, and is translated into the child's language.";
        Note = command([any("label", Text), optional(any("value", Any))]), "Writes a line of your own in the log.";
    }
    "Max" {
        MaxSays = command([any("text", Any)]), "Max says this once he has finished what came before. Time stands still until he has.";
        SpeakAsync = command([any("text", Any)]), "Max says this while Time runs on.";
        Pronounce = command([any("word", Text), any("spelling", Text)]), "All through this game, Max says a word or phrase as it is spelt here: Pronounce(\"Niamh\", \"neeve\"). Captions keep the word.";
        StopSpeaking = command([]), "Max drops what he is saying, and everything that was queued.";
        MaxIsBusy = value(Truth), "Max has something left to say or to show.";
        MaxFeels = command([one_of("mood", Moods)]), "Sets his face: calm, happy, excited, curious, surprised, sad or sleepy.";
        MaxDoes = command([one_of("posture", Poses)]), "Max takes a posture, or keeps up a movement, without asking for it: no trial opens. It queues like speech.";
        MaxFreezes = command([]), "Max stops at once, just as he is.";
        MaxRests = command([]), "Max stands at ease again after MaxDoes.";
        MaxMirrors = command([]), "Max copies whatever the child does, as a mirror would, whenever he has nothing else to show. MaxRests ends it.";
        Celebrate = command([]), "Max jumps for joy, with confetti and a fanfare, as far as the child's profile asks for praise.";
        PlaySound = command([one_of("file", Sounds)]), "Plays a sound file from the game's folder.";
        PlayMusic = command([optional(one_of("file", Sounds))]), "Plays a sound file over and over, or without one, Playwall's own tune.";
        PlayNote = command([any("pitch", Number), optional(one_of("instrument", Instruments))]), "Plays one note, from 1 (low) to 15 (high), of a scale in which any notes go well together.";
        StopMusic = command([]), "Stops the music.";
        ShowPicture = command([optional(one_of("file", Pictures))]), "Puts up a picture from the game's folder, or without one, takes it down.";
        ShowSign = command([optional(one_of("file", Pictures))]), "The same, but small, as a cue between Max and the child that takes no room from them.";
        ShowTrail = command([any("done", Number), any("total", Number)]), "Shows so many stars of so many, in place of the progress through the list of postures.";
        HideTrail = command([]), "Shows no stars at all, for a game that shows its progress in another way.";
        FillRing = command([optional(any("seconds", Number))]), "In a trial of your own, the ring round the child fills over this time. Without seconds, it shows empty.";
        ShowPhotos = command([]), "Shows a short film of this session's matches. It queues like speech.";
    }
    "Answers" {
        SpeechRecognized = event(Some(Words)), "The word that the child has just given. Each word that a rule is waiting for appears as a bubble. The child can say it, or choose it with a hand, a key or a switch. If no rule waits for \"stop\", Playwall does, and ends the session.";
        ChildVocalised = value(Truth), "A voice near the microphone has made a sound in the last second: a word, a hum, a squeal or a babble. Max cannot always tell the child's voice from an adult's.";
        VoiceLoudness = value(Number), "How loud that sound has been at its loudest, from 0 to 1. An ordinary voice is about 0.5, depending on the microphone. It is 0 when there is no such sound.";
        PressedButton = event(None), "The key or switch that has just gone down, such as \"ARROWDOWN\" or \"B\".";
        ReleasedButton = event(None), "The key or switch that has just come up.";
    }
    "The list of postures" {
        ShufflePoses = command([many(one_of("names", Poses))]), "Makes a list of these postures or movements in random order, less any that the child's profile rules out, and with the profile's mix of known and new. Without names: those chosen in the profile, or else up to eight postures, that suit this child and that the camera can see.";
        UsePoses = command([many(one_of("names", Poses))]), "The same, in the order given.";
        NextPose = command([]), "Moves along the list, and closes any open trial.";
        RestartPoses = command([]), "Goes back to the start of the same list.";
        PoseNumber = value(Number), "The place that the list is at: 1 for the first.";
        CurrentPose = text_of(Poses), "The posture that the list is at. Past its end, empty text.";
        SuitsChild = function(Truth, [one_of("posture", Poses)]), "The child's profile allows this posture or movement. One that it does not is never shown, and its trial is skipped.";
        PosesDidFinish = value(Truth), "The list has run out.";
    }
    "Trials" {
        DemonstrateStaticPose = command([one_of("posture", Poses)]), "Max snaps into the posture, or makes the movement at its usual pace, and a trial opens. It is judged and logged for you.";
        DemonstrateAnimatedPose = command([one_of("posture", Poses)]), "Max moves into the posture, or makes the movement slowly, and a trial opens.";
        AskFor = command([one_of("posture", Poses)]), "Opens a trial without showing the posture, as when the child is to remember it. It queues like speech.";
        ShowHints = command([one_of("how_much", Hints)]), "What the child's figure shows in later trials: \"none\", \"glow\" (the limb to move; the usual) or \"guide\" (also where it goes). It is logged with each trial.";
        TrialOutcome = text_of(Outcomes), "How the last trial ended: matched, missed, unscorable, interrupted or skipped. Null while one is open.";
        TryNumber = value(Number), "The level of help for the open or the next try. Only a miss raises it. It begins at 1, unless the child's profile says to begin with more help.";
        BeginTrial = command([any("label", Text), optional(any("question", Any))]), "Opens a trial that your script judges itself. After a miss, the same label is another try if your script uses TryNumber, and otherwise a new question. To say which it is, number your questions: the same number is another try.";
        EndTrial = command([optional(one_of("outcome", Outcomes)), optional(any("score", Number))]), "Closes the open trial. Without an outcome it is missed, or unscorable if the child was in view for under 70% of it. A hold, or following along, is judged on what has been done so far. A match of your own scores 2, unless you give it 1.";
        Suggest = command([optional(any("word_or_thing", Any))]), "The right choice in the open trial. It glows unless hints are \"none\", and simulated children choose it.";
    }
    "Holding" {
        DemonstrateHold = command([one_of("posture", Poses), any("seconds", Number), optional(one_of("side", Sides))]), "Max moves into the posture, and a trial opens in which the child is to hold it this long, on their own \"left\" or \"right\" if you name one. It closes as matched when the time is up, or with a score of 1 when they let go sooner. The seconds held are logged.";
        SecondsHeld = function(Number, [optional(one_of("posture", Poses))]), "How long the child has been holding the open trial's posture, or their longest hold in the last trial. With a name, how long they have been in that posture, trial or no trial.";
    }
    "Sequences" {
        DemonstrateSequence = command([many(one_of("names", Poses))]), "Max shows these postures or movements in turn, and rests. Then one trial opens, in which the child is to do them in order from memory. Without names: the list as far as CurrentPose. Any that the child's profile rules out are left out.";
        AskForSequence = command([many(one_of("names", Poses))]), "The same, without showing them.";
        SequenceLength = value(Number), "How many steps the open or the last trial's sequence has.";
        StepsInOrder = value(Number), "How many of them the child has done in order.";
        NextInSequence = text_of(Poses), "The first step that the child has not done. Empty text once all are done.";
    }
    "Following along" {
        FollowMax = command([any("seconds_each", Number), many(one_of("names", Poses))]), "Max goes through these postures and movements without a stop, for 1 to 30 seconds each, and the child follows along in one trial. It closes by itself, as matched if FollowScore is 0.5 or more. Without names: the whole list. It queues like speech.";
        FollowSpeed = command([any("speed", Number), optional(any("tempo", Number))]), "How fast Max makes each movement in later FollowMax trials, from 0.5 to 1.5. The usual is 1. With the tempo of the music, he takes the nearest pace that is on its beat.";
        CurrentMove = text_of(Poses), "The posture or movement that Max is at, while he leads or shows a sequence. Otherwise, empty text.";
        FollowScore = value(Number), "From 0 (standing still) to 1, how well the child has followed, up to the end of Max's latest move. It stays until the next trial. Null if too little has been seen.";
        FollowScoreNow = value(Number), "The same for the last three seconds alone, while Max leads. Otherwise 0.";
        FollowLag = value(Number), "The seconds by which the child was behind Max, or null if they followed too little to be timed.";
        FollowLimb = text_of(Limbs), "The child's own limb that differed most from Max's: left-arm, right-arm, left-leg, right-leg or trunk.";
    }
    "What the child is doing" {
        AnimationRecognized = text_of(Poses), "The posture that the child has held for half a second, or the movement that they have just made; the one shown, where several fit. Null until Max has begun to show it.";
        IsDoing = function(Truth, [one_of("posture", Poses)]), "The child is in this posture, or making this movement, now.";
        Repetitions = function(Number, [one_of("posture", Poses)]), "How many times the child has done it since this state was entered. In a movement, there and back is once. What is done with one arm counts only for the child's arm to work, if they have one. If you ask during a trial of your own, that trial's repetitions are logged.";
        PoseQuality = value(Number), "From 0 to 1, how well the child is doing the posture last shown. 0.5 is just good enough.";
        CanSeePose = value(Truth), "The parts that matter for the posture last shown are in view.";
        Motion = value(Number), "How much the child is moving, from 0 (frozen) to 1 (dancing).";
        IsStill = value(Truth), "The child is in view, and has kept still for half a second.";
    }
    "The stage" {
        ShowBackdrop = command([optional(one_of("file", Pictures))]), "Fills the screen behind everything with a picture, or without one, brings the meadow back.";
        SetStage = command([one_of("arrangement", Arrangements)]), "\"centre\" puts the child's figure large in the middle, with Max small at the left. \"beside\" is the usual one, for copying Max.";
        LetChildTravel = command([any("gain", Number)]), "From where the child is now, their figure crosses the stage this many times as far as they step or lean, from 1 to 8. With 0, it stays in its place again.";
        BodyX = function(Number, [one_of("part", Parts)]), "How far that part of the child's figure is to the right of the figure's place, in centimetres. The figure is 110 cm tall, and the child's left is on the left. Null with nobody there.";
        BodyY = function(Number, [one_of("part", Parts)]), "How far it is above the floor.";
        BodySpeed = function(Number, [one_of("part", Parts)]), "How fast it is moving, in centimetres a second. Under 15 is keeping still, and over 100 is a swing.";
        ChildScale = value(Number), "How many of the real child's centimetres one of their figure's stands for.";
        PaintWith = command([one_of("part", Parts), optional(any("colour", Text)), optional(any("width", Number))]), "That part leaves a ribbon as it moves, which drifts outward and fades. The colour is one such as \"#ff8800\", a PlayerColour, or \"rainbow\". Without a colour, the part stops painting.";
        Burst = command([any("x", Number), any("y", Number), optional(one_of("file", Pictures))]), "Sparkles fly out from that place, or small copies of a picture do.";
    }
    "Sprites" {
        ShowSprite = command([any("name", Any), one_of("file", Pictures), any("x", Number), any("y", Number), any("height", Number)]), "Puts a picture on the stage, with its middle at that place, under a name of your choice. It takes the place of any sprite of that name.";
        ChangeSprite = command([any("name", Any), one_of("file", Pictures)]), "Gives a sprite another picture, as when a character smiles.";
        MoveSprite = command([any("name", Any), any("x", Number), any("y", Number), any("seconds", Number), optional(one_of("how", Paths))]), "Moves a sprite to that place: \"smooth\" (the usual), \"steady\" or in one \"leap\".";
        ResizeSprite = command([any("name", Any), any("height", Number), any("seconds", Number)]), "Makes a sprite grow or shrink.";
        AnimateSprite = command([any("name", Any), one_of("how", Animations)]), "Keeps a sprite lively where it is: float, sway, pulse, hop, spin, wiggle or still. Calm mode makes each gentler.";
        FlipSprite = command([any("name", Any)]), "Makes a sprite face the other way.";
        BringToFront = command([any("name", Any)]), "Puts a sprite in front of Max and the child. Other sprites are behind them, each over those shown before it.";
        AttachSprite = command([any("name", Any), one_of("part", Parts), optional(any("x", Number)), optional(any("y", Number))]), "The child's figure carries the sprite, so far from that part, until MoveSprite takes it away.";
        HideSprite = command([optional(any("name", Any)), optional(any("after_seconds", Number))]), "Fades a sprite out, now or later. Without a name, all of them.";
        SpriteIsShown = function(Truth, [any("name", Any)]), "There is a sprite of this name.";
        SpriteX = function(Number, [any("name", Any)]), "Where a sprite's middle is, as BodyX counts. Null if there is no such sprite.";
        SpriteY = function(Number, [any("name", Any)]), "The same, as BodyY counts.";
        SpriteArrived = Word { ty: Any, ..event(None) }, "The name of a sprite that has just got to where MoveSprite sent it.";
    }
    "Targets" {
        MakeTarget = command([any("name", Any), one_of("touched_by", Touchers)]), "The sprite waits for one touch: by a \"hand\", \"left-hand\", \"right-hand\", \"foot\" or \"head\", by any part of the \"body\", or by a sprite that is \"carried\". With an arm to work, \"hand\" means that arm's. Simulated children go for the oldest target.";
        SpriteTouched = Word { ty: Any, ..event(None) }, "The name of a target that has just been touched. It has already bounced and sparkled. A trial of your own logs the side and the reach.";
        TouchedWith = text_of(Parts), "The part that made the last touch, such as left-hand.";
    }
    "Shapes" {
        MakeShape = command([any("difficulty", Number)]), "Makes up a shape for the whole body, from 0 (easy) to 1, and Max takes it. It suits the child's profile, and is unlike the session's other shapes.";
        CutShape = command([any("name", Any)]), "Cuts that shape out of a sprite. The hole fits the child's figure when the sprite is 150 cm high, at 0, 75.";
        ShapeFit = value(Number), "From 0 to 1, how well the child is making the shape. 0.5 is just good enough. In a trial of your own, the limb to move glows as ShowHints says.";
    }
    "Groups" {
        ForPlayers = command([any("least", Number), any("most", Number)]), "Declares how many can play this game, from 1 to 4, in plain numbers. Write it once, in any state. Without it, the game is for one child.";
        PlayerCount = value(Number), "How many players there are, whether or not they are in view. They are numbered from 1, from the screen's left.";
        ThisPlayer = value(Number), "The number of the player whom the words mean. It is 0 where they mean a whole group, and always 1 with one player.";
        PlayerColour = value(Text), "That player's colour: blue, orange, green or purple. Empty text for a whole group. PaintWith takes it.";
        IsPartner = value(Truth), "That player is an adult who plays and is not recorded.";
        Turn = value(Number), "The number of the player whose turn it is, or 0 on everyone's turn. A session begins with everyone's turn.";
        GiveTurn = command([any("player", Number)]), "Makes it that player's turn, or with 0, everyone's. The words then mean that player, and the others wait. A new turn closes any open trial.";
        NextTurn = command([]), "Gives the turn to the next player who is in view, going round after the last. After everyone's turn, it goes on from whoever had the last turn, or begins with the first.";
        EveryonesTurn = command([]), "Makes it everyone's turn again.";
        WentOutOfTurn = Word { ty: Number, ..event(None) }, "The number of a waiting player who has just done what was asked of another. It comes once in a turn for each, and is never a miss.";
        Everyone = among(Among::All, Truth, [any("condition", Any)]), "The condition is true of each player who is in view. It is false with nobody there.";
        Anyone = among(Among::Any, Truth, [any("condition", Any)]), "It is true of at least one of them.";
        HowMany = among(Among::Count, Number, [any("condition", Any)]), "The number of them of whom it is true.";
        OfPlayer = among(Among::Chosen, Any, [any("player", Number), any("value", Any)]), "The value for that player, in view or not, as in OfPlayer(2, ChildName). Null if there is no such player.";
        Remember = command([any("label", Text), any("value", Any)]), "Keeps a value for the player whom the words mean, or on everyone's turn for each, until the next session starts.";
        Recall = function(Any, [any("label", Text)]), "That value, or 0 if none has been kept. On everyone's turn, it is null unless all who are in view have the same.";
        AreTouching = function(Truth, pair()), "A hand of one player is at the other's hand or body, in the real room. Without the other, any other player will do. False with one player.";
        AreMatching = function(Truth, pair()), "They are making the same shape, mirrored or not, with the limbs that both can use. Two who only stand at rest do not match. Without the other, any other player will do.";
        MakeTargetFor = command([any("player", Number), any("name", Any), one_of("touched_by", Touchers)]), "As MakeTarget, but only that player can touch it. With 0, anyone can. MakeTarget itself makes a target for the player whom the words mean.";
        TouchedBy = value(Number), "The number of the player who made the last touch, or null before any.";
        StageX = value(Number), "Where that player's figure has its place, as sprites count x. BodyX counts from there, so a hand is at StageX + BodyX(\"left-hand\"). It is 0 with one player, and for a whole group.";
    }
    "Worlds" {
        StartWorld = command([]), "Puts the game's world on the screen, as it is at its start. A named thing's attributes can then be read and set, as in manager.flow = 2.";
        StopWorld = command([]), "Takes it away. So does the session's end.";
        WorldEvent = event(Some(Events)), "What a thing has just reported, a message that the player has had, or \"chosen\" when the child has chosen a thing.";
        WorldValue = value(Any), "What came with the last WorldEvent. For \"chosen\", the thing.";
        AnyThing = function(Number, matching()), "A thing of that family by chance, of those whose attribute has that value, or is true; null if there is none.";
        CountThings = function(Number, matching()), "How many of them there are.";
        ValueOf = function(Any, [any("thing", Number), one_of("attribute", Attributes)]), "A thing's attribute, or its x, y or family; null once it has gone.";
        Tell = command([any("thing", Number), one_of("message", Events), optional(any("value", Any))]), "Sends a thing a message.";
        Choose = command([any("thing", Number)]), "Chooses a thing for the child, as when Max does it for them.";
        GlowingThing = value(Number), "The thing that has the golden ring, or null.";
        ShowToy = command([optional(one_of("family", Families))]), "Shows that family's look on a card above Max, or without one, takes the card down.";
        ShowThing = command([any("thing", Number)]), "Shows one thing on that card, as it looks from moment to moment. Null takes the card down.";
    }
    "Tasks" {
        StartTask = command([optional(one_of("mode", Modes))]), "Starts the game's task afresh, in its own world: as a \"demonstration\", \"practice\" or \"assessment\", or else as the therapist has chosen. Its steps are logged for you, and what Max should say comes as WorldEvents.";
        TaskTitle = value(Text), "The task's name.";
        TaskMusic = value(Text), "The sound that the task names as its Music, or null.";
        TaskReward = value(Text), "The picture that the task names as its Reward, or null.";
        TaskOutcome = value(Text), "Null until the task ends; then finished, out-of-time, or spoiled if it can no longer be done.";
        TaskScore = value(Number), "From 0 to 100, by the task's formula; null before its first step is done.";
        HelpLevel = value(Number), "The help that each step begins with: 0 none, 1 instructions, 2 hints, 3 wrong actions refused, 4 Max does it.";
        SetHelp = command([any("level", Number)]), "Sets that, from 0 to 3, for the rest of a practice.";
        SetWait = command([any("seconds", Number)]), "How long Max waits for the child from now on in a practice, at every level of help. The task's Slow still multiplies it.";
        StepState = value(Text), "How far the nearest step has got: wrong emitter, inaccessible emitter, accessible emitter, inaccessible receiver or accessible receiver.";
    }
    "Plans" {
        HasPlan = value(Truth), "The therapist has given this session a plan. A list of postures that names none then follows it.";
        StartPlan = command([]), "Starts the plan's clock, after StartWorld if its beats are a world's. With no plan given, one is made for middling goals.";
        PlannedState = event(None), "The state that a beat has just named. Go there with NextState = PlannedState.";
        PlannedAmount = value(Number), "The amount of the plan's latest event.";
        PlanProgress = value(Number), "From 0 to 1, how much of the plan's time has passed with the child there.";
        PlanDidFinish = value(Truth), "All of it has.";
    }
    "Words and chance" {
        DescriptionOf = function(Text, [one_of("posture", Poses)]), "What Max says about himself in a posture: \"My arms are up high.\"";
        CommandFor = function(Text, [one_of("posture", Poses)]), "What Max tells the child to do: \"Put your arms up high!\"";
        GetRandomExclamation = function(Text, []), "A word of praise, never the same twice running. Empty text for a child who is not to be praised.";
        Random = function(Number, [any("lowest", Number), any("highest", Number)]), "A whole number between the two, both included.";
    }
    "Numbers" {
        Round = function(Number, [any("number", Number)]), "The nearest whole number.";
        Smaller = function(Number, [any("one", Number), any("other", Number)]), "The smaller of two numbers.";
        Larger = function(Number, [any("one", Number), any("other", Number)]), "The larger of two numbers.";
        Sine = function(Number, [any("degrees", Number)]), "How far up a point at that angle is, on a circle of radius 1. 0 degrees is to the right, and 90 is straight up.";
        Cosine = function(Number, [any("degrees", Number)]), "How far to the right it is.";
    }
}

fn word(kind: Kind, ty: Type, params: Vec<Param>, domain: Option<Domain>) -> Word {
    let domain = domain.map(Domain::name);
    Word {
        params,
        domain,
        ..Word::new("", kind, ty)
    }
}

fn value(ty: Type) -> Word {
    word(Kind::Value, ty, Vec::new(), None)
}

fn text_of(domain: Domain) -> Word {
    word(Kind::Value, Text, Vec::new(), Some(domain))
}

fn event(domain: Option<Domain>) -> Word {
    word(Kind::Event, Text, Vec::new(), domain)
}

fn function<const N: usize>(ty: Type, params: [Param; N]) -> Word {
    word(Kind::Function, ty, params.into(), None)
}

fn among<const N: usize>(among: Among, ty: Type, params: [Param; N]) -> Word {
    Word {
        among: Some(among),
        ..function(ty, params)
    }
}

fn command<const N: usize>(params: [Param; N]) -> Word {
    word(Kind::Command, Any, params.into(), None)
}

fn any(name: &str, ty: Type) -> Param {
    Param {
        name: name.into(),
        ty,
        arity: Arity::One,
        domain: None,
    }
}

fn one_of(name: &str, domain: Domain) -> Param {
    Param {
        domain: Some(domain.name()),
        ..any(name, Text)
    }
}

fn optional(param: Param) -> Param {
    Param {
        arity: Arity::Optional,
        ..param
    }
}

fn matching() -> [Param; 3] {
    [
        one_of("family", Families),
        optional(one_of("attribute", Attributes)),
        optional(any("value", Any)),
    ]
}

fn pair() -> [Param; 2] {
    [any("one", Number), optional(any("other", Number))]
}

fn many(param: Param) -> Param {
    Param {
        arity: Arity::Many,
        ..param
    }
}
