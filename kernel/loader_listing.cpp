// What the loader shows of itself, kept ready so that a report never waits for a change.
#include <fstream>

#include <strake/msgpack.hpp>

#include "image.hpp"
#include "loader.hpp"

namespace strake::kernel {
namespace {

constexpr std::size_t max_history_file = std::size_t{64} << 20U;

std::string history_path(const Core& core) {
    return core.config.data + "/modules.history";
}

/// The file is one MessagePack map after another, and may have a torn end.
void recall_history(Stream& history, const std::string& path) try {
    const std::string bytes = read_file(path, max_history_file);
    Arena arena;
    for (std::string_view rest = bytes; !rest.empty();) {
        const View row = unpack_next(rest, arena);
        if (row.kind() == Kind::map) history.add(row);
    }
} catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): what came before it is good.
}

}  // namespace

void Loader::publish() {
    std::map<std::string, const Version*> versions;
    for (const auto& [name, module] : modules_) versions[name] = &module.current;
    const auto drifts = drift_.from(versions);
    Value drift_listing = Value::list();
    for (const auto& [name, drift] : drifts)
        drift_listing.push(Value::map({{"name", name}, {"drift", drift}}));
    Value listing = Value::list();
    const auto bindings = core_.bindings();
    for (const ImagePtr& image : bindings->images()) {
        const auto found = modules_.find(image->name());
        if (found == modules_.end()) continue;
        const Running& module = found->second;
        const auto drift = drifts.find(image->name());
        listing.push(Value::map({{"name", image->name()},
                                 {"generation", module.generation},
                                 {"build_id", module.current.copy->build_id()},
                                 {"path", module.current.config.file},
                                 {"probation", !module.current.proven},
                                 {"faults", image->faults()},
                                 {"drift", drift != drifts.end() ? View{drift->second} : View{}}}));
    }
    const std::lock_guard lock{listing_mutex_};
    listing_ = std::move(listing);
    drift_listing_ = std::move(drift_listing);
}

Value Loader::list() const {
    const std::lock_guard lock{listing_mutex_};
    return listing_;
}

Value Loader::drift() const {
    const std::lock_guard lock{listing_mutex_};
    return drift_listing_;
}

void Loader::add_to_history(const Plan& plan, std::string_view action, const Running& module,
                            std::int64_t pause_us) {
    Value row = Value::map({{"time", Timestamp{}.text()},
                            {"action", action},
                            {"name", module.current.config.name},
                            {"generation", module.generation},
                            {"build_id", module.current.copy->build_id()},
                            {"by", plan.manner.by},
                            {"pause_us", pause_us}});
    if (booted_) {
        core_.announce("modules.changed", row);
        std::ofstream{history_path(core_), std::ios::app | std::ios::binary} << pack(row);
    } else if (history(std::nullopt).size() == 0) {
        recall_history(history_, history_path(core_));
    }
    history_.add(std::move(row));
}

void Loader::save_history() const try {
    const Value rows = history(std::nullopt);
    std::string packed;
    for (const View row : rows.items()) packed += pack(row);
    write_file(history_path(core_), packed);
} catch (const Refusal& cause) {
    core_.log.warn("the swap history is not saved: ", cause.what());
}

Value Loader::history(const std::optional<std::string>& name) const {
    return history_.read(std::nullopt, Stream::max_limit,
                         [&](View row) { return !name || row["name"] == View{*name}; })["entries"];
}

}  // namespace strake::kernel
