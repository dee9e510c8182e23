# The columns of these sheets are listed in tools/art/stances.py and beasts.py.
looks:
  figure:
    frame: [64, 64]
    anchor: [32, 50]
    facings: [down, down_right, right, up_right, up]

  person:
    like: figure
    shadow: 8
    animations:
      idle: {frames: [0, 1], ms: 600}
      walk: {frames: [2, 3, 4, 5, 6, 7], ms: 110}
      attack: {frames: [8, 9, 10, 10], ms: 80}
      work: {frames: [12, 11], ms: 250}
      hurt: {frames: [13], ms: 220}
      knocked_out: {frames: [13, 15]}
      dead: {frames: [13, 14, 16], ms: 110}

  player:
    like: person
    image: [sprites/people/player.png, sprites/people/player2.png, sprites/people/player3.png]
    animations:
      # The repeats are for a torch's flame.
      idle: {frames: [0, 26, 0, 26, 1, 27, 1, 27]}
      walk: {frames: [2, 3, 4, 5, 6, 7], ms: 85}
      thrust: {frames: [17, 18, 18, 19], ms: 80, loop: false}
      shoot: {frames: [20, 21, 21, 22], ms: 90, loop: false}
      hew: {frames: [10, 10, 9, 8, 8, 9], ms: 100}
      gather: {frames: [23, 24], ms: 250}
      push: {frames: [18]}
      ride: {frames: [25]}

  villager:
    like: person
    image:
      - sprites/people/villager.png
      - sprites/people/farmer.png
      - sprites/people/villager2.png
      - sprites/people/farmer2.png
      - sprites/people/villager3.png
  innkeeper: {like: person, image: sprites/people/innkeeper.png}
  warden: {like: person, image: sprites/people/warden.png}
  trader: {like: person, image: sprites/people/trader.png}
  pedlar: {like: person, image: sprites/people/pedlar.png}
  guard: {like: person, image: sprites/people/guard.png}
  outlaw:
    like: person
    image: sprites/people/outlaw.png
    events:
      combat.attack: {animation: attack, sound: bow}
  raider: {like: outlaw, image: sprites/people/raider.png}

  beast:
    like: figure
    shadow: 10
    animations:
      idle: {frames: [0, 1], ms: 450}
      walk: {frames: [2, 3, 4, 5, 6, 7], ms: 75}
      attack: {frames: [8, 9, 9, 10], ms: 80}
      hurt: {frames: [11], ms: 220}
      dead: {frames: [11, 12, 13], ms: 100}

  wolf:
    like: beast
    image: sprites/beasts/wolf.png
    events:
      combat.attack: {animation: attack, sound: bite}
      combat.killed: {particles: dust, sound: yelp}
  night_wolf: {like: wolf, image: sprites/beasts/night_wolf.png}
  pack_leader: {like: wolf, image: sprites/beasts/pack_leader.png, shadow: 14}
  dog:
    like: wolf
    image: sprites/beasts/dog.png
    shadow: 8
    animations:
      idle: {frames: [0, 1], ms: 220}
    events:
      combat.attack: {animation: attack, sound: bark}
  deer: {like: beast, image: sprites/beasts/deer.png}
  hare: {like: beast, image: sprites/beasts/hare.png, shadow: 6}
  pony: {like: beast, image: sprites/beasts/pony.png, shadow: 13, seat: 11}

  # What is drawn over a player who holds or wears it.
  held_spear: {like: player, image: sprites/held/spear.png}
  held_javelin: {like: player, image: sprites/held/javelin.png}
  held_axe: {like: player, image: sprites/held/axe.png}
  held_pick: {like: player, image: sprites/held/pick.png}
  held_hammer: {like: player, image: sprites/held/hammer.png}
  held_sword: {like: player, image: sprites/held/sword.png}
  held_torch: {like: player, image: sprites/held/torch.png}
  held_lantern: {like: player, image: sprites/held/lantern.png}
  held_bow: {like: player, image: sprites/held/bow.png}
  held_helmet: {like: player, image: sprites/held/helmet.png}
  held_jerkin: {like: player, image: sprites/held/jerkin.png}
