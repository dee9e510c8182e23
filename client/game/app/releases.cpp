#include "game/app/releases.hpp"

#include <filesystem>

#include <strake/api/updater.hpp>
#include <strake/files.hpp>

namespace strake::game {

Releases::Releases(const AppOptions& options, Art& art) : options_(options), art_(art) {
    if (!options_.files.empty()) {
        art_.open(options_.files);
        return;
    }
    try {
        open(false);
    } catch (const Refusal&) {
        // Only the server can tell whether a key is needed.
        return;
    }
}

std::string Releases::key() const {
    if (!options_.release_key.empty()) return options_.release_key;
    if (options_.data_folder.empty()) {
        refuse("no_release_key",
               "the game's files cannot be verified; start with --release-key and the key that its "
               "publisher gives");
    }
    const std::string file = read_file(options_.data_folder + "/release.pub", 1024);
    return file.substr(0, file.find('\n'));
}

std::string Releases::folder() const {
    return cat(options_.home, "/games/", to_hex(from_hex(key())));
}

void Releases::check(client::Client& client) {
    if (busy() || !options_.files.empty()) return;
    client_ = &client;
    failure_.reset();
    answer_ = std::make_shared<std::optional<client::Reply>>();
    client.call(updater::latest.name, {},
                [answer = answer_](const client::Reply& reply) { *answer = reply; });
}

void Releases::abandon() {
    update_.reset();
    answer_.reset();
    begin_.reset();
    client_ = nullptr;
}

void Releases::service() {
    try {
        if (answer_ && *answer_) take_answer(**std::exchange(answer_, nullptr));
        if (begin_ && client::LocalClock::now() >= *begin_) {
            begin_.reset();
            std::error_code reported_by_update;
            std::filesystem::create_directories(folder(), reported_by_update);
            update_.emplace(*client_, client::UpdateOptions{folder(), key()});
        }
        if (update_ && !update_->service()) finish();
    } catch (const Refusal& cause) {
        failure_ = {cause.code(), cause.what()};
        abandon();
    }
}

void Releases::take_answer(const client::Reply& reply) {
    if (reply.failure && reply.failure->code != "unknown_operation") {
        refuse(reply.failure->code, reply.failure->message);
    }
    if (reply.failure || reply.result == installed_) {
        abandon();
        return;
    }
    offered_ = reply.result;
    begin_ = client::LocalClock::now();
}

void Releases::finish() {
    const std::optional<client::Failure> failure = update_->failure();
    if (failure && failure->code == "busy") {
        // Another window is installing the same files.
        update_.reset();
        begin_ = client::LocalClock::now() + Millis{300};
        return;
    }
    if (failure) refuse(failure->code, failure->message);
    installed_ = offered_;
    open(!update_->changed().empty());
    abandon();
}

void Releases::open(bool mended) {
    const std::string current = GameFiles{folder() + "/current"}.folder();
    if (mended || current != art_.files().folder()) art_.open(current);
}

}  // namespace strake::game
