//! A clip's moment of hitting and its stride. Each is worked out once, for all who share the clip.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use godot::prelude::*;
use tandem_core::clip_motion::{Stride, forward_of, sample_times, strike_fraction};
use tandem_core::{Affine3A, Bone, Vec3};

use super::sampling::Sampler;
use crate::engine::{in_game, to_core};

/// By the clip, and the bits of its section and of the skeleton's motion scale.
type Cache<T> = RefCell<HashMap<(InstanceId, [u64; 3]), Option<T>>>;

thread_local! {
    static HIT_FRACTIONS: Cache<f64> = RefCell::default();
    static STRIDES: Cache<Rc<Stride>> = RefCell::default();
}

impl Sampler {
    /// The fraction at which the blade passes in front. `None` if there is no hand that moves.
    pub fn hit_fraction(&self) -> Option<f64> {
        HIT_FRACTIONS.with(|cache| self.cached(cache, Self::find_hit_fraction))
    }

    /// In the skeleton's units. `None` if there is no foot that pushes along the ground.
    pub fn stride(&self) -> Option<Rc<Stride>> {
        STRIDES.with(|cache| self.cached(cache, Self::find_stride))
    }

    fn find_hit_fraction(&self) -> Option<f64> {
        let times = sample_times(self.section);
        let hands = self.find_bones([Bone::RightHand, Bone::LeftHand]);
        let at_rest =
            |hand| to_core(self.upright() * self.skeleton.get_bone_global_rest(hand).origin);
        let forward = match hands[..] {
            [right, left] => forward_of(at_rest(right), at_rest(left)),
            _ => Vec3::Z,
        };
        let hips = self.find_bone(Bone::Hips).map(|hips| self.positions(hips, &times));
        let hips = hips.unwrap_or_else(|| vec![Vec3::ZERO; times.len()]);
        let from_hips = |(pose, &hips): (Transform3D, &Vec3)| {
            let [x, y, z] = pose.basis.to_cols().map(|axis| to_core(axis).into());
            Affine3A::from_cols(x, y, z, (to_core(pose.origin) - hips).into())
        };
        let poses = |&hand| self.path(hand, &times).into_iter().zip(&hips).map(from_hips).collect();
        strike_fraction(&Vec::from_iter(hands.iter().map(poses)), forward)
    }

    fn find_stride(&self) -> Option<Rc<Stride>> {
        let times = sample_times(self.section);
        let paths = |pair| {
            Vec::from_iter(self.find_bones(pair).iter().map(|&bone| self.positions(bone, &times)))
        };
        let toes = paths([Bone::RightToes, Bone::LeftToes]);
        let ankles = paths([Bone::RightFoot, Bone::LeftFoot]);
        Stride::of(&toes, &ankles, self.section.1 - self.section.0).map(Rc::new)
    }

    fn find_bones(&self, pair: [Bone; 2]) -> Vec<i32> {
        pair.into_iter().filter_map(|bone| self.find_bone(bone)).collect()
    }

    fn positions(&self, bone: i32, times: &[f64]) -> Vec<Vec3> {
        self.path(bone, times).iter().map(|pose| to_core(pose.origin)).collect()
    }

    /// Nothing is kept in the editor, where clips change.
    fn cached<T: Clone>(&self, cache: &Cache<T>, find: fn(&Self) -> Option<T>) -> Option<T> {
        let numbers = [self.section.0, self.section.1, self.skeleton.get_motion_scale().into()];
        let key = (self.animation.instance_id(), numbers.map(f64::to_bits));
        let mut cache = cache.borrow_mut();
        if !cache.contains_key(&key) || !in_game() {
            cache.retain(|(clip, _), _| clip.lookup_validity());
            cache.insert(key, find(self));
        }
        cache.get(&key)?.clone()
    }
}
