//! Calling a game's own hit method with the arguments that it takes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::Script;
use godot::meta::error::CallError;
use godot::prelude::*;

use super::meaning::Meaning;
use super::names::Names;
use crate::engine::{elements, text, to_core};
use crate::hit::TandemHit;

/// What `take_hit` gets after the damage, where its parameters' names say nothing.
const HIT_ORDER: [Meaning; 4] =
    [Meaning::Knockback, Meaning::Accuracy, Meaning::Element, Meaning::ElementLevel];

pub struct Method {
    receiver: Gd<Object>,
    name: StringName,
    order: &'static [Meaning],
}

impl Method {
    pub fn hit(receiver: Gd<Object>, names: &Names) -> Option<Self> {
        Self::find(receiver, &names.hit_method, &HIT_ORDER)
    }

    pub fn damage(receiver: Gd<Object>, names: &Names) -> Option<Self> {
        Self::find(receiver, &names.damage_method, &[])
    }

    fn find(receiver: Gd<Object>, name: &StringName, order: &'static [Meaning]) -> Option<Self> {
        receiver.has_method(name).then(|| Self { receiver, name: name.clone(), order })
    }

    fn key(&self) -> SignatureKey {
        let script = self.receiver.get_script().map(|script| script.instance_id());
        (script, self.receiver.get_class(), self.name.clone())
    }

    fn parameters(&self) -> Vec<Parameter> {
        // A script lists its own methods before those that it overrides.
        let is_named =
            |info: &VarDictionary| text(&info.get_or_nil("name")) == Some(self.name.to_string());
        let info = self.receiver.get_method_list().iter_shared().find(is_named);
        info.map(|info| parameters_of(&info)).unwrap_or_default()
    }

    fn call(&mut self, parameters: &[Parameter], hit: &TandemHit) -> Result<Variant, CallError> {
        let by_place = |index: usize| self.order.get(index.wrapping_sub(1)).copied();
        let arguments =
            parameters.iter().enumerate().map(|(index, it)| it.value(by_place(index), hit));
        self.receiver.try_call(&self.name, &Vec::from_iter(arguments))
    }
}

#[derive(PartialEq)]
struct Parameter {
    name: String,
    kind: VariantType,
    class: StringName,
    default: Option<Variant>,
    meaning: Option<Meaning>,
}

#[derive(Default)]
struct Signature {
    parameters: Vec<Parameter>,
    has_failed: std::cell::Cell<bool>,
}

/// A script or else an engine class, and a method of it.
type SignatureKey = (Option<InstanceId>, GString, StringName);

/// The parameters of each hit method that has been called.
#[derive(Default)]
pub struct Signatures(RefCell<HashMap<SignatureKey, Rc<Signature>>>);

impl Signatures {
    /// False if the engine refused the call.
    pub fn call(&self, mut method: Method, hit: &TandemHit) -> bool {
        let key = method.key();
        let known = self.0.borrow().get(&key).cloned();
        let mut signature = known.unwrap_or_else(|| self.keep(key.clone(), method.parameters()));
        let mut result = method.call(&signature.parameters, hit);
        if result.is_err() && method.receiver.is_instance_valid() {
            // The script may have been edited while the game runs.
            let parameters = method.parameters();
            if parameters != signature.parameters {
                signature = self.keep(key, parameters);
                result = method.call(&signature.parameters, hit);
            }
        }
        if let Err(error) = &result
            && !signature.has_failed.replace(true)
        {
            let Method { receiver, name, .. } = &method;
            let remedy = "Set what it needs in hit.arguments, from the attacker's striking signal.";
            godot_warn!("Tandem: {receiver:?} could not be hit through {name}. {remedy}\n{error}");
        }
        result.is_ok()
    }

    fn keep(&self, key: SignatureKey, parameters: Vec<Parameter>) -> Rc<Signature> {
        let signature = Rc::new(Signature { parameters, ..Signature::default() });
        let mut known = self.0.borrow_mut();
        known.retain(|(script, ..), _| script.is_none_or(InstanceId::lookup_validity));
        known.insert(key, signature.clone());
        signature
    }
}

