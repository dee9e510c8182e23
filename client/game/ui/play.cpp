#include "game/ui/play.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>

#include "game/ui/english.hpp"

namespace strake::game::ui {
namespace {

/// By Feature: an operation that is refused, and so does nothing, when it is given no arguments.
constexpr std::array<const char*, 7> telltales{"items.pick_up",  "actions.gather", "combat.attack",
                                               "crafting.craft", "research.read",  "rounds.vote",
                                               "chat.send"};
constexpr Millis review_period{3000};
constexpr Millis feed_period{1000};
constexpr std::size_t max_feed_pages = 64;

}  // namespace

Play::Play(client::Client& of, client::Movement& walking, MapView& map_view, Widgets& toolkit)
    : client(of), movement(walking), view(map_view), widgets(toolkit) {}

const MirroredEntity* Play::critter() const {
    const MirroredEntity* self = mirror().self();
    return self != nullptr && self->is(critters::type) ? self : nullptr;
}

bool Play::able() const {
    return critter() != nullptr &&
           critter()->get(critters::condition) == critters::Condition::alive;
}

std::vector<const MirroredEntity*> Play::carried() const {
    if (critter() == nullptr) return {};
    std::vector<const MirroredEntity*> held = mirror().children(critter()->id);
    std::erase_if(held, [](const MirroredEntity* one) { return !one->is(items::type); });
    return held;
}

const MirroredEntity* Play::worn(std::string_view slot) const {
    for (const MirroredEntity* item : carried()) {
        if (item->slot == slot) return item;
    }
    return nullptr;
}

std::vector<const MirroredEntity*> Play::nearby() const {
    const MirroredEntity* map = mirror().map();
    const std::optional<Cell> here = map != nullptr ? cell_of(mirror().self()->id) : std::nullopt;
    if (!here) return {};
    std::vector<std::pair<double, Id>> ranked;
    for (const MirroredEntity* other : mirror().children(map->id)) {
        const std::optional<Cell> at = other->cell_at(now);
        if (!at || other == mirror().self()) continue;
        ranked.emplace_back(std::hypot(at->x - here->x, at->y - here->y), other->id);
    }
    std::ranges::sort(ranked);
    std::vector<const MirroredEntity*> found;
    found.reserve(ranked.size());
    for (const auto& [away, id] : ranked) found.push_back(mirror().find(id));
    return found;
}

std::optional<Cell> Play::cell_of(Id entity) const {
    const std::optional<client::Placement> placed = movement.placement(entity, now);
    return placed ? std::optional{placed->pose.cell} : std::nullopt;
}

void Play::find_features() {
    for (std::size_t index = 0; index < telltales.size(); ++index) ask_about_feature(index);
}

void Play::review_features() {
    if (abs(now - reviewed_at_) < review_period) return;
    reviewed_at_ = now;
    ask_about_feature(next_reviewed_++ % telltales.size());
}

void Play::ask_about_feature(std::size_t index) {
    call(Name{telltales.at(index)}, Value::list(), [this, index](const Reply& reply) {
        if (!reply.failure || reply.uncertain || reply.failure->code == "not_sent") return;
        features_[index] = reply.failure->code != "unknown_operation";
    });
}

void Play::call(const Name& operation, View args, client::Client::OnReply on_reply) {
    client.call_with(
        operation, args,
        [this, alive = std::weak_ptr{alive_}, on_reply = std::move(on_reply)](const Reply& reply) {
            if (alive.expired()) return;
            try {
                on_reply(reply);
            } catch (const Refusal& refusal) {
                widgets.art().warnings().warn(cat("a bad reply: ", refusal.what()));
            }
        });
}

void Play::act(const Name& operation, std::initializer_list<View> args,
               std::string_view sound_if_done) {
    act_with(operation, Value::list(args), sound_if_done);
}

void Play::act_with(const Name& operation, View args, std::string_view sound_if_done) {
    call(operation, args, [this, done = std::string{sound_if_done}](const Reply& reply) {
        ++revision;
        if (reply.failure) {
            refused(*reply.failure);
        } else {
            sound(done);
        }
    });
}

void Play::sound(std::string_view name) const {
    if (widgets.art().sounds().has(name)) widgets.art().sounds().play(name);
}

void Play::notice(Text text, Color color) {
    std::erase_if(notices, [&](const Notice& shown) { return shown.text == text; });
    if (notices.size() == max_notices) notices.pop_front();
    notices.push_back({std::move(text), color});
}

void Play::refused(const Failure& failure) {
    if (failure.code == "unknown_operation") find_features();
    if (notices.empty() || notices.back().text != explain(failure)) sound("refuse");
    notice(explain(failure), theme::bad);
}

bool Play::has_text(std::string_view key) const {
    return widgets.art().language().has(key) || english(key).has_value();
}

Text Play::text(std::string_view key, std::initializer_list<TextArgument> arguments) const {
    return widgets.art().language().text(key, english(key).value_or(key), arguments);
}

Text Play::term(std::string_view prefix, std::string_view word) const {
    const std::string key = cat(prefix, ".", word);
    return has_text(key) ? text(key) : name_of(word);
}

Text Play::name_of(std::string_view prototype) const {
    return widgets.art().language().name_of(prototype);
}

Text Play::name_of(const MirroredEntity& entity) const {
    const std::string own = entity.get(critters::name);
    return own.empty() ? name_of(entity.proto.empty() ? entity.type : entity.proto) : Text{own};
}

Text Play::about(std::string_view prototype) const {
    const std::string key = cat(prototype, ".about");
    return has_text(key) ? text(key) : Text{};
}

Text Play::explain(const Failure& failure) const {
    if (const std::string key = cat("refusal.", failure.code); has_text(key)) return text(key);
    return capitalised(failure.message.empty() ? failure.code : failure.message);
}

Text Play::duration(Millis time) const {
    const std::int64_t seconds = std::chrono::ceil<std::chrono::seconds>(time).count();
    if (seconds < 60) {
        return text("ui.seconds", {{"count", cat(std::max<std::int64_t>(seconds, 0))}});
    }
    return cat(seconds / 60, seconds % 60 < 10 ? ":0" : ":", seconds % 60);
}

void Play::icon(std::string_view prototype, const Rect& box, std::int64_t count) const {
    canvas().fit(widgets.art().looks().icon(prototype), box);
    if (count <= 1) return;
    std::string number = cat(count);
    if (count >= 10'000) number = cat(count / 1000, "k");
    if (count >= 1'000'000) number = cat(count / 1'000'000, "M");
    widgets.label(
        {box.x, box.bottom() - 16, box.width - 4, 14}, number,
        theme::rimmed({.size = 11, .color = theme::ink, .bold = true, .align = Align::right}));
}

void Feed::forget() {
    answered_ = false;
    forgotten_ = waiting_;
    failure_.reset();
}

void Feed::poll(const Value& args) {
    if (View{args} != View{args_}) {
        forget();
        args_ = args;
    }
    if (waiting_) return;
    const bool is_fresh = revision_ == play_.revision && abs(play_.now - asked_) < feed_period;
    if (answered_ && is_fresh) return;
    revision_ = play_.revision;
    asked_ = play_.now;
    pages_.clear();
    ask({});
}

void Feed::ask(const Value& after) {
    Value args = args_;
    if (!after.is_nil()) args.push(after);
    waiting_ = true;
    play_.call(operation_, args, [this](const Reply& reply) { take(reply); });
}

void Feed::take(const Reply& reply) {
    waiting_ = false;
    if (std::exchange(forgotten_, false)) return;
    failure_ = reply.failure;
    if (failure_ && failure_->code == "unknown_operation") play_.find_features();
    if (reply.failure) {
        pages_.clear();
    } else {
        pages_.push_back(reply.result);
    }
    const bool may_go_on = !reply.failure && cursor_ != nullptr && pages_.size() < max_feed_pages;
    if (const Value after = may_go_on ? cursor_(reply.result) : Value{}; !after.is_nil()) {
        ask(after);
        return;
    }
    answered_ = true;
    on_pages_(pages_);
}

float share_of(double part, double whole) {
    return whole > 0 ? static_cast<float>(std::clamp(part / whole, 0.0, 1.0)) : 1;
}

float share_of(Millis part, Millis whole) {
    return share_of(static_cast<double>(part.count()), static_cast<double>(whole.count()));
}

void add_line(Text& text, const Text& line, std::string_view separator) {
    if (!text.empty() && !line.empty()) text.append(separator);
    text.append(line);
}

}  // namespace strake::game::ui
