// What the other scripts ask about the player.

// A panel closes when whoever it belongs to is farther than this.
var earshot = 3;

/** The items that it holds itself, which are those that the server's scripts take. */
exports.items = function () {
    return strake.self ? strake.self.children("item") : [];
};

/** @param {string} proto */
exports.count = function (proto) {
    return exports.items().reduce(function (sum, item) {
        return item.proto === proto ? sum + item["items.stack"] : sum;
    }, 0);
};

/** @param {Strake.Entity} other */
exports.is_near = function (other) {
    var steps = strake.self && other.exists ? view.distance(strake.self, other) : null;
    return steps !== null && steps <= earshot;
};

// The interface's panels that ours would overlap.
var rivals = ["crafting", "research", "help", "menu"];

exports.close_panels = function () {
    rivals.forEach(function (panel) { ui.show(panel, false); });
};

exports.has_panel_open = function () {
    return rivals.some(function (panel) { return ui.showing(panel); });
};

/** @param {Strake.Entity} critter */
exports.can_address = function (critter) {
    return critter.type === "critter" && critter["critters.condition"] === "alive";
};
