@tool
@abstract
class_name WitsSound
extends Node
## A sound that agents can hear, at the place of its parent. Use [WitsSound2D] or [WitsSound3D].
##
## It plays no audio. Call [method play], or make it the child of an [AudioStreamPlayer2D] or an
## [AudioStreamPlayer3D], and agents hear it whenever that starts to play. Its groups are its tags.
## If it is part of an agent or a perceivable thing, that is its maker.

const _Checks := preload("../internal/configuration_checks.gd")
const _Tags := preload("../internal/tags.gd")

## It carries this many times a listener's hearing radius.
@export_range(0.05, 5.0, 0.05, "or_greater") var loudness: float = 1.0
## Whether those who hear it learn who made it, as from a voice.
@export var reveals_maker: bool = false

var _playback_id: int = 0  # Of the parent's latest start.


## Makes the sound once. Agents hear it in the next physics frame.
func play() -> void:
	var world := WitsWorld._home_of(self, _is_3d())
	if world == null or not _has_fitting_body():
		push_error("wits: %s: %s" % [name, " ".join(_Checks.for_sound(self))])
		return
	var place: Variant = get_parent().get(&"global_position")
	world._emit_sound(place, _Tags.of_nodes([self]), loudness, get_parent(), reveals_maker)


@abstract func _is_3d() -> bool


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			var parent := get_parent()
			if Engine.is_editor_hint():
				_Checks.watch(self)
			else:
				set_process_internal(parent is AudioStreamPlayer2D or parent is AudioStreamPlayer3D)
		NOTIFICATION_INTERNAL_PROCESS:
			_follow_audio_player()


func _get_configuration_warnings() -> PackedStringArray:
	return _Checks.remember(self, _Checks.for_sound(self))


func _has_fitting_body() -> bool:
	return get_parent() is Node3D if _is_3d() else get_parent() is Node2D


# A player has no signal for a start, but each start makes a new playback.
func _follow_audio_player() -> void:
	if get_parent().call(&"has_stream_playback"):
		var playback: Object = get_parent().call(&"get_stream_playback")
		if playback.get_instance_id() != _playback_id:
			_playback_id = playback.get_instance_id()
			play()
