//! Objectives: first their titles, so that any condition can ask how one stands, and then what each demands.

use base::Id;
use base::spelling::{advice, is_alike};
use program::{Demand, Objective, ObjectiveId, Query, SceneId, Term, Type, Value};

use crate::compiler::Compiler;
use crate::lexer::{Class, Token};
use crate::outline::{Line, Result, after, name, split, split_off};
use crate::reader::Scope;

const EXAMPLE: &str = "within 5 min of ignition: every Person is safe";
const DEMANDS: [(&str, Demand); 5] = [
    ("always", Demand::Throughout),
    ("never", Demand::Throughout),
    ("at the end", Demand::Finally),
    ("sometime", Demand::Sometime),
    ("eventually", Demand::Sometime),
];

/// One that is met at once, until it is told what it demands.
pub(crate) fn blank(name: String) -> Objective {
    let (from, within_s, until, script, names, test) = Default::default();
    Objective {
        name,
        written: String::new(),
        demand: Demand::Sometime,
        from,
        within_s,
        until,
        script,
        condition: Query::TRUE,
        names,
        points: 1.0,
        test,
    }
}

/// The tokens before the first of `words`, and those from it on.
fn up_to<'t>(tokens: &'t [Token], words: &[&str]) -> (&'t [Token], &'t [Token]) {
    tokens.split_at(tokens.iter().position(|token| words.iter().any(|word| token.is(word))).unwrap_or(tokens.len()))
}

