extends "test_case.gd"
## Actions, conditions and values.

const Stage := preload("stage.gd")

const ACTOR := """extends CharacterBody3D
signal cue(word: String)
var notes := []
var is_ready := true
func action_note(text: String, times := 2, loud := false, at := Vector3.UP) -> void:
	notes.append([text, times, loud, at])
func action_refuse() -> bool:
	return false
func action_recite(action: WitsAction) -> bool:
	action.interrupted.connect(func() -> void: notes.append("interrupted"))
	notes.append("start")
	notes.append(await cue)
	notes.append(await cue)
	return notes[-1] != "wrong"
func action_fetch(action: WitsAction, place: Vector3) -> bool:
	if not await action.walk_to(place, 0.5):
		return false
	await action.wait(1.0)
	return true
func action_aim(target: CharacterBody3D) -> void:
	notes.append(target)
func action_crash(stage: int) -> void:
	notes.append("try")
	if stage == 1:
		await get_tree().process_frame
	if stage == 2:
		await crash_later()
	else:
		var nothing: Node = null
		nothing.free()
	notes.append("went on")
func crash_later() -> void:
	await get_tree().process_frame
	var nothing: Node = null
	nothing.free()
func condition_ready() -> bool:
	return is_ready
func condition_broken() -> bool:
	return notes[99]
func value_twice(of: float) -> float:
	return 2 * of
"""

var _count := 0


func actor(behavior: String, members: String = "", source: String = ACTOR) -> WitsAgent3D:
	if _count == 0:
		Stage.level(self)
	_count += 1
	var kind := Stage.archetype("actor_%d" % _count, '%s "behavior": %s' % [members, behavior])
	return Stage.guard(
		self, Vector3(0, 0, 3 * _count), {archetype = kind}, Stage.script_from(source)
	)


## It emits "yes" or "no" by the task's result, and then waits.
func outcome_of(task: String) -> String:
	var report := '{"selector": [{"sequence": [%s, {"emit": "yes"}]}, {"emit": "no"}]}' % task
	return '{"sequence": [%s, {"wait": 99}]}' % report


func test_parameters_come_from_the_file_or_from_the_methods_defaults() -> void:
	var agent := actor(
		outcome_of(
			'{"note": "plain"}, {"note": {"text": "all", "times": 5, "at": [1, 2, 3]}}, "refuse"'
		)
	)
	var events := events_of(agent)
	await frames(2)
	check_equal(
		agent.get_body().notes,
		[["plain", 2, false, Vector3.UP], ["all", 5, false, Vector3(1, 2, 3)]],
		"its calls"
	)
	check_equal(events, [&"no"], "the outcome")


func test_conditions_and_values_work_in_expressions() -> void:
	var agent := actor('{"sequence": [{"if": "ready and twice(4) == 8"}, {"emit": "yes"}]}')
	agent.get_body().is_ready = false
	var events := events_of(agent)
	await frames(3)
	check_equal(events, [], "its events while the condition is false")
	agent.get_body().is_ready = true
	await frames(1)
	check_equal(events, [&"yes"], "its events")


func test_an_action_runs_while_it_awaits() -> void:
	for last: String in ["right", "wrong"]:
		var agent := actor(outcome_of('"recite"'))
		var events := events_of(agent)
		for word: String in ["first", last]:
			await frames(3)
			check(events.is_empty() and is_doing(agent, "recite"), "it is running")
			agent.get_body().cue.emit(word)
		await frames(2)
		check_equal(agent.get_body().notes, ["start", "first", last], "its steps")
		check_equal(events, [&"yes" if last == "right" else &"no"], "the outcome")


func test_an_interrupted_action_does_not_go_on() -> void:
	for cues: int in 2:
		var agent := actor('{"reactive_sequence": ["ready", "recite"]}')
		var body := agent.get_body()
		await frames(2)
		for _cue: int in cues:
			body.cue.emit("early")
		body.is_ready = false
		await frames(2)
		body.cue.emit("late")
		check_equal(body.notes, ["start"] + ["early"].slice(0, cues) + ["interrupted"], "its steps")
		check(body.cue.get_connections().is_empty(), "nothing waits for the signal")


