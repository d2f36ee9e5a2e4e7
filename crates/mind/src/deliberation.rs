//! One tick's thinking: which models are in use, whether to react, and then the reaction or the plan, and the walk.

use base::Tick;
use program::{
    Call, Choice, Claims, Command, Experience, Fact, Happening, Locals, Manner, Program, ReactionId, Reads, Reason,
    Response, Sense, Source, Teller, Value,
};
use smallvec::SmallVec;

use crate::beliefs::Beliefs;
use crate::errands::Rank;
use crate::machine::{GOING_ROUND, Machine, Tally, beliefs};
use crate::memory::Episode;
use crate::mind::{Intentions, PutOff};
use crate::reactions::{Triggered, perceived};
use crate::stack::{Cause, Frame, Occasion, Progress, Stack};
use crate::walk::Walk;
use crate::{Context, LONGEST_WAIT_TICKS, LOOK_TICKS, Mind, Stance, charting};

/// Reactions and finished errands that a mind deals with in one tick. The rest wait for the next.
const MOST_PASSES: usize = 16;
/// A reaction that sets itself off more often than this in one tick would do so for ever.
const MOST_REPEATS: usize = 2;
/// The idle goal is taken up no more often than this, so that one which ends at once costs little.
const IDLE_S: f32 = 1.0;
/// From the end of an order until the actor goes back to its duty. An order that was waiting begins in between.
const BREATHER_S: f32 = 1.0;

impl Mind {
    /// If not, a [`think`](Self::think) would do nothing.
    #[inline]
    pub fn has_to_think(&self, now: Tick, has_looked: bool) -> bool {
        let map = &self.memory.map;
        let is_left_be =
            |walk: &Walk| now < walk.cruising_until && walk.revision == map.revision && map.obstacles().is_empty();
        self.due() <= now
            || !self.memory.news.is_empty()
            || (has_looked && (self.errands.turns.is_some() || !self.errands.walk.as_ref().is_none_or(is_left_be)))
    }

    /// Puts off its thinking if it has news to think over, and nothing that must be done in this very tick. It may have
    /// looked round, and seen so far. Returns whether it is now waiting.
    #[inline]
    pub fn put_off(&mut self, now: Tick, sight_m: Option<f32>) -> bool {
        let can_wait = if self.wake <= now { self.intentions.idle_from.is_none() } else { self.errands.has_news };
        if can_wait && self.put_off.is_none() {
            self.put_off = Some(PutOff { until: now.plus(LONGEST_WAIT_TICKS), sight_m: None });
        }
        if let Some(own) = self.put_off.as_mut().filter(|_| sight_m.is_some()) {
            // It thinks before its next look, and so misses nothing that it has seen.
            *own = PutOff { until: own.until.min(now.plus(LOOK_TICKS - 1)), sight_m };
        }
        self.put_off.is_some()
    }

    /// The last tick to which its thinking has been put off.
    #[inline]
    pub fn deadline(&self) -> Option<Tick> {
        self.put_off.map(|own| own.until)
    }

