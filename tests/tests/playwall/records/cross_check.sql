-- Works out every figure in the reports again, from the exported tables and the definitions in docs/records.md.
-- It uses none of the columns that Playwall has worked out already, such as `counts` and `unprompted`.
-- Each row is a page, the name of a figure on it, and that figure's numbers, unrounded and in the page's order.
-- The test gives each goal's rule in the table `goals`.

create function share(hits numeric, total numeric) returns text language sql
  return case when total > 0 then concat_ws(' ', hits, total, floor(hits * 100 / total)) end;
create function day_of(day date) returns text language sql return to_char(day, 'DD YYYY');

create table tries as
select *,
  is_scored and level = 1 as is_first,
  is_match and level = 1 and not hinted and coalesce(step_prompt, 'none') = 'none' as is_alone,
  case when is_match and shown <> 'script' then nullif(response_ms, 0) / 1000.0 end as response_s,
  coalesce(is_match and shown <> 'script' and response_ms = 0, false) as is_early
from (
  select *, not helped and outcome in ('matched', 'missed') as is_scored, not helped and outcome = 'matched' as is_match
  from trials
) scored;

-- One row for each posture or question, with the try that settled it.
create table items as
with marked as (
  select *, coalesce(posture = lag(posture) over play and level = lag(level) over play + case lag(logged_outcome) over play
    when 'missed' then 1 when 'unscorable' then 0 when 'interrupted' then 0 end, false) as is_retry
  from tries window play as (partition by session order by trial)
), numbered as (
  select *, count(*) filter (where not is_retry) over (partition by session order by trial) as item from marked
), settled as (
  select session, item, coalesce(min(trial) filter (where outcome = 'matched'), max(trial)) as trial
  from numbered group by session, item
)
select session, case when is_match then least(level, 4) else 5 end as took
from settled join tries using (session, trial)
where is_scored and not exists (
  select from numbered earlier
  where (earlier.session, earlier.item) = (settled.session, settled.item) and earlier.trial < settled.trial and earlier.helped
);

create table scored_sessions as
select session, child, row_number() over (partition by child order by started) as place,
  count(*) over (partition by child) as total, least(3, count(*) over (partition by child) / 2) as each_side
from sessions where group_id is null and session in (select session from tries where is_first);

-- The sets of sessions that figures are given for.
create table scopes as
select session as scope, session from sessions
union all select child, session from sessions
union all select case when group_id is null then 'alone ' else 'together ' end || child, session from sessions
union all select 'first ' || child, session from scored_sessions where place <= each_side
union all select 'latest ' || child, session from scored_sessions where place > total - each_side;

create table tallies as
select * from (
  select scope, count(trial) as trials,
    count(*) filter (where is_first) as firsts, count(*) filter (where is_alone) as alone,
    percentile_cont(0.5) within group (order by response_s) as median_s, count(*) filter (where is_early) as early,
    count(*) filter (where is_match and side = 'left') as lefts, count(*) filter (where is_match and side = 'right') as rights,
    count(*) filter (where not is_scored) as apart, count(*) filter (where helped) as helped,
    count(*) filter (where not helped and outcome = 'unscorable') as unseen,
    count(*) filter (where not helped and outcome in ('interrupted', 'skipped')) as unfinished,
    count(*) filter (where outcome <> logged_outcome or score is distinct from logged_score) as corrected
  from scopes left join tries using (session) group by scope
) of_tries join (
  select scope, count(took) as items,
    count(*) filter (where took = 1) as at_1, count(*) filter (where took = 2) as at_2,
    count(*) filter (where took = 3) as at_3, count(*) filter (where took = 4) as at_4, count(*) filter (where took = 5) as never
  from scopes left join items using (session) group by scope
) of_items using (scope) join (
  select scope, count(*) as sessions, sum(duration_ms) / 60000.0 as minutes, min(date) as first_day, max(date) as last_day,
    count(group_id) as in_groups, count(*) filter (where start_level > 1) as raised, max(start_level) as start_level
  from scopes join sessions using (session) group by scope
) of_sessions using (scope) join (
  select scope, count(wait) as waited, count(*) filter (where not out_of_turn) as patient, sum(length_ms) / 1000.0 as waited_s
  from scopes left join waits using (session) group by scope
) of_waits using (scope);

