// Time, chance, and what a job leaves for later: jobs, timers, messages and gauges.
#include <algorithm>

#include "admin/arguments.hpp"
#include "sized.hpp"
#include "transaction.hpp"

namespace strake::kernel {
namespace {

constexpr std::size_t max_message = std::size_t{1} << 30U;
constexpr std::int64_t max_delay_ms = std::int64_t{100} * 365 * 24 * 3600 * 1000;
constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;
/// A timer is [due, priority, operation, args...].
constexpr std::size_t timer_header = 3;

}  // namespace

std::int64_t Transaction::now_ms() {
    // Read under the subject's lock, so that time never runs backwards for one entity.
    if (now_ms_ < 0) now_ms_ = core_.clock.now_ms();
    return now_ms_;
}

std::uint64_t Transaction::random() {
    return scramble(job_->seed + (++draws_ * golden_step));
}

void Transaction::post(const strake_post* given) {
    require_write();
    const Sized post{given};
    if (post->priority > STRAKE_PRIORITY_LOW || post->storage > STRAKE_STORAGE_DURABLE ||
        (post->key.size > 0 && post->lane != 0)) {
        throw std::logic_error(
            "a job has an unknown priority or storage class, or a key and a lane");
    }
    if (post->delay_ms > max_delay_ms) refuse("out_of_range", "a delay may be at most 100 years");
    Symbol* operation = (*bindings_)[*post->operation].symbol;
    if (operation == nullptr) operation = &core_.symbols.intern(*post->operation);
    if (post->key.size > 0) {
        set_timer(*post, now_ms() + std::max<std::int64_t>(post->delay_ms, 0));
        return;
    }
    JobPtr job = spare_.make(Job::Kind::call, operation, post->subject, {post->args, post->count});
    job->lane = post->lane;
    job->priority = static_cast<std::uint8_t>(post->priority);
    job->seed = scramble(job_->seed - ((effects_.size() + 1) * golden_step));
    Effect& effect = effects_.emplace_back();
    effect.job = std::move(job);
    if (post->delay_ms > 0) effect.number = now_ms() + post->delay_ms;
}

void Transaction::start(const strake_name* task, const strake_value* args, std::size_t count) {
    require_write();
    const Slot& slot = (*bindings_)[*task];
    if (slot.task == nullptr) {
        const std::string_view name = view_of(task->text).substr(0, Symbols::max_length);
        refuse("unknown_operation", "there is no task '", printable(name), "'",
               bindings_->suggest(name, [](const Slot& each) { return each.task != nullptr; }));
    }
    effects_.emplace_back().job = spare_.make(Job::Kind::task, slot.symbol, 0, {args, count});
}

void Transaction::start_task(const Job& order) {
    Symbol& name = *order.operation;
    const Pool pool = (*bindings_)[name].task->pool;
    // An immediate task would run here, under the job's locks.
    core_.tasks.submit(pool == Pool::immediate ? Pool::general : pool, name, 0,
                       View::list(order.args.data(), order.args.size()),
                       [&log = core_.log, &name](const Outcome& outcome) {
                           if (outcome.status != STRAKE_REFUSED) return;
                           log.warn("task '", name.text, "' was refused: ", outcome.message);
                       });
}

Transaction::FoundTimer Transaction::find_timer(const Record& subject, View key) const {
    for (const Symbol* property : core_.names.timers) {
        const View timer = Value::search(subject.own(*property), key);
        if (!timer.is_nil()) return {property, timer};
    }
    return {};
}

void Transaction::set_timer(const strake_post& post, std::int64_t due) {
    Record& subject = writable(post.subject);
    const View key = view_of(post.key);
    check_value(view_of(post.operation->text), key);
    check_value(view_of(post.operation->text), View::list(post.args, post.count));
    const Symbol* property = core_.names.timers.at(post.storage);
    const Symbol* old = find_timer(subject, key).property;
    if (old != nullptr && old != property) log_.set_element(subject, *old, key, {});
    auto* items = scratch().array<strake_value>(timer_header + post.count);
    items[0] = View{due}.raw();
    items[1] = View{post.priority}.raw();
    items[2] = View{view_of(post.operation->text)}.raw();
    std::copy_n(post.args, post.count, items + timer_header);
    log_.set_element(subject, *property, key, View::list(items, timer_header + post.count));
}

void Transaction::cancel(Id subject, strake_text key, bool* found) {
    Record& record = writable(subject);
    const Symbol* property = find_timer(record, view_of(key)).property;
    *found = property != nullptr;
    if (*found) log_.set_element(record, *property, view_of(key), {});
}

void Transaction::wake(Id subject, strake_text key, bool* found) {
    Record& record = writable(subject);
    const auto [property, timer] = find_timer(record, view_of(key));
    *found = property != nullptr;
    if (!*found) return;
    auto* items = scratch().array<strake_value>(timer.size());
    std::copy_n(timer.raw().as.items, timer.size(), items);
    items[0] = View{std::min(now_ms(), timer.at(0).as_int())}.raw();
    log_.set_element(record, *property, view_of(key), View::list(items, timer.size()));
}

void Transaction::due(Id subject, strake_text key, std::int64_t* out) {
    const View timer = find_timer(entity(subject, Mode::shared), view_of(key)).timer;
    *out = timer.is_nil() ? -1 : timer.at(0).as_int();
}

void Transaction::emit(const strake_name* channel, strake_text message) {
    if (rights_ != Rights::observe) require_write();
    if (message.size > max_message) throw std::length_error("a message may have at most 1 GiB");
    const Slot& target = (*bindings_)[*channel];
    if (!target.channel) return;
    effects_.push_back(
        {nullptr, target.symbol, scratch().copy(View::bytes(view_of(message))).as_bytes()});
}

void Transaction::note(const strake_value* value) {
    require_write();
    if (!core_.journal.is_on()) return;
    check_value("a note", *value);
    auto* kept = scratch().array<strake_value>(1);
    *kept = scratch().copy(*value).raw();
    effects_.emplace_back().note = kept;
    has_notes_ = true;
}

View Transaction::notes() {
    if (!std::exchange(has_notes_, false)) return View::list(nullptr, 0);
    auto* items = scratch().array<strake_value>(effects_.size());
    std::size_t count = 0;
    for (const Effect& effect : effects_) {
        if (effect.note != nullptr && effect.target == nullptr) items[count++] = *effect.note;
    }
    return View::list(items, count);
}

void Transaction::keep_for_followers(Symbol& notice, View args) {
    auto* kept = scratch().array<strake_value>(1);
    *kept = scratch().copy(args).raw();
    effects_.push_back({nullptr, &notice, {}, 0, kept});
}

void Transaction::show_followers(const Symbol& notice, View args) {
    core_.announce(notice.text, for_the_record((*bindings_)[notice].event->signature, args));
}

void Transaction::add_to_gauge(const strake_name* gauge, std::int64_t amount) {
    require_write();
    if (amount != 0) effects_.push_back({nullptr, &core_.symbols.intern(*gauge), {}, amount});
}

void Transaction::apply_effects() {
    for (Effect& effect : effects_) {
        if (effect.job && effect.number != 0) {
            core_.scheduler.submit_at({effect.number}, std::move(effect.job));
        } else if (effect.job && effect.job->kind == Job::Kind::task) {
            start_task(*effect.job);
        } else if (effect.job) {
            core_.scheduler.submit(std::move(effect.job), &worker_);
        } else if (effect.number != 0) {
            effect.target->gauge += effect.number;
        } else if (effect.note == nullptr) {
            effect.target->channel.load()->push(effect.message);
        } else if (effect.target != nullptr) {
            show_followers(*effect.target, *effect.note);
        }
    }
    effects_.clear();
}

strake_status Transaction::fire_timer(Job& job, Record& subject) {
    subject.prefetch_values();
    const View key = job.args.front();
    const auto [property, timer] = find_timer(subject, key);
    // It may have been cancelled or replaced while this job was queued.
    if (property == nullptr || timer.at(0).as_int() > now_ms()) return STRAKE_OK;
    job.operation = &core_.symbols.intern(timer.at(2).as_text());
    if ((*bindings_)[*job.operation].operation == nullptr) {
        absent_ = job.operation;
        return STRAKE_OK;
    }
    log_.set_element(subject, *property, key, {});
    kept_ = savepoint();
    strake_value ignored{};
    return call(&job.operation->name, 0, timer.raw().as.items + timer_header,
                timer.size() - timer_header, &ignored);
}

}  // namespace strake::kernel
