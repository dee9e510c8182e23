# Frozen: never edit.
content.enums:
  material: [wood, iron]
content.properties:
  game.weight: {of: item, type: int, default: 1, min: 0, max: 999, audience: public}
  game.made_of: {of: [item, critter], type: material, storage: lazy}
  game.motto: {of: critter, type: text, audience: owner, writers: players}
  game.seal: {type: bytes}
  game.price: {type: real}
  game.sworn: {type: bool}
  game.camp: {type: "cell?"}
  game.head: {type: "entity?"}
  game.stock: {type: "list<{proto: prototype, count: int?}>"}
  game.ranks: {type: "map<text,int>"}
  game.notes: {type: any}
content.types:
  guild: {held_by: world, audience: public}
  quest: {held_by: [critter, guild], audience: owner}
content.texts:
  en:
    coin: {name: Coin, about: It glints.}
  de:
    coin.name: Münze
content.languages:
  gsw: {fallback: de}
wolf_hunt: {type: quest, game.stock: [{proto: pelt, count: 2}, {proto: coin}]}

estate: {type: location, maps.maps: [yard, cellar]}
yard: {type: map, maps.grid: ../maps/yard.tmx, combat.safe: true}
cellar:
  type: map
  maps.grid: ../maps/cellar.map
  combat.pvp: true
  rounds.spawns: {red: [[1, 1]], blue: [[4, 1]]}
  rounds.goal: [2, 2]
  maps.spawns:
    - {proto: coin, count: 1, amount: 5, at: [1, 2], to: [1, 2]}

person:
  items.slots: {hand: public, head: owner}
  combat.zones: [head]
  combat.max_health: 100
  combat.max_stamina: 50
  combat.max_food: 80
settler:
  type: critter
  inherits: [person]
  critters.name: Settler
  critters.speed: 4
  critters.faction: folk
  research.role: director
  combat.damage: 3
  combat.keeps_items: true
  combat.respawn_point: {map: yard, at: [1, 1]}
trader:
  type: critter
  inherits: person
  critters.faction: merchants
  ai.behaviour: none
  worldsim.on_theft: robbed
pony: {type: critter, actions.seats: 1}
wolf:
  type: critter
  critters.faction: wolves
  ai.enemies: [folk]
  ai.prey: [merchants]
  combat.max_health: 20
  combat.damage: 2
  combat.inflicts: [venom]
  combat.loot: [{proto: pelt, count: 2, up_to: 2, chance: 100}]
  combat.remains: remains
  combat.corpse_time: 86400000
  combat.respawn_time: 86400000
head: {type: combat.zone, combat.covered_by: [head], combat.damage_bonus: 50, combat.aim_penalty: 30}
venom: {type: combat.buff, combat.duration: 86400000, combat.speed_bonus: -10, combat.max_stacks: 3}

coin: {type: item, items.stackable: true}
wood: {type: item, items.stackable: true}
pelt: {type: item, items.stackable: true}
bag: {type: item, items.container: true}
remains: {type: item, items.container: true, items.fixed: true}
axe: {type: item, items.fits: [hand], items.tags: [axe], combat.damage: 8, game.made_of: iron}
bread: {type: item, items.stackable: true, combat.feeds: 35, combat.cures: [venom]}
gate: {type: item, items.fixed: true, maps.blocks_walking: true, maps.obstacle: door}
anvil: {type: item, items.fixed: true, items.tags: [anvil]}
oak: {type: item, items.fixed: true, actions.offers: [chop], actions.charges: 4,
      actions.regrow: 86400000}
chop: {type: actions.action, actions.time: 1, actions.tool: axe,
       actions.gives: [{proto: wood, count: 3}]}
make_axe:
  type: crafting.recipe
  crafting.inputs: {wood: 2}
  crafting.outputs: {axe: 1}
  crafting.time: 1
  crafting.tools: [axe]
  crafting.stations: [anvil]
  crafting.research: [fire]

desk: {type: item, items.fixed: true, research.bench: 1, research.upgrades: {2: {coin: 5}}}
fire: {type: research.node, research.name: Fire, research.study_time: 30000}
smithing: {type: research.node, research.requires: [fire], research.tier: 2, research.opens_era: 1,
           research.prototype: pelt}
fire_book: {type: item, research.writing: book, research.subject: fire}

settlement: {type: rounds.mode, rounds.persistent: true}
skirmish:
  type: rounds.mode
  rounds.arenas: [cellar]
  rounds.teams: [red, blue]
  rounds.kit: {axe: 1}
  rounds.kill_score: 1
  rounds.score_limit: 5
  rounds.hold_time: 20000

long_days:
  type: worldsim.calendar
  worldsim.day_length: 2400000000
  worldsim.start_hour: 8
  worldsim.day_phases: [{name: day, hour: 7, light: 1}, {name: night, hour: 21, light: 0.2}]
folk: {type: worldsim.faction, worldsim.relations: {wolves: -60}, worldsim.drift: 0}
merchants: {type: worldsim.faction, worldsim.drift: 0}
wolves: {type: worldsim.faction}
robbed: {type: worldsim.memory, worldsim.weight: -40, worldsim.stacks: 3, worldsim.fades: 0}
market: {type: worldsim.site, worldsim.routes: {den: 86400000}}
den: {type: worldsim.site, worldsim.map: cellar, worldsim.at: [3, 2], worldsim.gate: [1, 1]}
pedlar: {type: worldsim.traveller, worldsim.critter: trader, worldsim.itinerary: [market, den],
         worldsim.stay: 86400000, worldsim.carries: {coin: 3}}
raid:
  type: worldsim.story
  worldsim.chance: 0
  worldsim.when: {during: [night], from_day: 2, facts: [war], unless: [peace], at_least: {debt: 1},
                  relation: {faction: folk, other: wolves, min: -100, max: 0}, players: 1, on: yard}
  worldsim.opening: [{publish: raid_on, value: 3, secret: false}]
  worldsim.closing: [{clear: true}, {retract: raid_on}]
  worldsim.phases:
    - {name: omen, effects: [{announce: Wolves howl.}], lasts: 86400000, then: attack}
    - name: attack
      effects:
        - {spawn: {proto: wolf, site: den, count: 1}}
        - {shift: {faction: folk, other: wolves, by: -5}}
      branches: [{when: {defeated: true}, to: end}]
