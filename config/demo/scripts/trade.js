// Buying and selling. Coins only change hands; wares come from nowhere and go there.
// Prices follow the merchant's attitude, which is 0 without the module worldsim.

var reach = require("./reach");

var max_count = 100;
// From this attitude down, a merchant will not deal.
var shuns_at = -60;
var restocks_after_ms = 5 * 60 * 1000;
var loaves_in_chest = 6;

/**
 * @param {Strake.CritterEntity} player
 * @param {Strake.AnyEntity} merchant
 * @returns {number} The merchant's attitude.
 */
function open_dealings(player, merchant) {
    reach.expect_near(player, merchant);
    if (merchant.type !== "critter" || merchant.wares.length === 0) {
        refuse("no_merchant", "that is no merchant");
    }
    var attitude = strake.has("worldsim.attitude") ? worldsim.attitude(merchant, player) : 0;
    if (attitude <= shuns_at) refuse("shunned", "I do not deal with thieves");
    return attitude;
}

// The best of friends pays 75% of an item's value and gets as much, so a round trip never gains.

/** @param {Strake.Prototype} ware @param {number} attitude */
function asking_price(ware, attitude) {
    var value = strake.inherited("item", ware, "game.value");
    return Math.ceil(value * (400 - (attitude < 0 ? 4 * attitude : attitude)) / 400);
}

/** @param {Strake.ItemEntity} item @param {number} attitude */
function bid(item, attitude) {
    return Math.floor(item["game.value"] * (200 + attitude) / 400);
}

/** @param {number | null | undefined} count */
function checked(count) {
    if (count === null || count === undefined) return 1;
    if (count < 1 || count > max_count) refuse("bad_count", "from 1 to " + max_count + " at once");
    return count;
}

/** @param {Strake.Entity} merchant @param {Strake.Entity} player */
function remember_custom(merchant, player) {
    if (strake.has("worldsim.remember")) worldsim.remember(merchant, player, "good_custom");
}

strake.operation("trade.prices", {
    help: "What a merchant asks for its wares, and bids for what you carry, in coins apiece",
    params: {player: "actor", merchant: "entity"},
    result: "{attitude: int, asks: map<text,int>, bids: map<text,int>}",
    callers: "players"
}, function (player, merchant) {
    var attitude = open_dealings(player, merchant);
    /** @type {Record<string, number>} */
    var asks = {};
    /** @type {Record<string, number>} */
    var bids = {};
    merchant.wares.forEach(function (ware) { asks[ware] = asking_price(ware, attitude); });
    player.children("item").forEach(function (item) {
        if (item.proto && bid(item, attitude) > 0) bids[item.proto] = bid(item, attitude);
    });
    return {attitude: attitude, asks: asks, bids: bids};
});

strake.operation("trade.buy", {
    help: "Buy from a merchant; returns the coins paid",
    params: {player: "actor", merchant: "entity", ware: "text", count: "int?"},
    result: "int",
    callers: "players"
}, function (player, merchant, name, count) {
    var attitude = open_dealings(player, merchant);
    var ware = merchant.wares.find(function (one) { return one === name; });
    if (!ware) return refuse("not_sold", "I have none of that");
    var price = asking_price(ware, attitude) * checked(count);
    if (items.count(player, "coin") < price) refuse("too_dear", "that takes " + price + " coins");
    items.give(player, merchant, "coin", price);
    items.add(player, ware, checked(count));
    remember_custom(merchant, player);
    return price;
});

strake.operation("trade.sell", {
    help: "Sell what you carry to a merchant; returns the coins got",
    params: {player: "actor", merchant: "entity", item: "entity", count: "int?"},
    result: "int",
    callers: "players"
}, function (player, merchant, item, count) {
    var attitude = open_dealings(player, merchant);
    if (!item.exists || item.holder !== player || item.type !== "item") {
        refuse("not_yours", "you do not carry that");
    }
    var price = bid(item, attitude) * checked(count);
    if (price === 0) refuse("not_wanted", "that is worth nothing to me");
    items.destroy(item, checked(count));
    var purse = items.count(merchant, "coin");
    if (purse < price) refuse("no_coins", "I have only " + purse + " coins; buy something first");
    items.give(merchant, player, "coin", price);
    return price;
});

strake.on("worldsim.theft_seen", {optional: true}, function (owner, thief) {
    replication.show(owner, "trade.shout", "Thief! I know you, " + thief["critters.name"] + "!");
    owner.schedule("trade.restock", restocks_after_ms);
});

strake.timer("trade.restock", {help: "Put bread back in a trader's chest"}, function (owner) {
    (owner.holder ? owner.holder.children("item") : []).forEach(function (chest) {
        if (chest.proto !== "traders_chest") return;
        var lack = loaves_in_chest - items.count(chest, "bread");
        if (lack > 0) items.add(chest, "bread", lack);
    });
});
