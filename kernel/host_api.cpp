// The table that a module may call from any thread.
#include <algorithm>

#include <strake/failure.hpp>
#include <strake/msgpack.hpp>

#include "image.hpp"
#include "requests.hpp"
#include "sized.hpp"

namespace strake::kernel {
namespace {

Core& core_of(strake_host* host) {
    return Image::of(host).core();
}

Channel* channel_of(strake_host* host, const strake_name* name) {
    const Symbol* symbol = name != nullptr ? core_of(host).symbols.find(*name) : nullptr;
    return symbol != nullptr ? symbol->channel.load() : nullptr;
}

Reply reply_through(Core& core, Channel& channel, const strake_request& request) {
    return [&core, &channel, caller = request.caller,
            prefix = std::string{view_of(request.reply_prefix)}](const Outcome& outcome) {
        std::string message = prefix;
        if (outcome.status == STRAKE_OK) {
            pack(View{}, message);
            pack(outcome.result, message);
        } else {
            const auto [code, text] = error_for(caller, outcome);
            pack(code, message);
            pack(is_utf8(text) ? std::string{text} : printable(text), message);
        }
        if (outcome.record == 0) {
            channel.push(message);
        } else {
            core.journal.after(outcome.record,
                               [&channel, message = std::move(message)] { channel.push(message); });
        }
    };
}

void submit_request(strake_host* host, const strake_request* given) noexcept {
    Core& core = core_of(host);
    try {
        const Sized request{given};
        Channel* channel = channel_of(host, request->reply_channel);
        submit(core,
               {view_of(request->operation->text),
                {request->args, request->count},
                request->subject,
                request->lane,
                request->caller},
               channel != nullptr ? reply_through(core, *channel, *request) : nullptr);
    } catch (const Refusal& refusal) {
        core.log.write(STRAKE_LOG_ERROR, Image::of(host).name(), refusal.what());
    }
}

bool callers_of(strake_host* host, const strake_name* operation, std::uint32_t* out) noexcept {
    return core_of(host).with_bindings([&](const Bindings& bindings) {
        const Slot& slot = bindings[*operation];
        const Provided* provided = slot.provided();
        if (provided != nullptr) *out = provided->signature.callers;
        return provided != nullptr;
    });
}

void resume_journal(strake_host* host, std::uint64_t last_record, std::int64_t clock_ms, Id next_id,
                    const strake_value* random) noexcept {
    Core& core = core_of(host);
    if (core.journal.is_on()) return;
    if (random->kind == STRAKE_LIST && random->size == 2) {
        core.chance.seed = static_cast<std::uint64_t>(random->as.items[0].as.integer);
        core.chance.jobs = static_cast<std::uint64_t>(random->as.items[1].as.integer);
    }
    core.clock.set(clock_ms);
    core.registry.skip_ids(next_id);
    core.journal.resume(last_record);
}

constexpr strake_host_api table{
    .size = sizeof(strake_host_api),
    .log =
        [](strake_host* host, std::uint32_t level, strake_text text) noexcept {
            core_of(host).log.write(level, Image::of(host).name(), view_of(text));
        },
    .now_ms = [](strake_host* host) noexcept { return core_of(host).clock.now_ms(); },
    .set_gauge =
        [](strake_host* host, const strake_name* name, std::int64_t value) noexcept {
            if (Symbol* gauge = core_of(host).symbols.find(*name)) gauge->gauge = value;
        },
    .usage =
        [](strake_host* host, const strake_name* operation, strake_usage* out) noexcept {
            const Symbol* name = core_of(host).symbols.find(*operation);
            const UsageTotal total =
                name != nullptr ? core_of(host).symbols.usage(*name) : UsageTotal{};
            fill_sized(out, {sizeof *out, total.runs, total.nanoseconds, total.faults});
        },
    .callers_of = callers_of,
    .submit = submit_request,
    .begin_burst = [](strake_host* host) noexcept { core_of(host).scheduler.begin_burst(); },
    .end_burst = [](strake_host* host) noexcept { core_of(host).scheduler.end_burst(); },
    .channel_descriptor =
        [](strake_host* host, const strake_name* name) noexcept {
            const Channel* channel = channel_of(host, name);
            return channel != nullptr ? channel->descriptor() : -1;
        },
    .take_from_channel =
        [](strake_host* host, const strake_name* name) noexcept {
            Channel* channel = channel_of(host, name);
            return channel != nullptr ? text_of(channel->take()) : strake_text{};
        },
    .put_resource =
        [](strake_host* host, strake_text bytes, bool stored, char* hash) noexcept {
            std::ranges::copy(core_of(host).resources.put(view_of(bytes), stored), hash);
        },
    .get_resource =
        [](strake_host* host, strake_text hash, strake_text* out) noexcept {
            const auto bytes = core_of(host).resources.get(view_of(hash));
            if (bytes) *out = text_of(*bytes);
            return bytes.has_value();
        },
    .resume_journal = resume_journal,
    .set_journal_failing =
        [](strake_host* host, bool failing) noexcept {
            core_of(host).journal.set_failing(failing);
        },
    .journal_descriptor =
        [](strake_host* host) noexcept { return core_of(host).journal.descriptor(); },
    .read_journal =
        [](strake_host* host, std::uint64_t after, strake_value* out, std::size_t limit) noexcept {
            return core_of(host).journal.read(after, {out, limit});
        },
    .acknowledge_journal =
        [](strake_host* host, std::uint64_t number) noexcept {
            core_of(host).journal.acknowledge(number);
        },
};

}  // namespace

const strake_host_api& host_api() {
    return table;
}

}  // namespace strake::kernel
