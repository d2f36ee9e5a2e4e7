//! Conditions and values. A variable with no value yet takes one where it first comes, the nearest first.

use base::spelling::{advice, as_heard, with_article};
use program::{
    Attitude, Comparison, Experience, KindId, Meaning, Query, Selection, Sense, Term, Type, Value, Var, Verb,
};

use super::{Bound, Builder, MOST_CONDITIONS, bind_slots};
use crate::orders::MOST_DEPTH;
use crate::orders::command::Sentence;
use crate::orders::english::{English, variable};
use crate::orders::form::{Form, Shape};
use crate::orders::phrasebook::{Entry, Notion, Sort};
use crate::outline::Result;

impl<'a> Builder<'a> {
    pub(super) fn entry(&self, form: &'a Form, sort: Sort) -> Result<(&'a Entry, &'a [Form])> {
        let noun = match sort {
            Sort::Step => "action, goal or definition",
            Sort::Condition => "condition",
            Sort::Value => "quality",
        };
        self.dictionary.find(form, sort).ok_or_else(|| match form.split() {
            None => self.error(form, format!("this is no {noun}")).help("write it as a list that starts with a name"),
            Some((name, _)) if let Some(entry) = self.dictionary.named(name, sort).next() => {
                let count = entry.phrase.slots.len() + usize::from(sort == Sort::Step);
                self.error(form, format!("{name} takes {count} {}", if count == 1 { "argument" } else { "arguments" }))
                    .help("add or remove some")
            }
            Some((name, _)) => {
                let known = self.dictionary.entries().filter(|own| own.sort == sort).map(|own| own.name.as_str());
                self.error(form, format!("there is no {noun} called {name}")).help(advice(name, known))
            }
        })
    }

    /// All must hold.
    pub(super) fn conditions(&mut self, forms: &'a [Form], bound: &mut Bound<'a>) -> Result<Query> {
        let mut parts = Vec::new();
        for form in forms {
            self.condition(form, bound, &mut parts)?;
        }
        Ok(Query::All(parts))
    }

    pub(super) fn test(&mut self, forms: &'a [Form], bound: &mut Bound<'a>) -> Result<Query> {
        let before = std::mem::replace(&mut self.is_testing, true);
        let query = self.conditions(forms, bound);
        self.is_testing = before;
        query
    }

    /// Whoever is told to hug the nearest child is not meant to hug herself.
    fn other_than_you(&self, var: Var, kind: KindId) -> Query {
        let ontology = &self.program.ontology;
        let is_you = Query::Compare(Term::Var(var), Comparison::Equal, Term::You);
        if ontology.overlap(kind, ontology.core.actor) { is_you.negated() } else { Query::TRUE }
    }

    fn condition(&mut self, form: &'a Form, bound: &mut Bound<'a>, parts: &mut Vec<Query>) -> Result<()> {
        self.condition_count += 1;
        if self.condition_count > MOST_CONDITIONS {
            return Err(self.error(form, "this rests on too many conditions").help("define it more plainly"));
        }
        let query = match form.split() {
            Some(("and", all @ [_, ..])) => return all.iter().try_for_each(|own| self.condition(own, bound, parts)),
            Some(("not", all @ [_, ..])) => self.test(all, &mut bound.clone())?.negated(),
            Some(("or", all @ [_, ..])) => {
                let alternatives = all.iter().map(|own| self.conditions(std::slice::from_ref(own), &mut bound.clone()));
                Query::Any(alternatives.collect::<Result<_>>()?)
            }
            Some(("lately", [inner, time])) => {
                self.condition(inner, bound, parts)?;
                let time = self.term(time, &Type::Number, bound)?;
                let Some(Query::Inward { attitude: Attitude::Recalls(_), within_s, .. }) = parts.last_mut() else {
                    return Err(self
                        .error(inner, "this is not something that one recalls")
                        .help("use one like (have-seen ?you Kim)"));
                };
                *within_s = Some(Box::new(time));
                return Ok(());
            }
            Some((head @ ("have-managed" | "have-failed" | "intend"), [step])) => {
                let (entry, args) = self.entry(step, Sort::Step)?;
                let attitude = match (head, entry.notion) {
                    ("have-managed", Notion::Declared(Meaning::Verb(verb))) => {
                        Attitude::Recalls(Experience::Managed(verb))
                    }
                    ("have-failed", Notion::Declared(Meaning::Verb(verb))) => {
                        Attitude::Recalls(Experience::Failed(verb))
                    }
                    (_, Notion::Declared(Meaning::Verb(Verb::Goal(goal)))) => Attitude::Intends(goal),
                    _ => {
                        return Err(self
                            .error(step, "this is not one of the scenario's own goals")
                            .help("name one that is"));
                    }
                };
                let args = self.arguments(entry, args, bound, parts)?;
                self.inward(attitude, args)
            }
            _ => self.literal(form, bound, parts)?,
        };
        parts.extend((query != Query::TRUE).then_some(query));
        Ok(())
    }

