#include "orders.hpp"

#include <cstring>
#include <memory>
#include <stdexcept>

#include <strake/msgpack.hpp>

namespace strake::networking {
namespace {
constexpr std::size_t max_run_size = 1 << 16;
/// A shorter run is cheaper to copy for each recipient.
constexpr std::size_t least_shared_size = 256;
}  // namespace

Orders::Record Orders::Record::parse(std::string_view bytes) {
    std::uint32_t size = 0;
    const std::string_view rest = bytes.substr(sizeof(Order) + sizeof size);
    std::memcpy(&size, &bytes[sizeof(Order)], sizeof size);
    return {static_cast<Order>(bytes[0]), rest.substr(0, size), rest.substr(size)};
}

std::uint64_t Orders::Record::id(std::size_t index) const {
    std::size_t count = 0;
    std::uint64_t found = 0;
    for_each_id(ids, [&](std::uint64_t each) {
        if (count++ == index) found = each;
    });
    if (index >= count) throw std::out_of_range("it has too few ids");
    return found;
}

template <class Body>
void Orders::guarded(Body body) const {
    try {
        body();
    } catch (const std::exception& error) {
        host_.error("an order on '", outbound.name, "' failed: ", error.what());
    }
}

void Orders::take() {
    host_.take(outbound,
               [this](std::string_view bytes) { guarded([&] { sort(Record::parse(bytes)); }); });
    end_run();
}

void Orders::sort(const Record& record) {
    if (record.order == Order::reply) {
        replies_.push_back(record);
    } else if (record.order == Order::send_to_entities || record.order == Order::send_to_all) {
        if (record.order != run_.order || record.ids != run_.ids ||
            run_messages_.size() > max_run_size) {
            end_run();
        }
        run_ = record;
        run_messages_ += record.body;
    } else {
        end_run();
        obey(record);
    }
}

void Orders::end_run() {
    guarded([&] { fan_out(); });
    run_ = {};
    run_messages_.clear();
    if (run_messages_.capacity() > 4 * max_run_size) run_messages_.shrink_to_fit();
    for (const Record& record : replies_) guarded([&] { obey(record); });
    replies_.clear();
}

void Orders::fan_out() {
    const auto shared = run_messages_.size() >= least_shared_size
                            ? std::make_shared<const std::string>(run_messages_)
                            : nullptr;
    const auto deliver = [&](Link& link) {
        if (shared) {
            links_.share(link, shared);
        } else {
            links_.outbox(link) += run_messages_;
        }
    };
    if (run_.order == Order::send_to_all) {
        links_.for_each([&](Link& link) {
            if (link.entity != 0) deliver(link);
        });
    }
    for_each_id(run_.ids, [&](Id entity) {
        if (Link* link = links_.bound_to(entity)) deliver(*link);
    });
}

void Orders::obey(const Record& record) {
    if (record.order == Order::mark_bulk) {
        traffic_.mark_bulk(record.body);
    } else if (record.order == Order::bind) {
        links_.bind({record.id(0)}, record.id(1));
    } else if (record.order == Order::adopt) {
        adopt_socket(Descriptor{static_cast<int>(record.id(0))});
    } else if (Link* link = links_.find(record.id(0)); link == nullptr || link->ended()) {
        return;
    } else if (record.order == Order::close) {
        const std::size_t space = record.body.find(' ');
        links_.close(*link, record.body.substr(0, space), record.body.substr(space + 1));
    } else if (record.order != Order::send_to_connection) {
        reply(*link, record);
    } else if (link->stage == Stage::messages) {
        links_.outbox(*link) += record.body;
    }
}

void Orders::reply(Link& link, const Record& record) {
    const auto write = [&](std::string& out) {
        wire::write_start(out, wire::Tag::reply, 3);
        pack(record.id(1), out);
        out += record.body;
    };
    if (record.order == Order::bulk_reply) {
        std::string message;
        write(message);
        link.bulk.add(message);
        links_.flush_soon(link);
        return;
    }
    if (record.id(1) != wire::no_reply) write(links_.outbox(link));
    --link.calls_in_flight;
    if (link.held_back) traffic_.serve(link);
}

void Orders::adopt_socket(Descriptor socket) {
    Link link;
    link.transport = wire::Transport::in_process;
    link.address = "local";
    link.socket = socket.get();
    if (links_.admit(std::move(link)) != nullptr) socket.release();
}

}  // namespace strake::networking
