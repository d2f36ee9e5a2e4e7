//! Writes what the reader has made of one clause in the formal notation.

use base::Diagnostic;
use program::{Attitude, Comparison, Experience, KindId, Meaning, Query, Selection, Term, Type, Value, Var};

use super::{PRONOUNS, Parser};
use crate::lexer::Token;
use crate::orders::form::{Form, SINGULAR_PRONOUNS, Shape, YOU};
use crate::orders::phrasebook::{Entry, Notion};
use crate::reader::Arg;

/// Each of its methods gives `None` for what the notation cannot say.
pub(super) struct Notation<'p> {
    parser: &'p Parser<'p>,
    /// The clause's variables that have no name in the order.
    nameless: Vec<Var>,
    mentioned: Vec<(Form, KindId)>,
    /// A pronoun that stands for nothing.
    stray: Option<&'p str>,
    /// How many of its variables have been said to be of a kind that their slots do not take.
    pub misfits: usize,
    /// Each variable of no known kind, with the kind that its slot takes.
    pub assumed: Vec<(Form, KindId)>,
}

impl<'p> Notation<'p> {
    pub fn new(parser: &'p Parser<'p>) -> Self {
        Self { parser, nameless: Vec::new(), mentioned: Vec::new(), stray: None, misfits: 0, assumed: Vec::new() }
    }

    /// What it has spoken of, and how many nameless variables the order now has.
    pub fn into_changes(self) -> (Vec<(Form, KindId)>, usize) {
        (self.mentioned, self.parser.nameless_count + self.nameless.len())
    }

    pub fn complaint(&self, tokens: &[Token]) -> Diagnostic {
        match self.stray {
            Some(pronoun) => {
                self.parser.line.error(tokens, format!("it is not clear what \"{pronoun}\" is")).help("name it")
            }
            None => self
                .parser
                .line
                .error(tokens, "an order cannot say this")
                .help("give it a name as a concept in a .play file, and use that"),
        }
    }

    fn filled(&mut self, entry: &Entry, terms: &[&Term]) -> Option<Form> {
        let args = terms.iter().zip(&entry.phrase.slots).map(|(term, slot)| self.term(term, slot.value_type.kind()));
        Some(Form::call(&entry.name, args.collect::<Option<Vec<_>>>()?))
    }

    fn built_in(&mut self, notion: Notion, terms: &[&Term]) -> Option<Form> {
        self.filled(self.parser.dictionary.of(notion)?, terms)
    }

    fn declared(&mut self, meaning: Meaning, terms: &[Term]) -> Option<Form> {
        self.filled(self.parser.dictionary.meaning(meaning, terms.len())?, &terms.iter().collect::<Vec<_>>())
    }

    /// One with "every" in it is done for each.
    pub fn step(&mut self, meaning: Meaning, args: &[Arg]) -> Option<Form> {
        let (entry, mut loops, mut forms) =
            (self.parser.dictionary.meaning(meaning, args.len())?, Vec::new(), vec![Form::var(YOU)]);
        for (arg, slot) in args.iter().zip(&entry.phrase.slots) {
            forms.push(match arg {
                Arg::One(term) => self.term(term, slot.value_type.kind())?,
                Arg::Every(things) => {
                    loops.push(self.selection(things, true)?);
                    self.variable(things.var, None)?
                }
            });
        }
        let each = |body, things: Vec<Form>| Form::call("for-each", things.into_iter().chain([body]));
        Some(loops.into_iter().rev().fold(Form::call(&entry.name, forms), each))
    }

    pub fn any(&mut self, arg: &Arg) -> Option<Form> {
        match arg {
            Arg::One(term) => self.term(term, None),
            Arg::Every(things) => Some(Form::call("any", self.selection(things, false)?)),
        }
    }

    pub fn condition(&mut self, query: &Query) -> Option<Form> {
        Some(Form::joined("and", self.conditions(query).filter(|own| !own.is_empty())?))
    }