    /// Adds to `parts` what gives a value to each variable that has none.
    fn arguments(
        &mut self,
        entry: &Entry,
        args: &'a [Form],
        bound: &mut Bound<'a>,
        parts: &mut Vec<Query>,
    ) -> Result<Vec<Term>> {
        let mut terms = Vec::new();
        for (index, (arg, slot)) in args.iter().zip(&entry.phrase.slots).enumerate() {
            let wanted = match (entry.notion, terms.first()) {
                (Notion::Defined(own), _) => self.routines[own].1[index].clone(),
                (Notion::Compare(_), Some(first)) => self.type_of(first),
                _ => slot.value_type.clone(),
            };
            // An owner, as the D of "D's holder", may be the one that has none.
            let mut owner = arg;
            while let Some((Entry { notion: Notion::Quality(_), .. }, [inner])) =
                self.dictionary.find(owner, Sort::Value)
            {
                owner = inner;
            }
            if let Some(name) = owner.var_name().filter(|own| bound.get(own).is_none()) {
                let is_thing = wanted == Type::OPEN || !std::ptr::eq(owner, arg);
                let kind = if is_thing { Some(self.program.ontology.core.thing) } else { wanted.kind() };
                kind.into_iter().for_each(|kind| self.each(name, kind, bound, parts));
            }
            let term = self.term(arg, &wanted, bound)?;
            if term.is_drawn() {
                return Err(self.error(arg, "a condition cannot draw at random").help("draw it in a step"));
            } else if slot.name == "you" && term != Term::You {
                return Err(self.error(arg, "an actor can tell this only of itself").help("say \"you\""));
            }
            terms.push(term);
        }
        Ok(terms)
    }

    pub(super) fn each(&mut self, name: &'a str, kind: KindId, bound: &mut Bound<'a>, parts: &mut Vec<Query>) {
        let var = self.variable(Type::Thing(kind));
        bound.0.push((name, Term::Var(var)));
        parts.push(Query::Each { var, kind, nearest_first: !self.is_testing, is_recalled: false });
        parts.extend(Some(self.other_than_you(var, kind)).filter(|own| !self.is_testing && *own != Query::TRUE));
    }

    fn literal(&mut self, form: &'a Form, bound: &mut Bound<'a>, parts: &mut Vec<Query>) -> Result<Query> {
        let (entry, args) = self.entry(form, Sort::Condition)?;
        let free = args.first().and_then(Form::var_name).filter(|own| bound.get(own).is_none());
        match (entry.notion, free) {
            (Notion::Declared(Meaning::Kind(kind)), Some(name)) => {
                self.each(name, kind, bound, parts);
                return Ok(Query::TRUE);
            }
            (Notion::Compare(Comparison::Equal), Some(name)) => {
                let term = self.term(&args[1], &Type::OPEN, bound)?;
                let var = self.variable(self.type_of(&term));
                bound.0.push((name, Term::Var(var)));
                parts.push(Query::Bind(var, term));
                return Ok(Query::Compare(Term::Var(var), Comparison::Equal, Term::Var(var)));
            }
            _ => {}
        }
        let mut terms = self.arguments(entry, args, bound, parts)?;
        let (arg, yes) = (|index: usize| terms[index].clone(), Term::Const(Value::Flag(true)));
        Ok(match entry.notion {
            Notion::Declared(Meaning::Kind(kind)) => Query::IsA(arg(0), kind),
            Notion::Declared(Meaning::Concept(concept)) => Query::Concept(concept, terms),
            Notion::Declared(Meaning::Relation(relation)) => {
                if self.program.relations[relation].sense == Some(Sense::Hearing) {
                    self.make_heard(&mut terms);
                }
                Query::Related(relation, terms)
            }
            Notion::Flag(quality) => Query::Compare(Term::Quality(Box::new(arg(0)), quality), Comparison::Equal, yes),
            Notion::Compare(Comparison::Equal) if terms[1] == Term::Const(Value::Nothing) => {
                Query::Compare(arg(0), Comparison::Equal, arg(0)).negated()
            }
            Notion::Compare(comparison) => Query::Compare(arg(0), comparison, arg(1)),
            Notion::Known => Query::Compare(arg(0), Comparison::Equal, arg(0)),
            Notion::Inside => Query::Inside(arg(0), arg(1)),
            Notion::Within => Query::Compare(Term::Distance(Box::new([arg(0), arg(2)])), Comparison::AtMost, arg(1)),
            Notion::Senses(sense) => {
                Query::Senses { sense, kind: self.kind_of(&terms[1]), thing: arg(1), situation: None }
            }
            Notion::Knows => self.inward(Attitude::Knows, terms.split_off(1)),
            Notion::Sensed(sense) => self.inward(Attitude::Recalls(Experience::Sensed(sense)), terms.split_off(1)),
            Notion::HeardSay => {
                self.make_heard(&mut terms);
                self.inward(Attitude::Recalls(Experience::HeardSay), terms.split_off(1))
            }
            Notion::Defined(index) if self.expanding.contains(&index) || self.expanding.len() > MOST_DEPTH => {
                return Err(self.error(form, "a concept cannot rest on itself").help("say it in terms of others"));
            }
            Notion::Defined(index) => self.concept(index, &terms)?,
            _ => return Err(self.error(form, "this is no condition")),
        })
    }

