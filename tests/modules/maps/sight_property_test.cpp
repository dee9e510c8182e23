// What watchers see, against an answer worked out here from properties and plane geometry.
#include <algorithm>
#include <random>

#include "pitch.hpp"

namespace strake::testing {
namespace {

using maps::Visibility;

constexpr int pitch_side = 36;
constexpr int static_count = 6;

struct Figure {
    Entity entity;
    Entity map;
    Cell cell;
    int body = 0;
    bool opaque = false;
    bool watching = false;
};

/// What it knows of the maps it has from the test's own sketch, not from `maps`.
class Oracle {
public:
    Oracle(Geometry geometry, const Lines& rows, const Cells& statics, Job& job,
           const Entities& places)
        : geometry_(geometry), rows_(rows), statics_(statics) {
        for (const Entity place : places) {
            const Entity map = job.entity(place.id());
            for (const Entity one : map.children()) {
                const std::optional<Cell> at = one.get(maps::cell);
                if (!at) continue;
                figures.push_back({one, map, *at, one.get(maps::body),
                                   one.get(maps::blocks_sight) && !one.get(maps::open),
                                   one.get(Name{"maps.watching"}) == View{true}});
            }
        }
    }

    Visibility judge(const Figure& watcher, const Figure& target) const {
        const std::int64_t steps = distance(geometry_, watcher.cell, target.cell);
        if (!watcher.watching || watcher.entity == target.entity || watcher.map != target.map ||
            steps > watcher.entity.get(maps::sight) || target.entity.is(maps::spectator_type)) {
            return Visibility::none;
        }
        if (!line_is_clear(watcher, target, 1) && !line_is_clear(watcher, target, -1)) {
            ++hidden;
            return Visibility::none;
        }
        if (!target.entity.get(maps::concealed)) return Visibility::full;
        const std::int64_t gap = steps - watcher.body - target.body;
        if (gap <= 1) return Visibility::full;
        return gap <= 3 ? Visibility::outline : Visibility::none;
    }

    std::vector<Figure> figures;
    mutable std::size_t hidden = 0;

private:
    bool is_opaque(Cell at, const Figure& a, const Figure& b) const {
        if (at.x < 0 || at.y < 0 || at.x >= pitch_side || at.y >= pitch_side) return true;
        const char symbol = rows_[static_cast<std::size_t>(at.y)][static_cast<std::size_t>(at.x)];
        if ((flags_of(symbol) & closed_to_sight) != 0) return true;
        std::int64_t id = 0;
        for (const Cell item : statics_) {
            --id;
            if (item == at && !a.map.contains(maps::removed, id)) return true;
        }
        const auto screens = [&](const Figure& one) {
            return one.opaque && one.map == a.map && distance(geometry_, one.cell, at) <= one.body;
        };
        if (screens(a) || screens(b)) return false;
        return std::ranges::any_of(figures, screens) ||
               (a.map.get(maps::blocks, maps::block_key(at)).value_or(0) & closed_to_sight) != 0;
    }

    /// Samples the segment once a step, a hair to one side.
    bool line_is_clear(const Figure& a, const Figure& b, int side) const {
        const std::int64_t steps = distance(geometry_, a.cell, b.cell);
        const Point from = centre_of(geometry_, a.cell);
        const Point to = centre_of(geometry_, b.cell);
        const Point along{to.x - from.x, to.y - from.y};
        const double hair = side * 1e-6;
        Cell last = a.cell;
        for (std::int64_t step = 1; step <= steps; ++step) {
            const double part = static_cast<double>(step) / static_cast<double>(steps);
            const Cell next = cell_at(geometry_, {from.x + (along.x * part) - (along.y * hair),
                                                  from.y + (along.y * part) + (along.x * hair)});
            const bool diagonal = !is_hex(geometry_) && next.x != last.x && next.y != last.y;
            if (diagonal && is_opaque({next.x, last.y}, a, b) &&
                is_opaque({last.x, next.y}, a, b)) {
                return false;
            }
            if (step < steps && is_opaque(next, a, b)) return false;
            last = next;
        }
        return true;
    }

