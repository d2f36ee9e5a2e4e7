//! Scenes, forks and joins, and the edges that lead on from them.

use std::collections::BTreeMap;

use base::Id;
use base::spelling::advice;
use program::{
    Cue, Direction, Edge, Goal, GoalId, Join, KindId, Method, Part, Phrase, Query, Scene, SceneId, ScriptId, Sequel,
    Shape, Term, Value,
};

use super::directions::Told;
use crate::compiler::Compiler;
use crate::lexer::{Class, Token};
use crate::outline::{Line, Result, after, name, split, split_off};
use crate::reader::Scope;

const EDGE_WORDS: [&str; 6] = ["after", "when", "choice", "then", "on", "->"];
const ENDS: [(&str, Sequel); 3] = [("success", Sequel::Success), ("fail", Sequel::Fail), ("end", Sequel::End)];
/// What can follow "on", with whether it is said of all, and how they have ended.
const ENDINGS: [(&str, bool, Option<bool>); 6] = [
    ("success", true, Some(true)),
    ("failure", false, Some(false)),
    ("ending", true, None),
    ("first success", false, Some(true)),
    ("failure of all", true, Some(false)),
    ("first ending", false, None),
];

pub(super) fn is_edge(line: &Line) -> bool {
    EDGE_WORDS.iter().any(|word| line.starts(word))
}

fn name_of(scene: &Line) -> String {
    name(split_off(&scene.tokens[1..], ",").0)
}

impl Compiler<'_> {
    pub(super) fn scenes(&mut self, script: ScriptId, lines: &[&Line], scope: &mut Scope) {
        let (names, first): (Vec<String>, _) =
            (lines.iter().map(|line| name_of(line)).collect(), self.program.scripts[script].first);
        let indexes: BTreeMap<&String, usize> =
            names.iter().enumerate().rev().map(|(index, own)| (own, index)).collect();
        let find = |wanted: String| indexes.get(&wanted).copied();
        let mut scenes = Vec::new();
        for (index, (line, own)) in lines.iter().zip(&names).enumerate() {
            if ["", "success", "fail"].contains(&own.as_str()) || indexes[own] < index {
                let error = line.error(&line.tokens, "a scene needs a name of its own");
                self.problems.push(error.help("\"success\" and \"fail\" end the script, and cannot be names"));
            }
            let (shape, is_checkpoint) = self.report(heading(line, lines, first)).unwrap_or((Shape::Plain, false));
            let heading = line.part(&line.tokens[..1], Vec::new());
            let version = self.fingerprint(line.children.iter().filter(|child| is_edge(child)).chain([&heading]));
            let (commands, edges) = Default::default();
            let mut scene = Scene {
                name: own.clone(),
                origin: line.origin(),
                script,
                shape,
                is_checkpoint,
                version,
                commands,
                written: line
                    .children
                    .iter()
                    .filter(|child| !is_edge(child))
                    .map(|child| child.origin().text)
                    .collect(),
                edges,
            };
            for child in line.children.iter().filter(|child| !is_edge(child)) {
                let direction = child.no_children().and_then(|()| self.direction(child, &scene, scope));
                scene.commands.extend(self.report(direction));
            }
            scenes.push(scene);
        }
        // An edge may speak of what any scene creates.
        for (line, mut scene) in lines.iter().zip(scenes) {
            for child in line.children.iter().filter(|child| is_edge(child)) {
                let sequel = |to: &[Token]| {
                    let scene = find(name(to)).map(|index| Sequel::Scene(SceneId::new(first.index() + index)));
                    scene.or_else(|| ENDS.into_iter().find(|end| end.0 == name(to)).map(|end| end.1)).ok_or_else(|| {
                        let known = names.iter().map(String::as_str).chain(ENDS.map(|end| end.0));
                        let error = child.error(to, format!("this script has no scene called \"{}\"", name(to)));
                        error.help(advice(&name(to), known))
                    })
                };
                let edge = child.no_children().and_then(|()| self.edge(child, &scene, scope, sequel));
                scene.edges.extend(self.report(edge));
            }
            self.program.scenes.push(scene);
        }
    }

    fn direction(&mut self, line: &Line, scene: &Scene, scope: &mut Scope) -> Result<Direction> {
        if line.starts("run") && matches!(scene.shape, Shape::Fork) {
            let error = line.error(&line.tokens, "a fork cannot wait on a script");
            return Err(error.help("run it in a scene of one of the branches"));
        } else if !line.starts("tell") {
            return self.glossary().direction(line, scope);
        }
        let told = self.glossary().told(line, scope)?;
        let (goal, args) =
            self.reader(line, told.steps).on_trial().goal(&scope.addressing(told.kind)).unwrap_or_else(|_| {
                let whom = name(&line.tokens[1..line.tokens.len() - told.steps.len()]);
                let place = format!("{}: {}: {whom}", self.program.scripts[scene.script].name, scene.name);
                let goal = self.anonymous_goal(line, &told, place, scope);
                (goal, scope.named().map(|(_, var)| Term::Var(var)).collect())
            });
        Ok(told.into_direction(line, goal, args))
    }

    /// One whose only method is the steps, and which has a slot for each of the script's names.
    fn anonymous_goal(&mut self, line: &Line, told: &Told, place: String, scope: &Scope) -> GoalId {
        let (steps, you): (_, KindId) = (told.steps, told.kind);
        let mut phrase = Phrase { slots: scope.slots(), ..Phrase::default() };
        let mut start = 0;
        for index in 1..=steps.len() {
            let is_named = |slot: &program::Slot| steps.get(index).is_some_and(|token| token.is(&slot.name));
            let slot = phrase.slots.iter().rposition(is_named).filter(|_| !steps[index - 1].is("the"));
            if slot.is_some() || index == steps.len() {
                phrase.parts.extend((start < index).then(|| Part::Word(line.plain_text(&steps[start..index]))));
                phrase.parts.extend(slot.map(Part::Slot));
                start = index + 1;
            }
        }
        let (name, inner) = (self.name_of(None, line), Scope::of(Some(you)).with_slots(&phrase));
        let body = self.body(&line.part(&line.tokens, vec![line.part(steps, Vec::new())]), &inner, &name, &[]);
        // A snapshot has its arguments by their places, so it is another goal if the names change.
        let told_at = scope.named().fold(place, |all, (name, _)| format!("{all} {name}"));
        let goal = GoalId::new(self.program.goals.len());
        let method = Method { name, origin: line.origin(), goal, model: None, condition: Query::TRUE, body };
        let method = self.program.methods.push(method);
        self.program.goals.push(Goal::anonymous(phrase, told_at, method, None))
    }

    fn edge(
        &self,
        line: &Line,
        scene: &Scene,
        scope: &Scope,
        sequel: impl Fn(&[Token]) -> Result<Sequel>,
    ) -> Result<Edge> {
        let (cue, to) = split(&line.tokens, "->").ok_or_else(|| line.malformed("after 30 s -> next scene"))?;
        let rest = cue.get(1..).unwrap_or_default();
        let cue = match (line.tokens[0].lower.as_str(), rest) {
            ("then" | "->", []) => Cue::Then,
            ("after", _) => match self.reader(line, rest).duration(scope)? {
                Term::Const(Value::Number(..0.0)) => {
                    return Err(line.error(rest, "a time cannot be less than nothing").help("write it like: 30 s"));
                }
                delay => Cue::After(delay),
            },
            ("when", _) => Cue::When(self.reader(line, rest).condition(scope)?.0),
            ("choice", [label]) if label.class == Class::Text && !label.text.trim().is_empty() => {
                Cue::Choice(label.text.clone())
            }
            ("choice", _) => return Err(line.malformed("choice \"Start the fire\" -> ignition")),
            ("on", _) if matches!(scene.shape, Shape::Fork) => {
                let error = line.error(cue, "a fork cannot wait on how goals end");
                return Err(error.help("give them in a scene of one of the branches, and wait there"));
            }
            ("on", _) => {
                let ending = ENDINGS
                    .into_iter()
                    .find(|own| [name(rest), name(rest) + "ure"].contains(&own.0.to_owned()))
                    .ok_or_else(|| {
                        let error = line.error(rest, "this is not a way in which goals and scripts end");
                        error.help(advice(&name(rest), ENDINGS.map(|own| own.0)))
                    })?;
                Cue::On { is_all: ending.1, is_success: ending.2 }
            }
            _ => return Err(line.malformed("then -> next scene")),
        };
        let names = if let Cue::When(query) = &cue { scope.names_in(query) } else { Vec::new() };
        Ok(Edge { cue, names, to: sequel(to)?, origin: line.origin() })
    }
}

