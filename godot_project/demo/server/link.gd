class_name FieldLink
extends Node
## All that passes between the server and a client. It has the same path in both their scenes.

## On the server. The peer is the one that Godot says sent it, so nobody can speak for another.
signal intent_received(peer: int, verb: String, argument: Variant)
## On a client. Food is the game's own value, so it travels beside the world's view.
signal tick_received(view: PackedByteArray, food: int)

const LOOPBACK := "127.0.0.1"
const PORT := 27960


static func hero_of(peer: int) -> String:
	return "hero-%d" % peer


## The value of --name=value, from after the -- of the command line.
static func option(option_name: String, default: String) -> String:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--%s=" % option_name):
			return argument.get_slice("=", 1)
	return default


@rpc("any_peer", "call_remote", "reliable")
func intend(verb: Variant, argument: Variant) -> void:
	intent_received.emit(multiplayer.get_remote_sender_id(), str(verb), argument)


@rpc("authority", "call_remote", "reliable")
func tell_tick(view: PackedByteArray, food: int) -> void:
	tick_received.emit(view, food)
