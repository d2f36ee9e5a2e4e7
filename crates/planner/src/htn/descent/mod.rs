//! Depth-first search in the order of preference, with its own stacks and an undo trail.

mod order;
mod reason;
mod threads;
mod tree;

pub use self::order::Order;
use self::reason::DeadEnd;
use self::threads::Threads;
use super::bytes;
use super::code::{Body, Call, Step, Then, Vars};
use super::errand::Errand;
use super::hash::{Memo, finish, mix, mix_all};
use super::machine::{Context, Machine, Paused, values};
use super::milestones::Outlook;
use super::search::End;
use super::wards::{Ward, Wards};
use crate::{Deed, Node, Value};

/// How far up the stack a call is looked for, beyond those that began in the same state.
const LOOKBACK: usize = 24;
/// How often a task that has been done once may come up again under itself, with nothing changed.
const PREFERRED_REPEATS: u32 = 32;

/// A step of a frame.
#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    frame: u32,
    step: u32,
}

impl Place {
    fn next(self) -> Self {
        Self { step: self.step + 1, ..self }
    }
}

/// A task that is being done, by each of its methods in turn. Frame 0 is the root's.
#[derive(Clone, Copy, Default)]
struct Frame {
    body: u32,
    slots: u32,
    node: u32,
    caller: Place,
    /// The nearest call above it that has more to do.
    back: Place,
    /// The furthest step to which the call that it last began has come back.
    reached: u32,
    has_applied: bool,
    /// How many methods have been tried.
    tried: u32,
    /// Which of the root's subtasks it is under.
    stage: u32,
    ward: Ward,
    /// Hashes: of the task, of the state in which it began, and of all that is to follow it.
    task: u64,
    state: u64,
    rest: u64,
}

#[derive(Clone, Copy)]
enum Alternative {
    Method,
    Way,
    /// The parked thread of this index goes first.
    Thread(u32),
}

/// With the lengths to which the stacks go back.
#[derive(Clone, Copy)]
struct Choice {
    alternative: Alternative,
    place: Place,
    frames: u32,
    slots: u32,
    trail: u32,
    log: u32,
    ways: u32,
    wards: u32,
    actions: u32,
    threads: threads::Mark,
}

/// What becomes a node of the tree.
#[derive(Clone, Copy)]
enum Entry {
    Method(u32),
    Subtask(Place),
    Deed { parent: u32, deed: u32 },
}

#[derive(Clone, Copy, Default)]
enum Next {
    #[default]
    Load,
    /// Another thread may go first.
    Reach(Place),
    Begin(Place),
    Run {
        place: Place,
        is_first: bool,
    },
    Achieve(Place),
    Backtrack,
    Write,
}

#[derive(Default)]
pub struct Descent {
    machine: Machine,
    next: Next,
    frames: Vec<Frame>,
    slots: Vec<Value>,
    choices: Vec<Choice>,
    log: Vec<Entry>,
    deeds: Vec<Deed>,
    actions: u32,
    threads: Threads,
    wards: Wards,
    seen: Memo<()>,
    errand: Option<Box<Errand>>,
    nodes: Vec<Node>,
    limits: Limits,
    dead_end: Option<DeadEnd>,
    /// It has given up a branch that may have held a plan.
    pub is_partial: bool,
    /// The last of the root's subtasks that it has come to.
    pub furthest: u32,

    is_out_of_memory: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Limits {
    /// How often a task may come up again under itself, with nothing changed.
    pub repeats: u32,
    pub keeps_preference: bool,
    /// It keeps the most telling dead end.
    pub explains: bool,
    pub order: Order,
}

impl Descent {
    pub fn new(limits: Limits) -> Self {
        Self { limits, is_partial: limits.order.outlook == Outlook::Likely, ..Self::default() }
    }

