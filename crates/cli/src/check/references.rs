//! Which scripts call which, and what they share.

use std::collections::{BTreeMap, BTreeSet};

use program::{ConceptId, Cue, Direction, Effect, Node, Op, Program, Prompting, Query, Ruling, ScriptId};

/// A line for each script that the scenario has or uses, and then for each situation that several have to do with.
pub fn lines(program: &Program) -> Vec<String> {
    let scenes = |script: ScriptId| program.scenes.rows().iter().filter(move |scene| scene.script == script);
    let mut by_actors = Vec::new();
    let mut uses: BTreeMap<ConceptId, BTreeMap<&str, BTreeSet<&str>>> = BTreeMap::new();
    for step in program.steps.rows() {
        match &step.op {
            Op::Prompt(Prompting::Start(call)) => by_actors.push((call.script, &step.origin)),
            Op::Prompt(Prompting::Rule(concept, _, ruling)) => {
                _ = uses.entry(*concept).or_default().entry(verb(*ruling)).or_default().insert("actors")
            }
            _ => {}
        }
    }
    let own = program
        .scripts
        .iter()
        .filter(|&(id, script)| Some(id) == program.main || !script.origin.is_library)
        .map(|own| own.0);
    let mut used: Vec<ScriptId> =
        program.main.into_iter().chain(own).chain(by_actors.iter().map(|own| own.0)).collect();
    let (mut lines, mut listed, mut next) = (Vec::new(), BTreeSet::new(), 0);
    while let Some(&id) = used.get(next) {
        next += 1;
        if !listed.insert(id) {
            continue;
        }
        let (script, mut deeds) = (&program.scripts[id], Vec::new());
        let mut note =
            |concept, verb| _ = uses.entry(concept).or_default().entry(verb).or_default().insert(&script.name);
        for scene in scenes(id) {
            for direction in &scene.commands {
                match direction {
                    Direction::Run(call) => deeds.push(("runs", call)),
                    Direction::Prompt(Prompting::Start(call)) => deeds.push(("starts", call)),
                    Direction::Prompt(Prompting::Stop(call)) => deeds.push(("stops", call)),
                    Direction::Prompt(Prompting::Rule(concept, _, ruling)) => note(*concept, verb(*ruling)),
                    Direction::Make(Effect::Rule { concept, holds, .. }) => note(*concept, verb(Ruling::Fix(*holds))),
                    _ => {}
                }
            }
            for edge in &scene.edges {
                if let Cue::When(query) = &edge.cue {
                    situations_in(program, query, &mut |concept| note(concept, "waited on"));
                }
            }
        }
        let role = if Some(id) == program.main { ", the main script" } else { "" };
        lines.push(format!("  {}{role}  [{}:{}]", script.name, script.origin.file, script.origin.line));
        let first = lines.len();
        for (verb, call) in deeds {
            let names: Vec<&str> = call.args.iter().map(|arg| arg.0.as_str()).collect();
            let given = if names.is_empty() { String::new() } else { format!(", and gives it: {}", names.join(", ")) };
            let line = format!("    {verb} {}{given}", program.scripts[call.script].name);
            lines.extend((!lines[first..].contains(&line)).then_some(line));
            used.push(call.script);
        }
        lines.extend(
            by_actors
                .iter()
                .filter(|own| own.0 == id)
                .map(|(_, own)| format!("    is started by an actor  [{}:{}]", own.file, own.line)),
        );
        if role.is_empty() && program.called_scripts().all(|called| called != id) {
            lines.push("    is started only by a trainer or a host".to_owned());
        }
    }
    if lines.len() <= 1 {
        return Vec::new();
    }
    lines.insert(0, "Scripts".to_owned());
    uses.retain(|_, own| own.values().flatten().collect::<BTreeSet<_>>().len() > 1);
    lines.extend((!uses.is_empty()).then(|| "Situations that they share".to_owned()));
    for (concept, users) in uses {
        let phrase = &program.concepts[concept].phrase;
        lines.push(format!("  {}", phrase.filled(|slot| format!("<{}>", phrase.slots[slot].name))));
        lines.extend(
            users.into_iter().map(|(verb, names)| format!("    {verb} by {}", Vec::from_iter(names).join("; "))),
        );
    }
    lines
}

fn verb(ruling: Ruling) -> &'static str {
    match ruling {
        Ruling::Fix(true) => "asserted",
        Ruling::Fix(false) => "retracted",
        Ruling::Release => "released",
        Ruling::Monitor | Ruling::Ignore => "monitored",
    }
}

/// Those that it names, itself or through other concepts.
fn situations_in(program: &Program, query: &Query, visit: &mut dyn FnMut(ConceptId)) {
    let (mut queries, mut seen) = (vec![query], BTreeSet::new());
    while let Some(query) = queries.pop() {
        query.visit(&mut |node| {
            if let Node::Query(&Query::Concept(id, _)) = node
                && seen.insert(id)
            {
                program.concepts[id].situation.iter().for_each(|_| visit(id));
                queries.push(&program.concepts[id].condition.query);
            }
        });
    }
}
