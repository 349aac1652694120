//! Turning a posed [`Figure`] into a character: parts hung on its joints, and a face.

mod arm;
mod expression;
mod face;
mod hand;
mod look;
mod part;
mod placement;

use body::{Figure, Joint, Limb, Side};
use glam::{Affine3A, Quat, Vec3, vec3};

use self::look::Piece;
pub use self::{
    expression::Expression,
    face::Face,
    look::{Features, Look, Looks, Paint},
    part::{Mesh, Models, Part, PartBuilder, Shape},
    placement::{PITCH, Placement, showing_turn},
};

/// One character at one moment.
pub struct Character<'a> {
    pub look: &'a Look,
    pub figure: &'a Figure,
    pub placement: Placement,
    pub expression: Expression,
    /// How full the chest is, from -1 (breathed out) to 1 (breathed in).
    pub breath: f32,
    pub seated: bool,
    /// The limbs that are lit from within.
    pub glowing: &'a [Limb],
}

impl Character<'_> {
    /// Adds the character to `models`.
    pub fn model(&self, models: &mut Models) {
        let head = self.head_frame();
        models
            .faces
            .push(Face::new(&self.look.face, &self.expression));
        let mut builder = PartBuilder::new(
            models,
            self.placement.view_from_figure(),
            head,
            self.look.outline,
        );
        self.head(&mut builder, head);
        self.trunk(&mut builder);
        for side in Side::BOTH {
            self.arm(&mut builder, side, head);
            self.leg(&mut builder, side);
        }
        if self.seated {
            self.stool(&mut builder);
        }
    }

    fn paint(&self, limb: Limb, usual: Paint) -> Paint {
        if self.glowing.contains(&limb) {
            Paint::GLOWING
        } else {
            usual
        }
    }

    fn head(&self, builder: &mut PartBuilder, head: Affine3A) {
        let look = self.look;
        let skull = Shape {
            jowl: look.jowl,
            ..Shape::ball(Vec3::ZERO, look.skull.into())
        };
        builder.add(
            Mesh::Head,
            skull.moved(head),
            Paint {
                glow: 0.3,
                ..look.skin
            },
        );
        for piece in look.pieces.iter().chain(&look.paired_pieces) {
            add_head_piece(builder, head, piece, 1.0);
        }
        for piece in &look.paired_pieces {
            add_head_piece(builder, head, piece, -1.0);
        }
    }

    fn trunk(&self, builder: &mut PartBuilder) {
        let look = self.look;
        let figure = self.figure;
        let pelvis = figure.at(Joint::Pelvis);
        let neck = figure.at(Joint::Neck);
        let up = figure.trunk * Vec3::Y;
        let across = figure.trunk * Vec3::X;
        let swell = 1.0 + vec3(0.0, 0.02, 0.015) * self.breath;
        let radii = (Vec3::from(look.trunk) * figure.build.waist * swell).to_array();
        let hem = pelvis + up * figure.build.trunk * 0.12;
        let top = neck - up * radii[2] * (0.34 - 0.02 * self.breath);
        let hem_dome = if look.clothes.is_some() { 0.2 } else { 0.95 };
        let domes = [hem_dome, 0.68];
        let chest = Shape {
            across,
            flat: 0.76,
            domes,
            ..Shape::bent([hem, hem.midpoint(top), top], radii, 1.0)
        };
        let shirt = match &look.clothes {
            Some(clothes) => clothes.shirt,
            None => look.limbs,
        };
        let chest = builder.add(Mesh::Chest, chest, self.paint(Limb::Trunk, shirt));
        chest.emblem = look.emblem.packed();
        builder.add(
            Mesh::Tube,
            Shape::straight(neck, figure.at(Joint::Head), [look.neck; 2]),
            look.limbs,
        );
        let Some(clothes) = &look.clothes else { return };
        let collar = Shape::straight(
            neck + up * 0.03,
            neck + up * 0.042,
            [look.neck * 1.7, look.neck * 1.5],
        );
        builder.add(
            Mesh::Tube,
            Shape {
                domes: [0.4, 0.2],
                across,
                ..collar
            },
            clothes.trim,
        );
        let seat = Shape::ball(Vec3::ZERO, vec3(0.95, 0.66, 0.66) * radii[0]);
        let turn = Quat::IDENTITY.slerp(figure.trunk, 0.5);
        builder.add(
            Mesh::Ball,
            seat.moved(Affine3A::from_rotation_translation(
                turn,
                pelvis + up * 0.018,
            )),
            clothes.shorts,
        );
    }

    fn arm(&self, builder: &mut PartBuilder, side: Side, head: Affine3A) {
        let look = self.look;
        let limb = Limb::arm(side);
        let arm = self.posed_arm(side, head);
        let arm::Arm {
            shoulder,
            elbow,
            wrist,
            ..
        } = arm;
        let bare = Shape::bent([shoulder.lerp(elbow, 0.4), elbow, wrist], look.arm, 0.34);
        builder.add(Mesh::Limb, bare, self.paint(limb, look.limbs));
        hand::model(
            builder,
            &arm,
            side,
            self.palm_length(),
            self.paint(limb, look.hands),
        );
        // The shoulder is a bend that starts inside the chest, so the two join in one line at any
        // angle.
        let chest = self
            .figure
            .at(Joint::Neck)
            .lerp(self.figure.at(Joint::Pelvis), 0.1);
        let cuff = shoulder.lerp(elbow, 0.5);
        let girth = look.arm[0];
        let path = [chest.lerp(shoulder, 0.25), shoulder, cuff];
        let Some(clothes) = &look.clothes else {
            let round = Shape::bent(path, [girth * 1.25, girth * 1.1, girth * 0.95], 0.9);
            builder.add(Mesh::Sleeve, round, self.paint(limb, look.limbs));
            return;
        };
        let sleeve = Shape::bent(path, [girth * 1.3, girth * 1.25, girth * 1.24], 0.9);
        builder.add(
            Mesh::Sleeve,
            Shape {
                domes: [1.0, 0.2],
                ..sleeve
            },
            clothes.shirt,
        );
        let along = (cuff - shoulder).normalize_or_zero();
        builder.add(
            Mesh::Tube,
            Shape::band(cuff, cuff + along * 0.012, girth * 1.3),
            clothes.trim,
        );
        let band = Shape::band(
            wrist.lerp(elbow, 0.17),
            wrist.lerp(elbow, 0.05),
            look.arm[2] * 1.3,
        );
        builder.add(Mesh::Tube, band, clothes.wristbands);
    }

    fn leg(&self, builder: &mut PartBuilder, side: Side) {
        let look = self.look;
        let figure = self.figure;
        let limb = Limb::leg(side);
        let [hip, knee, ankle, toes] = [Joint::Hip, Joint::Knee, Joint::Ankle, Joint::Foot]
            .map(|joint| figure.at(joint(side)));
        let thigh = if look.clothes.is_some() {
            hip.lerp(knee, 0.4)
        } else {
            hip
        };
        let bare = Shape::bent([thigh, knee, ankle], look.leg, 0.34);
        builder.add(Mesh::Limb, bare, self.paint(limb, look.limbs));

        let height = figure.build.ankle;
        let girth = look.foot;
        let forward = (toes - ankle).with_y(0.0).normalize_or(Vec3::Z);
        let floor = ankle - Vec3::Y * height;
        let across = Vec3::Y.cross(forward);
        let foot = |lift: f32, grow: f32, flat: f32| {
            let [heel, toe] = [0.02, 0.68]
                .map(|along| floor + forward * figure.build.foot * along + Vec3::Y * lift);
            Shape {
                across,
                flat,
                ..Shape::straight(heel, toe, [girth * 0.88 * grow, girth * grow])
            }
        };
        let Some(clothes) = &look.clothes else {
            builder.add(
                Mesh::Tube,
                foot(girth * 0.75, 1.0, 0.78),
                self.paint(limb, look.hands),
            );
            return;
        };
        builder.add(Mesh::Tube, foot(girth * 0.78, 1.0, 0.8), clothes.shoes);
        builder.add(Mesh::Tube, foot(girth * 0.3, 1.14, 0.3), clothes.trim);
        builder.add(
            Mesh::Tube,
            Shape::band(ankle, ankle.lerp(knee, 0.27), look.leg[2] * 1.2),
            clothes.trim,
        );
        let shorts = Shape::straight(
            hip - Vec3::X * side.sign() * 0.012,
            hip.lerp(knee, 0.62),
            [look.leg[0] * 1.2, look.leg[0] * 1.17],
        );
        builder.add(
            Mesh::Tube,
            Shape {
                domes: [1.0, 0.18],
                ..shorts
            },
            clothes.shorts,
        );
    }

    fn stool(&self, builder: &mut PartBuilder) {
        let pelvis = self.figure.at(Joint::Pelvis);
        let radius = self.figure.build.waist * 1.3 + 0.04;
        let top = pelvis - Vec3::Y * (self.look.leg[0] * 1.2 + 0.025);
        let top = top.with_y(top.y.max(0.06));
        let cushion = Shape::straight(top - Vec3::Y * 0.02, top, [radius; 2]);
        builder.add(
            Mesh::Tube,
            Shape {
                domes: [0.15; 2],
                ..cushion
            },
            self.look.seat,
        );
        for (x, z) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
            let out = vec3(x, 0.0, z) * radius;
            let leg = Shape::straight(
                top + out * 0.55 - Vec3::Y * 0.02,
                (top + out * 0.78).with_y(0.015),
                [0.021, 0.016],
            );
            builder.add(Mesh::Finger, leg, Paint::WOOD);
        }
    }
}

/// Adds something that is fixed to the head. A `sign` of -1 mirrors it to the other side.
fn add_head_piece(builder: &mut PartBuilder, head: Affine3A, piece: &Piece, sign: f32) {
    let point = |[x, y, z]: [f32; 3]| vec3(x * sign, y, z);
    match *piece {
        Piece::Ball { at, radii, paint } => {
            let mesh = if Vec3::from(radii).max_element() > 0.5 {
                Mesh::Ball
            } else {
                Mesh::Bead
            };
            let ball = Shape::ball(point(at), radii.into());
            builder.add(mesh, ball.moved(head), paint);
        }
        Piece::Lock {
            path,
            radii,
            flat,
            paint,
        } => {
            // A lock of hair lies flat against the skull.
            let path = path.map(point);
            let across = (path[2] - path[0]).cross(path[1]).normalize_or(Vec3::X);
            let lock = Shape {
                across,
                flat,
                ..Shape::bent(path, radii, 1.0)
            };
            builder.add(Mesh::Lock, lock.moved(head), paint);
        }
    }
}
