// The panel for buying and selling, and what a robbed merchant shouts.

var player = require("./player");

var row_height = 38;
var counts = [1, 5, 20];

/**
 * @typedef {object} Prices
 * @property {number} attitude
 * @property {Record<string, number>} asks
 * @property {Record<string, number>} bids
 *
 * @typedef {object} Line
 * @property {string} name Of its button.
 * @property {string} proto
 * @property {number} count
 * @property {number} price For all of them.
 * @property {boolean} enabled
 * @property {string | Strake.Entity} what As the server is told it.
 * @property {number} [held]
 */

/** @type {{merchant: Strake.Entity, prices: Prices} | null} */
var deal = null;
var at_once = 1;

/** @param {Strake.Entity} merchant @param {boolean} opens */
function ask_prices(merchant, opens) {
    strake.call("trade.prices", merchant, function (answer) {
        if (!opens && (!deal || deal.merchant !== merchant)) return;
        deal = ui.refused(answer) ? null : {merchant: merchant, prices: answer.value};
        if (!deal || !opens) return;
        player.close_panels();
        sounds.play("open");
    });
}

/** Prices change with each deal, and there are bids only for what is carried. */
function refresh_soon() {
    strake.schedule(function () {
        if (deal) ask_prices(deal.merchant, false);
    }, {key: "trade.refresh"});
}

function close() {
    deal = null;
    sounds.play("close");
}

/** @param {Prices} prices @returns {Line[]} */
function wares(prices) {
    var coins = player.count("coin");
    return Object.keys(prices.asks).map(function (proto) {
        var price = prices.asks[proto] * at_once;
        return {name: "trade.buy." + proto, proto: proto, count: at_once, price: price,
                enabled: price <= coins, what: proto};
    });
}

/** @param {Prices} prices @returns {Line[]} */
function goods(prices) {
    return player.items().filter(function (item) {
        return prices.bids[item.proto || ""] > 0;
    }).map(function (item) {
        var proto = item.proto || "";
        var count = Math.min(at_once, item["items.stack"]);
        return {name: "trade.sell." + item.id, proto: proto, count: count, enabled: true,
                price: prices.bids[proto] * count, what: item, held: item["items.stack"]};
    });
}

/** @param {Strake.Box} row @param {Strake.Entity} merchant @param {string} verb @param {Line} line */
function draw_line(row, merchant, verb, line) {
    var name = texts.name_of(line.proto);
    if (ui.row(line.name + ".row", row).hovered && texts.has(line.proto + ".about")) {
        ui.tooltip(name, texts.get(line.proto + ".about"));
    }
    draw.icon(line.proto, ui.cut_left(row, 32, 4));
    var button = ui.centred(ui.cut_right(row, 68), 60, 26);
    draw.icon("coin", ui.cut_right(row, 24));
    ui.label(ui.cut_right(row, 36), line.price,
             {color: line.enabled ? "accent" : "bad", align: "right"});
    ui.label(row, line.held && line.held > 1 ? [name, {text: " ×" + line.held, color: "muted"}] : name);
    if (!ui.button(line.name, button, texts.get(verb), {enabled: line.enabled})) return;
    strake.call(verb, merchant, line.what, line.count, function (answer) {
        if (!ui.refused(answer)) sounds.play("coins");
        refresh_soon();
    });
}

/** @param {Strake.Box} box @param {Strake.Entity} merchant @param {string} verb @param {Line[]} lines */
function draw_column(box, merchant, verb, lines) {
    ui.label(ui.cut_top(box, 18, 4), texts.get(verb + ".title"), "small");
    draw.rect(box, "#0f111880");
    if (lines.length === 0) {
        ui.label(box, texts.get("trade.nothing"), {size: 13, color: "muted", align: "centre"});
    }
    ui.list(verb, box, lines.length, row_height, function (index, row) {
        draw_line(row, merchant, verb, lines[index]);
    });
}

/** @param {Strake.Box} foot @param {number} attitude */
function draw_foot(foot, attitude) {
    counts.slice().reverse().forEach(function (count) {
        var box = ui.cut_right(foot, 46, 4);
        if (ui.button("trade.count." + count, box, "×" + count, {selected: count === at_once})) {
            at_once = count;
        }
    });
    draw.icon("coin", ui.cut_left(foot, 24, 4));
    ui.label(ui.cut_left(foot, 110), texts.get("trade.purse", {coins: player.count("coin")}), "strong");
    if (attitude === 0) return;
    ui.label(foot, texts.get(attitude > 0 ? "trade.liked" : "trade.disliked"),
             {size: 13, color: attitude > 0 ? "good" : "bad"});
}

strake.offer("trade", {
    reach: 2,
    label: function (entity) {
        var is_merchant = player.can_address(entity) && entity["game.wares"].length > 0;
        return is_merchant ? texts.get("offer.trade") : null;
    }
}, function (merchant) { ask_prices(merchant, true); });

strake.on("draw.overlay", function () {
    if (deal && (!player.is_near(deal.merchant) || player.has_panel_open())) close();
    if (!deal) return;
    var merchant = deal.merchant;
    var prices = deal.prices;
    var rest = ui.window("trade", ui.centred(draw.screen(), 620, 394), merchant["critters.name"]);
    if (!rest) return close();
    draw_foot(ui.cut_bottom(rest, 28, 12), prices.attitude);
    var left = ui.cut_left(rest, (rest.width - ui.padding) / 2, ui.padding);
    draw_column(left, merchant, "trade.buy", wares(prices));
    draw_column(rest, merchant, "trade.sell", goods(prices));
});

strake.on("client.input", function (event) {
    if (!deal || event.kind !== "key_down" || event.key !== "escape") return false;
    close();
    return true;
});

/** @param {Strake.Entity} entity */
function notice_goods(entity) {
    if (deal && entity.holder === strake.self) refresh_soon();
}
strake.on("entity.appeared", notice_goods);
strake.on("entity.moved", notice_goods);

strake.on("entity.happened", function (entity, name, data) {
    if (name === "trade.shout") view.say(entity, String(data));
});
