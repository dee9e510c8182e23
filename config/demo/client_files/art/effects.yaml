events:
  combat.attack: {animation: attack, sound: swing}
  combat.hurt: {animation: hurt, particles: blood, sound: hit}
  combat.missed: {sound: miss}
  combat.killed: {particles: dust, sound: fall}

actions:
  collect_wood: {animation: gather, sound: rustle, particles: chips, every: 500, at: target}
  knap_flint: {animation: gather, sound: pick, particles: grit, every: 500, at: target}
  pick_berries: {animation: gather, sound: rustle, particles: leaves, every: 500, at: target}
  chop: {animation: hew, sound: chop, particles: chips, every: 600, at: target}
  quarry: {animation: hew, sound: pick, particles: grit, every: 600, at: target}
  mine: {animation: hew, sound: pick, particles: sparks, every: 600, at: target}
  push: {animation: push, sound: scrape, particles: dust, at: target}
  # A secret recipe shows as `craft`.
  craft: {animation: work, sound: rustle, every: 500}
  make_salve: {animation: work, sound: rustle, every: 500}
  make_jerkin: {animation: work, sound: rustle, every: 500}
  make_roast: {animation: work, sound: rustle, every: 1000}
  make_spear: {animation: work, sound: tap, particles: chips, every: 500}
  make_torch: {animation: work, sound: tap, particles: chips, every: 500}
  make_axe: {animation: work, sound: tap, particles: chips, every: 500}
  make_pick: {animation: work, sound: tap, particles: chips, every: 500}
  make_hammer: {animation: work, sound: tap, particles: chips, every: 500}
  make_javelins: {animation: work, sound: tap, particles: chips, every: 500}
  make_bow: {animation: work, sound: tap, particles: chips, every: 500}
  make_arrows: {animation: work, sound: tap, particles: chips, every: 500}
  make_ingot: {animation: hew, sound: anvil, particles: sparks, every: 600}
  make_sword: {animation: hew, sound: anvil, particles: sparks, every: 600}
  make_helmet: {animation: hew, sound: anvil, particles: sparks, every: 600}

particles:
  blood: {count: 9, life: [250, 450], speed: [35, 75], angle: [-70, 70], gravity: 380,
          offset: [0, -14], size: [2.5, 1.5], colors: ["#e0483c", "#b03634", "#82262c60"]}
  chips: {count: 5, life: [250, 420], speed: [35, 65], angle: [-60, 60], gravity: 380,
          offset: [0, -8], size: 2, colors: ["#e8cd9c", "#d9ab6c", "#aa744060"]}
  grit: {count: 6, life: [250, 420], speed: [35, 70], angle: [-65, 65], gravity: 400,
         offset: [0, -8], size: [2, 1.5], colors: ["#e0dcd0", "#9a9794", "#62616a60"]}
  leaves: {count: 4, life: [450, 750], speed: [12, 26], angle: [-80, 80], gravity: 70,
           offset: [0, -12], scatter: [7, 3], size: 2, colors: ["#a5cb66", "#7db14e", "#55913e40"]}
  sparks: {count: 10, life: [200, 450], speed: [45, 100], angle: [-80, 80], gravity: 300,
           offset: [0, -10], size: [2, 1], colors: [white, orange, "#ff400000"], additive: true}
  dust: {count: 9, life: [400, 700], speed: [8, 24], offset: [0, -3], scatter: [8, 2],
         size: [8, 18], colors: ["#d8ccb0a0", "#d8ccb000"], soft: true}
  smoke: {count: 7, life: [1800, 2600], speed: [8, 13], angle: [-5, 25], offset: [0, -46],
          size: [7, 20], colors: ["#60606800", "#707078b0", "#90909860", "#a0a0a800"], soft: true}
  steam: {count: 4, life: [1100, 1600], speed: [7, 12], angle: [-12, 12], offset: [0, -13],
          scatter: [4, 0], size: [5, 11], colors: ["#ffffff90", "#ffffff00"], soft: true}
  sparkle: {count: 18, life: [500, 1000], speed: [14, 42], angle: [-50, 50], offset: [0, -16],
            scatter: [12, 10], size: [1, 3, 1], colors: [white, yellow, "#e8c06300"]}
  hearts: {count: 3, life: [800, 1200], speed: [16, 28], angle: [-30, 30], offset: [0, -22],
           scatter: [7, 3], size: [6, 11, 11], colors: [white, white, "#ffffff00"],
           picture: sprites/heart.png}

sounds:
  chop: {files: [sounds/chop.wav, sounds/chop2.wav], volume: 0.6}
  pick: {files: [sounds/pick.wav, sounds/pick2.wav], volume: 0.35}
  swing: {files: sounds/swing.wav, volume: 0.4}
  hit: {files: sounds/hit.wav, volume: 0.7}
  miss: {files: sounds/miss.wav, volume: 0.3}
  fall: {files: sounds/fall.wav, volume: 0.7}
  bow: {files: sounds/bow.wav, volume: 0.5}
  bite: {files: sounds/bite.wav, volume: 0.55}
  yelp: {files: sounds/yelp.wav, volume: 0.35}
  bark: {files: sounds/bark.wav, volume: 0.5}
  anvil: {files: sounds/anvil.wav, volume: 0.35}
  tap: {files: sounds/tap.wav, volume: 0.4}
  rustle: {files: sounds/rustle.wav, volume: 0.25}
  scrape: {files: sounds/scrape.wav, volume: 0.5}
  # For the interface and the client's scripts.
  click: {files: sounds/click.wav, volume: 0.25}
  open: {files: sounds/open.wav, volume: 0.25}
  close: {files: sounds/close.wav, volume: 0.25}
  refuse: {files: sounds/refuse.wav, volume: 0.35}
  pick_up: {files: sounds/pick_up.wav, volume: 0.35}
  drop: {files: sounds/drop.wav, volume: 0.5}
  equip: {files: sounds/equip.wav, volume: 0.35}
  coins: {files: sounds/coins.wav, volume: 0.3}
  chat: {files: sounds/chat.wav, volume: 0.2}
  done: {files: sounds/done.wav, volume: 0.4}
  quest: {files: sounds/quest.wav, volume: 0.45}
  discovery: {files: sounds/discovery.wav, volume: 0.45}
