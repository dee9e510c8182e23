// tsc must object to each line that ends in "wrong", and to no other.
import { equal, Game } from "strake/test";

export function properties(critter: Strake.CritterEntity, item: Strake.ItemEntity, some: Strake.AnyEntity) {
    critter.health -= 5;
    critter["test.health"] = null;
    critter.helth -= 5; // wrong
    critter.health = "full"; // wrong
    item.health = 1; // wrong
    some.health = 1;
    some.helth = 1; // wrong
    critter = some;
    critter = item; // wrong
    item.stack = 2; // wrong
    critter.riders.has(some);
    critter.riders.clear(); // wrong
    critter.mood = "angry";
    critter.mood = "furious"; // wrong
    critter.home = { map: some, at: { x: 1, y: 2 } };
    critter.home = { map: some }; // wrong
    critter.home = { map: some, at: [1, 2], nam: "" }; // wrong
    critter.home!.name = "hut"; // wrong
    critter.titles[0] = "Sir"; // wrong
    critter.titles.push(1); // wrong
    critter.friends = [item, 7];
    critter.friends.add("Ada"); // wrong
    critter.reset("helth"); // wrong
    critter.holder.destroy(); // wrong
    critter.children("itme"); // wrong
    strake.create("shrine").prices.set("con", 1); // wrong
    strake.list("item")[0].speed = 1; // wrong
    if (item.proto === "coin") item.destroy();
    if (item.proto === "con") item.destroy(); // wrong
    if (some.type === "citter") some.destroy(); // wrong
}

export function unset(critter: Strake.CritterEntity) {
    return critter.home.at; // wrong
}

export function operations(critter: Strake.CritterEntity, map: Strake.MapEntity, name: string) {
    items.create("coin", critter);
    items.create("coin", critter.id, null, [1, 2]).stackable = true;
    items.create("coin"); // wrong
    items.create("con", critter); // wrong
    items.create("villager", critter); // wrong
    items.create("coin", critter, "5"); // wrong
    items.create("coin", critter).speed = 1; // wrong
    items.craete("coin", critter); // wrong
    maps.find_path(map, [0, 0], [1, 1], { doors: true }).cells[0].x.toFixed();
    maps.find_path(map, [0, 0], [1, 1], { dors: true }); // wrong
    maps.info(map).widht.toFixed(); // wrong
    players.find(critter).destroy(); // wrong
    test.delete().toFixed();
    test.delete(1, 2); // wrong
    strake.call(name, 1);
    strake.call("items.count", critter, "coin").toFixed();
    strake.call("items.cuont", critter, "coin"); // wrong
    strake.start("persistence.backup", "copy");
    strake.start("persistence.backup"); // wrong
    critter.schedule("test.heal", 10, 1);
    critter.schedule("test.heal", 10, "1"); // wrong
    critter.schedule("test.hael", 10, 1); // wrong
    strake.raise("test.blessing", critter); // wrong
}

strake.on("critters.stopped", (critter, why) => void (why === "blocked" && critter.health--));
strake.on("critters.stoped", () => {}); // wrong
strake.on("critters.stoped", { priority: 1 }, () => {}); // wrong
strake.on("absent.event", { optional: true }, () => {});
strake.on("critters.stopped", (critter, why) => why === "stuck"); // wrong
strake.on("critters.stopped", (critter) => critter.stackable); // wrong
strake.on("critters.finish", (critter: Strake.CritterEntity, more: number) => more); // wrong
strake.on("test.blessing", (who, power) => power * 2);
strake.on("test.blessing", () => "much"); // wrong
strake.operation("test.use", {}, () => 5); // wrong
strake.property("test.other", { of: "citter", type: "int" }); // wrong
new Map(); // wrong

export function in_a_test(game: Game) {
    const ada = game.join();
    ada.call("critters.walk", [1, 2]);
    ada.call("items.create", "coin", ada.id); // wrong
    game.get(ada.id, "test.helth"); // wrong
    equal(game.get(ada.id, "test.mood"), "furious"); // wrong
}
