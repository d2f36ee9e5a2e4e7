//! Warns of goals that are given to actors none of whose models has a method for them.

use std::collections::BTreeSet;

use base::spelling::with_article;
use base::{Diagnostic, Id};
use mind::Profile;
use program::{Addressee, Casting, Direction, GoalId, KindId, Op, Origin, Program, Query, RoleId, Term, Value};

use super::Part;

/// Actors who are alike in all that they could ever do.
struct Troupe {
    kind: KindId,
    /// Their things, unless a script creates them.
    things: std::ops::Range<usize>,
    roles: BTreeSet<RoleId>,
}

impl Troupe {
    fn can_use(&self, program: &Program, method: program::MethodId) -> bool {
        program.methods[method].model.is_none_or(|model| self.roles.contains(&program.models[model].role))
    }

    fn can_pursue(&self, program: &Program, goal: GoalId) -> bool {
        program.goals[goal].methods.iter().any(|&method| self.can_use(program, method))
    }
}

/// `first_actor` is the thing that the cast starts at.
pub(super) fn check(program: &Program, cast: &[Part], first_actor: usize) -> Vec<Diagnostic> {
    let directions = || program.scenes.rows().iter().flat_map(|scene| &scene.commands);
    // Anyone might be given these.
    let castings = directions().filter_map(|direction| match *direction {
        Direction::Cast(_, Casting::Role(role)) => Some(role),
        Direction::Cast(_, Casting::Model(model)) => Some(program.models[model].role),
        _ => None,
    });
    let troupe = |kind, profile: &Profile, things| {
        let others =
            castings.clone().flat_map(|role| Profile::new(program, kind, Some(role), None).repertoire(program));
        Troupe { kind, things, roles: profile.repertoire(program).into_iter().chain(others).collect() }
    };
    let things = |part: &Part| first_actor + part.first_body..first_actor + part.first_body + part.names.len();
    let created = directions().filter_map(|direction| match *direction {
        Direction::Create { kind, .. } if program.ontology.is_a(kind, program.ontology.core.actor) => {
            Some(troupe(kind, &Profile::new(program, kind, None, None), 0..0))
        }
        _ => None,
    });
    let present = cast.iter().filter(|part| !part.names.is_empty());
    let troupes: Vec<Troupe> =
        present.map(|part| troupe(part.kind, &part.profile, things(part))).chain(created).collect();

    let mut warnings = Vec::new();
    let mut warn = |origin: &Origin, goal: GoalId, asked: Vec<&Troupe>, is_each_asked: bool| {
        let unable: Vec<&&Troupe> = asked.iter().filter(|own| !own.can_pursue(program, goal)).collect();
        let goal = &program.goals[goal];
        let owner = goal.methods.iter().find_map(|&method| program.methods[method].model);
        if let Some((first, owner)) =
            unable.first().zip(owner).filter(|_| !origin.is_library && (is_each_asked || unable.len() == asked.len()))
        {
            let (who, deed) = (
                with_article(&program.ontology.kinds[first.kind].name),
                goal.phrase.filled(|slot| format!("<{}>", goal.phrase.slots[slot].name)),
            );
            let help = format!("write one, or give them the role {}", program.roles[program.models[owner].role].name);
            let message = format!("no model of {who} has a method for \"{deed}\", so it will fail for them");
            warnings.push(Diagnostic::warning(message).on_line(&origin.file, origin.line).help(help));
        }
    };
    for scene in program.scenes.rows() {
        for direction in &scene.commands {
            let Direction::Tell { whom, goal, origin, .. } = direction else { continue };
            let of_kind = |kind| troupes.iter().filter(|own| program.ontology.is_a(own.kind, kind)).collect();
            let (asked, is_each_asked) = match whom {
                Addressee::One(Term::Const(Value::Thing(thing))) => {
                    (troupes.iter().filter(|own| own.things.contains(&thing.index())).collect(), true)
                }
                Addressee::One(term) => {
                    let var = program.scripts[scene.script].vars.iter().find(|own| Term::Var(own.1) == *term);
                    (of_kind(var.and_then(|own| own.2.kind()).unwrap_or(program.ontology.core.actor)), false)
                }
                Addressee::Every(things) => (of_kind(things.kind), things.filter == Query::TRUE),
            };
            warn(origin, *goal, asked, is_each_asked);
        }
    }
    for (id, method) in program.methods.iter() {
        let mut steps = vec![method.body];
        while let Some(step) = steps.pop().map(|step| &program.steps[step]) {
            steps.extend(step.op.children());
            if let Op::Pursue { goal, .. } | Op::Start(goal, _) = step.op {
                warn(&step.origin, goal, troupes.iter().filter(|own| own.can_use(program, id)).collect(), false);
            }
        }
    }
    warnings
}
