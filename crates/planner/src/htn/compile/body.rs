//! Lays one network out as steps, and decides where each variable is bound and each condition is checked.

use super::query::{Retry, Writer, relation};
use super::terms::{Renaming, free, free_in, parts, variable};
use super::{Compilation, Sources, Style};
use crate::htn::code::{Body, Call, Does, Step, Terms, Then, Vars};
use crate::htn::facts::Relation;
use crate::htn::inference::{atom, is_partly_ordered};
use crate::{
    ActionId, Change, Comparison, Expr, Formula, Goal, Job, Method, MethodId, Network, Subtask, TaskId, Term, TypeId,
    Value, Var,
};

/// How many subtasks ahead a need may be checked.
const HORIZON: usize = 12;

/// Something that a subtask needs, and that can be checked from an earlier one on.
struct Need {
    literal: Formula,
    from: usize,
    place: usize,
}

pub struct Draft<'a> {
    compilation: &'a mut Compilation,
    sources: Sources<'a>,
    style: Style,
    writer: Writer<'a>,
    body: Body,
    task: Option<TaskId>,
    /// To be checked in the next step.
    due: Vec<Formula>,
    /// The same in every state, and to be checked once their variables are bound.
    deferred: Vec<Formula>,
    needs: Vec<Need>,
    /// Those that a task before them might undo, with its place.
    fragile: Vec<(usize, Formula)>,

    /// For each parameter, how many subtasks there are up to the last that has it.
    last_use: Vec<usize>,
    /// The step being written: its first operation, and what is live before it.
    start: (usize, Vars),
    retry: Retry,
}

impl<'a> Draft<'a> {
    pub fn new(compilation: &'a mut Compilation, sources: Sources<'a>) -> Self {
        Self {
            style: compilation.style,
            compilation,
            sources,
            writer: Writer::new(sources.domain, sources.inference),
            body: Body::default(),
            task: None,
            due: Vec::new(),
            deferred: Vec::new(),
            needs: Vec::new(),
            fragile: Vec::new(),

            last_use: Vec::new(),
            start: (1, Vars::new()),
            retry: Writer::FAILED.into(),
        }
    }

    /// With its arguments in its first slots.
    pub fn action(mut self, action: ActionId) -> Body {
        let args: Vec<Term> =
            (0..self.sources.domain.actions[action].arity).map(|_| Term::Var(self.writer.slot(None))).collect();
        (0..args.len()).for_each(|var| self.writer.set_bound(var));
        self.subtask(0, &Subtask { job: Job::Action(action), args }, &[]);
        self.finish()
    }

    pub fn root(mut self, network: &Network, goal: &Goal) -> Body {
        self.declare(network, &[]);
        self.subtasks(network, None);
        let terms: Vec<Term> = goal.variables.iter().map(|&of| Term::Var(self.writer.slot(of))).collect();
        let formula = Renaming(&terms).formula(&goal.formula);
        self.join(Vec::new(), &[]);
        self.require(&formula, &[], &[]);
        self.close(0, &[], Then::Return);
        self.finish()
    }

    pub fn method(mut self, id: MethodId, unbound: u64) -> Body {
        let method = &self.sources.domain.methods[id];
        let is_output = |place: usize| place < 64 && unbound >> place & 1 == 1;
        let outputs: Terms = method.args.iter().enumerate().filter(|own| is_output(own.0)).map(|own| *own.1).collect();
        self.declare(&method.network, &outputs);
        (self.body.method, self.body.outputs, self.task) = (Some(id), outputs, Some(method.task));
        let types = &self.sources.domain.tasks[method.task].parameters;
        method.args.iter().zip(types).for_each(|(&term, &of)| self.restrict(term, of));
        for (place, &term) in method.args.iter().enumerate().filter(|own| !is_output(own.0)) {
            let var = self.receive(term, types[place]);
            self.body.inputs.push(var);
        }
        self.start.1 = self.body.inputs.clone();
        self.subtasks(&method.network, Some(method));
        let outputs: Vars = self.body.outputs.iter().filter_map(variable).collect();
        self.join(Vec::new(), &outputs);
        self.close(0, &[], Then::Return);
        if let [.., Step { then: Then::Call(call), .. }, Step { entry: None, .. }] = &mut self.body.steps[..] {
            call.is_tail = call.outputs.is_empty() && self.body.outputs.is_empty();
        }
        self.finish()
    }