    fn conditions(&mut self, query: &Query) -> Option<Vec<Form>> {
        let you = &Term::You;
        let form = match query {
            Query::All(parts) => {
                return Some(parts.iter().map(|own| self.conditions(own)).collect::<Option<Vec<_>>>()?.concat());
            }
            Query::Any(parts) => {
                let parts = parts.iter().map(|own| Some(self.condition(own)?.spread("or")));
                Form::call("or", parts.collect::<Option<Vec<_>>>()?.concat())
            }
            Query::Not(inner) => Form::call("not", [self.condition(inner)?]),
            &Query::Each { var, kind, .. } => self.of_kind(&Term::Var(var), kind)?,
            Query::IsA(term, kind) => self.of_kind(term, *kind)?,
            Query::Compare(Term::Const(Value::Flag(_)), ..) => return None,
            Query::Compare(a, Comparison::Equal, b) if a == b => self.built_in(Notion::Known, &[a])?,
            Query::Compare(Term::Quality(of, quality), Comparison::Equal, Term::Const(Value::Flag(true))) => {
                self.built_in(Notion::Flag(*quality), &[of])?
            }
            Query::Compare(Term::Distance(pair), Comparison::AtMost, reach) => {
                self.built_in(Notion::Within, &[&pair[0], reach, &pair[1]])?
            }
            Query::Compare(a, comparison, b) => self.built_in(Notion::Compare(*comparison), &[a, b])?,
            Query::Inside(thing, place) => self.built_in(Notion::Inside, &[thing, place])?,
            Query::Related(relation, terms) => self.declared(Meaning::Relation(*relation), terms)?,
            Query::Concept(concept, terms) => self.declared(Meaning::Concept(*concept), terms)?,
            Query::Senses { sense, thing, situation, .. } => {
                let senses = self.built_in(Notion::Senses(*sense), &[you, thing]);
                let situation =
                    situation.iter().map(|(concept, terms)| self.declared(Meaning::Concept(*concept), terms));
                return [senses].into_iter().chain(situation).collect();
            }
            Query::Inward { attitude, args, within_s, .. } => {
                let ever = self.attitude(*attitude, args)?;
                match within_s {
                    Some(time) => Form::call("lately", [ever, self.term(time, None)?]),
                    None => ever,
                }
            }
            Query::Bind(..) | Query::Among(..) | Query::InGroup(..) | Query::Scored(..) => return None,
        };
        Some(vec![form])
    }

    fn of_kind(&mut self, term: &Term, kind: KindId) -> Option<Form> {
        let subject = self.term(term, None)?;
        self.mentioned.extend((!subject.is_you()).then(|| (subject.clone(), kind)));
        Some(Form::call(&self.parser.dictionary.meaning(Meaning::Kind(kind), 1)?.name, [subject]))
    }

    fn attitude(&mut self, attitude: Attitude, args: &[Term]) -> Option<Form> {
        let (head, verb) = match attitude {
            Attitude::Recalls(Experience::Managed(verb)) => ("have-managed", verb),
            Attitude::Recalls(Experience::Failed(verb)) => ("have-failed", verb),
            Attitude::Intends(goal) => ("intend", program::Verb::Goal(goal)),
            _ => {
                let notion = match attitude {
                    Attitude::Knows => Notion::Knows,
                    Attitude::Recalls(Experience::Sensed(sense)) => Notion::Sensed(sense),
                    Attitude::Recalls(Experience::HeardSay) => Notion::HeardSay,
                    _ => return None,
                };
                return self.built_in(notion, &[&Term::You].into_iter().chain(args).collect::<Vec<_>>());
            }
        };
        Some(Form::call(
            head,
            [self.step(Meaning::Verb(verb), &args.iter().cloned().map(Arg::One).collect::<Vec<_>>())?],
        ))
    }

    /// With no conditions, its variable is left out unless it `is_named`.
    pub fn selection(&mut self, Selection { var, kind, filter }: &Selection, is_named: bool) -> Option<Vec<Form>> {
        let mut parts = vec![Form::symbol(&self.parser.dictionary.meaning(Meaning::Kind(*kind), 1)?.name)];
        if is_named || *filter != Query::TRUE {
            let (var, count) = (self.variable(*var, None)?, self.mentioned.len());
            parts.push(var.clone());
            parts.extend(self.conditions(filter)?);
            self.mentioned.truncate(count);
            self.mentioned.extend(is_named.then_some((var, *kind)));
        }
        Some(parts)
    }

