//! The phrases that a scenario declares: relations, concepts, actions and goals.

use base::{Thing, id};
use serde::{Deserialize, Serialize};

use crate::{
    Args, Condition, Eval, Fact, KindId, Locals, MethodId, Node, Ordered, Origin, QualityId, Query, Reason, Selection,
    Sense, Setback, StepId, Term, Type, Value, Var, View,
};

id!(RelationId, named "relation");
id!(ConceptId, named "concept");
id!(ActionId, named "action");
id!(GoalId, named "goal");
id!(FeelingId);

/// Words with typed slots among them, such as `evacuate <p: Patient> to <safe: Refuge>`.
#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub parts: Vec<Part>,
    pub slots: Vec<Slot>,
    /// Bits that a line has if it has these words. With none, any line is tried.
    pub sieve: u128,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Word(String),
    Slot(usize),
}

#[derive(Clone, Debug)]
pub struct Slot {
    pub name: String,
    pub value_type: Type,
}

impl Phrase {
    /// Its words with `_` for each slot. No two phrases of one sort share a key, and snapshots refer to it.
    pub fn key(&self) -> String {
        self.filled(|_| "_".to_owned()).to_lowercase()
    }

    /// Its words run together, as the papers' notation names it: `hasInside`.
    pub fn symbol(&self) -> String {
        let words = self.filled(|_| String::new()).to_lowercase();
        let mut words = words.split_whitespace();
        let first = words.next().unwrap_or_default().to_owned();
        words.fold(first, |all, word| all + &base::spelling::capitalised(word))
    }

    pub fn filled(&self, fill: impl Fn(usize) -> String) -> String {
        let mut text = String::new();
        for (index, part) in self.parts.iter().enumerate() {
            let is_joined = index == 0
                || matches!(part, Part::Word(word) if ["'s", ";", ")"].iter().any(|own| word.starts_with(own)));
            text += if is_joined { "" } else { " " };
            match part {
                Part::Word(word) => text += word,
                Part::Slot(slot) => text += &fill(*slot),
            }
        }
        text
    }

    /// The slots that take things, each with its kind.
    pub fn kinds(&self) -> impl Iterator<Item = (usize, KindId)> {
        self.slots.iter().enumerate().filter_map(|(index, slot)| match slot.value_type {
            Type::Thing(kind) => Some((index, kind)),
            _ => None,
        })
    }
}

/// Holds when it has been made to, by an action, a script or an actor's own note.
#[derive(Clone, Debug)]
pub struct Relation {
    pub phrase: Phrase,
    /// It is something that its first argument is doing, which others perceive by this sense.
    pub sense: Option<Sense>,
    /// Says the same of a pair, the other way round.
    pub inverse: Option<Phrase>,
}

impl Relation {
    /// The key of the core relation between a gate and each room that it opens on.
    pub const LEADS_TO: &str = "_ leads to _";
    /// The keys of those by which an actor notes a place that it does not enter, and someone whose sight it shuns.
    pub const KEEPS_OUT_OF: &str = "_ keeps out of _";
    pub const HIDES_FROM: &str = "_ hides from _";
    pub const IS_FAMILY_TO: &str = "_ is family to _";
    pub const SAYS: &str = "_ says _";
    pub const SPEAKS_TO: &str = "_ is speaking to _";
    /// That between an actor and the name of each role or model that the cast or a script has given it.
    pub const IS_CAST_AS: &str = "_ is cast as _";
}

/// Holds when its condition does.
#[derive(Clone, Debug)]
pub struct Concept {
    pub phrase: Phrase,
    pub condition: Condition,
    pub situation: Option<Situation>,
}

/// A concept that the director watches, that can be fixed by hand, and that actors can be said to see.
#[derive(Clone, Debug)]
pub struct Situation {
    pub origin: Origin,
    /// Without one, it holds only while it is asserted.
    pub has_condition: bool,
    /// It is monitored for all the things that could fill its slots, and not just for those that are asked for.
    pub is_monitored: bool,
    /// Actors know whether it holds without perceiving it.
    pub is_broadcast: bool,
    /// The groups that its condition names.
    pub symbols: Vec<(String, Selection)>,
}

