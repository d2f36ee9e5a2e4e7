//! The roles that an actor plays, and the model that it now plays each by.

use program::{KindId, Locals, ModelId, Program, Reads, RoleId};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::beliefs::Beliefs;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Profile {
    /// The most particular first. Its methods are tried before those of the next.
    roles: SmallVec<[RoleId; 4]>,
    /// Used for its role whatever its condition says.
    pinned: Option<ModelId>,
    pub(crate) models: SmallVec<[ModelId; 4]>,
}

impl Profile {
    /// An actor plays the role of `model`, then `role`, then those of its kind and that kind's ancestors.
    /// A role that is a kind brings those of its own ancestors.
    pub fn new(program: &Program, kind: KindId, role: Option<RoleId>, model: Option<ModelId>) -> Self {
        let mut roles: SmallVec<[RoleId; 4]> = SmallVec::new();
        let role_of = |kind| program.roles.find(|role| role.kind == Some(kind));
        for role in model.map(|model| program.models[model].role).into_iter().chain(role).chain(role_of(kind)) {
            let lineage = program.roles[role].kind.map_or(&[][..], |kind| &program.ontology.kinds[kind].lineage);
            for role in [role].into_iter().chain(lineage.iter().filter_map(|&kind| role_of(kind))) {
                // Kept where it comes last, so that a general role never precedes a particular one.
                roles.retain(|earlier| *earlier != role);
                roles.push(role);
            }
        }
        Self { roles, pinned: model, models: SmallVec::new() }
    }

    pub(crate) fn roles(&self) -> impl Iterator<Item = RoleId> {
        self.roles.iter().copied()
    }

    #[inline]
    pub(crate) fn known_kinds(&self, program: &Program) -> impl Iterator<Item = KindId> {
        self.roles.iter().flat_map(|&role| &program.roles[role].knows).copied()
    }

    pub(crate) fn choose_models(&self, beliefs: &Beliefs) -> SmallVec<[ModelId; 4]> {
        let program = beliefs.context.program;
        let applies =
            |&model: &ModelId| beliefs.eval().holds(&program.models[model].condition.query, &mut Locals::default());
        let choose = |&role: &RoleId| {
            let pinned = self.pinned.filter(|&model| program.models[model].role == role);
            pinned.or_else(|| program.roles[role].models.iter().copied().find(applies))
        };
        self.roles.iter().filter_map(choose).collect()
    }

    /// What could change the models in use, or set off one of their reactions.
    pub(crate) fn reads(&self, program: &Program) -> Reads {
        let conditions = self
            .roles
            .iter()
            .flat_map(|&role| &program.roles[role].models)
            .map(|&model| &program.models[model].condition);
        let reactions = self.models.iter().flat_map(|&model| &program.models[model].reactions);
        conditions
            .chain(reactions.map(|&id| &program.reactions[id].trigger))
            .fold(Reads::NOTHING, |reads, next| reads | next.reads)
    }
}