-- The part of a case note that a session and a child have in common.
create view tally_notes as
select scope, concat_ws(' ', share(alone, firsts), nullif(at_1, 0), nullif(at_2, 0), nullif(at_3, 0), nullif(at_4, 0),
  nullif(never, 0), median_s, nullif(early, 0), case when lefts + rights > 0 then lefts || ' ' || rights end,
  nullif(helped, 0), nullif(unseen, 0), nullif(unfinished, 0), share(patient, waited), waited_s,
  case when raised > 0 then concat_ws(' ', raised, 1, start_level, start_level, 1) end) as note
from tallies;

-- A child's copying as a whole is judged as a goal with no name would be.
create view rules as
select * from goals union all select distinct child, '', null, 90, 3 from sessions;

create table goal_days as
with by_session as (
  select rules.child, goal, session, date, count(*) filter (where is_alone) as alone, count(*) filter (where is_first) as firsts,
    count(*) filter (where level = 1 and (helped or outcome = 'unscorable')) as apart
  from rules join tries using (child)
  where session in (select session from sessions where group_id is null) and shown <> 'script' and step_prompt is null and (kind is null or kind = any (string_to_array(kinds, ' ')))
  group by 1, 2, 3, 4
), by_day as (
  select child, goal, date, sum(alone) as alone, sum(firsts) as firsts
  from by_session where firsts > 0 and firsts >= apart group by 1, 2, 3
), judged as (
  select *, alone * 100 >= percent * firsts as is_met from by_day join rules using (child, goal)
)
select *, row_number() over (partition by child, goal order by date desc) as age, (
  select count(*) from judged day
  where (day.child, day.goal) = (judged.child, judged.goal) and day.date <= judged.date and not exists (
    select from judged miss
    where (miss.child, miss.goal) = (judged.child, judged.goal) and not miss.is_met and miss.date between day.date and judged.date
  )
) as run
from judged;

-- The games that ask a child to go as far as they can in each measure of the body.
create function asks_for(measure text, game text) returns boolean language sql return game = any (case
  when measure ~ 'across' then '{bubbles}' when measure ~ 'forward|elbow|knee' then '{mimesis,max-says}'
  when measure ~ 'use' then '{paint,copy-me}' else '{bubbles,mimesis,max-says}' end::text[]);

-- Whether a try of a session called for a measure, such as left-up, on its side.
create function was_asked(of_session text, measure text) returns boolean language sql return exists (
  select from tries, substring(measure from '^left|^right') own_side, (values
    ('up|up-out|shoulder', 'arms-up', '{one-arm-up}'::text[], 'up'), ('out', 'arms-out', '{one-arm-out}', 'out'),
    ('across', null, null, 'across'), ('forward', null, '{point,punch}', null),
    ('elbow', 'hands-on-head', '{hand-on-nose}', null), ('knee', 'squat|march', null, null)
  ) calls (parts, of_both, of_one, way)
  where session = of_session and is_scored and measure ~ ('^(left|right)-(' || parts || ')$') and (
    posture ~ ('^(' || of_both || ')$') or posture = any (of_one) and side = own_side
    or posture ~ ('^reach ' || own_side || ' (' || way || '|near)$')));

-- What was measured in a group is on a child's page only if nothing was measured alone.
create view childs_measures as
with marked as (select measures.*, group_id is null as is_solo from measures join sessions using (session))
select measures.* from measures join marked own using (session, measure)
where is_solo or not exists (select from marked where child = own.child and is_solo);

-- The measures behind a session's page and a child's.
create table counted as
with of_games as (
  select session as scope, * from measures where use_ms is null or asks_for(measure, game)
  union all
  select child, * from childs_measures own
  where asks_for(measure, game) or use_ms is null and not exists (select from childs_measures where child = own.child and asks_for(own.measure, game))
), marked as (
  select *, use_ms is not null or was_asked(session, measure) as is_asked from of_games
)
select * from marked own where is_asked or not exists (select from marked where (scope, measure) = (own.scope, own.measure) and is_asked);

-- Each day's value of each measure of the body, on a session's page and on a child's. Every camera here has depth.
create table body_days as
with best as (
  select distinct on (scope, measure, counted.date) scope, measure, counted.date,
    coalesce(reach_mm, degrees_tenths) / 10.0 as value, lean_tenths / 10.0 as lean
  from counted join sessions using (session) where use_ms is null order by scope, measure, counted.date, value desc, started
), uses as (
  select scope, measure, date, sum(use_ms) as own_ms, sum(sum(use_ms)) over (partition by scope, date) as both_ms
  from counted where use_ms is not null group by scope, measure, date
)
select scope, measure as name, date, value,
  case when measure ~ 'shoulder' then 12 when measure ~ 'knee' then 12 when measure ~ 'elbow' then 18 else 7 end as noise from best
