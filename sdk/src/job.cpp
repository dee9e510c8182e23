#include <strake/job.hpp>

namespace strake {
namespace {

strake_post post_of(const Name& operation, Id subject, std::span<const strake_value> args,
                    Millis delay, Priority priority) {
    // Every member is given, since clearing the whole first stalls the kernel's reading of it.
    return {.size = sizeof(strake_post),
            .operation = &operation,
            .subject = subject,
            .args = args.data(),
            .count = args.size(),
            .delay_ms = delay.count(),
            .priority = static_cast<std::uint32_t>(priority),
            .storage = STRAKE_STORAGE_NONE,
            .lane = 0,
            .key = {nullptr, 0}};
}

}  // namespace

View Prototype::get(const Name* property) const {
    strake_value out{};
    detail::check(job_->context,
                  job_->api->get_from_prototype(job_, &type_, &name_, property, &out));
    return out;
}

std::int64_t Job::random(std::int64_t low, std::int64_t high) const {
    if (high < low) throw std::invalid_argument(cat("no number from ", low, " to ", high));
    const std::uint64_t span =
        static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
    const std::uint64_t drawn = job_->api->random(job_);
    const std::uint64_t offset = span == 0 ? drawn : drawn % span;
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + offset);
}

PropertyInfo Job::declaration(const Name& property) const {
    strake_property raw{};
    raw.size = sizeof raw;
    check(job_->api->declaration(job_, &property, &raw));
    return {view_of(raw.name),
            view_of(raw.type),
            static_cast<Kind>(raw.kind),
            raw.fallback,
            static_cast<Audience>(raw.audience),
            static_cast<Storage>(raw.storage),
            view_of(raw.loader),
            {raw.low, raw.high},
            static_cast<Callers>(raw.writers)};
}

std::optional<Entity> Job::find(Id id) const {
    if (!entity(id).exists()) return std::nullopt;
    return entity(id);
}

std::optional<Entity> Job::lookup(std::string_view key) const {
    Id id = 0;
    check(job_->api->lookup(job_, text_of(key), &id));
    if (id == 0) return std::nullopt;
    return entity(id);
}

void Job::release(std::string_view key) const {
    check(job_->api->claim(job_, text_of(key), 0));
}

std::vector<Entity> Job::list(const EntityType& type, Id after, std::size_t limit) const {
    const Id* ids = nullptr;
    std::size_t count = 0;
    check(job_->api->list(job_, &type.name, after, limit, &ids, &count));
    return detail::handles(job_, {ids, count});
}

void Job::need(std::initializer_list<Entity> all) const {
    Id* ids = scratch().array<Id>(all.size());
    Id* next = ids;
    for (const Entity wanted : all) *next++ = wanted.id();
    check(job_->api->need(job_, ids, all.size()));
}

Prototype Job::prototype(const EntityType& type, const Name& name) const {
    const Name kept{scratch().copy(name.view()).as_text()};
    const Prototype found{job_, type.name, kept};
    found.get(nullptr);
    return found;
}

Entity Job::create(const EntityType& type, const Name& proto, std::optional<Entity> holder,
                   const Name& slot) const {
    Id id = 0;
    check(job_->api->create(job_, &type.name, &proto, holder ? holder->id() : 0, &slot, &id));
    return entity(id);
}

void Job::load(View row, LoadMode how) const {
    check(job_->api->load(job_, &row.raw(), static_cast<std::uint32_t>(how)));
}

void Job::unload(Entity top) const {
    check(job_->api->unload(job_, top.id()));
}

Id Job::take_id() const {
    Id id = 0;
    check(job_->api->take_id(job_, &id));
    return id;
}

void Job::note(View value) const {
    check(job_->api->note(job_, &value.raw()));
}

Job::Origin Job::origin() const {
    strake_origin raw{};
    raw.size = sizeof raw;
    job_->api->origin(job_, &raw);
    return {Name{*raw.operation}, static_cast<Caller>(raw.caller), raw.actor};
}

View Job::call(const Name& operation, std::span<const strake_value> args, Caller caller) const {
    strake_value result{};
    check(job_->api->call(job_, &operation, static_cast<std::uint32_t>(caller), args.data(),
                          args.size(), &result));
    return result;
}

View Job::raise(EventKind kind, const Name& event, Id about,
                std::span<const strake_value> args) const {
    strake_value result{};
    check(job_->api->raise(job_, static_cast<std::uint32_t>(kind), &event, about, args.data(),
                           args.size(), &result));
    return result;
}

void Job::start(const Name& task, std::span<const strake_value> args) const {
    check(job_->api->start(job_, &task, args.data(), args.size()));
}

void Job::post(const Post& how, const Name& operation, Id subject,
               std::span<const strake_value> args) const {
    strake_post raw = post_of(operation, subject, args, how.delay, how.priority);
    raw.lane = how.lane;
    check(job_->api->post(job_, &raw));
}

void Job::schedule(const Timer& how, const Name& operation, Id subject,
                   std::span<const strake_value> args) const {
    strake_post raw = post_of(operation, subject, args, how.delay, how.priority);
    raw.key = how.key.empty() ? operation.text : text_of(how.key);
    raw.storage = static_cast<std::uint32_t>(how.storage);
    check(job_->api->post(job_, &raw));
}

bool Job::cancel(Entity subject, const Name& key) const {
    bool found = false;
    check(job_->api->cancel(job_, subject.id(), key.text, &found));
    return found;
}

bool Job::wake(Entity subject, const Name& key) const {
    bool found = false;
    check(job_->api->wake(job_, subject.id(), key.text, &found));
    return found;
}

std::optional<Millis> Job::due(Entity subject, const Name& key) const {
    std::int64_t time = -1;
    check(job_->api->due(job_, subject.id(), key.text, &time));
    if (time < 0) return std::nullopt;
    return Millis{time};
}

void Job::emit(const Channel& channel, std::string_view message) const {
    check(job_->api->emit(job_, &channel.name, text_of(message)));
}

void Job::add(const Gauge& gauge, std::int64_t amount) const {
    check(job_->api->add_to_gauge(job_, &gauge.name, amount));
}

}  // namespace strake