    fn make_heard(&mut self, terms: &mut [Term]) {
        for term in terms {
            if let Term::Const(Value::Word(word)) = term {
                *word = self.words.intern(&as_heard(self.words.text(*word)));
            }
        }
    }

    fn inward(&mut self, attitude: Attitude, args: Vec<Term>) -> Query {
        let kind = args.first().map_or(self.program.ontology.core.thing, |own| self.kind_of(own));
        self.overlay.inquiries.push((attitude, kind));
        Query::Inward { attitude, args, kind, within_s: None }
    }

    /// One that an order has defined, written out. It holds if any of its definitions does, and names nothing.
    pub(super) fn concept(&mut self, index: usize, terms: &[Term]) -> Result<Query> {
        self.expanding.push(index);
        let mut alternatives = Vec::new();
        for statement in self.alternatives(index) {
            if let Sentence::Concept(_, conditions) = statement.sentence() {
                alternatives.push(self.test(conditions, &mut bind_slots(statement, terms))?);
            }
        }
        self.expanding.pop();
        Ok(Query::Any(alternatives).negated().negated())
    }

    /// Of a named thing it is not known here, so that an order compiles alike when it is restored.
    fn kind_of(&self, term: &Term) -> KindId {
        self.type_of(term)
            .kind()
            .filter(|_| !matches!(term, Term::Const(_)))
            .unwrap_or(self.program.ontology.core.thing)
    }

    pub(super) fn type_of(&self, term: &Term) -> Type {
        let ontology = &self.program.ontology;
        match term {
            Term::Var(var) => self.types[*var].clone(),
            Term::You => Type::Thing(ontology.core.actor),
            Term::Quality(_, quality) => ontology.qualities[*quality].value_type.clone(),
            Term::Nearest(of) | Term::Random(of) => Type::Thing(of.kind),
            Term::Const(Value::Thing(thing)) => {
                Type::Thing(self.checking.and_then(|own| own.0.of(*thing)).map_or(ontology.core.thing, |own| own.kind))
            }
            Term::Const(Value::Flag(_)) => Type::Flag,
            Term::Const(Value::Word(_)) => Type::Text,
            Term::Const(Value::Nothing) => Type::OPEN,
            _ => Type::Number,
        }
    }

    /// A kind, and perhaps a variable and conditions. Returns it with that variable among `bound`.
    pub(super) fn selection(&mut self, whole: &Form, parts: &'a [Form], bound: &mut Bound<'a>) -> Result<Selection> {
        let entries = parts.first().and_then(Form::word).map(str::to_lowercase).unwrap_or_default();
        let kind = self.dictionary.named(&entries, Sort::Condition).find_map(|own| match own.notion {
            Notion::Declared(Meaning::Kind(kind)) => Some(kind),
            _ => None,
        });
        let Some(kind) = kind.filter(|_| parts.get(1).is_none_or(|own| own.var_name().is_some() && !own.is_you()))
        else {
            return Err(self
                .error(whole, "this does not name a kind")
                .help("write it like: (nearest doll), or (nearest doll ?d CONDITION)"));
        };
        let var = self.variable(Type::Thing(kind));
        bound.0.extend(parts.get(1).and_then(Form::var_name).map(|name| (name, Term::Var(var))));
        let filter = self.conditions(parts.get(2..).unwrap_or_default(), bound)?;
        let is_counted = whole.of("count").is_some();
        Ok(Selection {
            var,
            kind,
            filter: if is_counted { filter } else { Query::all([self.other_than_you(var, kind), filter]) },
        })
    }