    pub fn think(&mut self, context: &Context, stance: Stance, commands: &mut Vec<Command>) {
        self.report_beliefs(commands);
        let earlier_look = self.put_off.take().and_then(|own| own.sight_m).filter(|_| !stance.has_looked);
        let stance = earlier_look.map_or(stance, |sight_m| Stance { has_looked: true, sight_m, ..stance });
        let (mut tally, first, mut has_decided) = (Tally::default(), commands.len(), false);
        for _ in 0..MOST_PASSES {
            let is_awake = std::mem::take(&mut self.errands.has_news) || self.wake <= context.now;
            if is_awake {
                self.review_profile(context, stance, commands);
            } else if self.errands.walk.is_none() {
                break;
            }
            let Self { me, random, profile, memory, intentions, errands, wake, .. } = self;
            let (me, rank, tally) = (*me, Rank::Plan, &mut tally);
            let mut machine = Machine {
                context,
                me,
                stance,
                profile,
                memory,
                random,
                errands,
                commands,
                rank,
                wake: Tick::NEVER,
                agenda: None,
                tally,
            };
            if is_awake {
                intentions.deliberate(&mut machine);
                *wake = machine.wake;
            }
            let was_at_gate = machine.go_on_walking(is_awake);
            if let Some((call, step)) = machine.tally.started.take() {
                intentions.start(call, Occasion::Step(step), context.now);
            }
            self.errands.has_news |= self.intentions.told.is_some();
            if is_awake
                || was_at_gate
                || self.errands.has_news
                || self.errands.walk.as_ref().is_some_and(|walk| !walk.at_gate.is_empty())
            {
                has_decided = true;
                self.watch(context);
            }
            if !self.errands.has_news {
                break;
            }
        }
        has_decided |= self.settle_turns(context, stance);
        if has_decided {
            self.take_stock(context, first, commands);
            // Before any action that counts on it.
            let reservation = context.staples.has_shared.then(|| self.reservation(context, stance)).flatten();
            reservation.into_iter().for_each(|own| commands.insert(first, own));
        }
        self.show_stands(context.now, commands);
    }

    #[inline]
    pub fn report_beliefs(&mut self, commands: &mut Vec<Command>) {
        if !self.memory.news.is_empty() {
            let news = std::mem::take(&mut self.memory.news).into_iter();
            commands.extend(news.map(|premise| Command::Report(Happening::Believes(Box::new(premise)))));
        }
    }

    fn review_profile(&mut self, context: &Context, stance: Stance, commands: &mut Vec<Command>) {
        let beliefs = self.beliefs(context, stance);
        let models = self.profile.choose_models(&beliefs);
        // Those that it starts with are no news.
        let is_new = |model: &&_| self.intentions.idle_from.is_some() && !self.profile.models.contains(model);
        for &model in models.iter().filter(is_new) {
            let premises = beliefs.premises(self.profile.justify(&beliefs, model));
            commands.push(Command::Report(Happening::Chose(Choice::Model(model), premises)));
        }
        self.profile.models = models;
    }

    /// Remembers the goals dropped in the commands from `first` on, and lets others see what it is now doing.
    pub(crate) fn take_stock(&mut self, context: &Context, first: usize, commands: &mut Vec<Command>) {
        for command in &commands[first..] {
            if let Command::Report(Happening::GoalDropped(Call { goal, args })) = command {
                self.memory.episodes.add(context, Episode::new(Experience::Dropped(*goal), args.clone(), context.now));
            }
        }
        if context.staples.has_activities {
            let mut doing: SmallVec<[Fact; 4]> = self.turn_activities(context).collect();
            for stack in self.stacks() {
                stack.any(&mut |frame| {
                    if let Frame::Step(_, Progress::Showing(fact)) = frame
                        && !doing.contains(fact)
                    {
                        doing.push(fact.clone());
                    }
                    false
                });
            }
            let is_own = |fact: &&Fact| {
                context.program.relations[fact.relation].sense == Some(Sense::Sight)
                    && fact.args[0] == Value::Thing(self.me)
            };
            let shown = || self.memory.noted().filter(is_own);
            commands
                .extend(shown().filter(|fact| !doing.contains(fact)).map(|fact| Command::Show(fact.clone(), false)));
            let begun = doing.iter().filter(|&fact| shown().all(|own| own != fact));
            commands.extend(begun.map(|fact| Command::Show(fact.clone(), true)));
            let reported = self.memory.news.len();
            let changed = self.memory.note_doings(context, self.me, Sense::Sight, Source::Own, &doing);
            self.memory.news.truncate(reported);
            self.notice(changed);
        }
        self.report_beliefs(commands);
    }

    pub(crate) fn stacks(&self) -> impl Iterator<Item = &Stack> {
        [&self.intentions.reaction, &self.intentions.planned]
            .into_iter()
            .chain(self.errands.walk.as_ref().map(|walk| &walk.at_gate))
    }

