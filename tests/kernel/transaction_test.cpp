#include <cmath>

#include "boxes.hpp"

namespace {
using namespace support;

using Transaction = Boxes;
using Registry = Boxes;
using Events = Boxes;

constexpr Gauge counted{"counted"};
constexpr Operation<void(Entity)> mark{"mark"};

TEST_F(Transaction, ARefusalLeavesNoTraceOfWritesOrEffects) {
    world.install("m", [](Module& module) {
        module.declare(counted);
        module.provide(mark, [](Job&, Entity entity) { append(entity, "!"); });
    });
    const Id hall = make(room);
    const Id other = make(room);
    const std::array boxes{make(box, hall), make(box, hall), make(box, hall)};
    const Id inner = make(box, boxes[1]);
    world.run([&](Job& job) { job.entity(inner).claim("inner"); });
    const auto everything = [&] {
        return cat(snapshot(hall), snapshot(other), snapshot(boxes[0]), snapshot(boxes[1]),
                   snapshot(inner), to_json(world.admin("status")["entities"]));
    };
    const std::string before = everything();

    EXPECT_EQ(refusal_of([&](Job& job) {
                  job.entity(hall).set(size, 3);
                  job.entity(hall).set(marks, "a", 1);
                  job.entity(boxes[0]).move_to(job.entity(other), "shelf");
                  job.entity(boxes[1]).destroy();
                  job.entity(other).set_storage_root();
                  job.create(box, {}, job.entity(hall)).claim("new");
                  job.post({}, mark, job.entity(hall));
                  job.schedule({}, mark, job.entity(hall));
                  job.add(counted, 1);
                  refuse("no", "not today");
              }),
              "no");

    world.advance(Millis{10});
    EXPECT_EQ(everything(), before);
    EXPECT_EQ(world.admin("status")["counted"].as_int(), 0);
    EXPECT_TRUE(world.run(
        [&](Job& job) { return !job.lookup("new") && job.lookup("inner") == Entity{inner}; }));
}

TEST_F(Transaction, ACallIsASavepointOverWritesEffectsAndNotices) {
    static constexpr Notice<Entity> poked{"poked"};
    static constexpr Operation<void(Entity, bool)> half{"half"};
    world.install("m", [](Module& module) {
        module.declare(poked);
        module.on(poked, [](Job&, Entity entity) { append(entity, "notice"); });
        module.provide(mark, [](Job&, Entity entity) { append(entity, "job"); });
        module.provide(half, [](Job& job, Entity entity, bool by_fault) {
            append(entity, "write");
            job.post({}, mark, entity);
            job.raise(poked, entity);
            if (by_fault) throw std::runtime_error("a bug");
            refuse("no", "no");
        });
    });
    const Id hall = make(room);
    world.run([&](Job& job) {
        append(job.entity(hall), "<");
        EXPECT_THROW(job.call(half, job.entity(hall), false), Refusal);
        EXPECT_THROW(job.call(half, job.entity(hall), true), Fault);
        append(job.entity(hall), ">");
    });
    world.settle();
    EXPECT_EQ(read(hall, note), "<>");
}

TEST_F(Transaction, AFaultIsCountedOnceAgainstTheModuleInWhichItArose) {
    world.install("inner", [](Module& module) {
        module.provide(mark, [](Job&, Entity) { throw std::runtime_error("secret detail"); });
    });
    world.install("outer", [](Module& module) {
        module.provide("outer.go", [](Job& job) { job.call(mark, job.world()); }, {});
    });
    EXPECT_EQ(failure_message([&] { world.admin("outer.go"); }),
              "'mark' of module 'inner' failed: secret detail");
    EXPECT_EQ(occurrences(world.log(), "error ["), 1U);
    EXPECT_TRUE(has(world.log(), "error [inner] fault 1 in 'mark': secret detail"));
}

TEST_F(Transaction, EndlessRecursionIsAFaultAndNotACrash) {
    world.install("m", [](Module& module) {
        module.provide(mark, [](Job& job, Entity entity) { job.call(mark, entity); });
    });
    EXPECT_TRUE(
        has(failure_of([](Job& job) { job.call(mark, job.world()); }), "nested more than 64 deep"));
}

TEST_F(Transaction, CallersAreCheckedAndMistakesNamed) {
    world.install("m", [](Module& module) {
        module.provide("door.open", [](Job&, Actor, std::uint8_t) {},
                       {{"actor", "force"}, "", Callers::players});
        module.provide("door.remove", [](Job&) {}, {});
    });
    const auto as_player = [&](const char* name, const Value& args) {
        return failure_of(
            [&](Job& job) { job.call(name, {args.raw().as.items, args.size()}, Caller::player); });
    };
    EXPECT_EQ(as_player("door.open", Value::list({1, 2})), "");
    EXPECT_EQ(as_player("door.open", Value::list({1, 256})),
              "argument 'force': 256 is outside 0 to 255");
    EXPECT_EQ(as_player("door.open", Value::list({1})),
              "argument 'force': expected int, got nothing");
    EXPECT_TRUE(has(as_player("door.open", Value::list({1, 2, 3})), "too many arguments"));
    EXPECT_EQ(as_player("door.remove", Value::list()), "you may not call 'door.remove'");
    EXPECT_EQ(as_player("door.opne", Value::list()),
              "there is no operation 'door.opne'; did you mean 'door.open'?");
    EXPECT_EQ(as_player("door.remov", Value::list()), "there is no operation 'door.remov'");
    EXPECT_FALSE(has(world.log(), "fault"));
}

TEST_F(Registry, AStaleHandleGivesAClearErrorAndItsIdIsNotReused) {
    const Id gone = make(box);
    world.run([&](Job& job) { job.entity(gone).destroy(); });
    EXPECT_GT(make(box), gone);
    EXPECT_EQ(failure_of([&](Job& job) { job.entity(gone).get(size); }),
              cat("there is no entity ", gone,
                  "; it may have been destroyed, or be on disk until `storage.load`"));
    EXPECT_EQ(refusal_of([](Job& job) {
                  const Entity brief = job.create(box);
                  brief.destroy();
                  brief.set(size, 1);
              }),
              "unknown_entity");
    EXPECT_EQ(refusal_of([](Job& job) { job.entity(2).get(size); }), "unknown_entity");
    EXPECT_TRUE(has(failure_of([&](Job&) { Entity{gone}.get(size); }), "outside a job"));
}

TEST_F(Registry, AnEntityCannotComeToHoldItself) {
    const Id outer = make(box);
    const Id middle = make(room, outer);
    const Id inner = make(box, middle);
    for (const Id holder : {outer, middle, inner}) {
        EXPECT_EQ(refusal_of([&](Job& job) { job.entity(outer).move_to(job.entity(holder)); }),
                  "holds_itself");
    }
    EXPECT_EQ(refusal_of([&](Job& job) { job.entity(inner).move_to(job.entity(outer)); }), "");
    EXPECT_EQ(refusal_of([&](Job& job) { job.world().move_to(job.entity(outer)); }), "forbidden");
    EXPECT_EQ(refusal_of([&](Job& job) { job.world().destroy(); }), "forbidden");
}

TEST_F(Registry, AVeryDeepChainIsMovedAndDestroyedWithoutRecursion) {
    const Id hall = make(room);
    const Id top = world.run([](Job& job) {
        const Entity first = job.create(box);
        Entity last = first;
        for (int i = 0; i < 100'000; ++i) last = job.create(box, {}, last);
        return first.id();
    });
    world.run([&](Job& job) { job.entity(top).move_to(job.entity(hall)); });
    world.run([&](Job& job) { job.entity(hall).destroy(); });
    EXPECT_EQ(world.admin("status")["entities"].as_int(), 1);
}

TEST_F(Registry, ValuesAreWrittenOverThePrototypes) {
    world.install("content", [](Module& module) {
        module.on_prepare([](Task& task) {
            task.define_prototype("box", "crate",
                                  Value::map({{"size", 7}, {"marks", Value::map({{"a", 1}})}}));
        });
    });
    world.run([](Job& job) {
        const Entity crate = job.create(box, "crate");
        EXPECT_EQ(crate.get(size), 7);
        crate.set(size, 0);
        EXPECT_EQ(crate.get(size), 0);
        crate.reset(size);
        EXPECT_EQ(crate.get(size), 7);
        crate.erase(marks, "a");
        EXPECT_TRUE(crate.get(marks).empty());
        EXPECT_EQ(job.create(box, "crate").get(marks, "a"), 1);
    });
    EXPECT_EQ(failure_of([](Job& job) { job.create(box, "crat"); }),
              "no box prototype 'crat'; did you mean 'crate'?");
    EXPECT_EQ(refusal_of([](Job& job) { job.create(room, "crate"); }), "unknown_prototype");
}

TEST_F(Registry, RefusesValuesThatCouldNotBeReadBack) {
    static constexpr Property<double> weight{"weight"};
    world.install("m", [](Module& module) { module.declare(box, weight); });
    EXPECT_EQ(refusal_of([](Job& job) { job.create(box).set(weight, NAN); }), "bad_value");
    EXPECT_EQ(refusal_of([](Job& job) { job.create(box).set(note, "\xff"); }), "bad_value");
    EXPECT_EQ(refusal_of([](Job& job) { job.create(box).set(size.name, "seven"); }), "wrong_type");
    EXPECT_EQ(refusal_of([](Job& job) { job.create(room).set(weight, 1); }), "wrong_type");
    EXPECT_TRUE(
        has(failure_of([](Job& job) { job.world().get("wieght"); }), "did you mean 'weight'?"));
    EXPECT_TRUE(
        has(failure_of([](Job& job) { job.world().get("kernel.timers"); }), "no module declares"));
}

TEST_F(Registry, AKeyHasOneOwnerAndIsFreedWithIt) {
    const Id hall = make(room);
    const Id first = make(box, hall);
    world.run([&](Job& job) { job.entity(first).claim("ada"); });
    EXPECT_EQ(refusal_of([](Job& job) { job.create(box).claim("ada"); }), "key_taken");
    world.run([&](Job& job) { job.entity(hall).destroy(); });
    EXPECT_EQ(refusal_of([](Job& job) { job.create(box).claim("ada"); }), "");
    world.run([](Job& job) { job.release("ada"); });
    EXPECT_FALSE(world.run([](Job& job) { return job.lookup("ada").has_value(); }));
}

TEST_F(Registry, BeingStoredIsInheritedUnlessAnEntityIsARoot) {
    world.run([](Job& job) {
        const Entity hall = job.create(room);
        const Entity crate = job.create(box, {}, job.create(room, {}, hall));
        const Entity hero = job.create(box, {}, hall);
        hero.set_storage_root();
        EXPECT_FALSE(crate.stored());
        hall.move_to(job.world());
        EXPECT_TRUE(crate.stored());
        hall.move_to(std::nullopt);
        EXPECT_FALSE(crate.stored());
        EXPECT_TRUE(hero.stored());
    });
}

TEST_F(Events, AHooksRefusalFailsTheOperationAndUndoesEarlierSubscribers) {
    world.install("m", [](Module& module) {
        module.on(entities::moving,
                  [](Job&, Entity moved, std::optional<Entity>) { append(moved, "seen"); });
        module.on(
            entities::moving, [](Job&, Entity, std::optional<Entity>) { refuse("nailed", "down"); },
            1);
    });
    world.run([](Job& job) {
        const Entity crate = job.create(box);
        EXPECT_EQ(refusal_code([&] { crate.move_to(job.world()); }), "nailed");
        EXPECT_FALSE(crate.holder());
        EXPECT_EQ(crate.get(note), "");
    });
}

TEST_F(Events, AMoveIsValidatedAgainAfterItsHook) {
    world.install("m", [](Module& module) {
        module.on(entities::moving, [](Job&, Entity, std::optional<Entity> to) { to->destroy(); });
    });
    world.run([](Job& job) {
        const Entity hall = job.create(room);
        EXPECT_EQ(refusal_code([&] { job.create(box).move_to(hall); }), "unknown_entity");
        EXPECT_TRUE(hall.exists());
    });
}

TEST_F(Events, FinishRunsOnceOnTheIntactEntityAndMayRescueWhatItHolds) {
    world.install("m", [](Module& module) {
        module.on(entities::finish, [](Job& job, Entity entity) {
            append(job.world(), cat(entity.get(note), entity.children().size(),
                                    entity.destroying() ? " " : "?"));
            entity.destroy();
            EXPECT_EQ(refusal_code([&] { job.create(box, {}, entity); }), "destroying");
            for (const Entity child : entity.children()) {
                if (child.get(note) == "gem") child.move_to(job.world());
            }
        });
    });
    world.run([](Job& job) {
        const Entity hall = job.create(room);
        const Entity gem = job.create(box, {}, hall);
        append(hall, "hall");
        append(gem, "gem");
        append(job.create(box, {}, hall), "dust");
        hall.destroy();
        hall.destroy();
        EXPECT_EQ(job.world().get(note), "hall2 dust0 ");
        EXPECT_EQ(gem.holder(), job.world());
    });
}

TEST_F(Events, ACheckMayAdjustOrVetoButNotWrite) {
    static constexpr Check<int(Entity, int)> price{"price"};
    world.install("m", [](Module& module) {
        module.declare(price);
        module.on(price, [](Job&, Entity, int amount) { return amount * 2; }, 2);
        module.on(
            price,
            [](Job&, Entity buyer, int amount) {
                if (amount == 0) refuse("free", "nothing is");
                if (amount < 0) buyer.set(size, 1);
                return amount + 1;
            },
            1);
    });
    EXPECT_EQ(world.run([](Job& job) { return job.raise(price, job.world(), 10); }), 22);
    EXPECT_EQ(refusal_of([](Job& job) { job.raise(price, job.world(), 0); }), "free");
    EXPECT_TRUE(
        has(failure_of([](Job& job) { job.raise(price, job.world(), -1); }), "may not write"));
}

constexpr Notice<Entity> rang{"rang"};

TEST_F(Events, NoticesComeAfterTheOperationByPriorityThenNameAndFailAlone) {
    const auto subscriber = [](const char* text, int priority, bool fails) {
        return [=](Module& module) {
            module.on(
                rang,
                [=](Job&, Entity bell) {
                    append(bell, text);
                    if (fails) throw std::runtime_error("a bug");
                },
                priority);
        };
    };
    world.install("bell", [](Module& module) { module.declare(rang); });
    world.install("zed", subscriber("z", 0, false));
    world.install("bad", subscriber("X", 0, true));
    world.install("amy", subscriber("a", 0, false));
    world.install("urgent", subscriber("u", -1, false));
    const Id bell = make(box);
    world.run([&](Job& job) {
        job.raise(rang, job.entity(bell));
        append(job.entity(bell), "done ");
    });
    EXPECT_EQ(read(bell, note), "done uaz");
}

TEST_F(Events, NoticesAboutDestroyedEntitiesAreDroppedAndCascadesEnd) {
    world.install("m", [](Module& module) {
        module.declare(rang);
        module.on(rang, [](Job& job, Entity bell) {
            job.world().set(size, job.world().get(size) + 1);
            job.raise(rang, bell);
        });
    });
    world.run([](Job& job) {
        const Entity bell = job.create(box);
        job.raise(rang, bell);
        bell.destroy();
    });
    EXPECT_EQ(read(STRAKE_WORLD_ID, size), 0);
    world.run([](Job& job) { job.raise(rang, job.world()); });
    EXPECT_EQ(read(STRAKE_WORLD_ID, size), 15);
    EXPECT_TRUE(has(world.log(), "cascade of notices past 16 deep"));
}

constexpr Channel feed{"feed"};

class Observer : public Boxes {
protected:
    void watch(const std::function<void(Job&, const strake_change&)>& each) {
        world.install("watcher", [&](Module& module) {
            host = module.host();
            module.declare(feed);
            module.observe({Audience::public_}, {},
                           [each](Job& job, std::span<const strake_change> changes) {
                               for (const strake_change& change : changes) each(job, change);
                           });
        });
    }
    std::string fed() {
        std::string all;
        host->take(feed, [&](std::string_view message) { all += cat(message, ";"); });
        return all;
    }

    std::optional<Host> host;
};

TEST_F(Observer, SeesOnlyNetChangesAndEmitsBeforeTheJob) {
    const Id hall = make(room);
    const Id stays = make(box, hall);
    const Id goes = make(box, hall);
    watch([](Job& job, const strake_change& change) {
        constexpr std::array kinds{"created", "destroyed", "moved", "value", "element"};
        job.emit(feed, cat(kinds.at(change.kind), " ", change.entity, " ", change.old_holder, " ",
                           to_json(change.key), " ", to_json(change.value)));
    });
    const Id made = world.run([&](Job& job) {
        job.emit(feed, "own");
        const Entity fresh = job.create(box);
        fresh.set(size, 1);
        job.create(box).destroy();
        job.entity(stays).move_to(fresh);
        job.entity(stays).move_to(job.entity(hall));
        job.entity(stays).set(size, 5);
        job.entity(stays).reset(size);
        job.entity(goes).move_to(fresh);
        job.entity(goes).destroy();
        append(job.entity(hall), "not for this audience");
        for (const int each : {1, 2}) job.entity(hall).set(size, each);
        job.entity(hall).set(marks, "kept", 1);
        job.entity(hall).set(marks, "brief", 1);
        job.entity(hall).erase(marks, "brief");
        return fresh.id();
    });
    EXPECT_EQ(fed(),
              cat("created ", made, " 0 null null;destroyed ", goes, " ", hall, " \"\" null;value ",
                  hall, " 0 null 2;element ", hall, " 0 \"kept\" 1;own;"));
}

TEST_F(Observer, KnowsTheOldSlotAndCanReadWhatWasDestroyed) {
    const Id hall = make(room);
    const Id goes = make(box, hall);
    watch([](Job& job, const strake_change& change) {
        if (change.property != nullptr) return;
        const Entity entity = job.entity(change.entity);
        job.emit(feed,
                 cat(to_json(change.key), entity.exists() ? " is " : " was ", entity.get(size)));
    });
    world.run([&](Job& job) {
        job.entity(goes).set(size, 4);
        job.entity(goes).move_to(job.entity(hall), "shelf");
    });
    world.run([&](Job& job) {
        job.entity(goes).move_to(job.entity(hall), "bin");
        job.entity(goes).destroy();
    });
    EXPECT_EQ(fed(), R"("" is 4;"shelf" was 4;)");
}

TEST_F(Observer, CannotWriteOrWidenAndItsFaultDoesNotStopTheCommit) {
    const Id hall = make(room);
    const Id far = make(room);
    watch([&](Job& job, const strake_change& change) {
        job.emit(feed, job.find(far) ? "widened" : "covered");
        if (View{change.value}.as_int() == 2) job.entity(hall).set(size, 9);
        if (View{change.value}.as_int() == 3) job.entity(far).get(size);
    });
    for (const int each : {1, 2, 3}) {
        world.run([&](Job& job) { job.entity(hall).set(size, each); });
        EXPECT_EQ(read(hall, size), each);
    }
    EXPECT_EQ(fed(), "covered;");
    EXPECT_TRUE(has(world.log(), "may not write"));
    EXPECT_TRUE(has(world.log(), "outside the commit's cover"));
}

struct Sizes {
    explicit Sizes(Entity /*scope*/) {}
    void update(Id id, std::optional<Entity> held) {
        ++updates;
        by_id.erase(id);
        if (held) by_id[id] = held->get(size);
    }
    std::map<Id, int> by_id;
    int updates = 0;
};
constexpr Index<Sizes> sizes{"sizes"};

TEST_F(Transaction, AnIndexFollowsWritesAndUndoAndIsRebuiltAfterASwap) {
    static constexpr Operation<std::string(Entity)> look{"look"};
    const auto body = [](Module& module) {
        module.declare(sizes, size);
        module.provide(look, [](Job&, Entity hall) {
            const Sizes& index = hall.index(sizes);
            std::string text;
            for (const auto& [id, each] : index.by_id) text += cat(each, " ");
            return cat(text, "after ", index.updates);
        });
    };
    world.install("m", body);
    const Id hall = make(room);
    const Id first = make(box, hall);
    const Id second = make(box, hall);
    const auto seen = [&] {
        return world.run([&](Job& job) { return job.call(look, job.entity(hall)); });
    };
    EXPECT_EQ(seen(), "0 0 after 2");
    world.run([&](Job& job) {
        job.entity(first).set(size, 4);
        append(job.entity(second), "unwatched");
    });
    EXPECT_EQ(seen(), "4 0 after 3");
    refusal_of([&](Job& job) {
        job.entity(first).destroy();
        job.entity(second).set(size, 5);
        job.create(box, {}, job.entity(hall)).set(size, 6);
        EXPECT_EQ(job.call(look, job.entity(hall)), "5 6 after 6");
        refuse("no", "no");
    });
    EXPECT_EQ(seen(), "4 0 after 9");
    world.install("m", body);
    EXPECT_EQ(seen(), "4 0 after 2");
    EXPECT_TRUE(has(failure_of([&](Job& job) { job.entity(hall).index(sizes); }),
                    "has not declared the index"));
}

}  // namespace
