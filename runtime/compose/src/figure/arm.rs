//! Fitting an arm to the body as it is drawn, whose head and trunk are larger than the figure's.

use body::{Joint, Side};
use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};

use super::Character;
use crate::animation::smoothstep;

/// The distance from the wrist to the tip of the first finger as it is drawn, in palm lengths.
const FINGERTIP_REACH: f32 = 1.62;

/// An arm as it is drawn.
pub struct Arm {
    pub shoulder: Vec3,
    pub elbow: Vec3,
    pub wrist: Vec3,
    /// The direction from the wrist toward the fingers.
    pub along: Vec3,
    /// The way that the palm faces.
    pub palm: Vec3,
    /// How relaxed the fingers are, from 0 (spread) to 1 (resting).
    pub relaxed: f32,
    /// How far the hand points, from 0 to 1. At 1, all but the first finger are folded.
    pub pointing: f32,
}

/// How nearly the figure's hand touches each place, from 0 to 1.
struct Touch {
    head: f32,
    crown: f32,
    nose: f32,
    waist: f32,
}

impl Character<'_> {
    /// The figure's arm, moved just enough that the hand rests on what it touches and does not sink
    /// in.
    pub(super) fn posed_arm(&self, side: Side, head: Affine3A) -> Arm {
        let figure = self.figure;
        let touch = self.touch(side);
        let [shoulder, elbow, wrist, knuckles] =
            [Joint::Shoulder, Joint::Elbow, Joint::Wrist, Joint::Hand]
                .map(|joint| figure.at(joint(side)));
        let along = (knuckles - wrist).normalize_or(Vec3::NEG_Y);
        let shoulder = shoulder + Vec3::Y * 0.002 * self.breath;
        let mut arm = Arm {
            shoulder,
            elbow,
            wrist,
            along,
            palm: Vec3::Z,
            relaxed: 0.0,
            pointing: touch.nose,
        };
        arm.move_hand(self.hand_on_crown(side, head, along), touch.crown);
        arm.move_hand(self.hand_on_nose(side, head), touch.nose);
        arm.move_hand(self.hand_on_waist(side), touch.waist);

        // Elbows stick out, so that a raised arm goes round the ear and a bent one shows from the
        // front.
        let radius = head.x_axis.length();
        let out = self.beside(side, Vec3::X);
        let elbow_height = (elbow - shoulder).dot(figure.trunk * Vec3::Y);
        let raised = smoothstep(0.2, 0.7, elbow_height / figure.build.upper_arm);
        let lacking =
            radius * 1.2 + self.look.arm[1] - (arm.elbow - Vec3::from(head.translation)).dot(out);
        let round_ear = out * lacking.clamp(0.0, radius * 0.4) * raised;
        arm.elbow += round_ear
            + (out * 0.16 * touch.crown + (out * 0.2 - Vec3::Y * 0.15) * touch.nose) * radius;
        arm.wrist += round_ear * (1.0 - touch.head);

        // With no roll the palm faces the viewer, or the floor as the arm points forward.
        let open = (Vec3::Z - Vec3::Y * arm.along.z * 1.5)
            .reject_from(arm.along)
            .normalize_or(Vec3::Z);
        let hanging = smoothstep(0.25, 0.8, -arm.along.y).max(touch.waist);
        let roll = (2.5 * hanging)
            .lerp(2.9, touch.waist)
            .lerp(-2.45, touch.crown)
            .lerp(-3.0, touch.nose);
        arm.palm = Quat::from_axis_angle(arm.along, roll * side.sign()) * open;
        arm.relaxed = hanging.max(touch.crown * 0.8);
        arm
    }

    fn touch(&self, side: Side) -> Touch {
        let figure = self.figure;
        let build = &self.figure.build;
        let knuckles = figure.at(Joint::Hand(side));
        let near = |place: Vec3, [within, beyond]: [f32; 2], unit: f32| {
            1.0 - smoothstep(within, beyond, knuckles.distance(place) / unit)
        };
        let head = near(figure.at(Joint::Head), [1.45, 1.95], build.head);
        Touch {
            head,
            crown: head * smoothstep(0.25, 0.6, self.toward_hand(side).dot(figure.head * Vec3::Y)),
            nose: near(figure.at(Joint::Nose), [0.6, 1.0], build.head),
            waist: near(
                self.waist() + self.beside(side, Vec3::X * build.waist),
                [0.6, 1.1],
                build.waist,
            ),
        }
    }

    /// The wrist's place and the hand's direction for touching the top of the head. The hand lies
    /// along the hair and a little forward, where it can be seen.
    fn hand_on_crown(&self, side: Side, head: Affine3A, along: Vec3) -> [Vec3; 2] {
        let rest =
            (self.toward_hand(side) + vec3(side.sign() * 0.12, 0.0, 0.42)).normalize_or(Vec3::Y);
        let along = (along - Vec3::X * side.sign())
            .reject_from(rest)
            .normalize_or(along);
        let height = head.x_axis.length() * self.look.crown + self.palm_length() * 0.25;
        [
            Vec3::from(head.translation) + rest * height - along * self.palm_length() * 0.9,
            along,
        ]
    }

    /// The wrist's place and the hand's direction for touching the nose. One finger comes from the
    /// side, which leaves the eyes and the mouth in view.
    fn hand_on_nose(&self, side: Side, head: Affine3A) -> [Vec3; 2] {
        let along = vec3(-side.sign() * 0.92, 0.3, -0.22).normalize();
        let tip = head.transform_point3(vec3(side.sign() * 0.07, -0.27, 1.14));
        [tip - along * self.palm_length() * FINGERTIP_REACH, along]
    }

    /// The wrist's place and the hand's direction for resting on the waist. The fingers wrap round
    /// toward the front of the hip.
    fn hand_on_waist(&self, side: Side) -> [Vec3; 2] {
        let wrist = vec3(1.34, 0.2, 0.36) * self.figure.build.waist * self.look.trunk[0];
        [
            self.waist() + self.beside(side, wrist),
            self.beside(side, vec3(-0.62, -0.62, 0.48)),
        ]
    }

    fn toward_hand(&self, side: Side) -> Vec3 {
        (self.figure.at(Joint::Hand(side)) - self.figure.at(Joint::Head)).normalize_or(Vec3::Y)
    }

    fn waist(&self) -> Vec3 {
        self.figure
            .at(Joint::Pelvis)
            .lerp(self.figure.at(Joint::Neck), 0.2)
    }

    /// Converts an offset that is given as out, up and forward from the trunk to the figure's axes.
    fn beside(&self, side: Side, offset: Vec3) -> Vec3 {
        self.figure.trunk * offset.with_x(offset.x * side.sign())
    }

    pub(super) fn palm_length(&self) -> f32 {
        self.figure.build.hand * self.look.hand
    }
}

impl Arm {
    /// Moves the hand `amount` of the way to this place and direction. The elbow follows half as
    /// far.
    fn move_hand(&mut self, [wrist, along]: [Vec3; 2], amount: f32) {
        let shift = (wrist - self.wrist) * amount;
        self.wrist += shift;
        self.elbow += shift / 2.0;
        self.along = self.along.lerp(along, amount).normalize_or(along);
    }
}
