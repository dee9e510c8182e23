// The module, and what a typed line means.
#include <algorithm>
#include <functional>

#include <strake/api/accounts.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/maps/instances.hpp>
#include <strake/api/players.hpp>

#include "commands.hpp"
#include "mutes.hpp"
#include "speech.hpp"

namespace strake::chat {
namespace {

/// Removes it from `rest`, with the spaces after it.
std::string_view take_first_word(std::string_view& rest) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(rest.find_first_not_of(' ', word.size()), rest.size()));
    return word;
}

void say_aloud(Job& job, Actor speaker, std::string_view text) {
    if (!speaker.is(critters::type)) refuse("spectating", "a spectator has no voice; ", chat_usage);
    job.call(say, speaker, text);
}

void act_on_line(const Limits* limits, Job& job, Actor speaker, std::string_view line) {
    // A command behind a stray space, perhaps with a password in it, must not be said aloud.
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    std::string_view rest = line;
    const std::string_view first = take_first_word(rest);
    if (!first.starts_with('/')) {
        say_aloud(job, speaker, line);
    } else if (first.starts_with("//")) {
        say_aloud(job, speaker, line.substr(1));
    } else if (first == "/s" || first == "/say") {
        say_aloud(job, speaker, rest);
    } else if (first == "/g" || first == "/global") {
        job.call(global, speaker, rest);
    } else if (first == "/w" || first == "/whisper") {
        const std::string_view to = take_first_word(rest);
        job.call(whisper, speaker, to, rest);
    } else {
        start_command(job, *limits, speaker, line.substr(1));
    }
}

}  // namespace
}  // namespace strake::chat

STRAKE_MODULE(chat, module) {
    using namespace strake;
    using namespace strake::chat;
    module.offers(api);
    module.needs(players::api, accounts::api, networking::api, maps::api, critters::api);
    const Limits& limits = module.keep<Limits>(module);
    provide_speech(module, limits);
    provide_mutes(module);
    provide_commands(module);
    module.provide(chat::send, std::bind_front(act_on_line, &limits));
}
