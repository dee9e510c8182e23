// A record's round: resting, leaving, travelling, arriving; and returning from the dead.
#include <algorithm>

#include "travel.hpp"

namespace strake::worldsim {
namespace {

/// One that has not reached the gate by then leaves from where it is.
constexpr Millis leaving_patience{30'000};
/// One that has come from another map is met at the gate for this long.
constexpr Millis time_at_gate = 2 * look_period;

/// An operation, so that a run of `stir` that fails is undone and can be tried again.
constexpr Operation<void(Entity)> update_record{"worldsim.update_record"};

/// One run of a record's timer.
class Stirring {
public:
    Stirring(Job& job, Entity record, const Prototype& kind)
        : job_(job), record_(record), kind_(kind), way_(record.get(journey)) {}

    /// These two return how long the record can be left alone; nothing means until further notice.
    std::optional<Millis> wait_for_return() {
        const std::optional<std::int64_t> delay = kind_.get(returns_after);
        if (!delay) return std::nullopt;
        const Millis due = record_.get(died_at).value_or(job_.now()) + Millis{*delay};
        if (job_.now() < due) return due - job_.now();
        if (const std::optional<Entity> corpse = body_of(record_)) corpse->destroy();
        record_.reset(body_link);
        record_.reset(died_at);
        record_.set(journey, journey_from(job_, kind_, 0, Millis{kind_.get(stay)}));
        job_.raise(returned, record_);
        return Millis{0};
    }

    std::optional<Millis> go_on() {
        if (!find_site(job_, way_.site) || (way_.to && !find_site(job_, *way_.to))) {
            save(journey_from(job_, kind_, 0, Millis{kind_.get(stay)}));
        }
        if (way_.stage == Stage::travelling && job_.now() >= way_.until) arrive();
        if (way_.stage == Stage::resting && job_.now() >= way_.until && !depart()) {
            return std::nullopt;
        }
        if (way_.stage == Stage::leaving) pass_gate();
        return way_.until > job_.now() ? way_.until - job_.now() : look_period;
    }

    /// Lists it where it can be met, or leads its critter.
    void show() {
        const Site here = site(way_.site);
        const Site there = site(way_.to.value_or(way_.site));
        const bool is_on_road = way_.stage == Stage::travelling;
        const bool is_off_map = here.map.empty() || (is_on_road && here.map != there.map);
        if (const std::optional<Entity> body = body_abroad(record_)) {
            const std::optional<Entity> place = body->holder();
            file_record(job_, record_, place ? place->proto().view() : "", std::nullopt);
            if (is_off_map) return;
            const Cell goal = way_.stage == Stage::leaving ? here.gate : there.at;
            guide(job_, record_, *body, here.map, goal, way_.stage != Stage::resting);
        } else if (is_off_map) {
            unfile_record(record_);
        } else if (is_on_road) {
            file_record(job_, record_, here.map, Track{here.at, there.at, way_.since, way_.until});
        } else {
            const Millis inside = way_.since + (way_.by_gate ? time_at_gate : Millis{0});
            file_record(job_, record_, here.map, Track{here.gate, here.at, inside, inside});
        }
    }

private:
    Site site(std::string_view name) const { return find_site(job_, name).value_or(Site{}); }

    void save(Journey next) {
        way_ = std::move(next);
        record_.set(journey, way_);
    }

    void enter(Stage stage, std::optional<std::string> to, Millis span) {
        save({stage, way_.site, std::move(to), job_.now(), job_.now() + span, way_.stop});
    }

    void arrive() {
        const std::string reached = way_.to.value_or(way_.site);
        const std::vector<content::Reference> stops = kind_.get(itinerary);
        const std::string sent_to = record_.get(errand);
        const bool stays =
            reached == (sent_to.empty() ? stops[way_.stop % stops.size()].name : sent_to);
        if (reached == sent_to) record_.reset(errand);
        save({.site = reached,
              .since = job_.now(),
              .until = job_.now() + Millis{stays ? kind_.get(stay) : 0},
              .stop = way_.stop,
              .by_gate = site(reached).map != site(way_.site).map});
        job_.raise(arrived, record_, reached);
    }

    /// Nothing if it has nowhere to go.
    std::optional<Leg> choose_leg() {
        if (const std::string sent_to = record_.get(errand); !sent_to.empty()) {
            if (auto leg = next_leg(job_, way_.site, sent_to)) return leg;
            record_.reset(errand);
        }
        const std::vector<content::Reference> stops = kind_.get(itinerary);
        for (std::size_t tried = 0; tried < stops.size(); ++tried) {
            const std::size_t stop = (way_.stop + tried) % stops.size();
            if (stops[stop].name == way_.site) continue;
            way_.stop = stop;
            return next_leg(job_, way_.site, stops[stop].name);
        }
        return std::nullopt;
    }

    bool depart() {
        const std::optional<Leg> leg = choose_leg();
        if (!leg) return false;
        const std::optional<Entity> body = body_abroad(record_);
        if ((body && is_busy(job_, *body)) ||
            !attempt([&] { job_.raise(may_depart, record_, way_.site, leg->to); })) {
            way_.until = job_.now() + retry_period;
            record_.set(journey, way_);
            return true;
        }
        if (body && site(way_.site).map != site(leg->to).map) {
            enter(Stage::leaving, leg->to, leaving_patience);
        } else {
            enter(Stage::travelling, leg->to, leg->time);
        }
        job_.raise(departed, record_, way_.site, leg->to);
        return true;
    }

    void pass_gate() {
        if (const std::optional<Entity> body = body_abroad(record_)) {
            const bool is_due =
                has_reached(*body, site(way_.site).gate) || job_.now() >= way_.until;
            if (!is_due || is_busy(job_, *body)) return;
            withdraw(job_, record_, *body);
        }
        if (const auto leg = next_leg(job_, way_.site, way_.to.value_or(way_.site))) {
            enter(Stage::travelling, leg->to, leg->time);
        } else {
            enter(Stage::resting, std::nullopt, retry_period);
        }
    }

    Job& job_;
    Entity record_;
    Prototype kind_;
    Journey way_;
};

void stir_record(Job& job, Entity record, const TravelSettings& settings) {
    note_condition(job, record);
    const bool is_dead = record.get(died_at).has_value();
    if (const std::optional<Entity> body = is_dead ? std::nullopt : body_abroad(record)) {
        if (!is_watched(*body, settings)) withdraw(job, record, *body);
    }
    std::optional<Millis> wait;
    const std::optional<Prototype> kind = find_rule(job, traveller_type, record.get(kind_name));
    if (!kind) {
        // It keeps all that it has, in case its kind comes back.
        unfile_record(record);
    } else if (Stirring stirring{job, record, *kind}; is_dead) {
        wait = stirring.wait_for_return();
    } else {
        wait = stirring.go_on();
        stirring.show();
    }
    if (!is_dead && body_abroad(record)) wait = std::min(wait.value_or(look_period), look_period);
    if (wait) stir_after(job, record, *wait);
}

void stir_or_retry(Job& job, Entity record) {
    try {
        job.call(update_record, record);
    } catch (const std::runtime_error& cause) {
        job.host().warn("traveller ", record.id(), " is held up: ", cause.what());
        stir_after(job, record, retry_period);
    }
}

}  // namespace

Journey journey_from(const Job& job, const Prototype& kind, std::size_t stop, Millis rest) {
    const std::vector<content::Reference> stops = kind.get(itinerary);
    return {.site = stops[stop % stops.size()].name,
            .since = job.now(),
            .until = job.now() + rest,
            .stop = stop % stops.size()};
}

void provide_journeys(Module& module, const TravelSettings& settings) {
    module.declare(may_depart);
    module.declare(departed);
    module.declare(arrived);
    module.provide(stir, stir_or_retry);
    module.provide(update_record,
                   [settings](Job& job, Entity record) { stir_record(job, record, settings); });
}

}  // namespace strake::worldsim
