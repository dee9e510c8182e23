// The entity types and properties that the transaction and scheduler tests play with.
#pragma once

#include <gtest/gtest.h>

#include "kernel_world.hpp"

namespace support {

using namespace strake;

inline constexpr EntityType room{.name = "room", .owns_lock = true};
inline constexpr EntityType box{"box"};
inline constexpr Property<int> size{"size", Audience::public_, Storage::durable};
inline constexpr Property<std::string> note{"note", Audience::server, Storage::lazy};
inline constexpr MapProperty<std::string, int> marks{"marks", Audience::public_};

inline void append(Entity entity, std::string_view text) {
    entity.set(note, cat(entity.get(note), text));
}

class Boxes : public ::testing::Test {
protected:
    explicit Boxes(const std::string& config = "workers: 3") : world(config) {
        world.install("boxes", [](Module& module) {
            module.define(room);
            module.define(box);
            module.declare(size, note, marks);
        });
    }

    Id make(const EntityType& type, Id holder = 0) {
        return world.run([&](Job& job) {
            return job
                .create(type, {}, holder != 0 ? std::optional{job.entity(holder)} : std::nullopt)
                .id();
        });
    }
    template <class T>
    T read(Id id, const Property<T>& property) {
        return world.run([&](Job& job) { return job.entity(id).get(property); });
    }
    /// The code with which a job is refused, or "".
    std::string refusal_of(const std::function<void(Job&)>& body) {
        return refusal_code([&] { world.run(body); });
    }
    std::string failure_of(const std::function<void(Job&)>& body) {
        return failure_message([&] { world.run(body); });
    }
    std::string snapshot(Id id) { return to_json(world.admin("entities.get", {{"id", id}})); }

    KernelWorld world;
};

}  // namespace support
