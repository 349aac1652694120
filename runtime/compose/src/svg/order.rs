//! The order in which to paint parts that run through one another.
//!
//! A drawing has no depth buffer, so no order need be wholly right. This finds one that hides
//! little of what the wall would show.

use std::collections::BTreeMap;

use super::solid::Solid;
use crate::figure::Mesh;

/// The side of the squares in which depths are compared, in the drawing's units.
const CELL: f32 = 12.0;

/// The point of one solid that is nearest the viewer, in one cell.
#[derive(Clone, Copy)]
struct Front {
    depth: f32,
    along: f32,
}

/// The solids that can be seen. The root of an arm or a leg is cut off where its clothes hide it.
pub fn back_to_front(mut solids: Vec<Solid>) -> Vec<Solid> {
    // For each solid and each other one, the number of cells in which the first hides the other.
    let mut hides = vec![vec![0_u32; solids.len()]; solids.len()];
    // For each solid that is seen at all, the first place along it that is.
    let mut seen_from = BTreeMap::<usize, f32>::new();
    for fronts in cells(&solids).values() {
        let nearest = fronts.iter().max_by(|a, b| a.1.depth.total_cmp(&b.1.depth));
        let Some((&seen, front)) = nearest else {
            continue;
        };
        let first = seen_from.entry(seen).or_insert(front.along);
        *first = first.min(front.along);
        for &other in fronts.keys().filter(|&&other| other != seen) {
            hides[seen][other] += 1;
        }
    }
    for (&number, &along) in &seen_from {
        const SPARE: f32 = 0.06;
        let solid = &mut solids[number];
        if matches!(solid.mesh, Mesh::Limb | Mesh::Sleeve) && solid.span[0] == -1.0 {
            solid.span[0] = (along - SPARE).max(-1.0);
        }
    }

    let mut waiting: Vec<usize> = seen_from.into_keys().collect();
    let mut order = Vec::new();
    // The next to be painted is whichever is most nearly behind all the rest.
    let loss = |solid: usize, rest: &[usize]| {
        let lost: u32 = rest.iter().map(|&other| hides[solid][other]).sum();
        let gained: u32 = rest.iter().map(|&other| hides[other][solid]).sum();
        lost * 1000 / (lost + gained).max(1)
    };
    while let Some(&next) = waiting.iter().min_by_key(|&&solid| loss(solid, &waiting)) {
        waiting.retain(|&solid| solid != next);
        order.push(solids[next]);
    }
    order
}

/// For each cell, the front of each solid that is in it, by the solid's number.
fn cells(solids: &[Solid]) -> BTreeMap<[i32; 2], BTreeMap<usize, Front>> {
    let mut cells = BTreeMap::<_, BTreeMap<usize, Front>>::new();
    for (number, solid) in solids.iter().enumerate() {
        for (along, point) in solid.points(CELL * 0.8) {
            let cell = (point.truncate() / CELL).floor().as_ivec2().to_array();
            let depth = point.z;
            let here = Front { depth, along };
            let front = cells.entry(cell).or_default().entry(number).or_insert(here);
            if depth > front.depth {
                *front = here;
            }
        }
    }
    cells
}