    pub fn run(&mut self, cx: &mut Context) -> Result<End, Paused> {
        loop {
            cx.meter.check()?;
            self.next = match self.next {
                Next::Load => self.load(cx)?,
                Next::Reach(place) => self.reach(place, cx),
                Next::Begin(place) => self.begin(place, cx),
                Next::Run { place, is_first } => self.resume(place, is_first, cx)?,
                Next::Achieve(place) => self.achieve(place, cx)?,
                Next::Backtrack => match self.choices.last() {
                    Some(&choice) => self.backtrack(choice, cx)?,
                    None if self.is_out_of_memory => return Ok(End::OutOfMemory),
                    None => return Ok(if self.is_partial { End::Cut } else { End::Exhausted }),
                },
                Next::Write => return self.write(cx).map(End::Found),
            };
            cx.meter.work += 2;
        }
    }

    fn load(&mut self, cx: &mut Context) -> Result<Next, Paused> {
        self.machine.seed = self.limits.order.seed;
        self.machine.load(cx)?;
        (self.frames, self.choices) = (Vec::with_capacity(64), Vec::with_capacity(32));
        (self.slots, self.log) = (Vec::with_capacity(256), Vec::with_capacity(128));
        self.frames.push(Frame { body: cx.program.root(), ..Frame::default() });
        self.slots.resize(cx.program.body(cx.program.root()).size, Value::UNBOUND);
        Ok(Next::Begin(Place::default()))
    }

    #[inline]
    fn look<'a>(&self, place: Place, cx: &Context<'a>) -> (&'a Body, &'a Step) {
        let body = cx.program.body(self.frames[place.frame as usize].body);
        (body, &body.steps[place.step as usize])
    }

    #[inline]
    fn slots_of(&self, frame: u32) -> &[Value] {
        &self.slots[self.frames[frame as usize].slots as usize..]
    }

    /// Of all that is to be done from a place on.
    #[inline]
    fn hash(&self, place: Place, live: &Vars) -> u64 {
        let (frame, slots) = (&self.frames[place.frame as usize], self.slots_of(place.frame));
        let at = mix(frame.rest, u64::from(frame.body) << 32 | u64::from(place.step));
        finish(mix_all(at, live.iter().map(|&var| slots[var])), 0)
    }

    /// Whether the search has been in this state with this to do before. It failed then, or it is going in a circle.
    #[inline]
    fn is_old(&mut self, thread: u64, cx: &mut Context) -> bool {
        cx.meter.work += 4;
        self.seen.insert(finish(thread.wrapping_add(self.threads.hash()), self.machine.facts.hash), ()).is_some()
    }

    #[inline]
    fn offer(&mut self, alternative: Alternative, place: Place, trail: u32) {
        let (frames, slots, log) = (self.frames.len() as u32, self.slots.len() as u32, self.log.len() as u32);
        let (ways, actions, threads) = (self.machine.ways.len() as u32, self.actions, self.threads.mark());
        let wards = self.wards.mark();
        self.choices.push(Choice { wards, alternative, place, frames, slots, trail, log, ways, actions, threads });
    }

    #[inline]
    fn reach(&mut self, place: Place, cx: &mut Context) -> Next {
        let (_, step) = self.look(place, cx);
        let may_yield = !self.threads.is_alone() && !matches!(step.then, Then::Release(_) | Then::Return);
        if (may_yield || step.retry.is_some()) && self.is_old(self.hash(place, &step.live), cx) {
            return Next::Backtrack;
        }
        if may_yield {
            self.offer(Alternative::Thread(0), place, self.machine.facts.mark());
        }
        self.begin(place, cx)
    }

    #[inline]
    fn begin(&mut self, place: Place, cx: &mut Context) -> Next {
        let (_, step) = self.look(place, cx);
        let Some(entry) = step.entry else { return self.pass(place, step, cx) };
        (self.machine.at, self.machine.start) = (entry, self.machine.facts.mark());
        Next::Run { place, is_first: true }
    }

    #[inline]
    fn resume(&mut self, place: Place, is_first: bool, cx: &mut Context) -> Result<Next, Paused> {
        let ((body, step), start) = (self.look(place, cx), self.frames[place.frame as usize].slots as usize);
        let has_found = self.machine.run(&body.ops, &mut self.slots[start..], cx)?;
        if self.limits.explains {
            self.blame_step(place, is_first && !has_found, cx);
        }
        if !has_found {
            return Ok(Next::Backtrack);
        }
        if step.retry.is_some() {
            self.offer(Alternative::Way, place, self.machine.start);
        }
        Ok(self.pass(place, step, cx))
    }

