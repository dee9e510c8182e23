// The small numbers that stand for properties on the wire.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <unordered_map>

#include <strake/module.hpp>

namespace strake::replication {

/// The numbering is a list on the world that only grows, so a number keeps its meaning through
/// every swap. This is a copy for observers, which may not read the world. It may lag: a property
/// that it lacks travels by name, which is always right. Thread-safe.
class Numbers {
public:
    static void declare(Module& module);

    /// Numbers the properties that have become visible, and sends everyone the longer table.
    static void extend(Job& job);
    /// Catches up. In a later job than `extend`, so that no number overtakes its table.
    void adopt(Job& job);

    /// A number, or else the name.
    View key_of(const strake_name& property) const {
        const Table& table = *current_.load(std::memory_order_acquire);
        const auto found = table.find(property.hash);
        return found == table.end() ? View{view_of(property.text)} : View{found->second};
    }

    /// Appends a `properties` message. The job must cover the world.
    static void write_table(const Job& job, std::string& out);

private:
    /// By the hash of the name.
    using Table = std::unordered_map<std::uint64_t, std::int64_t>;

    std::mutex mutex_;
    /// One more for each swap that adds properties. Observers may still be reading the older ones.
    std::deque<Table> tables_{1};
    std::atomic<const Table*> current_{&tables_.front()};
};

}  // namespace strake::replication
