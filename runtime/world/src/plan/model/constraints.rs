//! The constraints that a scenario must obey, and the mending of one that does not.

use super::{Model, Scenario};
use crate::Chance;

impl Model<'_> {
    /// Whether a scenario obeys every constraint.
    pub fn allows(&self, scenario: &[(usize, u32)]) -> bool {
        let end = |&(beat, start): &(usize, u32)| start + self.beats[beat].span_s;
        let ends_in_time = scenario
            .last()
            .is_some_and(|last| end(last) <= self.length_s);
        // A beat may neither overlap the one before it nor repeat it.
        let may_follow =
            |pair: &[(usize, u32)]| end(&pair[0]) <= pair[1].1 && pair[0].0 != pair[1].0;
        let is_overused = |index: usize| self.is_used_up(&scenario[..index], scenario[index].0);
        ends_in_time
            && scenario.windows(2).all(may_follow)
            && !(0..scenario.len()).any(is_overused)
            && self
                .count
                .is_none_or(|count| scenario.len() == count && self.is_well_paced(scenario))
    }

    /// Whether a scenario begins and ends with easy beats, and has one peak of difficulty between.
    fn is_well_paced(&self, scenario: &[(usize, u32)]) -> bool {
        let is_easy = |&(beat, _): &(usize, u32)| self.beats[beat].is_easy;
        let success = |(beat, _): (usize, u32)| self.beats[beat].success;
        let has_one_peak = scenario
            .windows(2)
            .skip_while(|pair| success(pair[0]) >= success(pair[1]))
            .all(|pair| success(pair[0]) <= success(pair[1]));
        scenario.first().is_some_and(is_easy)
            && scenario.last().is_some_and(is_easy)
            && has_one_peak
    }

    /// Changes a scenario into one that obeys the constraints, by moving beats and dropping them.
    pub(in crate::plan) fn mend(&self, scenario: &mut Scenario, chance: &mut Chance) {
        if let Some(count) = self.count {
            self.mend_paced(scenario, count, chance);
            return;
        }
        scenario.sort_by_key(|&(_, start)| start);
        let mut kept = 0;
        let mut free_at = 0;
        for index in 0..scenario.len() {
            let (beat, wanted_start) = scenario[index];
            let span_s = self.beats[beat].span_s;
            let start = wanted_start.min(self.length_s - span_s).max(free_at);
            let earlier = &scenario[..kept];
            let is_repeat = earlier
                .last()
                .is_some_and(|&(previous, _)| previous == beat);
            if start + span_s <= self.length_s && !is_repeat && !self.is_used_up(earlier, beat) {
                scenario[kept] = (beat, start);
                kept += 1;
                free_at = start + span_s;
            }
        }
        scenario.truncate(kept);
        if scenario.is_empty() {
            scenario.push((chance.below(self.beats.len()), 0));
        }
    }

    /// Whether a scenario already has a beat as often as it may.
    fn is_used_up(&self, scenario: &[(usize, u32)], beat: usize) -> bool {
        let uses = scenario.iter().filter(|&&(other, _)| other == beat).count();
        uses >= self.beats[beat].max_uses
    }

    /// Brings a scenario to `count` beats, and orders them: the easiest last, the next easiest
    /// first, and so on inward to the hardest.
    fn mend_paced(&self, scenario: &mut Scenario, count: usize, chance: &mut Chance) {
        let mut beats = Scenario::new();
        for &(beat, _) in scenario.iter() {
            if beats.len() < count && !self.is_used_up(&beats, beat) {
                beats.push((beat, 0));
            }
        }
        let easiest_first = |&(a, _): &(usize, u32), &(b, _): &(usize, u32)| {
            let success = |beat: usize| self.beats[beat].success.unwrap_or(1.0);
            success(b).total_cmp(&success(a)).then(a.cmp(&b))
        };
        for _ in 0..20 * count {
            beats.sort_by(easiest_first);
            let lacks_easy = beats
                .get(1)
                .is_none_or(|&(beat, _)| !self.beats[beat].is_easy);
            // If the hardest beat came twice, its two turns would be side by side.
            let is_doubled = beats.len() == count && beats[count - 1].0 == beats[count - 2].0;
            if beats.len() == count && !lacks_easy && !is_doubled {
                break;
            }
            let hardest = if is_doubled {
                beats.pop().map(|(beat, _)| beat)
            } else {
                None
            };
            if beats.len() == count {
                beats.remove(1 + chance.below(count - 1));
            }
            let fits = |&beat: &usize| {
                !self.is_used_up(&beats, beat)
                    && (!lacks_easy || self.beats[beat].is_easy)
                    && Some(beat) != hardest
            };
            let first = chance.below(self.beats.len());
            let found = (first..self.beats.len()).chain(0..first).find(fits);
            if let Some(beat) = found.or(hardest) {
                beats.push((beat, 0));
            }
        }
        beats.sort_by(easiest_first);
        let rising = beats.iter().skip(1).step_by(2);
        let falling = beats.iter().step_by(2).rev();
        *scenario = rising.chain(falling).copied().collect();
        let mut free_at = 0;
        for (beat, start) in scenario {
            *start = free_at;
            free_at += self.beats[*beat].span_s;
        }
    }
}
