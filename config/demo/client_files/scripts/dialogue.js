// The panel in which somebody speaks to the player.

var player = require("./player");

var width = 460;
var portrait = 84;
// Leaves room for the bars at the foot of the screen.
var lift = 90;

/** @type {{speaker: Strake.Entity, line: Strake.Text} | null} */
var said = null;

/** @param {Strake.Entity} speaker @param {Strake.Text} line */
exports.show = function (speaker, line) {
    said = {speaker: speaker, line: line};
    player.close_panels();
    sounds.play("chat");
};

/**
 * Says the pack's text, or without one what the server answered.
 * @param {Strake.Entity} speaker @param {string} key @param {Strake.Answer} answer
 */
exports.reply = function (speaker, key, answer) {
    exports.show(speaker, texts.has(key) ? texts.get(key) : String(answer.value));
};

strake.on("client.input", function (event) {
    if (!said || event.kind !== "key_down" || event.key !== "escape") return false;
    said = null;
    return true;
});

strake.on("draw.overlay", function () {
    if (said && (!player.is_near(said.speaker) || player.has_panel_open())) said = null;
    if (!said) return;
    var wrap = width - 3 * ui.padding - portrait;
    var height = Math.max(draw.measure(said.line, {wrap: wrap}).height + ui.gap + 28, portrait) + 66;
    var screen = draw.screen();
    var box = ui.centred(screen, width, height);
    box.y = screen.height - lift - height;
    var rest = ui.window("dialogue", box, said.speaker["critters.name"]);
    if (!rest) {
        said = null;
        return;
    }
    var face = ui.cut_top(ui.cut_left(rest, portrait, ui.padding), portrait);
    ui.slot("dialogue.portrait", face);
    draw.icon(said.speaker, face);
    var button = ui.cut_right(ui.cut_bottom(rest, 28), 110);
    ui.paragraph(rest, said.line);
    if (ui.button("dialogue.leave", button, texts.get("dialogue.leave"), {primary: true})) said = null;
});
