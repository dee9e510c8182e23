// What the server says of the recipes. It is asked again now and then, for as long as anybody looks,
// since another player may make a discovery.

var stale_ms = 5000;

/** @type {Record<string, {inputs: Record<string, number>, obstacles: {code: string}[]}>} */
var known = {};
var asked_at = -Infinity;

/** @param {string} name */
function recipe(name) {
    if (Math.abs(strake.now() - asked_at) >= stale_ms) {
        asked_at = strake.now();
        strake.call("crafting.recipes", function (answer) {
            if (answer.failure) return;
            for (var i = 0; i < answer.value.length; ++i) known[answer.value[i].recipe] = answer.value[i];
        });
    }
    return known[name] || {inputs: {}, obstacles: []};
}

/** @param {string} name */
exports.inputs = function (name) {
    return recipe(name).inputs;
};

/** @param {string} name */
exports.needs_research = function (name) {
    return recipe(name).obstacles.some(function (one) { return one.code === "not_researched"; });
};

strake.on("entity.changed", function (entity, property) {
    if (entity === strake.self && property === "research.discovery") asked_at = -Infinity;
});
