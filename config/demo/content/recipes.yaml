station:
  items.fixed: true
  maps.blocks_walking: true

workbench: {type: item, inherits: station, items.tags: [workbench]}
forge: {type: item, inherits: station, items.tags: [forge, fire]}
cooking_pot: {type: item, inherits: station, items.tags: [fire]}

# Anywhere.

make_spear:
  type: crafting.recipe
  crafting.inputs: {wood: 2, flint: 1}
  crafting.outputs: {spear: 1}
  crafting.time: 1500
make_torch:
  type: crafting.recipe
  crafting.inputs: {wood: 1, resin: 1}
  crafting.outputs: {torch: 1}
make_salve:
  type: crafting.recipe
  crafting.inputs: {berries: 3, resin: 1}
  crafting.outputs: {salve: 1}
  crafting.research: [herb_lore]
  crafting.secret: true

# At a fire.

make_roast:
  type: crafting.recipe
  crafting.inputs: {raw_meat: 1, wood: 1}
  crafting.outputs: {roast: 1}
  crafting.stations: [fire]
  crafting.time: 2000

# At the workbench.

bench_work:
  crafting.stations: [workbench]
  crafting.time: 3000

make_axe:
  type: crafting.recipe
  inherits: bench_work
  crafting.inputs: {wood: 2, flint: 2}
  crafting.outputs: {axe: 1}
make_pick:
  type: crafting.recipe
  inherits: bench_work
  crafting.inputs: {wood: 2, flint: 3}
  crafting.outputs: {pick: 1}
make_hammer:
  type: crafting.recipe
  inherits: bench_work
  crafting.inputs: {wood: 1, stone: 2}
  crafting.outputs: {hammer: 1}
make_javelins:
  type: crafting.recipe
  inherits: bench_work
  crafting.inputs: {wood: 3, flint: 2}
  crafting.outputs: {javelin: 3}
  crafting.tools: [axe]
make_bow:
  type: crafting.recipe
  inherits: bench_work
  crafting.inputs: {wood: 3, sinew: 1}
  crafting.outputs: {bow: 1}
  crafting.research: [bowyery]
make_arrows:
  type: crafting.recipe
  inherits: bench_work
  crafting.inputs: {wood: 1, flint: 1}
  crafting.outputs: {arrow: 6}
  crafting.research: [bowyery]
make_jerkin:
  type: crafting.recipe
  inherits: bench_work
  crafting.inputs: {pelt: 3, sinew: 1}
  crafting.outputs: {jerkin: 1}
  crafting.research: [tanning]

# At the forge.

forge_work:
  crafting.stations: [forge]
  crafting.tools: [hammer]
  crafting.factions: [valley_folk]
  crafting.time: 5000

make_ingot:
  type: crafting.recipe
  inherits: forge_work
  crafting.inputs: {iron_ore: 2, wood: 2}
  crafting.outputs: {iron_ingot: 1}
  crafting.research: [smelting]
make_sword:
  type: crafting.recipe
  inherits: forge_work
  crafting.inputs: {iron_ingot: 2, wood: 1, pelt: 1}
  crafting.outputs: {sword: 1}
  crafting.era: 1
make_helmet:
  type: crafting.recipe
  inherits: forge_work
  crafting.inputs: {iron_ingot: 2, pelt: 1}
  crafting.outputs: {helmet: 1}
  crafting.era: 1