union all select scope, 'lean ' || measure, date, lean, 9 from best where lean is not null
union all select scope, measure, date, own_ms * 100.0 / both_ms, 5 from uses where both_ms >= 10000;

-- Each series' first days against its latest. With fewer than four days, there is only the latest day.
create table changes as
with days as (
  select *, null::numeric as hits, null::numeric as tries from body_days
  union all select child, 'goal ' || goal, date, alone * 100.0 / firsts, 5, alone, firsts from goal_days
), placed as (
  select *, row_number() over (series order by date) as place, count(*) over series as total,
    least(greatest(count(*) over series / 3, 3), count(*) over series / 2) as each_side
  from days window series as (partition by scope, name)
), ends as (
  select scope, name, noise, each_side, sum(hits) / sum(tries) as rate, sum(1 / tries) as inverse_tries,
    avg(value) filter (where is_early) as first, avg(value) filter (where not is_early) as latest,
    var_samp(value) filter (where is_early) + var_samp(value) filter (where not is_early) as variance,
    0.5 / sum(tries) filter (where is_early) + 0.5 / sum(tries) filter (where not is_early) as yates
  from placed, lateral (select place <= each_side as is_early) side
  where total >= 4 and (is_early or place > total - each_side) group by scope, name, noise, each_side
), lines as (
  select scope, name, count(*) - 2 as freedom, greatest(0, regr_syy(value, place) - regr_sxy(value, place) ^ 2 / regr_sxx(value, place))::numeric as squares
  from placed where total >= 4 group by scope, name
)
select scope, name, margin, each_side, floor(first) as first, floor(latest) as latest, abs(latest - first) > margin as is_clear
-- Student's t is from the tables, by its degrees of freedom.
from ends join lines using (scope, name), lateral (select array[null, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499] as t) student, greatest(
  noise,
  least(t[2 * each_side - 2] * sqrt(variance / each_side), t[freedom] * sqrt(2 * squares / freedom / each_side)),
  100 * (2.576 * sqrt(rate * (1 - rate) * inverse_tries) / each_side + yates)
) margin
union all select scope, name, noise, null, null, floor(value), false from placed where total < 4 and place = total;

create view standings as
select child, goal, percent::text as rule, bool_or(run >= days) as is_mastered,
  concat_ws(' ', string_agg(share(alone, firsts) || to_char(date, ' DD'), ' ' order by date) filter (where age <= greatest(days, 3)),
    each_side || ' ' || first || ' ' || each_side || ' ' || latest) as latest_days,
  concat_ws(' ', coalesce(day_of(min(date) filter (where run >= days)),
    max(concat_ws(' ', floor(alone * 100.0 / firsts), run, days)) filter (where age = 1)),
    case when is_clear then concat_ws(' ', first, latest, each_side) end) as standing
from goal_days join changes on (scope, name) = (child, 'goal ' || goal)
where goal <> '' group by child, goal, percent, days, each_side, first, latest, is_clear;

-- The rows of the tables of reach and range.
create view body_rows as
select 'reach' as heading, * from unnest('{up,up-out,out,across,forward}'::text[]) with ordinality listed (part, place)
union all select 'range', * from unnest('{shoulder,elbow,knee,use}'::text[]) with ordinality;

create view body_cells as
select * from body_rows, (values ('right', 1), ('left', 2)) sides (side, cell), changes where name = side || '-' || part;

create view levels as
select *, case when excused then 6 when not by_child then 5
  else array_position(array['none', 'instruction', 'hint', 'errorless', 'max'], prompt) end as help
from steps;

create table figures (page text, figure text, numbers text);

-- The tiles of a session's page and a child's.
insert into figures
select scope, 'tile ' || name, numbers from tallies, lateral (values
  ('Unprompted', concat_ws(' ', floor(alone * 100.0 / nullif(firsts, 0)), alone, firsts)),
  ('matched', concat_ws(' ', items - never, items)),
  ('Response time', concat_ws(' ', median_s, nullif(early, 0))),
  ('Set apart', concat_ws(' ', apart, helped, unseen, unfinished)),
  ('Turns waited', waited || ' ' || waited_s),
  ('Without going out of turn', floor(patient * 100.0 / nullif(waited, 0)) || ' ' || patient || ' ' || waited)
) tile (name, numbers);

