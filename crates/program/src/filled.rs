//! Reads a fact or a case from a snapshot, so that none is ever without a value for a slot.

use base::renaming::fills;
use serde::Deserialize;

use crate::{Args, Case, ConceptId, Fact, RelationId};

const FAULT: &str = "it is damaged";

#[derive(Deserialize)]
pub(crate) struct Filled<I> {
    #[serde(alias = "relation", alias = "concept")]
    id: I,
    args: Args,
}

impl TryFrom<Filled<RelationId>> for Fact {
    type Error = &'static str;

    fn try_from(Filled { id, args }: Filled<RelationId>) -> Result<Self, Self::Error> {
        fills(RelationId::TABLE, id.0, args.len()).then_some(Self { relation: id, args }).ok_or(FAULT)
    }
}

impl TryFrom<Filled<ConceptId>> for Case {
    type Error = &'static str;

    fn try_from(Filled { id, args }: Filled<ConceptId>) -> Result<Self, Self::Error> {
        fills(ConceptId::TABLE, id.0, args.len()).then_some(Self { concept: id, args }).ok_or(FAULT)
    }
}
