//! For random tasks, the supervisor accepts just the orders that a plain enumeration gives.

use std::collections::BTreeSet;

use world::Chance;
use world::task::Ending;

use crate::room::{Room, check};

type Orders = BTreeSet<Vec<usize>>;

enum Tree {
    Press(usize),
    InOrder(Vec<Tree>),
    AnyOrder(usize, Vec<Tree>),
}

fn grow(buttons: std::ops::Range<usize>, is_whole: bool, chance: &mut Chance) -> Tree {
    if buttons.len() == 1 {
        return Tree::Press(buttons.start);
    }
    let mut cuts: BTreeSet<usize> = (0..2)
        .map(|_| buttons.start + 1 + chance.below(buttons.len() - 1))
        .collect();
    cuts.extend([buttons.start, buttons.end]);
    let parts: Vec<Tree> = Vec::from_iter(cuts)
        .windows(2)
        .map(|it| grow(it[0]..it[1], is_whole, chance))
        .collect();
    match chance.below(3) {
        0 => Tree::InOrder(parts),
        _ => Tree::AnyOrder(
            if is_whole {
                parts.len()
            } else {
                1 + chance.below(parts.len())
            },
            parts,
        ),
    }
}

fn text(tree: &Tree, dependency: Option<(usize, usize)>) -> String {
    let all = |parts: &[Tree]| {
        parts
            .iter()
            .map(|it| text(it, dependency))
            .collect::<String>()
    };
    match tree {
        Tree::Press(at) => {
            let needed = dependency
                .filter(|it| it.0 == *at)
                .map(|it| format!(", NeededBy = \"s{}\"", it.1));
            format!(
                "Do \"press\" \"b{at}\" with: Name = \"s{at}\"{};",
                needed.unwrap_or_default()
            )
        }
        Tree::InOrder(parts) => format!("InOrder {{ {} }}", all(parts)),
        Tree::AnyOrder(need, parts) => format!("AnyOrder with: Need = {need} {{ {} }}", all(parts)),
    }
}

fn shuffles(a: &[usize], b: &[usize]) -> Orders {
    if a.is_empty() || b.is_empty() {
        return [[a, b].concat()].into();
    }
    let led_by =
        |first: usize, rest: Orders| rest.into_iter().map(move |it| [vec![first], it].concat());
    led_by(a[0], shuffles(&a[1..], b))
        .chain(led_by(b[0], shuffles(a, &b[1..])))
        .collect()
}

fn orders(tree: &Tree) -> Orders {
    let join = |left: Orders, right: Orders, how: fn(&[usize], &[usize]) -> Orders| -> Orders {
        left.iter()
            .flat_map(|a| right.iter().flat_map(move |b| how(a, b)))
            .collect()
    };
    match tree {
        Tree::Press(at) => [vec![*at]].into(),
        Tree::InOrder(parts) => parts.iter().fold([vec![]].into(), |all, it| {
            join(all, orders(it), |a, b| [[a, b].concat()].into())
        }),
        // So many parts are finished, the rest are at most begun, and the last press finishes one.
        Tree::AnyOrder(need, parts) => {
            let choices = (0u32..1 << parts.len()).filter(|it| it.count_ones() as usize == *need);
            let of_choice = |finished: u32| {
                let mut all = Orders::from([vec![]]);
                let mut endings = BTreeSet::new();
                for (at, whole) in parts.iter().map(orders).enumerate() {
                    if finished >> at & 1 == 1 {
                        endings.extend(whole.iter().flatten().copied());
                        all = join(all, whole, shuffles);
                    } else {
                        let begun = whole
                            .iter()
                            .flat_map(|it| (0..it.len()).map(|length| it[..length].to_vec()))
                            .collect();
                        all = join(all, begun, shuffles);
                    }
                }
                all.into_iter()
                    .filter(move |it| endings.contains(it.last().unwrap()))
            };
            choices.flat_map(of_choice).collect()
        }
    }
}

fn accepted(room: &Room, buttons: usize, so_far: &[usize]) -> Orders {
    if let Some(ending) = room.supervisor.ending() {
        assert_eq!(ending, Ending::Finished);
        return [so_far.to_vec()].into();
    }
    let after = |at: usize| {
        let mut room = room.clone();
        let is_right = room.choose(&format!("b{at}")).actions()[1] == 0;
        if is_right {
            accepted(&room, buttons, &[so_far, &[at]].concat())
        } else {
            Orders::new()
        }
    };
    (0..buttons).flat_map(after).collect()
}

#[test]
fn the_supervisor_accepts_exactly_the_enumerated_orders() {
    let mut refused = 0;
    let mut total = 0;
    for seed in 0..300 {
        let mut chance = Chance::new(seed);
        let buttons = 2 + chance.below(5);
        let dependency = (seed % 3 == 0).then(|| (chance.below(buttons), chance.below(buttons)));
        let tree = grow(0..buttons, dependency.is_some(), &mut chance);
        let scene: String = (0..buttons)
            .map(|at| format!("Object \"b{at}\" with: Is = \"button\";"))
            .collect();
        let task = format!(
            "Task \"t\"; Scene {{ {scene} }} {}",
            text(&tree, dependency)
        );
        let mut wanted = orders(&tree);
        wanted.retain(|order| {
            dependency.is_none_or(|(first, then)| {
                order.iter().position(|&it| it == first) < order.iter().position(|&it| it == then)
            })
        });
        if wanted.is_empty() {
            refused += 1;
            assert!(check(&task).unwrap_err().contains("circle"), "{task}");
        } else {
            total += wanted.len();
            assert_eq!(
                accepted(&Room::assessing(&task), buttons, &[]),
                wanted,
                "{task}"
            );
        }
    }
    assert!(refused > 10 && total > 3000, "{refused} {total}");
}