    fn finish(mut self) -> Body {
        self.compilation.code.indexes.append(&mut self.writer.indexes);
        Body { size: self.writer.slots.len(), ops: self.writer.finish(), ..self.body }
    }

    fn declare(&mut self, network: &Network, outputs: &[Term]) {
        network.variables.iter().for_each(|&of| _ = self.writer.slot(of));
        (self.body.arity, self.last_use) = (network.arity, vec![0; network.arity]);
        let uses = network.subtasks.iter().map(|own| &own.args[..]).chain([outputs]);
        for (place, terms) in uses.enumerate() {
            terms.iter().filter_map(variable).for_each(|var| self.last_use[var] = place + 1);
        }
        (0..network.arity).for_each(|var| self.writer.slots[var].is_witness = self.last_use[var] == 0);
    }

    /// The term has to be of the type.
    fn restrict(&mut self, term: Term, of: Option<TypeId>) {
        let (Some(of), census) = (of, &self.sources.inference.census) else { return };
        match term {
            Term::Var(var) if self.writer.slots[var].types.iter().any(|&own| census.covers(of, own)) => {}
            Term::Var(var) if !self.writer.is_bound(var) => self.writer.slots[var].types.push(of),
            _ => self.due.push(Formula::Is(term, of)),
        }
    }

    /// The slot for a value that comes from another body, is of the type, and has to be that of the term.
    fn receive(&mut self, term: Term, of: Option<TypeId>) -> Var {
        let var = variable(&term).filter(|&var| !self.writer.is_bound(var)).unwrap_or_else(|| {
            let spare = self.writer.slot(None);
            self.due.push(Formula::Equal(Term::Var(spare), term));
            spare
        });
        let is_sure = |own: TypeId| of.is_some_and(|of| self.sources.inference.census.covers(own, of));
        let unsure = self.writer.slots[var].types.iter().filter(|&&own| !is_sure(own));
        self.due.extend(unsure.map(|&own| Formula::Is(Term::Var(var), own)));
        self.writer.set_bound(var);
        var
    }

    fn subtasks(&mut self, network: &Network, method: Option<&Method>) {
        let order = network.order.as_ref().filter(|_| self.style != Style::Ordered && is_partly_ordered(network));
        let chooser = method.filter(|own| own.is_committed || !own.keys.is_empty());
        let inference = self.sources.inference;
        for part in parts(&network.precondition) {
            let can_wait = self.style == Style::Ordered
                && chooser.is_none()
                && !inference.is_choosy
                && matches!(part, Formula::Not(_) | Formula::Equal(..))
                && inference.is_rigid(part)
                && free(part).iter().all(|&var| self.last_use[var] > 0);
            if can_wait { &mut self.deferred } else { &mut self.due }.push(part.clone());
        }
        let unused: Vars = (0..network.arity).filter(|&var| self.last_use[var] == 0).collect();
        self.due.extend(
            unused
                .iter()
                .map(|&var| Term::Var(var))
                .filter_map(|term| (!self.writer.is_known(&term)).then_some(Formula::Equal(term, term))),
        );
        if let Some(method) = chooser {
            self.choose(method);
        }
        self.foresee(network);
        if let Some(order) = order {
            return self.weave(network, order);
        }
        if self.style != Style::Ordered {
            let early = self.early(0, &[], false);
            self.join(early, &[]);
            self.close(0, &[], Then::Proceed);
        }
        for (place, subtask) in network.subtasks.iter().enumerate() {
            self.subtask(place, subtask, &network.subtasks[place + 1..]);
        }
    }

    /// Lists the ways in which the precondition holds, and takes them in order.
    fn choose(&mut self, method: &Method) {
        let (cursor, keys, before) = (self.writer.slot(None), method.keys.len(), self.writer.bound.len());
        self.writer.slot(None);
        self.writer.emit(Does::List { cursor });
        let listed = self.writer.label();
        self.retry = listed.into();
        self.join(Vec::new(), &method.keys.iter().flat_map(free_in).collect::<Vars>());
        let mut vars: Box<[Var]> = self.writer.bound[before..].into();
        vars.sort_unstable();
        method.keys.iter().for_each(|key| self.writer.compute(key));
        self.writer.emit(Does::Enlist { cursor, keys, vars: vars.clone() });
        self.writer.attempt(Does::Fail, self.retry.any);
        self.writer.place(listed);
        self.writer.emit(Does::Pick { cursor, keys, vars });
        self.retry = if method.is_committed { Writer::FAILED } else { listed }.into();
    }

