//! The bodies of roles and models: what they know, their methods and their reactions.

use std::collections::BTreeMap;

use base::Id;
use program::{Condition, GoalId, Method, MethodId, ModelId, Query, Reaction, Response, RoleId, Term, Type, Value};

use super::goals::clauses;
use super::phrases;
use super::roles::Models;
use crate::compiler::Compiler;
use crate::outline::{Line, Result, after, name, split, split_off};
use crate::reader::Scope;
use crate::steps::Tag;

const OF_MODELS: [&str; 8] = ["to", "when", "every", "find it", "avoid", "prefer", "keep out of", "also plays"];

impl Compiler<'_> {
    /// `goals` has the line that declares each goal.
    pub fn define_models(&mut self, lines: &[Line], models: &Models, goals: &[&Line]) {
        let tags: Vec<Vec<Tag>> =
            goals.iter().enumerate().map(|(index, line)| self.tags(GoalId::new(index), line)).collect();
        let ids = self.program.goals.iter().map(|(id, goal)| (goal.phrase.key(), id)).collect();
        for (model, line) in methods(lines, models) {
            let read = self.method(model, line, &ids, &tags);
            self.report(read);
        }
        for line in lines.iter().filter(|line| line.starts("role")) {
            let Ok(role) = self.role_named(line, &line.tokens[1..]) else { continue };
            for child in line.children.iter().filter(|child| child.starts("knows")) {
                let read = self.background(role, child);
                self.report(read);
            }
        }
        let mut reactions = BTreeMap::new();
        for &(model, line) in models {
            let scope = self.scope_of(Some(self.program.models[model].role));
            self.note_scope(line, &scope);
            if let Some((_, tokens)) = split(&line.tokens, "plays").and_then(|(_, role)| split(role, "while")) {
                let read = self.condition(line, tokens, &scope);
                if let Some((condition, _)) = self.report(read) {
                    self.program.models[model].condition = condition;
                }
            }
            for child in &line.children {
                let read = match child.tokens[0].lower.as_str() {
                    "to" => continue,
                    "goal" | "knows" if line.starts("role") => continue,
                    "when" | "every" | "find" => {
                        // A library's gives way to the scenario's own that opens with the same words.
                        if *reactions.entry((model, name(&child.tokens))).or_insert(child.rank) < child.rank {
                            continue;
                        }
                        self.reaction(model, child, &scope)
                    }
                    "avoid" | "prefer" | "keep" => self.avoidance(model, child, &scope),
                    "also" => self.other_roles(model, child),
                    _ if line.starts("role") => {
                        Err(child.unexpected("of a role", &[&["goal", "knows"], &OF_MODELS[..]].concat()))
                    }
                    _ => Err(child.unexpected("of a model", &OF_MODELS)),
                };
                self.report(read);
            }
        }
    }

    fn scope_of(&self, role: Option<RoleId>) -> Scope {
        Scope::of(role.and_then(|role| self.program.roles[role].kind).or(Some(self.program.ontology.core.actor)))
    }

    fn tags(&mut self, goal: GoalId, line: &Line) -> Vec<Tag> {
        let scope = self.scope_of(None).with_slots(&self.program.goals[goal].phrase);
        let tags: Vec<_> = clauses(line, "seen as").map(|tokens| self.reader(line, tokens).activity(&scope)).collect();
        tags.into_iter().filter_map(|tag| self.report(tag)).collect()
    }

    fn background(&mut self, role: RoleId, line: &Line) -> Result<()> {
        line.no_children()?;
        let tokens = after(&line.tokens, "knows every").ok_or_else(|| line.malformed("knows every Patient"))?;
        let (known, _) = self.reader(line, tokens).selection(&self.scope_of(Some(role)))?;
        self.program.roles[role].knows.push(known);
        Ok(())
    }

    fn other_roles(&mut self, model: ModelId, line: &Line) -> Result<()> {
        line.no_children()?;
        let tokens = after(&line.tokens, "also plays").ok_or_else(|| line.malformed("also plays Guide"))?;
        for words in tokens.split(|token| token.is(",") || token.is("and")) {
            let role = self.role_named(line, words)?;
            self.program.models[model].needs.push(role);
        }
        Ok(())
    }

    fn method(
        &mut self,
        model: Option<ModelId>,
        line: &Line,
        ids: &BTreeMap<String, GoalId>,
        tags: &[Vec<Tag>],
    ) -> Result<()> {
        let (tokens, condition) = split_off(&line.tokens[1..], "if");
        // Whatever is wrong with the phrase was reported when the goals were declared.
        let Ok((mut phrase, untyped)) = phrases::read(&self.program.ontology, line, tokens) else { return Ok(()) };
        let Some(&goal) = ids.get(&phrase.key()) else { return Ok(()) };
        for (slot, _) in untyped.iter().enumerate().filter(|(_, name)| name.is_some()) {
            phrase.slots[slot].value_type = self.program.goals[goal].phrase.slots[slot].value_type.clone();
        }
        let mut guards: Vec<Query> = phrase.kinds().map(|(slot, kind)| Query::IsA(Term::Var(slot), kind)).collect();
        let mut scope = self.scope_of(model.map(|model| self.program.models[model].role)).with_slots(&phrase);
        scope.output.clone_from(&self.program.goals[goal].output);
        self.note_scope(line, &scope);
        if let Some(tokens) = condition {
            let query;
            (query, scope) = self.reader(line, tokens).condition(&scope)?;
            guards.push(query);
        }
        let name = self.name_of(model, line);
        let body = self.body(line, &scope, &name, &tags[goal.index()]);
        let method = self.program.methods.push(Method {
            name,
            origin: line.origin(),
            goal,
            model,
            condition: Query::All(guards),
            body,
        });
        let (all, methods) = (&self.program.methods, &mut self.program.goals[goal].methods);
        let is_before = |&other: &MethodId| line.is_library() || !all[other].origin.is_library;
        methods.insert(methods.partition_point(is_before), method);
        Ok(())
    }

    /// A name that stays the same until the text under `line` is edited.
    pub fn name_of(&self, model: Option<ModelId>, line: &Line) -> String {
        let model = model.map_or("", |model| &self.program.models[model].name);
        format!("{model}: {} #{:08x}", name(&line.tokens), self.fingerprint([line]))
    }

    fn reaction(&mut self, model: ModelId, line: &Line, scope: &Scope) -> Result<()> {
        let (mut tokens, mut priority) = (&line.tokens[1..], 0.0);
        if let Some((at, rest)) = (0..tokens.len()).find_map(|at| Some((at, after(&tokens[at..], ", priority")?))) {
            let Term::Const(Value::Number(number)) = self.reader(line, rest).value(scope, &Type::Number)? else {
                return Err(line.error(rest, "a priority must be a fixed number").help("write it like: priority 2"));
            };
            (tokens, priority) = (&tokens[..at], number);
        }
        let (mut period_s, mut appraisal, mut trigger) = (None, None, Some(tokens));
        if line.starts("every") {
            (tokens, trigger) = split_off(tokens, "while");
            period_s = Some(self.reader(line, tokens).duration(scope)?);
        } else if line.starts("find") {
            line.no_children()?;
            let parts = after(tokens, "it").and_then(|rest| split(rest, "when"));
            let (feeling, rest) = parts.ok_or_else(|| line.malformed("find it scary when you see a Fire"))?;
            (appraisal, trigger) = (Some(self.reader(line, feeling).appraisal()?), Some(rest));
        }
        let always = || Ok((Condition::new(Query::TRUE, &self.program.concepts), scope.clone()));
        let (trigger, scope) = trigger.map_or_else(always, |tokens| self.condition(line, tokens, scope))?;
        let response = match appraisal {
            Some(appraisal) => Response::Feel(appraisal),
            None => Response::Steps(self.body(line, &scope, &self.name_of(Some(model), line), &[])),
        };
        let name = format!("{}: {}", self.program.models[model].name, name(&line.tokens));
        let (origin, vars) = (line.origin(), scope.named().map(|(_, var)| var).collect());
        let reaction =
            self.program.reactions.push(Reaction { name, origin, model, trigger, period_s, priority, vars, response });
        self.program.models[model].reactions.push(reaction);
        Ok(())
    }
}

/// Every `to` line that counts, with its model.
pub(super) fn methods<'l>(lines: &'l [Line], models: &Models<'l>) -> impl Iterator<Item = (Option<ModelId>, &'l Line)> {
    let in_models =
        models.iter().flat_map(|&(model, line)| line.children.iter().map(move |child| (Some(model), child)));
    in_models.chain(lines.iter().map(|line| (None, line))).filter(|(_, line)| line.starts("to"))
}
