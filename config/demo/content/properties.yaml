content.properties:
  # What the trade script takes for an item's fair price, in coins. Nobody buys one with 0.
  game.value: {of: item, type: int, min: 0, max: 10000, audience: public}
  # What a merchant sells, and never runs out of.
  game.wares: {of: critter, type: "list<prototype>", audience: public}