    /// Finds how early each need of each subtask can be checked: not before a subtask that may bring it about.
    fn foresee(&mut self, network: &Network) {
        let (inference, subtasks, style) = (self.sources.inference, &network.subtasks, self.style);
        for (place, subtask) in subtasks.iter().enumerate().filter(|_| style != Style::Plain) {
            let is_open = |term: &Term| !self.writer.is_known(term);
            let follows_task =
                || subtasks[..place].iter().rev().take(HORIZON).any(|own| !matches!(own.job, Job::Action(_)));
            if !subtask.args.iter().any(is_open) && (self.task.is_none() || !follows_task()) {
                continue;
            }
            for literal in inference.needs(subtask) {
                if let Formula::Is(term, of) = literal {
                    let is_ours = |var: Var| !inference.is_choosy || self.writer.narrowest(var).is_some();
                    if variable(&term).is_some_and(|var| !self.writer.is_bound(var) && is_ours(var)) {
                        self.restrict(term, Some(of));
                    }
                } else if self.style == Style::Ordered || inference.is_rigid(&literal) {
                    let nearest = place.saturating_sub(HORIZON);
                    let brings = |&own: &usize| inference.may_bring(&subtasks[own], &literal, &network.variables);
                    let from = (nearest..place).rfind(brings).map_or(nearest, |own| own + 1);
                    let undoes = |&own: &usize| {
                        inference.may_bring(&subtasks[own], &literal.clone().negated(), &network.variables)
                    };
                    let threats = (from..place).filter(|&own| matches!(subtasks[own].job, Job::Task(_))).filter(undoes);
                    self.fragile.extend(threats.map(|threat| (threat, literal.clone())));
                    let is_known = from == 0 && self.due.contains(&literal);
                    self.needs.extend((!is_known).then_some(Need { literal, from, place }));
                }
            }
        }
    }

    /// The needs that are worth checking before a subtask: those that bind its arguments, and those that bind nothing.
    fn early(&mut self, place: usize, args: &[Var], is_action: bool) -> Vec<Formula> {
        let mut sure: Vars = self.due.iter().flat_map(free).collect();
        let (writer, mut early) = (&self.writer, Vec::new());
        let may_bind = is_action || !self.sources.inference.is_choosy;
        sure.extend(args.iter().copied().filter(|_| is_action));
        for binds in [may_bind, false] {
            let reach = self.needs.partition_point(|need| need.place <= place + HORIZON);
            let taken = self.needs.extract_if(..reach, |need| {
                let open: Vars = free(&need.literal).into_iter().filter(|&var| !writer.is_bound(var)).collect();
                let is_source = binds && writer.yield_of(&need.literal).is_some();
                let is_useful = open.iter().all(|var| sure.contains(var) || (is_source && args.contains(var)));
                let is_taken = need.from <= place && is_useful;
                if is_taken && (need.place > place || !(is_action || open.is_empty())) {
                    sure.extend(open);
                    early.push(need.literal.clone());
                }
                is_taken
            });
            taken.for_each(drop);
        }
        early
    }

    /// Checks what is due, with these.
    fn join(&mut self, mut all: Vec<Formula>, wanted: &[Var]) {
        all.splice(..0, self.due.drain(..));
        loop {
            let mut distinct: Vec<&Formula> = Vec::new();
            for (place, part) in all.iter().enumerate() {
                distinct.extend((place > 64 || !distinct.contains(&part)).then_some(part));
            }
            self.retry = self.writer.join(&distinct, wanted, self.retry);
            let writer = &self.writer;
            let is_ready = |part: &mut Formula| {
                writer.yield_of(part).is_some() || free(part).iter().all(|&var| writer.is_bound(var))
            };
            all = self.deferred.extract_if(.., is_ready).collect();
            if all.is_empty() {
                return;
            }
        }
    }