/// A situation with its slots filled.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "crate::filled::Filled<ConceptId>")]
pub struct Case {
    pub concept: ConceptId,
    pub args: Args,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub phrase: Phrase,
    pub uses: Executors,
    pub needs: Vec<Need>,
    pub duration_s: Term,
    /// In a plan, if not its seconds.
    pub cost: Option<Term>,
    /// Shared qualities, each with its owner and how much of it nobody else can have meanwhile.
    pub occupies: Vec<(Term, QualityId, Term)>,
    /// How many must do it together.
    pub crew: Option<Term>,
    /// It makes the actor one of the crew that this one is gathering.
    pub joins: Option<Term>,
    /// By which a plan does it, with the first variables as its arguments.
    pub step: StepId,
    pub effects: Vec<Effect>,
    /// Made so while it is under way, and then undone.
    pub keeps: Vec<Effect>,
    /// The things whose hidden qualities it finds out: one, or all.
    pub reveals: Vec<(Term, Option<QualityId>)>,
    pub looks_at: Option<Term>,
    /// Its words are these, joined.
    pub says: Vec<Term>,
    pub listener: Option<Term>,
    /// Its words are an order to its listener or, if it has none, to those whom they name.
    pub is_order: bool,
    pub creates: Option<Creation>,
    /// The thing of which it passes on what the actor believes.
    pub tells_of: Option<Term>,
    /// How far it is heard, if not as far as ordinary speech.
    pub earshot_m: Option<Term>,
    pub is_by_radio: bool,
    /// Too slight for a timeline.
    pub is_quiet: bool,
}

/// A thing that an action brings about where its actor stands. No plan counts on it.
#[derive(Clone, Debug)]
pub struct Creation {
    pub var: Var,
    pub kind: KindId,
    /// Those that may name it.
    pub effects: Vec<Effect>,
}

/// A label, such as "scary", for what an event does to the qualities of whoever finds it so.
#[derive(Clone, Debug)]
pub struct Feeling {
    pub name: String,
    pub effects: Vec<Effect>,
}

/// A feeling, and what its rises and falls are multiplied by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
    pub feeling: FeelingId,
    pub strength: f32,
}

/// So much of a shared quality, which others are not to count on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reservation {
    pub thing: Thing,
    pub quality: QualityId,
    pub amount: f32,
}

/// Why an action cannot be done.
pub struct Unmet<'a> {
    pub reason: Reason,
    /// `None` if it is an argument that is of the wrong kind.
    pub need: Option<&'a Query>,
}

impl Action {
    /// One that takes no time and has no effect.
    pub fn new(phrase: Phrase, is_quiet: bool, step: StepId) -> Self {
        let (needs, effects, keeps, reveals, looks_at, says, tells_of, earshot_m, is_by_radio) = Default::default();
        let (uses, duration_s) = (Executors::HANDS, Term::Const(Value::Number(0.0)));
        Self {
            phrase,
            uses,
            needs,
            duration_s,
            cost: None,
            occupies: Vec::new(),
            crew: None,
            joins: None,
            step,
            effects,
            keeps,
            reveals,
            looks_at,
            says,
            listener: None,
            is_order: false,
            creates: None,
            tells_of,
            earshot_m,
            is_by_radio,
            is_quiet,
        }
    }

    /// The things among `args` that it does more with than turn to, talk to or talk of.
    pub fn handled(&self, args: &[Value]) -> impl Iterator<Item = Thing> {
        let is_handled = |slot| {
            !self.reveals.is_empty()
                || ![&self.looks_at, &self.tells_of, &self.listener].contains(&&Some(Term::Var(slot)))
        };
        args.iter().enumerate().filter(move |&(slot, _)| is_handled(slot)).filter_map(|(_, arg)| arg.thing())
    }

    /// What it occupies, with the arguments in `locals`.
    pub fn places(&self, eval: &Eval<impl View>, locals: &mut Locals) -> Vec<Reservation> {
        let place = |(of, quality, amount): &(Term, QualityId, Term)| {
            let (thing, amount) = (eval.value(of, locals).thing()?, eval.value(amount, locals).number()?);
            Some(Reservation { thing, quality: *quality, amount })
        };
        self.occupies.iter().filter_map(place).collect()
    }

