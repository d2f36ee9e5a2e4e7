//! The page of a debrief, for one run or for two side by side.

use base::clock;
use callboard::{Actor, Standing, Status, Value};
use formats::chart::{Curve, curves};
use formats::page::{Cell, Html};

use super::review::{Person, Review, Room, number};
use crate::{headline, provenance};

const MOST_PEOPLE: usize = 100;
const MOST_LINES: usize = 400;

pub fn page(reviews: &[Review]) -> String {
    let mut html = Html::default();
    let each = |html: &mut Html, heading: &str, section: fn(&Review, &mut Html)| {
        let side = |review: &Review| {
            let mut own = Html::default();
            if reviews.len() > 1 {
                own.subheading(&review.file);
            }
            section(review, &mut own);
            own
        };
        html.heading(heading).side_by_side(reviews.iter().map(side));
    };
    html.note("This is a model for training. It certifies no building.");
    each(&mut html, "Outcome", outcome);
    each(&mut html, "Objectives", objectives);
    each(&mut html, "What went wrong, and why", mishaps);
    each(&mut html, "The plan", |review, html| _ = html.svg(&review.picture));
    html.note("Smoke and doors are shown as they were when the smoke was worst. Congestion is where three or more stood on their way.");
    let curve = |review: &Review| Curve {
        name: review.file.clone(),
        times_s: review.run.actors().filter_map(|actor| actor.safe_at_s()).collect(),
        end_s: review.run.time_s(),
    };
    let most = reviews.iter().map(|own| own.run.actors().len()).max().unwrap_or_default();
    html.heading("Evacuation curve").svg(&curves(
        "People who were safe by then",
        most,
        &reviews.iter().map(curve).collect::<Vec<_>>(),
    ));
    each(&mut html, "Waits and doses", people);
    html.note(
        "Times are from the alarm, if one sounded, until each was safe or incapacitated. A dose of 1 incapacitates the median person, and 0.3 is the usual limit.",
    );
    each(&mut html, "Available against required escape time", rooms);
    html.note("A room is available until one sees under 10 m in it, or its air passes 60 °C or 1,400 ppm of carbon monoxide. It is required until the last person leaves it. Both are on the run's clock.");
    html.heading("Corrective actions");
    let missed = reviews[0]
        .run
        .objectives()
        .filter(|own| own.standing == Standing::Missed)
        .map(|own| Cell::Text(format!("Missed: {}", own.name)));
    let rows =
        missed.chain([(); 3].map(|()| Cell::Blank)).map(|finding| vec![finding, Cell::Blank, Cell::Blank, Cell::Blank]);
    html.table(&["Finding", "Action", "Who", "By when"], rows);
    each(&mut html, "Timeline", timeline);
    html.into_page(&format!("Debrief: {}", reviews[0].run.scenario().name()))
}

/// The points won, and those that there were to win.
pub fn score(review: &Review) -> (f32, f32) {
    let points = |is_counted: fn(Standing) -> bool| {
        review.run.objectives().filter(|own| is_counted(own.standing)).fold(0.0, |sum, own| sum + own.points)
    };
    (points(|own| own == Standing::Met), points(|_| true))
}

fn outcome(review: &Review, html: &mut Html) {
    let (won, all) = score(review);
    let score = if all > 0.0 { format!(" The score is {won} of {all} points.") } else { String::new() };
    html.lead(&format!("{}.{score}", headline(&review.run)));
    let sum = |part: fn(&Person) -> f64| assisted(review).map(|own| part(own.1)).sum::<f64>();
    let whole_s = sum(|own| own.waiting_s + own.preparing_s + own.moving_s);
    let alarm = review.alarm_s.map_or("No alarm sounded, so times are from the start.".to_owned(), |own| {
        format!("The alarm sounded at {}.", clock(own))
    });
    let waiting = format!(
        " Those who cannot walk spent {:.0}% of their time from then on waiting.",
        100.0 * sum(|own| own.waiting_s) / whole_s
    );
    html.paragraph(&(alarm + if whole_s > 0.0 { &waiting } else { "" }));
    if !review.is_faithful {
        html.lead(
            "Played again, this run does not end as it was recorded. This page tells of it as it was played again.",
        );
    }
    let settings: String = review.run.scenario().settings().map(|(name, value)| format!("; {name}={value}")).collect();
    html.note(&(provenance(&review.run) + &settings));
}

fn walks(actor: &Actor) -> bool {
    actor.quality("mobility") == Some(Value::Text("walking".into()))
}

fn assisted(review: &Review) -> impl Iterator<Item = (Actor<'_>, &Person)> {
    review.run.actors().zip(&review.people).filter(|own| !walks(&own.0))
}

fn objectives(review: &Review, html: &mut Html) {
    let declared = review.run.scenario().program().objectives.rows();
    let row = |own: callboard::Objective| {
        let at = review.decided_s.get(own.name).map(|&own| format!(" at {}", clock(own))).unwrap_or_default();
        let actual = match own.standing {
            Standing::Met => Cell::Verdict(true, format!("Met{at}")),
            Standing::Missed => Cell::Verdict(false, format!("Missed{at}")),
            Standing::Open => Cell::Figure("Still open".to_owned()),
            _ => Cell::Figure("Not begun".to_owned()),
        };
        let expected = declared
            .iter()
            .find(|other| other.name == own.name)
            .map(|own| review.run.scenario().with_values(&own.written));
        vec![
            Cell::Text(own.name.to_owned()),
            Cell::Text(expected.unwrap_or_default()),
            actual,
            Cell::Figure(own.points.to_string()),
        ]
    };
    match review.run.objectives().map(row).collect::<Vec<_>>() {
        none if none.is_empty() => html.paragraph("The scenario sets none."),
        rows => html.table(&["Objective", "Expected", "Actual", "Points"], rows),
    };
}

