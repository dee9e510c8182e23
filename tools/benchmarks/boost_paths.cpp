// The peer of the `paths` benchmark: boost_paths MAP answers the queries in MAP.scen with
// Boost.Graph, checks each cost, and prints the microseconds of CPU that the searches took.
#include <algorithm>
#include <cstdint>
#include <ctime>
#include <fstream>
#include <iostream>
#include <limits>
#include <string>
#include <vector>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include "scenario.hpp"

namespace {

/// Whole numbers, as ours are, so that rounding does not make Boost search a cell twice.
using Cost = std::int64_t;
constexpr Cost straight = 93'222'358;
constexpr Cost diagonal = 131'836'323;

struct Step {
    Cost cost;
};
using Vertex = std::uint32_t;
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step,
                                                 boost::no_property, Vertex, Vertex>;

/// Boost has no other way to end a search early.
struct Arrival {};

struct StopAtGoal : boost::default_astar_visitor {
    Vertex goal;
    void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
        if (vertex == goal) throw Arrival{};
    }
};

class Solver {
public:
    explicit Solver(std::vector<std::string> rows)
        : rows_(std::move(rows)),
          width_(static_cast<int>(rows_.at(0).size())),
          graph_(make_graph()),
          parents_(num_vertices(graph_)),
          costs_(parents_.size()),
          totals_(parents_.size()),
          colours_(parents_.size()) {}

    double solve(const Query& query) {
        const Vertex from = vertex_at(query.from_x, query.from_y);
        const Vertex to = vertex_at(query.to_x, query.to_y);
        const auto octile = [&](Vertex vertex) {
            const int across = std::abs((static_cast<int>(vertex) % width_) - query.to_x);
            const int down = std::abs((static_cast<int>(vertex) / width_) - query.to_y);
            return (std::min(across, down) * diagonal) + (std::abs(across - down) * straight);
        };
        try {
            boost::astar_search(graph_, from, octile, StopAtGoal{{}, to}, parents_.data(),
                                totals_.data(), costs_.data(), get(&Step::cost, graph_),
                                get(boost::vertex_index, graph_), colours_.data(), std::less<>{},
                                std::plus<>{}, std::numeric_limits<Cost>::max(), Cost{0});
        } catch (const Arrival&) {
            route_.assign(1, to);
            while (route_.back() != from) route_.push_back(parents_[route_.back()]);
            std::ranges::reverse(route_);
        }
        return static_cast<double>(costs_[to]) / straight;
    }

private:
    Vertex vertex_at(int x, int y) const { return static_cast<Vertex>((y * width_) + x); }

    bool is_open(int x, int y) const {
        if (x < 0 || y < 0 || x >= width_ || y >= std::ssize(rows_)) return false;
        const char cell = rows_[static_cast<std::size_t>(y)].at(static_cast<std::size_t>(x));
        return cell == '.' || cell == 'G';
    }

    Graph make_graph() const {
        std::vector<std::pair<Vertex, Vertex>> edges;
        std::vector<Step> steps;
        const int cells = width_ * static_cast<int>(rows_.size());
        for (int cell = 0; cell < cells; ++cell) {
            const int x = cell % width_;
            const int y = cell / width_;
            for (int around = 0; around < 9 && is_open(x, y); ++around) {
                const int to_x = x + (around % 3) - 1;
                const int to_y = y + (around / 3) - 1;
                if (around == 4 || !is_open(to_x, to_y) || !is_open(x, to_y) || !is_open(to_x, y))
                    continue;
                edges.emplace_back(vertex_at(x, y), vertex_at(to_x, to_y));
                steps.push_back({to_x != x && to_y != y ? diagonal : straight});
            }
        }
        return {boost::edges_are_sorted, edges.begin(), edges.end(), steps.begin(),
                static_cast<Vertex>(cells)};
    }

    std::vector<std::string> rows_;
    int width_;
    Graph graph_;
    std::vector<Vertex> parents_;
    std::vector<Cost> costs_;
    std::vector<Cost> totals_;
    std::vector<boost::default_color_type> colours_;
    std::vector<Vertex> route_;
};

std::vector<std::string> read_rows(const std::string& path) {
    std::ifstream file{path};
    std::vector<std::string> rows;
    bool in_header = true;
    for (std::string word; file >> word; in_header = in_header && word != "map") {
        if (!in_header) rows.push_back(word);
    }
    return rows;
}

}  // namespace

int main(int count, char** arguments) try {
    if (count != 2) {
        std::cerr << "usage: boost_paths MAP\n";
        return 2;
    }
    const std::string path = arguments[1];
    const std::vector<Query> queries = read_scenario(path + ".scen");
    Solver solver{read_rows(path)};
    const std::clock_t start = std::clock();
    for (const Query& query : queries) query.check(solver.solve(query));
    std::cout << std::clock() - start << "\n";
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
}
