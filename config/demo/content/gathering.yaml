# What stands on the maps to be worked on, pushed or pulled.

# All the village may pick over these at once.
commons:
  items.fixed: true
  actions.charges: 20
  actions.regrow: 1000

deadfall: {type: item, inherits: commons, actions.offers: [collect_wood]}
flint_bed: {type: item, inherits: commons, actions.offers: [knap_flint]}
berry_bush: {type: item, inherits: commons, actions.offers: [pick_berries], actions.regrow: 5000}

collect_wood:
  type: actions.action
  actions.reserves: false
  actions.gives: [{proto: wood, count: 2}]
knap_flint:
  type: actions.action
  actions.reserves: false
  actions.gives: [{proto: flint}]
pick_berries:
  type: actions.action
  actions.reserves: false
  actions.gives: [{proto: berries, count: 1, up_to: 3}]

# These take a tool, and one worker at a time.
deposit:
  items.fixed: true
  maps.blocks_walking: true
  actions.charges: 4
  actions.regrow: 30000

timber_tree: {type: item, inherits: deposit, actions.offers: [chop]}
boulder: {type: item, inherits: deposit, actions.offers: [quarry]}
ore_vein: {type: item, inherits: deposit, actions.offers: [mine], actions.regrow: 60000}

chop:
  type: actions.action
  actions.time: 2500
  actions.tool: axe
  actions.gives: [{proto: wood, count: 4, up_to: 6}, {proto: resin, chance: 60}]
quarry:
  type: actions.action
  actions.time: 2500
  actions.tool: pick
  actions.gives: [{proto: stone, count: 2, up_to: 3}, {proto: flint, chance: 30}]
mine:
  type: actions.action
  actions.time: 4000
  actions.tool: pick
  actions.gives: [{proto: iron_ore, count: 1, up_to: 2}, {proto: stone, chance: 50}]

loose_boulder:
  type: item
  items.fixed: true
  maps.blocks_walking: true
  maps.blocks_shots: true
  maps.ignores_warps: true
  actions.pushable: true
  # So that no passage can be shut for good.
  actions.pullable: true
  actions.push_time: 900

handcart:
  type: item
  items.fixed: true
  items.container: true
  actions.pushable: true
  actions.pullable: true
  actions.pull_pace: 75

traders_chest:
  type: item
  items.fixed: true
  items.container: true
  worldsim.owner: trader