-- Their tables of reach and range.
insert into figures
select own.scope, concat_ws(' ', heading, place, cell),
  concat_ws(' ', case when part !~ 'elbow|knee' then own.first end, own.latest, lean.first, lean.latest)
from body_cells own left join changes lean on (lean.scope, lean.name) = (own.scope, 'lean ' || own.name);

insert into figures
select scope, concat_ws(' ', heading, place, 3), (max(latest) - min(latest))::text
from body_cells where (scope, name) in (select scope, measure from counted where is_asked) group by scope, heading, place, part
having count(first) <> 1 and max(latest) - min(latest) > max(margin) * case when part = 'use' then 2 else 1 end;

-- A session's page.
insert into figures
select session, name, numbers from sessions join tallies on scope = session join tally_notes using (scope), lateral (values
  ('tile Length of play', concat_ws(' ', length_s, tallies.trials)),
  ('case note', concat_ws(' ', players, tallies.minutes, day_of(date), tally_notes.note, nullif(corrected, 0)))
) figure (name, numbers);

insert into figures
select session, concat_ws(' ', case when is_scored then 'tries' else 'tries set apart' end, place, cell), numbers
from (select *, row_number() over (partition by session, is_scored order by trial) as place from tries) listed, lateral (values
  (0, trial::text), (2, level::text), (4, score::text),
  (3, concat_ws(' ', case when score = 1 then 'Approximate' else initcap(outcome) end, case when helped then 'adult helped' end,
    case when outcome <> logged_outcome or score is distinct from logged_score then 'corrected' end)),
  (5, case when shown = 'script' then '–' when response_ms = 0 then 'Early' else (response_ms / 1000.0)::text end),
  (7, case when reason = 'out-of-view' then in_view_pct::text end)
) cells (cell, numbers);

insert into figures
select session, 'quality', string_agg((quality_pct / 100.0)::text, ' ' order by trial) from trials group by session;

insert into figures
select session, concat_ws(' ', 'plan', place, cell), numbers::text
from (select *, row_number() over (partition by session order by objective) as place from objectives) listed, lateral (values
  (1, goal_pct / 10.0), (2, skill_hundredths / 100.0), (3, wanted_hundredths / 100.0), (4, planned_hundredths / 100.0)
) cells (cell, numbers);

-- Its task.
insert into figures
select session, name_of_figure, numbers
from tasks
  join (select session, count(*) as steps, sum(points_hundredths) / 100.0 as points from steps group by session) done using (session),
  lateral (select array['none', 'instruction', 'hint', 'errorless', 'max'] as helps) scale,
  lateral (values
    ('tile Task score', case when ending in ('stopped', 'cut short') then concat_ws(' ', steps, points)
      else concat_ws(' ', score, points, most_points_hundredths / 100.0) end),
    ('tile Level of help', concat_ws(' ', array_position(helps, first_help) - 1, array_position(helps, last_help) - 1, prompts)),
    ('tile Time', length_ms / 1000.0 || ' ' || allowed_ms / 1000.0),
    ('tile Cursor''s travel', travel_pct / 100.0 || ' ' || direct_travel_pct / 100.0),
    ('kinds of action', auxiliary || ' ' || corrective || ' ' || refused)
  ) figure (name_of_figure, numbers);

insert into figures
select session, concat_ws(' ', 'steps', step, cell), numbers from levels, lateral (values
  (1, (array['Independent', 'Told the step', 'Shown the object', 'Wrong actions refused', 'Not done by the child',
    'Set apart: not the child''s to do, not seen, or an adult helped'])[help]),
  (2, wrong::text), (3, (points_hundredths / 100.0)::text),
  (4, concat_ws(' ', length_ms / 1000.0, step_allowed_ms / 1000.0)), (5, (step_travel_pct / 100.0)::text)
) cells (cell, numbers);

insert into figures
select session, concat_ws(' ', 'actions', place, cell), coalesce(actions::jsonb -> who -> verb ->> part, '0')
from (
  select session, actions, verb, row_number() over (partition by session order by verb) as place
  from tasks, jsonb_object_keys((actions::jsonb -> 'child') || (actions::jsonb -> 'max')) verb
) listed, (values (1, 'child', 0), (2, 'child', 1), (3, 'max', 0), (4, 'max', 1)) cells (cell, who, part);