    /// Whether it can be done with the arguments in `locals`, by one view. Leaves there what its needs name.
    pub fn check(&self, eval: &Eval<impl View>, locals: &mut Locals) -> Result<(), Unmet<'_>> {
        if let Some((slot, _)) = self.phrase.kinds().find(|&(slot, kind)| !eval.is_a(locals.get(slot), kind)) {
            let is_known = eval.is_a(locals.get(slot), eval.program.ontology.core.thing);
            let sentence =
                if is_known { "{} is not the right kind of thing for that" } else { "nothing is known of {}" };
            return Err(Unmet { reason: Reason::new(sentence, &[locals.get(slot)]), need: None });
        }
        match self.needs.iter().find(|need| !eval.grants(&need.query, locals)) {
            Some(need) => {
                let (reason, mut is_lock) = (Reason::unmet("it needs that", &need.wording, locals, eval.you), false);
                need.query.visit(&mut |node| {
                    if let Node::Term(term @ Term::Quality(_, quality)) = node {
                        is_lock |= *quality == eval.program.ontology.core.locked && eval.value(term, locals).is_yes();
                    }
                });
                Err(Unmet {
                    reason: if is_lock { reason.being(Setback::Locked) } else { reason },
                    need: Some(&need.query),
                })
            }
            None => Ok(()),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Need {
    pub query: Query,
    /// As the author wrote it, with a slot for each variable.
    pub wording: Vec<Part>,
}

#[derive(Clone, Debug)]
pub enum Effect {
    Set {
        of: Term,
        quality: QualityId,
        to: Term,
    },
    Relate {
        relation: RelationId,
        args: Vec<Term>,
        holds: bool,
    },
    /// Asserts a situation, or retracts it.
    Rule {
        concept: ConceptId,
        args: Vec<Term>,
        holds: bool,
    },
    Add {
        of: Term,
        quality: QualityId,
        amount: Term,
    },
    /// Moves a prop away from the actor or, by less than nothing, towards it.
    Shift {
        thing: Term,
        by_m: Term,
    },
    Feel {
        who: Term,
        appraisal: Appraisal,
    },
    Every(Selection, Box<Effect>),
}

impl Effect {
    pub fn visit<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
        match self {
            Self::Set { of, to: value, .. }
            | Self::Add { of, amount: value, .. }
            | Self::Shift { thing: of, by_m: value } => {
                [of, value].into_iter().for_each(|term| term.visit(visit));
            }
            Self::Relate { args, .. } | Self::Rule { args, .. } => args.iter().for_each(|term| term.visit(visit)),
            Self::Feel { who, .. } => who.visit(visit),
            Self::Every(things, effect) => {
                things.filter.visit(visit);
                effect.visit(visit);
            }
        }
    }
}

/// An effect with its terms worked out.
#[derive(Clone, Debug)]
pub enum Change {
    Set { thing: Thing, quality: QualityId, value: Value },
    Add { thing: Thing, quality: QualityId, amount: f32 },
    Shift { thing: Thing, by_m: f32 },
    Relate { fact: Fact, holds: bool },
    Rule(Case, bool),
}

/// A set of the parts of a body that can each do one thing at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Executors(u8);

impl Executors {
    pub const NAMES: [&str; 6] = ["legs", "hands", "voice", "gaze", "face", "posture"];
    pub const LEGS: Self = Self(1);
    pub const HANDS: Self = Self(2);
    pub const VOICE: Self = Self(4);
    pub const NONE: Self = Self(0);

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|&known| known == name).map(|bit| Self(1 << bit))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub phrase: Phrase,
    /// In the order in which they are tried within one model: a scenario's own before a library's.
    pub methods: Vec<MethodId>,
    /// A role declares it, so taking it up is part of the story.
    pub is_notable: bool,
    /// It is decomposed ahead, with all that is under it.
    pub is_planned: bool,
    /// The type of what its methods give back.
    pub output: Option<Type>,
    /// If it stands for steps that a script or an order tells someone to take, where that is. Nothing else can name it.
    pub told_at: Option<String>,
    pub ordered: Option<Ordered>,
}

impl Goal {
    /// The key of the core goal that a walk pursues at a closed gate.
    pub const GET_THROUGH: &str = "get through _";
    /// The keys of those that an actor takes up at the start, and whenever it has no other.
    pub const DEFAULT: &str = "default";
    pub const IDLE: &str = "idle";

    /// One whose only method is `method`.
    pub fn anonymous(phrase: Phrase, told_at: String, method: MethodId, ordered: Option<Ordered>) -> Self {
        let (methods, is_notable, told_at) = (vec![method], ordered.is_none(), Some(told_at));
        Self { phrase, methods, is_notable, is_planned: false, output: None, told_at, ordered }
    }

    pub fn is_anonymous(&self) -> bool {
        self.told_at.is_some()
    }
}
