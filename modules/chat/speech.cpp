#include "speech.hpp"

#include <algorithm>
#include <functional>

#include <strake/api/accounts.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/maps/placement.hpp>
#include <strake/api/maps/sight.hpp>
#include <strake/api/players.hpp>
#include <strake/api/players/offline.hpp>
#include <strake/internal/wire.hpp>
#include <strake/plain_text.hpp>

#include "mutes.hpp"

namespace strake::chat {
namespace {

/// Of a text that the game or an operator gives.
constexpr std::size_t max_server_bytes = 8192;

std::string encode_message(const Job& job, const Message& said) {
    std::string bytes;
    const View args = job.scratch().list({Codec<Message>::encode(said, job.scratch())});
    wire::write(bytes, wire::Tag::client_call, {0, message.name.view(), args});
    return bytes;
}

std::optional<Entity> connected_viewpoint(const Job& job, Entity account) {
    const auto player = job.call(players::find, account);
    const auto eye = player ? player->get(players::viewpoint) : std::nullopt;
    return eye && eye->exists() && eye->get(players::connection) ? eye : std::nullopt;
}

/// Unknown and offline names are refused alike, so that names cannot be probed.
std::pair<Entity, std::string> find_listener(const Job& job, std::string_view name) {
    try {
        const players::Profile profile = job.call(players::get, name);
        if (const auto eye = connected_viewpoint(job, profile.account)) return {*eye, profile.name};
    } catch (const Refusal& cause) {
        if (cause.code() != "unknown_account") throw;
    }
    refuse("not_online", "nobody of that name is online");
}

std::string name_of_speaker(Entity speaker, std::optional<Entity> account) {
    if (account) return account->get(accounts::name);
    const std::string name = speaker.is(critters::type) ? speaker.get(critters::name) : "";
    return !name.empty() && is_plain_text(name) ? name : std::string{speaker.proto().view()};
}

bool tell_viewpoint(Job& job, Entity viewpoint, std::string_view text) {
    check_plain_text(text, max_server_bytes, "the text");
    return players::tell(job, viewpoint, message, Message{.text = std::string{text}});
}

void tell_player(Task& task, std::string_view name, std::string_view text) {
    task.run([&](Job& job) { tell_viewpoint(job, find_listener(job, name).first, text); });
}

class Speech {
public:
    Speech(Module& module, const Limits& limits)
        : limits_(&limits),
          radius_(static_cast<std::int32_t>(module.setting("say_radius", 8, 0, maps::max_sight))) {}

    void say(Job& job, Actor speaker, std::string_view text) const {
        Message said = compose(job, speaker, Mode::say, std::nullopt, text);
        said.speaker = speaker.id();
        networking::send(job, within_earshot(job, speaker), encode_message(job, said));
    }

    void whisper(Job& job, Actor speaker, std::string_view to, std::string_view text) const {
        const auto [listener, name] = find_listener(job, to);
        Message said = compose(job, speaker, Mode::whisper, listener, text);
        said.to = name;
        std::vector<Id> both{listener.id()};
        if (listener != speaker) both.push_back(speaker.id());
        networking::send(job, both, encode_message(job, said));
    }

    void global(Job& job, Actor speaker, std::string_view text) const {
        networking::send_to_all(
            job, encode_message(job, compose(job, speaker, Mode::global, std::nullopt, text)));
    }

private:
    /// Applies the limits and raises the events.
    Message compose(Job& job, Entity speaker, Mode mode, std::optional<Entity> listener,
                    std::string_view text) const {
        const auto account = account_behind(speaker);
        check_plain_text(text, account ? limits_->max_bytes() : max_server_bytes, "the text");
        if (account) {
            heed_mute(job, *account);
            limits_->count_line(job, *account);
            if (mode == Mode::global) limits_->count_global(job, *account);
        }
        Message said{.mode = mode,
                     .from = name_of_speaker(speaker, account),
                     .text = job.raise(speaking, speaker, mode, listener, std::string{text})};
        check_plain_text(said.text, max_server_bytes, "the text, as the game changed it,");
        job.raise(spoke, speaker, mode, mode == Mode::whisper ? std::string_view{} : said.text);
        return said;
    }

    /// On a map, those who are near or see it. Elsewhere, as in a travelling group, those beside
    /// it.
    std::vector<Id> within_earshot(const Job& job, Entity speaker) const {
        std::vector<Entity> around{speaker};
        const auto add = [&](const std::vector<Entity>& more) {
            around.insert(around.end(), more.begin(), more.end());
        };
        const auto holder = speaker.holder();
        const auto at = speaker.get(maps::cell);
        if (holder && at) {
            add(job.call(maps::near, *holder, *at, radius_));
            add(speaker.keys(maps::seen_by));
        } else if (holder) {
            add(holder->children(critters::type));
        }
        std::vector<Id> ids;
        for (const Entity each : around) {
            if (each.get(players::connection)) ids.push_back(each.id());
        }
        std::ranges::sort(ids);
        ids.erase(std::ranges::unique(ids).begin(), ids.end());
        return ids;
    }

    const Limits* limits_;
    std::int32_t radius_;
};

}  // namespace

void provide_speech(Module& module, const Limits& limits) {
    const Speech* speech = &module.keep<Speech>(module, limits);
    module.declare(speaking);
    module.declare(spoke);
    module.provide(say, std::bind_front(&Speech::say, speech));
    module.provide(whisper, std::bind_front(&Speech::whisper, speech));
    module.provide(global, std::bind_front(&Speech::global, speech));
    module.provide(tell, tell_viewpoint);
    module.provide(tell.name, tell_player,
                   {{"player", "text"}, tell.about.help, Callers::moderators});
}

std::optional<Entity> account_behind(Entity speaker) {
    const auto player = speaker.get(players::controller);
    return player ? player->get(players::account) : std::nullopt;
}

bool tell_account(const Job& job, Entity account, std::string_view text) {
    const auto eye = connected_viewpoint(job, account);
    return eye && job.call(tell, *eye, text);
}

}  // namespace strake::chat
