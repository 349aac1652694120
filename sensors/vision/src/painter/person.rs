//! A dressed body, built of solids round a figure's joints.

use body::{Figure, Joint, Side};
use glam::{Affine3A, Mat3, Quat, Vec3};

use super::{
    Look, colour,
    solid::{Solid, Surface},
};

/// Adds the solids of one person.
pub fn add_solids(
    figure: &Figure,
    camera_from_figure: Affine3A,
    look: &Look,
    solids: &mut Vec<Solid>,
) {
    let mut builder = BodyBuilder {
        figure,
        camera_from_figure,
        look,
        solids,
    };
    builder.head();
    builder.trunk();
    for side in Side::BOTH {
        builder.arm(side);
        builder.hand(side);
        builder.leg(side);
        if look.seated {
            builder.chair(side);
        }
    }
}

struct BodyBuilder<'a> {
    figure: &'a Figure,
    camera_from_figure: Affine3A,
    look: &'a Look,
    solids: &'a mut Vec<Solid>,
}

impl BodyBuilder<'_> {
    fn head(&mut self) {
        let figure = self.figure;
        let skin = plain(self.look.skin);
        let radius = figure.build.head;
        let at = |x: f32, y: f32, z: f32| {
            figure.at(Joint::Head) + figure.head * Vec3::new(x, y, z) * radius
        };
        let oval = |half: [f32; 3]| Vec3::from(half) * radius;
        self.oval(
            at(0.0, -0.04, 0.04),
            oval([0.82, 1.06, 0.92]),
            figure.head,
            Surface::Head(*self.look),
        );
        self.oval(
            at(0.0, 0.3, -0.14),
            oval([0.89, 0.8, 0.92]),
            figure.head,
            plain(self.look.hair),
        );
        self.limb(
            [at(0.0, 0.05, 0.88), at(0.0, -0.19, 0.97)],
            [0.07, 0.13].map(|r| r * radius),
            skin,
        );
        for side in Side::BOTH {
            self.oval(
                at(0.83 * side.sign(), -0.08, 0.0),
                oval([0.12, 0.24, 0.15]),
                figure.head,
                skin,
            );
        }
        let shaded = Surface::Plain(colour(self.look.skin) * 0.86);
        self.limb(
            [figure.at(Joint::Neck), at(0.0, -0.5, -0.1)],
            [0.46, 0.42].map(|r| r * radius),
            shaded,
        );
    }

    fn trunk(&mut self) {
        let figure = self.figure;
        let build = self.figure.build;
        let shirt = plain(self.look.shirt);
        let across = figure.trunk * Vec3::X;
        let up = |share: f32| figure.at(Joint::Pelvis).lerp(figure.at(Joint::Neck), share);
        let chest = (build.shoulders * 0.45).max(build.waist);
        let clothes = Surface::Banded(colour(self.look.trousers), 0.04, colour(self.look.shirt));
        self.flattened(
            [up(0.12), up(0.8)],
            [build.waist * 1.02, chest],
            across,
            [0.72, 0.72],
            clothes,
        );
        let yoke = build.waist * 0.4;
        for side in Side::BOTH {
            let shoulder = figure.at(Joint::Shoulder(side));
            self.limb(
                [up(1.0), shoulder.lerp(up(0.9), 0.08)],
                [yoke * 1.05, yoke],
                shirt,
            );
        }
    }

    fn arm(&mut self, side: Side) {
        let [shoulder, elbow, wrist] =
            [Joint::Shoulder, Joint::Elbow, Joint::Wrist].map(|j| self.figure.at(j(side)));
        let girth = self.figure.build.waist;
        let skin = plain(self.look.skin);
        let sleeve = Surface::Banded(colour(self.look.shirt) * 0.95, 0.55, colour(self.look.skin));
        self.limb([shoulder, elbow], [0.41 * girth, 0.29 * girth], sleeve);
        self.limb([elbow, wrist], [0.3 * girth, 0.195 * girth], skin);
    }

    /// An open hand, its palm as nearly to the front as its direction allows.
    fn hand(&mut self, side: Side) {
        let wrist = self.figure.at(Joint::Wrist(side));
        let knuckles = self.figure.at(Joint::Hand(side));
        let length = self.figure.build.hand;
        let skin = plain(self.look.skin);
        let along = (knuckles - wrist).normalize_or(Vec3::NEG_Y);
        let thumbward =
            ((self.figure.trunk * Vec3::Z).cross(along) * side.sign()).normalize_or(Vec3::X);
        let at =
            |forward: f32, sideways: f32| wrist + (along * forward + thumbward * sideways) * length;
        self.flattened(
            [at(0.2, 0.0), at(0.72, 0.0)],
            [0.33 * length, 0.43 * length],
            thumbward,
            [0.8, 0.5],
            skin,
        );
        for (sideways, tip) in [(0.3, 1.62), (0.1, 1.72), (-0.1, 1.65), (-0.3, 1.48)] {
            self.limb(
                [at(0.9, sideways), at(tip, sideways * 1.4)],
                [0.11 * length, 0.09 * length],
                skin,
            );
        }
        self.limb(
            [at(0.3, 0.22), at(0.9, 0.72)],
            [0.16 * length, 0.1 * length],
            skin,
        );
    }

    fn leg(&mut self, side: Side) {
        let [hip, knee, ankle, toes] =
            [Joint::Hip, Joint::Knee, Joint::Ankle, Joint::Foot].map(|j| self.figure.at(j(side)));
        let girth = self.figure.build.waist;
        let height = self.figure.build.ankle;
        self.limb(
            [hip, knee],
            [0.58 * girth, 0.44 * girth],
            plain(self.look.trousers),
        );
        let shin = Surface::Banded(colour(self.look.trousers), 0.15, colour(self.look.skin));
        self.limb([knee, ankle], [0.42 * girth, 0.25 * girth], shin);
        let heel = ankle - Vec3::Y * height * 0.35;
        self.limb(
            [heel, heel.lerp(toes, 0.9)],
            [0.65 * height, 0.52 * height],
            plain(self.look.shoes),
        );
    }

    /// One half of a wheelchair.
    fn chair(&mut self, side: Side) {
        let build = self.figure.build;
        let hip = self.figure.at(Joint::Hip(side));
        let out = Vec3::X * side.sign() * build.waist;
        let frame = plain([48, 50, 58]);
        let seat = hip - Vec3::Y * build.waist * 0.8;
        let back = Vec3::NEG_Z * build.waist * 1.3;
        self.limb(
            [seat + back, seat + Vec3::Z * build.thigh * 0.6],
            [build.waist * 0.5; 2],
            frame,
        );
        self.limb(
            [
                seat + back + out * 0.2,
                hip + back + out * 0.2 + Vec3::Y * build.trunk * 0.7,
            ],
            [build.waist * 0.6; 2],
            frame,
        );
        let wheel = Vec3::new(0.02, hip.y * 0.56, hip.y * 0.56);
        self.oval(
            (hip + out * 1.5).with_y(wheel.y),
            wheel,
            Quat::IDENTITY,
            plain([96, 100, 110]),
        );
    }

    fn limb(&mut self, ends: [Vec3; 2], radii: [f32; 2], surface: Surface) {
        let across = (ends[1] - ends[0])
            .normalize_or(Vec3::Y)
            .any_orthonormal_vector();
        self.flattened(ends, radii, across, [1.0, 1.0], surface);
    }

    /// Adds a limb that has its full radii only in the direction `across`. `squash` scales the
    /// roundness of its ends, and its thickness.
    fn flattened(
        &mut self,
        ends: [Vec3; 2],
        radii: [f32; 2],
        across: Vec3,
        squash: [f32; 2],
        surface: Surface,
    ) {
        let (along, length) = (ends[1] - ends[0]).normalize_and_length();
        let axes = Mat3::from_cols(across, along * squash[0], across.cross(along) * squash[1]);
        let figure_from_solid = Affine3A::from_mat3_translation(axes, ends[0]);
        self.solids.push(Solid::new(
            self.camera_from_figure * figure_from_solid,
            length / squash[0],
            radii,
            surface,
        ));
    }

    fn oval(&mut self, centre: Vec3, half: Vec3, turn: Quat, surface: Surface) {
        let figure_from_solid = Affine3A::from_scale_rotation_translation(half, turn, centre);
        self.solids.push(Solid::new(
            self.camera_from_figure * figure_from_solid,
            0.0,
            [1.0; 2],
            surface,
        ));
    }
}

fn plain(rgb: [u8; 3]) -> Surface {
    Surface::Plain(colour(rgb))
}
