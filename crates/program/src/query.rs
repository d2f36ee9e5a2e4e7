//! The one form that every condition compiles to, whoever asks it and of whichever view.

use base::{Table, Thing};
use serde::{Deserialize, Serialize};

use crate::{Attitude, Concept, ConceptId, KindId, Locals, ObjectiveId, QualityId, Reads, RelationId, Standing, Value};

/// The index of a variable among those of one method, reaction, concept, action or script.
pub type Var = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    /// Solved from left to right, so later parts see what earlier ones bind. With no parts it is true.
    All(Vec<Query>),
    Any(Vec<Query>),
    /// Negation as failure. It binds nothing.
    Not(Box<Query>),
    /// Binds `var` to each thing of a kind in turn.
    Each {
        var: Var,
        kind: KindId,
        nearest_first: bool,
        /// Those that are only in long-term memory count too.
        is_recalled: bool,
    },
    IsA(Term, KindId),
    Compare(Term, Comparison, Term),
    Inside(Term, Term),
    Related(RelationId, Vec<Term>),
    Concept(ConceptId, Vec<Term>),
    /// Gives `var` a value, and holds.
    Bind(Var, Term),
    /// It is one of these, which are in order.
    Among(Term, Box<[Thing]>),
    /// It is of the group that the script has by this name.
    InGroup(Term, Box<str>),
    Scored(ObjectiveId, Standing),
    /// The thing is being seen or heard now, and so is the situation about it, if one is given.
    Senses {
        sense: Sense,
        thing: Term,
        kind: KindId,
        situation: Option<(ConceptId, Vec<Term>)>,
    },
    /// Something that an actor can tell of its own mind. What it recalls must be no older than `within_s`.
    Inward {
        attitude: Attitude,
        args: Vec<Term>,
        /// That of the first argument.
        kind: KindId,
        within_s: Option<Box<Term>>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Sense {
    Sight,
    Hearing,
    Smell,
    /// Being told of it.
    Hearsay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Const(Value),
    Var(Var),
    You,
    /// The seconds since the run began.
    Clock,
    Quality(Box<Term>, QualityId),
    Arithmetic(Box<[Term; 2]>, Operator),
    Distance(Box<[Term; 2]>),
    /// The length of the route that the actor would take from one to the other.
    Way(Box<[Term; 2]>),
    Count(Box<Selection>),
    Nearest(Box<Selection>),
    /// To that, where there is no `you`.
    NearestTo(Box<Selection>, Box<Term>),
    Random(Box<Selection>),
    /// It has no value unless there is just one.
    Only(Box<Selection>),
    Pose(Box<Term>, Axis),
    /// The term that goes with the value of the first.
    Switch(Box<Term>, Vec<(Value, Term)>),
    /// The share of the points of the objectives decided so far that have been won, or all if there are none.
    Score,
    /// Why a `try` has failed. Only the first step of its handler can tell, and a plan cannot.
    Setback,
    Drawn(base::Distribution, Box<[Term; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
    Z,
    /// A compass bearing.
    Rotation,
    Size,
}

impl Axis {
    /// `None` for those that are not of a position.
    pub fn of(self, at: base::Vec3) -> Option<f32> {
        at.to_array().get(self as usize).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Lesser,
    Greater,
}

/// The things of a kind for which `filter` holds, with `var` standing for each.
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    pub var: Var,
    pub kind: KindId,
    pub filter: Query,
}

/// A query that is watched, with what it depends on.
#[derive(Clone, Debug)]
pub struct Condition {
    pub query: Query,
    pub reads: Reads,
}

impl Condition {
    pub fn new(query: Query, concepts: &Table<ConceptId, Concept>) -> Self {
        let mut reads = Reads::NOTHING;
        query.visit(&mut |node| {
            reads |= match node {
                Node::Query(Query::Each { kind, .. } | Query::IsA(_, kind)) => Reads::kind(*kind),
                Node::Query(Query::Inside(..))
                | Node::Term(Term::Distance(_) | Term::Way(_) | Term::Pose(..) | Term::Clock) => Reads::POSITIONS,
                Node::Query(Query::Inward { attitude: Attitude::SeesWalk, .. }) => Reads::POSITIONS,
                Node::Query(Query::Inward { kind, within_s, .. }) => {
                    Reads::ITSELF | Reads::kind(*kind) | within_s.as_ref().map_or(Reads::NOTHING, |_| Reads::POSITIONS)
                }
                Node::Query(Query::Related(relation, _)) => Reads::relation(*relation),
                Node::Query(Query::Concept(concept, _)) => {
                    concepts[*concept].condition.reads | Reads::concept(*concept, concepts)
                }
                Node::Query(Query::Senses { kind, situation, .. }) => {
                    situation.iter().fold(Reads::kind(*kind), |reads, &(id, _)| {
                        reads | concepts[id].condition.reads | Reads::concept(id, concepts)
                    })
                }
                Node::Term(Term::Quality(_, quality)) => Reads::quality(*quality),
                Node::Term(Term::Count(of) | Term::Random(of) | Term::Only(of)) => Reads::kind(of.kind),
                Node::Term(Term::Nearest(of) | Term::NearestTo(of, _)) => Reads::kind(of.kind) | Reads::POSITIONS,
                _ => Reads::NOTHING,
            }
        });
        Self { query, reads }
    }
}

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Query(&'a Query),
    Term(&'a Term),
}

impl Node<'_> {
    pub fn is_private(self, concepts: &Table<ConceptId, Concept>) -> bool {
        match self {
            Self::Query(Query::Senses { .. } | Query::Inward { .. }) | Self::Term(Term::Way(_)) => true,
            Self::Query(Query::Concept(concept, _)) => concepts[*concept].condition.query.is_private(concepts),
            _ => false,
        }
    }
}

impl Query {
    pub const TRUE: Self = Self::All(Vec::new());
    pub const FALSE: Self = Self::Any(Vec::new());

    /// Those of `parts` that say anything.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::All(parts.into_iter().filter(|part| *part != Self::TRUE).collect())
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// The same, but asking only about the values that `locals` already has.
    pub fn narrowed(&self, locals: &Locals) -> Self {
        match self {
            Self::All(parts) => Self::All(parts.iter().map(|part| part.narrowed(locals)).collect()),
            &Self::Each { var, kind, .. } if !locals.get(var).is_nothing() => Self::IsA(Term::Var(var), kind),
            _ => self.clone(),
        }
    }

    /// Whether it cannot hold without some relation that holds between nothing.
    pub fn lacks_facts(&self, may_have: &impl Fn(RelationId) -> bool) -> bool {
        match self {
            Self::All(parts) => parts.iter().any(|part| part.lacks_facts(may_have)),
            &Self::Related(relation, _) => !may_have(relation),
            _ => false,
        }
    }

    /// The relations that it cannot hold without.
    pub fn needed_facts(&self) -> Reads {
        match self {
            Self::All(parts) => parts.iter().fold(Reads::NOTHING, |all, part| all | part.needed_facts()),
            &Self::Related(relation, _) => Reads::relation(relation),
            _ => Reads::NOTHING,
        }
    }

    /// One that must have the thing which `var` stands for, if this is to hold.
    pub fn sense_of(&self, var: Var) -> Option<Sense> {
        match self {
            &Self::Senses { sense, thing: Term::Var(own), .. } if own == var => Some(sense),
            _ => None,
        }
    }

    /// The variables to which it gives values that outlast it.
    pub fn exports(&self) -> Vec<Var> {
        match self {
            Self::All(parts) => parts.iter().flat_map(Self::exports).collect(),
            &Self::Each { var, .. } | &Self::Bind(var, _) => vec![var],
            _ => Vec::new(),
        }
    }

    /// Visits every query and term in this one, itself first.
    pub fn visit<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
        visit(Node::Query(self));
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.visit(visit)),
            Self::Not(query) => query.visit(visit),
            Self::Each { .. } | Self::Scored(..) => {}
            Self::IsA(term, _) | Self::Bind(_, term) | Self::Among(term, _) | Self::InGroup(term, _) => {
                term.visit(visit)
            }
            Self::Compare(a, _, b) | Self::Inside(a, b) => [a, b].into_iter().for_each(|term| term.visit(visit)),
            Self::Related(_, terms) | Self::Concept(_, terms) => terms.iter().for_each(|term| term.visit(visit)),
            Self::Senses { thing, situation, .. } => {
                situation.iter().flat_map(|(_, terms)| terms).chain([thing]).for_each(|term| term.visit(visit));
            }
            Self::Inward { args, within_s, .. } => {
                args.iter().chain(within_s.as_deref()).for_each(|term| term.visit(visit));
            }
        }
    }

    /// Whether it asks what an actor perceives, intends or recalls, which only that actor can say.
    pub fn is_private(&self, concepts: &Table<ConceptId, Concept>) -> bool {
        let mut is_private = false;
        self.visit(&mut |node| is_private |= node.is_private(concepts));
        is_private
    }

    pub fn asks_the_way(&self, concepts: &Table<ConceptId, Concept>) -> bool {
        let mut asks = false;
        self.visit(&mut |node| {
            asks |= match node {
                Node::Query(Self::Concept(concept, _)) => concepts[*concept].condition.query.asks_the_way(concepts),
                _ => matches!(node, Node::Term(Term::Way(_))),
            }
        });
        asks
    }
}

impl Term {
    pub fn is_drawn(&self) -> bool {
        let mut is_drawn = false;
        self.visit(&mut |node| is_drawn |= matches!(node, Node::Term(Self::Random(_) | Self::Drawn(..))));
        is_drawn
    }

    pub fn visit<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>)) {
        visit(Node::Term(self));
        match self {
            Self::Const(_) | Self::Var(_) | Self::You | Self::Clock | Self::Score | Self::Setback => {}
            Self::Quality(of, _) | Self::Pose(of, _) => of.visit(visit),
            Self::NearestTo(of, centre) => {
                centre.visit(visit);
                of.filter.visit(visit);
            }
            Self::Switch(by, cases) => {
                cases.iter().map(|case| &case.1).chain([&**by]).for_each(|term| term.visit(visit))
            }
            Self::Arithmetic(pair, _) | Self::Distance(pair) | Self::Way(pair) | Self::Drawn(_, pair) => {
                pair.iter().for_each(|term| term.visit(visit));
            }
            Self::Count(of) | Self::Nearest(of) | Self::Random(of) | Self::Only(of) => of.filter.visit(visit),
        }
    }
}
