//! Works out whom an order is for, and reads it with what each of them has been taught.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use base::{Diagnostic, Thing};
use lang::{Completion, Names, Phrasebook, Source, Statement, Tutor};
use program::{Addressee, Direction, Given, Teller};
use world::Utterance;

use crate::scenario::Loaded;
use crate::{Error, Problem, Simulation};

pub(super) const NAME: &str = "the order";

/// An order, as it is understood by some of those whom it is for.
pub(super) type Reading = (Vec<Thing>, Result<lang::Order, Diagnostic>);

fn source(name: &str, text: &str) -> Rc<Source> {
    Rc::new(Source::new(name, text.trim_start_matches('\u{feff}')))
}

impl Loaded {
    pub(crate) fn phrasebook(&self) -> &Phrasebook {
        self.phrasebook.get_or_init(|| Phrasebook::new(&self.program))
    }

    fn tutor<'a>(&'a self, names: &'a Names, lessons: &'a [Statement]) -> Tutor<'a> {
        Tutor { program: &self.program, phrasebook: self.phrasebook(), names, settings: &self.settings, lessons }
    }
}

/// A script's names for single things stand for them in its orders.
fn with_aliases(mut names: Names, given: &Given) -> Names {
    for (name, values) in given {
        if let [program::Value::Thing(thing)] = values[..] {
            names.alias(name, thing);
        }
    }
    names
}

impl Simulation {
    fn trainer_s_names(&self) -> Names {
        with_aliases(self.scenario.0.names(&self.state.truth), self.state.director.names())
    }

    /// In order of id.
    fn actors_among(&self, whom: &[Addressee]) -> Vec<Thing> {
        let (lens, mut locals) = self.state.director.lens(self.state.truth.view(self.scenario.0.setting()));
        let mut actors: Vec<Thing> =
            whom.iter().flat_map(|own| lens.eval(None).things_addressed(own, &mut locals)).collect();
        actors.sort_unstable();
        actors.dedup();
        actors.retain(|&own| self.state.truth.body_of(own).is_some());
        actors
    }

    /// Those whom the order itself names, if it does, and the bytes of the rest of it.
    fn vocative(&self, names: &Names, source: &Rc<Source>) -> (Option<Vec<Thing>>, Range<usize>) {
        let (whom, bytes) = self.scenario.0.tutor(names, &[]).vocative(source, 0..source.text.len()).unzip();
        (whom.map(|own| self.actors_among(&own)), bytes.unwrap_or(0..source.text.len()))
    }

    /// `None` if neither `whom` nor the order says whom it is for.
    fn audience(
        &self,
        names: &Names,
        whom: &str,
        source: &Rc<Source>,
    ) -> Result<(Option<Vec<Thing>>, Range<usize>), Diagnostic> {
        let (named, bytes) = self.vocative(names, source);
        if whom.trim().is_empty() {
            return Ok((named, bytes));
        }
        let mut actors = self.actors_among(&self.scenario.0.tutor(names, &[]).audience(whom)?);
        let count = actors.len();
        actors.retain(|own| named.as_ref().is_none_or(|named| named.contains(own)));
        if actors.is_empty() && count > 0 {
            let error = Diagnostic::error(format!("the order is given to {}, but names someone else", whom.trim()));
            let place = if bytes.start > 0 { 0..bytes.start } else { bytes.end..source.text.len() };
            return Err(error.at(&source.name, &source.text, place).help("name the same actor, or leave the name out"));
        }
        Ok((Some(actors), bytes))
    }

    /// It is read once for all who have been taught alike.
    fn readings(&self, names: &Names, actors: &[Thing], (source, bytes): (&Rc<Source>, Range<usize>)) -> Vec<Reading> {
        let (orders, mut classes) = (&self.state.orders, BTreeMap::<_, Vec<Thing>>::new());
        actors.iter().for_each(|&actor| classes.entry(orders.class_of(actor)).or_default().push(actor));
        let read = |class| self.scenario.0.tutor(names, orders.lessons(class)).read(source, bytes.clone());
        classes.into_iter().map(|(class, actors)| (actors, read(class))).collect()
    }

    pub(super) fn read_for_anyone(&self, file: &str, whom: &str, text: &str) -> Result<lang::Order, Diagnostic> {
        let (names, source) = (self.trainer_s_names(), source(file, text));
        let (actors, bytes) = self.audience(&names, whom, &source)?;
        let readings = self.readings(&names, &actors.unwrap_or_default(), (&source, bytes.clone())).into_iter();
        let first = readings.map(|own| own.1).collect::<Result<Vec<_>, _>>()?.into_iter().next();
        first.map_or_else(|| self.scenario.0.tutor(&names, &[]).read(&source, bytes), Ok)
    }

