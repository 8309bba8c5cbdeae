//! Keeping the world's sides in step with Godot's groups.
//!
//! Calls into the engine are the cost. So positions are read only in a round that needs them, and
//! anything more is asked only of those who are near a fighter.

use std::rc::Rc;

use godot::prelude::*;
use tandem_core::action::{Presence, Side, World};
use tandem_core::{TargetId, Vec3};

use super::member::Member;
use super::state::{Group, Space};
use crate::engine::{NodeRef, scene_tree, target_id};
use crate::tuning;

/// So many are examined again at each listing, so that one who has grown is noticed from afar too.
const EXAMINED_IN_TURN: usize = 2;

impl Space {
    pub(super) fn read_side(&self, side: Side) -> Option<()> {
        let (group, tree) = (self.group(side)?, scene_tree()?);
        let read_all = || self.read_positions(&group, |world, read| world.move_targets(side, read));
        if self.needs_listing(&group, &tree) || !read_all() {
            self.list(side, &group, &tree);
            read_all();
        }
        Some(())
    }

    pub(super) fn read_part(&self, side: Side, with_members: bool) -> Option<()> {
        let group = self.group(side)?;
        let tree = with_members.then(scene_tree).flatten();
        if let Some(tree) = tree.filter(|tree| self.needs_listing(&group, tree)) {
            self.list(side, &group, &tree);
        }
        self.read_positions(&group, |world, read| world.move_targets_in_turn(side, read));
        Some(())
    }

    pub(super) fn read_area(&self, side: Side, area: (Vec3, f64)) -> Option<()> {
        let group = self.group(side)?;
        self.read_positions(&group, |world, read| world.move_targets_near(side, area, read));
        Some(())
    }

    pub(super) fn read_target(&self, side: Side, id: TargetId, must_look: bool) {
        let state = self.group(side).and_then(|group| {
            let member = self.member(&group, id)?;
            let body = member.body()?;
            group.names().any(|name| body.is_in_group(name)).then(|| {
                self.examine(&group, &member);
                member.read(&self.directory, must_look)
            })
        });
        let mut world = self.world.borrow_mut();
        match (state, world.target_mut(side, id)) {
            (Some(state), _) => world.set_target(side, state),
            (None, Some(known)) => known.presence = Presence::Gone,
            (None, None) => {}
        }
    }

    /// Godot does not signal changes to a group, and a swap leaves its size as it was.
    fn needs_listing(&self, group: &Group, tree: &Gd<SceneTree>) -> bool {
        let listing = group.listing.borrow();
        let size: usize = group.names().map(|it| tree.get_node_count_in_group(it) as usize).sum();
        listing.nodes.as_ref().is_none_or(|nodes| nodes.len() != size)
            || listing.hurtbox_revision != self.directory.revision()
            || self.world.borrow().time() - listing.time >= tuning().companion.combat.scan_interval
    }

    /// Has the world move some targets. False if one of them has left the tree.
    fn read_positions(
        &self,
        group: &Group,
        move_some: impl FnOnce(&mut World, &mut dyn FnMut(TargetId) -> Vec3),
    ) -> bool {
        let (members, mut are_all_there) = (group.members.borrow(), true);
        move_some(&mut self.world.borrow_mut(), &mut |id| {
            let member = members.get(&id).filter(|member| member.body().is_some());
            are_all_there &= member.is_some();
            member.map_or(Vec3::NAN, |member| member.position())
        });
        group.listing.borrow_mut().is_complete &= are_all_there;
        are_all_there
    }

    fn list(&self, side: Side, group: &Group, tree: &Gd<SceneTree>) {
        self.directory.foreign.notice_changed_settings();
        let mut nodes = tree.get_nodes_in_group(&group.name);
        if let Some(name) = &group.second_name {
            nodes.extend_array(&tree.get_nodes_in_group(name));
        }
        let nodes = nodes.upcast_any_array();
        let mut listing = group.listing.borrow_mut();
        let revision = self.directory.revision();
        let before = std::mem::replace(&mut listing.hurtbox_revision, revision);
        let mut unread = Vec::new();
        if before != revision || !listing.is_complete || listing.nodes.as_ref() != Some(&nodes) {
            listing.is_complete = self.match_members(group, &nodes, &mut unread);
            self.write_members(side, group, self.directory.was_edited_since(before));
        }
        (listing.number, listing.time) = (listing.number + 1, self.world.borrow().time());
        listing.nodes = Some(nodes);
        let members = group.members.borrow();
        let turns = (listing.number as usize * EXAMINED_IN_TURN..).take(EXAMINED_IN_TURN);
        unread.extend(
            turns.filter_map(|turn| Some(members[turn.checked_rem(members.len())?].clone())),
        );
        drop((members, listing));
        for member in unread {
            self.examine(group, &member);
            let (fresh, mut world) = (member.outline(), self.world.borrow_mut());
            if let Some(mut known) = world.target(side, fresh.shape.id).copied() {
                (known.shape, known.tests_cones) = (fresh.shape, fresh.tests_cones);
                world.set_target(side, known);
            }
        }
    }

    /// Makes the members those of `nodes`, in their order. False if a node had to be left out.
    fn match_members(&self, group: &Group, nodes: &AnyArray, new: &mut Vec<Rc<Member>>) -> bool {
        let (known, mut is_complete) = (group.members.take(), true);
        let mut members = group.members.borrow_mut();
        members.reserve(nodes.len());
        for body in nodes.iter_shared().filter_map(|node| node.object_id_unchecked()) {
            self.directory.for_each_target(body, |id| {
                let kept = known.get(&target_id(id)).filter(|it| it.is_current(&self.directory));
                let member = kept
                    .cloned()
                    .or_else(|| self.new_member(id).inspect(|it| new.push(it.clone())));
                is_complete &= member.is_some();
                members.extend(member.map(|member| (target_id(id), member)));
            });
        }
        is_complete
    }

    fn write_members(&self, side: Side, group: &Group, has_resized: bool) {
        let (members, mut world) = (group.members.borrow(), self.world.borrow_mut());
        for (&id, member) in members.iter() {
            match (world.target_mut(side, id), has_resized.then(|| member.hurtbox_size()).flatten())
            {
                (None, _) => world.set_target(side, member.outline()),
                (Some(known), Some(size)) => (known.shape.radius, known.shape.height) = size,
                (Some(_), None) => {}
            }
        }
        world.keep_targets(side, members.keys().copied());
    }

    /// A target that a save or an order names may not have been listed yet.
    fn member(&self, group: &Group, id: TargetId) -> Option<Rc<Member>> {
        let known = group.members.borrow().get(&id).cloned();
        known.filter(|member| member.is_current(&self.directory)).or_else(|| {
            let member = self.new_member(NodeRef::<Node>::from_target(id).id()?)?;
            group.listing.borrow_mut().is_complete = false;
            group.members.borrow_mut().insert(id, member.clone());
            Some(member)
        })
    }

    fn new_member(&self, id: InstanceId) -> Option<Rc<Member>> {
        let member = Member::of(id, &self.directory)?;
        self.contains(member.body()?).then(|| Rc::new(member))
    }

    /// At most once a listing.
    fn examine(&self, group: &Group, member: &Member) {
        let listing = Some(group.listing.borrow().number);
        if member.examined_in.replace(listing) != listing {
            member.examine(&self.directory);
            member.warn_if_it_cannot_be_hit(group, &self.directory);
            // A viewport can change its world with no change to the tree.
            if member.body().is_some_and(|body| !self.contains(body)) {
                group.members.borrow_mut().retain(|_, other| !std::ptr::eq(&**other, member));
            }
        }
    }
}
