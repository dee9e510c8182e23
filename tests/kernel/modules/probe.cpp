// A module whose settings choose how it behaves and misbehaves. It is built in two versions, and
// once more under another name.
#include <atomic>
#include <csignal>
#include <thread>

#include <poll.h>
#include <unistd.h>

#include <strake/files.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

#define QUOTE(word) #word
#define NAME_OF(word) QUOTE(word)
constexpr std::string_view self = NAME_OF(PROBE_NAME);

constexpr EntityType thing{"thing"};
/// What each run of a handler appends its version to.
constexpr Property<std::string> trail{"probe.trail", Audience::server, Storage::durable};

std::string own(std::string_view suffix) {
    return cat(self, ".", suffix);
}

/// Counts the messages of its channel on a thread, and hands over the count and a descriptor.
class Counter {
public:
    explicit Counter(Host host) : host_(host) {}
    Channel channel() const { return {channel_name_}; }
    Gauge gauge() const { return {gauge_name_}; }

    void start(View state) {
        count_ = state.is_nil() ? 0 : state["count"].as_int();
        file_ = Descriptor{state.is_nil() ? ::dup(STDIN_FILENO) : decode<int>(state["file"])};
        stopping_.clear();
        thread_ = std::thread{[this] { count(); }};
    }

    Value stop(bool handing_over) {
        stopping_.raise();
        thread_.join();
        return Value::map({{"count", count_}, {"file", handing_over ? file_.release() : -1}});
    }

private:
    void count() {
        std::array<pollfd, 2> wanted{
            {{host_.descriptor(channel()), POLLIN, 0}, {stopping_.descriptor(), POLLIN, 0}}};
        while (::poll(wanted.data(), wanted.size(), -1) < 0 || wanted[1].revents == 0) {
            host_.take(channel(), [&](std::string_view) { ++count_; });
            host_.set(gauge(), count_);
        }
    }

    const std::string channel_name_ = own("messages");
    const std::string gauge_name_ = own("counted");
    Host host_;
    Signal stopping_;
    Descriptor file_;
    std::int64_t count_ = 0;
    std::thread thread_;
};

void await_file(const std::string& path) {
    while (::access(path.c_str(), F_OK) != 0) ::poll(nullptr, 0, 2);
}

void await_cancellation(Task& task) {
    task.host().info("waiting to be cancelled");
    while (!task.cancelled()) ::poll(nullptr, 0, 2);
}

void crash_together() {
    constexpr int count = 8;
    std::atomic<int> ready{0};
    std::array<std::jthread, count> threads;
    for (std::jthread& thread : threads) {
        thread = std::jthread{[&] {
            for (++ready; ready < count;) std::this_thread::yield();
            std::raise(SIGSEGV);
        }};
    }
}

void declare_steps(Module& module) {
    const auto fail_in = module.setting<std::string>("fail_in", "");
    const auto wait_in = module.setting<std::string>("wait_in", "");
    const auto pass = [fail_in, host = module.host()](std::string_view step) {
        if (fail_in.find(step) != std::string::npos)
            throw std::runtime_error(cat("told to fail in ", step));
        host.debug("step ", step);
    };
    pass("declare");
    if (fail_in == "crash") std::raise(SIGKILL);
    Counter& counter = module.keep<Counter>(module.host());
    module.declare(counter.channel());
    module.declare(counter.gauge());
    module.provide(own("emit"), [&counter](Job& job) { job.emit(counter.channel(), "x"); }, {});
    module.on_prepare([pass, wait_in](Task& task) {
        pass("prepare");
        if (wait_in == "prepare") await_cancellation(task);
    });
    module.on_boot([pass](Task&) { pass("boot"); });
    module.on_activate([pass](Task&) { pass("activate"); });
    module.on_drain([pass](Task&) { pass("drain"); });
    module.on_start([pass, &counter](Task&, View state) {
        pass("start");
        counter.start(state);
    });
    module.on_stop([pass, &counter](Task&, bool handing_over) {
        pass(handing_over ? "hand_over" : "stop");
        return counter.stop(handing_over);
    });
}

