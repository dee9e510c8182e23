#include <filesystem>

#include <poll.h>

#include <strake/embedded.hpp>
#include <strake/failure.hpp>

#include "requests.hpp"
#include "server.hpp"

namespace strake {

EmbeddedServer::EmbeddedServer(const EmbeddedOptions& options) {
    kernel::Options given;
    given.config_path = options.config;
    given.overrides = options.set;
    given.program = std::filesystem::absolute(options.program);
    given.any_ports = options.any_ports;
    given.log_sink = options.log;
    kernel::Config config = kernel::read_config(options.config, options.set);
    if (!options.data.empty()) {
        config.data = std::filesystem::absolute(options.data).lexically_normal();
    }
    server_ = std::make_unique<kernel::Server>(config, given);
}

EmbeddedServer::~EmbeddedServer() = default;

Value EmbeddedServer::admin(std::string_view operation,
                            std::initializer_list<std::pair<View, View>> args) {
    return server_->await_admin(operation, Value::map(args));
}

Value EmbeddedServer::call(std::string_view operation, std::initializer_list<View> args) {
    if (server_->state() == "stopping") refuse("stopping", "the server is stopping");
    const Value list = Value::list(args);
    const kernel::Request request{operation, {list.raw().as.items, list.size()}};
    return kernel::await_reply(server_->core(), [&](kernel::Reply reply) {
        kernel::submit(server_->core(), request, std::move(reply));
    });
}

bool EmbeddedServer::stop_wanted() const {
    pollfd wanted{server_->stop_wanted().descriptor(), POLLIN, 0};
    return ::poll(&wanted, 1, 0) > 0;
}

bool EmbeddedServer::stop() {
    return server_->stop();
}

}  // namespace strake
