//! The phrases that can be written for each thing that is wanted: the language's own forms, and those that are declared.
//! Forms are filled in from these, and typing is completed by them.

use base::spelling::second_person;
use program::{KindId, Part, Quality, Script, Type, Verb};
use protocol::editing::{Phrase, Piece, Wanted};

use super::forms::{
    BLOCKS, CREATIONS, CUES, DIRECTIONS, NEEDS, PERCEPTIONS, STEPS, WHEREABOUTS, one_of, phrase, template, templates,
    words,
};
use super::surroundings::Surroundings;
use super::{Book, Index};
use crate::Setting;
use crate::lexer::{Class, tokens};
use crate::reader::Scope;

/// A script has no "you", except in the steps that it gives someone.
const OF_THE_TOLD: &str = "Only in what someone is told to do";
const MOST_THINGS: usize = 1000;

/// A thing's name, in quotes if it would not be read without them.
pub(super) fn as_written(name: &str) -> String {
    const JOINERS: [&str; 10] = ["to", "in", "as", "and", "or", "with", "for", "within", "if", "be"];
    let is_plain = tokens(name, 0, false).is_ok_and(|all| {
        let is_word = |own: &crate::lexer::Token| {
            matches!(own.class, Class::Word | Class::Number(_)) && !JOINERS.contains(&own.lower.as_str())
        };
        all.len() <= 6
            && all.first().is_some_and(|own| own.is_word())
            && all.iter().all(is_word)
            && all.last().is_some_and(|own| own.span.end == name.len())
    });
    if is_plain { name.to_owned() } else { format!("\"{name}\"") }
}

impl Book {
    /// For a line that is to stand under the line `under` of `text`.
    pub fn choices(&self, file: &str, text: &str, under: usize, wanted: &Wanted) -> Vec<Phrase> {
        let above: String = text.split_inclusive('\n').take(under).collect();
        let indent = above.lines().last().map_or(0, |own| crate::outline::indentation(own) + 1);
        Surroundings::new(self, file, &above, indent).phrases(wanted)
    }

    pub fn takes(&self, value_type: &Type) -> Wanted {
        let ontology = &self.program.ontology;
        match value_type {
            Type::Flag => Wanted::OneOf { choices: vec!["yes".to_owned(), "no".to_owned()] },
            Type::Number => Wanted::Number,
            Type::Text => Wanted::Text,
            Type::Choice(all) => {
                Wanted::OneOf { choices: all.iter().map(|&own| ontology.words.text(own).to_owned()).collect() }
            }
            &Type::Thing(kind) => Wanted::Thing { kind: ontology.kinds[kind].name.clone() },
        }
    }
}

impl Index {
    /// The declared phrase that is offered as this one.
    pub fn offered_as(&self, phrase: &Phrase) -> Option<usize> {
        let piece = |own: &Piece| if let Piece::Words { text } = own { text.to_lowercase() } else { "_".to_owned() };
        let key: String = phrase.pieces.iter().map(piece).collect();
        self.verbs.get(&key).or(self.statements.get(&key)).copied()
    }
}

