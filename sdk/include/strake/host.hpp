// What a module may ask of the kernel from any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <strake/internal/arguments.hpp>

namespace strake {

/// Names immutable bytes by their content hash.
struct Resource {
    std::string hash;
    bool operator==(const Resource&) const = default;
};

template <>
struct Codec<Resource> {
    static constexpr Kind kind = Kind::bytes;
    static std::string type() { return "resource"; }
    static View encode(const Resource& resource, Scratch /*scratch*/) {
        return View::bytes(resource.hash);
    }
    static Resource decode(View value, strake_job* /*job*/) {
        return {std::string{value.as_bytes()}};
    }
};

/// How an edge module's thread sends work into the world.
struct Submission {
    /// Jobs of one non-zero lane finish in order.
    std::uint64_t lane = 0;
    /// Unless it is a module, the operation must be declared for this caller.
    Caller caller = Caller::module;
    /// If set, gets one message: `reply_prefix`, then two MessagePack values: nil and the result,
    /// or an error code and its message. It waits for the disk if stored state changed.
    const Channel* reply_to = nullptr;
    std::string_view reply_prefix{};
};

/// A cheap handle, valid as long as the module.
class Host {
public:
    explicit Host(strake_host* host) : host_(host) {}

    /// For code that is written against the C ABI.
    strake_host* raw() const { return host_; }

    template <class... Pieces>
    void debug(const Pieces&... pieces) const {
        log(STRAKE_LOG_DEBUG, cat(pieces...));
    }
    template <class... Pieces>
    void info(const Pieces&... pieces) const {
        log(STRAKE_LOG_INFO, cat(pieces...));
    }
    template <class... Pieces>
    void warn(const Pieces&... pieces) const {
        log(STRAKE_LOG_WARNING, cat(pieces...));
    }
    template <class... Pieces>
    void error(const Pieces&... pieces) const {
        log(STRAKE_LOG_ERROR, cat(pieces...));
    }

    /// The game clock.
    Millis now() const { return Millis{host_->api->now_ms(host_)}; }
    void set(const Gauge& gauge, std::int64_t value) const;
    /// Totals for jobs that began with this operation.
    strake_usage usage(const Name& operation) const;
    /// Whether an operation or task of this name exists.
    bool has(const Name& operation) const;
    /// Whether an operation or task of this name exists and is declared for `caller`.
    bool allows(const Name& operation, Caller caller) const;

    /// Queues a job, or a task if one has this name. Jobs use Job::post instead.
    void submit(const Submission& how, const Name& operation, Id subject,
                std::span<const strake_value> args) const;
    template <class R, class... Params, class... Given>
    void submit(const Submission& how, const Operation<R(Params...)>& operation,
                const Given&... given) const {
        Arena arena;
        const detail::Arguments<Params...> args{arena, given...};
        submit(how, operation.name, args.subject(), {args.data(), args.size()});
    }

    /// Readable while the channel has messages. The kernel owns it: poll it, never read or close.
    int descriptor(const Channel& channel) const;
    /// Takes every waiting message and passes each to `visit(std::string_view)`, which must not
    /// throw, or the rest are lost.
    template <class Visit>
    void take(const Channel& channel, Visit visit) const {
        std::string_view rest = view_of(host_->api->take_from_channel(host_, &channel.name));
        while (!rest.empty()) {
            std::uint32_t size = 0;
            std::memcpy(&size, rest.data(), sizeof size);
            visit(rest.substr(sizeof size, size));
            rest.remove_prefix(sizeof size + size);
        }
    }

    /// For tasks. Store it if a stored entity's own value will refer to it.
    Resource put_resource(std::string_view bytes, bool stored) const;
    /// 8-byte aligned, and valid as long as the process. Refuses with `unknown_resource`.
    std::string_view resource(const Resource& which) const;

    /// For the storage module; see strake_host_api for the contracts and the shape of a record.
    void resume_journal(std::uint64_t last_record, Millis clock, Id next_id, View random) const;
    void set_journal_failing(bool failing) const;
    int journal_descriptor() const;
    std::span<strake_value> read_journal(std::uint64_t after, std::span<strake_value> room) const;
    void acknowledge_journal(std::uint64_t number) const;

private:
    void log(std::uint32_t level, std::string_view text) const;

    strake_host* host_;
};

}  // namespace strake
