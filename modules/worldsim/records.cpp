// Making, finding, sending and removing travellers.
#include <algorithm>

#include <strake/api/critters.hpp>

#include "travel.hpp"

namespace strake::worldsim {
namespace {

/// Records that one job makes or lists.
constexpr std::int64_t batch_size = 256;

/// Of the world: how many of each kind it has been given.
constexpr auto census =
    state<std::map<std::string, std::int64_t>>("worldsim.census", Storage::durable);

constexpr Operation<void(std::string_view)> fill_kind{"worldsim.fill_kind"};
constexpr Operation<void(Id)> stir_from{"worldsim.stir_from"};

Entity make_record(Job& job, std::string_view kind, const Journey& start) {
    const Entity record = job.create(record_type);
    record.set_storage_root();
    record.set(kind_name, std::string{kind});
    record.set(journey, start);
    stir_after(job, record, Millis{0});
    return record;
}

/// The first starts at the first site. The rest are spread over sites and times, or they would
/// travel as one crowd for ever.
void fill(Job& job, std::string_view name) {
    const std::optional<Prototype> kind = find_rule(job, traveller_type, name);
    if (!kind) return;
    const std::int64_t made = job.world().get(census, std::string{name}).value_or(0);
    const std::int64_t end = std::min(kind->get(population), made + batch_size);
    if (end <= made) return;
    const std::int64_t longest = kind->get(stay);
    for (std::int64_t number = made; number < end; ++number) {
        const Millis rest{number == 0 ? longest : job.random(1, longest)};
        make_record(job, name, journey_from(job, *kind, static_cast<std::size_t>(number), rest));
    }
    job.world().set(census, std::string{name}, end);
    job.post({.priority = Priority::low}, fill_kind, name);
}

void stir_batch(Job& job, Id after) {
    const std::vector<Entity> batch = job.list(record_type, after, batch_size);
    for (const Entity record : batch) job.post({.priority = Priority::low}, stir, record);
    if (!batch.empty()) job.post({.priority = Priority::low}, stir_from, batch.back().id());
}

void review_records(Job& job) {
    job.post({}, stir_from, Id{0});
    for (const std::string_view name : job.call(content::prototypes, traveller_type.name.view())) {
        job.post({}, fill_kind, name);
    }
}

Entity expect_record(Entity given) {
    if (given.is(record_type)) return given;
    const auto record = given.is(critters::type) ? given.get(record_of) : std::nullopt;
    if (!record || !record->exists()) {
        refuse("not_traveller", "entity ", given.id(), " is no traveller; see worldsim.travellers");
    }
    return *record;
}

Traveller describe_traveller(Entity record) {
    const Journey way = record.get(journey);
    const bool is_dead = record.get(died_at).has_value();
    return {.record = record,
            .proto = record.get(kind_name),
            .stage = is_dead ? Stage::dead : way.stage,
            .site = way.site,
            .to = is_dead ? std::nullopt : way.to,
            .critter = body_of(record),
            .embodied = body_abroad(record).has_value()};
}

std::vector<Traveller> list_travellers(Job& job, std::optional<Id> after) {
    std::vector<Traveller> listed;
    for (const Entity record : job.list(record_type, after.value_or(0), max_listed_travellers)) {
        if (record.exists()) listed.push_back(describe_traveller(record));
    }
    return listed;
}

void send_traveller(Job& job, Entity traveller, std::string_view site) {
    const Entity record = expect_record(traveller);
    job.prototype(site_type, site);
    if (record.get(died_at)) refuse("already_dead", "traveller ", record.id(), " is dead");
    Journey way = record.get(journey);
    const bool is_on_road = way.stage == Stage::travelling;
    const std::string from = is_on_road ? way.to.value_or(way.site) : way.site;
    if (from != site && !next_leg(job, from, std::string{site})) {
        refuse("no_route", "no route leads from '", from, "' to '", site, "'");
    }
    const bool is_there = !is_on_road && from == site;
    record.set(errand, std::string{is_there ? "" : site});
    if (is_on_road) return;
    const std::int64_t rest =
        is_there ? job.prototype(traveller_type, record.get(kind_name)).get(stay) : 0;
    way.stage = Stage::resting;
    way.to.reset();
    way.until = job.now() + Millis{rest};
    record.set(journey, way);
    stir_after(job, record, Millis{0});
}

void on_record_finish(Job& /*job*/, Entity entity) {
    if (!entity.is(record_type)) return;
    unfile_record(entity);
    if (const std::optional<Entity> body = body_abroad(entity)) body->destroy();
}

}  // namespace

void provide_travel(Module& module) {
    const TravelSettings settings{
        .near = static_cast<std::int32_t>(module.setting("near", 32, 1, 16'384)),
        .max_embodied = static_cast<std::size_t>(module.setting("max_embodied", 200, 0, 10'000))};
    module.define(traveller_type);
    module.define(record_type);
    module.declare(traveller_type, traveller_critter, itinerary, stay, population, carries,
                   returns_after);
    module.declare(record_type, kind_name, journey, errand, body_link, died_at);
    module.declare(census);
    provide_sites(module);
    provide_regions(module, settings);
    provide_bodies(module);
    provide_journeys(module, settings);
    module.provide(fill_kind, fill);
    module.provide(stir_from, stir_batch);
    module.provide(locate, [](Job& /*job*/, Entity traveller) {
        return describe_traveller(expect_record(traveller));
    });
    module.provide(travellers, list_travellers);
    module.provide(enlist, [](Job& job, std::string_view name) {
        const Prototype kind = job.prototype(traveller_type, name);
        return make_record(job, name, journey_from(job, kind, 0, Millis{kind.get(stay)}));
    });
    module.provide(dismiss,
                   [](Job& /*job*/, Entity traveller) { expect_record(traveller).destroy(); });
    module.provide(send, send_traveller);
    module.on(entities::finish, on_record_finish);
    on_new_rules(module, review_records);
}

}  // namespace strake::worldsim