insert into figures
select session, concat_ws(' ', 'choices', place, cell), choices::jsonb -> kind ->> (cell - 1)
from tasks, unnest(array['room', 'panels', 'keys', 'bubbles']) with ordinality kinds (kind, place), generate_series(1, 2) cell;

-- A child's page.
insert into figures
select child, name, numbers
from (select distinct child from sessions) children
  join tallies on scope = child join tally_notes using (scope)
  left join (select scope, share(alone, firsts) || coalesce(' ' || nullif(sessions, 1), '') as early_on from tallies) firsts
    on firsts.scope = 'first ' || child
  left join (select scope, share(alone, firsts) || coalesce(' ' || nullif(sessions, 1), '') as lately from tallies) latest
    on latest.scope = 'latest ' || child
  left join (select child, string_agg(rule || ' ' || standing, ' ' order by goal) as goals from standings group by child) aims
    using (child)
  left join (select scope, first || ' ' || each_side || ' ' || latest || ' ' || each_side as copying from changes where name = 'goal ') whole
    on whole.scope = child
  left join (
    select scope, string_agg(first || ' ' || latest, ' '
      order by heading desc, side, place) as moved
    from body_cells where is_clear and part !~ 'elbow|knee|use' and (scope, name) in (select scope, measure from counted where is_asked)
    group by scope
  ) body on body.scope = child,
  lateral (values
    ('tile Sessions', concat_ws(' ', sessions, minutes)),
    ('case note', concat_ws(' ', sessions, minutes, day_of(first_day), day_of(nullif(last_day, first_day)), nullif(in_groups, 0), note,
      coalesce(copying, early_on || ' ' || lately), moved, goals))
  ) figure (name, numbers);

insert into figures
select child, concat_ws(' ', 'goals', place, cell), numbers
from (select *, row_number() over (partition by child order by goal) as place from standings) listed,
  lateral (values (1, rule), (2, standing), (3, latest_days)) cells (cell, numbers);

insert into figures
select child, concat_ws(' ', 'sessions', place, cell), numbers
from (select *, row_number() over (partition by child order by started desc) as place from sessions) listed
  join tallies on scope = session, lateral (values
    (0, day_of(date) || ' ' || extract(epoch from date_trunc('minute', time::interval)) / 60), (1, players::text), (3, tallies.minutes::text),
    (4, share(alone, firsts)), (5, median_s::text), (6, apart::text)
  ) cells (cell, numbers);

insert into figures
select child, concat_ws(' ', 'postures', place, cell), numbers
from (
  select child, row_number() over (partition by child order by posture) as place,
    share(count(*) filter (where is_alone), count(*) filter (where is_first)) as ever,
    share(count(*) filter (where is_alone and age <= 5), count(*) filter (where is_first and age <= 5)) as lately,
    percentile_cont(0.5) within group (order by response_s) as median_s, count(*) filter (where not is_scored) as apart,
    count(*) filter (where is_match and side = 'left') || ' ' || count(*) filter (where is_match and side = 'right') as sides
  from (
    select tries.*, row_number() over (partition by tries.child, posture, is_first order by started desc, trial desc) as age
    from tries join sessions using (session)
  ) aged group by child, posture
) listed, lateral (values (1, ever), (2, lately), (3, median_s::text), (4, nullif(sides, '0 0')), (5, apart::text)) cells (cell, numbers);

insert into figures
select child, concat_ws(' ', 'alone and in a group', place, cell), numbers
from (select distinct child from sessions where group_id is not null) children
  cross join (values (1, 'alone '), (2, 'together ')) ways (place, way) left join tallies on scope = way || child, lateral (values
    (1, coalesce(sessions, 0)::text), (2, coalesce(minutes, 0)::text), (3, share(alone, firsts)), (4, median_s::text)
  ) cells (cell, numbers);

