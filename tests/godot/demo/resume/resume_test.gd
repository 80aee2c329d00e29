extends "../demo_case.gd"


func test_a_new_process_goes_on_from_a_save_in_mid_chase() -> void:
	for level: String in [MANOR, CELLAR]:
		var chase := await start_chase(level)
		await press(&"quick_load")
		check_equal(branch_of(guard(chase.guard)), "pursue", "what it does at once")
		check(distance(player, chase.seen) < 0.1 * chase.metre, "the player is back")
		var wanted: Array = FileAccess.open(
			"user://%s.trail" % game.name, FileAccess.READ
		).get_var()
		var trail := await flee(chase)
		for second: int in wanted.size():
			check(
				trail[second][0].distance_to(wanted[second][0]) < 0.2 * chase.metre,
				"%s is not %s" % [trail[second], wanted[second]]
			)
			check_equal(trail[second][1], wanted[second][1], "its branch")
