#include "stage.hpp"

namespace script_tests {
namespace {

constexpr std::string_view server_script = R"js(
strake.property("test.mood", {of: "critter", type: "enum<calm|cross>", audience: "owner"});
strake.property("test.friend", {of: "critter", type: "entity?", audience: "owner"});
strake.property("test.debts", {of: "critter", type: "map<text,int>", audience: "owner"});
strake.property("test.home", {of: "critter", type: "cell?", audience: "owner"});
strake.property("test.stack", {of: "critter", type: "int", audience: "owner"});
strake.property("test.secret", {of: "critter", type: "int"});
strake.operation("test.give", {params: {me: "actor", to: "entity", count: "int"}, callers: "players"},
    function (me, to, count) {
        if (count > 20) refuse("too_dear", "you have no " + count);
        items.give(me, to, "coin", count);
        return {left: items.count(me, "coin")};
    });
strake.operation("test.heard", {params: {me: "entity", answer: "any"}, callers: "modules"},
    function (me, answer) { console.log("heard", answer.context, answer.value, answer.failure + "."); });
)js";

online::Settings settings_with_scripts(const strake::testing::TempFolder& folder) {
    folder.write("server/test.js", server_script);
    return {
        .linger_seconds = 600,
        .more = cat("  scripting: {folder: '", folder / "server", "', time_limit_ms: 60000}\n")};
}

/// Unlike that of `Game::guest`, its login is resumed after a drop.
client::Client& resuming_guest(online::Game& game) {
    client::Client& guest = game.connect();
    guest.guest();
    game.until([&] { return guest.login() && guest.gate() == players::Gate::ready; });
    game.teleport(online::self(guest), "field", {3, 3});
    game.call(guest, "probe.actor");
    return guest;
}

}  // namespace

Stage::Stage(Millis time_limit)
    : game(settings_with_scripts(folder_)),
      client(resuming_guest(game)),
      art(frontend,
          [this](const std::string& warning) {
              // The stage has no art.
              if (online::contains(warning, "scripts")) warned_.push_back(warning);
          }),
      scripts({client, movement, art, view, widgets, interface},
              {.time_limit = time_limit,
               .memory_limit = std::size_t{8} << 20U,
               .log = [this](const std::string& line) {
                   logged_.push_back(line.substr(line.find(' ') + 1));
               }}) {
    now_ = client.clock().now();
    client.on_event([this](const client::ViewEvent& event) {
        view.on_event(event, now_);
        scripts.on_event(event);
    });
    client.on_progress([this] { scripts.on_progress(); });
    game.until([&] {
        frame();
        return view.ready();
    });
}

void Stage::release(const std::vector<std::pair<std::string, std::string>>& files) {
    const std::string name = cat("release", ++releases_);
    for (const auto& [path, text] : files) folder_.write(cat(name, "/", path), text);
    art.open(folder_ / name);
    scripts.load();
}

bool Stage::handle(const InputEvent& event) {
    const bool is_consumed = scripts.on_input(event);
    if (!is_consumed) interface.handle(event, now_);
    return is_consumed;
}

void Stage::frame(int count) {
    for (int i = 0; i < count; ++i) {
        now_ += frame_time;
        for (const InputEvent& event : scripts.take_input()) handle(event);
        movement.update(now_);
        view.update(Rect::at({}, art.canvas().size()), now_);
        interface.update(now_);
        scripts.update(now_);
        art.canvas().begin_frame();
        view.draw(now_);
        widgets.frame(now_, [&] {
            interface.draw(now_);
            scripts.draw_overlay();
        });
        art.canvas().end_frame();
    }
}

std::string Stage::server(const std::string& code) {
    const Value result = game.world().admin(
        "scripting.eval",
        {{"code", cat("var me = strake.entity(", online::self(client), "); ", code)}});
    sync();
    return to_json(result);
}

}  // namespace script_tests
