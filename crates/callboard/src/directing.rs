//! What a trainer reads of a run: where its scripts are, which situations hold, how its objectives stand, and the
//! answer to any question about the truth.

use base::{Diagnostic, Id, Thing};
use lang::{Context, Names, Question};
use program::{Cue, Lexicon};

use crate::narration::Roster;
use crate::scenario::Loaded;
use crate::{Error, Place, Simulation, ThingId, Value};

/// How the main script ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It reached `success`.
    Success,
    /// It reached `fail`, or was stopped.
    Fail,
}

/// An objective, as it stands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Objective<'a> {
    /// As the scenario words it.
    pub name: &'a str,
    /// How far it has got.
    pub standing: Standing,
    /// When it was met, if it has been.
    pub met_at_s: Option<f64>,
    /// What it is worth.
    pub points: f32,
}

/// How far an [`Objective`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// The scene that it counts from has not been reached.
    NotBegun,
    /// It could still go either way.
    Open,
    /// For good.
    Met,
    /// For good.
    Missed,
}

/// A scene in which a script is waiting. A fork has one for each branch that has yet to begin.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The name of its script.
    pub script: &'a str,
    /// Its own.
    pub name: &'a str,
    /// Where it is written.
    pub place: Place,
    /// When the script came to it.
    pub since_s: f64,
    /// The edges that could lead on, as they are written. At a join that waits for other branches there are none.
    pub edges: Vec<&'a str>,
    /// When one of them will, if no other has by then.
    pub until_s: Option<f64>,
}

impl Loaded {
    /// Reads a line that may name anything that the run now has. Its quoted text is added to `words`.
    pub(crate) fn read<T>(
        &self,
        truth: &world::Truth,
        words: &mut Lexicon,
        read: impl FnOnce(Context) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        read(Context { program: &self.program, names: &self.names(truth), settings: &self.settings, words })
    }

    pub(crate) fn names(&self, truth: &world::Truth) -> Names {
        let count = self.fixtures.len() + self.cast.iter().map(|part| part.names.len()).sum::<usize>();
        let with = |mut names: Names, things: std::ops::Range<usize>| {
            for thing in things.map(Thing::new) {
                names.add(truth.name(thing), thing, truth.facts.row(thing).0);
                if let Some(program::Value::Word(word)) = truth.pronoun(&self.program, thing) {
                    names.give_pronoun(truth.words.text(word) == "she");
                }
            }
            names.origin = self.origin;
            names
        };
        let at_first = self.names.get_or_init(|| with(Names::default(), 0..count).into());
        with(Names::over(at_first.clone()), count..truth.facts.count())
    }

    /// With all that `text` could mean by the names that things will be given.
    pub(crate) fn foreseen_names(&self, truth: &world::Truth, text: &str) -> Names {
        let (mut names, mut next) = (self.names(truth), truth.facts.count()..);
        let numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|own| own.parse().ok());
        for number in numbers.chain([1]) {
            for (kind, thing) in self.program.ontology.kinds.ids().zip(&mut next) {
                let name = self.program.ontology.name_of_new(kind, number);
                names.thing(&name).is_none().then(|| names.add(&name, Thing::new(thing), kind));
            }
        }
        names
    }
}

impl Simulation {
    /// `None` until the main script ends. A run can be stepped beyond that.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.director.is_success().map(|is_success| if is_success { Outcome::Success } else { Outcome::Fail })
    }

    /// In the order in which they are declared.
    pub fn objectives(&self) -> impl Iterator<Item = Objective<'_>> {
        let objectives = self.scenario.0.program.objectives.iter().filter(|(_, own)| own.test.is_none());
        objectives.map(|(id, objective)| {
            let (standing, since) = self.state.truth.standing(id);
            let standing = match standing {
                program::Standing::NotBegun => Standing::NotBegun,
                program::Standing::Open => Standing::Open,
                program::Standing::Met => Standing::Met,
                program::Standing::Missed => Standing::Missed,
            };
            let met_at_s = (standing == Standing::Met).then(|| since.seconds());
            Objective { name: &objective.name, standing, met_at_s, points: objective.points }
        })
    }

    /// The labels of the choices that scripts are now waiting on.
    pub fn choices(&self) -> impl Iterator<Item = &str> {
        let edges = self.state.director.waiting(&self.scenario.0.program).flat_map(|own| own.edges);
        edges.filter_map(|edge| if let Cue::Choice(label) = &edge.cue { Some(label.as_str()) } else { None })
    }

    /// Those of all the scripts that are running, the longest waiting first.
    pub fn scenes(&self) -> impl Iterator<Item = Scene<'_>> {
        let program = &self.scenario.0.program;
        self.state.director.waiting(program).map(|own| Scene {
            script: &program.scripts[own.scene.script].name,
            name: &own.scene.name,
            place: Place::of(&own.scene.origin),
            since_s: own.since.seconds(),
            edges: own.edges.iter().map(|edge| edge.origin.text.as_str()).collect(),
            until_s: (own.timer != base::Tick::NEVER).then(|| own.timer.seconds()),
        })
    }

    /// Those that are monitored or asserted, and hold, such as "fire in Room 4". Each that begins or ends is an event.
    pub fn situations(&self) -> impl Iterator<Item = String> {
        self.state.director.holding().iter().map(|case| self.narrator().case(case))
    }

    /// The value of a condition or any other expression, in English or in the notation of the PRESTO papers. It is about
    /// the truth, and may use the main script's names.
    pub fn query(&self, expression: &str) -> Result<Value, Error> {
        let (loaded, truth) = (&*self.scenario.0, &self.state.truth);
        let mut words = truth.words.clone();
        let question = loaded.read(truth, &mut words, |context| context.question(expression)).map_err(Error::one)?;
        let (lens, mut locals) = self.state.director.lens(truth.view(loaded.setting()));
        Ok(match question {
            Question::Whether(query) => Value::Flag(lens.eval(None).holds(&query, &mut locals)),
            Question::Which(things) => {
                Value::Things(lens.eval(None).select(&things, &mut locals).into_iter().map(ThingId).collect())
            }
            Question::What(term) => Value::of(&words, lens.eval(None).value(&term, &mut locals)),
        })
    }

    /// For the command line. Fails if a direction could never make sense, whatever things are created by then.
    #[doc(hidden)]
    pub fn foresee(&self, direction: &str) -> Result<(), Error> {
        let (loaded, mut words) = (&*self.scenario.0, self.state.truth.words.clone());
        let names = loaded.foreseen_names(&self.state.truth, direction);
        let context =
            Context { program: &loaded.program, names: &names, settings: &loaded.settings, words: &mut words };
        context.direction(direction).map(drop).map_err(Error::one)
    }

    /// For the tests and the benchmarks: how often the director has evaluated a condition.
    #[doc(hidden)]
    pub fn evaluations(&self) -> u64 {
        self.state.director.evaluations()
    }

    /// For `callboard test`, before the first step.
    #[doc(hidden)]
    pub fn take_test(&mut self, test: usize) {
        self.state.director.take_test(test);
    }

    /// For the same, after the last. Decides the objectives that are still open, and says how each stands and since when.
    #[doc(hidden)]
    pub fn close(mut self) -> Vec<(program::Standing, base::Tick)> {
        self.turn().at_stand(director::Director::close);
        self.scenario.0.program.objectives.ids().map(|id| self.state.truth.standing(id)).collect()
    }
}
