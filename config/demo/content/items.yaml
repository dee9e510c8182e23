# Materials, food and gear.

stack:
  items.stackable: true
  items.fits: [hand]

coin: {type: item, items.stackable: true}
lantern: {type: item, items.fits: [hand]}

wood: {type: item, inherits: stack, game.value: 2}
stone: {type: item, inherits: stack, game.value: 2}
flint: {type: item, inherits: stack, game.value: 2}
resin: {type: item, inherits: stack, game.value: 4}
sinew: {type: item, inherits: stack, game.value: 6}
pelt: {type: item, inherits: stack, game.value: 10}
iron_ore: {type: item, inherits: stack, game.value: 12}
iron_ingot: {type: item, inherits: stack, game.value: 30}
great_fang: {type: item, inherits: stack, game.value: 80}

berries: {type: item, inherits: stack, game.value: 2, combat.feeds: 8, combat.refreshes: 20}
bread: {type: item, inherits: stack, game.value: 6, combat.feeds: 35}
raw_meat: {type: item, inherits: stack, game.value: 4, combat.feeds: 10, items.tags: [meat]}
roast:
  type: item
  inherits: stack
  game.value: 8
  items.tags: [meat]
  combat.feeds: 50
  combat.grants: [well_fed]
salve: {type: item, inherits: stack, game.value: 12, combat.heals: 40, combat.cures: [bleeding]}

well_fed:
  type: combat.buff
  combat.duration: 120000
  combat.regeneration: 1
  combat.damage_bonus: 15

held:
  items.fits: [hand]
  combat.stamina_cost: 8
  combat.cooldown: 1000

axe: {type: item, inherits: held, items.tags: [axe], game.value: 10, combat.damage: 8}
pick: {type: item, inherits: held, items.tags: [pick], game.value: 10, combat.damage: 6}
hammer:
  type: item
  inherits: held
  items.tags: [hammer]
  game.value: 10
  combat.damage: 7
  combat.stuns: true

# Wolves leave its bearer alone; see scripts/wolves.js.
torch:
  type: item
  inherits: held
  game.value: 8
  combat.damage: 3
  combat.inflicts: [burning]

burning:
  type: combat.buff
  combat.duration: 4000
  combat.periodic_damage: 2

spear:
  type: item
  inherits: held
  items.tags: [weapon]
  game.value: 6
  combat.damage: 12
  combat.spread: 2
  combat.cooldown: 800

javelin:
  type: item
  inherits: [held, stack]
  items.tags: [weapon]
  game.value: 3
  combat.damage: 14
  combat.range: 5
  combat.thrown: true
  combat.projectile_speed: 10

bow:
  type: item
  inherits: held
  items.tags: [weapon]
  game.value: 24
  combat.damage: 15
  combat.spread: 3
  combat.range: 9
  combat.accuracy: 90
  combat.ammo: arrow
  combat.projectile_speed: 18
arrow: {type: item, inherits: stack, game.value: 1}

sword:
  type: item
  inherits: held
  items.tags: [weapon]
  game.value: 90
  combat.damage: 24
  combat.spread: 4
  combat.cooldown: 700

jerkin: {type: item, items.fits: [body], game.value: 36, combat.armour: 3}
helmet: {type: item, items.fits: [head], game.value: 70, combat.armour: 6}
