//! What a batch has shown, for the terminal and as a page.

use callboard::RELEASE;
use formats::chart::{Curve, curves};
use formats::page::{Cell, Html};
use program::Demand;
use report::printable;

use super::estimate::Estimate;
use super::runs::{Key, Row, Runs};
use super::{Arguments, Variant};
use crate::seeds;

const MOST_IN_TEXT: usize = 5;
const MOST_IN_WORDS: usize = 8;
const METHOD: &str = "In brackets are 95% confidence intervals. A difference is from the first variant, seed by seed; \
    it is clear if its interval leaves out zero. The time is that of all runs, so one that failed or was stopped counts \
    with the time at which it did. The intervals cover chance in the model, and not how far the model is from life.";

#[derive(Clone, Copy)]
enum Measure {
    Success,
    Seconds,
    Safe,
    Objective(usize),
    MetAt(usize),
}

impl Measure {
    fn of(self, row: &Row) -> Option<f64> {
        match self {
            Self::Success => Some(f64::from(row.outcome == "success")),
            Self::Seconds => row.seconds,
            Self::Safe => row.safe,
            Self::Objective(index) => Some(f64::from(Self::MetAt(index).of(row).is_some())),
            Self::MetAt(index) => *row.met_s.get(index)?,
        }
    }

    fn is_share(self) -> bool {
        matches!(self, Self::Success | Self::Objective(_))
    }

    fn shown(self, estimate: Option<Estimate>, is_difference: bool) -> String {
        let Some(Estimate { value, interval }) = estimate else { return "none".to_owned() };
        let (scale, digits, unit) = match self {
            Self::Seconds | Self::MetAt(_) => (1.0, 1, " s"),
            Self::Safe => (1.0, 1, ""),
            _ => (100.0, 0, if is_difference { " points" } else { "%" }),
        };
        let number = |own: f64| {
            if is_difference { format!("{:+.digits$}", own * scale) } else { format!("{:.digits$}", own * scale) }
        };
        let interval = interval.map(|[low, high]| format!(" ({} to {})", number(low), number(high)));
        format!("{}{unit}{}", number(value), interval.unwrap_or_default())
    }
}

/// One measure of one variant.
struct Finding {
    variant: String,
    own: String,
    /// It is of an objective, which some run of the batch has missed.
    is_at_stake: bool,
    /// From the first variant, and whether it is clear.
    difference: Option<(String, bool)>,
}

pub struct Report<'a> {
    arguments: &'a Arguments,
    variants: &'a [Variant],
    runs: &'a Runs<'a>,
    findings: Vec<(String, Vec<Finding>)>,
}

impl<'a> Report<'a> {
    pub fn new(arguments: &'a Arguments, variants: &'a [Variant], runs: &'a Runs<'a>) -> Self {
        let usual = [
            ("Runs that ended in success", Measure::Success),
            ("Mean time to the end", Measure::Seconds),
            ("Mean number safe", Measure::Safe),
        ];
        let declared = variants[0].scenario.program().objectives.rows().iter().filter(|own| own.test.is_none());
        let objectives = declared.enumerate().flat_map(|(index, own)| {
            let when = (format!("{}: when, in the runs that met it", own.name), Measure::MetAt(index));
            [(own.name.clone(), Measure::Objective(index))]
                .into_iter()
                .chain((own.demand == Demand::Sometime).then_some(when))
        });
        let finding = |measure: Measure, variant: usize| {
            let sample = |seed, variant| measure.of(runs.rows.get(&(seed, variant))?);
            let own: Vec<f64> = arguments.seeds.clone().filter_map(|seed| sample(seed, variant)).collect();
            let pairs: Vec<f64> =
                arguments.seeds.clone().filter_map(|seed| Some(sample(seed, variant)? - sample(seed, 0)?)).collect();
            let (own, difference) = if measure.is_share() {
                (Estimate::share(&own), Estimate::change_in_share(&pairs))
            } else {
                (Estimate::mean(&own), Estimate::mean(&pairs))
            };
            let difference =
                (variant > 0).then(|| (measure.shown(difference, true), difference.is_some_and(Estimate::is_not_zero)));
            let is_at_stake =
                matches!(measure, Measure::Objective(_)) && runs.rows.values().any(|row| measure.of(row) == Some(0.0));
            Finding { variant: variants[variant].name(), own: measure.shown(own, false), is_at_stake, difference }
        };
        let all = |(name, measure): (String, Measure)| {
            (name, (0..variants.len()).map(|variant| finding(measure, variant)).collect())
        };
        Self {
            arguments,
            variants,
            runs,
            findings: usual.into_iter().map(|own| (own.0.to_owned(), own.1)).chain(objectives).map(all).collect(),
        }
    }