    Geometry geometry_;
    const Lines& rows_;
    const Cells& statics_;
};

/// Random changes to entities on two instances. The top left bucket has no terrain that hides, and
/// the crowd stands where four buckets meet.
class Crowd : public Pitch, public ::testing::WithParamInterface<Geometry> {
public:
    int pick(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
    Cell any_cell() { return {6 + pick(16), 6 + pick(16)}; }

    void set_up_pitch() {
        rows_.assign(pitch_side, std::string(pitch_side, '.'));
        for (int i = 0; i < 40; ++i) {
            const Cell at = any_cell();
            const bool may_hide = at.x >= 16 || at.y >= 16;
            rows_[static_cast<std::size_t>(at.y)][static_cast<std::size_t>(at.x)] =
                may_hide ? std::string_view{"#*"}[static_cast<std::size_t>(i % 2)] : '.';
        }
        std::string objects;
        for (int id = 1; id <= static_count; ++id) {
            const Cell at = statics_.emplace_back(Cell{16 + pick(4), 6 + pick(16)});
            objects += drawn(id, "static", cat(at.x, ",", at.y), {{"closes", "sight"}});
        }
        play_on(sketch(rows_, objects, GetParam()));
        set(Entity{STRAKE_WORLD_ID}, referee::recording, false);
        places_ = {map, call(maps::create, "field")};
        for (std::size_t i = 0; i < 24; ++i) {
            const Cell at = any_cell();
            all_.push_back(world->run([&](Job& job) { return make(job, i, map, at); }));
        }
    }

    void change_something() {
        const auto index = static_cast<std::size_t>(pick(24));
        const Change change{index, pick(20), pick(1000), places_[pick(6) == 0 ? 1 : 0], any_cell()};
        const bool undo = pick(5) == 0;
        const std::string code = refusal_code([&] {
            all_[index] = world->run([&](Job& job) {
                const Entity result = act(job, change);
                job.call(maps::near, change.place, change.at, 1);
                if (undo) refuse("undone", "on purpose");
                return result;
            });
        });
        EXPECT_TRUE(code.empty() || code == "undone" || code == "blocked") << code;
    }

    void check() {
        world->run([&](Job& job) {
            const Oracle oracle{GetParam(), rows_, statics_, job, places_};
            std::map<Entity, Entities> onlookers;
            std::map<Entity, Entities> watchers;
            for (const Figure& watcher : oracle.figures) {
                if (watcher.watching) watchers[watcher.map].push_back(watcher.entity);
                const Entities targets = sorted(check_view(oracle, watcher));
                for (const Entity target : targets) onlookers[target].push_back(watcher.entity);
                if (!watcher.watching) continue;
                EXPECT_EQ(job.call(maps::visible, watcher.entity), targets);
            }
            for (const Entity id : all_) {
                const Entity one = job.entity(id.id());
                EXPECT_EQ(one.keys(maps::seen_by), sorted(onlookers[one]));
                EXPECT_TRUE(one.get(maps::cell) || one.keys(maps::sees).empty());
            }
            for (const Entity place : places_) {
                EXPECT_EQ(job.entity(place.id()).keys(maps::watchers), sorted(watchers[place]));
            }
            hidden += oracle.hidden;
        });
    }

    std::size_t sightings = 0;
    std::size_t outlines = 0;
    std::size_t hidden = 0;

private:
    struct Change {
        std::size_t index;
        int action;
        int roll;
        Entity place;
        Cell at;
    };

    static Entities sorted(Entities all) {
        std::ranges::sort(all);
        return all;
    }

    static Entity make(Job& job, std::size_t index, Entity place, Cell at) {
        constexpr std::array cast{"hero", "door", "thief", "guard", "door", "haystack", "hero", ""};
        const std::string_view proto = cast.at(index % cast.size());
        if (proto.empty()) return job.call(maps::spectate, place, at, 7);
        const bool is_critter = content::has_prototype(job, critters::type, proto);
        const Entity made = job.create(is_critter ? critters::type : items::type, proto);
        job.call(maps::place_near, made, place, at);
        job.call(maps::watch, made, is_critter);
        return made;
    }

    static void alter(Job& job, Entity entity, const Change& change) {
        const int roll = change.roll;
        if (change.action == 3) entity.set(maps::sight, roll % 14);
        if (change.action == 4 && !entity.is(maps::spectator_type)) {
            entity.set(maps::blocks_sight, roll % 3 == 0);
            entity.set(maps::body, roll % 2);
        }
        job.call(maps::refresh, entity);
    }

    Entity act(Job& job, const Change& change) const {
        const Entity entity = job.entity(all_[change.index].id());
        const int action = change.action;
        if (action == 0) {
            entity.destroy();
            return make(job, change.index, change.place, change.at);
        }
        if (action == 1) entity.move_to(std::nullopt);
        if (action == 2) job.call(maps::watch, entity, change.roll % 4 != 0);
        if (action == 3 || action == 4) alter(job, entity, change);
        if (action == 5)
            job.call(maps::block, change.place, change.at,
                     static_cast<std::uint8_t>(change.roll % 8));
        if (action == 6)
            job.call(maps::remove_static, change.place, -1 - (change.roll % static_count));
        if (action >= 7 && action < 10) {
            const Entity door = job.entity(all_[(change.index / 8 * 8) + 1].id());
            job.call(maps::set_open, door, !door.get(maps::open));
        }
        const std::optional<Cell> here = entity.get(maps::cell);
        if (action >= 13 && here) {
            job.call(maps::step, entity,
                     neighbour(GetParam(), *here, static_cast<Direction>(change.roll % 24)));
        } else if (action >= 10) {
            job.call(maps::place, entity, change.place, change.at);
        }
        return entity;
    }

    Entities check_view(const Oracle& oracle, const Figure& watcher) {
        Entities targets;
        std::map<Entity, Visibility> partial;
        for (const Figure& target : oracle.figures) {
            const Visibility mode = oracle.judge(watcher, target);
            if (mode != Visibility::none) targets.push_back(target.entity);
            if (mode == Visibility::outline) partial[target.entity] = mode;
        }
        EXPECT_EQ(watcher.entity.keys(maps::sees), sorted(targets)) << to_text(watcher.cell);
        EXPECT_EQ(watcher.entity.get(maps::modes), partial);
        sightings += targets.size();
        outlines += partial.size();
        return targets;
    }

    std::mt19937 random_{static_cast<unsigned>(GetParam()) + 1};
    Lines rows_;
    Cells statics_;
    Entities places_;
    Entities all_;
};

TEST_P(Crowd, SightEqualsBruteForceThroughMovesDoorsRollbacksAndSwaps) {
    set_up_pitch();
    for (int round = 1; round <= 300 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        change_something();
        if (round % 110 == 0) world->reload(round == 110 ? "maps" : "content");
        world->settle();
        check();
    }
    EXPECT_GT(sightings, 3000U);
    EXPECT_GT(hidden, 500U);
    EXPECT_GT(outlines, 50U);
}

INSTANTIATE_TEST_SUITE_P(Maps, Crowd,
                         ::testing::Values(Geometry::square, Geometry::hex_x_odd,
                                           Geometry::hex_x_even, Geometry::hex_y_odd,
                                           Geometry::hex_y_even),
                         [](const auto& one) { return std::string{name_of(one.param)}; });

}  // namespace
}  // namespace strake::testing
