#include <strake/host.hpp>

namespace strake {

void Host::log(std::uint32_t level, std::string_view text) const {
    host_->api->log(host_, level, text_of(text));
}

void Host::set(const Gauge& gauge, std::int64_t value) const {
    host_->api->set_gauge(host_, &gauge.name, value);
}

strake_usage Host::usage(const Name& operation) const {
    strake_usage out{};
    out.size = sizeof out;
    host_->api->usage(host_, &operation, &out);
    return out;
}

bool Host::has(const Name& operation) const {
    std::uint32_t callers = 0;
    return host_->api->callers_of(host_, &operation, &callers);
}

bool Host::allows(const Name& operation, Caller caller) const {
    std::uint32_t callers = 0;
    if (!host_->api->callers_of(host_, &operation, &callers)) return false;
    return caller == Caller::module || (callers & static_cast<std::uint32_t>(caller)) != 0;
}

void Host::submit(const Submission& how, const Name& operation, Id subject,
                  std::span<const strake_value> args) const {
    const strake_request request{
        .size = sizeof(strake_request),
        .operation = &operation,
        .subject = subject,
        .args = args.data(),
        .count = args.size(),
        .lane = how.lane,
        .caller = static_cast<std::uint32_t>(how.caller),
        .reply_channel = how.reply_to != nullptr ? &how.reply_to->name : nullptr,
        .reply_prefix = text_of(how.reply_prefix)};
    host_->api->submit(host_, &request);
}

int Host::descriptor(const Channel& channel) const {
    const int number = host_->api->channel_descriptor(host_, &channel.name);
    if (number < 0) throw std::logic_error(cat("channel '", channel.name, "' is not declared"));
    return number;
}

Resource Host::put_resource(std::string_view bytes, bool stored) const {
    Resource resource{std::string(STRAKE_RESOURCE_HASH_SIZE, '\0')};
    host_->api->put_resource(host_, text_of(bytes), stored, resource.hash.data());
    return resource;
}

std::string_view Host::resource(const Resource& which) const {
    strake_text bytes{};
    if (!host_->api->get_resource(host_, text_of(which.hash), &bytes)) {
        refuse("unknown_resource", "there is no resource '", to_hex(which.hash), "'");
    }
    return view_of(bytes);
}

void Host::resume_journal(std::uint64_t last_record, Millis clock, Id next_id, View random) const {
    host_->api->resume_journal(host_, last_record, clock.count(), next_id, &random.raw());
}

void Host::set_journal_failing(bool failing) const {
    host_->api->set_journal_failing(host_, failing);
}

int Host::journal_descriptor() const {
    return host_->api->journal_descriptor(host_);
}

std::span<strake_value> Host::read_journal(std::uint64_t after,
                                           std::span<strake_value> room) const {
    return room.first(host_->api->read_journal(host_, after, room.data(), room.size()));
}

void Host::acknowledge_journal(std::uint64_t number) const {
    host_->api->acknowledge_journal(host_, number);
}

}  // namespace strake
