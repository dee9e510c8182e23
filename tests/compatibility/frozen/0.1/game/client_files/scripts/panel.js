// Frozen: never edit. It logs what it finds, on lines that start with "found".
function found(what, value) {
    console.warn("found " + what + ": " + value);
}

var globals = {strake: strake, draw: draw, ui: ui, view: view, sounds: sounds, texts: texts,
               input: input};
Object.keys(globals).forEach(function (name) {
    Object.getOwnPropertyNames(globals[name]).forEach(function (member) { found(name, member); });
});

["client.started", "client.frame", "client.input", "client.connection", "client.map_loaded",
 "draw.ground", "draw.light", "draw.sprites", "draw.labels", "draw.overlay", "entity.appeared",
 "entity.changed", "entity.moved", "entity.disappeared", "entity.happened"
].forEach(function (event) { strake.on(event, {priority: 1}, function () {}); });
strake.operation("toll.confirm", {params: {text: "text"}, result: "bool", deferred: true},
                 function (question) { question.answer(true); });
strake.offer("pay", {label: function () { return "Pay"; }, reach: 2, approach: true, by_default: false},
             function () { strake.call("toll.pay", function (answer) { ui.refused(answer); }); });

var told = false;
strake.on("draw.interface", function (free) {
    var self = strake.self;
    if (!self || !view.cell_of(self) || told) return;
    told = true;
    var rest = ui.window("toll", ui.centred(draw.screen(), 300, 400), "Toll");
    function row() { return ui.cut_top(rest, ui.control, ui.gap); }
    ui.label(ui.panel(ui.cut_top(free, 48)), [{text: "a", color: "good"}, 1], "strong");
    ui.paragraph(rest, texts.markup("[color=gold]{n}[/color]", {n: 3}), {size: 12, align: "centre"});
    ui.bar(row(), 0.5, "#0f0", "half");
    ui.list("toll.list", row(), 1, 20, function (index, box) { ui.row("toll.row", box); });
    draw.rect(row(), "well");
    draw.outline(row(), "edge", 2);
    draw.ellipse(row(), "accent");
    draw.line({x: 0, y: 0}, {x: 9, y: 9}, "red", 1);
    draw.text("hello", {x: 1, y: 1}, "small");
    draw.image("sheet.png", row(), {part: {x: 0, y: 0, width: 8, height: 8}, tint: "white"});
    draw.icon("axe", row());
    view.say(self, "hello");
    view.float_text(self, "+1", "gold");
    view.burst("sparks", self);
    sounds.play("bell", [1, 1]);
    strake.schedule(function () {}, {delay: 1000, key: "later"});
    found("answers", JSON.stringify([
        ui.button("toll.pay", row(), "Pay", {primary: true}), ui.field("toll.name", row(), "x").text,
        ui.slot("toll.slot", row(), {selected: true}).clicked, strake.cancel("later"),
        self.proto, self["toll.paid"], self.children("item")[0]["items.stack"], strake.map.proto,
        view.distance([1, 1], [4, 1]), sounds.has("axe"), String(texts.get("toll.none", null, "?"))
    ]));
});
