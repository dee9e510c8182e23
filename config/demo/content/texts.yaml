# The names that clients show.
content.texts:
  en:
    # maps.yaml
    valley.name: The Valley
    village.name: Alderford
    wilds.name: The Wilds
    cave.name: Greymuzzle Cave
    # critters.yaml
    player.name: Traveller
    villager.name: Villager
    innkeeper.name: Innkeeper
    warden.name: Warden
    trader.name: Trader
    pedlar.name: Pedlar
    guard.name: Guard
    dog.name: Dog
    pony.name: Pony
    head.name: Head
    torso.name: Torso
    legs.name: Legs
    # beasts.yaml
    remains.name: Remains
    wolf.name: Wolf
    night_wolf.name: Night wolf
    pack_leader.name: Pack leader
    deer.name: Deer
    hare.name: Hare
    outlaw.name: Outlaw
    raider.name: Raider
    bleeding.name: Bleeding
    # items.yaml
    coin.name: Coin
    lantern.name: Lantern
    wood.name: Wood
    stone.name: Stone
    flint.name: Flint
    resin.name: Resin
    sinew.name: Sinew
    pelt.name: Pelt
    iron_ore.name: Iron ore
    iron_ingot.name: Iron ingot
    great_fang.name: Great fang
    berries.name: Berries
    bread.name: Bread
    raw_meat.name: Raw meat
    roast.name: Roast
    salve.name: Salve
    well_fed.name: Well fed
    axe.name: Flint axe
    pick.name: Flint pick
    hammer.name: Stone hammer
    torch.name: Torch
    burning.name: Burning
    spear.name: Flint spear
    javelin.name: Javelin
    bow.name: Bow
    arrow.name: Arrow
    sword.name: Iron sword
    jerkin.name: Leather jerkin
    helmet.name: Iron helmet
    # gathering.yaml
    deadfall.name: Deadfall
    flint_bed.name: Flint bed
    berry_bush.name: Berry bush
    collect_wood.name: Collect wood
    knap_flint.name: Knap flint
    pick_berries.name: Pick berries
    timber_tree.name: Timber tree
    boulder.name: Boulder
    ore_vein.name: Ore vein
    chop.name: Chop wood
    quarry.name: Quarry stone
    mine.name: Mine ore
    loose_boulder.name: Loose boulder
    handcart.name: Handcart
    traders_chest.name: Trader's chest
    # recipes.yaml
    workbench.name: Workbench
    forge.name: Forge
    cooking_pot.name: Cooking pot
    make_spear.name: Make a spear
    make_torch.name: Make a torch
    make_salve.name: Mix a salve
    make_roast.name: Roast meat
    make_axe.name: Make an axe
    make_pick.name: Make a pick
    make_hammer.name: Make a hammer
    make_javelins.name: Make javelins
    make_bow.name: Make a bow
    make_arrows.name: Make arrows
    make_jerkin.name: Sew a jerkin
    make_ingot.name: Smelt iron
    make_sword.name: Forge a sword
    make_helmet.name: Forge a helmet
    # research.yaml
    study_desk.name: Study desk
    bowyery.name: Bowyery
    herb_lore.name: Herb lore
    tanning.name: Tanning
    smelting.name: Smelting
    ironworking.name: Ironworking
    bowyers_notes.name: Bowyer's notes
    old_notes.name: Herbalist's notes
    smiths_book.name: Smith's book
    blank_book.name: Blank book
    written_book.name: Written book
    # world.yaml
    valley_folk.name: Valley folk
    merchants.name: Merchants
    wolves.name: Wolves
    outlaws.name: Outlaws
    game.name: Game
    robbed.name: Robbed
    good_custom.name: Good custom
    market.name: Market
    camp.name: Camp
    far_town.name: Far town
    stone_ring.name: Ring of stones
    bridge.name: Bridge
    pedlars_round.name: The pedlar's round
    howling.name: The howling
    toll_bridge.name: The toll bridge
    # scripts/quest.js: what to do at each stage
    quest.unasked: Talk to the warden in the square.
    quest.arm: Gather wood and flint by the north road, and make a spear.
    quest.hunt: Go north into the wilds, and kill a wolf.
    quest.report: Return to the warden.
    quest.done: Make a bow. If nobody knows how, read the bowyer's notes and study at the desk.
