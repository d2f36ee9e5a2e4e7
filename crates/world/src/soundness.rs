//! Whether a truth that has been read from a snapshot is as the rest of this crate takes for granted.

use base::{Id, is_moderate};
use program::{KindId, Ontology, Verb};

use crate::truth::{Particulars, StoredTruth, Whereabouts};
use crate::{Input, Setting, Truth, World};

impl StoredTruth<'_> {
    /// Says so if an edit has given a thing a kind that it cannot have as it is. The first `plan_count` are the plan's.
    pub fn misfit(&self, ontology: &Ontology, plan_count: usize) -> Option<String> {
        let (Particulars { whereabouts, names, .. }, core) = (&*self.particulars, &ontology.core);
        let misfit = |(thing, own): (base::Thing, &Whereabouts)| {
            let kind: KindId = *self.facts().kinds().get(thing.index())?;
            let (is, is_planned) = (|other| ontology.is_a(kind, other), thing.index() < plan_count);
            let change = match own {
                Whereabouts::Body(_) if !is(core.actor) => "would no longer be an Actor",
                Whereabouts::HeldBy(_) if !is(core.item) => "is being held, and would no longer be an Item",
                Whereabouts::Body(_) => return None,
                _ if !is_planned && is(core.actor) => "would become an Actor",
                _ if !is_planned && (is(core.place) || is(core.gate)) => "would become a part of the plan",
                _ => return None,
            };
            Some(format!("{}, of the kind {}, {change}", names.get(thing)?, ontology.kinds.get(kind)?.name))
        };
        whereabouts.iter().find_map(misfit)
    }
}

impl Truth {
    pub fn is_sound(&self, Setting { program, ground, .. }: Setting) -> bool {
        let Particulars { whereabouts, actors, bodies, underway, grips, entrances, departures, .. } = &self.particulars;
        let Particulars { safe_at, held, sounds, activities, supplied, spreads, .. } = &self.particulars;
        let is_body = |body: u32| (body as usize) < bodies.len();
        let is_actor = |thing| self.body_of(thing).is_some();
        let is_placed = |(thing, own): (base::Thing, &Whereabouts)| match *own {
            Whereabouts::Nowhere => thing.index() >= ground.thing_count(),
            Whereabouts::At(at) => is_moderate(at.to_array()),
            Whereabouts::Body(body) => actors.get(body as usize) == Some(&thing),
            Whereabouts::HeldBy(body) => is_body(body),
        };
        let is_embodied = |(body, &actor)| {
            self.body_of(actor) == Some(body)
                && program.ontology.is_a(self.facts.row(actor).0, program.ontology.core.actor)
        };
        [whereabouts.len(), self.particulars.names.len()] == [self.facts.count(); 2]
            && self.facts.count() >= ground.thing_count()
            && [bodies.len(), safe_at.len()] == [actors.len(); 2]
            && self.now().0 < u32::MAX / 2
            && whereabouts.iter().all(is_placed)
            && actors.iter().enumerate().all(is_embodied)
            && bodies.iter().all(nav::Body::is_sound)
            && underway
                .iter()
                .all(|(ticket, own)| is_actor(ticket.actor) && program.is_whole(Verb::Action(own.action), &own.args))
            && grips.iter().all(|own| is_body(own.pusher) && is_body(own.load) && own.pusher != own.load)
            && entrances.iter().map(|own| own.1).chain(supplied.keys().map(|own| own.0)).all(is_body)
            && departures
                .iter()
                .all(|own| is_body(own.body) && ground.gate(own.exit).is_some() && own.finish.is_moderate())
            && held.iter().map(|own| &own.0).chain(sounds.keys()).chain(activities.keys()).copied().all(is_actor)
            && self.particulars.stands.all.values().all(|own| own.is_sound() && is_actor(own.actor))
            && spreads.iter().all(|(&room, own)| ground.area(room).is_some() && own.is_sound())
            && self.particulars.crews.tickets().all(|own| is_actor(own.actor))
    }
}

impl Input {
    pub fn is_sound(&self, World { setting, truth }: World) -> bool {
        let is_actor = |&thing| truth.body_of(thing).is_some();
        match self {
            Self::Move { to, .. } => is_moderate(to.to_array()),
            Self::Perceive { actor, .. } | Self::Cast(actor, _) | Self::Play(actor, _) => is_actor(actor),
            Self::Pursue(actor, call) => is_actor(actor) && setting.program.is_whole(Verb::Goal(call.goal), &call.args),
            Self::Carry { thing, z, .. } => is_actor(thing) && is_moderate([*z]),
            Self::Spread(room, spread) => {
                setting.ground.area(*room).is_some() && spread.iter().all(|own| own.is_sound())
            }
            _ => true,
        }
    }
}
