//! Starting the addon's scripts, so that there is no plugin to enable and no autoload to add.

use godot::classes::node::InternalMode;
use godot::classes::{
    EditorPlugin, EngineDebugger, GDExtensionManager, IEditorPlugin, ResourceLoader, Script,
};
use godot::prelude::*;

use crate::engine::scene_tree;

/// Wherever the project keeps it.
pub(super) fn addon_folder() -> Option<GString> {
    let extensions = GDExtensionManager::singleton().get_loaded_extensions();
    let ours = extensions.as_slice().iter().find(|path| path.get_file() == "tandem.gdextension")?;
    Some(ours.get_base_dir())
}

fn instantiate(script: &str) -> Option<Gd<Node>> {
    let script = ResourceLoader::singleton().load(&addon_folder()?.path_join(script))?;
    script.try_cast::<Script>().ok()?.try_call("new", &[]).ok()?.try_to().ok()
}

/// In a game that the editor is debugging. The probe sleeps until the debugger tab asks for it.
pub fn start_probe() -> Option<()> {
    EngineDebugger::singleton().is_active().then_some(())?;
    let tree = scene_tree()?;
    let probe = instantiate("editor/debugger/probe.gd")?;
    tree.get_root()?.add_child_ex(&probe).internal(InternalMode::BACK).done();
    Some(())
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct TandemEditorPlugin {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for TandemEditorPlugin {
    fn enter_tree(&mut self) {
        // After a rebuild, the library's other objects are not restored until later in the frame.
        self.base_mut().call_deferred("_start", &[]);
    }
}

#[godot_api]
impl TandemEditorPlugin {
    #[func(gd_self)]
    fn _start(mut this: Gd<Self>) {
        if let Some(plugin) = instantiate("editor/plugin.gd") {
            this.add_child(&plugin);
        }
    }
}