    /// Works out what could wake it. A snapshot does not hold that.
    pub fn watch(&mut self, context: &Context) {
        // It has yet to think at all.
        if self.wake == Tick(0) {
            self.watched = Reads::NOTHING;
            return;
        }
        let program = context.program;
        let of_profile = self.profile.reads(program, |relation| self.memory.may_have(context, relation));
        self.watched = self.stacks().fold(of_profile, |reads, stack| reads | stack.reads(context, self.me));
        self.watched |= self.errands.shelf.as_ref().map_or(Reads::NOTHING, |shelf| shelf.reads(context, self.me));
        if let Some(walk) = &self.errands.walk {
            let avoids = self.profile.models.iter().flat_map(|&model| &program.models[model].avoids);
            self.watched |= avoids.fold(charting::reads(context), |reads, avoid| reads | avoid.reads);
            self.profile.restraints().iter().for_each(|&id| self.watched |= program.restraints[id].reads);
            if walk.order.manner == Manner::Flee {
                self.watched |= Reads::kind(program.ontology.core.hazard);
            }
        }
    }
}

impl Machine<'_> {
    /// Returns whether the walk was at a gate.
    #[inline]
    fn go_on_walking(&mut self, is_awake: bool) -> bool {
        let Some(mut walk) = self.errands.walk.take() else { return false };
        let (was_at_gate, has_looked) = (!walk.at_gate.is_empty(), self.stance.has_looked);
        if is_awake || (has_looked && walk.is_hiding()) {
            walk.review(&beliefs!(self));
        }
        let is_due = has_looked || walk.due <= self.context.now || (is_awake && was_at_gate);
        match is_due.then(|| walk.advance(self)).flatten() {
            Some(outcome) => self.errands.end_walk(walk, outcome, self.commands),
            None => self.errands.walk = Some(walk),
        }
        was_at_gate
    }
}

impl Intentions {
    fn start(&mut self, call: Call, occasion: Occasion, at: Tick) {
        self.told = Some(Box::new((call, Cause { occasion, at, premises: Box::default() }, false)));
    }

    /// Runs the reaction if there is one, and otherwise the plan.
    fn deliberate(&mut self, machine: &mut Machine) {
        self.reconsider(machine);
        if let Some((call, cause, is_urgent)) = self.told.take().map(|told| *told) {
            if is_urgent {
                machine.errands.unwind(&mut self.reaction, 0, machine.commands);
            }
            if self.planned.root_goal() != Some(&call) {
                self.set_duty_aside(machine.context.program, &call, &cause);
                machine.commands.extend(self.planned.root_goal().map(|root| Command::Conclude(root.clone(), false)));
                machine.errands.unwind(&mut self.planned, 0, machine.commands);
                machine
                    .errands
                    .turns
                    .iter_mut()
                    .filter(|_| matches!(cause.occasion, Occasion::Told(_)))
                    .for_each(|own| own.make_way(machine.context.now, |_| true));
                self.planned.push_goal(call);
                machine
                    .errands
                    .shelf
                    .take_if(|shelf| shelf.goal.is_none() || !matches!(cause.occasion, Occasion::Idle));
                self.cause_of_plan = Some(cause);
            }
        }
        let running = self
            .reacting(machine)
            .filter(|_| !self.reaction.is_empty())
            .map(|id| machine.context.program.reactions[id].priority);
        for triggered in self.triggers.update(&beliefs!(machine), running, machine.random) {
            self.respond(machine, triggered);
        }
        machine.wake = machine.wake.min(self.triggers.wake(machine.context.now));
        if self.reaction.is_empty() || !machine.has_come(self.dawn) {
            let root = self.planned.root_goal().cloned();
            if let Some((outcome, root)) = machine.run(&mut self.planned).zip(root) {
                machine.commands.push(Command::Conclude(root.clone(), outcome.is_ok()));
                let cause = self
                    .cause_of_plan
                    .as_ref()
                    .filter(|own| outcome.is_err() && !matches!(own.occasion, Occasion::Idle));
                if let Some(shelf) = machine.errands.shelf.as_mut().filter(|shelf| shelf.goal.is_none()) {
                    shelf.goal = cause.map(|cause| (root.clone(), cause.clone()));
                }
                machine.errands.shelf.take_if(|shelf| shelf.goal.is_none());
                if let Some(duty) = self.duty.as_mut().filter(|_| machine.context.program.lets_resume(root.goal)) {
                    duty.2 = Some(machine.context.now.after(BREATHER_S));
                }
                self.last_failure = outcome.err().map(|reason| Box::new((root, machine.context.now, reason)));
            }
            self.find_something_to_do(machine);
            if self.is_on_a_long_walk(machine) {
                self.planned.frames.shrink_to_fit();
            }
        } else {
            machine.break_off(&mut self.planned);
            machine.rank = Rank::Reaction;
            let outcome = machine.run(&mut self.reaction);
            machine.errands.has_news |= outcome.is_some();
            if let Some((id, reason)) = self.reacting(machine).zip(outcome.and_then(Result::err)) {
                machine.report(Happening::ReactionFailed(id, reason));
            }
            let started = machine.tally.started.take().filter(|_| !self.is_answered(machine));
            if let Some(((call, _), cause)) = started.zip(self.cause_of_reaction.as_ref()) {
                self.told = Some(Box::new((call, cause.clone(), false)));
            }
            if self.reaction.is_empty() {
                (self.reaction, self.cause_of_reaction) = Default::default();
            }
        }
    }