    fn rows(&self) -> impl Iterator<Item = (Key, &Row)> {
        self.runs.rows.iter().filter(|(key, _)| self.arguments.seeds.contains(&key.0)).map(|(&key, row)| (key, row))
    }

    pub fn has_errors(&self) -> bool {
        self.rows().any(|own| own.1.outcome == "error")
    }

    fn command(&self, (seed, variant): Key) -> String {
        let until = self.arguments.until.map(|own| format!(" --until {own}")).unwrap_or_default();
        self.arguments.source.command(seed, &self.variants[variant].settings) + &until
    }

    /// Each run that is no success: what became of it, and how to run it again.
    fn troubles(&self) -> Vec<[String; 2]> {
        let trouble = |(key, row): (Key, &Row)| {
            let ending = match row.outcome.as_str() {
                "fail" => "Failed",
                "time" => "Had not ended",
                _ => "Could not run",
            };
            let at = row.seconds.map(|own| format!(" at {}", base::clock(own))).unwrap_or_default();
            [format!("{ending}{at}{}{}", if row.note.is_empty() { "" } else { ": " }, row.note), self.command(key)]
        };
        self.rows().filter(|own| own.1.outcome != "success").map(trouble).collect()
    }

    fn provenance(&self) -> String {
        let (count, seeds, hash) =
            (self.rows().count(), seeds::shown(&self.arguments.seeds), self.variants[0].scenario.hash());
        format!("{}, {seeds}; callboard {RELEASE}, scenario {hash:016x}", crate::check::counted(count, "run"))
    }

    /// A sentence on each objective to which the variants make a clear difference; or else on each that is ever missed.
    fn answers(&self) -> Vec<String> {
        let is_clear = |own: &Finding| own.difference.as_ref().is_some_and(|own| own.1);
        let mut at_stake: Vec<_> = self.findings.iter().filter(|own| own.1[0].is_at_stake).collect();
        if at_stake.iter().any(|own| own.1.iter().any(is_clear)) {
            at_stake.retain(|own| own.1.iter().any(is_clear));
        }
        let sentence = |(name, findings): &(String, Vec<Finding>)| {
            let share = |own: &Finding| {
                if findings.len() == 1 {
                    format!("{} of runs", own.own)
                } else {
                    format!("{} of runs with {}", own.own, own.variant)
                }
            };
            let shares = findings.iter().take(MOST_IN_WORDS).map(share);
            let verdict = match findings.iter().any(is_clear) {
                _ if findings.len() == 1 => "",
                true => ": a clear difference",
                false => ", which could be chance",
            };
            format!("\"{name}\" is met in {}{verdict}.", shares.collect::<Vec<_>>().join(", and in "))
        };
        at_stake.into_iter().map(sentence).collect()
    }