-- Its charts. A bar with nothing in it is not drawn.
insert into figures
select child, 'chart ' || chart, string_agg(concat_ws(' ', day_of(date), label, value), ' ' order by started, layer)
from sessions join tallies on scope = session
  join (select scope as child, lefts as all_lefts, rights as all_rights from tallies) sides using (child), lateral (values
    ('Unprompted success', 0, null, alone * 100.0 / nullif(firsts, 0)),
    ('Waits without going out of turn', 0, null, patient * 100.0 / nullif(waited, 0)),
    ('Response time (median)', 0, null, median_s::numeric),
    ('Help needed', 1, 1, nullif(at_1, 0) * 100.0 / items), ('Help needed', 2, 2, nullif(at_2, 0) * 100.0 / items),
    ('Help needed', 3, 3, nullif(at_3, 0) * 100.0 / items), ('Help needed', 4, 4, nullif(at_4, 0) * 100.0 / items),
    ('Help needed', 5, null, nullif(never, 0) * 100.0 / items),
    ('Left against right', 1, all_lefts, nullif(lefts, 0) * 100.0 / (lefts + rights)),
    ('Left against right', 2, all_rights, nullif(rights, 0) * 100.0 / (lefts + rights)),
    ('Tries set apart, which count toward nothing', 1, null, nullif(helped, 0)),
    ('Tries set apart, which count toward nothing', 2, null, nullif(unseen, 0)),
    ('Tries set apart, which count toward nothing', 3, null, nullif(unfinished, 0))
  ) marks (chart, layer, label, value)
where value is not null group by child, chart;

insert into figures
select child, 'chart ' || upper(left(kind, 1)) || replace(substr(kind, 2), '-', ' '),
  share(sum(alone), sum(firsts)) || ' ' || string_agg(day_of(date) || ' ' || alone * 100.0 / firsts, ' ' order by started)
from sessions join (
  select session, kind, count(*) filter (where is_alone) as alone, count(*) as firsts
  from tries, unnest(string_to_array(kinds, ' ')) kind where is_first group by session, kind
) by_kind using (session) group by child, kind;

-- Its grid of steps. Each child here has done one task, several times.
create view task_columns as
select child, session, score, tasks.ending, row_number() over (partition by child order by started) as cell
from tasks join sessions using (session) where mode <> 'demonstration';

insert into figures
select child, concat_ws(' ', 'independence', dense_rank() over (partition by child order by number), cell),
  (array['I', 'V', 'H', 'E', 'M', '–'])[help]
from task_columns join levels using (session);

insert into figures
select child, concat_ws(' ', 'independence', last_row, cell), coalesce(score::text, ending)
from task_columns join (
  select child, count(distinct number) + 1 as last_row from task_columns join steps using (session) group by child
) heights using (child);

-- The clinic's page. No child here is archived.
insert into figures
select 'clinic', 'tile ' || name, numbers from (
  select count(distinct child) filter (where child <> 'guest') as children, count(*) as sessions, sum(duration_ms) / 60000.0 as minutes,
    count(*) filter (where child = 'guest') as guests, count(*) filter (where ending = 'cut short') as cut_short
  from sessions
) totals, lateral (values
  ('Children', children || ' 0'), ('Sessions', sessions || ' ' || minutes), ('Guest sessions', guests::text), ('Cut short', cut_short::text)
) tile (name, numbers);

insert into figures
select 'clinic', concat_ws(' ', 'children', place, cell), numbers
from (select child, row_number() over (order by child) as place from sessions where child <> 'guest' group by child) listed
  join tallies on scope = child, lateral (values
    (1, sessions::text), (2, day_of(last_day)),
    (3, (select share(alone, firsts) from tallies where scope = 'first ' || child)),
    (4, (select share(alone, firsts) from tallies where scope = 'latest ' || child)),
    (6, (select count(*) filter (where is_mastered) || ' ' || nullif(count(*), 0) from standings where standings.child = listed.child))
  ) cells (cell, numbers);

insert into figures
select 'clinic', concat_ws(' ', heading, place, cell), numbers::text
from (
  select 'months' as heading, row_number() over (order by date_trunc('month', date) desc) as place,
    extract(year from date_trunc('month', date)) as year, count(*) as sessions,
    count(distinct nullif(child, 'guest')) as children, sum(duration_ms) / 60000.0 as minutes
  from sessions group by date_trunc('month', date)
  union all
  select 'therapists', row_number() over (order by coalesce(therapist, 'Not entered')), null, count(*),
    count(distinct nullif(child, 'guest')), sum(duration_ms) / 60000.0
  from sessions group by therapist
) listed, lateral (values (0, year), (1, sessions), (2, children), (3, minutes)) cells (cell, numbers);

select * from figures where numbers <> '';
