//! Scripts, their scenes, and objectives.

use base::spelling::advice;
use base::{Id, Severity};
use program::{
    Condition, Cue, Edge, Objective, Prerequisite, Scene, SceneId, Script, ScriptId, Sequel, Term, Type, Value,
};

use crate::compiler::Compiler;
use crate::lexer::{Class, Token};
use crate::outline::{Line, Result, after, name, split};
use crate::reader::Scope;

/// A script while it is being read.
pub(crate) struct Draft {
    pub scope: Scope,
    pub needs: Vec<Prerequisite>,
    first: SceneId,
    scene_names: Vec<String>,
}

impl Compiler<'_> {
    pub fn define_scripts(&mut self, lines: &[Line]) {
        let mut scopes = Vec::new();
        for line in lines.iter().filter(|line| line.starts("script")) {
            let scope = self.script(line);
            scopes.extend(self.report(scope));
        }
        for line in lines.iter().filter(|line| line.starts("objective")) {
            let objective = self.objective(line, &scopes);
            if let Some(objective) = self.report(objective) {
                self.program.objectives.push(objective);
            }
        }
    }

    fn script(&mut self, line: &Line) -> Result<Scope> {
        let script_name = name(&line.tokens[1..]);
        let scenes: Vec<&Line> = line.children.iter().filter(|child| child.starts("scene")).collect();
        if script_name.is_empty() || scenes.is_empty() {
            return Err(line
                .error(&line.tokens, "a script needs a name, and at least one scene")
                .help("indent \"scene <name>:\" under it"));
        }
        if self.program.scripts.find(|script| script.name == script_name).is_some() {
            return Err(line.error(&line.tokens[1..], "there is already a script with this name").help("rename one"));
        }
        let scene_names = scenes.iter().map(|scene| name(&scene.tokens[1..])).collect();
        let first = SceneId::new(self.program.scenes.len());
        let mut draft = Draft { scope: Scope::of(None), needs: Vec::new(), first, scene_names };
        for child in line.children.iter().filter(|child| !child.starts("scene")) {
            let read = if child.starts("needs") {
                self.prerequisite(child, &mut draft)
            } else {
                Err(child.unexpected("of a script", &["needs", "scene"]))
            };
            self.report(read);
        }
        for (index, scene) in scenes.into_iter().enumerate() {
            self.scene(scene, index, &mut draft);
        }
        let vars = draft.scope.named().map(|(name, var)| (name.to_owned(), var)).collect();
        self.program.scripts.push(Script { name: script_name, needs: draft.needs, vars, first });
        Ok(draft.scope)
    }

    fn prerequisite(&self, line: &Line, draft: &mut Draft) -> Result<()> {
        line.no_children()?;
        let malformed = || line.malformed("needs at least 2 Person as crew, or: needs one Room as origin");
        let [_, middle @ .., as_word, name] = &line.tokens[..] else { return Err(malformed()) };
        let (least, tokens) = match (after(middle, "one"), after(middle, "at least")) {
            _ if !as_word.is("as") || !name.is_word() => return Err(malformed()),
            (Some(rest), _) => (None, rest),
            (_, Some([Token { class: Class::Number(least), .. }, rest @ ..])) => (Some(*least as usize), rest),
            _ => return Err(malformed()),
        };
        let selection = self.reader(line, tokens).selection(&draft.scope);
        // The name stands even so, or every line that uses it would be reported too.
        let anything = Type::Thing(self.program.ontology.core.thing);
        let (things, inner) = selection.inspect_err(|_| _ = draft.scope.add(&name.lower, anything))?;
        draft.scope = draft.scope.past(&inner);
        let one = least.is_none().then(|| draft.scope.add(&name.lower, Type::Thing(things.kind)));
        let unmet = line.error(middle, format!("the script needs {}", line.text(middle)));
        draft.needs.push(Prerequisite { things, least: least.unwrap_or(1), one, name: name.lower.clone(), unmet });
        Ok(())
    }

    fn scene(&mut self, line: &Line, index: usize, draft: &mut Draft) {
        let name = draft.scene_names[index].clone();
        if ["", "success", "fail"].contains(&name.as_str()) || draft.scene_names[..index].contains(&name) {
            let error = line.error(&line.tokens, "a scene needs a name of its own");
            self.problems.push(error.help("\"success\" and \"fail\" end the script, and cannot be names"));
        }
        let script = ScriptId::new(self.program.scripts.len());
        let mut scene = Scene { name, script, commands: Vec::new(), edges: Vec::new() };
        for child in &line.children {
            let read = child.no_children().and_then(|()| match child.tokens[0].lower.as_str() {
                "after" | "when" | "choice" => self.edge(child, draft).map(|edge| scene.edges.push(edge)),
                _ => self.direction(child, draft).map(|direction| scene.commands.push(direction)),
            });
            self.report(read);
        }
        if line.children.iter().all(|child| split(&child.tokens, "->").is_none()) {
            let warning = line.note(
                Severity::Warning,
                &line.tokens,
                "nothing leads on from this scene, so the script never ends",
            );
            self.problems.push(warning.help("add a line like: when every Person is safe -> success"));
        }
        self.program.scenes.push(scene);
    }

    fn edge(&self, line: &Line, draft: &Draft) -> Result<Edge> {
        let (cue, to) = split(&line.tokens[1..], "->").ok_or_else(|| line.malformed("after 30 s -> next scene"))?;
        let cue = match cue {
            _ if line.starts("after") => Cue::After(self.reader(line, cue).duration(&draft.scope)?),
            _ if line.starts("when") => {
                Cue::When(Condition::new(self.reader(line, cue).condition(&draft.scope)?.0, &self.program.concepts))
            }
            [label] if label.class == Class::Text => Cue::Choice(label.text.clone()),
            _ => return Err(line.malformed("choice \"Start the fire\" -> ignition")),
        };
        let wanted = name(to);
        let to = match draft.scene_names.iter().position(|name| *name == wanted) {
            Some(index) => Sequel::Scene(SceneId::new(draft.first.index() + index)),
            None if wanted == "success" => Sequel::Success,
            None if wanted == "fail" => Sequel::Fail,
            None => {
                let known = draft.scene_names.iter().map(String::as_str).chain(["success", "fail"]);
                return Err(line
                    .error(to, format!("this script has no scene called \"{wanted}\""))
                    .help(advice(&wanted, known)));
            }
        };
        Ok(Edge { cue, to })
    }

    fn objective(&self, line: &Line, scopes: &[Scope]) -> Result<Objective> {
        const EXAMPLE: &str = "within 5 min of ignition: every Person is safe";
        let ([_, title @ Token { class: Class::Text, .. }], [body]) = (&line.tokens[..], &line.children[..]) else {
            return Err(line.malformed(&format!("objective \"Everyone is out\": and under it, {EXAMPLE}")));
        };
        body.no_children()?;
        let parts = after(&body.tokens, "within").and_then(|rest| split(rest, ":"));
        let parts = parts.and_then(|(deadline, condition)| Some((split(deadline, "of")?, condition)));
        let ((deadline, scene), condition) = parts.ok_or_else(|| body.malformed(EXAMPLE))?;
        let from = self.program.scenes.find(|known| known.name == name(scene)).ok_or_else(|| {
            let known = self.program.scenes.rows().iter().map(|scene| scene.name.as_str());
            body.error(scene, format!("there is no scene called \"{}\"", name(scene))).help(advice(&name(scene), known))
        })?;
        let scope = &scopes[self.program.scenes[from].script.index()];
        let Term::Const(Value::Number(within_s)) = self.reader(body, deadline).duration(scope)? else {
            return Err(body.error(deadline, "a deadline must be a fixed time").help("write it like: 90 s"));
        };
        let condition = Condition::new(self.reader(body, condition).condition(scope)?.0, &self.program.concepts);
        Ok(Objective { name: title.text.clone(), from, within_s, condition })
    }
}
