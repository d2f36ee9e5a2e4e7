//! Finds the single claims that make a condition hold, or fail.

use base::Thing;
use smallvec::SmallVec;

use crate::{Attitude, Case, Claim, ConceptId, Eval, KindId, Locals, Query, Selection, Term, Value, View};

/// Each with whether it holds.
pub type Claims = SmallVec<[(Claim, bool); 4]>;

/// More would explain nothing.
const MOST_CLAIMS: usize = 10;
/// Where nothing fits a description, so many of the nearest are tried, and so many that come closest are shown not to.
const MOST_TRIED: usize = 64;
const MOST_CANDIDATES: usize = 2;

fn add(claims: &mut Claims, claim: Claim, holds: bool) {
    if claims.len() < MOST_CLAIMS && claims.iter().all(|(own, _)| *own != claim) {
        claims.push((claim, holds));
    }
}

/// The parts of a conjunction, however they are nested.
fn conjuncts<'q>(query: &'q Query, parts: &mut SmallVec<[&'q Query; 8]>) {
    match query {
        Query::All(inner) => inner.iter().for_each(|part| conjuncts(part, parts)),
        _ => parts.push(query),
    }
}

impl<V: View> Eval<'_, V> {
    /// Returns whether the query holds, and adds why to `claims`.
    pub fn witness(&self, query: &Query, locals: &mut Locals, claims: &mut Claims) -> bool {
        let holds = self.holds(query, locals);
        let mut parts = SmallVec::new();
        conjuncts(query, &mut parts);
        if holds {
            parts.into_iter().for_each(|part| self.part(part, true, locals, claims));
        } else {
            self.refute(&parts, &mut locals.clone(), claims);
        }
        holds
    }

    /// The same for one answer, which is in `locals`.
    pub fn vouch(&self, query: &Query, locals: &Locals, claims: &mut Claims) {
        let (mut parts, mut locals) = (SmallVec::new(), locals.clone());
        conjuncts(query, &mut parts);
        parts.into_iter().for_each(|part| self.part(part, true, &mut locals, claims));
    }

    /// Why `parts` cannot all hold: the first that fails, for the values of their variables that get furthest.
    fn refute(&self, parts: &[&Query], locals: &mut Locals, claims: &mut Claims) {
        let Some((&first, rest)) = parts.split_first() else { return };
        let &Query::Each { var, kind, .. } = first else {
            return if self.holds(first, locals) {
                self.refute(rest, locals, claims)
            } else {
                self.part(first, false, locals, claims)
            };
        };
        if let Some(Query::Related(relation, terms)) = rest.first()
            && terms[0] == Term::Var(var)
            && self.holds_of_nobody(first, rest[0], locals)
        {
            locals.set(var, Value::Nothing);
            return add(claims, Claim::Fact(self.fact(*relation, terms, locals)), false);
        }
        let mut things: SmallVec<[Thing; 16]> = SmallVec::new();
        let (is_recalled, sense) =
            (matches!(first, Query::Each { is_recalled: true, .. }), rest.iter().find_map(|part| part.sense_of(var)));
        let any = if is_recalled { V::any_recalled } else { V::any };
        any(self.view, kind, &mut |thing| {
            things.push(thing);
            false
        });
        if let Some(sense) = sense {
            things.retain(|thing| self.view.senses(sense, *thing));
            if things.is_empty() {
                return add(claims, Claim::SensesAny(sense, kind), false);
            }
        }
        if things.is_empty() {
            return add(claims, Claim::AnyKnown(kind), false);
        }
        self.sort_nearest_first(&mut things);
        let mut progress = |&thing: &Thing| {
            locals.set(var, Value::Thing(thing));
            (self.progress(rest, locals), thing)
        };
        let tried: SmallVec<[(usize, Thing); 16]> = things.iter().take(MOST_TRIED).map(&mut progress).collect();
        let furthest = tried.iter().map(|own| own.0).max();
        for &(_, thing) in tried.iter().filter(|own| Some(own.0) == furthest).take(MOST_CANDIDATES) {
            locals.set(var, Value::Thing(thing));
            self.refute(rest, locals, claims);
        }
    }

    /// Whether it is better to say so than to name some actors of whom the `fact` does not hold.
    fn holds_of_nobody(&self, each: &Query, fact: &Query, locals: &mut Locals) -> bool {
        let (&Query::Each { kind, .. }, &Query::Related(relation, _)) = (each, fact) else { return false };
        if self.program.relations[relation].sense == Some(crate::Sense::Hearing) {
            return !self.solve(each, locals, &mut |locals| self.holds(fact, locals));
        }
        !self.view.may_have(relation) && self.program.ontology.is_a(kind, self.program.ontology.core.actor)
    }

    /// How many of the first of `parts` can hold together.
    fn progress(&self, parts: &[&Query], locals: &mut Locals) -> usize {
        let Some((first, rest)) = parts.split_first() else { return 0 };
        let mut most = 0;
        self.solve(first, locals, &mut |locals| {
            most = most.max(1 + self.progress(rest, locals));
            false
        });
        most
    }

    fn part(&self, query: &Query, holds: bool, locals: &mut Locals, claims: &mut Claims) {
        let thing = |term, locals: &mut Locals| self.value(term, locals).thing();
        match query {
            _ if claims.len() == MOST_CLAIMS => {}
            Query::All(_) => _ = self.witness(query, locals, claims),
            Query::Not(inner) => _ = self.witness(inner, &mut locals.clone(), claims),
            Query::Any(parts) => {
                let only = parts.iter().position(|part| holds && self.holds(part, locals));
                let shown = only.map_or(&parts[..], |index| &parts[index..=index]);
                shown.iter().for_each(|part| _ = self.witness(part, locals, claims));
            }
            Query::Bind(..) | Query::Among(..) | Query::InGroup(..) | Query::Scored(..) => {}
            Query::Each { var, .. } => {
                let known = Claim::Inward(Attitude::Knows, [locals.get(*var)].into_iter().collect());
                add(claims, known, true);
            }
            Query::IsA(term, kind) => {
                self.term(term, locals, claims);
                thing(term, locals)
                    .filter(|_| !holds)
                    .into_iter()
                    .for_each(|own| add(claims, Claim::IsA(own, *kind), false));
            }
            Query::Compare(a, _, b) => [a, b].into_iter().for_each(|term| self.term(term, locals, claims)),
            Query::Inside(own, place) => {
                if let Some((own, place)) = thing(own, locals).zip(thing(place, locals)) {
                    let is_placed = holds || self.view.distance_m(own, own).is_some();
                    add(claims, if is_placed { Claim::Inside(own, place) } else { Claim::Placed(own) }, holds);
                }
            }
            Query::Related(relation, terms) => {
                add(claims, Claim::Fact(self.fact(*relation, terms, locals)), holds);
            }
            Query::Concept(concept, terms) => self.concept(*concept, &self.values(terms, locals), claims),
            Query::Senses { sense, thing: term, situation, .. } => {
                let Some(own) = thing(term, locals) else { return };
                let is_sensed = self.view.senses(*sense, own);
                match situation.as_ref().filter(|_| is_sensed) {
                    Some((concept, terms)) => self.concept(*concept, &self.values(terms, locals), claims),
                    None => add(claims, Claim::Senses(*sense, own), is_sensed),
                }
            }
            Query::Inward { attitude, args, within_s: Some(_), .. } => {
                add(claims, Claim::Lately(*attitude, self.values(args, locals)), holds)
            }
            Query::Inward { attitude, args, .. } => {
                add(claims, Claim::Inward(*attitude, self.values(args, locals)), holds)
            }
        }
    }

    fn concept(&self, id: ConceptId, args: &[Value], claims: &mut Claims) {
        let concept = &self.program.concepts[id];
        if let Some(holds) = concept.situation.as_ref().and_then(|_| self.view.verdict(id, args)) {
            return add(claims, Claim::Announced(Case { concept: id, args: args.into() }), holds);
        }
        let misfit =
            |(slot, kind): (usize, KindId)| Some((args[slot].thing().filter(|_| !self.is_a(args[slot], kind))?, kind));
        match concept.phrase.kinds().find_map(misfit) {
            Some((thing, kind)) => add(claims, Claim::IsA(thing, kind), false),
            None => _ = self.witness(&concept.condition.query, &mut Locals::of(args), claims),
        }
    }

    /// What the value of a term rests on.
    pub fn term(&self, term: &Term, locals: &mut Locals, claims: &mut Claims) {
        match term {
            Term::Quality(of, quality) => {
                self.term(of, locals, claims);
                if let Some(thing) = self.value(of, locals).thing() {
                    add(claims, Claim::Quality(thing, *quality, self.view.quality(thing, *quality)), true);
                }
            }
            Term::Arithmetic(pair, _) | Term::Drawn(_, pair) | Term::Way(pair) => {
                pair.iter().for_each(|own| self.term(own, locals, claims))
            }
            Term::Distance(pair) => {
                let [Some(a), Some(b)] = pair.each_ref().map(|own| self.value(own, locals).thing()) else { return };
                match self.view.distance_m(a, b) {
                    Some(distance_m) => add(claims, Claim::Apart { a, b, distance_m }, true),
                    None => add(claims, Claim::Placed(if self.view.distance_m(a, a).is_some() { b } else { a }), false),
                }
            }
            Term::Count(of) | Term::Nearest(of) | Term::Only(of) => self.selection(of, locals, claims),
            Term::Switch(by, cases) => {
                let by = self.value(by, locals);
                cases.iter().filter(|case| case.0 == by).for_each(|case| self.term(&case.1, locals, claims));
            }
            Term::Const(_)
            | Term::Var(_)
            | Term::You
            | Term::Clock
            | Term::Random(_)
            | Term::NearestTo(..)
            | Term::Pose(..)
            | Term::Setback
            | Term::Score => {}
        }
    }

    /// Why the nearest that fits does, or why none does.
    pub fn selection(&self, of: &Selection, locals: &Locals, claims: &mut Claims) {
        let each = Query::Each { var: of.var, kind: of.kind, nearest_first: true, is_recalled: false };
        self.witness(&Query::All(vec![each, of.filter.clone()]), &mut locals.clone(), claims);
    }
}