    /// Goes on from a step whose code has succeeded.
    #[inline]
    fn pass(&mut self, place: Place, step: &Step, cx: &mut Context) -> Next {
        self.frames[place.frame as usize].has_applied = true;
        if place.frame == 0
            && cx
                .milestones
                .is_some_and(|own| own.is_late(&mut self.machine.facts, place.step, self.limits.order.outlook))
        {
            return Next::Backtrack;
        }
        match &step.then {
            Then::Proceed => Next::Reach(place.next()),
            Then::Acted(_) if self.is_spoilt(place, step, cx) => Next::Backtrack,
            Then::Acted(_) => {
                self.log.push(Entry::Subtask(place));
                self.actions += 1;
                Next::Reach(place.next())
            }
            Then::Call(call) => self.call(place, call, cx),
            Then::Achieve(goal) => {
                let args = values(&step.args, self.slots_of(place.frame)).collect();
                self.errand = Some(Box::new(Errand::new(*goal, args)));
                Next::Achieve(place)
            }
            Then::Release(followers) => self.release(place, followers, cx),
            Then::Return if place.frame == 0 => Next::Write,
            Then::Return => self.leave(place, cx),
        }
    }

    #[inline]
    fn stage(&self, place: Place) -> u32 {
        if place.frame == 0 { place.step } else { self.frames[place.frame as usize].stage }
    }

    #[inline]
    fn is_spoilt(&self, place: Place, step: &Step, cx: &mut Context) -> bool {
        let (facts, start) = (&self.machine.facts, self.machine.start);
        step.entry.is_some()
            && (self.wards.is_broken(self.frames[place.frame as usize].ward, facts, start, cx.meter)
                || cx
                    .milestones
                    .is_some_and(|own| own.is_spoilt(facts, start, self.stage(place), self.limits.order.outlook)))
    }

    fn call(&mut self, place: Place, call: &Call, cx: &mut Context) -> Next {
        let caller = self.frames[place.frame as usize];
        let (back, rest) =
            if call.is_tail { (caller.back, caller.rest) } else { (place, self.hash(place, &call.kept)) };
        let (task, stage) = (call.hash(self.slots_of(place.frame)), self.stage(place));
        let (slots, node, state) = (self.slots.len() as u32, self.log.len() as u32, self.machine.facts.hash);

        let frame = Frame { slots, node, caller: place, back, stage, task, state, rest, ..Frame::default() };
        let given = &self.slots[caller.slots as usize..];
        if self.wards.is_doomed(caller.ward, call, given, &mut self.machine.facts, cx.meter)
            || self.is_old(finish(task, rest), cx)
            || (call.is_recursive && self.is_too_deep(&frame, cx))
        {
            return Next::Backtrack;
        }
        self.frames[place.frame as usize].reached = place.step;
        self.log.push(Entry::Method(self.frames.len() as u32));
        self.furthest = self.furthest.max(stage);
        let ward = self.wards.extend(caller.ward, call, &self.slots[caller.slots as usize..], cx.meter);
        self.frames.push(Frame { ward, ..frame });
        self.enter(self.frames.len() as u32 - 1, call, cx)
    }

    /// Left recursion never repeats itself, as there is more to do each time round.
    fn is_too_deep(&mut self, new: &Frame, cx: &mut Context) -> bool {
        let (mut above, mut repeats, mut allowed, mut depth) = (new.back.frame, 0, self.limits.repeats, 0);
        while above != 0 {
            let frame = &self.frames[above as usize];
            if (frame.task, frame.state) == (new.task, new.state) {
                let has_returned = self.frames[frame.back.frame as usize].reached > frame.back.step;
                if repeats == 0 && has_returned && self.limits.keeps_preference {
                    allowed += PREFERRED_REPEATS;
                }
                repeats += 1;
            } else if frame.state != new.state && depth >= LOOKBACK {
                break;
            }
            (above, depth) = (frame.back.frame, depth + 1);
        }
        cx.meter.work += depth as u64 / 2;
        self.is_partial |= repeats > allowed;
        repeats > allowed
    }

