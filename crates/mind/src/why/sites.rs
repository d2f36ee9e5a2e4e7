//! Finds the steps of a program that would do a thing, and the conditions on the way to each.

use program::{
    KindId, Locals, MethodId, ModelId, Op, Origin, Program, Query, ReactionId, Response, Selection, StepId, Term,
    Value, Var, Verb,
};

#[derive(Clone, Copy)]
pub(super) enum Owner {
    Method(MethodId),
    Reaction(ReactionId),
}

/// A condition that must hold for a step to be reached.
#[derive(Clone)]
pub(super) struct Guard<'p> {
    pub origin: &'p Origin,
    pub query: Query,
    /// The `for each` that it is of, and that loop's variable.
    pub of_loop: Option<(StepId, Var)>,
    /// The `if` that it is of, and whether that must hold.
    pub of_branch: Option<(StepId, bool)>,
}

#[derive(Clone)]
pub(super) struct Site<'p> {
    pub owner: Owner,
    pub model: Option<ModelId>,
    /// The owner's own first.
    pub guards: Vec<Guard<'p>>,
    /// The variables that the arguments asked about give a value.
    pub bound: Vec<(Var, Value)>,
}

pub(crate) fn deed(op: &Op) -> Option<(Verb, Vec<&Term>)> {
    match op {
        Op::Act { action, args, .. } => Some((Verb::Action(*action), args.iter().collect())),
        Op::Pursue { goal, args, .. } | Op::Start(goal, args) => Some((Verb::Goal(*goal), args.iter().collect())),
        Op::Walk(walk) => Some((Verb::Walk(walk.manner), walk.load.iter().chain([&walk.to]).collect())),
        _ => None,
    }
}

fn each(of: &Selection) -> Query {
    Query::All(vec![
        Query::Each { var: of.var, kind: of.kind, nearest_first: true, is_recalled: false },
        of.filter.clone(),
    ])
}

/// An argument with no value fits any.
pub(super) fn find<'p>(program: &'p Program, verb: Verb, args: &[Value]) -> Vec<Site<'p>> {
    let mut sites = Vec::new();
    let mut search = |owner, model, origin, query, body| {
        let site = Site {
            owner,
            model,
            guards: vec![Guard { origin, query, of_loop: None, of_branch: None }],
            bound: Vec::new(),
        };
        descend(program, body, site, (verb, args), &mut sites);
    };
    for (id, method) in program.methods.iter() {
        let slots = program.goals[method.goal].phrase.kinds();
        let slots = slots.map(|(var, kind)| Query::Each { var, kind, nearest_first: true, is_recalled: false });
        let query = Query::All(slots.chain([method.condition.clone()]).collect());
        search(Owner::Method(id), method.model, &method.origin, query, method.body);
    }
    for (id, reaction) in program.reactions.iter() {
        if let Response::Steps(body) = reaction.response {
            search(Owner::Reaction(id), Some(reaction.model), &reaction.origin, reaction.trigger.query.clone(), body);
        }
    }
    sites
}

fn descend<'p>(
    program: &'p Program,
    step: StepId,
    mut site: Site<'p>,
    wanted: (Verb, &[Value]),
    sites: &mut Vec<Site<'p>>,
) {
    let (op, origin) = (&program.steps[step].op, &program.steps[step].origin);
    let guard = |query| Guard { origin, query, of_loop: None, of_branch: None };
    let not = |query: &Query| Query::Not(Box::new(query.clone()));
    if let Some((_, terms)) = deed(op).filter(|(verb, terms)| *verb == wanted.0 && terms.len() == wanted.1.len()) {
        for (term, &arg) in terms.into_iter().zip(wanted.1) {
            let var = match term {
                Term::Const(own) if *own != arg && !arg.is_nothing() => return,
                Term::Var(var) => *var,
                Term::Nearest(of) | Term::Random(of) => {
                    site.guards.push(guard(each(of)));
                    of.var
                }
                _ => continue,
            };
            site.bound.extend((!arg.is_nothing()).then_some((var, arg)));
        }
        return sites.push(site);
    }
    for (index, child) in op.children().enumerate() {
        let mut inner = site.clone();
        inner.guards.extend(match op {
            Op::Choose { condition, .. } | Op::Pick { condition, .. } => Some(Guard {
                of_branch: Some((step, index == 0)),
                ..guard(if index == 0 { condition.clone() } else { not(condition) })
            }),
            Op::Until { condition, .. } => Some(guard(not(&condition.query))),
            Op::Maintain { condition, .. } => Some(guard(condition.query.clone())),
            Op::ForEach { things, .. } => Some(Guard { of_loop: Some((step, things.var)), ..guard(each(things)) }),
            _ => None,
        });
        descend(program, child, inner, wanted, sites);
        // A name that one step gives stands for the rest.
        if let (Op::Let(var, Term::Nearest(of) | Term::Random(of)), origin) =
            (&program.steps[child].op, &program.steps[child].origin)
        {
            let own = Query::Each { var: *var, kind: of.kind, nearest_first: true, is_recalled: false };
            let is_it = Query::Compare(Term::Var(*var), program::Comparison::Equal, Term::Var(of.var));
            let query = if *var == of.var { each(of) } else { Query::All(vec![own, each(of), is_it]) };
            site.guards.push(Guard { origin, query, of_loop: None, of_branch: None });
        }
    }
}

/// Whether the values that `locals` has are of the kinds that `query` would give their variables.
pub(super) fn can_fit(query: &Query, locals: &Locals, is_a: &impl Fn(Value, KindId) -> bool) -> bool {
    match query {
        Query::All(parts) => parts.iter().all(|part| can_fit(part, locals, is_a)),
        &Query::Each { var, kind, .. } => locals.get(var).is_nothing() || is_a(locals.get(var), kind),
        _ => true,
    }
}