/// Its shape, and whether it is a checkpoint. `all` are the scenes of its script, from `first` on.
fn heading(line: &Line, all: &[&Line], first: SceneId) -> Result<(Shape, bool)> {
    const JOINING: [&str; 2] = ["after all of", "after any of"];
    let allowed = ["checkpoint", JOINING[0], JOINING[1]];
    let options =
        line.options(split_off(&line.tokens[1..], ",").1, &allowed[..if line.starts("join") { 3 } else { 1 }])?;
    let option = |words| options.iter().find_map(|own| after(own, words));
    let shape = match (line.tokens[0].lower.as_str(), option(JOINING[0]).or(option(JOINING[1]))) {
        ("scene", _) => Shape::Plain,
        ("fork", _) => Shape::Fork,
        (_, None) => return Err(line.malformed("join regroup, after all of search: (or: after any of search)")),
        (_, Some(words)) => {
            let named = all.iter().position(|own| name_of(own) == name(words));
            let fork = named.filter(|&index| all[index].starts("fork")).ok_or_else(|| {
                let forks: Vec<String> = all.iter().filter(|own| own.starts("fork")).map(|own| name_of(own)).collect();
                match named {
                    Some(_) => line
                        .error(words, format!("this join can never complete: \"{}\" is not a fork", name(words)))
                        .help("only one edge of a scene is ever taken; start its line with \"fork\""),
                    None => line
                        .error(words, format!("this script has no fork called \"{}\"", name(words)))
                        .help(advice(&name(words), forks.iter().map(String::as_str))),
                }
            })?;
            let (fork, is_all) = (SceneId::new(first.index() + fork), option(JOINING[0]).is_some());
            Shape::Join(Join { fork, is_all, awaited: Vec::new(), feeders: Vec::new() })
        }
    };
    Ok((shape, option("checkpoint").is_some()))
}
