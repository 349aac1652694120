//! The order in which to paint parts that run through one another.
//!
//! A drawing has no depth buffer, so no order need be wholly right. This finds one that hides
//! little of what the wall would show.

use std::collections::BTreeMap;

use super::solid::Solid;

/// The side of the squares in which depths are compared, in the drawing's units.
const CELL: f32 = 12.0;

pub fn back_to_front<'a>(solids: &'a [Solid<'a>]) -> Vec<&'a Solid<'a>> {
    let hides = hidden_cells(solids);
    let mut waiting: Vec<usize> = (0..solids.len()).collect();
    let mut order = Vec::new();
    // The next to be painted is whichever loses least by having all the rest painted over it.
    while let Some(&next) = waiting.iter().min_by_key(|&&solid| {
        let hidden = waiting.iter().map(|&other| hides[solid][other]);
        hidden.sum::<u32>()
    }) {
        waiting.retain(|&solid| solid != next);
        order.push(&solids[next]);
    }
    order
}

/// For each solid and each other one, the number of cells in which the first is what is seen, and
/// the other lies behind it.
fn hidden_cells(solids: &[Solid]) -> Vec<Vec<u32>> {
    let mut cells = BTreeMap::<[i32; 2], BTreeMap<usize, f32>>::new();
    for (number, solid) in solids.iter().enumerate() {
        for point in solid.points(CELL * 0.8) {
            let cell = (point.truncate() / CELL).floor().as_ivec2().to_array();
            let depths = cells.entry(cell).or_default();
            let nearest = depths.entry(number).or_insert(point.z);
            *nearest = nearest.max(point.z);
        }
    }
    let mut hides = vec![vec![0; solids.len()]; solids.len()];
    for depths in cells.values() {
        let Some((&seen, _)) = depths.iter().max_by(|a, b| a.1.total_cmp(b.1)) else {
            continue;
        };
        for &other in depths.keys().filter(|&&other| other != seen) {
            hides[seen][other] += 1;
        }
    }
    hides
}
