@tool
@icon("../icons/archetype.svg")
class_name WitsArchetype
extends Resource
## A kind of character: its senses, its memory and how it decides.
##
## An archetype is a [code].wits[/code] file, which holds JSON with comments. Any number of agents
## can share one. Double-click it in the FileSystem dock to edit it. When you save it, the agents
## of a running game take it up at once.

# What a new archetype starts as.
const _TEMPLATE := """{
	"version": 1,
	// For a 2D game, extend guard_2d.wits.
	"extends": "res://addons/wits/characters/guard_3d.wits"
}
"""

# The file that it was loaded from. The resource holds no text, so none can be out of date.
var _source: String = ""