    /// Checks an action's precondition, or the goal. Plain code keeps as near as it can to the written order.
    fn require(&mut self, formula: &Formula, args: &[Term], early: &[Formula]) {
        let wanted: Vars = args.iter().filter_map(variable).collect();
        if self.style != Style::Plain {
            return self.join(parts(formula).into_iter().chain(early).cloned().collect(), &wanted);
        }
        self.note(None, args);
        self.join(Vec::new(), &[]);
        let mut left: Vec<_> = formula.conjuncts().iter().enumerate().collect();
        left.reverse();
        while !left.is_empty() {
            let writer = &self.writer;
            let can_bind = |&var: &Var| writer.is_bound(var) || writer.narrowest(var).is_some();
            let is_ready = |own: &(_, &Formula)| writer.yield_of(own.1).is_some() || free(own.1).iter().all(can_bind);
            let (conjunct, part) = left.remove(left.iter().rposition(is_ready).unwrap_or(0));
            self.note(Some(conjunct), args);
            self.join(parts(part).into_iter().cloned().collect(), &[]);
        }
        self.note(None, args);
        self.join(Vec::new(), &wanted);
    }

    fn note(&mut self, conjunct: Option<usize>, args: &[Term]) {
        let args = self.known(args);
        self.writer.emit(Does::Note { rank: self.writer.ops.len(), conjunct, args });
    }

    fn known(&self, args: &[Term]) -> Terms {
        args.iter().map(|term| if self.writer.is_known(term) { *term } else { Term::Value(Value::UNBOUND) }).collect()
    }

    fn subtask(&mut self, place: usize, subtask: &Subtask, later: &[Subtask]) {
        let (domain, vars) = (self.sources.domain, subtask.args.iter().filter_map(variable).collect::<Vars>());

        let early = self.early(place, &vars, matches!(subtask.job, Job::Action(_)));
        let then = match subtask.job {
            Job::Action(id) => {
                let action = &domain.actions[id];
                subtask.args.iter().zip(&action.variables).for_each(|(&term, &of)| self.restrict(term, of));
                let own = action.variables[action.arity..].iter().map(|&of| Term::Var(self.writer.slot(of)));
                let terms: Vec<Term> = subtask.args.iter().copied().chain(own).collect();
                let renaming = Renaming(&terms);
                self.require(&renaming.formula(&action.precondition), &subtask.args, &early);
                if !matches!(action.cost, Expr::Number(0.0..)) {
                    let is_sound =
                        Formula::Compare(renaming.expr(&action.cost), Comparison::AtLeast, Expr::Number(0.0));
                    self.join(vec![is_sound], &[]);
                }
                self.writer.effects(action, renaming, self.retry.any);
                Then::Acted(id)
            }
            Job::Task(task) => return self.call(place, task, &subtask.args, early, later),
            Job::Achieve(goal) => {
                self.join(early, &vars);
                Then::Achieve(goal)
            }
        };
        self.close(place + 1, &subtask.args, then);
    }

    fn call(&mut self, place: usize, task: TaskId, args: &[Term], early: Vec<Formula>, later: &[Subtask]) {
        let (inference, types) = (self.sources.inference, &self.sources.domain.tasks[task].parameters);
        args.iter().zip(types).for_each(|(&term, &of)| self.restrict(term, of));
        self.join(early, &[]);
        // A loop has to be a tail call for its cycles to be seen.
        let is_loop = later.is_empty() && self.task.is_some_and(|own| inference.leads_to(task, own));
        let is_left = |place: usize, var: Var| {
            let own = &self.writer.slots[var].types;
            let fits = |of| own.iter().all(|&own| inference.census.covers(own, of));
            place < 64 && (own.is_empty() || (!is_loop && !inference.is_choosy && types[place].is_some_and(fits)))
        };
        let given =
            args.iter().enumerate().filter_map(|(place, term)| variable(term).filter(|&var| !is_left(place, var)));
        self.join(Vec::new(), &given.collect::<Vars>());
        let mode = |writer: &Writer| {
            (task, (0..args.len()).filter(|&place| !writer.is_known(&args[place])).map(|place| 1 << place).sum())
        };
        if !self.compilation.has_room_for(mode(&self.writer)) {
            let typed = args.iter().filter_map(variable).filter(|&var| self.writer.narrowest(var).is_some());
            self.join(Vec::new(), &typed.collect::<Vars>());
        }
        let (wards, sequels) = (self.wards(place), self.sequels(later));
        let (bodies, known) = (self.compilation.bodies(self.sources, mode(&self.writer)), self.known(args));
        let (inputs, outputs): (Vec<usize>, Vec<usize>) = (0..args.len()).partition(|&own| known[own] == args[own]);
        let outputs: Vars = outputs.into_iter().map(|own| self.receive(args[own], types[own])).collect();
        let kept = self.live(place + 1).into_iter().filter(|var| !outputs.contains(var)).collect();
        let (inputs, is_recursive) =
            (inputs.into_iter().map(|own| args[own]).collect(), inference.leads_to(task, task));
        self.close(
            place + 1,
            &known,
            Then::Call(Call { task, bodies, inputs, outputs, kept, wards, sequels, is_tail: false, is_recursive }),
        );
    }

