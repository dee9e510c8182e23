#include <gmock/gmock.h>

#include "strakectl/display.hpp"
#include "strakectl/map_picture.hpp"
#include "strakectl/rates.hpp"
#include "strakectl/top_picture.hpp"
#include "support/server_process.hpp"

namespace console_tests {
namespace {
using namespace strake;
using support::parse_json;
using ::testing::HasSubstr;

TEST(Display, AlignsTablesAndRecords) {
    EXPECT_EQ(
        ctl::display(parse_json("[{age: 1, name: Zoë, x: ~}, {name: Bartholomew, at: [1, 2]}]")),
        "name         age  at\n"
        "Zoë            1  -\n"
        "Bartholomew    -  [1,2]\n");
    EXPECT_EQ(ctl::display(parse_json("{values: {a: 1.23456}, holder: 2, id: 3, tags: [a, b]}")),
              "id      3\n"
              "holder  2\n"
              "tags    a, b\n"
              "values:\n"
              "  a  1.235\n");
    EXPECT_EQ(ctl::display({}), "done\n");
    EXPECT_EQ(ctl::display(Value::list()), "none\n");
}

TEST(Display, CutsTextButNoNumberToFitATerminal) {
    Value row = parse_json("{id: 1234567890123456, path: /a/rather/long/path/to/a.so}");
    EXPECT_THAT(ctl::display(Value::list({row}), {.columns = 35}), HasSubstr("/a/rather/long"));
    row.set("n", 1);
    EXPECT_EQ(ctl::display(Value::list({row}), {.columns = 35}),
              "              id  n  path\n"
              "1234567890123456  1  …/path/to/a.so\n");
}

TEST(Display, EscapesWhatWouldDriveATerminal) {
    EXPECT_EQ(ctl::display("\x1b[2J\nforged"), "\\x1b[2J\\x0aforged\n");
}

std::string drawn(std::string_view geometry, int top) {
    Value window = parse_json(
        R"({map: 7, name: yard, width: 3, height: 9, left: 0, rows: ["#.~", "..>"], more: 0})");
    window.set("geometry", geometry);
    window.set("top", top);
    const Value under = Value::list({0, top + 1});
    window.set("entities",
               Value::list({Value::map({{"name", "Ada\x1b"}, {"player", true}, {"at", under}}),
                            Value::map({{"type", "item"}, {"proto", "coin"}, {"at", under}}),
                            Value::map({{"type", "critter"},
                                        {"proto", "rat"},
                                        {"at", Value::list({1, top + 1})}})}));
    return ctl::draw_map(window, {});
}

TEST(MapPicture, HasSquaresInLineWithALegend) {
    EXPECT_EQ(drawn("square", 0),
              "yard (7), 3 x 9, square, showing 0,0 to 2,1\n"
              "      0\n"
              "    0 ##. ~~\n"
              "    1 @ r >\n"
              "# wall   ~ closed to walking   > warp   $ coin   r rat   @ Ada\\x1b [0,1]\n");
}

TEST(MapPicture, ShiftsTheRowsOrColumnsThatItsHexesDo) {
    EXPECT_THAT(drawn("hex_y_odd", 0), HasSubstr("    0 ##. ~~\n    1  @ r >\n"));
    EXPECT_THAT(drawn("hex_y_odd", 1), HasSubstr("    1  ##. ~~\n    2 @ r >\n"));
    EXPECT_THAT(drawn("hex_y_even", 0), HasSubstr("    0  ##. ~~\n    1 @ r >\n"));
    EXPECT_THAT(drawn("hex_x_odd", 0), HasSubstr("    0 ###   ~~~\n"
                                                 "      ### . ~~~\n"
                                                 "    1  @     >\n"
                                                 "          r\n"));
    EXPECT_THAT(drawn("hex_x_even", 0),
                HasSubstr("    0     .\n      ###   ~~~\n    1 ### r ~~~\n"));
}

Value earlier_stats() {
    return parse_json(
        R"({uptime_ms: 1000, cpu_ms: 100, totals: {jobs: 10, time_ms: 50}, gauges: {bytes_sent_total: 9000},
        handlers: [{module: a, handler: a.old, calls: 5, time_ms: 900}]})");
}

Value later_stats() {
    return parse_json(
        R"({uptime_ms: 3000, cpu_ms: 1100, state: stalled, workers: 2, journal_lag: 17, warnings: [disk full],
        totals: {jobs: 210, time_ms: 1050, lock_wait_ms: 8}, gauges: {bytes_sent_total: 4096}, jobs: {ready: 3},
        locks: [{id: 42, type: map, proto: village, load: 0.25}],
        handlers: [{module: a, handler: a.old, calls: 7, time_ms: 902}, {module: b, handler: b.new, calls: 100, time_ms: 200}]})");
}

TEST(Top, ShowsWhatHappenedSinceTheLastReading) {
    const std::string picture =
        ctl::draw_top(ctl::rates_between(earlier_stats(), later_stats()), "busy_percent", {});
    for (const char* figure :
         {"stalled", "50% of a core", "25% busy", "100/s", "lock wait 4.0 ms/s", "3 ready",
          "17 records", "2.0 KiB/s out", "! disk full", "42  map village  25.0%",
          "10.0%     50.0     2000"}) {
        EXPECT_THAT(picture, HasSubstr(figure));
    }
    EXPECT_LT(picture.find("b.new"), picture.find("a.old"));
}

TEST(Top, CountsAStuckJobsWorkerAsBusy) {
    Value stats = later_stats();
    stats.set("jobs", parse_json("{stuck: [toll.pay]}"));
    EXPECT_THAT(ctl::draw_top(ctl::rates_between(earlier_stats(), stats), "busy_percent", {}),
                HasSubstr("75% busy"));
}

TEST(Top, StartsAfreshAfterARestart) {
    const Value rates = ctl::rates_between(later_stats(), earlier_stats());
    EXPECT_EQ(rates["totals"]["jobs_per_second"].as_real(), 10);
    EXPECT_EQ(rates["cpu_percent"].as_real(), 10);
}

}  // namespace
}  // namespace console_tests
