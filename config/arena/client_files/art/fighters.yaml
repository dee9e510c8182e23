looks:
  fighter:
    like: player
    image: sprites/people/player3.png
    states:
      blue: {when: critters.faction, is: blue, image: sprites/people/player.png}
      red: {when: critters.faction, is: red, image: sprites/people/player2.png}
