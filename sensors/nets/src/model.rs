//! The table of models. A new model needs a variant, a `Spec`, and a place in `Model::ALL` or
//! `Model::VOICES`.

use std::fmt;

/// A file that the [`Store`](crate::Store) can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Model {
    /// BlazePose's person detector.
    PoseDetector,
    /// BlazePose's landmark network.
    PoseFull,
    /// A smaller landmark network, which takes half the time to run.
    PoseLite,
    /// Max's Piper voice.
    Voice,
    /// The voice's phoneme table and settings, as JSON.
    VoiceConfig,
    /// Silero, which tells speech from other sound.
    VoiceDetector,
    /// Whisper base, as safetensors.
    Whisper,
    /// Whisper tiny, which older releases fetched. It serves until Whisper base has been fetched.
    WhisperTiny,
    /// Whisper's tokens, as JSON.
    WhisperTokens,
    /// Kokoro, which speaks Spanish and French.
    Kokoro,
    /// Kokoro's phoneme table, as JSON.
    KokoroPhonemes,
    /// The styles that give Kokoro a Spanish speaker's voice.
    SpanishStyles,
    /// The same for French.
    FrenchStyles,
}

impl Model {
    /// The models that every machine has, in the order of fetching.
    pub const ALL: [Model; 8] = [
        Self::PoseDetector,
        Self::PoseFull,
        Self::PoseLite,
        Self::Voice,
        Self::VoiceConfig,
        Self::VoiceDetector,
        Self::Whisper,
        Self::WhisperTokens,
    ];

    /// The models of each language's own voice, by the language's code. They are large, so they are
    /// fetched only when they are asked for.
    pub const VOICES: [(&str, [Model; 3]); 2] = [
        (
            "es",
            [Self::SpanishStyles, Self::KokoroPhonemes, Self::Kokoro],
        ),
        (
            "fr",
            [Self::FrenchStyles, Self::KokoroPhonemes, Self::Kokoro],
        ),
    ];

    /// The entry in [`VOICES`](Self::VOICES) for a language such as `es` or `es-419`.
    pub fn voice_of(language: &str) -> Option<[Model; 3]> {
        let code = language.split('-').next()?;
        let (_, models) = Self::VOICES.into_iter().find(|voice| voice.0 == code)?;
        Some(models)
    }

    /// Whether a fetch succeeds without this model.
    pub fn is_optional(self) -> bool {
        self.spec().optional
    }