    /// `wanted` is the kind that its slot takes.
    pub fn term(&mut self, term: &Term, wanted: Option<KindId>) -> Option<Form> {
        let glossary = self.parser.glossary;
        Some(match term {
            Term::You => Form::var(YOU),
            Term::Var(var) => self.variable(*var, wanted)?,
            Term::Const(Value::Nothing) => Form::symbol("nothing"),
            Term::Const(Value::Flag(flag)) => Form::symbol(if *flag { "yes" } else { "no" }),
            Term::Const(Value::Number(number)) => Shape::Number(*number).into(),
            Term::Const(Value::Word(word)) => {
                let is_choice =
                    |own: &program::Quality| matches!(&own.value_type, Type::Choice(words) if words.contains(word));
                let (text, is_quoted) = (glossary.words.text(*word), |own: &Token| {
                    !own.is_word() && own.text == glossary.words.text(*word)
                });
                let is_choice = glossary.program.ontology.qualities.rows().iter().any(is_choice)
                    && !self.parser.line.tokens.iter().any(is_quoted);
                if is_choice { Form::symbol(text) } else { Shape::Text(text.to_owned()).into() }
            }
            Term::Const(Value::Thing(thing)) => {
                let named = glossary.names.of(*thing)?;
                self.mention(Shape::Thing(*thing, named.name.clone()).into(), named.kind)
            }
            Term::Nearest(things) => {
                let form = Form::call("nearest", self.selection(things, false)?);
                self.mention(form, things.kind)
            }
            Term::Random(things) => Form::call("random", self.selection(things, false)?),
            Term::Count(things) => Form::call("count", self.selection(things, false)?),
            Term::Clock => self.built_in(Notion::Clock, &[])?,
            Term::Quality(of, quality) => self.built_in(Notion::Quality(*quality), &[of])?,
            Term::Arithmetic(pair, operator) => self.built_in(Notion::Arithmetic(*operator), &[&pair[0], &pair[1]])?,
            Term::Drawn(distribution, pair) => self.built_in(Notion::Drawn(*distribution), &[&pair[0], &pair[1]])?,
            Term::Distance(pair) => self.built_in(Notion::Distance, &[&pair[0], &pair[1]])?,
            Term::NearestTo(..)
            | Term::Only(_)
            | Term::Pose(..)
            | Term::Switch(..)
            | Term::Score
            | Term::Way(_)
            | Term::Setback => return None,
        })
    }

    fn mention(&mut self, form: Form, kind: KindId) -> Form {
        self.mentioned.push((form.clone(), kind));
        form
    }

    fn variable(&mut self, var: Var, wanted: Option<KindId>) -> Option<Form> {
        let Some((name, _)) = self.parser.scope.named().find(|own| own.1 == var) else {
            let index = self.nameless.iter().position(|own| *own == var).unwrap_or(self.nameless.len());
            self.nameless.extend((index == self.nameless.len()).then_some(var));
            return Some(Form::var(&format!("#{}", self.parser.nameless_count + index)));
        };
        let (names, ontology) = (self.parser.glossary.names, &self.parser.glossary.program.ontology);
        if !PRONOUNS.contains(&name) {
            let form = Form::var(name.trim_start_matches('?'));
            let kind = self.parser.mentioned.iter().rfind(|own| own.0 == form).map(|own| own.1);
            self.misfits += usize::from(kind.zip(wanted).is_some_and(|(own, wanted)| !ontology.overlap(own, wanted)));
            let is_unknown = kind.is_none_or(|own| own == ontology.core.thing);
            self.assumed
                .extend(wanted.filter(|&own| is_unknown && own != ontology.core.thing).map(|own| (form.clone(), own)));
            return Some(if let Some(kind) = kind.filter(|_| wanted.is_some()) {
                self.mention(form, kind)
            } else {
                form
            });
        }
        let fits = |&&(ref form, kind): &&(Form, KindId)| {
            let own = if let Shape::Thing(thing, _) = form.shape {
                names.of(thing).and_then(|own| own.is_she())
            } else {
                None
            };
            if matches!((name, own), ("he" | "him", Some(true)) | ("she" | "her", Some(false))) {
                return false;
            }
            let is_actor = ontology.is_a(kind, ontology.core.actor);
            let is_of_its_sort = kind == ontology.core.thing || name.starts_with("the") || is_actor == (name != "it");
            is_of_its_sort && wanted.is_none_or(|own| ontology.overlap(kind, own))
        };
        self.stray = Some(name);
        let (form, kind) = self.parser.mentioned.iter().rev().find(fits)?.clone();
        self.stray = None;
        let form = self.mention(form, kind);
        // Another may be the nearest by then.
        let is_pinned = form.of("nearest").is_some() && SINGULAR_PRONOUNS.contains(&name) && !self.parser.is_in_ban;
        Some(if is_pinned { Form::call(name, [form]) } else { form })
    }
}
