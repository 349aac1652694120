//! What a scenario must obey, and how one is made to.

use super::{Model, Scenario};
use crate::Chance;

impl Model<'_> {
    /// Whether it obeys every constraint.
    pub fn allows(&self, scenario: &[(usize, u32)]) -> bool {
        let end = |it: &(usize, u32)| it.1 + self.beats[it.0].span_s;
        let is_easy = |it: Option<&(usize, u32)>| it.is_some_and(|it| self.beats[it.0].is_easy);
        let success = |it: &(usize, u32)| self.beats[it.0].success;
        let has_one_peak = || {
            scenario
                .windows(2)
                .skip_while(|it| success(&it[0]) >= success(&it[1]))
                .all(|it| success(&it[0]) <= success(&it[1]))
        };
        scenario.last().is_some_and(|it| end(it) <= self.length_s)
            && scenario
                .windows(2)
                .all(|it| end(&it[0]) <= it[1].1 && it[0].0 != it[1].0)
            && (0..scenario.len()).all(|at| !self.is_spent(&scenario[..at], scenario[at].0))
            && self.count.is_none_or(|count| {
                scenario.len() == count
                    && is_easy(scenario.first())
                    && is_easy(scenario.last())
                    && has_one_peak()
            })
    }

    /// Changes a scenario, as little as is easy, into one that obeys them.
    pub(in crate::plan) fn mend(&self, scenario: &mut Scenario, chance: &mut Chance) {
        if let Some(count) = self.count {
            return self.pace(scenario, count, chance);
        }
        scenario.sort_by_key(|it| it.1);
        let (mut kept, mut free_at) = (0, 0);
        for at in 0..scenario.len() {
            let (beat, span_s) = (scenario[at].0, self.beats[scenario[at].0].span_s);
            let start = scenario[at].1.min(self.length_s - span_s).max(free_at);
            if start + span_s <= self.length_s
                && !self.is_spent(&scenario[..kept], beat)
                && scenario[..kept].last().is_none_or(|it| it.0 != beat)
            {
                (scenario[kept], kept, free_at) = ((beat, start), kept + 1, start + span_s);
            }
        }
        scenario.truncate(kept);
        scenario.extend((kept == 0).then(|| (chance.below(self.beats.len()), 0)));
    }

    fn is_spent(&self, scenario: &[(usize, u32)], beat: usize) -> bool {
        scenario.iter().filter(|it| it.0 == beat).count() >= self.beats[beat].most
    }

    /// Fills a scenario up, and orders it: the easiest beat last, the next first, and so on inward to the hardest.
    fn pace(&self, scenario: &mut Scenario, count: usize, chance: &mut Chance) {
        let mut beats = Scenario::new();
        let any = |beats: &[(usize, u32)], chance: &mut Chance, is_fit: &dyn Fn(usize) -> bool| {
            let first = chance.below(self.beats.len());
            (first..self.beats.len())
                .chain(0..first)
                .find(|&it| !self.is_spent(beats, it) && is_fit(it))
        };
        for &(beat, _) in scenario.iter() {
            beats
                .extend((beats.len() < count && !self.is_spent(&beats, beat)).then_some((beat, 0)));
        }
        let by_ease = |a: &(usize, u32), b: &(usize, u32)| {
            let success = |it: usize| self.beats[it].success.unwrap_or(1.0);
            success(b.0).total_cmp(&success(a.0)).then(a.0.cmp(&b.0))
        };
        for _ in 0..20 * count {
            beats.sort_by(by_ease);
            let lacks_easy = beats.get(1).is_none_or(|it| !self.beats[it.0].is_easy);
            let is_doubled = beats.len() == count && beats[count - 1].0 == beats[count - 2].0;
            if beats.len() == count && !lacks_easy && !is_doubled {
                break;
            }
            let hardest = beats.pop_if(|_| is_doubled).map(|it| it.0);
            if beats.len() == count {
                beats.remove(1 + chance.below(count - 1));
            }
            let new = any(&beats, chance, &|it| {
                (!lacks_easy || self.beats[it].is_easy) && Some(it) != hardest
            })
            .or(hardest);
            beats.extend(new.map(|it| (it, 0)));
        }
        beats.sort_by(by_ease);
        let mut free_at = 0;
        let ordered = beats
            .iter()
            .skip(1)
            .step_by(2)
            .chain(beats.iter().step_by(2).rev());
        *scenario = ordered.copied().collect();
        for (beat, start) in scenario {
            (*start, free_at) = (free_at, free_at + self.beats[*beat].span_s);
        }
    }
}