fn mishaps(review: &Review, html: &mut Html) {
    const MOST_LEFT: usize = 15;
    let row = |time_s, text, why| vec![Cell::Figure(clock(time_s)), Cell::Text(text), Cell::Text(why)];
    let mut rows: Vec<_> =
        review.mishaps.iter().map(|own| row(own.time_s, own.text.clone(), own.why.clone())).collect();
    if review.run.outcome() != Some(callboard::Outcome::Success) {
        let left = review.run.actors().filter(|actor| actor.status() == Status::Inside).take(MOST_LEFT);
        rows.extend(
            left.map(|actor| {
                row(review.run.time_s(), format!("{} is still inside", actor.name()), actor.why().summary)
            }),
        );
    }
    if rows.is_empty() {
        html.paragraph("Nobody was stranded, overcome or turned back, and no goal or objective failed.");
    } else {
        html.table(&["Time", "What happened", "Why, as they saw it"], rows);
    }
}

fn people(review: &Review, html: &mut Html) {
    let mut all: Vec<(Actor, &Person)> = review.run.actors().zip(&review.people).collect();
    let dose = |actor: &Actor| number(actor, "smoke dose");
    if all.iter().any(|own| own.0.kind() == "Patient") {
        all.retain(|(actor, _)| actor.kind() == "Patient" || !walks(actor) || dose(actor) > Some(0.01));
    }
    all.sort_by(|a, b| b.0.safe_at_s().unwrap_or(f64::MAX).total_cmp(&a.0.safe_at_s().unwrap_or(f64::MAX)));
    let row = |(actor, person): &(Actor, &Person)| {
        let time = |own_s: f64| Cell::Figure(if own_s > 0.0 { clock(own_s) } else { String::new() });
        let safe = actor
            .safe_at_s()
            .map_or(Cell::Verdict(false, format!("{:?}", actor.status())), |own| Cell::Figure(clock(own)));
        let dose = match dose(actor) {
            Some(own @ 0.3..) => Cell::Verdict(false, format!("{own:.2}")),
            own => Cell::Figure(own.map(|own| format!("{own:.2}")).unwrap_or_default()),
        };
        vec![
            Cell::Text(actor.name().to_owned()),
            time(person.waiting_s),
            time(person.preparing_s),
            time(person.moving_s),
            safe,
            dose,
        ]
    };
    html.table(&["Who", "Waiting", "Made ready", "Moving", "Safe at", "Dose"], all.iter().take(MOST_PEOPLE).map(row));
    if all.len() > MOST_PEOPLE {
        html.note(&format!("These are the last {MOST_PEOPLE} of {} to be safe.", all.len()));
    }
}

fn rooms(review: &Review, html: &mut Html) {
    let row = |room: &Room| {
        let available =
            room.untenable.map_or("to the end".to_owned(), |(own_s, cause)| format!("{} ({cause})", clock(own_s)));
        let is_emptied = room.last_occupied_s < Some(review.run.time_s());
        let required = if is_emptied {
            room.last_occupied_s.map_or("empty".to_owned(), clock)
        } else {
            "never emptied".to_owned()
        };
        let margin =
            match room.untenable.zip(room.last_occupied_s).map(|(available, required_s)| available.0 - required_s) {
                Some(own_s) if !is_emptied => Cell::Verdict(false, format!("over {} short", clock(-own_s))),
                Some(own_s @ 0.0..) => Cell::Verdict(true, format!("{} to spare", clock(own_s))),
                Some(own_s) => Cell::Verdict(false, format!("{} short", clock(-own_s))),
                None => Cell::Figure(String::new()),
            };
        vec![Cell::Text(room.name.clone()), Cell::Text(available), Cell::Figure(required), margin]
    };
    let mut all: Vec<&Room> =
        review.rooms.iter().filter(|own| own.untenable.is_some() || own.last_occupied_s.is_some()).collect();
    all.sort_by(|a, b| a.untenable.map_or(f64::MAX, |own| own.0).total_cmp(&b.untenable.map_or(f64::MAX, |own| own.0)));
    html.table(&["Room", "Available", "Required", "Margin"], all.into_iter().map(row));
}

fn timeline(review: &Review, html: &mut Html) {
    let is_input = |text: &str| review.inputs.iter().any(|own| own.1 == text);
    let lines = review.story.lines().filter_map(|line| line.split_once(' ')).enumerate();
    let rows = lines.filter(|(index, (_, text))| *index < MOST_LINES || is_input(text)).map(|(_, (time, text))| {
        vec![
            Cell::Figure(time.to_owned()),
            if is_input(text) { Cell::Strong(text.to_owned()) } else { Cell::Text(text.to_owned()) },
        ]
    });
    html.table(&["Time", "Event (the trainer's choices are in bold)"], rows);
    if review.story.lines().count() > MOST_LINES {
        html.note(&format!(
            "After {MOST_LINES} lines, only the trainer's choices are shown. \"callboard play\" tells it all."
        ));
    }
}
