//! Scripts: first what each takes, so that any scene or step can call any script, and then their scenes.

mod directions;
mod flaws;
mod graph;
mod needs;
mod prompts;
mod scenes;

use base::Id;
use base::spelling::fold;
use program::{SceneId, Script, ScriptId};

pub(crate) use self::needs::named;
use crate::compiler::Compiler;
use crate::declare::libraries::give_way;
use crate::outline::{Line, Result, name, split_off};
use crate::reader::Scope;

/// A script whose scenes are still to be read.
pub(crate) struct Draft<'l> {
    line: &'l Line,
    scope: Scope,
}

const SCENE_WORDS: [&str; 3] = ["scene", "fork", "join"];

fn scene_lines(script: &Line) -> impl Iterator<Item = &Line> {
    script.children.iter().filter(|child| SCENE_WORDS.iter().any(|word| child.starts(word)))
}

impl Compiler<'_> {
    pub fn declare_scripts<'l>(&mut self, lines: &'l [Line]) -> Vec<Draft<'l>> {
        let (mut drafts, mut scene_count) = (Vec::new(), 0);
        for line in lines.iter().filter(|line| line.starts("script")) {
            let declared = self.script(line, SceneId::new(scene_count), &drafts);
            if let Some(Some(scope)) = self.report(declared) {
                scene_count += scene_lines(line).count();
                drafts.push(Draft { line, scope });
            }
        }
        drafts
    }

    /// `None` if it is a library's, and the scenario has its own.
    fn script(&mut self, line: &Line, first: SceneId, earlier: &[Draft]) -> Result<Option<Scope>> {
        let (words, options) = split_off(&line.tokens[1..], ",");
        let is_main = !line.options(options, &["main"])?.is_empty();
        if words.is_empty() || scene_lines(line).next().is_none() {
            return Err(line
                .error(&line.tokens, "a script needs a name, and at least one scene")
                .help("indent \"scene <name>:\" under it"));
        }
        let name = name(words);
        if let Some(first) = self.program.scripts.find(|script| script.name == name) {
            return give_way(line, earlier[first.index()].line, "script", self.problems).map(|()| None);
        }
        let (parameters, needs, vars, groups) = Default::default();
        let mut script = Script { name, origin: line.origin(), is_main, parameters, needs, vars, groups, first };
        let mut scope = Scope::of(None);
        for child in line.children.iter().filter(|child| SCENE_WORDS.iter().all(|word| !child.starts(word))) {
            let read = child.no_children().and_then(|()| match child.tokens[0].lower.as_str() {
                "needs" => self.prerequisite(child, &mut scope).map(|need| script.needs.push(need)),
                "given" => self.parameter(child, &mut scope).map(|own| script.parameters.push(own)),
                _ => Err(child.unexpected("of a script", &["needs", "given", "scene", "fork", "join"])),
            });
            self.report(read);
        }
        scope.export(&mut script);
        self.program.scripts.push(script);
        Ok(Some(scope))
    }

    /// `main` is the name of the main script, if the scenario gives one.
    pub fn define_scripts(&mut self, drafts: Vec<Draft>, main: Option<&str>) {
        let lines: Vec<&Line> = drafts.iter().flat_map(|draft| scene_lines(draft.line)).collect();
        for (index, Draft { line, mut scope }) in drafts.into_iter().enumerate() {
            let script = ScriptId::new(index);
            self.scenes(script, &scene_lines(line).collect::<Vec<_>>(), &mut scope);
            scope.export(&mut self.program.scripts[script]);
            self.note_scope(line, &scope);
        }
        graph::connect_joins(&mut self.program.scenes);
        self.program.main = match main {
            Some(name) => self.program.scripts.find(|script| script.name == fold(name)),
            None => self.evident_main(),
        };
        // A line that did not compile may be the very one that is missed.
        if !self.problems.iter().any(base::Diagnostic::is_error) {
            self.problems.extend(flaws::find(&self.program, self.names, &lines));
        }
    }

    fn evident_main(&self) -> Option<ScriptId> {
        let (scripts, called): (_, Vec<ScriptId>) = (&self.program.scripts, self.program.called_scripts().collect());
        let those = |test: &dyn Fn(ScriptId, &Script) -> bool| -> Vec<ScriptId> {
            scripts.iter().filter(|&(id, script)| test(id, script)).map(|(id, _)| id).collect()
        };
        let marked = those(&|_, script| script.is_main && !script.origin.is_library);
        let others = those(&|id, script| script.is_main || !(script.origin.is_library || called.contains(&id)));
        match (&marked[..], &others[..]) {
            (&[main], _) | ([], &[main]) => Some(main),
            _ => None,
        }
    }
}
