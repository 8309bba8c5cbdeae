//! What one space holds.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::World3D;
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tandem_core::action::{Fighter, Handle, Side, World};
use tandem_core::{Affine3A, TargetId};

use super::directory::Directory;
use super::fighter::{FighterNodes, SceneSettings};
use super::member::Entry;
use super::shots::Shots;
use crate::engine::{Overlaps, Sweeper};

/// The editor cannot put this in a group's name.
const BETWEEN_NAMES: &str = "\n";

/// The fighters of one World3D, or a single node that is outside the tree.
#[derive(Default)]
pub struct Space {
    pub world: RefCell<World>,
    pub(super) world_3d: Option<Gd<World3D>>,
    pub(super) directory: Rc<Directory>,
    pub(super) fighters: RefCell<FxHashMap<Handle, Rc<FighterNodes>>>,
    /// By the number of their side.
    pub(super) groups: RefCell<Vec<Rc<Group>>>,
    pub(super) shots: Shots,
    pub(super) sweeper: RefCell<Option<Sweeper>>,
    pub(super) overlaps: RefCell<Option<Overlaps>>,
    /// The physics and process frames in which it last ran a job.
    pub(super) frames: Cell<(u64, u64)>,
    /// The version of its navigation map, and whether that has been asked in these frames.
    pub(super) map_version: Cell<(Option<u64>, bool)>,
    /// Where the floors that its agents stand on are, as far as that has been asked in this job.
    pub(super) floors: RefCell<FxHashMap<TargetId, Option<Affine3A>>>,
}

/// The members of a group, or of two together, that are in one space.
#[derive(Default)]
pub(super) struct Group {
    pub(super) name: StringName,
    pub(super) second_name: Option<StringName>,
    /// In the order of their side.
    pub(super) members: RefCell<IndexMap<TargetId, Entry, FxBuildHasher>>,
    pub(super) listing: RefCell<Listing>,
}

impl Group {
    pub(super) fn names(&self) -> impl Iterator<Item = &StringName> {
        std::iter::once(&self.name).chain(&self.second_name)
    }

    pub(super) fn saved_name(&self) -> String {
        Vec::from_iter(self.names().map(ToString::to_string)).join(BETWEEN_NAMES)
    }
}

/// The last time that a group's nodes were fetched.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) number: u64,
    pub(super) time: f64,
    pub(super) nodes: Option<AnyArray>,
    pub(super) hurtbox_revision: u64,
    /// False if a node was in another world, or a member has left since.
    pub(super) is_complete: bool,
}

impl Space {
    /// Looks at a fighter or changes it. `work` must not run game code.
    pub fn fighter<R>(&self, handle: Handle, work: impl FnOnce(&mut Fighter) -> R) -> Option<R> {
        self.world.borrow_mut().fighter_mut(handle).map(work)
    }

    pub fn nodes(&self, handle: Handle) -> Option<Rc<FighterNodes>> {
        self.fighters.borrow().get(&handle).cloned()
    }

    /// The side that stands for a group here.
    pub fn side_of(&self, name: &StringName) -> Side {
        self.side_of_both(name, None)
    }

    /// The side that a fighter attacks.
    pub fn target_side(&self, scene: &SceneSettings) -> Side {
        let extra = Some(&scene.extra_target_group).filter(|name| !name.is_empty());
        self.side_of_both(&scene.target_group, extra)
    }

    /// The side that [`Group::saved_name`] gave that name.
    pub(super) fn side_saved_as(&self, saved: &str) -> Side {
        match saved.split_once(BETWEEN_NAMES) {
            Some((name, second)) => self.side_of_both(&name.into(), Some(&second.into())),
            None => self.side_of(&saved.into()),
        }
    }

    fn side_of_both(&self, name: &StringName, second: Option<&StringName>) -> Side {
        let mut groups = self.groups.borrow_mut();
        let is_it = |group: &Rc<Group>| group.name == *name && group.second_name.as_ref() == second;
        let place = groups.iter().position(is_it).unwrap_or_else(|| {
            let (name, second_name) = (name.clone(), second.cloned());
            groups.push(Rc::new(Group { name, second_name, ..Group::default() }));
            groups.len() - 1
        });
        Side(place as u32)
    }

    pub(super) fn group(&self, Side(place): Side) -> Option<Rc<Group>> {
        self.groups.borrow().get(place as usize).cloned()
    }

    /// Whether a node that is in the tree is in this space.
    pub(super) fn contains(&self, node: &Gd<Node3D>) -> bool {
        self.world_3d.is_some() && node.get_world_3d() == self.world_3d
    }
}
