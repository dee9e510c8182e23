# All players are of one faction, so what one discovers, all know.

study_desk:
  type: item
  inherits: station
  research.bench: 1
  research.owner: valley_folk
  research.upgrades: {2: {wood: 6, stone: 4}}

bowyery:
  type: research.node
  research.name: Bowyery
  research.study_time: 60000
herb_lore:
  type: research.node
  research.name: Herb lore
  research.study_time: 45000
tanning:
  type: research.node
  research.name: Tanning
  research.study_time: 20000
  research.prototype: pelt
smelting:
  type: research.node
  research.name: Smelting
  research.study_time: 300000
  research.tier: 2
ironworking:
  type: research.node
  research.name: Ironworking
  research.requires: [smelting, tanning]
  research.study_time: 60000
  research.tier: 2
  research.prototype: iron_ingot
  research.opens_era: 1

# The warden's reward.
bowyers_notes:
  type: item
  game.value: 20
  research.writing: notes
  research.subject: bowyery
  research.worth_time: 50000
# In the ruin.
old_notes:
  type: item
  game.value: 20
  research.writing: notes
  research.subject: herb_lore
  research.worth_time: 40000
# In the outlaw's den.
smiths_book:
  type: item
  game.value: 60
  research.writing: book
  research.subject: smelting

blank_book: {type: item, game.value: 15, research.becomes: written_book}
written_book: {type: item, game.value: 20, research.writing: book}