func test_an_action_can_walk_and_wait() -> void:
	var agent := actor(outcome_of('{"fetch": [6, 0, 3]}'), '"movement": {"speed": 3},')
	var failing := actor(outcome_of('{"fetch": [60, 0, 3]}'), '"movement": {"speed": 3},')
	var events := events_of(agent)
	var failures := events_of(failing)
	await within(3, "it arrives", func() -> bool: return events.has(&"arrived"))
	await seconds(0.9)
	check(not events.has(&"yes"), "it is still waiting")
	await within(0.2, "it ends", func() -> bool: return events.has(&"yes"))
	check(failures.has(&"no"), "a walk off the level fails")


func test_an_action_is_given_its_target() -> void:
	var player := Stage.player(self, Vector3(0, 0, -5))
	var chooser := actor(
		'{"choose": [{"name": "a", "for_each": {"each_in_sight": "player"}, "do": "aim"}]}',
		'"sight": {"range": 20},'
	)
	var performer := actor(
		'{"perform": {"action": "aim", "at": "player"}}', '"sight": {"range": 20}, "actions": {},'
	)
	await frames(5)
	check(chooser.get_body().notes.has(player), "an option's target")
	check(performer.get_body().notes.has(player), "the target of `perform`")


func test_perform_lets_an_action_finish_within_its_stop_time() -> void:
	var agent := actor(
		"""{"reactive_selector": [
			{"reactive_sequence": ["ready", {"perform": {"action": "recite", "stop_time": 5}}]},
			{"emit": "next"}
		]}""",
		'"actions": {},'
	)
	var body := agent.get_body()
	var events := events_of(agent)
	await frames(3)
	body.is_ready = false
	await frames(3)
	check(is_doing(agent, "perform"), "the next task waits")
	body.cue.emit("a")
	body.cue.emit("b")
	await frames(3)
	check_equal(body.notes, ["start", "interrupted", "a", "b"], "its steps")
	check(events.count(&"next") > 1, "the next task runs")


func test_a_script_error_fails_the_action_and_is_reported_once() -> void:
	for stage: int in 3:
		var agent := actor(
			'{"selector": [{"sequence": [{"crash": %d}, {"emit": "yes"}]}, {"emit": "no"}]}' % stage
		)
		var events := events_of(agent)
		expect_log("Nonexistent function 'free'")
		expect_log("action_crash() had a script error")
		await frames(20)
		check(
			events.count(&"no") > 10 and not events.has(&"yes"),
			"it fails each time, in stage %d" % stage
		)
		check_equal(agent.get_body().notes, ["try"], "its steps")


func test_a_script_error_makes_a_condition_false_and_is_reported_once() -> void:
	var events := events_of(actor('{"selector": ["broken", {"emit": "no"}]}'))
	expect_log("Out of bounds")
	expect_log("condition_broken() had a script error")
	await frames(20)
	check(events.count(&"no") > 10, "the condition is false each time")


func test_an_action_fails_when_what_it_awaits_is_freed() -> void:
	var timer := Stage.add(self, Timer.new(), {name = "Timer"})
	var source := """extends CharacterBody3D
func action_idle() -> void:
	await $"../Timer".timeout
"""
	var events := events_of(actor(outcome_of('"idle"'), "", source))
	await frames(3)
	timer.free()
	await frames(3)
	check_equal(events, [&"no"], "the outcome")


func test_two_scripts_may_give_one_name_different_parameters() -> void:
	var first := actor(outcome_of('{"note": "text"}'))
	var source := """extends CharacterBody3D
var notes := []
func action_note(size: float) -> void:
	notes.append(size)
"""
	var second := actor(outcome_of('{"note": 4}'), "", source)
	await frames(2)
	check_equal(first.get_body().notes.size(), 1, "the first script's calls")
	check_equal(second.get_body().notes, [4.0], "the second script's calls")


