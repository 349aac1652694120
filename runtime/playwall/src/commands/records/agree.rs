//! `agree`: compares blind scores with the judge's, or with another scorer's.

use anyhow::{Result, bail};
use records::scoring::{Comparison, ScoresFile, Table};
use records::{DataFolder, Scores, Session};
use runner::messages;
use serde_json::{Map, Value, json};

use crate::cli::records::Agree;

pub fn agree(args: &Agree, data: &DataFolder) -> Result<()> {
    let session = data.session(&args.session)?;
    let session = data.name_filter().for_reader(session, false);
    super::warn_of_damage(&session);
    let read = |path| ScoresFile::read(path)?.scores_for(&session);
    let scores = read(&args.scores)?;
    let line = match &args.other {
        Some(other) => with_other_scorer(&session, [scores, read(other)?], args, data)?,
        None => with_judge(&session, &scores, args, data)?,
    };
    messages::result(line)
}

fn with_judge(
    session: &Session,
    scores: &Scores,
    args: &Agree,
    data: &DataFolder,
) -> Result<Value> {
    let by = args.author.name();
    let comparison = Comparison::with_judge(session, scores);
    let mut line = to_json(&comparison, ["judge", "scorer"]);
    if let Some(chosen) = &args.apply {
        let differing = comparison.differing_trials();
        let trials = if chosen.is_empty() {
            &differing
        } else {
            chosen
        };
        line["corrected"] = data.apply_scores(session, scores, trials, &by)?.into();
    }
    if args.keep {
        data.keep_scores(session, scores, &by)?;
    }
    Ok(line)
}

fn with_other_scorer(
    session: &Session,
    both: [Scores; 2],
    args: &Agree,
    data: &DataFolder,
) -> Result<Value> {
    let [first, second] = &both;
    if args.keep {
        let is_unnamed = |scores: &Scores| scores.scorer.is_empty();
        if both.iter().any(is_unnamed) || first.is_by(&second.scorer) {
            bail!(
                "to be kept together, the two files must name two scorers; give each its own name in a column called scorer"
            );
        }
        for scores in &both {
            data.keep_scores(session, scores, &args.author.name())?;
        }
    }
    let comparison = Comparison::between(session, first, second);
    Ok(to_json(&comparison, ["first", "second"]))
}

/// The line that is printed. It calls the two raters `first` and `second`.
fn to_json(comparison: &Comparison, [first, second]: [&str; 2]) -> Value {
    let overall = &comparison.overall;
    let mut by_posture = Map::new();
    for (posture, table) in &comparison.by_posture {
        by_posture.insert(posture.clone(), figures(table));
    }
    let differ = comparison.differences.iter().map(
        |it| json!({"trial": it.trial, "posture": it.posture, first: it.first, second: it.second}),
    );
    let mut line = figures(overall);
    line["meaning"] = overall.kappa_words().into();
    line["caution"] = overall.caution().into();
    line["both_matched"] = overall.both_matched.into();
    line["both_missed"] = overall.both_missed.into();
    line["differ"] = differ.collect();
    line["by_posture"] = by_posture.into();
    line["left_out"] = json!(comparison.left_out);
    line
}

fn figures(table: &Table) -> Value {
    json!({"trials": table.trials(), "agreement": table.agreement(), "kappa": table.kappa()})
}
