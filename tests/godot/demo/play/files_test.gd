extends "../suite/test_case.gd"
## In an exported game these files are in the pack, and Godot takes only the first for a resource.

const Stage := preload("../suite/stage.gd")


func test_an_archetype_finds_the_files_that_it_names() -> void:
	Stage.level(self)
	var id := ResourceLoader.get_resource_uid("res://files/peasant.wits")
	var agent := Stage.guard(self, Vector3.ZERO, {archetype = load(ResourceUID.id_to_text(id))})
	var stock := Stage.guard(self, Vector3(5, 0, 0))
	await frames(10)
	check_equal(agent.get_motive(&"hunger"), 0.25, "the motive from its table")
	check(is_doing(agent, "idle") and is_doing(stock, "rounds"), "both run their trees")
