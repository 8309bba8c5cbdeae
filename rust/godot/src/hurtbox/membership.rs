//! Putting a hurtbox's body in its group, and taking it out again.

use godot::prelude::*;

use super::TandemHurtbox3D;
use crate::engine::NodeRef;
use crate::targets;

/// Metadata with the groups that hurtboxes put a body in, and the game did not. It is on the body
/// because `duplicate()` copies the groups too.
const ADDED: &str = "_tandem_groups";

pub struct Membership {
    pub body: NodeRef<Node3D>,
    group: StringName,
}

impl Membership {
    pub fn begin(
        hurtbox: NodeRef<TandemHurtbox3D>,
        mut body: Gd<Node3D>,
        group: StringName,
    ) -> Self {
        if !group.is_empty() && !body.is_in_group(&group) {
            body.add_to_group(&group);
            note_added(&mut body, &group, true);
        }
        targets::add_hurtbox(body.instance_id(), hurtbox);
        Self { body: NodeRef::to(&body), group }
    }

    pub fn end(self, hurtbox: NodeRef<TandemHurtbox3D>) -> Option<()> {
        let id = self.body.id()?;
        targets::remove_hurtbox(id, hurtbox);
        let shares_group = |other: NodeRef<TandemHurtbox3D>| {
            other.with(|other| Some(other.membership.as_ref()?.group == self.group))
                == Some(Some(true))
        };
        let mut body = self.body.get()?;
        let is_last = !targets::hurtboxes_of(id).into_iter().any(shares_group);
        if is_last && note_added(&mut body, &self.group, false) && body.is_in_group(&self.group) {
            body.remove_from_group(&self.group);
        }
        Some(())
    }
}

/// Returns what was noted before.
fn note_added(body: &mut Gd<Node3D>, group: &StringName, is_added: bool) -> bool {
    let noted = body.has_meta(ADDED).then(|| body.get_meta(ADDED).try_to().ok()).flatten();
    let (noted, group): (PackedStringArray, _) = (noted.unwrap_or_default(), GString::from(group));
    let others = noted.as_slice().iter().filter(|&other| *other != group).cloned();
    let groups: PackedStringArray = others.chain(is_added.then(|| group.clone())).collect();
    body.set_meta(ADDED, &if groups.is_empty() { Variant::nil() } else { groups.to_variant() });
    noted.contains(&group)
}