    /// Tries the method that the newest frame has come to.
    #[inline]
    fn enter(&mut self, id: u32, call: &Call, cx: &mut Context) -> Next {
        let (frame, place) = (self.frames[id as usize], Place { frame: id, step: 0 });
        if frame.tried as usize == call.bodies.len() {
            self.blame_task(id, cx);
            return Next::Backtrack;
        }
        if frame.tried as usize + 1 < call.bodies.len() || self.limits.explains {
            self.offer(Alternative::Method, place, self.machine.facts.mark());
        }
        let body = self.limits.order.body(&call.bodies, frame.tried, frame.task ^ frame.state);
        self.frames[id as usize].body = body;
        let (body, start) = (cx.program.body(body), frame.slots as usize);
        self.slots.resize(start + body.size, Value::UNBOUND);
        let (older, own) = self.slots.split_at_mut(start);
        let given = values(&call.inputs, &older[self.frames[frame.caller.frame as usize].slots as usize..]);
        body.inputs.iter().zip(given).for_each(|(&var, value)| own[var] = value);
        cx.meter.work += 3;
        Next::Begin(place)
    }

    fn leave(&mut self, place: Place, cx: &mut Context) -> Next {
        let (frame, (body, _)) = (self.frames[place.frame as usize], self.look(place, cx));
        let above = &mut self.frames[frame.back.frame as usize];
        above.reached = above.reached.max(frame.back.step + 1);
        let start = above.slots as usize;
        if let (false, Then::Call(call)) = (body.outputs.is_empty(), &self.look(frame.back, cx).1.then) {
            for (&var, term) in call.outputs.iter().zip(&body.outputs) {
                self.slots[start + var] = term.value(&self.slots[frame.slots as usize..]);
            }
        }
        Next::Reach(frame.back.next())
    }

    fn achieve(&mut self, place: Place, cx: &mut Context) -> Result<Next, Paused> {
        let Some(errand) = &mut self.errand else { return Ok(Next::Backtrack) };
        let outcome = errand.run(&mut self.machine, cx)?;
        self.errand = None;
        match outcome {
            Ok(deeds) => {
                let (parent, first) = (self.log.len() as u32, self.deeds.len() as u32);
                self.log.push(Entry::Subtask(place));
                self.actions += deeds.len() as u32;
                self.deeds.extend(deeds);
                self.log.extend((first..self.deeds.len() as u32).map(|deed| Entry::Deed { parent, deed }));
                Ok(Next::Reach(place.next()))
            }
            Err(failure) => {
                self.is_out_of_memory |= failure == crate::Failure::OutOfMemory;
                self.blame_errand(place, failure, cx);
                Ok(Next::Backtrack)
            }
        }
    }

    fn backtrack(&mut self, choice: Choice, cx: &mut Context) -> Result<Next, Paused> {
        self.machine.rewind(choice.trail, cx.meter)?;
        self.choices.pop();
        self.frames.truncate(choice.frames as usize);
        self.slots.truncate(choice.slots as usize);
        self.log.truncate(choice.log as usize);
        self.machine.ways.truncate(choice.ways as usize);
        self.wards.rewind(choice.wards);
        self.threads.rewind(choice.threads, &mut self.slots);
        let place = choice.place;
        self.actions = choice.actions;
        Ok(match choice.alternative {
            Alternative::Way => {
                (self.machine.at, self.machine.start) = (self.look(place, cx).1.retry.unwrap_or(0), choice.trail);
                Next::Run { place, is_first: false }
            }
            Alternative::Method => {
                self.frames[place.frame as usize].tried += 1;
                let Then::Call(call) = &self.look(self.frames[place.frame as usize].caller, cx).1.then else {
                    return Ok(Next::Backtrack);
                };
                self.enter(place.frame, call, cx)
            }
            Alternative::Thread(index) => self.switch(place, index, cx),
        })
    }

    pub fn bytes(&self) -> usize {
        let stacks = bytes(&self.frames) + bytes(&self.slots) + bytes(&self.choices) + bytes(&self.log);
        let plan = bytes(&self.deeds) + bytes(&self.nodes);
        stacks + plan + self.threads.bytes() + self.wards.bytes() + self.seen.bytes() + self.machine.bytes()
    }
}
