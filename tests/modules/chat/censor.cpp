// A game that bends chat, and has operations with awkward results.
#include <poll.h>

#include <strake/api/chat.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr Property<std::string> overheard{"censor.overheard"};

std::string review(Job& /*job*/, Entity /*speaker*/, chat::Mode /*mode*/,
                   std::optional<Entity> /*listener*/, const std::string& text) {
    if (text == "spoiler") refuse("censored", "no spoilers");
    if (text == "split") return "two\nlines";
    return text == "darn" ? "****" : text;
}

void overhear(Job& job, Entity /*speaker*/, chat::Mode mode, std::string_view text) {
    job.world().set(overheard,
                    cat(job.world().get(overheard), to_value(mode).as_text(), "=", text, ";"));
}

}  // namespace

STRAKE_MODULE(censor, module) {
    module.declare(overheard);
    module.on(chat::speaking, review);
    module.on(chat::spoke, overhear);
    module.provide("censor.echo", [](Job&, View value) { return value; },
                   {{"value"}, "Its argument"});
    module.provide("censor.wait",
                   [](Task& task) {
                       while (!task.cancelled()) ::poll(nullptr, 0, 2);
                       refuse("cancelled", "gave up");
                   },
                   {{}, "Runs until it is cancelled"});
    module.provide("censor.repeat",
                   [](Job&, std::string_view word, int times) {
                       std::string all;
                       for (int i = 0; i < times; ++i) all += word;
                       return all;
                   },
                   {{"word", "times"}, "A long text"});
    module.provide(
        "censor.relay",
        [](Job& job, Actor actor, std::string_view line) { job.call(chat::send, actor, line); },
        {{"actor", "line"}, "Types for a player", Callers::players});
}
