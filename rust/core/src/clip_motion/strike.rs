//! The moment at which a swing's blade passes in front.
//!
//! The hand's own top speed is not that moment: in a chop the hand slows while the wrist whips the
//! blade through, and a wind-up can be faster than the cut. So this follows the tip of an imagined
//! blade, and looks for where it is both fast and far forward, having come from further back.

use glam::{Affine3A, Vec3};

/// What motion counts for when it is not in front, so that it decides only if nothing else does.
const LEAST_WEIGHT: f32 = 0.03;
/// How much stronger the other hand's blow must be, to count in place of the weapon hand's.
const OFF_HAND_MARGIN: f32 = 2.0;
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
        let (strength, fraction) = strongest_moment(&blade_tips(hand)?, forward)?;
        Some((if index == 0 { strength * OFF_HAND_MARGIN } else { strength }, fraction))
    });
    highest(blows).map(|(_, fraction)| fraction)
}

/// Skeletons disagree on which of a hand's axes a blade lies along. It is taken to be the one that
/// points furthest from the body while it moves fast, and to be as long as the hand's reach.
fn blade_tips(hand: &[Affine3A]) -> Option<Vec<Vec3>> {
    hand.iter().all(Affine3A::is_finite).then_some(())?;
    let length = hand.iter().map(|pose| pose.translation.length()).fold(0.0, f32::max);
    let blades = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(|axis| {
        let tip = |pose: &Affine3A| {
            Vec3::from(pose.translation) + pose.transform_vector3(axis).normalize_or_zero() * length
        };
        let tips: Vec<Vec3> = hand.iter().map(tip).collect();
        let sweep = |pair: &[Vec3]| pair[0].distance_squared(pair[1]) * reach(pair[1]).powi(2);
        (tips.windows(2).map(sweep).sum(), tips)
    });
    let (_, tips) = highest(blades)?;
    tips.windows(2).any(|pair| pair[0].distance(pair[1]) > STILL * length).then_some(tips)
}

/// The strength of the blow, and its fraction of the clip.
fn strongest_moment(tips: &[Vec3], forward: Vec3) -> Option<(f32, f64)> {
    let steps: Vec<Vec3> = tips.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let longest = steps.iter().map(|step| step.length()).fold(0.0, f32::max);
    let full_reach = tips.iter().copied().map(reach).fold(f32::MIN_POSITIVE, f32::max);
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
        (speed * weight, (index as f64 + 0.5) / steps.len() as f64)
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
