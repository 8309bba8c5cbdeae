//! Calling a game's own hit method with the arguments that it takes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::Script;
use godot::prelude::*;

use super::names::Names;
use crate::engine::{elements, text, to_core};
use crate::hit::TandemHit;

/// What `take_hit` gets, in order, where its parameters' names say nothing.
const HIT_ORDER: [&str; 5] = ["damage", "knockback", "accuracy", "element", "element_level"];

pub struct Method {
    receiver: Gd<Object>,
    name: StringName,
    order: &'static [&'static str],
}

impl Method {
    pub fn hit(receiver: Gd<Object>, names: &Names) -> Option<Self> {
        Self::find(receiver, &names.hit_method, &HIT_ORDER)
    }

    pub fn damage(receiver: Gd<Object>, names: &Names) -> Option<Self> {
        Self::find(receiver, &names.damage_method, &HIT_ORDER[..1])
    }

    fn find(
        receiver: Gd<Object>,
        name: &StringName,
        order: &'static [&'static str],
    ) -> Option<Self> {
        receiver.has_method(name).then(|| Self { receiver, name: name.clone(), order })
    }
}

struct Parameter {
    name: String,
    kind: VariantType,
    class: StringName,
    default: Option<Variant>,
}

#[derive(Default)]
struct Signature {
    parameters: Vec<Parameter>,
    has_failed: std::cell::Cell<bool>,
}

/// A script or else an engine class, and a method of it.
type SignatureKey = (Option<InstanceId>, GString, StringName);

thread_local! {
    static SIGNATURES: RefCell<HashMap<SignatureKey, Rc<Signature>>> = RefCell::default();
}

pub fn forget() {
    SIGNATURES.take();
}

/// False if the engine refused the call.
pub fn call_with_hit(mut method: Method, hit: TandemHit) -> bool {
    let signature = signature_of(&method);
    let arguments: Vec<Variant> = (signature.parameters.iter().enumerate())
        .map(|(index, parameter)| parameter.value(method.order.get(index).copied(), &hit))
        .collect();
    let receiver = method.receiver.to_variant().to_string();
    let result = method.receiver.try_call(&method.name, &arguments);
    if let Err(error) = &result
        && !signature.has_failed.replace(true)
    {
        let remedy = "Set what it needs in hit.arguments, from the attacker's striking signal.";
        godot_warn!(
            "Tandem: {receiver} could not be hit through {}. {remedy}\n{error}",
            method.name
        );
    }
    result.is_ok()
}

fn signature_of(Method { receiver, name, .. }: &Method) -> Rc<Signature> {
    let key = (
        receiver.get_script().map(|script| script.instance_id()),
        receiver.get_class(),
        name.clone(),
    );
    if let Some(known) = SIGNATURES.with_borrow(|known| known.get(&key).cloned()) {
        return known;
    }
    let methods = receiver.get_method_list();
    // A script lists its own methods before those that it overrides.
    let info =
        methods.iter_shared().find(|info| text(&info.get_or_nil("name")) == Some(name.to_string()));
    let parameters = info.map(|info| parameters_of(&info)).unwrap_or_default();
    let signature = Rc::new(Signature { parameters, ..Signature::default() });
    SIGNATURES.with_borrow_mut(|known| {
        known.retain(|(script, ..), _| script.is_none_or(InstanceId::lookup_validity));
        known.insert(key, signature.clone());
    });
    signature
}

fn parameters_of(method: &VarDictionary) -> Vec<Parameter> {
    let list = |key| elements(&method.get_or_nil(key)).unwrap_or_default();
    let (declared, mut defaults) = (list("args"), list("default_args"));
    let from_the_last = declared.iter().rev().filter_map(|info| {
        let info = info.try_to::<AnyDictionary>().ok()?;
        Some(Parameter {
            name: text(&info.get("name")?)?.trim_start_matches('_').to_owned(),
            kind: VariantType::try_from_ord(info.get("type")?.try_to().ok()?)?,
            class: info.get("class_name")?.try_to_relaxed().ok()?,
            default: defaults.pop(),
        })
    });
    let mut parameters: Vec<Parameter> = from_the_last.collect();
    parameters.reverse();
    parameters
}

impl Parameter {
    /// What the game gave for this name; else what its name, its place or its type asks for; else its default.
    fn value(&self, by_place: Option<&str>, hit: &TandemHit) -> Variant {
        let by_type = match self.kind {
            VariantType::VECTOR3
                if ["from", "source", "origin", "attacker"]
                    .iter()
                    .any(|word| self.name.contains(word)) =>
            {
                Some("attacker_position")
            }
            VariantType::VECTOR3 if self.name.contains("pos") || self.name.contains("point") => {
                Some("position")
            }
            VariantType::VECTOR3 => Some("knockback"),
            VariantType::OBJECT if self.class == "TandemHit" => Some("hit"),
            VariantType::OBJECT => Some("attacker"),
            _ => None,
        };
        let meanings = [Some(self.name.as_str()), by_place, by_type];
        (hit.arguments.0.get(&self.name.to_variant()))
            .or_else(|| {
                meanings
                    .into_iter()
                    .flatten()
                    .find_map(|meaning| self.fitted(figure(meaning, hit)?))
            })
            .or_else(|| self.default.clone().and_then(|default| self.fitted(default)))
            .unwrap_or_else(|| self.zero())
    }

    fn fitted(&self, value: Variant) -> Option<Variant> {
        match (self.kind, value.get_type()) {
            (VariantType::OBJECT, VariantType::OBJECT) => {
                is_instance_of(&value.try_to().ok()?, &self.class).then_some(value)
            }
            (VariantType::FLOAT, VariantType::VECTOR3) => {
                Some(to_core(value.try_to().ok()?).length().to_variant())
            }
            (VariantType::NIL, _)
            | (VariantType::FLOAT, VariantType::INT)
            | (VariantType::STRING_NAME, VariantType::STRING) => Some(value),
            (wanted, given) => (wanted == given).then_some(value),
        }
    }

    fn zero(&self) -> Variant {
        match self.kind {
            VariantType::STRING | VariantType::STRING_NAME => "".to_variant(),
            kind => godot::global::type_convert(&Variant::nil(), kind.ord().into()),
        }
    }
}

fn figure(meaning: &str, hit: &TandemHit) -> Option<Variant> {
    Some(match meaning {
        "damage" | "amount" => hit.damage.to_variant(),
        "knockback" => hit.knockback.to_variant(),
        "accuracy" => hit.accuracy.to_variant(),
        "element" if hit.strong || !hit.element.is_empty() => hit.element.to_variant(),
        "element_level" if hit.strong || !hit.element.is_empty() => hit.element_level.to_variant(),
        "position" => hit.position.to_variant(),
        "attacker" | "source" => hit.attacker.get()?.to_variant(),
        "attacker_position" => hit.attacker.in_tree()?.get_global_position().to_variant(),
        "hit" => Gd::from_object(hit.clone()).to_variant(),
        _ => return None,
    })
}

fn is_instance_of(object: &Gd<Object>, class: &StringName) -> bool {
    let mut scripts =
        std::iter::successors(object.get_script(), |script: &Gd<Script>| script.get_base_script());
    class.is_empty()
        || object.is_class(&GString::from(class))
        || scripts.any(|script| script.get_global_name() == *class)
}