    /// Checks the later needs that a task might undo, and returns their atoms.
    fn wards(&mut self, place: usize) -> Box<[(Relation, Terms)]> {
        let mut fragile: Vec<Formula> = self.fragile.extract_if(.., |own| own.0 == place).map(|own| own.1).collect();
        fragile.retain(|literal| free(literal).iter().all(|&var| self.writer.is_bound(var)));
        let wards =
            fragile.iter().filter_map(atom).map(|(predicate, terms, _)| (relation(predicate), terms.into())).collect();
        self.join(fragile, &[]);
        wards
    }

    fn sequels(&self, later: &[Subtask]) -> Box<[(Relation, Terms, bool)]> {
        let mut all = Vec::new();
        for Subtask { job, args } in later.iter().take(HORIZON) {
            let Job::Action(action) = *job else { continue };
            let effects = self.sources.domain.actions[action].effects.iter();
            for effect in effects.filter(|own| own.each.is_empty() && own.condition == Formula::TRUE) {
                let (Change::Add(predicate, terms) | Change::Delete(predicate, terms)) = &effect.change else {
                    continue;
                };
                let (terms, adds) = (Renaming(args).terms(terms), matches!(effect.change, Change::Add(..)));
                if terms.iter().all(|term| self.writer.is_known(term)) {
                    all.push((relation(*predicate), terms.into(), adds));
                }
            }
        }
        all.into()
    }

    /// Binds every variable first. Then each subtask is a step that waits its turn, and one that releases others.
    fn weave(&mut self, network: &Network, order: &[(usize, usize)]) {
        let count = network.subtasks.len();
        let needs = self.needs.drain(..).map(|need| need.literal).collect();
        self.join(needs, &(0..network.arity).collect::<Vars>());
        // The end is one more subtask, which follows all the rest.
        let (mut followers, mut awaited) = (vec![Vec::new(); count], vec![0; count + 1]);
        for (first, second) in order.iter().copied().chain((0..count).map(|own| (own, count))) {
            followers[first].push(second);
            awaited[second] += 1;
        }
        let counters: Vec<Var> = awaited.iter().map(|_| self.writer.slot(None)).collect();
        for (&counter, &awaited) in counters.iter().zip(&awaited) {
            self.writer.emit(Does::Set(counter, Term::Value(Value(awaited.max(1)))));
        }
        let release =
            |places: &[usize]| Then::Release(places.iter().map(|&own| (counters[own], 2 * own as u32 + 1)).collect());
        self.last_use.iter_mut().filter(|own| **own > 0).for_each(|own| *own = usize::MAX);
        self.close(0, &[], release(&(0..count).filter(|&own| awaited[own] == 0).collect::<Vec<_>>()));
        for (place, subtask) in network.subtasks.iter().enumerate() {
            self.subtask(place, subtask, &[]);
            self.close(place + 1, &[], release(&followers[place]));
        }
    }

    /// The bound variables that matter once so many subtasks are done.
    fn live(&mut self, done: usize) -> Vars {
        let checked: Vars = self.due.iter().chain(&self.deferred).flat_map(free).collect();
        self.writer
            .bound
            .retain(|var| self.last_use.get(*var).is_some_and(|&last| last > done) || checked.contains(var));
        Vars::from_slice(&self.writer.bound)
    }

    /// Ends a step, after which so many subtasks are done.
    fn close(&mut self, done: usize, args: &[Term], then: Then) {
        let retry = std::mem::replace(&mut self.retry, Writer::FAILED.into()).telling;
        let retry = (retry != Writer::FAILED).then(|| self.writer.address(retry));
        let entry = (self.writer.ops.len() > self.start.0).then_some(self.start.0 as u32);
        if entry.is_some() {
            self.writer.emit(Does::Stop(true));
        }
        let next = (self.writer.ops.len(), self.live(done));
        let (live, place) = (std::mem::replace(&mut self.start, next).1, done.saturating_sub(1) as u32);
        self.body.steps.push(Step { entry, retry, live, place, args: args.into(), then });
    }
}
