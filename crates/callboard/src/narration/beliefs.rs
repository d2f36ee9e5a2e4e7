//! Beliefs in English, and where each came from.

use base::Thing;
use base::spelling::{third_person, with_article};
use program::{Attitude, Claim, Experience, Fact, Part, Premise, QualityId, Sense, Source, Value, Verb};

use super::{Narrator, clock, rounded, verbs};

impl Narrator<'_> {
    /// "she", or the name. With `is_object`, "her".
    pub(super) fn pronoun(&self, thing: Thing, is_object: bool) -> &str {
        let own = self.roster.pronoun(self.program, thing);
        let is_she = match own {
            Some(word @ Value::Word(_)) => Some(self.value(word) == "she"),
            _ => own.and(base::spelling::is_title_of_woman(self.name(thing))),
        };
        is_she.map_or(self.name(thing), |is_she| {
            [["he", "him"], ["she", "her"]][usize::from(is_she)][usize::from(is_object)]
        })
    }

    fn quality(&self, thing: Thing, id: QualityId, value: Value) -> String {
        let (name, quality) = (self.name(thing), &self.program.ontology.qualities[id]);
        match value {
            Value::Flag(flag) => format!("{name} is {}{}", if flag { "" } else { "not " }, quality.name),
            Value::Nothing => format!("{name} has no known {}", quality.name),
            Value::Number(share) if quality.range == Some([0.0, 1.0]) => {
                format!("{name}'s {} is {:.0}%", quality.name, 100.0 * share)
            }
            _ => format!("{name}'s {} is {}", quality.name, self.value(value)),
        }
    }

    fn fact(&self, fact: &Fact, holds: bool) -> String {
        let mut phrase = self.program.relations[fact.relation].phrase.clone();
        let takes_not = |word: &str| ["is", "are", "has", "have", "can"].contains(&word);
        let ontology = &self.program.ontology;
        let is_of_nobody = phrase
            .kinds()
            .any(|(slot, kind)| slot == 0 && fact.args[0].is_nothing() && ontology.is_a(kind, ontology.core.actor));
        match &phrase.parts[..] {
            _ if holds => {}
            [Part::Slot(0), ..] if is_of_nobody => phrase.parts[0] = Part::Word("nobody".to_owned()),
            [Part::Slot(_), Part::Word(verb), ..] if takes_not(verb) => {
                phrase.parts.insert(2, Part::Word("not".to_owned()))
            }
            [Part::Slot(_), Part::Word(verb), ..] if verb.ends_with('s') => {
                let stems = [verb.replace("ies", "y"), verb[..verb.len() - 1].to_owned()];
                let mut stems = verb.strip_suffix("es").map(str::to_owned).into_iter().chain(stems);
                let plain = stems.find(|stem| third_person(stem) == *verb).unwrap_or(verb.clone());
                phrase.parts[1] = Part::Word(format!("does not {plain}"));
            }
            _ => phrase.parts.insert(0, Part::Word("it is not so that".to_owned())),
        }
        self.phrase(&phrase, &fact.args)
    }

    /// `who` is what the believer is called.
    pub fn claim(&self, who: &str, Premise { claim, holds, .. }: &Premise) -> String {
        let (not, words) = (if *holds { "" } else { "not " }, |kind| self.program.ontology.kinds[kind].words());
        match claim {
            &Claim::Quality(thing, quality, value) => self.quality(thing, quality, value),
            Claim::Fact(Fact { relation, args })
                if self.program.relations[*relation].sense == Some(Sense::Hearing) && args[0].is_nothing() =>
            {
                match args[1] {
                    Value::Thing(listener) => format!("{who} hears nobody speak to {}", self.name(listener)),
                    words => format!("{who} hears nobody say \"{}\"", self.value(words)),
                }
            }
            Claim::Lately(attitude, args) => format!("{who} {} lately", self.attitude(*attitude, args, *holds)),
            Claim::Fact(fact) => self.fact(fact, *holds),
            Claim::Announced(case) if *holds => self.case(case),
            Claim::Announced(case) => format!("there is no word of \"{}\"", self.case(case)),
            &Claim::IsA(thing, kind) => format!("{} is {not}{}", self.name(thing), with_article(&words(kind))),
            &Claim::Inside(thing, place) => format!("{} is {not}in {}", self.name(thing), self.name(place)),
            &Claim::Apart { a, b, distance_m } => {
                format!("{} is {} m from {}", self.name(a), rounded((10.0 * distance_m).round() / 10.0), self.name(b))
            }
            &Claim::Placed(thing) => format!("{who} does not know where {} is", self.name(thing)),
            &Claim::AnyKnown(kind) => format!("{who} knows of no {}", words(kind)),
            &Claim::Senses(sense, thing) => format!("{who} {} {}", agreeing(verbs(sense)[0], *holds), self.name(thing)),
            &Claim::SensesAny(Sense::Smell, _) => format!("{who} smells no smoke"),
            &Claim::SensesAny(sense, kind) => format!("{who} {} no {}", third_person(verbs(sense)[0]), words(kind)),
            Claim::Inward(attitude, args) => format!("{who} {}", self.attitude(*attitude, args, *holds)),
        }
    }

    fn attitude(&self, attitude: Attitude, args: &[Value], holds: bool) -> String {
        let (program, arg) = (self.program, |index: usize| self.value(args.get(index).copied().unwrap_or_default()));
        let experience = match attitude {
            Attitude::Knows => return format!("{} of {}", agreeing("know", holds), arg(0)),
            Attitude::KnewBeforehand => {
                return format!("{} {} beforehand", if holds { "knew" } else { "did not know" }, arg(0));
            }
            Attitude::SeesWalk => return format!("{} {} walk", agreeing("see", holds), arg(0)),
            Attitude::Intends(goal) => {
                return format!("{} to {}", agreeing("intend", holds), self.deed(Verb::Goal(goal), args));
            }
            Attitude::ActsAs(model) => {
                return format!("{} as {}", agreeing("act", holds), self.model(model));
            }
            Attitude::Recalls(experience) => experience,
        };
        let done = match experience {
            Experience::Managed(task) => format!("managed to {}", self.deed(task, args)),
            Experience::Failed(task) => format!("failed to {}", self.deed(task, args)),
            Experience::Dropped(goal) => format!("stopped trying to {}", self.deed(Verb::Goal(goal), args)),
            Experience::Sensed(sense) => format!("{} {}", verbs(sense)[1], arg(0)),
            Experience::Witnessed(sense, concept) => {
                format!("{} {}", verbs(sense)[1], self.phrase(&program.concepts[concept].phrase, args))
            }
            Experience::HeardSay => format!("heard {} say \"{}\"", arg(0), arg(1)),
            Experience::Overlooked => format!("overlooked {}", arg(0)),
            Experience::Forgot => format!("forgotten {}", arg(0)),
            Experience::Branched(..) | Experience::Missed(_) => "come to that step".to_owned(),
        };
        format!("has {}{done}", if holds { "" } else { "not " })
    }

    /// `None` for the believer's own state.
    pub fn provenance(&self, &Premise { source, at, ref claim, holds }: &Premise) -> Option<String> {
        let how = match source {
            Source::Own if holds && matches!(claim, Claim::Inward(Attitude::Recalls(_), _)) => "last",
            Source::Own if matches!(claim, Claim::Lately(..)) => "last",
            Source::Own if holds && matches!(claim, Claim::Fact(_)) => "noted",
            Source::Own => return None,
            Source::Announced => return holds.then(|| "announced".to_owned()),
            Source::Assumed => return Some("assumed".to_owned()),
            Source::Beforehand => return Some("known beforehand".to_owned()),
            Source::Told(teller, at) => return Some(format!("told by {} at {}", self.name(teller), clock(at))),
            Source::Seen => "seen",
            Source::Heard => "heard",
            Source::Smelt => "smelt",
            Source::Examined => "found out",
            Source::Forgotten => "forgotten",
        };
        Some(format!("{how} at {}", clock(at)))
    }

    /// As it is said of several.
    pub(super) fn change_of_belief(&self, believer: Option<Thing>, premise: &Premise) -> String {
        let (who, is_lost) = (believer.map_or("", |own| self.name(own)), premise.source == Source::Forgotten);
        let from = if let Source::Told(teller, _) = premise.source {
            format!(" from {}", self.name(teller))
        } else {
            String::new()
        };
        match (&premise.claim, premise.claim.subject().map_or("", |thing| self.name(thing))) {
            (Claim::Inward(Attitude::Knows, _), name) if is_lost => format!("forget {name}"),
            (Claim::Inward(Attitude::Knows, _), name) => format!("learn of {name}{from}"),
            (Claim::Inward(Attitude::KnewBeforehand, _), name) => format!("forget the latest of {name}"),
            (Claim::Placed(_), name) => format!("find {name} gone"),
            _ if is_lost => format!("forget whether {}", self.claim(who, &Premise { holds: true, ..premise.clone() })),
            _ => format!("learn{from} that {}", self.claim(who, premise)),
        }
    }
}

/// "sees", or "does not see".
fn agreeing(verb: &str, holds: bool) -> String {
    match verb.strip_prefix("are ") {
        _ if holds => third_person(verb),
        Some(rest) => format!("is not {rest}"),
        None => format!("does not {verb}"),
    }
}