    /// In a large cast. One who idles or strolls soon needs the whole depth of its stack again, and so keeps it.
    fn is_on_a_long_walk(&self, machine: &Machine) -> bool {
        !machine.context.is_detailed
            && machine.errands.walk.as_ref().is_some_and(|walk| walk.order.manner != program::Manner::Stroll)
            && self.cause_of_plan.as_ref().is_some_and(|cause| !matches!(cause.occasion, Occasion::Idle))
    }

    /// `call` is about to replace the plan. A script's order replaces it for good, since the script says what is next.
    fn set_duty_aside(&mut self, program: &Program, call: &Call, cause: &Cause) {
        let is_duty = |own: &Cause| matches!(own.occasion, Occasion::Reaction(_) | Occasion::Step(_));
        let in_hand = self.planned.root_goal().cloned().zip(self.cause_of_plan.clone().filter(is_duty));
        let duty = in_hand.or(self.duty.take().map(|own| (own.0, own.1)));
        let is_kept = match cause.occasion {
            Occasion::Idle => true,
            Occasion::Told(Teller::Trainer | Teller::Actor(_)) => program.goals[call.goal].ordered.is_some(),
            _ => false,
        };
        self.duty = duty.filter(|_| is_kept).map(|(call, cause)| Box::new((call, cause, None)));
    }

    /// Takes up again a goal that failed for want of a plan, if there is one now.
    fn reconsider(&mut self, machine: &mut Machine) {
        let Some(mut shelf) = machine.errands.shelf.take_if(|shelf| shelf.goal.is_some() && self.told.is_none()) else {
            return;
        };
        if shelf.has_hope(machine) {
            self.told = shelf.goal.map(|(call, cause)| Box::new((call, cause, false)));
        } else {
            machine.errands.shelf = Some(shelf);
        }
    }

    /// The reaction that began last.
    fn reacting(&self, machine: &Machine) -> Option<ReactionId> {
        self.cause_of_reaction.as_ref()?.reaction(machine.context.program)
    }

