# What the scripts in client_files/scripts show.
content.texts:
  en:
    offer.talk: Talk
    offer.trade: Trade
    offer.feed: Feed
    offer.pet: Pet
    offer.stay: Tell to stay
    dialogue.leave: Farewell
    greeter.first: "Welcome, {name}. The warden and the innkeeper both have work for you."
    greeter.again: "Welcome back, {name}."

    quest.title: Wolves on the road
    quest.craft: "Press [color=gold]C[/color] and make a spear."
    quest.equip: "Take your weapon in hand: click it in the bar below."
    quest.attack: "Follow the road north, and kill a wolf: click it, or press [color=gold]Space[/color]."
    quest.read: "Press [color=gold]I[/color] and read the bowyer's notes."
    quest.study: "Study [color=gold]bowyery[/color] at the desk in the house south-west of the square."
    quest.bow: "Make a bow at the [color=gold]workbench[/color] in the smithy, west of the square."
    quest.complete: "The valley has bows again. Beyond the river lies the pack's cave: take a torch."
    quest.says.arm: "Wolves are on the north road. Make yourself a [color=gold]spear[/color]: wood and flint lie by the way."
    quest.says.hunt: "That will do. Now go north, and [color=gold]kill a wolf[/color]."
    quest.says.reward: "Well done. Take [color=gold]my father's notes[/color] to the study, and we may have bows again."
    quest.says.late_reward: "Well done. We know how to make bows again: take this [color=gold]string[/color], and some [color=gold]arrows[/color]."
    quest.says.done: The road is safer for your work.

    errand.title: The lost lantern
    errand.asked: Look for the innkeeper's lantern beyond the river.
    errand.found: Take the lantern to the innkeeper.
    errand.says.asked: "I left my [color=gold]lantern[/color] somewhere beyond the river. Would you fetch it?"
    errand.says.reward: "There it is! Take these [color=gold]coins[/color] for your trouble."
    errand.says.paid: Thank you again.

    trade.buy: Buy
    trade.sell: Sell
    trade.buy.title: For sale
    trade.sell.title: Your goods
    trade.nothing: You have nothing to sell.
    trade.purse: "Coins: {coins}"
    trade.liked: Your custom is valued.
    trade.disliked: You are not trusted, and pay for it.

    dog.petted: "{name} wags his tail, and sniffs you for meat."
    dog.follows: "{name} follows you now."
    dog.stays: "{name} stays here."
