#include "game/ui/research_panel.hpp"

#include <algorithm>
#include <tuple>

#include <strake/api/items.hpp>

#include "game/ui/catalogue.hpp"

namespace strake::game::ui {
namespace {

using research::Entry;
using research::State;

Value after_last_node(View page) {
    return page["next"];
}

bool carries(const Play& play, std::string_view prototype) {
    return std::ranges::count(play.carried(), prototype, &MirroredEntity::proto) > 0;
}

}  // namespace

ResearchPanel::ResearchPanel(Play& play, Errands& errands)
    : play_(play),
      errands_(errands),
      tree_feed_(
          play, research::tree.name, [this](auto pages) { take_pages(pages); }, after_last_node),
      queue_feed_(play, research::queue.name, [this](std::span<const Value> pages) {
          queue_.clear();
          if (!pages.empty()) queue_ = decode<std::vector<std::string>>(pages.front());
      }) {}

void ResearchPanel::take_pages(std::span<const Value> pages) {
    std::vector<Entry> nodes;
    for (const Value& page : pages) {
        tree_ = decode<research::Tree>(page);
        nodes.insert(nodes.end(), tree_.nodes.begin(), tree_.nodes.end());
    }
    std::ranges::sort(nodes, {}, [](const Entry& one) {
        return std::tuple{one.from_era, one.tier, one.prerequisites.size(),
                          std::string_view{one.node}};
    });
    tree_.nodes = std::move(nodes);
}

bool ResearchPanel::outgrows_bench(const Entry& node) const {
    return bench() != nullptr && bench()->get(research::bench_tier) < node.tier;
}

Id ResearchPanel::find_bench() const {
    if (const Id chosen = play_.desk.bench.value_or(0); play_.mirror().find(chosen) != nullptr) {
        return chosen;
    }
    for (const MirroredEntity* thing : play_.nearby()) {
        if (!thing->is(items::type) || thing->get(research::bench_tier) == 0) continue;
        const std::string owner = thing->get(research::owner);
        if (owner.empty() || owner == tree_.faction) return thing->id;
    }
    return 0;
}

const Entry* ResearchPanel::find(std::string_view node) const {
    const auto found = std::ranges::find(tree_.nodes, node, &Entry::node);
    return found != tree_.nodes.end() ? &*found : nullptr;
}

Text ResearchPanel::title_of(const Entry& node) const {
    const bool is_translated = play_.widgets.art().language().has(cat(node.node, ".name"));
    return is_translated || node.name == node.node ? play_.name_of(node.node) : Text{node.name};
}

bool ResearchPanel::is_studying(const Entry& node) const {
    const auto work = play_.critter()->get(research::work);
    return work && work->node == node.node;
}

bool ResearchPanel::is_queued(const Entry& node) const {
    return std::ranges::count(queue_, node.node) > 0;
}

Text ResearchPanel::state_of(const Entry& node) const {
    const auto say = [&](std::string_view state, Color color) {
        return Text{}.append(play_.text(cat("ui.research.", state)), color);
    };
    if (node.state == State::known) return say("known", theme::good);
    if (node.state == State::studied) return say("studied", theme::accent);
    Text state = say(node.state == State::open ? "open" : "locked", theme::muted);
    if (node.state == State::open && outgrows_bench(node)) state = say("low_tier", theme::muted);
    if (is_queued(node)) state = say("queued", theme::info);
    if (is_studying(node)) state = say("at_work", theme::info);
    if (node.studied_time > 0 && node.study_time > 0)
        state.append(cat(" · ", node.studied_time * 100 / node.study_time, "%"));
    return state;
}

void ResearchPanel::update() {
    if (play_.desk.panel != Panel::research) {
        play_.desk.bench.reset();
        return;
    }
    tree_feed_.poll();
    bench_ = find_bench();
    if (const MirroredEntity* at = bench(); at != nullptr && errands_.reaches(at->id)) {
        queue_feed_.poll(Value::list({at->id}));
    } else {
        queue_.clear();
    }
}

void ResearchPanel::draw(const Rect& box) {
    std::optional<Rect> rest = play_.widgets.window("research", box, play_.text("ui.research"));
    if (!rest) {
        play_.desk.panel = Panel::none;
        return;
    }
    if (tree_.nodes.empty()) {
        if (!tree_feed_.answered()) return;
        play_.widgets.label(*rest,
                            tree_feed_.failure() ? play_.explain(*tree_feed_.failure())
                                                 : play_.text("ui.research.none"),
                            theme::aligned(theme::small, Align::centre));
        return;
    }
    play_.widgets.label(
        {box.centre().x - 70, box.y, (box.width / 2) + 26, 40},
        play_.text("ui.research.faction",
                   {{"faction", play_.name_of(tree_.faction)}, {"era", cat(tree_.era)}}),
        theme::aligned(theme::small, Align::right));
    draw_bench(cut_bottom(*rest, 28, 16));
    if (find(selected_) == nullptr) {
        selected_ = std::ranges::max_element(tree_.nodes, {}, [](const Entry& one) {
                        return one.state == State::open;
                    })->node;
    }
    play_.widgets.list(
        "research.nodes", cut_list(play_, *rest), tree_.nodes.size(), entry_height,
        [&](std::size_t index, const Rect& row) {
            const Entry& node = tree_.nodes[index];
            const auto dimmed = play_.canvas().faded(node.state == State::locked ? 0.55F : 1);
            if (draw_entry(play_, cat("node.", node.node), row, node.node == selected_, node.node,
                           title_of(node), state_of(node))
                    .clicked) {
                selected_ = node.node;
            }
        });
    draw_node(*find(selected_), *rest);
}

void ResearchPanel::order(std::string_view name, const Rect& box, ButtonOptions options,
                          const Name& operation, std::initializer_list<View> more) {
    const MirroredEntity* at = bench();
    if (at == nullptr) options = {.enabled = false, .tooltip = play_.text("ui.research.no_bench")};
    if (!play_.widgets.button(cat("research.", name), box, play_.text(cat("ui.do.", name)),
                              options))
        return;
    Value args = Value::list({at->id});
    for (const View one : more) args.push(one);
    errands_.take_up(at->id,
                     {.act = [&play = play_, operation, args] { play.act_with(operation, args); }});
}

void ResearchPanel::draw_bench(Rect line) {
    play_.canvas().rect({line.x, line.y - 8, line.width, 1}, theme::edge.faded(0.6F));
    const MirroredEntity* at = bench();
    if (at == nullptr) {
        play_.widgets.label(line, play_.text("ui.research.no_bench"), theme::small);
        return;
    }
    const std::int64_t tier = at->get(research::bench_tier);
    if (const auto price = at->get(research::upgrades, tier + 1)) {
        Text cost;
        for (const auto& [proto, count] : *price)
            add_line(cost, play_.name_of(proto) + cat(" ×", count));
        order("upgrade", cut_right(line, 96, theme::gap), {.tooltip = cost}, research::upgrade.name,
              {});
    }
    play_.icon(at->proto, cut_left(line, 28, theme::gap));
    play_.widgets.label(
        line, play_.text("ui.research.bench", {{"bench", play_.name_of(*at)}, {"tier", cat(tier)}}),
        {.size = 13, .color = theme::ink});
}

void ResearchPanel::draw_node(const Entry& node, Rect rest) {
    draw_entry_heading(play_, rest, node.node, title_of(node), state_of(node));
    const Millis whole{node.study_time};
    const Millis done = node.state == State::known ? whole : Millis{node.studied_time};
    play_.widgets.bar(cut_top(rest, 16, theme::gap), share_of(done, whole),
                      Color::rgb(done >= whole ? 0x63b356 : 0x4f8fcf),
                      done < whole
                          ? play_.text("ui.time_left", {{"time", play_.duration(whole - done)}})
                          : Text{});
    draw_orders(node, rest);
    play_.widgets.scrolled("research.details", rest, [&](Rect room) {
        if (const Text about = play_.about(node.node); !about.empty()) {
            play_.widgets.paragraph(room, about, theme::small, 4);
        }
        if (node.opens_era > 0) {
            play_.widgets.paragraph(
                room, play_.text("ui.research.opens_era", {{"era", cat(node.opens_era)}}),
                theme::small, 4);
        }
        if (node.state != State::known) draw_needs(node, room);
        return room.y;
    });
}

void ResearchPanel::draw_needs(const Entry& node, Rect& rest) {
    draw_section(play_, rest, "ui.requires");
    for (const content::Reference& before : node.prerequisites) {
        const Entry* other = find(before.name);
        draw_need(play_, rest, other != nullptr && other->state == State::known,
                  other != nullptr ? title_of(*other) : play_.name_of(before.name));
    }
    if (node.from_era > 0) {
        draw_need(play_, rest, tree_.era >= node.from_era,
                  play_.text("ui.research.era", {{"era", cat(node.from_era)}}));
    }
    const MirroredEntity* at = bench();
    draw_need(play_, rest, at != nullptr && at->get(research::bench_tier) >= node.tier,
              play_.text("ui.research.tier", {{"tier", cat(node.tier)}}));
    if (node.prototype) {
        draw_need(
            play_, rest, node.submitted,
            play_.text("ui.research.sample", {{"item", play_.name_of(node.prototype->name)}}));
    }
}

void ResearchPanel::draw_orders(const Entry& node, Rect& rest) {
    const auto next_line = [&] { return cut_bottom(rest, theme::control, 4); };
    if (node.state == State::known) {
        for (const MirroredEntity* blank : play_.carried()) {
            if (!blank->get(research::becomes)) continue;
            order("write", next_line(), {}, research::write.name, {node.node, blank->id});
            return;
        }
        return;
    }
    if (node.state != State::studied) {
        Rect line = next_line();
        const Rect side = cut_right(line, (line.width / 2) - 2, 4);
        const bool queued = is_queued(node);
        order(queued ? "dequeue" : "enqueue", side, {.enabled = !outgrows_bench(node)},
              queued ? research::dequeue.name : research::enqueue.name, {node.node});
        if (!is_studying(node)) {
            order("study", line,
                  {.primary = true, .enabled = node.state == State::open && !outgrows_bench(node)},
                  research::study.name, {node.node});
        } else if (play_.widgets.button("research.stop", line, play_.text("ui.do.stop"))) {
            play_.act(research::stop.name);
        }
    }
    if (node.prototype && !node.submitted) {
        order("submit", next_line(),
              {.primary = node.state == State::studied,
               .enabled = node.state != State::locked && carries(play_, node.prototype->name),
               .tooltip = play_.name_of(node.prototype->name)},
              research::submit.name, {node.node});
    }
}

}  // namespace strake::game::ui
