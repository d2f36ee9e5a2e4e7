//! Methods as task networks. There is a task for the rest of a method from each of its steps, so that names can change
//! their values, and so that a plan can be made for whatever is left of an intention that is under way.

use base::Id;
use planner::{Comparison, Expr, Formula, Job, Method, Network, Operator, Subtask, TaskId, Term};
use program::{GoalId, Node, Op, Order, Query, Selection, StepId, Verb};

use super::Translator;
use super::schema::{Operand, Schema};
use super::terms::{combine, expr};
use crate::planning::playbook::{Feature, Mark, Move, NOTHING, Note, Point};
use crate::planning::request::Tag;

/// Steps are run together into one method up to this many, which keeps a long sequence's methods from growing as its square.
const MOST_SUBTASKS: usize = 12;

/// What sets one method apart, beside its schema.
#[derive(Default)]
struct Way {
    note: Note,
    is_committed: bool,
    order: Option<Vec<(usize, usize)>>,
}

impl From<Mark> for Way {
    fn from(mark: Mark) -> Self {
        Self { note: Note { mark: Some(mark), ..Note::default() }, ..Self::default() }
    }
}

impl Translator<'_> {
    pub(super) fn translate_methods(&mut self, root: GoalId) {
        self.task(Point::Goal(root));
        if self.key.is_for_repair {
            [Move::Resume, Move::Desist].into_iter().for_each(|own| _ = self.action(own));
        }
        let mut next = 0;
        while let Some(&point) = self.glossary.points.get(next) {
            let task = TaskId::new(next);
            match point {
                Point::Goal(goal) => self.of_goal(task, goal),
                Point::Before(step) => self.before(task, step),
                Point::Amid(step) => self.amid(task, step),
                Point::After(step) => self.way(task, step, |own, schema| own.go_on(own.after(step), schema)),
                Point::Once(verb, count) => self.once(task, verb, count),
            }
            next += 1;
        }
    }

    /// The first parameters that `make` declares are the task's.
    fn method(&mut self, task: TaskId, make: impl Fn(&mut Self, &mut Schema) -> Way) {
        let (schema, Way { note, is_committed, order }) = self.schema(make);
        let (arity, variables, precondition) = (schema.arity(), schema.variables(), Formula::all(schema.parts));
        let network = Network { arity, variables, precondition, subtasks: schema.subtasks, order };
        let (name, args) =
            (format!("{:?}", note.mark), (0..self.domain.tasks[task].parameters.len()).map(Term::Var).collect());
        self.domain.methods.push(Method { name, task, args, network, keys: schema.keys, is_committed });
        self.glossary.notes.push(note);
    }

    /// A method for a task that is about `step`.
    fn way(&mut self, task: TaskId, step: StepId, make: impl Fn(&mut Self, &mut Schema) -> Way) {
        let turn = self.turn(step).filter(|_| self.glossary.points[task.index()] == Point::Before(step));
        self.method(task, |own, schema| {
            own.declare_slots(step, schema);
            let way = make(own, schema);
            Way { note: Note { turn, ..way.note }, ..way }
        });
    }

    fn of_goal(&mut self, task: TaskId, goal: GoalId) {
        let (program, count) = (self.program, self.domain.tasks[task].parameters.len());
        // One that is of no model in use may be under way still.
        for &id in &program.goals[goal].methods {
            for step in self.survey(id) {
                [Point::Before(step), Point::After(step)].into_iter().for_each(|point| _ = self.task(point));
            }
        }
        for id in crate::machine::methods(program, &self.key.models, goal) {
            self.method(task, |own, schema| {
                (0..count).for_each(|var| schema.declare(var, None, None));
                let exports = own.choose(&program.methods[id].condition, schema);
                own.heed_bans(Tag::Method(id), &(0..count).map(Term::Var).collect::<Vec<_>>(), schema);
                own.go_on(Some(Point::Before(program.methods[id].body)), schema);
                Way { note: Note { mark: Some(Mark::Method(goal, id)), exports, turn: None }, ..Way::default() }
            });
        }
    }

    /// Requires a condition whose names the steps can use. Each stands for the nearest that will do.
    fn choose(&mut self, query: &Query, schema: &mut Schema) -> Vec<(program::Var, planner::Var)> {
        self.require(query, schema);
        let (exports, you) = (query.exports(), schema.you(self.program.ontology.core.actor));
        query.visit(&mut |node| {
            if let Node::Query(&Query::Each { var, nearest_first: true, .. }) = node
                && exports.contains(&var)
            {
                let key = self.distance(you.clone(), schema.named(var), schema);
                schema.keys.push(key);
            }
        });
        let own =
            |name| if let Operand::Term(Term::Var(var), _) = schema.named(name) { Some((name, var)) } else { None };
        exports.into_iter().filter_map(own).collect()
    }

    /// One for when the condition holds, and one for when it does not.
    fn either_way(&mut self, task: TaskId, step: StepId, query: &Query, next: [Option<Point>; 2], is_marked: bool) {
        for (holds, next) in [true, false].into_iter().zip(next) {
            self.way(task, step, |own, schema| {
                let exports = if holds && is_marked {
                    own.choose(query, schema)
                } else {
                    let formula = own.formula(query, schema);
                    schema.parts.push(if holds { formula } else { formula.negated() });
                    Vec::new()
                };
                own.go_on(next, schema);
                Way {
                    note: Note { mark: is_marked.then_some(Mark::Branch(step, holds)), exports, turn: None },
                    ..Way::default()
                }
            });
        }
    }

    fn before(&mut self, task: TaskId, step: StepId) {
        let (after, before) = (self.after(step), |step: &StepId| Some(Point::Before(*step)));
        match &self.program.steps[step].op {
            Op::Choose { condition, then, otherwise } => {
                self.either_way(task, step, condition, [before(then), otherwise.as_ref().map_or(after, before)], true);
            }
            Op::Until { condition, body } => {
                self.either_way(task, step, &condition.query, [after, before(body)], false)
            }
            Op::Maintain { condition, body, .. } => self.way(task, step, |own, schema| {
                let formula = own.formula(&condition.query, schema);
                schema.parts.push(formula);
                own.go_on(before(body), schema)
            }),
            Op::Try { body, handler } => {
                for (is_tried, next) in [(true, before(body)), (false, handler.as_ref().map_or(after, before))] {
                    self.way(task, step, |own, schema| {
                        own.go_on(next, schema);
                        Mark::Branch(step, is_tried).into()
                    });
                }
            }
            Op::Times { count, .. } => self.way(task, step, |own, schema| {
                let count = own.term(count, schema);
                schema.rounds_left.push((step, count));
                own.go_on(Some(Point::Amid(step)), schema)
            }),
            Op::ForEach { things, order, body } => self.each(task, step, (things, order, *body)),
            op @ (Op::Together(branches) | Op::AnyOrder(branches)) => self.way(task, step, |own, schema| {
                branches.iter().for_each(|&branch| own.defer(Point::Before(branch), branch, schema));
                own.defer(Point::After(step), step, schema);
                let order = (0..branches.len()).map(|branch| (branch, branches.len())).collect();
                Way { order: matches!(op, Op::AnyOrder(_)).then_some(order), ..Way::default() }
            }),
            Op::Achieve(quest) => self.achieve(task, step, quest),
            Op::Fail(_) => {}
            _ => self.way(task, step, |own, schema| own.go_on(Some(Point::Before(step)), schema)),
        }
    }

    fn amid(&mut self, task: TaskId, step: StepId) {
        let after = self.after(step);
        match &self.program.steps[step].op {
            &Op::Times { body, .. } => {
                for (comparison, next) in [(Comparison::Less, after), (Comparison::AtLeast, Some(Point::Before(body)))]
                {
                    self.way(task, step, |own, schema| {
                        let left = schema
                            .rounds_left
                            .iter()
                            .find(|own| own.0 == step)
                            .map_or(Term::Value(NOTHING), |own| own.1);
                        let left = expr(Operand::Term(left, None));
                        schema.parts.push(Formula::Compare(left.clone(), comparison, Expr::Number(0.5)));
                        let fewer = schema.term(Operand::Number(combine(left, Operator::Subtract, Expr::Number(1.0))));
                        schema.rounds_left.push((step, fewer));
                        own.go_on(next, schema)
                    });
                }
            }
            op => self.way(task, step, |own, schema| {
                match op {
                    &Op::Pursue { output: Some(var), .. } => {
                        schema.declare(var, None, None);
                        let given = own.atom(Feature::Given, vec![Term::Var(schema.arity() - 1)]);
                        schema.parts.push(given);
                    }
                    Op::Achieve(quest)
                        if let [aim] = &quest.aims[..]
                            && !aim.query.exports().is_empty() =>
                    {
                        drop(own.choose(&aim.query, schema))
                    }
                    _ => {}
                }
                own.go_on(after, schema)
            }),
        }
    }

    fn each(&mut self, task: TaskId, step: StepId, (things, order, body): (&Selection, &Order, StepId)) {
        let count = self.program.goals[self.program.methods[self.homes[&step].0].goal].phrase.slots.len();
        let of_loop =
            |own: &Self| own.tagged(Tag::Loop(step), &(0..count).map(Term::Var).collect::<Vec<_>>())[..3].to_vec();
        let pick = |own: &mut Self, schema: &mut Schema| {
            let thing = own.select(things, schema);
            let visit = [of_loop(own), vec![schema.term(thing.clone())]].concat();
            let visited = own.atom(Feature::Visited, visit.clone());
            schema.parts.push(visited.negated());
            (thing, visit)
        };
        self.way(task, step, |own, schema| {
            let (thing, visit) = pick(own, schema);
            let key = match order {
                Order::Any => Expr::Number(0.0),
                Order::NearestFirst => own.distance(schema.you(own.program.ontology.core.actor), thing, schema),
                Order::Rising(key) => own.number(key, schema),
            };
            schema.keys.push(key);
            own.make(Move::Visit, visit, schema);
            Way { is_committed: true, ..own.go_on(Some(Point::Before(body)), schema) }
        });
        self.way(task, step, |own, schema| {
            let is_any_left = own.closed(schema, |own, schema| drop(pick(own, schema)));
            schema.parts.push(is_any_left.negated());
            own.make(Move::Unvisit, of_loop(own), schema);
            own.go_on(own.after(step), schema)
        });
    }

    fn achieve(&mut self, task: TaskId, step: StepId, quest: &program::Quest) {
        for (aim, (goal, given)) in quest.aims.iter().zip(self.aims(step)) {
            self.way(task, step, |own, schema| {
                own.require(&aim.applies, schema);
                for (var, term) in &aim.baselines {
                    let now = own.term(term, schema);
                    schema.name(*var, Operand::Term(now, None));
                }
                let args = given.iter().map(|&var| schema.term(schema.named(var))).collect();
                schema.subtasks.push(Subtask { job: Job::Achieve(goal), args });
                own.defer(Point::Amid(step), step, schema);
                Mark::Aim(step).into()
            });
        }
        let none_applies = Query::Any(quest.aims.iter().map(|aim| aim.applies.clone()).collect()).negated();
        if quest.aims.iter().all(|aim| aim.applies != Query::TRUE) {
            self.way(task, step, |own, schema| {
                own.require(&none_applies, schema);
                own.go_on(own.after(step), schema);
                Mark::Aim(step).into()
            });
        }
    }

    fn once(&mut self, task: TaskId, verb: Verb, count: usize) {
        let declare = |schema: &mut Schema| (0..count).map(|_| Term::Var(schema.variable(None))).collect::<Vec<_>>();
        self.method(task, |own, schema| {
            let (args, [from, to]) = (declare(schema), [(); 2].map(|()| Term::Var(schema.variable(None))));
            let finished = [vec![from, to], own.tagged(Tag::Deed(verb), &args)].concat();
            let parts = [own.atom(Feature::Reached, vec![from]), own.atom(Feature::Finished, finished)];
            let unmoved = matches!(verb, Verb::Walk(_)).then(|| own.atom(Feature::Unmoved, Vec::new()));
            schema.parts.extend(parts.into_iter().chain(unmoved));
            own.make(Move::Pass, vec![to], schema);
            Mark::Finished(verb).into()
        });
        self.method(task, |own, schema| {
            let args = declare(schema);
            // What is done after this may undo the finished work.
            if matches!(verb, Verb::Action(action) if !own.program.actions[action].effects.is_empty()) {
                own.make(Move::Desist, Vec::new(), schema);
            }
            own.call(verb, args, schema);
            Way::default()
        });
    }

    /// Adds the steps from `next` on as subtasks, up to one that has to look at the state.
    fn go_on(&mut self, mut next: Option<Point>, schema: &mut Schema) -> Way {
        while let Some(point @ (Point::Before(step) | Point::Amid(step) | Point::After(step))) = next {
            let can_go_on = point == Point::Before(step) && schema.subtasks.len() < MOST_SUBTASKS;
            next = can_go_on.then(|| self.take(step, schema)).flatten().unwrap_or_else(|| {
                self.defer(point, step, schema);
                None
            });
        }
        Way::default()
    }

    /// What comes next, if the step can be part of this method.
    fn take(&mut self, step: StepId, schema: &mut Schema) -> Option<Option<Point>> {
        use program::Term as Own;
        let is_first = schema.subtasks.is_empty();
        // A term is worked out in the state before the first subtask.
        let mut values = |own: &mut Self, terms: &[Own]| {
            let is_plain = terms.iter().all(|term| matches!(term, Own::Var(_) | Own::Const(_) | Own::You));
            (is_plain || is_first).then(|| own.terms(terms, schema))
        };
        let (verb, args) = match &self.program.steps[step].op {
            Op::Sequence(steps) if let Some(&first) = steps.first() => return Some(Some(Point::Before(first))),
            &Op::Timed { body, .. } | &Op::Show { body, .. } => return Some(Some(Point::Before(body))),
            Op::Start(..) | Op::GiveUp(_) | Op::Meanwhile(_) => return Some(None),
            Op::Sequence(_) | Op::Wait(_) | Op::Feel(_) | Op::Prompt(_) => return Some(self.after(step)),
            Op::Let(var, term) => {
                let value = values(self, std::slice::from_ref(term))?[0];
                schema.name(*var, Operand::Term(value, None));
                return Some(self.after(step));
            }
            Op::GiveBack(term) => {
                let value = values(self, std::slice::from_ref(term))?;
                self.make(Move::Give, value, schema);
                return Some(None);
            }
            Op::Note { .. } | Op::WaitUntil(_) => {
                self.make(Move::Suppose(step), self.carried(step, schema), schema);
                return Some(self.after(step));
            }
            Op::Pursue { goal, args, output: Some(_) } => {
                let args = values(self, args)?;
                self.call(Verb::Goal(*goal), args, schema);
                return Some(Some(Point::Amid(step)));
            }
            Op::Pursue { goal, args, .. } => (Verb::Goal(*goal), values(self, args)?),
            Op::Act { action, args, .. } => (Verb::Action(*action), values(self, args)?),
            Op::Walk(walk) => (
                Verb::Walk(walk.manner),
                values(self, &walk.load.iter().chain([&walk.to]).cloned().collect::<Vec<_>>())?,
            ),
            _ => return None,
        };
        if self.key.is_for_repair {
            let job = Job::Task(self.task(Point::Once(verb, args.len())));
            schema.subtasks.push(Subtask { job, args });
        } else {
            self.call(verb, args, schema);
        }
        Some(self.after(step))
    }

    fn defer(&mut self, point: Point, step: StepId, schema: &mut Schema) {
        let subtask = Subtask { job: Job::Task(self.task(point)), args: self.carried(step, schema) };
        schema.subtasks.push(subtask);
    }

    fn call(&mut self, verb: Verb, args: Vec<Term>, schema: &mut Schema) {
        match verb {
            Verb::Goal(goal) => schema.subtasks.push(Subtask { job: Job::Task(self.task(Point::Goal(goal))), args }),
            _ => self.make(Move::Deed(verb, args.len()), args, schema),
        }
    }

    /// The parameters that `args` leaves out are bound when the action's turn comes.
    fn make(&mut self, own: Move, mut args: Vec<Term>, schema: &mut Schema) {
        let id = self.action(own);
        let action = &self.domain.actions[id];
        args.extend(action.variables[args.len()..action.arity].iter().map(|&of| Term::Var(schema.variable(of))));
        schema.subtasks.push(Subtask { job: Job::Action(id), args });
    }
}
