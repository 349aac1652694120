//! Finds the cheapest way to say who is on each track, and how much dearer any other would be.

/// The costs for one track.
pub struct Costs {
    /// Of its being each of the people who are known.
    pub known: Vec<f32>,
    /// Of its being somebody new.
    pub stranger: f32,
}

/// Who is on one track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// An index among the known, or `None` for a stranger.
    pub known: Option<usize>,
    /// How much more the cheapest explanation costs in which somebody else is on this track.
    pub margin: f32,
}

/// A margin is worked out only up to this, which keeps the search short.
const WIDEST_MARGIN: f32 = 10.0;

/// A choice for each of the `tracks`, with nobody on two of them. No cost may be negative.
pub fn choose(tracks: &[Costs]) -> Vec<Choice> {
    let all_strangers = tracks.iter().map(|costs| costs.stranger).sum();
    let mut best = Search::new(tracks, None, all_strangers);
    best.extend(&mut Vec::new(), 0.0);
    let choice = |(track, &known): (usize, &Option<usize>)| {
        let mut other = Search::new(tracks, Some((track, known)), best.cost + WIDEST_MARGIN);
        other.extend(&mut Vec::new(), 0.0);
        Choice {
            known,
            margin: other.cost - best.cost,
        }
    };
    best.choices.iter().enumerate().map(choice).collect()
}

/// Tries every explanation that could still be the cheapest. There are only a handful of people.
struct Search<'a> {
    tracks: &'a [Costs],
    /// A track, and who may not be on it.
    ruled_out: Option<(usize, Option<usize>)>,
    cost: f32,
    choices: Vec<Option<usize>>,
}

impl<'a> Search<'a> {
    fn new(tracks: &'a [Costs], ruled_out: Option<(usize, Option<usize>)>, to_beat: f32) -> Self {
        Self {
            tracks,
            ruled_out,
            cost: to_beat,
            choices: vec![None; tracks.len()],
        }
    }

    fn extend(&mut self, chosen: &mut Vec<Option<usize>>, cost: f32) {
        if cost >= self.cost {
            return;
        }
        let track = chosen.len();
        let Some(costs) = self.tracks.get(track) else {
            self.cost = cost;
            self.choices.clone_from(chosen);
            return;
        };
        let known = costs.known.iter().enumerate();
        let options = known.map(|(index, &cost)| (Some(index), cost));
        for (who, more) in options.chain([(None, costs.stranger)]) {
            let is_taken = who.is_some() && chosen.contains(&who);
            if !is_taken && self.ruled_out != Some((track, who)) {
                chosen.push(who);
                self.extend(chosen, cost + more);
                chosen.pop();
            }
        }
    }
}