    pub(super) fn term(&mut self, form: &'a Form, wanted: &Type, bound: &Bound<'a>) -> Result<Term> {
        let ontology = &self.program.ontology;
        let term = match (&form.shape, wanted) {
            (Shape::Symbol(word) | Shape::Thing(_, word) | Shape::Text(word), Type::Choice(words))
                if !words.is_empty() && word != "nothing" =>
            {
                let texts = || words.iter().map(|&own| ontology.words.text(own));
                let chosen = words.iter().find(|&&own| ontology.words.text(own) == word.to_lowercase());
                let error =
                    || self.error(form, format!("\"{word}\" is not one of the choices")).help(advice(word, texts()));
                return chosen.map(|&own| Term::Const(Value::Word(own))).ok_or_else(error);
            }
            (Shape::Var(name), _) => bound.get(name).ok_or_else(|| {
                let name = variable(name);
                self.error(form, format!("nothing says what {name} is"))
                    .help(format!("begin with a condition, like: If {name} is a door, ..."))
            })?,
            (Shape::Number(number), _) => Term::Const(Value::Number(*number)),
            (Shape::Text(text), _) => Term::Const(Value::Word(self.words.intern(text))),
            (Shape::Thing(thing, _), _) => Term::Const(Value::Thing(*thing)),
            (Shape::Symbol(word), _) => Term::Const(match word.as_str() {
                "nothing" => Value::Nothing,
                "yes" | "no" => Value::Flag(word == "yes"),
                _ => {
                    let names = self.checking.into_iter().flat_map(|own| own.0.all()).map(|own| own.name.as_str());
                    return Err(self
                        .error(form, format!("no one thing is called \"{word}\""))
                        .help(advice(word, names)));
                }
            }),
            (Shape::List(_), _) => self.compound(form, bound)?,
        };
        self.fit(form, &term, wanted).map(|()| term)
    }

    fn compound(&mut self, form: &'a Form, bound: &Bound<'a>) -> Result<Term> {
        let earlier = form.referent().map(|own| own.1);
        if let Some((_, var)) = self.pinned.iter().rfind(|own| std::ptr::eq(own.0, form) || Some(own.0) == earlier) {
            return Ok(Term::Var(*var));
        } else if let Some(earlier) = earlier {
            return self.term(earlier, &Type::OPEN, bound);
        } else if let Some((head @ ("nearest" | "random" | "count"), parts)) = form.split() {
            let things = Box::new(self.selection(form, parts, &mut bound.clone())?);
            return Ok(match head {
                "nearest" => Term::Nearest(things),
                "random" => Term::Random(things),
                _ => Term::Count(things),
            });
        }
        let (entry, args) = self.entry(form, Sort::Value)?;
        let terms = args.iter().zip(&entry.phrase.slots).map(|(arg, slot)| self.term(arg, &slot.value_type, bound));
        Ok(match (entry.notion, &terms.collect::<Result<Vec<_>>>()?[..]) {
            (Notion::Quality(quality), [of]) => Term::Quality(Box::new(of.clone()), quality),
            (Notion::Arithmetic(operator), [a, b]) => Term::Arithmetic(Box::new([a.clone(), b.clone()]), operator),
            (Notion::Drawn(distribution), [a, b]) => Term::Drawn(distribution, Box::new([a.clone(), b.clone()])),
            (Notion::Distance, [a, b]) => Term::Distance(Box::new([a.clone(), b.clone()])),
            _ => Term::Clock,
        })
    }

    /// A slot of a definition takes the type of the first place where it is used.
    fn fit(&mut self, form: &Form, term: &Term, wanted: &Type) -> Result<()> {
        let (ontology, own) = (&self.program.ontology, self.type_of(term));
        let describe = |value_type: &Type| match value_type {
            Type::Thing(kind) => with_article(&ontology.kinds[*kind].words()),
            Type::Number => "a number".to_owned(),
            Type::Flag => "yes or no".to_owned(),
            Type::Text => "text in quotes".to_owned(),
            Type::Choice(_) => "one of some choices".to_owned(),
        };
        match (term, own.kind().zip(wanted.kind())) {
            (Term::Var(var), _) if own == Type::OPEN => {
                // Its alternatives may each be for a kind of their own.
                self.types[*var] = wanted.kind().map_or_else(|| wanted.clone(), |_| Type::Thing(ontology.core.thing));
            }
            (_, Some((own, wanted))) if ontology.overlap(own, wanted) => {}
            _ if own == *wanted || own == Type::OPEN || *wanted == Type::OPEN => {}
            _ => {
                let name = English::new(self.dictionary, form).value(form);
                return Err(self
                    .error(form, format!("{name} is {}", describe(&own)))
                    .help(format!("{} is needed here", describe(wanted))));
            }
        }
        Ok(())
    }
}
