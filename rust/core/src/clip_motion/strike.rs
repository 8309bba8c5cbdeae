//! The moment at which a swing's blade passes in front.
//!
//! The hand's own top speed is not that moment: in a chop the hand slows while the wrist whips the
//! blade through, and a wind-up can be faster than the cut. So this follows the tip of an imagined
//! blade, and looks for where it is both fast and far forward, having come from further back.
//! Skeletons disagree on which of a hand's axes a blade lies along, so each is tried.

use glam::{Affine3A, Vec3};

/// What motion counts for when it is not in front, so that it decides only if nothing else does.
const LEAST_WEIGHT: f32 = 0.03;
/// How much stronger the other hand's blow must be, to count in place of the weapon hand's.
const OFF_HAND_MARGIN: f32 = 6.0;
/// What a turn of the wrist counts for, against the hand's own travel.
const WRIST_SHARE: f32 = 0.15;
/// A tip that never moves by this share of the blade's length between samples is still.
const STILL: f32 = 1e-4;

/// The way that a body faces, from where its hands are at rest. +Z if they do not tell.
pub fn forward_of(right_hand: Vec3, left_hand: Vec3) -> Vec3 {
    Vec3::Y.cross(right_hand - left_hand).normalize_or(Vec3::Z)
}

/// The fraction of a clip at which it hits, or `None` if no hand moves.
///
/// Each of `hands` is one hand's poses, measured from the hips. The weapon hand comes first.
pub fn strike_fraction(hands: &[Vec<Affine3A>], forward: Vec3) -> Option<f64> {
    let blows = hands.iter().enumerate().filter_map(|(index, hand)| {
        let (strength, fraction) = strongest_blow(hand, forward)?;
        Some((if index == 0 { strength * OFF_HAND_MARGIN } else { strength }, fraction))
    });
    highest(blows).map(|(_, fraction)| fraction)
}

/// The strength of the blow, and its fraction of the clip. A blade is as long as the hand's reach.
fn strongest_blow(hand: &[Affine3A], forward: Vec3) -> Option<(f32, f64)> {
    hand.iter().all(Affine3A::is_finite).then_some(())?;
    let length = hand.iter().map(|pose| pose.translation.length()).fold(0.0, f32::max);
    let tips_along = |axis: Vec3| -> Vec<Vec3> {
        let tip = |pose: &Affine3A| {
            Vec3::from(pose.translation) + pose.transform_vector3(axis).normalize_or_zero() * length
        };
        hand.iter().map(tip).collect()
    };
    let blades =
        Vec::from_iter(Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(tips_along));
    let full_reach = blades.iter().flatten().copied().map(reach).fold(f32::MIN_POSITIVE, f32::max);
    let is_moving =
        |tips: &&Vec<Vec3>| tips.windows(2).any(|it| it[0].distance(it[1]) > STILL * length);
    let moving = blades.iter().filter(is_moving);
    highest(moving.filter_map(|tips| strongest_moment(hand, tips, forward, full_reach)))
}

fn strongest_moment(
    hand: &[Affine3A],
    tips: &[Vec3],
    forward: Vec3,
    full_reach: f32,
) -> Option<(f32, f64)> {
    let steps: Vec<Vec3> = tips.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let longest = steps.iter().map(|step| step.length()).fold(0.0, f32::max);
    let ahead = |tip: Vec3| tip.dot(forward) / full_reach;
    // A whirl ends as fast as it begins, so its blade has come from behind from the start.
    let is_whirl = steps.first()?.dot(*steps.last()?) > (longest / 2.0).powi(2);
    let mut furthest_back = if is_whirl { -1.0 } else { ahead(tips[0]) };
    let moments = steps.iter().zip(tips).enumerate().map(|(index, (&step, &from))| {
        let ahead = ahead(from + step / 2.0);
        furthest_back = furthest_back.min(ahead);
        let weight = ahead.max(0.0).powi(2) * (ahead - furthest_back) + LEAST_WEIGHT;
        // Drawing back is no blow, however fast it is.
        let speed = (step - forward * step.dot(forward).min(0.0)).length();
        let drive =
            hand[index].translation.distance(hand[index + 1].translation) + WRIST_SHARE * speed;
        (speed * drive * weight, (index as f64 + 0.5) / steps.len() as f64)
    });
    highest(moments).filter(|&(strength, _)| strength > 0.0)
}

fn reach(tip: Vec3) -> f32 {
    tip.with_y(0.0).length()
}

/// Of equals, the first.
fn highest<T>(scored: impl Iterator<Item = (f32, T)>) -> Option<(f32, T)> {
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best })
}