    /// Whether the plan is already a more particular role's answer to what set off the reaction. A nurse who has
    /// started her procedure on hearing the alarm does not then start to leave, as anyone else would.
    fn is_answered(&self, machine: &Machine) -> bool {
        let program = machine.context.program;
        let rank = |cause: &Cause| {
            machine
                .profile
                .models
                .iter()
                .position(|&own| cause.reaction(program).is_some_and(|id| program.reactions[id].model == own))
        };
        let causes =
            self.cause_of_plan.as_ref().filter(|_| !self.planned.is_empty()).zip(self.cause_of_reaction.as_ref());
        causes.is_some_and(|(plan, own)| {
            let is_shared = |premise: &program::Premise| plan.premises.iter().any(|other| other.claim == premise.claim);
            rank(plan).zip(rank(own)).is_some_and(|(first, second)| first < second)
                && !own.premises.is_empty()
                && own.premises.iter().all(is_shared)
        })
    }

    fn respond(&mut self, machine: &mut Machine, Triggered { reaction: id, locals }: Triggered) {
        let (program, now) = (machine.context.program, machine.context.now);
        let Some(mut locals) = locals else {
            return machine.remember(Episode::new(Experience::Missed(id), Default::default(), now));
        };
        let (reaction, beliefs, mut claims) = (&program.reactions[id], beliefs!(machine), Claims::new());
        let (percept, delay_s) = (
            perceived(&beliefs, &reaction.trigger.query, &mut locals),
            beliefs.own(program.ontology.core.reaction_time),
        );
        beliefs.eval().vouch(&reaction.trigger.query, &locals, &mut claims);
        match reaction.response {
            Response::Feel(appraisal) => {
                machine.chose(Choice::Reaction(id), claims);
                machine.commands.push(Command::Feel(appraisal));
            }
            Response::Steps(_) if machine.profile.is_played() => machine.commands.extend(percept.map(Command::Report)),
            Response::Steps(body) => {
                let begun = (id, locals.things());
                if machine.tally.reactions.iter().filter(|&own| *own == begun).count() == MOST_REPEATS {
                    return machine.report(Happening::ReactionFailed(id, Reason::text(GOING_ROUND)));
                }
                machine.tally.reactions.push(begun);
                machine.commands.extend(percept.map(Command::Report));
                // One who is reacting already is on the alert.
                if self.reaction.is_empty() {
                    self.dawn = now.after(delay_s.filter(|_| reaction.period_s.is_none()).unwrap_or_default());
                }
                machine.errands.unwind(&mut self.reaction, 0, machine.commands);
                let premises = machine.chose(Choice::Reaction(id), claims);
                self.cause_of_reaction = Some(Cause { occasion: Occasion::Reaction(id), at: now, premises });
                self.reaction.begin(body, locals);
            }
        }
    }

    /// The default goal at first, and after that its duty or the idle goal, if a method for it applies.
    fn find_something_to_do(&mut self, machine: &mut Machine) {
        let (Context { program, staples, now, .. }, idle_from) = (*machine.context, self.idle_from);
        self.idle_from.get_or_insert(now);
        if !self.planned.is_empty() || machine.tally.started.is_some() || machine.profile.is_played() {
            return;
        }
        if let Some(from) = self.duty.as_ref().and_then(|own| own.2) {
            self.told = self.duty.take_if(|_| machine.has_come(from)).map(|own| Box::new((own.0, own.1, false)));
            return;
        }
        let applies = |machine: &Machine, goal| {
            let holds =
                |method| beliefs!(machine).eval().holds(&program.methods[method].condition, &mut Locals::default());
            machine.methods(goal).any(holds).then(|| Call { goal, args: Default::default() })
        };
        if let Some(call) = idle_from.is_none().then(|| applies(machine, staples.default)).flatten() {
            self.start(call, Occasion::Default, now);
        } else if machine.methods(staples.idle).next().is_some() && machine.has_come(idle_from.unwrap_or(now)) {
            self.idle_from = Some(now.after(IDLE_S));
            machine.has_come(now.after(IDLE_S));
            applies(machine, staples.idle).into_iter().for_each(|call| self.start(call, Occasion::Idle, now));
        }
    }
}
