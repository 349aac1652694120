//! Celebrations. Each is a function of its age alone, and is made of small things that glide:
//! nothing flashes.

use game::scene::Celebration;
use glam::{Vec2, vec2};

use crate::{
    animation::{ease_out_back, pseudo_random, smoothstep},
    canvas::{Canvas, outline},
    layout::Layout,
    palette::{AMBER, BLUE, BRIGHT_COLOURS, CORAL, Colour, GOLD, GREEN, INK, PINK, VIOLET, WHITE},
};

/// Draws the celebration. Five kinds take turns, each with a random scatter of its own. In `calm`
/// mode there are only a few stars, which stay put.
pub fn draw(canvas: &mut Canvas, layout: &Layout, celebration: &Celebration, calm: bool) {
    let age_s = celebration.age_s;
    if !(0.0..Celebration::LENGTH_S).contains(&age_s) {
        return;
    }
    let particles = Particles {
        layout,
        age_s,
        seed: celebration.variation,
        strength: 1.0 - smoothstep(Celebration::LENGTH_S - 0.5, Celebration::LENGTH_S, age_s),
    };
    if calm {
        particles.glow(canvas);
        return;
    }
    match celebration.variation % 5 {
        0 => particles.confetti(canvas),
        1 => particles.stars(canvas),
        2 => particles.balloons(canvas),
        3 => particles.rainbow(canvas),
        _ => particles.hearts(canvas),
    }
}

/// One celebration at one moment.
struct Particles<'a> {
    layout: &'a Layout,
    age_s: f32,
    seed: u32,
    /// The size or opacity of everything, which falls from 1 to 0 at the end.
    strength: f32,
}

