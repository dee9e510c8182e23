// The faction's nodes, and the work at a bench. An order from afar walks up to the bench first.
#pragma once

#include <string>
#include <vector>

#include <strake/api/research.hpp>

#include "game/ui/errands.hpp"

namespace strake::game::ui {

class ResearchPanel {
public:
    ResearchPanel(Play& play, Errands& errands);
    void update();
    void draw(const Rect& box);

private:
    /// The one last clicked, or else the nearest that the faction may use; 0 if none is in view.
    Id find_bench() const;
    const MirroredEntity* bench() const { return play_.mirror().find(bench_); }
    bool outgrows_bench(const research::Entry& node) const;
    const research::Entry* find(std::string_view node) const;
    Text title_of(const research::Entry& node) const;
    Text state_of(const research::Entry& node) const;
    bool is_studying(const research::Entry& node) const;
    bool is_queued(const research::Entry& node) const;
    void take_pages(std::span<const Value> pages);
    void draw_bench(Rect line);
    void draw_node(const research::Entry& node, Rect rest);
    void draw_needs(const research::Entry& node, Rect& rest);
    void draw_orders(const research::Entry& node, Rect& rest);
    /// A button that calls an operation with the bench and then `more`.
    void order(std::string_view name, const Rect& box, ButtonOptions options, const Name& operation,
               std::initializer_list<View> more);

    Play& play_;
    Errands& errands_;
    Id bench_ = 0;
    research::Tree tree_;
    std::vector<std::string> queue_;
    std::string selected_;
    Feed tree_feed_;
    Feed queue_feed_;
};

}  // namespace strake::game::ui
