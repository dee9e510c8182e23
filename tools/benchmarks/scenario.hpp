// The queries of a Moving AI `.scen` file, for both sides of the `paths` benchmark.
#pragma once

#include <cmath>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

struct Query {
    int from_x = 0;
    int from_y = 0;
    int to_x = 0;
    int to_y = 0;
    double optimal = 0;

    /// The files round their costs.
    void check(double cost) const {
        if (std::abs(cost - optimal) <= 0.01) return;
        throw std::runtime_error("a route costs " + std::to_string(cost) + " instead of " +
                                 std::to_string(optimal));
    }
};

inline std::vector<Query> read_scenario(const std::string& path) {
    std::ifstream file{path};
    std::string skipped;
    std::getline(file, skipped);
    std::vector<Query> queries;
    for (Query query; file >> skipped >> skipped >> skipped >> skipped >> query.from_x >>
                      query.from_y >> query.to_x >> query.to_y >> query.optimal;) {
        queries.push_back(query);
    }
    if (queries.empty() || !file.eof())
        throw std::runtime_error("cannot read the queries in " + path);
    return queries;
}
