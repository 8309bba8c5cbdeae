//! Keeping the world's sides in step with Godot's groups.
//!
//! Calls into the engine are the cost. So positions are read only in a round that needs them, and
//! anything more is asked only of those who are near a fighter.

use std::rc::Rc;

use godot::prelude::*;
use indexmap::map::Entry::Vacant;
use tandem_core::action::{Presence, Side, World};
use tandem_core::{TargetId, Vec3};

use super::member::{Entry, Member};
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
        self.read_positions(&group, |world, read| world.move_targets_in_turn(side, read));
        let tree = with_members.then(scene_tree).flatten();
        if let Some(tree) = tree.filter(|tree| self.needs_listing(&group, tree)) {
            self.list(side, &group, &tree);
        }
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
        move_some: impl FnOnce(&mut World, &mut dyn FnMut(usize, TargetId) -> Vec3),
    ) -> bool {
        let (members, mut are_all_there) = (group.members.borrow(), true);
        move_some(&mut self.world.borrow_mut(), &mut |place, id| {
            let in_place = members.get_index(place).filter(|&(&there, _)| there == id);
            let entry = in_place.map(|(_, entry)| entry).or_else(|| members.get(&id));
            let position = entry.and_then(Entry::position);
            are_all_there &= position.is_some();
            position.unwrap_or(Vec3::NAN)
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
            self.write_members(side, group);
        }
        (listing.number, listing.time) = (listing.number + 1, self.world.borrow().time());
        listing.nodes = Some(nodes);
        let members = group.members.borrow();
        let turns = (listing.number as usize * EXAMINED_IN_TURN..).take(EXAMINED_IN_TURN);
        unread.extend(
            turns.filter_map(|turn| Some(members[turn.checked_rem(members.len())?].member.clone())),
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
        let bodies = Vec::from_iter(nodes.iter_shared().filter_map(|it| it.object_id_unchecked()));
        let (mut known, mut is_complete) = (group.members.take(), true);
        let mut members = group.members.borrow_mut();
        members.reserve(bodies.len());
        for body in bodies {
            self.directory.for_each_target(body, |id| {
                // A body may be in both of two groups.
                if let Vacant(place) = members.entry(target_id(id)) {
                    let kept = known.swap_remove(place.key());
                    let entry = (kept.filter(|it| it.is_current(&self.directory)))
                        .or_else(|| self.new_entry(id).inspect(|it| new.push(it.member.clone())));
                    is_complete &= entry.map(|entry| place.insert(entry)).is_some();
                }
            });
        }
        is_complete
    }

    fn write_members(&self, side: Side, group: &Group) {
        let (members, mut world) = (group.members.borrow(), self.world.borrow_mut());
        for (&id, entry) in members.iter() {
            if world.target(side, id).is_none() {
                world.set_target(side, entry.member.outline());
            }
        }
        world.keep_targets(side, members.keys().copied());
    }

    /// A target that a save or an order names may not have been listed yet.
    fn member(&self, group: &Group, id: TargetId) -> Option<Rc<Member>> {
        let mut members = group.members.borrow_mut();
        let known = members.get(&id).and_then(|it| it.current_member(&self.directory));
        known.cloned().or_else(|| {
            let entry = self.new_entry(NodeRef::<Node>::from_target(id).id()?)?;
            group.listing.borrow_mut().is_complete = false;
            Some(members.entry(id).insert_entry(entry).get().member.clone())
        })
    }

    fn new_entry(&self, id: InstanceId) -> Option<Entry> {
        let member = Member::of(id, &self.directory)?;
        self.contains(member.body()?).then(|| Entry::of(member, &self.directory))?
    }

    /// At most once a listing.
    fn examine(&self, group: &Group, member: &Member) {
        let listing = Some(group.listing.borrow().number);
        if member.examined_in.replace(listing) != listing {
            member.examine(&self.directory);
            member.warn_if_it_cannot_be_hit(group, &self.directory);
            // A viewport can change its world with no change to the tree.
            if member.body().is_some_and(|body| !self.contains(body)) {
                group.members.borrow_mut().retain(|_, other| !std::ptr::eq(&*other.member, member));
            }
        }
    }
}