impl Surroundings<'_> {
    /// Those that are likeliest to be wanted come first.
    pub fn phrases(&self, wanted: &Wanted) -> Vec<Phrase> {
        let (program, ontology) = (&self.book.program, &self.book.program.ontology);
        let kind = |name: &str| ontology.kind_named(name).unwrap_or(ontology.core.thing);
        let plain = |group: &'static str| move |text: String| phrase(group, vec![words(text)]);
        match wanted {
            Wanted::Direction => self.directions(),
            Wanted::Cue => templates("Edges", CUES),
            Wanted::Need => templates("Needs", NEEDS),
            Wanted::Step => {
                let feelings =
                    program.feelings.rows().iter().map(|own| template("Feelings", &format!("find it {}", own.name)));
                let facts = program.relations.rows().iter().filter(|own| own.sense.is_none());
                let notes = facts.map(|own| self.after("note that ", "Notes", &own.phrase));
                let steps = self.verbs(|_| true).into_iter().chain(templates("Waiting and trying", STEPS));
                steps.chain(feelings).chain(notes).collect()
            }
            Wanted::Block => templates("Blocks", BLOCKS),
            Wanted::Part => {
                let goals = program.goals.rows().iter().filter(|own| !own.is_anonymous()).map(|own| &own.phrase);
                let methods =
                    goals.map(|own| format!("to {}", own.filled(|slot| format!("<{}>", own.slots[slot].name))));
                templates("Reactions", &["when <condition>", "every <time>"])
                    .into_iter()
                    .chain(methods.map(plain("Methods")))
                    .collect()
            }
            Wanted::Goal => self.verbs(|verb| matches!(verb, Verb::Goal(_))),
            Wanted::Condition => self.conditions(),
            Wanted::Whom => {
                let actor = ontology.core.actor;
                [self.groups(actor), vec![template("Several", "every <kind of Actor>")], self.things(actor)].concat()
            }
            Wanted::Thing { kind: name } => self.things(kind(name)),
            Wanted::Subject { kind: name } => {
                let forms = [
                    "some {}",
                    "a {}",
                    "no {}",
                    "every {}",
                    "some {} <name> where <condition>",
                    "no {} <name> where <condition>",
                ];
                let several =
                    forms.map(|own| template("Some, all or none", &own.replace("{}", &format!("<kind of {name}>"))));
                [several.into(), self.groups(kind(name)), self.things(kind(name))].concat()
            }
            Wanted::Kind { of } => {
                let mut counts = vec![0; ontology.kinds.len()];
                self.book.names.all().for_each(|own| counts[own.kind.0 as usize] += 1);
                let of = kind(of);
                let mut kinds: Vec<KindId> = ontology.kinds.ids().filter(|&own| ontology.is_a(own, of)).collect();
                kinds.sort_by_key(|&own| (counts[own.0 as usize] == 0, &ontology.kinds[own].name));
                let group =
                    |own: KindId| if counts[own.0 as usize] > 0 { "In the plan or the cast" } else { "Other kinds" };
                kinds.into_iter().map(|own| plain(group(own))(ontology.kinds[own].name.clone())).collect()
            }
            Wanted::OneOf { choices } => choices.iter().cloned().map(plain("Choices")).collect(),
            Wanted::Duration => {
                let drawn = template("At random", "between <time> and <time>");
                self.settings(" s").chain(self.variables(|own| *own == Type::Number)).chain([drawn]).collect()
            }
            Wanted::Number => self.settings("").chain(self.variables(|own| *own == Type::Number)).collect(),
            Wanted::Text => self.variables(|own| *own == Type::Text).collect(),
            Wanted::Name => Vec::new(),
        }
    }

    fn settings(&self, unit: &str) -> impl Iterator<Item = Phrase> {
        let numbers = self.book.settings.iter().filter(|own| matches!(own.1, Setting::Number(_)));
        numbers.map(move |own| phrase("Settings", vec![words(format!("${}{unit}", own.0))]))
    }

    fn variables(&self, fits: impl Fn(&Type) -> bool) -> impl Iterator<Item = Phrase> {
        let slots = self.scope.slots().into_iter().rev().filter(move |own| fits(&own.value_type));
        slots.map(|own| phrase("Named here", vec![words(own.name)]))
    }

    fn groups(&self, kind: KindId) -> Vec<Phrase> {
        let fits =
            |name: &&str| self.scope.symbol(name).is_some_and(|own| self.book.program.ontology.overlap(own.kind, kind));
        self.scope.names().filter(fits).map(|own| phrase("Named here", vec![words(own)])).collect()
    }

    fn is_you(&self, kind: KindId) -> bool {
        self.scope.you.is_some_and(|own| self.book.program.ontology.overlap(own, kind))
    }

    fn things(&self, kind: KindId) -> Vec<Phrase> {
        let ontology = &self.book.program.ontology;
        let mut all: Vec<Phrase> =
            self.variables(|own| own.kind().is_some_and(|own| ontology.overlap(own, kind))).collect();
        all.extend(self.is_you(kind).then(|| template("Named here", "you")));
        let of = format!("<kind of {}>", ontology.kinds[kind].name);
        let by_kind = |group, form: &str| template(group, &form.replace("{}", &of));
        all.extend(
            self.scope
                .you
                .iter()
                .flat_map(|_| ["the nearest {}", "a random {}"].map(|own| by_kind("By its kind", own))),
        );
        let named = self.book.names.all().filter(|own| !self.is_library && ontology.is_a(own.kind, kind));
        let group = |own| match () {
            () if ontology.is_a(own, ontology.core.actor) => "The cast",
            () if ontology.is_a(own, ontology.core.place) => "Places",
            () => "Things",
        };
        all.extend(named.take(MOST_THINGS).map(|own| phrase(group(own.kind), vec![words(as_written(&own.name))])));
        if self.scope.you.is_none() {
            all.extend(["the nearest {} to <Thing>", "a random {}"].map(|own| by_kind("By its kind", own)));
            all.extend(self.script.map(|_| by_kind(OF_THE_TOLD, "the nearest {}")));
        }
        all
    }

    fn declared(&self, group: &str, own: &program::Phrase, may_quantify: bool) -> Phrase {
        const SLOT: char = '\0';
        let (text, mut pieces) = (own.filled(|_| SLOT.to_string()), Vec::new());
        for (at, run) in text.split(SLOT).enumerate() {
            pieces.extend(
                at.checked_sub(1)
                    .map(|slot| self.slot(&own.slots[slot].value_type, &own.slots[slot].name, may_quantify)),
            );
            pieces.extend((!run.is_empty()).then(|| words(run)));
        }
        phrase(group, pieces)
    }

    fn after(&self, opening: &str, group: &str, own: &program::Phrase) -> Phrase {
        let mut own = self.declared(group, own, false);
        own.pieces.insert(0, words(opening));
        own
    }

    fn slot(&self, value_type: &Type, name: &str, may_quantify: bool) -> Piece {
        let wanted = self.book.takes(value_type);
        let name = match &wanted {
            Wanted::Thing { kind } if kind != "Thing" => {
                value_type.kind().map_or(kind.clone(), |own| self.book.program.ontology.kinds[own].words())
            }
            _ => name.to_owned(),
        };
        match wanted {
            Wanted::Thing { kind } if may_quantify => Piece::Slot { name, wanted: Wanted::Subject { kind } },
            wanted => Piece::Slot { name, wanted },
        }
    }

    fn verbs(&self, is_wanted: impl Fn(Verb) -> bool) -> Vec<Phrase> {
        let program = &self.book.program;
        let rank = |verb| match verb {
            Verb::Goal(id) if program.goals[id].methods.iter().any(|&own| !program.methods[own].origin.is_library) => {
                (0, "This scenario's goals")
            }
            Verb::Goal(id) if program.goals[id].is_notable => (1, "Goals"),
            Verb::Walk(_) => (2, "Going"),
            Verb::Action(_) => (3, "Actions"),
            Verb::Goal(_) => (4, "Lesser goals"),
        };
        let mut verbs: Vec<_> = program.verbs().filter(|own| is_wanted(own.0)).collect();
        verbs.sort_by_key(|own| rank(own.0));
        verbs
            .into_iter()
            .map(|(verb, own)| Phrase {
                executors: self.book.executors(verb),
                ..self.declared(rank(verb).1, own, false)
            })
            .collect()
    }

    /// Each with the kind that declares it. Those of the most particular kinds come first.
    fn qualities(&self) -> Vec<(KindId, &str, &Quality)> {
        let ontology = &self.book.program.ontology;
        let own = |(id, kind): (KindId, &'_ program::Kind)| {
            let is_new = |own: &&_| kind.lineage[1..].iter().all(|&above| ontology.kinds[above].slot(**own).is_none());
            kind.qualities
                .iter()
                .filter(is_new)
                .map(|&own| (id, ontology.kinds[id].name.as_str(), &ontology.qualities[own]))
                .collect::<Vec<_>>()
        };
        ontology.kinds.iter().map(own).collect::<Vec<_>>().into_iter().rev().flatten().collect()
    }

    fn with_value(&self, group: &str, text: &str, value_type: &Type) -> Phrase {
        let mut own = template(group, text);
        own.pieces.push(self.slot(value_type, "value", false));
        own
    }

    fn conditions(&self) -> Vec<Phrase> {
        let (program, mut all) = (&self.book.program, Vec::new());
        all.extend(self.scope.you.iter().flat_map(|_| templates("What you perceive and know", PERCEPTIONS)));
        all.extend(templates("Where and how many", WHEREABOUTS));
        let (situations, concepts): (Vec<_>, _) =
            program.concepts.rows().iter().partition(|own| own.situation.is_some());
        let situations = situations.into_iter().map(|own| ("Situations", &own.phrase));
        let facts = program.relations.rows().iter().map(|own| ("Facts", &own.phrase));
        for (group, own) in
            situations.chain(concepts.into_iter().map(|own: &program::Concept| ("Concepts", &own.phrase))).chain(facts)
        {
            all.push(self.declared(group, own, true));
            if let [Part::Slot(_), Part::Word(verb), ..] = &own.parts[..]
                && own.slots[0]
                    .value_type
                    .kind()
                    .is_some_and(|kind| self.is_you(kind) && kind != program.ontology.core.thing)
            {
                let mut own = self.declared(group, own, true);
                own.pieces.remove(0);
                if let Piece::Words { text } = &mut own.pieces[0] {
                    *text = format!("you{}", text.replacen(verb.as_str(), &second_person(verb), 1));
                }
                all.push(own);
            }
        }
        for (id, kind, Quality { name, value_type, .. }) in self.qualities() {
            let group = format!("Qualities of {kind}");
            let subjects =
                [(format!("<some {kind}> is"), format!("<{kind}>'s")), ("you are".to_owned(), "your".to_owned())];
            for (is, whose) in &subjects[..1 + usize::from(self.is_you(id))] {
                let verbs: &[&str] = match value_type {
                    Type::Flag => {
                        all.extend(["", "not "].map(|not| template(&group, &format!("{is} {not}{name}"))));
                        continue;
                    }
                    Type::Choice(words) => {
                        let choices = one_of(words.iter().map(|&own| program.ontology.words.text(own)));
                        let owner = whose.replace('<', "<some ");
                        all.push(template(&group, &format!("{owner} {name} is {choices}")));
                        all.extend((name == "status").then(|| template(&group, &format!("{is} {choices}"))));
                        continue;
                    }
                    Type::Number => &["is more than", "is less than"],
                    _ => &["is"],
                };
                all.extend(
                    verbs.iter().map(|verb| self.with_value(&group, &format!("{whose} {name} {verb} "), value_type)),
                );
            }
        }
        let objectives = program.objectives.rows().iter().filter(|own| own.test.is_none() && self.scope.you.is_none());
        for own in objectives {
            let mut standing = template("Objectives", "<met|missed|open>");
            standing.pieces.insert(0, words(format!("objective \"{}\" is ", own.name)));
            all.push(standing);
        }
        all.extend(self.script.iter().flat_map(|_| templates(OF_THE_TOLD, PERCEPTIONS)));
        all
    }

    /// With only what it must be given, and with each other thing besides.
    fn calls(&self, verb: &str, script: &Script) -> Vec<Phrase> {
        let scope = Scope::of_script(&self.book.program, self.book.program.scripts.find(|own| own.name == script.name));
        let (required, optional): (Vec<_>, Vec<_>) = script.parameters.iter().partition(|own| own.default.is_none());
        let required: Vec<&str> = required.into_iter().map(|own| own.name.as_str()).collect();
        let others =
            script.needs.iter().map(|own| own.name.as_str()).chain(optional.into_iter().map(|own| own.name.as_str()));
        let call = |more: Option<&str>| {
            let mut pieces = vec![words(format!("{verb} {}", script.name))];
            for (at, name) in required.iter().copied().chain(more).enumerate() {
                let slot = self.slot(scope.find(name)?.1, name, false);
                pieces.extend([words(if at == 0 { " with " } else { " and " }), slot, words(format!(" as {name}"))]);
            }
            Some(phrase(if verb == "run" { "Run a script, and wait for it" } else { "Start a script" }, pieces))
        };
        [None].into_iter().chain(others.map(Some)).filter_map(call).collect()
    }

    fn directions(&self) -> Vec<Phrase> {
        let program = &self.book.program;
        let mut all = templates("The cast", DIRECTIONS);
        all.push(template("The cast", &format!("cast <whom> as {}", one_of(program.castings().map(|own| own.0)))));
        all.extend(templates("Things", CREATIONS));
        let scripts =
            || program.scripts.rows().iter().filter(|own| self.script.is_none_or(|here| here.name != own.name));
        all.extend(["start", "run"].into_iter().flat_map(|verb| scripts().flat_map(move |own| self.calls(verb, own))));
        all.push(template("Start a script", &format!("stop {}", one_of(scripts().map(|own| own.name.as_str())))));
        for (verb, own) in program.situations().flat_map(|own| ["assert ", "retract "].map(|verb| (verb, own.1))) {
            all.push(self.after(verb, "Situations", &own.phrase));
        }
        for (_, kind, Quality { name, value_type, is_moderator, .. }) in self.qualities() {
            let group = format!("Qualities of {kind}");
            let forms = match value_type {
                Type::Flag => [format!("<{kind}>"), format!("<{kind}> not"), format!("every <kind of {kind}>")]
                    .map(|own| format!("make {own} {name}"))
                    .to_vec(),
                _ if *is_moderator => {
                    ["raise", "lower"].map(|verb| format!("{verb} <{kind}>'s {name} by <number>%")).to_vec()
                }
                _ => {
                    all.push(self.with_value(&group, &format!("set <{kind}>'s {name} to "), value_type));
                    continue;
                }
            };
            all.extend(forms.iter().map(|own| template(&group, own)));
        }
        all
    }
}
