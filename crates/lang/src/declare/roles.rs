//! Declares roles, and the models that play them.

use base::Severity;
use base::spelling::{advice, closest, slips, squash};
use program::{Condition, Model, ModelId, Query, Role, RoleId};

use super::libraries::give_way;
use crate::compiler::Compiler;
use crate::lexer::Token;
use crate::outline::{Line, Rank, Result, name, split, split_off};

/// Each `model` or `role` line that counts, with the model that it declares or adds to.
pub(crate) type Models<'l> = Vec<(ModelId, &'l Line)>;

impl Compiler<'_> {
    pub fn declare_models<'l>(&mut self, lines: &'l [Line]) -> Models<'l> {
        let ontology = &self.program.ontology;
        for (id, kind) in ontology.kinds.iter().filter(|&(id, _)| ontology.is_a(id, ontology.core.actor)) {
            self.program.roles.push(Role::new(kind.name.clone(), Some(id)));
        }
        let mut in_common = Models::new();
        for line in lines.iter().filter(|line| line.starts("role")) {
            let read = self.role(line);
            in_common.extend(self.report(read).flatten().map(|model| (model, line)));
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
        self.program.models.rows().iter().for_each(|model| _ = self.program.ontology.words.intern(&model.name));
        models.extend(in_common);
        // Back in order of precedence, which is the order in which their methods are tried.
        models.sort_by_key(|(_, line)| lines.element_offset(line));
        models
    }

    pub(super) fn find_role(&self, tokens: &[Token]) -> Option<RoleId> {
        let wanted = squash(&name(tokens));
        self.program.roles.find(|role| squash(&role.name) == wanted)
    }

    pub fn role_named(&self, line: &Line, words: &[Token]) -> Result<RoleId> {
        self.find_role(words).ok_or_else(|| {
            let known = self.program.roles.rows().iter().map(|role| role.name.as_str());
            line.error(words, format!("there is no role called \"{}\"", line.text(words)))
                .help(advice(line.text(words), known))
        })
    }

    /// Returns the role's common model, if the line has anything for one.
    fn role(&mut self, line: &Line) -> Result<Option<ModelId>> {
        let words = &line.tokens[1..];
        if words.is_empty() || !words.iter().all(Token::is_word) {
            return Err(line.malformed("role Guide:"));
        }
        let new = Role::new(line.text(words).to_owned(), None);
        let kinds = self.program.roles.rows().iter().filter(|role| role.kind.is_some()).map(|role| role.name.as_str());
        if let Some(meant) =
            closest(&new.name, kinds).filter(|meant| self.find_role(words).is_none() && slips(&new.name, meant) == 1)
        {
            let warning = line.note(
                Severity::Warning,
                words,
                "nobody plays this role unless the cast, a model or a script says so",
            );
            self.problems.push(warning.help(format!("did you mean \"{meant}\"?")));
        }
        let role = self.find_role(words).unwrap_or_else(|| self.program.roles.push(new));
        if line.children.iter().all(|child| child.starts("goal") || child.starts("knows")) {
            return Ok(None);
        } else if self.program.roles[role].common.is_none() {
            self.program.roles[role].common = Some(self.add_model(line, format!("any {}", name(words)), role));
        }
        Ok(self.program.roles[role].common)
    }

    fn add_model(&mut self, line: &Line, name: String, role: RoleId) -> ModelId {
        let (condition, origin) = (Condition::new(Query::TRUE, &self.program.concepts), line.origin());
        let (needs, reactions, avoids) = Default::default();
        self.program.models.push(Model { name, origin, role, needs, condition, reactions, avoids })
    }

    /// `None` for part of a library's model that the scenario replaces.
    fn model(&mut self, line: &Line, earlier: &Models) -> Result<Option<ModelId>> {
        let (words, role) = split_off(&line.tokens[1..], "plays");
        let name = name(words);
        let first = earlier.iter().find(|&&(model, _)| self.program.models[model].name == name);
        match (first, role) {
            _ if words.is_empty() => Err(line.malformed("model calm guide plays Guide:")),
            (Some((_, first)), None) if first.rank < line.rank && line.rank == Rank::BuiltIn => Ok(None),
            (Some((_, first)), Some(_)) if first.rank < line.rank => {
                give_way(line, first, "model", self.problems).map(|()| None)
            }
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
                let role = self.role_named(line, split_off(rest, "while").0)?;
                let model = self.add_model(line, name, role);
                self.program.roles[role].models.push(model);
                Ok(Some(model))
            }
        }
    }
}