func test_an_action_may_do_anything_to_the_scene() -> void:
	var source := """extends CharacterBody3D
var victim: WitsAgent3D
func action_hit() -> void:
	victim.set_value("health", victim.get_value("health") - 10)
	victim.damage(10, self)
	victim.get_world().emit_sound(position, ["thud"])
	get_child(1).set_value("mood", "glad")
"""
	var members := """
		"blackboard": {"health": 100, "mood": "tag"}, "stimuli": {}, "hearing": {"radius": 20},"""
	var victim := actor('{"wait": 99}', members)
	var hitters := [
		actor(outcome_of('"hit"'), members, source), actor(outcome_of('"hit"'), members, source)
	]
	for hitter: WitsAgent in hitters:
		hitter.get_body().victim = victim
	var events := events_of(victim)
	await frames(3)
	check_equal(victim.get_value(&"health"), 80.0, "the victim's health")
	check_equal(hitters[0].get_value(&"mood"), &"glad", "the hitter's mood")
	check(events.has(&"damaged") and events.has(&"heard"), "the victim felt and heard it")


func test_a_mistake_in_a_file_is_reported_once_with_its_line() -> void:
	var first := actor('\n\n{"nothe": "text"}')
	Stage.guard(
		self, Vector3(5, 0, 0), {archetype = first.archetype}, first.get_body().get_script()
	)
	expect_log("actor_1.wits:4: behavior.nothe: unknown task 'nothe'; did you mean 'note'?")
	await frames(10)
	check_equal(first.get_world(), null, "its world")


func test_saving_a_file_reloads_it() -> void:
	Stage.level(self)
	var members := '"blackboard": {"count": 1}, "behavior": {"emit": "%s"}'
	Stage.archetype("base", members % "old")
	var agent := Stage.guard(
		self, Vector3.ZERO, {archetype = Stage.archetype("derived", '"extends": "base.wits"')}
	)
	agent.set_value(&"count", 7)
	var events := events_of(agent)
	expect_log("base.wits:2")
	for change: Array in [
		[members % "new", &"new"], ['"behavior": nonsense', &"new"], [members % "newer", &"newer"]
	]:
		await frames(2)
		Stage.archetype("base", change[0])
		OS.delay_msec(550)  # Files are looked at twice a second, by the real clock.
		await frames(2)
		check_equal(events[-1], change[1], "its latest event")
	check_equal(agent.get_value(&"count"), 7.0, "its blackboard")


func test_a_wrong_key_or_value_is_named() -> void:
	var agent := actor('{"wait": 99}', '"blackboard": {"health": 1, "friend": "entity"},')
	var player := Stage.player(self, Vector3(4, 0, 0))
	agent.set_value(&"friend", player)
	await frames(1)
	check_equal(agent.get_value(&"friend"), player, "a node on the blackboard")
	for mistake: Array in [
		[&"helth", 1, "'helth' is not declared"],
		[&"health", "x", "holds a number"],
		[&"friend", self, "unknown to wits"]
	]:
		expect_log(mistake[2])
		agent.set_value(mistake[0], mistake[1])
	check_equal(agent.get_value(&"health"), 1.0, "its health")


