//! A planner too simple to be wrong: it tries every object for every variable, and every order, to a bounded depth.

use callboard_pddl::Instance;
use planner::{Deed, Job, Network, State, Term, Value, Values};

const MOST_DEPTH: usize = 14;
const MOST_STEPS: usize = 3000;

#[derive(Clone)]
struct Open {
    id: usize,
    job: Job,
    args: Values,
    after: Vec<usize>,
}

pub struct Naive<'a> {
    instance: &'a Instance,
    ids: usize,
    steps: usize,
    /// It has met a bound, so that a plan may have been missed.
    pub is_cut: bool,
}

impl<'a> Naive<'a> {
    pub fn new(instance: &'a Instance) -> Self {
        Self { instance, ids: 0, steps: 0, is_cut: false }
    }

    /// The actions, last first.
    pub fn plan(&mut self) -> Option<Vec<Deed>> {
        let (network, state) = (self.instance.network.as_ref()?, State::first(&self.instance.problem));
        self.ways(network, &state).iter().find_map(|args| {
            let open = self.subtasks(network, args);
            self.go(&state, &open, 0)
        })
    }

    fn ways(&self, network: &Network, state: &State) -> Vec<Vec<Value>> {
        let mut ways = vec![Vec::new()];
        for of in network.variables[..network.arity].iter().flatten() {
            let objects = &self.instance.problem.members[*of];
            ways = ways.iter().flat_map(|way| objects.iter().map(move |own| [&way[..], &[*own]].concat())).collect();
        }
        ways.retain(|args| state.holds(&network.precondition, &network.variables, args, &mut ()));
        ways
    }

    fn subtasks(&mut self, network: &Network, args: &[Value]) -> Vec<Open> {
        let (first, count) = (self.ids, network.subtasks.len());
        let order = network.order.clone().unwrap_or_else(|| (1..count).map(|own| (own - 1, own)).collect());
        self.ids += count;
        let open = network.subtasks.iter().enumerate().map(|(place, own)| {
            let after = order.iter().filter(|pair| pair.1 == place).map(|pair| first + pair.0).collect();
            Open {
                id: first + place,
                job: own.job,
                args: own.args.iter().map(|term| term.value(args)).collect(),
                after,
            }
        });
        open.collect()
    }

    fn go(&mut self, state: &State, open: &[Open], depth: usize) -> Option<Vec<Deed>> {
        let (domain, goal) = (&*self.instance.domain, &self.instance.goal);
        self.steps += 1;
        if open.is_empty() {
            return state.holds(&goal.formula, &goal.variables, &[], &mut ()).then(Vec::new);
        } else if depth == MOST_DEPTH || self.steps > MOST_STEPS {
            self.is_cut = true;
            return None;
        }
        let is_ready = |own: &(usize, &Open)| !open.iter().any(|other| own.1.after.contains(&other.id));
        open.iter().enumerate().filter(is_ready).find_map(|(place, Open { id, job, args, .. })| {
            let fits = |types: &[_]| args.iter().zip(types).all(|(&arg, &of)| self.instance.problem.is_a(arg, of));
            let replaced = |new: Vec<Open>| {
                let mut rest = open.to_vec();
                rest.iter_mut()
                    .filter(|own| own.after.contains(id))
                    .for_each(|own| own.after.extend(new.iter().map(|own| own.id)));
                rest.splice(place..=place, new);
                rest
            };
            match *job {
                Job::Action(action) if fits(&domain.actions[action].variables) => {
                    let mut state = state.clone();
                    state.apply(&domain.actions[action], args, &mut ()).ok()?;
                    let mut deeds = self.go(&state, &replaced(Vec::new()), depth + 1)?;
                    deeds.push(Deed { action, args: args.clone() });
                    Some(deeds)
                }
                Job::Task(task) if fits(&domain.tasks[task].parameters) => {
                    domain.methods.rows().iter().filter(|method| method.task == task).find_map(|method| {
                        let is_for = |way: &&Vec<Value>| {
                            method.args.iter().map(|term| Term::value(*term, way)).eq(args.iter().copied())
                        };
                        self.ways(&method.network, state).iter().filter(is_for).find_map(|way| {
                            let new = self.subtasks(&method.network, way);
                            self.go(state, &replaced(new), depth + 1)
                        })
                    })
                }
                _ => None,
            }
        })
    }
}