    pub fn text(&self) -> String {
        let mut lines = vec![format!("{}: {}", self.variants[0].scenario.name(), self.provenance()), String::new()];
        let width = self.variants.iter().map(|own| own.name().chars().count()).max().unwrap_or_default();
        for (name, findings) in &self.findings {
            lines.push(name.clone());
            for Finding { variant, own, difference, .. } in findings {
                let difference = difference
                    .as_ref()
                    .map(|(own, is_clear)| format!("{own}{}", if *is_clear { ", a clear difference" } else { "" }));
                lines.push(
                    format!("  {variant:width$}  {own:28}  {}", difference.unwrap_or_default()).trim_end().to_owned(),
                );
            }
        }
        lines.push(
            "In brackets are 95% confidence intervals. Differences are from the first variant, seed by seed."
                .to_owned(),
        );
        let (answers, troubles) = (self.answers(), self.troubles());
        lines.extend((!answers.is_empty()).then(String::new).into_iter().chain(answers));
        lines.extend((!troubles.is_empty()).then(String::new));
        lines.extend(
            troubles.iter().take(MOST_IN_TEXT).flat_map(|[what, command]| [what.clone(), format!("  {command}")]),
        );
        lines.extend(
            (troubles.len() > MOST_IN_TEXT)
                .then(|| format!("The report lists all {} that were no success.", troubles.len())),
        );
        lines.iter().map(|line| printable(line) + "\n").collect::<String>() + "\n"
    }

    pub fn page(&self) -> String {
        let mut html = Html::default();
        html.note(&self.provenance());
        for sentence in self.answers() {
            html.lead(&sentence);
        }
        for (index, variant) in self.variants.iter().enumerate().take(MOST_IN_WORDS) {
            let [success, time] = [0, 1].map(|measure| &self.findings[measure].1[index]);
            let change = match &time.difference {
                Some((own, true)) => format!(" Against the first, that is {own}: a clear difference."),
                Some((own, false)) => format!(" Against the first, that is {own}, which could be chance."),
                None => String::new(),
            };
            html.paragraph(&format!(
                "With {}, {} succeeded, and a run took {} on average.{change}",
                variant.name(),
                success.own,
                time.own
            ));
        }
        let rows = self.findings.iter().flat_map(|(name, findings)| {
            findings.iter().enumerate().map(move |(index, Finding { variant, own, difference, .. })| {
                let difference = match difference.clone() {
                    Some((own, true)) => Cell::Strong(own + ", clear"),
                    other => Cell::Figure(other.map(|own| own.0).unwrap_or_default()),
                };
                vec![
                    Cell::Text(if index == 0 { name.clone() } else { String::new() }),
                    Cell::Text(variant.clone()),
                    Cell::Figure(own.clone()),
                    difference,
                ]
            })
        });
        html.heading("Results").table(&["Measure", "Variant", "Result", "Difference"], rows).note(METHOD);

        let end_s = self.rows().filter_map(|own| own.1.seconds).fold(0.0, f64::max);
        let curve = |(index, variant): (usize, &Variant)| {
            let won = self.rows().filter(|(key, row)| key.1 == index && row.outcome == "success");
            Curve { name: variant.name(), times_s: won.filter_map(|own| own.1.seconds).collect(), end_s }
        };
        let all: Vec<Curve> = self.variants.iter().enumerate().map(curve).collect();
        html.heading("How long it took").svg(&curves(
            "Runs that had succeeded by then",
            self.arguments.seeds.clone().count(),
            &all,
        ));

        html.heading("Runs to look into");
        let slowest = |variant| {
            let own = self.rows().filter(|(key, row)| key.1 == variant && row.outcome == "success");
            let (key, seconds) =
                own.filter_map(|(key, row)| Some((key, row.seconds?))).max_by(|a, b| a.1.total_cmp(&b.1))?;
            Some([format!("The slowest success, at {}", base::clock(seconds)), self.command(key)])
        };
        let rows = (0..self.variants.len()).filter_map(slowest).chain(self.troubles());
        html.table(&["Run", "To see it again"], rows.map(|own| own.map(Cell::Text).into()));
        html.note("Add --record FILE to one of these commands, and then \"callboard debrief FILE -o debrief.html\" tells its story.");
        html.into_page(&format!("Batch: {}", self.variants[0].scenario.name()))
    }
}
