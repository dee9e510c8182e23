# The slow loop: days, factions, memories, the pedlar's round and what happens in the valley.

valley_calendar:
  type: worldsim.calendar
  worldsim.day_length: 1200000
  worldsim.start_hour: 8
  worldsim.day_phases:
    - {name: dawn, hour: 5, light: 0.2}
    - {name: day, hour: 7, light: 1}
    - {name: dusk, hour: 19, light: 1}
    - {name: night, hour: 21, light: 0.2}

valley_folk:
  type: worldsim.faction
  worldsim.relations: {wolves: -60, outlaws: -80}
merchants: {type: worldsim.faction, worldsim.drift: 120000}
wolves: {type: worldsim.faction}
outlaws: {type: worldsim.faction}
game: {type: worldsim.faction}

robbed:
  type: worldsim.memory
  worldsim.weight: -40
  worldsim.stacks: 3
  worldsim.fades: 1200000
good_custom:
  type: worldsim.memory
  worldsim.weight: 2
  worldsim.stacks: 10
  worldsim.fades: 1200000

market:
  type: worldsim.site
  worldsim.map: village
  worldsim.at: [29, 20]
  worldsim.gate: [32, 2]
  worldsim.routes: {camp: 30000}
camp:
  type: worldsim.site
  worldsim.map: wilds
  worldsim.at: [13, 27]
  worldsim.gate: [26, 45]
  worldsim.routes: {far_town: 90000}
far_town: {type: worldsim.site}
stone_ring:
  type: worldsim.site
  worldsim.map: wilds
  worldsim.at: [12, 11]
bridge:
  type: worldsim.site
  worldsim.map: wilds
  worldsim.at: [42, 20]

pedlars_round:
  type: worldsim.traveller
  worldsim.critter: pedlar
  worldsim.itinerary: [camp, market, far_town]
  worldsim.stay: 120000

# An event, every night.
howling:
  type: worldsim.story
  worldsim.when: {during: [night]}
  worldsim.opening:
    - {announce: Something howls at the ring of stones.}
    - {publish: howling}
    - {spawn: {proto: night_wolf, site: stone_ring, count: 3}}
  worldsim.phases:
    - name: prowling
      branches: [{when: {during: [dawn, day]}, to: end}]
  worldsim.closing:
    - {clear: true}
    - {retract: howling}

# An arc. scripts/wolves.js counts the wolves.
toll_bridge:
  type: worldsim.story
  worldsim.when: {at_least: {wolves_slain: 10}}
  worldsim.cooldown: 1200000
  worldsim.phases:
    - name: rumour
      effects:
        - {announce: "With the wolves thinned out, strangers have been seen on the road."}
      lasts: 60000
      then: blockade
    - name: blockade
      effects:
        - {announce: Raiders hold the bridge in the wilds!}
        - {publish: bridge_held}
        - {spawn: {proto: raider, site: bridge, count: 3}}
      branches: [{when: {defeated: true}, to: relief}]
      lasts: 600000
      then: plunder
    - name: relief
      effects:
        - {announce: "The bridge is free, and the merchants are grateful."}
        - {shift: {faction: merchants, other: valley_folk, by: 30}}
    - name: plunder
      effects:
        - {announce: The raiders have made off with a season's goods. Prices are up.}
        - {shift: {faction: merchants, other: valley_folk, by: -25}}
  worldsim.closing:
    - {clear: true}
    - {retract: bridge_held}
    - {retract: wolves_slain}