impl Particles<'_> {
    /// Four random numbers from 0 to 1, and a colour, for each of `count` particles.
    fn scatter(&self, count: u32) -> impl Iterator<Item = ([f32; 4], Colour)> {
        (0..count).map(move |i| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|draw| pseudo_random(self.seed, i * 4 + draw));
            // The first number is spread evenly over the particles, so that they form no clumps.
            (
                [(i as f32 + a) / count as f32, b, c, d],
                BRIGHT_COLOURS[i as usize % BRIGHT_COLOURS.len()],
            )
        })
    }

    /// Where something thrown from the child at `velocity` has got to, slowed by the air.
    fn thrown(&self, velocity: Vec2, sinking: f32) -> Vec2 {
        let flown = velocity * (1.0 - (-3.2 * self.age_s).exp())
            + Vec2::Y * sinking * self.age_s * self.age_s;
        self.layout.child.pixel(vec2(0.0, 0.75)) + flown * self.layout.unit
    }

    fn glow(&self, canvas: &mut Canvas) {
        let shown = smoothstep(0.0, 0.6, self.age_s) * self.strength;
        for (x, y, radius) in [(-0.42, 1.3, 0.1), (0.0, 1.46, 0.13), (0.42, 1.3, 0.1)] {
            let at = self.layout.child.pixel(vec2(x, y));
            let metre = self.layout.child.scale;
            canvas.fill(&outline::star(at, radius * metre), AMBER.with_w(shown));
            canvas.fill(
                &outline::star(at, radius * metre * 0.82),
                GOLD.with_w(shown),
            );
        }
    }

    fn confetti(&self, canvas: &mut Canvas) {
        let Layout { size, unit, .. } = *self.layout;
        for ([x, height, spin, phase], colour) in self.scatter(110) {
            let flutter = self.age_s * (3.0 + 3.0 * spin) + phase * 6.3;
            let fallen =
                (0.7 * height * (1.0 - (-4.0 * self.age_s).exp()) + 0.13 * self.age_s) * size.y;
            let at = vec2(x * size.x + flutter.sin() * 2.0 * unit, fallen - 3.0 * unit);
            let half = vec2(1.4, 0.55 + 0.3 * flutter.cos());
            canvas.with_transform(at, unit * self.strength, flutter * 0.6, |canvas| {
                canvas.fill(
                    &[half, half.with_x(-half.x), -half, half.with_y(-half.y)],
                    colour,
                );
            });
        }
    }

    fn stars(&self, canvas: &mut Canvas) {
        for ([turns, speed, size, spin], colour) in self.scatter(34) {
            let at = self.thrown(
                outline::clock_direction(turns) * vec2(1.15, 0.9) * (20.0 + 32.0 * speed),
                1.5,
            );
            let radius = self.layout.unit
                * (1.8 + 2.6 * size)
                * ease_out_back(self.age_s / 0.3)
                * self.strength;
            canvas.with_transform(at, radius, (spin - 0.5) * 3.0 * self.age_s, |canvas| {
                if size > 0.4 {
                    canvas.fill(&outline::star(Vec2::ZERO, 1.0), AMBER);
                    canvas.fill(&outline::star(Vec2::ZERO, 0.82), GOLD);
                } else {
                    canvas.fill(&outline::sparkle(Vec2::ZERO, 1.0), colour);
                }
            });
        }
    }

    fn balloons(&self, canvas: &mut Canvas) {
        let Layout { size, unit, .. } = *self.layout;
        for ([x, speed, bulk, phase], colour) in self.scatter(14) {
            let risen = (0.1 + 0.35 * speed) * (1.0 - (-4.0 * self.age_s).exp())
                + (0.2 + 0.1 * phase) * self.age_s;
            let sway = (self.age_s * 2.2 + phase * 6.3).sin();
            let at = vec2(x * size.x + sway * 1.5 * unit, size.y * (0.95 - risen));
            canvas.with_transform(
                at,
                unit * (4.0 + 1.8 * bulk) * ease_out_back(self.age_s / 0.3) * self.strength,
                sway * 0.12,
                |canvas| {
                    canvas.stroke(
                        &outline::curve(vec2(0.0, 1.2), vec2(0.4 * sway, 2.1), vec2(0.0, 3.0), 5),
                        0.05,
                        INK.with_w(0.45),
                    );
                    canvas.fill(
                        &[vec2(0.0, 1.05), vec2(0.17, 1.36), vec2(-0.17, 1.36)],
                        colour,
                    );
                    canvas.fill(&canvas.ellipse(Vec2::ZERO, vec2(1.0, 1.18)), colour);
                    canvas.stroke(
                        &canvas.arc(vec2(0.0, -0.15), 0.68, 0.8, 0.92),
                        0.18,
                        WHITE.with_w(0.65),
                    );
                },
            );
        }
    }

    fn rainbow(&self, canvas: &mut Canvas) {
        let spot = self.layout.child;
        let drawn = smoothstep(0.0, 0.7, self.age_s);
        canvas.with_transform(
            spot.pixel(vec2(0.0, 0.62)),
            spot.scale * 0.85,
            0.0,
            |canvas| {
                for (band, colour) in [CORAL, GOLD, GREEN, BLUE, VIOLET].into_iter().enumerate() {
                    let path = canvas.arc(
                        Vec2::ZERO,
                        1.0 - 0.06 * band as f32,
                        -0.25,
                        -0.249 + 0.5 * drawn,
                    );
                    canvas.stroke(&path, 0.064, colour.with_w(0.9 * self.strength));
                }
                for (x, begins_s) in [(-0.88, 0.0), (0.88, 0.5)] {
                    canvas.with_transform(
                        vec2(x, 0.04),
                        0.18 * ease_out_back((self.age_s - begins_s) / 0.3) * self.strength,
                        0.0,
                        crate::scenery::cloud,
                    );
                }
                for ([along, out, size, delay], _) in self.scatter(14) {
                    let grown = ease_out_back((self.age_s - along * 0.7 - delay * 0.3) / 0.3)
                        * self.strength;
                    let at = outline::clock_direction(along * 0.44 - 0.22)
                        * (1.08 + 0.12 * out + 0.03 * self.age_s);
                    canvas.fill(&outline::sparkle(at, (0.04 + 0.04 * size) * grown), GOLD);
                }
            },
        );
    }

    fn hearts(&self, canvas: &mut Canvas) {
        for ([turns, speed, size, phase], _) in self.scatter(22) {
            let at = self.thrown(
                outline::clock_direction(turns) * vec2(1.2, 0.7) * (18.0 + 28.0 * speed),
                -2.5,
            );
            let radius = self.layout.unit
                * (1.8 + 2.0 * size)
                * ease_out_back(self.age_s / 0.3)
                * self.strength;
            canvas.with_transform(
                at,
                radius,
                0.3 * (self.age_s * 2.5 + phase * 6.3).sin(),
                |canvas| {
                    let colour = if phase > 0.4 { PINK } else { CORAL };
                    canvas.fill(&outline::heart(), colour);
                    canvas.disc(vec2(-0.52, -0.34), 0.15, WHITE.with_w(0.7));
                },
            );
        }
    }
}
