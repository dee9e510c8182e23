# Frozen: never edit.
looks:
  settler:
    image: [sheet.png, sheet.png]
    frame: [8, 8]
    anchor: [4, 7]
    facings: [down, right, 0]
    shadow: 3
    seat: 2
    animations:
      idle: {frames: [0, 1], ms: 500}
      attack: {frames: [2, 3], ms: 90, loop: false}
    events: {toll.bell: {animation: attack}}
    actions: {chop: {animation: attack}}
  trader: {like: settler, image: sheet.png}
  axe:
    image: sheet.png
    frame: [8, 8]
    frames: [0, 1]
    ms: 200
    icon: {image: sheet.png, frame: [8, 8], index: 3}
    light: {radius: 6, color: "#ffc880", flicker: 0.15}
    held: axe_in_hand
    particles: sparks
  axe_in_hand: {like: settler, behind: [0]}
  oak:
    image: sheet.png
    icon: sheet.png
    flat: true
    states:
      felled: {when: actions.spent, reaches: actions.charges, icon: null}
      heavy: {when: game.weight, is: 900, shadow: 5}
particles:
  sparks: {count: 12, life: [200, 450], speed: 40, angle: [0, 90], gravity: 200, offset: [0, -16],
           scatter: [2, 2], size: [3, 1], colors: [white, "#f40", "#ff400000"], additive: true,
           soft: true}
  leaves: {picture: {image: sheet.png, frame: [8, 8], index: 1}}
sounds:
  bell: tick.wav
  axe: {files: [tick.wav, tick.wav], volume: 0.7, range: 12}
events:
  toll.bell: {sound: bell, particles: sparks}
actions:
  chop: {animation: work, sound: axe, particles: leaves, every: 600, at: target}
login: {title: Frozen, tagline: As it was., picture: sheet.png}