impl Compiler<'_> {
    /// Returns the line of each, by id.
    pub fn declare_objectives<'l>(&mut self, lines: &'l [Line]) -> Vec<&'l Line> {
        let mut declared = Vec::new();
        for line in lines.iter().filter(|line| line.starts("objective")) {
            let objective = self.title(line);
            if let Some(objective) = self.report(objective) {
                self.program.objectives.push(objective);
                declared.push(line);
            }
        }
        declared
    }

    fn title(&self, line: &Line) -> Result<Objective> {
        let (head, rest) = split_off(&line.tokens[1..], ":");
        let body_count = line.children.len() + usize::from(rest.is_some());
        let (([title @ Token { class: Class::Text, .. }], options), 1) = (split_off(head, ","), body_count) else {
            return Err(line.malformed(&format!("objective \"Everyone is out\": and under it, {EXAMPLE}")));
        };
        if self.program.objectives.find(|own| is_alike(&own.name, &title.text)).is_some() {
            return Err(line
                .error(&line.tokens[1..2], "there is already an objective with this title")
                .help("reword one"));
        }
        let points = match line.options(options, &["worth"])?.last() {
            None => 1.0,
            Some(worth) => match self.reader(line, &worth[1..]).value(&Scope::of(None), &Type::Number)? {
                Term::Const(Value::Number(points)) if (0.0..=1e6).contains(&points) => points,
                _ => return Err(line.error(worth, "points are a fixed number, from 0").help("write it like: worth 3")),
            },
        };
        Ok(Objective { points, ..blank(title.text.clone()) })
    }

    pub fn define_objectives(&mut self, lines: &[&Line]) {
        for (index, line) in lines.iter().enumerate() {
            let (id, body) = (ObjectiveId::new(index), line.children.first().unwrap_or(line));
            let tokens = split(&line.tokens, ":").map_or(&body.tokens[..], |own| own.1);
            let own = Objective {
                points: self.program.objectives[id].points,
                written: body.plain_text(tokens),
                ..blank(self.program.objectives[id].name.clone())
            };
            let read = body.no_children().and_then(|()| {
                let (span, condition) = split(tokens, ":").ok_or_else(|| body.malformed(EXAMPLE))?;
                self.demand(body, span, condition, own)
            });
            self.report(read).into_iter().for_each(|objective| self.program.objectives[id] = objective);
        }
    }

    /// `span` is such as `never within 5 min of ignition`.
    pub fn demand(&self, line: &Line, span: &[Token], condition: &[Token], mut own: Objective) -> Result<Objective> {
        let words: Vec<Token> = span.iter().filter(|token| !token.is(",")).cloned().collect();
        let demand = DEMANDS.into_iter().find_map(|(opening, demand)| Some((demand, after(&words, opening)?)));
        let mut rest = demand.map_or(&words[..], |own| own.1);
        own.demand = demand.map_or(Demand::Sometime, |own| own.0);
        let is_timed = |own: &(&str, &[Token])| own.0 != "before" || own.1.first().is_some_and(|next| !next.is_word());
        if let Some((opening, more)) = ["within", "before", "for", "at"]
            .into_iter()
            .find_map(|own| Some((own, after(rest, own)?)))
            .filter(is_timed)
        {
            let (time, more) = up_to(more, &["of", "after", "from", "until", "before"]);
            (own.within_s, rest) = (Some(self.fixed_time(line, time)?), more);
            if demand.is_none() && ["for", "at"].contains(&opening) {
                own.demand = if opening == "at" { Demand::Finally } else { Demand::Throughout };
            }
        }
        if let Some(more) = ["of", "after", "from"].into_iter().find_map(|word| after(rest, word)) {
            let (scene, more) =
                if self.scene_named(line, more).is_ok() { (more, &[][..]) } else { up_to(more, &["until", "before"]) };
            (own.from, rest) = ((name(scene) != "the start").then(|| self.scene_named(line, scene)).transpose()?, more);
        }
        if let Some(scene) = after(rest, "until").or(after(rest, "before")) {
            (own.until, rest) = (Some(self.scene_named(line, scene)?), &[]);
        }
        if !rest.is_empty() {
            let help = format!("start with \"within\", \"always\", \"never\" or \"at the end\", like: {EXAMPLE}");
            return Err(line.error(rest, "this does not say when the condition must hold").help(help));
        }
        own.script = own.from.map(|scene| self.program.scenes[scene].script).or(self.program.main);
        let scope = Scope::of_script(&self.program, own.script);
        let (query, _) = self.reader(line, condition).condition(&scope)?;
        own.names = scope.names_in(&query);
        own.condition = if after(&words, "never").is_some() { query.negated() } else { query };
        Ok(own)
    }

    pub fn fixed_time(&self, line: &Line, tokens: &[Token]) -> Result<f32> {
        match self.reader(line, tokens).duration(&Scope::of(None))? {
            Term::Const(Value::Number(seconds)) if seconds >= 0.0 => Ok(seconds),
            _ => Err(line.error(tokens, "this must be a fixed time").help("write it like: 90 s")),
        }
    }

    /// `SCENE`, or `SCENE in SCRIPT`. The main script's come first, and a library's last.
    pub fn scene_named(&self, line: &Line, tokens: &[Token]) -> Result<SceneId> {
        let (program, wanted) = (&self.program, name(tokens));
        let full =
            |id: SceneId| format!("{} in {}", program.scenes[id].name, program.scripts[program.scenes[id].script].name);
        let rank =
            |id: SceneId| (Some(program.scenes[id].script) != program.main, program.scenes[id].origin.is_library);
        let is_it = |own: &program::Scene| {
            let script = |rest: &str| rest.strip_prefix(" in ") == Some(&program.scripts[own.script].name);
            wanted.strip_prefix(&own.name).is_some_and(|rest| rest.is_empty() || script(rest))
        };
        let mut found: Vec<SceneId> = program.scenes.ids().filter(|&id| is_it(&program.scenes[id])).collect();
        found.sort_by_key(|&id| rank(id));
        match found[..] {
            [] => {
                let mut known: Vec<SceneId> = program.scenes.ids().collect();
                known.sort_by_key(|&id| rank(id));
                let known: indexmap::IndexSet<&str> =
                    known.into_iter().map(|id| program.scenes[id].name.as_str()).collect();
                Err(line.error(tokens, format!("there is no scene called \"{wanted}\"")).help(advice(&wanted, known)))
            }
            [first, second, ..] if rank(first) == rank(second) => Err(line
                .error(tokens, format!("several scripts have a scene called \"{wanted}\""))
                .help(format!("say which, like: {}", full(first)))),
            [scene, ..] => Ok(scene),
        }
    }
}