    /// Fails unless all whom it is for understand it.
    pub(super) fn read_for_trainer(&self, whom: &str, text: &str) -> Result<Vec<Reading>, Diagnostic> {
        let (names, source) = (self.trainer_s_names(), source(NAME, text));
        let (actors, bytes) = self.audience(&names, whom, &source)?;
        let Some(actors) = actors.filter(|own| !own.is_empty()) else {
            let help = "name an actor who is in the run, like: Kim, go to the refuge";
            return Err(Diagnostic::error("the order is for nobody").help(help));
        };
        self.readings(&names, &actors, (&source, bytes))
            .into_iter()
            .map(|(actors, order)| Ok((actors, Ok(order?))))
            .collect()
    }

    /// The place is named by an alias, since its own name could be taken for more of the order.
    pub(super) fn read_walk(&self, to: Thing) -> Result<lang::Order, Diagnostic> {
        let (mut names, source) = (self.scenario.0.names(&self.state.truth), source(NAME, "go to whereabouts"));
        names.alias("whereabouts", to);
        self.scenario.0.tutor(&names, &[]).read(&source, 0..source.text.len())
    }

    /// Also gives those of its audience whom it is not for.
    pub(super) fn read_utterance(&self, order: &Utterance) -> (Vec<Reading>, Vec<Thing>) {
        let mut names = with_aliases(self.scenario.0.names(&self.state.truth), &order.names);
        if let Teller::Actor(speaker) = order.by {
            names.alias("me", speaker);
        }
        let source = source(NAME, &order.text);
        let (named, bytes) = self.vocative(&names, &source);
        let (actors, others): (Vec<Thing>, _) =
            order.audience.iter().partition(|own| named.as_ref().is_none_or(|named| named.contains(own)));
        (self.readings(&names, &actors, (&source, bytes)), others)
    }

    pub(super) fn complete(&self, whom: &str, text: &str) -> Vec<Completion> {
        let (names, orders) = (self.trainer_s_names(), &self.state.orders);
        let source = Rc::new(Source::new(NAME, text));
        let (actors, bytes) = self.audience(&names, whom, &source).unwrap_or((None, 0..0));
        let class = actors.and_then(|own| orders.class_of(*own.first()?));
        self.scenario.0.tutor(&names, orders.lessons(class)).complete(&source, bytes.start)
    }

    /// For the command line. Fails if one of the orders could never be understood, whatever is created or taught by then.
    #[doc(hidden)]
    pub fn foresee_orders<'o>(
        &self,
        orders: impl IntoIterator<Item = (&'o str, &'o str)>,
    ) -> Result<Vec<Problem>, Error> {
        let (loaded, truth, mut warnings) = (&*self.scenario.0, &self.state.truth, Vec::new());
        let mut lessons: Vec<Statement> = self.state.orders.classes.iter().flat_map(|own| own.0.clone()).collect();
        let mut read = |names: &Names, whom: &str, text: &str| {
            let (tutor, source) = (loaded.tutor(names, &lessons), source(NAME, text));
            let bytes = self.vocative(names, &source).1;
            if !whom.trim().is_empty() {
                tutor.audience(whom)?;
            }
            let order = tutor.read(&source, bytes)?;
            let news: Vec<Statement> = order.lessons.into_iter().filter(|own| !lessons.contains(own)).collect();
            lessons.extend(news);
            Ok::<_, Diagnostic>(order.warnings)
        };
        let (program, names) = (&loaded.program, self.trainer_s_names());
        let may_teach = |text: &str| text.to_lowercase().contains("define ");
        let mut is_all_known = !program.ontology.words.texts().any(may_teach)
            && program.main.is_none_or(|own| program.scripts[own].vars.len() <= self.state.director.names().len());
        for direction in program.scenes.rows().iter().flat_map(|scene| &scene.commands) {
            if let Direction::Order { text, .. } = direction {
                is_all_known &= read(&names, "", text).is_ok() || !may_teach(text);
            }
        }
        for (whom, text) in orders {
            let later = loaded.foreseen_names(truth, &format!("{whom} {text}"));
            match read(&names, whom, text).or_else(|error| read(&later, whom, text).map_err(|_| error)) {
                Ok(own) => warnings.extend(own.into_iter().map(Problem)),
                Err(error) if is_all_known => return Err(Error::one(error)),
                // It is judged when its time comes.
                Err(_) => break,
            }
        }
        Ok(warnings)
    }
}
