//! Says why there is no plan, in the scenario's own words.

use base::Id;
use planner::{Failure, Job, Lack};
use program::{Locals, Op, Part, Phrase, Piece, Reason, Value, Verb};

use super::outlook::meaning;
use super::playbook::{Feature, Move, Playbook, Point};
use crate::beliefs::Beliefs;

pub const OUT_OF_BUDGET: &str = "the search for a plan ran out of budget, though there may be one";

pub fn reason(beliefs: &Beliefs, playbook: &Playbook, objects: &[Value], failure: &Failure) -> Reason {
    let chain = match failure {
        Failure::Impossible(chain) => chain,
        Failure::TooDear => return Reason::text("no plan is within the bound on its cost"),
        Failure::OutOfMemory => return Reason::text(OUT_OF_BUDGET),
    };
    let wording = Wording { beliefs, playbook, objects };
    let links = chain.iter().enumerate().filter_map(|(index, lack)| wording.link(lack, index + 1 == chain.len()));
    let mut links: Vec<Reason> = links.collect();
    // The top of a long chain and its bottom say the most.
    links.drain(links.len().min(1)..links.len().saturating_sub(2).max(links.len().min(1)));
    let mut reason = Reason::text(if links.is_empty() {
        "there is no plan: nothing that can be done leads to it"
    } else {
        "there is no plan: "
    });
    for (index, link) in links.into_iter().enumerate() {
        reason.extend(Reason::text(if index == 0 { "" } else { "; " })).extend(link);
    }
    let open = reason.0.iter_mut().filter(|piece| **piece == Piece::Value(Value::Nothing));
    open.for_each(|piece| *piece = Piece::Text("something".to_owned()));
    reason
}

struct Wording<'a> {
    beliefs: &'a Beliefs<'a>,
    playbook: &'a Playbook,
    objects: &'a [Value],
}

impl Wording<'_> {
    fn values(&self, args: &[planner::Value]) -> Vec<Value> {
        args.iter().map(|&arg| meaning(self.objects, arg)).collect()
    }

    fn words(&self, opening: &str, parts: &[Part], args: &[planner::Value]) -> Reason {
        Reason::unmet(opening, parts, &Locals::of(&self.values(args)), Some(self.beliefs.me))
    }

    fn phrase(&self, opening: &str, phrase: &Phrase, args: &[planner::Value], closing: &str) -> Option<Reason> {
        let mut words = self.words(opening, &phrase.parts, args);
        words.extend(Reason::text(closing));
        Some(words)
    }

    /// `None` for one that would mean nothing to the scenario's author.
    fn link(&self, lack: &Lack, is_last: bool) -> Option<Reason> {
        let (program, glossary) = (self.beliefs.context.program, &self.playbook.glossary);
        let name = |quality| &program.ontology.qualities[quality].name;
        match lack {
            Lack::Number { function, args, is_rise } => {
                let (verb, name) =
                    (if *is_rise { "gives" } else { "takes" }, name(glossary.numbers[function.index()].0));
                Some(Reason::new(
                    &format!("nothing {verb} enough {name} {} {{}}", if *is_rise { "to" } else { "from" }),
                    &self.values(args),
                ))
            }
            Lack::Atom { predicate, args, holds } => {
                let (not, opening) =
                    if *holds { ("", "nothing makes it so that") } else { ("not ", "nothing undoes that") };
                match (glossary.features[predicate.index()], &self.values(args)[..]) {
                    (Feature::Quality(quality), all @ [_]) => {
                        Some(Reason::new(&format!("nothing makes {{}} {not}{}", name(quality)), all))
                    }
                    (Feature::Quality(quality), all) if *holds => {
                        Some(Reason::new(&format!("nothing makes {{}}'s {} {{}}", name(quality)), all))
                    }
                    (Feature::Quality(quality), all) => {
                        Some(Reason::new(&format!("nothing changes {{}}'s {}", name(quality)), all))
                    }
                    (Feature::Relation(relation), _) => {
                        self.phrase(opening, &program.relations[relation].phrase, args, "")
                    }
                    (Feature::Situation(concept), _) => {
                        self.phrase(opening, &program.concepts[concept].phrase, args, "")
                    }
                    _ => None,
                }
            }
            Lack::Action { action, args, conjunct } => {
                let Move::Deed(Verb::Action(id), count) = glossary.moves[action.index()] else { return None };
                let action = &program.actions[id];
                let Some(need) = conjunct.and_then(|own| action.needs.get(own)) else {
                    let unknown = action
                        .phrase
                        .kinds()
                        .find(|&(slot, _)| args[slot] == planner::Value::UNBOUND)
                        .filter(|_| is_last);
                    let why =
                        unknown.map(|(_, kind)| format!(", no {} is known", program.ontology.kinds[kind].words()));
                    return self.phrase("to", &action.phrase, args, &why?);
                };
                let mut words = self.phrase("to", &action.phrase, args, ",")?;
                words.extend(self.words(" it needs that", &need.wording, &args[..count]));
                Some(words)
            }
            Lack::Job { job: Job::Task(task), args } if is_last => match glossary.points[task.index()] {
                Point::Goal(goal) => self.phrase("no method to", &program.goals[goal].phrase, args, " applies"),
                Point::Before(step) | Point::Amid(step) => Some(match &program.steps[step].op {
                    Op::Fail(words) => Reason::text(program.ontology.words.text(*words)),
                    _ => Reason::text(format!("\"{}\" cannot be done", program.steps[step].origin.text)),
                }),
                _ => None,
            },
            Lack::Job { .. } | Lack::Goal(_) => None,
        }
    }
}
