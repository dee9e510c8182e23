# The frames of these sheets are listed in tools/art/icons.py and props.py.
looks:
  small: {image: sprites/icons.png, frame: [24, 24], anchor: [12, 16]}

  coin:
    like: small
    frames: [36, 36, 36, 36, 36, 36, 37, 38, 37]
    ms: 110
    icon: {image: sprites/icons.png, frame: [24, 24], index: 0}
  wood: {like: small, frames: [2]}
  stone: {like: small, frames: [3]}
  flint: {like: small, frames: [4]}
  resin: {like: small, frames: [5]}
  sinew: {like: small, frames: [6]}
  pelt: {like: small, frames: [7]}
  iron_ore: {like: small, frames: [8]}
  iron_ingot: {like: small, frames: [9]}
  great_fang: {like: small, frames: [10]}
  berries: {like: small, frames: [11]}
  bread: {like: small, frames: [12]}
  raw_meat: {like: small, frames: [13]}
  roast: {like: small, frames: [14]}
  salve: {like: small, frames: [15]}
  bowyers_notes: {like: small, frames: [27]}
  old_notes: {like: small, frames: [28]}
  smiths_book: {like: small, frames: [29]}
  blank_book: {like: small, frames: [30]}
  written_book: {like: small, frames: [31]}

  axe: {like: small, frames: [16], held: held_axe}
  pick: {like: small, frames: [17], held: held_pick}
  hammer: {like: small, frames: [18], held: held_hammer}
  sword: {like: small, frames: [24], held: held_sword}
  jerkin: {like: small, frames: [25], held: held_jerkin}
  helmet: {like: small, frames: [26], held: held_helmet}
  lantern: {like: small, frames: [1], held: held_lantern, light: {radius: 5, flicker: 0.04}}
  torch:
    like: small
    frames: [19]
    held: held_torch
    light: {radius: 7, color: "#ffcc90", flicker: 0.12}
  spear:
    like: small
    frames: [20]
    held: held_spear
    events:
      combat.attack: {animation: thrust, sound: swing}
  bow:
    like: small
    frames: [22]
    held: held_bow
    events:
      combat.attack: {animation: shoot, sound: bow}
  arrow:
    image: sprites/arrow.png
    frame: [24, 24]
    anchor: [12, 12]
    facings: [0, 15, 30, 45, 60, 75, 90, 105, 120, 135, 150, 165, 180]
    animations:
      flight: {frames: [1]}
  javelin: {like: arrow, image: sprites/javelin.png, held: held_javelin}

  # Buffs and research, which have only icons.
  bleeding: {like: small, frames: [32]}
  burning: {like: small, frames: [33]}
  well_fed: {like: small, frames: [34]}
  bowyery: {like: bow}
  herb_lore: {like: small, frames: [35]}
  tanning: {like: pelt}
  smelting: {like: iron_ingot}
  ironworking: {like: sword}

  prop: {image: sprites/props.png, frame: [48, 64], anchor: [24, 48]}
  deadfall:
    like: prop
    image: [sprites/deadfall1.png, sprites/deadfall2.png, sprites/deadfall3.png]
    flat: true
    states:
      exhausted: {when: actions.spent, reaches: actions.charges, frames: [1]}
  flint_bed:
    like: deadfall
    image: [sprites/flint_bed1.png, sprites/flint_bed2.png, sprites/flint_bed3.png]
  berry_bush:
    like: prop
    frames: [0]
    states:
      exhausted: {when: actions.spent, reaches: actions.charges, frames: [1]}
  boulder:
    like: prop
    frames: [2]
    states:
      exhausted: {when: actions.spent, reaches: actions.charges, frames: [3]}
  ore_vein:
    like: prop
    frames: [4]
    states:
      exhausted: {when: actions.spent, reaches: actions.charges, frames: [5]}
  timber_tree:
    image: sprites/timber_tree.png
    frame: [64, 96]
    anchor: [32, 80]
    states:
      exhausted: {when: actions.spent, reaches: actions.charges, frames: [1]}
  loose_boulder: {like: prop, frames: [6]}
  handcart: {like: prop, frames: [7]}
  traders_chest: {like: prop, frames: [8]}
  remains: {like: prop, frames: [9]}
  workbench: {like: prop, frames: [10]}
  forge:
    like: prop
    frames: [11, 12, 13]
    light: {radius: 4, color: "#ffa860", flicker: 0.15}
    particles: smoke
  cooking_pot:
    like: prop
    frames: [14, 15, 16]
    light: {radius: 3, color: "#ffb870", flicker: 0.2}
    particles: steam
  study_desk:
    like: prop
    frames: [17]
    light: {radius: 3, flicker: 0.08}
    states:
      upgraded: {when: research.bench, is: 2, frames: [18]}