    pub(crate) fn spec(self) -> &'static Spec {
        match self {
            Self::PoseDetector => &Spec {
                title: "pose detector",
                names: &["pose_detection.tflite", "pose_solution_packed_assets.data"],
                // The npm package and the wheel hold one network in different bytes.
                pins: &[
                    (
                        2_962_288,
                        "a63c614bef30d35947f13be361820b1e4e3bec9cfeebf4d11216a18373108e85",
                    ),
                    (
                        2_959_046,
                        "9ba9dd3d42efaaba86b4ff0122b06f29c4122e756b329d89dca1e297fd8f866c",
                    ),
                ],
                origin: Origin::Packages(&[POSE_NPM, POSE_WHEEL]),
                conversion: Some(Conversion {
                    name: "pose_detection.onnx",
                    outputs: &[0, 1],
                }),
                optional: false,
            },
            Self::PoseFull => &Spec {
                title: "full pose model",
                names: &["pose_landmark_full.tflite"],
                pins: &[(
                    6_440_512,
                    "e9a5c5cb17f736fafd4c2ec1da3b3d331d6edbe8a0d32395855aeb2cdfd64b9f",
                )],
                origin: Origin::Packages(&[POSE_NPM, POSE_WHEEL]),
                conversion: Some(Conversion {
                    name: "pose_landmark_full.onnx",
                    outputs: WITHOUT_MASK,
                }),
                optional: false,
            },
            Self::PoseLite => &Spec {
                title: "lite pose model",
                names: &["pose_landmark_lite.tflite"],
                pins: &[(
                    2_819_824,
                    "f17bfbecadb61c3be1baa8b8d851cc6619c870a87167b32848ad20db306b9d61",
                )],
                origin: Origin::Packages(&[POSE_NPM]),
                conversion: Some(Conversion {
                    name: "pose_landmark_lite.onnx",
                    outputs: WITHOUT_MASK,
                }),
                optional: true,
            },
            Self::Voice => &Spec {
                title: "voice",
                names: &["en_US-john-medium.onnx"],
                pins: &[(
                    63_531_379,
                    "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
                )],
                origin: VOICE_ORIGIN,
                conversion: None,
                optional: false,
            },
            Self::VoiceConfig => &Spec {
                title: "voice's settings file",
                names: &["en_US-john-medium.onnx.json"],
                pins: &[(
                    4_965,
                    "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
                )],
                origin: VOICE_ORIGIN,
                conversion: None,
                optional: false,
            },
            Self::VoiceDetector => &Spec {
                title: "speech detector",
                names: &["silero_vad_16k_op15.onnx"],
                pins: &[(
                    1_250_932,
                    "59892301a48e373121ff29ef512598b4e5ff7ebba1a461e05d490fb3c21b354b",
                )],
                origin: Origin::Packages(&[Package::Wheel("silero-vad==6.3")]),
                conversion: None,
                optional: false,
            },
            Self::Whisper => &Spec {
                title: "hearing model",
                names: &["whisper-base.safetensors", "model.safetensors"],
                pins: &[(
                    290_403_936,
                    "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
                )],
                origin: WHISPER_ORIGIN,
                conversion: None,
                optional: false,
            },
            Self::WhisperTiny => &Spec {
                title: "small hearing model",
                names: &["model.safetensors"],
                pins: &[(
                    151_061_672,
                    "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
                )],
                origin: Origin::Hub {
                    repository: "openai/whisper-tiny",
                    folder: "",
                },
                conversion: None,
                optional: true,
            },
            Self::WhisperTokens => &Spec {
                title: "hearing model's tokens file",
                names: &["tokenizer.json"],
                pins: &[(
                    2_480_466,
                    "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
                )],
                origin: WHISPER_ORIGIN,
                conversion: None,
                optional: false,
            },
            Self::Kokoro => &Spec {
                title: "Spanish and French voice model",
                names: &["kokoro-82m-v1.0.onnx", "model.onnx"],
                pins: &[(
                    325_532_232,
                    "8fbea51ea711f2af382e88c833d9e288c6dc82ce5e98421ea61c058ce21a34cb",
                )],
                origin: Origin::Hub {
                    repository: KOKORO_REPOSITORY,
                    folder: "onnx",
                },
                conversion: None,
                optional: false,
            },
            Self::KokoroPhonemes => &Spec {
                title: "Spanish and French phonemes file",
                names: &["kokoro-tokenizer.json", "tokenizer.json"],
                pins: &[(
                    3_497,
                    "77a02c8e164413299b4b4c403b14f8e0e1c1b727db4d46a09d6327b861060a34",
                )],
                origin: Origin::Hub {
                    repository: KOKORO_REPOSITORY,
                    folder: "",
                },
                conversion: None,
                optional: false,
            },
            Self::SpanishStyles => &Spec {
                title: "Spanish voice",
                names: &["em_alex.bin"],
                pins: &[(
                    522_240,
                    "27809e9eafdcbcfff90a3016c697568676531de2a2c39cee29c96c7bd6b83e95",
                )],
                origin: Origin::Packages(&[KOKORO_NPM]),
                conversion: None,
                optional: false,
            },
            Self::FrenchStyles => &Spec {
                title: "French voice",
                names: &["ff_siwis.bin"],
                pins: &[(
                    522_240,
                    "a35f5675ad08948e326ae75fd0ea16ba5d0042e4f76b5f3d1df77d0a48c54861",
                )],
                origin: Origin::Packages(&[KOKORO_NPM]),
                conversion: None,
                optional: false,
            },
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spec().title)
    }
}

const POSE_NPM: Package = Package::Npm("@mediapipe/pose@0.5.1675469404");
/// The last release whose wheels hold the models.
const POSE_WHEEL: Package = Package::Wheel("mediapipe==0.10.14");
const VOICE_ORIGIN: Origin = Origin::Hub {
    repository: "rhasspy/piper-voices",
    folder: "en/en_US/john/medium",
};
const WHISPER_ORIGIN: Origin = Origin::Hub {
    repository: "openai/whisper-base",
    folder: "",
};
const KOKORO_REPOSITORY: &str = "onnx-community/Kokoro-82M-v1.0-ONNX";
const KOKORO_NPM: Package = Package::Npm("kokoro-js@1.2.1");
/// The outputs of a landmark network that are kept. Output 2 is a segmentation mask, which nothing
/// reads and which is slow to compute.
const WITHOUT_MASK: &[usize] = &[0, 1, 3, 4];

/// Where a model's file comes from, how it is recognised, and what is made of it.
pub(crate) struct Spec {
    /// The model's name in messages.
    pub title: &'static str,
    /// What the file is called. The store uses the first name, and a hub the last.
    pub names: &'static [&'static str],
    /// The length and SHA-256 of each accepted version.
    pub pins: &'static [(u64, &'static str)],
    pub origin: Origin,
    pub conversion: Option<Conversion>,
    pub optional: bool,
}

pub(crate) enum Origin {
    /// Packages that hold the file, in order of preference.
    Packages(&'static [Package]),
    /// A folder of a Hugging Face repository.
    Hub {
        repository: &'static str,
        folder: &'static str,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Package {
    Npm(&'static str),
    Wheel(&'static str),
}

/// The ONNX file made from a TFLite original.
pub(crate) struct Conversion {
    pub name: &'static str,
    /// The original's outputs that are kept.
    pub outputs: &'static [usize],
}