fn parameters_of(method: &VarDictionary) -> Vec<Parameter> {
    let list = |key| elements(&method.get_or_nil(key)).unwrap_or_default();
    let (declared, mut defaults) = (list("args"), list("default_args"));
    let from_the_last = declared.iter().rev().filter_map(|info| {
        let info = info.try_to::<AnyDictionary>().ok()?;
        let name = text(&info.get("name")?)?.trim_start_matches('_').to_owned();
        let default = defaults.pop();
        // An untyped parameter is taken to be of its default's type.
        let kind = match VariantType::try_from_ord(info.get("type")?.try_to().ok()?)? {
            VariantType::NIL => default.as_ref().map_or(VariantType::NIL, Variant::get_type),
            stated => stated,
        };
        let class = info.get("class_name")?.try_to_relaxed().ok()?;
        Some(Parameter { meaning: Meaning::of_name(&name, kind), name, kind, class, default })
    });
    let mut parameters: Vec<Parameter> = from_the_last.collect();
    parameters.reverse();
    place_damage(&mut parameters);
    parameters
}

/// Gives the damage to exactly one parameter. The others that are named like it keep their defaults.
fn place_damage(parameters: &mut [Parameter]) {
    let rank = |parameter: &Parameter| {
        let is_number = matches!(parameter.kind, VariantType::INT | VariantType::FLOAT);
        let is_optional = u8::from(parameter.default.is_some());
        match parameter.meaning {
            Some(Meaning::Damage) => Some(0),
            Some(Meaning::SomeAmount) => Some(1 + 2 * is_optional),
            None if is_number || parameter.kind == VariantType::NIL => Some(2 + 2 * is_optional),
            _ => is_number.then_some(5),
        }
    };
    let ranked = parameters.iter().enumerate().filter_map(|(index, it)| Some((rank(it)?, index)));
    let taker = ranked.min().map(|(_, index)| index);
    for (index, parameter) in parameters.iter_mut().enumerate() {
        if taker == Some(index) {
            parameter.meaning = Some(Meaning::Damage);
        } else if parameter.meaning == Some(Meaning::Damage) {
            parameter.meaning = Some(Meaning::SomeAmount);
        }
    }
}

impl Parameter {
    /// What the game gave for this name; else what its name, its place or its type asks for; else its default.
    fn value(&self, by_place: Option<Meaning>, hit: &TandemHit) -> Variant {
        let meanings = [self.meaning.or(by_place), Meaning::of_type(self.kind, &self.class)];
        let mut parts = meanings.into_iter().flatten().filter_map(|meaning| meaning.part_of(hit));
        (hit.arguments.0.get(&self.name.to_variant()))
            .or_else(|| parts.find_map(|part| self.fitted(part)))
            .or_else(|| self.default.clone().and_then(|default| self.fitted(default)))
            .unwrap_or_else(|| self.zero())
    }

    fn fitted(&self, value: Variant) -> Option<Variant> {
        let length = |vector: &Variant| Some(to_core(vector.try_to().ok()?).length());
        match (self.kind, value.get_type()) {
            (VariantType::OBJECT, VariantType::OBJECT) => {
                is_instance_of(&value.try_to().ok()?, &self.class).then_some(value)
            }
            (VariantType::FLOAT, VariantType::VECTOR3) => Some(length(&value)?.to_variant()),
            (VariantType::INT, VariantType::VECTOR3) => {
                Some((length(&value)?.round() as i64).to_variant())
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

fn is_instance_of(object: &Gd<Object>, class: &StringName) -> bool {
    let mut scripts =
        std::iter::successors(object.get_script(), |script: &Gd<Script>| script.get_base_script());
    class.is_empty()
        || object.is_class(&GString::from(class))
        || scripts.any(|script| script.get_global_name() == *class)
}
