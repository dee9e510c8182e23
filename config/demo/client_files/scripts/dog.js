// Petting and feeding the dog, and telling it to stay.

var player = require("./player");

/** @param {Strake.Entity} entity */
function is_dog(entity) {
    return entity.proto === "dog" && player.can_address(entity);
}

function find_meat() {
    return player.items().find(function (item) { return item["items.tags"].includes("meat"); });
}

/** @param {Strake.Entity} dog */
function delight(dog) {
    if (!dog.exists) return;
    view.burst("hearts", dog);
    sounds.play("bark", dog);
}

/** @param {string} key @param {Strake.Entity} dog */
function tell_of(key, dog) {
    if (dog.exists) ui.notice(texts.get(key, {name: dog["critters.name"]}));
}

strake.offer("feed", {
    reach: 2,
    label: function (entity) { return is_dog(entity) && find_meat() ? texts.get("offer.feed") : null; }
}, function (dog) {
    strake.call("dog.feed", find_meat(), dog, function (answer) {
        if (ui.refused(answer)) return;
        delight(dog);
        tell_of("dog.follows", dog);
    });
});

strake.offer("pet", {
    label: function (entity) { return is_dog(entity) ? texts.get("offer.pet") : null; }
}, function (dog) {
    delight(dog);
    tell_of("dog.petted", dog);
});

strake.offer("stay", {
    reach: 2,
    by_default: false,
    label: function (entity) {
        return is_dog(entity) && entity["dog.master"] === strake.self ? texts.get("offer.stay") : null;
    }
}, function (dog) {
    strake.call("dog.stay", dog, function (answer) {
        if (!ui.refused(answer)) tell_of("dog.stays", dog);
    });
});
