// What mistakes.ts is checked against, in syntax that has to be compiled down. It must load and run.
strake.type("shrine");
strake.property("test.health", { of: "critter", type: "int" });
strake.property("test.mood", { of: "critter", type: "enum<calm|angry>" });
strake.property("test.home", { of: "critter", type: "{map: entity, at: cell, name: text?}" });
strake.property("test.friends", { of: "critter", type: "set<entity>" });
strake.property("test.titles", { of: "critter", type: "list<text>" });
strake.property("test.prices", { of: "shrine", type: "map<prototype,int>" });
strake.event("test.blessing", { kind: "check", params: { who: "entity", power: "int" }, result: "int" });
strake.timer("test.heal", { params: { who: "entity", by: "int" } }, (who, by) => void (who.health += by));
strake.operation("test.delete", { params: { new: "int?" }, result: "int" }, (number) => number ?? 0);

class Greeting {
    constructor(protected readonly parts: readonly string[]) {}
}
class Shout extends Greeting {
    get text() {
        let text = "";
        for (const part of [...this.parts, "!"]) text += part;
        return text.toUpperCase();
    }
}

strake.operation("test.use", { params: { player: "actor" }, result: "text", callers: "players" }, (player) => {
    const { id, holder, ...rest } = { id: player.id, holder: player.holder!, more: 1 };
    const other: Strake.CritterEntity = critters.create("villager", holder);
    player.home = { map: holder, at: [1, 2] };
    player.friends.add(other).add(id);
    player.titles.push("Sir");
    player.titles = [...player.titles, "Dame"];
    player.schedule("test.heal", 1000, strake.raise("test.blessing", player, rest.more));
    for (const item of player.children("item")) items.create(item.proto!, other);
    strake.create("shrine").prices.set("coin", 2);
    return new Shout([player.mood, `${player.home?.at.y}`]).text;
});

strake.operation("test.fail", {}, () => {
    throw new Error("on purpose");
});
