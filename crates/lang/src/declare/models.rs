//! Roles, goals, and the models whose methods and reactions pursue them.

use base::Severity;
use base::spelling::{advice, closest, slips, squash};
use program::{
    Avoidance, Condition, Direction, Goal, GoalId, Method, Model, ModelId, Op, Query, Reaction, Role, RoleId, Term,
};

use super::kinds::unknown_kind;
use super::phrases;
use super::vocabulary::without_quiet;
use crate::compiler::Compiler;
use crate::lexer::Token;
use crate::outline::{Line, Result, after, name, split, split_off};
use crate::reader::Scope;

/// Each `model` line that counts, with the model that it declares or adds to.
pub(crate) type Models<'l> = Vec<(ModelId, &'l Line)>;

impl Compiler<'_> {
    pub fn declare_models<'l>(&mut self, lines: &'l [Line]) -> Models<'l> {
        let ontology = &self.program.ontology;
        for (id, kind) in ontology.kinds.iter().filter(|&(id, _)| ontology.is_a(id, ontology.core.actor)) {
            self.program.roles.push(Role {
                name: kind.name.clone(),
                kind: Some(id),
                knows: Vec::new(),
                models: Vec::new(),
            });
        }
        for line in lines.iter().filter(|line| line.starts("role")) {
            let read = self.role(line);
            self.report(read);
        }

        // So that a mind can read which role a place is reserved for.
        self.program.roles.rows().iter().for_each(|role| _ = self.program.ontology.words.intern(&role.name));

        let mut models: Models = Vec::new();
        let (declarations, additions): (Vec<&Line>, _) =
            lines.iter().filter(|line| line.starts("model")).partition(|line| split(&line.tokens, "plays").is_some());
        for line in declarations.into_iter().chain(additions) {
            let model = self.model(line, &models);
            models.extend(self.report(model).flatten().map(|model| (model, line)));
        }
        // Back in order of precedence, which is the order in which their methods are tried.
        models.sort_by_key(|(_, line)| lines.iter().position(|other| std::ptr::eq(other, *line)));
        models
    }

    fn role_named(&self, tokens: &[Token]) -> Option<RoleId> {
        self.program.roles.find(|role| squash(&role.name) == squash(&name(tokens)))
    }

    fn role(&mut self, line: &Line) -> Result<()> {
        let words = &line.tokens[1..];
        if words.is_empty() || !words.iter().all(Token::is_word) {
            return Err(line.malformed("role Guide:"));
        }
        let new = Role { name: line.text(words).to_owned(), kind: None, knows: Vec::new(), models: Vec::new() };
        let role = self.role_named(words).unwrap_or_else(|| self.program.roles.push(new));
        for child in line.children.iter().filter(|child| !child.starts("goal")) {
            let ontology = &self.program.ontology;
            let known = match after(&child.tokens, "knows every") {
                Some([kind]) => ontology
                    .kind_named(&kind.text)
                    .ok_or_else(|| unknown_kind(child, kind, ontology.names_of_kinds_of(ontology.core.thing))),
                _ if child.starts("knows") => Err(child.malformed("knows every Patient")),
                _ => Err(child.unexpected("of a role", &["goal", "knows"])),
            };
            let known = self.report(child.no_children().and(known));
            self.program.roles[role].knows.extend(known);
        }
        Ok(())
    }

    /// `None` for part of a library's model that the scenario replaces.
    fn model(&mut self, line: &Line, earlier: &Models) -> Result<Option<ModelId>> {
        let (words, role) = split_off(&line.tokens[1..], "plays");
        let name = name(words);
        let first = earlier.iter().find(|&&(model, _)| self.program.models[model].name == name);
        match (first, role) {
            _ if words.is_empty() => Err(line.malformed("model calm guide plays Guide:")),
            (Some((_, first)), _) if line.is_library && !first.is_library => Ok(None),
            (Some(&(model, _)), None) => Ok(Some(model)),
            (Some((_, first)), Some(_)) => Err(line
                .error(words, format!("this model is already declared, at {}", first.place()))
                .help(format!("to add to it, write: model {name}:"))),
            (None, None) => {
                let meant = closest(&name, self.program.models.rows().iter().map(|model| model.name.as_str()));
                let help = meant.map_or(format!("to declare it, write: model {name} plays <role>:"), |meant| {
                    advice(&name, [meant])
                });
                Err(line.error(words, format!("there is no model called \"{name}\"")).help(help))
            }
            (None, Some(rest)) => {
                let (words, _) = split_off(rest, "while");
                let role = self.role_named(words).ok_or_else(|| {
                    let known = self.program.roles.rows().iter().map(|role| role.name.as_str());
                    line.error(words, format!("there is no role called \"{}\"", line.text(words)))
                        .help(advice(line.text(words), known))
                })?;
                let condition = Condition::new(Query::TRUE, &self.program.concepts);
                let model = self.program.models.push(Model {
                    name,
                    role,
                    condition,
                    reactions: Vec::new(),
                    avoids: Vec::new(),
                });
                self.program.roles[role].models.push(model);
                Ok(Some(model))
            }
        }
    }

    /// Declares the goals of `goal` lines, then those that only a method names. Returns the line of each, by id.
    pub fn declare_goals<'l>(&mut self, lines: &'l [Line], models: &Models<'l>) -> Vec<&'l Line> {
        let in_roles = lines.iter().filter(|line| line.starts("role")).flat_map(|role| &role.children);
        let declarations = in_roles.chain(lines).filter(|line| line.starts("goal"));
        let mut declared: Vec<&Line> = Vec::new();
        for line in declarations.chain(methods(lines, models).map(|(_, line)| line)) {
            let goal = self.goal(line, &declared);
            if let Some(Some(goal)) = self.report(goal) {
                self.program.goals.push(goal);
                declared.push(line);
            }
        }
        declared
    }

    /// `None` if it is declared already.
    fn goal(&self, line: &Line, declared: &[&Line]) -> Result<Option<Goal>> {
        let ontology = &self.program.ontology;
        let is_method = line.starts("to");
        let (tokens, is_quiet) =
            if is_method { (split_off(&line.tokens[1..], "if").0, true) } else { without_quiet(&line.tokens[1..]) };
        if !is_method {
            line.no_children()?;
        }
        let (phrase, untyped) = phrases::read(ontology, line, tokens)?;
        if self.program.goal(&phrase.key()).is_some() {
            return Ok(None);
        }
        if self.program.actions.find(|action| action.phrase.key() == phrase.key()).is_some() {
            return Err(line
                .error(tokens, "there is already an action with this phrase")
                .help("word the goal differently"));
        }
        if let Some(meant) =
            self.goal_like(&phrase.key(), declared).filter(|_| is_method && untyped.iter().any(Option::is_some))
        {
            return Err(line.error(tokens, "this is a method for a goal that nobody has declared").help(meant));
        }
        Ok(Some(Goal {
            phrase: phrases::read_typed(ontology, line, tokens)?,
            methods: Vec::new(),
            is_notable: !is_quiet,
        }))
    }

    /// A suggestion, if `key` is a slip or two from that of a goal with a `goal` line.
    fn goal_like(&self, key: &str, declared: &[&Line]) -> Option<String> {
        let mut goals = self.program.goals.rows().iter().zip(declared).filter(|(_, line)| line.starts("goal"));
        let (goal, _) = goals.find(|(goal, _)| (1..=2).contains(&slips(key, &goal.phrase.key())))?;
        Some(format!("did you mean \"{}\"?", phrases::show(&self.program.ontology, &goal.phrase)))
    }

    pub fn check_goals(&mut self, declared: &[&Line]) {
        // A line that did not compile may be the very one that is missed.
        if self.problems.iter().any(base::Diagnostic::is_error) {
            return;
        }
        let program = &self.program;
        let in_steps =
            program.steps.rows().iter().filter_map(|step| {
                if let Op::Pursue(goal, _) | Op::Start(goal, _) = step.op { Some(goal) } else { None }
            });
        let directions = program.scenes.rows().iter().flat_map(|scene| &scene.commands);
        let used: Vec<GoalId> = directions
            .filter_map(|own| if let Direction::Tell { goal, .. } = own { Some(*goal) } else { None })
            .chain(in_steps)
            .collect();
        let shown = |goal: &Goal| phrases::show(&program.ontology, &goal.phrase);
        for ((id, goal), line) in program.goals.iter().zip(declared) {
            let warning = |message: String| line.note(Severity::Warning, &line.tokens[1..], message);
            if goal.methods.is_empty() {
                let warning = warning(format!("there is no method for \"{}\", so it will always fail", shown(goal)));
                self.problems.push(warning.help("write one, starting with \"to\""));
            } else if line.starts("to") && !used.contains(&id) && goal.phrase.key() != Goal::GET_THROUGH {
                let others: Vec<String> = used.iter().map(|&other| shown(&program.goals[other])).collect();
                let own = shown(goal);
                let nearest = others
                    .iter()
                    .map(|other| (slips(&own, other), other))
                    .min()
                    .filter(|&(slips, _)| slips <= own.len() / 3);
                let help = nearest.map_or("use it as a step, or tell someone to".to_owned(), |(_, meant)| {
                    format!("did you mean \"{meant}\"?")
                });
                self.problems.push(
                    warning(format!("nothing asks anyone to \"{own}\", so this method is never used")).help(help),
                );
            }
        }
    }

    pub fn define_models(&mut self, lines: &[Line], models: &Models) {
        for (model, line) in methods(lines, models) {
            let read = self.method(model, line);
            self.report(read);
        }
        for &(model, line) in models {
            let scope = self.scope_of(Some(model));
            if let Some((_, tokens)) = split(&line.tokens, "plays").and_then(|(_, role)| split(role, "while")) {
                let read = self.reader(line, tokens).condition(&scope);
                if let Some((query, _)) = self.report(read) {
                    self.program.models[model].condition = Condition::new(query, &self.program.concepts);
                }
            }
            for child in line.children.iter().filter(|child| !child.starts("to")) {
                let read = match child.tokens[0].lower.as_str() {
                    "when" => self.reaction(model, child, &scope),
                    "avoid" | "keep" => self.avoidance(model, child, &scope),
                    _ => Err(child.unexpected("of a model", &["to", "when", "avoid", "keep out of"])),
                };
                self.report(read);
            }
        }
    }

    fn scope_of(&self, model: Option<ModelId>) -> Scope {
        let kind = model.and_then(|model| self.program.roles[self.program.models[model].role].kind);
        Scope::of(kind.or(Some(self.program.ontology.core.actor)))
    }

    fn method(&mut self, model: Option<ModelId>, line: &Line) -> Result<()> {
        let (tokens, condition) = split_off(&line.tokens[1..], "if");
        // Whatever is wrong with the phrase was reported when the goals were declared.
        let Ok((mut phrase, untyped)) = phrases::read(&self.program.ontology, line, tokens) else { return Ok(()) };
        let Some(goal) = self.program.goal(&phrase.key()) else { return Ok(()) };
        for (slot, _) in untyped.iter().enumerate().filter(|(_, name)| name.is_some()) {
            phrase.slots[slot].value_type = self.program.goals[goal].phrase.slots[slot].value_type.clone();
        }
        let mut guards: Vec<Query> = phrase.kinds().map(|(slot, kind)| Query::IsA(Term::Var(slot), kind)).collect();
        let mut scope = self.scope_of(model).with_slots(&phrase);
        if let Some(tokens) = condition {
            let query;
            (query, scope) = self.reader(line, tokens).condition(&scope)?;
            guards.push(query);
        }
        let name = self.name_of(model, line);
        let body = self.body(line, &scope, &name);
        let method = self.program.methods.push(Method { name, model, condition: Query::All(guards), body });
        self.program.goals[goal].methods.push(method);
        Ok(())
    }

    /// A name that stays the same until the text under `line` is edited.
    fn name_of(&self, model: Option<ModelId>, line: &Line) -> String {
        let model = model.map_or("", |model| &self.program.models[model].name);
        format!("{model}: {} #{:08x}", name(&line.tokens), base::fingerprint(&line.wording()))
    }

    fn reaction(&mut self, model: ModelId, line: &Line, scope: &Scope) -> Result<()> {
        let (query, scope) = self.reader(line, &line.tokens[1..]).condition(scope)?;
        let body = self.body(line, &scope, &self.name_of(Some(model), line));
        let name = format!("{}: {}", self.program.models[model].name, name(&line.tokens));
        let trigger = Condition::new(query, &self.program.concepts);
        let reaction = self.program.reactions.push(Reaction {
            name,
            trigger,
            vars: scope.named().map(|(_, var)| var).collect(),
            body,
        });
        self.program.models[model].reactions.push(reaction);
        Ok(())
    }

    fn avoidance(&mut self, model: ModelId, line: &Line, scope: &Scope) -> Result<()> {
        line.no_children()?;
        let is_strict = line.starts("keep");
        let words = if is_strict { "keep out of every" } else { "avoid every" };
        let tokens =
            after(&line.tokens, words).ok_or_else(|| line.malformed(&format!("{words} Room r where smoke in r")))?;
        let (places, _) = self.reader(line, tokens).selection(scope)?;
        if !self.program.ontology.is_a(places.kind, self.program.ontology.core.place) {
            return Err(line.error(&tokens[..1], "only places can be avoided").help("name a kind of Room or Zone"));
        }
        let reads = Condition::new(places.filter.clone(), &self.program.concepts).reads;
        self.program.models[model].avoids.push(Avoidance { is_strict, places, reads });
        Ok(())
    }
}

/// Every `to` line that counts, with its model.
fn methods<'l>(lines: &'l [Line], models: &Models<'l>) -> impl Iterator<Item = (Option<ModelId>, &'l Line)> {
    let in_models =
        models.iter().flat_map(|&(model, line)| line.children.iter().map(move |child| (Some(model), child)));
    in_models.chain(lines.iter().map(|line| (None, line))).filter(|(_, line)| line.starts("to"))
}
