# What clients say of a thing beside its name.
content.texts:
  en:
    coin.about: The trader and the pedlar take these.
    lantern.about: Hold it for light. The innkeeper is missing one.
    wood.about: For hafts, bows and fires.
    stone.about: For a hammer, or a better desk.
    flint.about: It takes an edge.
    resin.about: Sticky, and it burns well.
    sinew.about: For bowstrings and stitching.
    pelt.about: A tanner could make something of it.
    iron_ore.about: The forge can smelt it.
    iron_ingot.about: Ready for the anvil.
    great_fang.about: Old Greymuzzle's. A merchant would pay well.
    berries.about: A mouthful that brings back your breath.
    bread.about: Plain and filling.
    raw_meat.about: Better roasted. The dog would not mind.
    roast.about: A meal that makes you stronger for a while.
    salve.about: It heals wounds and stops bleeding.
    axe.about: Hold it to fell timber.
    pick.about: Hold it to quarry stone and mine ore.
    hammer.about: For the forge. Its blows stun.
    torch.about: Hold it to light the dark. Wolves keep away.
    spear.about: Quick, and good enough for a wolf.
    javelin.about: Throw it, and pick it up again.
    bow.about: It shoots arrows a long way.
    arrow.about: For a bow.
    sword.about: The best blade in the valley.
    jerkin.about: It guards the body.
    helmet.about: It guards the head.
    bowyers_notes.about: Read them to shorten the study of bowyery.
    old_notes.about: Read them to shorten the study of herb lore.
    smiths_book.about: Read it to learn smelting.
    blank_book.about: For writing down a discovery.
    written_book.about: Someone's discovery, written down.
