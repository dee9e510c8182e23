// Throws and catches across the boundary. The tests build it with two compilers.
#include <stdexcept>

#include <strake/cell.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

#ifdef __clang__
constexpr std::string_view compiler = "clang";
#else
constexpr std::string_view compiler = "gcc";
#endif

constexpr Property<std::int64_t> throws{"juggler.throws"};
constexpr Operation<void(std::string_view)> toss{"juggler.toss", {{"what"}}};

void write_and_throw(Job& job, std::string_view what) {
    job.world().set(throws, job.world().get(throws) + 1);
    if (what == "refusal") refuse("dropped", "by ", compiler);
    if (what == "exception") throw std::out_of_range(cat("a bug of ", compiler));
    if (what == "kernel") job.entity(999'999).destroy();
}

std::string catch_toss(Job& job, std::string_view what) {
    try {
        job.call(toss, what);
    } catch (const Refusal& refusal) {
        return cat(compiler, " caught ", refusal.code());
    } catch (const Fault&) {
        return cat(compiler, " caught a fault");
    }
    return cat(compiler, " counts ", job.world().get(throws));
}

}  // namespace

STRAKE_MODULE(juggler, module) {
    module.declare(throws);
    module.provide(toss, write_and_throw);
    // Outside the tree, geometry is linked unasked.
    module.provide("juggler.place", [](Job&) { return to_text(Cell{}); }, {});
    module.provide("juggler.catch", catch_toss, {.params = {"what"}});
}