void declare_timers(Module& module) {
    const std::string& name =
        module.keep<std::string>(own(module.setting<std::string>("handler", "ring")));
    const Operation<void(Entity, bool)> ring{name};
    module.provide(ring, [ring](Job& job, Entity subject, bool repeats) {
        subject.set(trail, cat(subject.get(trail), PROBE_VERSION));
        if (repeats) job.schedule({.delay = Millis{100}}, ring, subject, true);
    });
    module.provide(own("arm"),
                   [ring](Job& job, Millis delay, bool repeats) {
                       const Entity subject = job.create(thing);
                       job.schedule({.delay = delay, .storage = Storage::durable}, ring, subject,
                                    repeats);
                       return subject;
                   },
                   {{"delay", "repeats"}});
}

void declare_trouble(Module& module) {
    const bool faulty = module.setting("faulty", false);
    module.provide(own("work"),
                   [faulty](Job&) {
                       if (faulty) throw std::runtime_error("a planted bug");
                   },
                   {});
    module.provide(own("refuse"), [](Job&, Actor) { refuse("no", "not allowed"); },
                   {.params = {"actor"}, .callers = Callers::players});
    module.provide(own("hang"),
                   [](Job& job, const std::string& until_file) {
                       job.world().set(trail, "hung");
                       await_file(until_file);
                   },
                   {{"until_file"}});
    module.provide(own("spin"),
                   [](Job& job) {
                       for (job.world().set(trail, "spun");;) job.world().get(trail);
                   },
                   {});
    module.provide(own("ignore"),
                   [](Task&, const std::string& until_file) { await_file(until_file); },
                   {{"until_file"}});
    module.provide(own("crash_thread"),
                   [](Task&) { std::thread{[] { std::raise(SIGSEGV); }}.join(); }, {});
    module.provide(own("crash_threads"), [](Task&) { crash_together(); }, {});
    module.provide(own("crash"), [](Job&) { std::raise(SIGSEGV); }, {});
    module.provide(own("wait"),
                   [](Task& task, const std::string& until_file) {
                       task.progress(0.5);
                       while (::access(until_file.c_str(), F_OK) != 0) {
                           if (task.cancelled()) refuse("cancelled", "gave up");
                           ::poll(nullptr, 0, 2);
                       }
                       return PROBE_VERSION;
                   },
                   {{"until_file"}});
}

/// What a swap may and may not change about a declaration.
void declare_shape(Module& module) {
    const auto shape = module.setting<std::string>("shape", "first");
    const std::string name = own("shaped");
    if (shape == "wider") {
        module.provide(name, [](Job&, int, std::optional<int>) {}, {{"a", "b"}});
    } else if (shape == "retyped_parameter") {
        module.provide(name, [](Job&, std::string_view) {}, {{"a"}});
    } else {
        module.provide(name, [](Job&, int) {}, {{"a"}});
    }
    if (shape == "retyped_property") {
        module.declare(Property<double>{own("level"), Audience::server, Storage::durable});
    } else {
        module.declare(Property<int>{own("level"), Audience::server, Storage::durable});
    }
}

}  // namespace

#define NAMED_MODULE(name) STRAKE_MODULE(name, module)
NAMED_MODULE(PROBE_NAME) {
    module.offers({self, module.setting<std::uint32_t>("offers", 1)});
    for (const auto& [name, version] :
         module.setting<std::map<std::string, std::uint32_t>>("needs", {})) {
        module.needs(Interface{name, version});
    }
    module.define(thing);
    module.declare(trail);
    if (const auto watched = module.setting<std::string>("watched", ""); !watched.empty())
        module.watch(watched);
    const auto greeting = module.setting<std::string>("greeting", "hello");
    module.provide(own("version"), [](Job&) { return PROBE_VERSION; }, {});
    module.provide(own("greet"), [greeting](Job&) { return std::string{greeting}; }, {});
    declare_steps(module);
    declare_timers(module);
    declare_trouble(module);
    declare_shape(module);
}
