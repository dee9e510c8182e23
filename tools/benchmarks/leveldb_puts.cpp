// The peer of the `trades` benchmark: leveldb_puts FOLDER BATCHES prints synced puts a second.
#include <chrono>
#include <iostream>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>

#include <leveldb/db.h>
#include <leveldb/write_batch.h>

namespace {

constexpr std::size_t rows_per_batch = 1000;
constexpr std::size_t row_bytes = 200;

void check(const leveldb::Status& status) {
    if (!status.ok()) throw std::runtime_error(status.ToString());
}

double puts_a_second(const std::string& folder, std::size_t batches) {
    leveldb::Options options;
    options.create_if_missing = true;
    leveldb::DB* opened = nullptr;
    check(leveldb::DB::Open(options, folder, &opened));
    const std::unique_ptr<leveldb::DB> database{opened};
    leveldb::WriteOptions synced;
    synced.sync = true;

    std::minstd_rand random{batches};
    std::string noise(batches + rows_per_batch + row_bytes, ' ');
    for (char& byte : noise) byte = static_cast<char>(random());
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t round = 1; round <= batches; ++round) {
        leveldb::WriteBatch batch;
        for (std::size_t row = 0; row < rows_per_batch; ++row) {
            batch.Put(std::to_string(row), {&noise[round + row], row_bytes});
        }
        check(database->Write(synced, &batch));
    }
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

    for (std::size_t row = 0; row < rows_per_batch; ++row) {
        std::string stored;
        check(database->Get({}, std::to_string(row), &stored));
        if (stored != noise.substr(batches + row, row_bytes)) {
            throw std::runtime_error("a row is not the last that was written");
        }
    }
    return static_cast<double>(batches * rows_per_batch) / time.count();
}

}  // namespace

int main(int count, char** arguments) {
    try {
        if (count != 3) throw std::runtime_error("usage: leveldb_puts FOLDER BATCHES");
        std::cout << puts_a_second(arguments[1], std::stoul(arguments[2])) << '\n';
        return 0;
    } catch (const std::exception& cause) {
        std::cerr << cause.what() << '\n';
        return 1;
    }
}