func test_a_file_can_aim_an_action_and_give_it_parameters() -> void:
	var source := """extends CharacterBody3D
var notes := []
func action_hit(target: Node3D, action: WitsAction, damage := 1) -> void:
	await action.wait(1)
	notes.append([target, damage])
func action_visit(action: WitsAction) -> bool:
	return await action.walk_to($"../Marker")
"""
	var members := '"sight": {"range": 20, "field_of_view": 360}, "movement": {"speed": 3},'
	var hitter := actor(
		outcome_of('{"wait": 0.1}, {"hit": {"target": "player", "damage": 5}}, "visit"'),
		members,
		source
	)
	var missing := events_of(actor(outcome_of('{"hit": "wolf@hostile"}'), members, source))
	expect_log('needs a target; write {"hit": {"target": "GROUP"}}')
	actor(outcome_of('"hit"'), members, source)
	var player := Stage.player(self, Vector3(5, 0, 3))
	Stage.add(self, Marker3D.new(), {name = "Marker", position = Vector3(-4, 0, 3)})
	await seconds(1)
	check(hitter.get_gaze().x > 0.9 and hitter.get_body().basis.z.x < -0.9, "it faces its target")
	await seconds(0.2)
	check_equal(hitter.get_body().notes, [[player, 5]], "its calls")
	check(missing.has(&"no"), "with no such target in sight it fails")
	await within(
		3, "it walks to a plain node", func() -> bool: return Stage.feet_of(hitter).x < -3.8
	)


## The runner fails if anything is left over at exit.
func test_a_helper_that_waits_on_the_action_is_not_left_behind() -> void:
	var helper := Stage.add(self, Node.new(), {name = "Helper"})
	helper.set_script(
		Stage.script_from(
			"extends Node\nfunc idle(action: WitsAction) -> void:\n\tawait action.wait(99)"
		)
	)
	var source := """extends CharacterBody3D
func action_idle(action: WitsAction, uses_lambda: bool) -> void:
	var idle := func() -> void: await action.wait(99)
	if uses_lambda:
		await idle.call()
	await $"../Helper".idle(action)
"""
	for uses_lambda: bool in [false, true]:
		var agent := actor('{"idle": %s}' % uses_lambda, "", source)
		await frames(3)
		check(is_doing(agent, "idle"), "it is waiting")
		agent.get_body().free()
		await frames(2)


func test_a_file_reads_alike_however_it_was_saved() -> void:
	Stage.level(self)
	var text := '{"version": 1,\n// Größe\n"behavior": {"emit": "größe"},\n}'
	var encodings := [
		text.to_utf8_buffer(),
		PackedByteArray([0xef, 0xbb, 0xbf]) + text.replace("\n", "\r\n").to_utf8_buffer(),
		PackedByteArray([0xff, 0xfe]) + text.to_utf16_buffer(),
	]
	for index: int in encodings.size():
		var path := "user://wächter %d.wits" % index
		var file := FileAccess.open(path, FileAccess.WRITE)
		file.store_buffer(encodings[index])
		file.close()
		var events := events_of(Stage.guard(self, Vector3.RIGHT * index, {archetype = load(path)}))
		await frames(2)
		check(events.has(&"größe"), "encoding %d" % index)
		DirAccess.remove_absolute("user://copy.wits")
		ResourceSaver.save(load(path), "user://copy.wits")
		check(
			FileAccess.get_file_as_bytes("user://copy.wits") == encodings[index], "a copy is exact"
		)


func test_the_manuals_body_walks_by_itself_and_awaits_an_animation() -> void:
	Stage.level(self)
	var members := '"movement": {"speed": 3}, "behavior": %s' % outcome_of('"ring_bell"')
	var properties := {archetype = Stage.archetype("ringer", members), moves_body = false}
	var agent := Stage.guard(self, Vector3.ZERO, properties, preload("manual_body.gd"))
	var body := agent.get_body()
	var library := AnimationLibrary.new()
	library.add_animation(&"ring", Animation.new())  # It lasts a second.
	body.bell = Stage.add(self, Marker3D.new(), {position = Vector3(5, 0, 0)})
	body.animations = Stage.add(body, AnimationPlayer.new())
	body.animations.add_animation_library(&"", library)
	var events := events_of(agent)
	await within(3, "it rings", body.animations.is_playing)
	check(Stage.feet_of(agent).x > 3.9, "it is at the bell")
	await seconds(0.9)
	check(not events.has(&"yes"), "the action lasts as long as the animation")
	await within(0.3, "it succeeds", func() -> bool: return events.has(&"yes"))
